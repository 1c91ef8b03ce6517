"""A folder of records, summed up by candidate and by rule."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Self

from fireground.errors import InputError
from fireground.file_kinds import GRADES, replacing_same_kind
from fireground.files import as_text_cell
from fireground.review.record import Record
from fireground.review.record.database import SUFFIX
from fireground.review.record.signing import own_fingerprint
from fireground.review.scoring.sheet import Sheet
from fireground.review.verification import alterations_of

_DETAILS = ("candidate", "record", "scenario", "begun", "mode", "seal")
_LAST = ("flag", "signed_by")
_SQLITE = b"SQLite format 3\0"
# Unicode counts these as letters or accents, but they are typed for an apostrophe.
_APOSTROPHES = dict.fromkeys(map(ord, "`\u00b4\u02b9\u02bb\u02bc\u02bd\u02be\u02bf\u02c8\ua78c"))
# Records of every release say only in this sentence that they went on from an assessment.
_RETRIED = "This is practice, because"
Row = dict[str, str | float | None]


@dataclass
class Grades:
    """A table of records, with means by candidate and for the class."""

    columns: list[str]
    rows: list[Row]
    """One for each record, then the means of each candidate with several, then the class's.

    A record with a `flag` is in no mean.
    """
    records: int
    unreadable: dict[str, str]
    """What is wrong with each file that could not be read, by its name."""
    if_flagged: str = "is left out of the means"
    lists_unreadable: bool = False
    """The released table of grades has no row for such a file, and programs count on that."""
    scripted: tuple[str, ...] = ()
    """The assessments in the means that were played from a file of orders."""

    @property
    def skipped(self) -> list[str]:
        return list(self.unreadable.values())

    def cautions(self) -> list[str]:
        """What the reader of the table should be told."""
        own, said = own_fingerprint(), []
        for row in self.rows[: self.records]:
            strangers = [key for key in str(row["signed_by"] or "").split() if key != own]
            if row["flag"]:
                said.append(f"{row['record']} is {row['flag']}, and {self.if_flagged}.")
            elif strangers:
                keys = " and ".join(strangers)
                said.append(f"{row['record']} was played or rated on another computer: {keys}.")
        said += [
            f"{name} was played from a file of orders, and is in the means."
            for name in self.scripted
        ]
        modes = {row.get("mode") for row in self.rows[: self.records] if not row["flag"]}
        if "assessment" in modes and len(modes) > 1:
            said.append("The means take in practice as well as assessments.")
        return said

    def write(self, path: Path) -> None:
        listed = self.unreadable if self.lists_unreadable else ()
        damaged: list[Row] = [{"record": name, "flag": "damaged"} for name in listed]
        # With a byte-order mark, Excel reads accents in names aright.
        with (
            replacing_same_kind(path, GRADES) as scratch,
            scratch.open("w", encoding="utf-8-sig", newline="") as file,
        ):
            table = csv.DictWriter(file, self.columns)
            table.writeheader()
            for row in (*self.rows[: self.records], *damaged, *self.rows[self.records :]):
                table.writerow(
                    {k: as_text_cell(v) if isinstance(v, str) else v for k, v in row.items()}
                )


def records_in(folder: Path) -> list[Path]:
    """Whatever is named as a record, or begins as one."""
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder.")

    def is_one(path: Path) -> bool:
        with path.open("rb") as file:
            return path.suffix.lower() == SUFFIX or file.read(len(_SQLITE)) == _SQLITE

    return sorted(path for path in folder.iterdir() if path.is_file() and is_one(path))


def grade(folder: Path) -> Grades:
    rows, files, unreadable, scripted = [], [], {}, set()
    for path in records_in(folder):
        try:
            rows.append(_row(record := Record(path)))
            files += [] if rows[-1]["flag"] else [RecordFile.of(record)]
            if record.options.locked and record.options.scripted:
                scripted.add(path.name)
        except InputError as error:
            unreadable[path.name] = str(error)
    if not rows:
        none = f"{folder} holds no record that can be read."
        raise InputError(" ".join([none, *unreadable.values()]))
    copies = copies_among(files)
    for row in rows:
        row["flag"] = row["flag"] or copies.get(str(row["record"]))
    rows.sort(key=lambda row: (same_name(str(row["candidate"])), str(row["begun"])))
    columns = [*dict.fromkeys(key for row in rows for key in row if key not in _LAST), *_LAST]
    counted = [row for row in rows if not row["flag"]]
    by_name: dict[str, list[Row]] = {}
    for row in counted:
        by_name.setdefault(same_name(str(row["candidate"])), []).append(row)
    means = [
        _mean(str(own[0]["candidate"]), own, columns)
        for name, own in by_name.items()
        if name and own[1:]
    ]
    whole_class = _mean("Whole class", counted, columns)
    in_means = tuple(sorted(scripted.intersection(row["record"] for row in counted)))
    return Grades(columns, [*rows, *means, whole_class], len(rows), unreadable, scripted=in_means)


def same_name(candidate: str) -> str:
    """Only letters and digits tell names apart, since keyboards differ in all the rest.

    An accent can be typed as one character or as two.
    """
    plain = unicodedata.normalize("NFKC", candidate.translate(_APOSTROPHES)).casefold()
    kept = (
        c for c in plain.translate(_APOSTROPHES) if unicodedata.category(c)[0] in ("L", "M", "N")
    )
    # "Recruit 1-12" is not "Recruit 11-2", so a break between two digits stays.
    numbers = re.findall(r"\d+", plain)
    return " ".join(["".join(kept), *numbers]).strip() or plain.strip()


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


def signed_by(record: Record) -> str | None:
    """Every key is listed, so that a rating given on someone's own computer stands out."""
    return " ".join(dict.fromkeys(record.integrity.signers.values())) or None


def flag_of(record: Record) -> str | None:
    """Why it cannot be counted as a candidate's."""
    if alterations_of(record):
        return "altered"
    if record.marks is None:
        return "unfinished"
    if record.options.commander:
        return "the reference officer's"
    return None if record.integrity.signed else "unsigned"


def _retry_flag(record: Record) -> str | None:
    is_retry = _RETRIED in (record.options.follows or "")
    return "a practice retry of an assessment" if is_retry else None


def _row(record: Record) -> Row:
    options, flag = record.options, flag_of(record) or _retry_flag(record)
    details = (
        options.candidate,
        record.path.name,
        record.spec.title,
        options.begun,
        options.mode,
        record.seal[:16],
    )
    row: Row = dict(zip(_DETAILS, details, strict=True))
    row |= {"percent": None, "passed": None}
    if flag not in ("altered", "unfinished"):
        sheet = Sheet(record)
        row |= {"percent": sheet.percent, "passed": int(sheet.passed)}
        row |= {
            line.id: None if line.share is None else round(100 * line.share) for line in sheet.lines
        }
    return row | {"flag": flag, "signed_by": signed_by(record)}


def _mean(name: str, rows: list[Row], columns: list[str]) -> Row:
    mean: Row = {"candidate": name, "record": f"mean of {len(rows)}"}
    for column in columns[len(_DETAILS) : -len(_LAST)]:
        values = [float(value) for row in rows if (value := row.get(column)) is not None]
        mean[column] = round(fmean(values), 2) if values else None
    return mean
