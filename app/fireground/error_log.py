"""The log of errors that a user can send, and the words that point to it."""

import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from fireground.files import MEGABYTE
from fireground.user_folders import user_folders


def log_file() -> Path:
    return user_folders().user_log_path / "fireground.log"


def start_log() -> None:
    """Calling it again changes nothing."""
    log_file().parent.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(
        log_file(), maxBytes=MEGABYTE, backupCount=1, encoding="utf-8", delay=True
    )
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(message)s")


def log_failure(error: BaseException) -> str:
    """Returns what to tell the user."""
    logging.error("The launcher failed:", exc_info=error)
    return f"Something has gone wrong: {error}\n\nTo report it, send the file {log_file()}"
