"""A folder of records, summed up by candidate and by rule."""

import csv
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from fireground.errors import InputError
from fireground.file_kinds import GRADES, replacing_same_kind
from fireground.files import as_text_cell
from fireground.review.copies import RecordFile, copies_among
from fireground.review.names import same_name
from fireground.review.record import Record
from fireground.review.record.folders import records_in
from fireground.review.record.signing import own_fingerprint
from fireground.review.scoring.sheet import Sheet
from fireground.review.verification import alterations_of

_DETAILS = ("candidate", "record", "scenario", "begun", "mode", "seal")
_LAST = ("flag", "signed_by")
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


def _row(record: Record) -> Row:
    options = record.options
    flag = flag_of(record) or ("a practice retry of an assessment" if options.retry else None)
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
