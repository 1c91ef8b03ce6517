"""The one error that a user is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches

COPY_IT_AGAIN = "If it was copied or mailed, part of it may be missing: get it again."


class InputError(Exception):
    """Something the user can put right. Commands print it and exit 2, with no traceback."""


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a sentence about an unknown word: the nearest known one, or all of them."""
    choices = list(known)
    nearest = get_close_matches(word, choices, n=1, cutoff=0.7)
    return f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(choices)}."


def in_words(error: InputError | OSError) -> str:
    """Without the system's number for it."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)
