"""Finding shipped files, reading users' text, and writing without leaving half a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from fireground.errors import InputError

MEGABYTE = 1_000_000


def shipped(folder: str) -> Path:
    """`assets`, `docs` or `fds_cases`: inside the package in a wheel, beside `app` in a clone."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parents[1] / folder


def read_text(path: Path, limit_mb: int = 1) -> str:
    try:
        if path.stat().st_size > limit_mb * MEGABYTE:
            raise InputError(f"{path}: the file is larger than the limit of {limit_mb} MB.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


def as_text_cell(text: str) -> str:
    """A spreadsheet would run some texts as formulas."""
    return (
        f"'{text}" if text.lstrip().startswith(tuple("=+-@")) or text[:1] in ("\t", "\r") else text
    )


def unused(folder: Path, stem: str, suffix: str) -> Path:
    """That name if it is free, or else the first free one with a number after its stem."""
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


@contextmanager
def replacing(path: Path, or_beside: bool = False) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` only if the block finishes.

    Windows will not replace a file that another program has open. That is an error, but with
    `or_beside` the new file is first saved under another name.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield scratch
        try:
            scratch.replace(path)
        except PermissionError as error:
            cause = "it cannot be replaced, perhaps because another program has it open"
            if or_beside:
                kept = scratch.rename(unused(path.parent, path.stem, path.suffix))
                cause += f". The new file has been saved beside it as {kept.name}"
            raise PermissionError(error.errno, cause, str(path)) from None
    finally:
        scratch.unlink(missing_ok=True)
