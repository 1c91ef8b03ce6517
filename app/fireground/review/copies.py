"""Telling a record from a copy of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from fireground.review.record import Record


@dataclass(frozen=True)
class RecordFile:
    """What it takes to tell a record from a copy of it."""

    name: str
    scenario: str
    exercise: tuple[str, ...]
    ratings: tuple[str, ...]

    @classmethod
    def of(cls, record: Record) -> Self:
        options = record.options
        exercise = (options.candidate, options.begun, record.seal, record.state_hash)
        ratings = tuple(rating.model_dump_json() for rating in record.ratings)
        return cls(record.path.name, options.scenario, exercise, ratings)


def copies_among(files: Iterable[RecordFile]) -> dict[str, str]:
    """A flag for each copy, by its name.

    The files cannot say which came first. A record is named after its scenario, and copying
    makes a name longer.
    """
    originals, flags = dict[tuple[str, ...], RecordFile](), {}
    for file in sorted(
        files, key=lambda f: (not f.name.startswith(f.scenario), len(f.name), f.name)
    ):
        if (original := originals.setdefault(file.exercise, file)) is not file:
            rated = "" if set(file.ratings) <= set(original.ratings) else " with ratings of its own"
            flags[file.name] = f"a copy of {original.name}{rated}"
    return flags
