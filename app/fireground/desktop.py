"""What Windows starts for the shortcut, or for a file that is double-clicked. It has no console."""

import ctypes
import sys
from pathlib import Path

from fireground.error_log import log_failure, start_log

_ERROR_ICON = 0x10


def main(arguments: list[str]) -> None:
    try:
        start_log()
        from fireground.console.app import run_launcher

        run_launcher(Path(arguments[0]).absolute() if arguments else None)
    except Exception as error:
        show(log_failure(error))
        sys.exit(1)


def show(words: str) -> None:
    """In the system's own box, since Qt may be the very thing that failed."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, words, "Fireground", _ERROR_ICON)
    else:
        print(words, file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1:])
