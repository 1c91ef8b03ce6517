"""Telling a record from a copy of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from fireground.review.record import Record
from fireground.review.record.integrity import EXERCISE
from fireground.review.record.signing import own_fingerprint


@dataclass(frozen=True)
class RecordFile:
    """What it takes to tell a record from a copy of it."""

    name: str
    scenario: str
    exercise: tuple[str, ...]
    ratings: tuple[str, ...]
    is_rated_elsewhere: bool
    """On a computer that is not this one, nor the one that ran it. That could be anyone's."""

    @classmethod
    def of(cls, record: Record) -> Self:
        options = record.options
        exercise = (options.candidate, options.begun, record.seal, record.state_hash)
        ratings = tuple(rating.model_dump_json() for rating in record.ratings)
        signers = record.integrity.signers
        strangers = set(signers.values()) - {signers.get(EXERCISE), own_fingerprint()}
        return cls(record.path.name, options.scenario, exercise, ratings, bool(strangers))

    @property
    def precedence(self) -> tuple[int, bool, int, str]:
        """Of two copies, the lesser counts. That is the one that holds the raters' word.

        The files cannot say which came first. A record is named after its scenario, and copying
        makes a name longer.
        """
        rated = 0 if self.is_rated_elsewhere else len(self.ratings)
        return (-rated, not self.name.startswith(self.scenario), len(self.name), self.name)


def copies_among(files: Iterable[RecordFile]) -> dict[str, str]:
    """A flag for each copy, by its name."""
    originals, flags = dict[tuple[str, ...], RecordFile](), {}
    for file in sorted(files, key=lambda file: file.precedence):
        if (original := originals.setdefault(file.exercise, file)) is not file:
            rated = "" if set(file.ratings) <= set(original.ratings) else " with ratings of its own"
            flags[file.name] = f"a copy of {original.name}{rated}"
    return flags
