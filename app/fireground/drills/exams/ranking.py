"""An exam's ranked list."""

import math

from fireground.clock import minutes
from fireground.drills.exams.exam import SEED, ExamFolder, deaths_in
from fireground.drills.exams.sittings import sittings
from fireground.errors import InputError
from fireground.exercise.operations import TICKS_A_SECOND, Operations
from fireground.review.copies import RecordFile, copies_among
from fireground.review.grades import Grades, Row, flag_of, signed_by
from fireground.review.names import same_name
from fireground.review.record import Record
from fireground.review.rubric import Rubric
from fireground.review.scoring.sheet import Sheet
from fireground.scenario.scenario import ScenarioFolder

COLUMNS = (
    *("candidate", "record", "rank", "passed", "percent", "failing_faults", "deaths"),
    *("raters", "lines_both_rated", "lines_agreed", "variant", "reference_percent"),
    *("reference_deaths", "flag", "signed_by", "resumed"),
)


def rank(exam: ExamFolder) -> Grades:
    """Passes come first, each by its mark. A record with a `flag` has no rank, and comes last."""
    records, unread = sittings(exam)
    if not records:
        none = f"No one has sat this exam: {exam.records} holds no record that can be read."
        raise InputError(" ".join([none, *unread.values()]))
    flags = {record.path.name: flag_of(record) for record in records}
    flags |= copies_among(RecordFile.of(each) for each in records if not flags[each.path.name])
    rows, first_begun = [], dict[str, str]()
    for record in records:
        options, who = record.options, same_name(record.options.candidate)
        if record.marks is not None and options.locked:
            first_begun.setdefault(who, options.begun)
        again = "a second attempt" if first_begun.get(who) != options.begun else None
        flag = flags[record.path.name] or _irregularity(exam, record) or again
        rows.append(_row(exam, record, flag))
    counted = [row for row in rows if not row["flag"]]
    for row in counted:
        row["rank"] = 1 + sum(_standing(other) > _standing(row) for other in counted)
    rows.sort(key=lambda row: (row["rank"] or math.inf, same_name(str(row["candidate"]))))
    return Grades(list(COLUMNS), rows, len(rows), unread, "has no rank", lists_unreadable=True)


def _standing(row: Row) -> tuple[float, float]:
    return (float(row["passed"] or 0), float(row["percent"] or 0))


def _irregularity(exam: ExamFolder, record: Record) -> str | None:
    """How it was not sat as everyone else's was."""
    options = record.options
    if not options.locked or options.scripted:
        return "not an assessment"
    if not same_name(options.candidate):
        return "unnamed"
    if options.scenario not in exam.exam.variants:
        return "of another exercise"
    variant = ScenarioFolder(exam.path / options.scenario)
    figures = (each.settings("operations.toml", Operations) for each in (record, variant))
    if (
        (record.seed, record.spec) != (SEED, variant.scenario.spec)
        or options.rubric != variant.settings("rubric.toml", Rubric)
        or len({each.model_dump_json() for each in figures}) > 1
    ):
        return "of another exercise"
    if record.end_s > exam.exam.ends_at_s:
        return "played past the end"
    if record.end_s < exam.exam.ends_at_s - 1 / TICKS_A_SECOND:
        return f"ended early, at {minutes(record.end_s)} of {minutes(exam.exam.ends_at_s)}"
    return None if options.closed else "not a closed assessment"


def _row(exam: ExamFolder, record: Record, flag: str | None) -> Row:
    options, row = record.options, dict.fromkeys(COLUMNS)
    row |= {"candidate": options.candidate, "record": record.path.name, "flag": flag}
    row |= {"variant": options.scenario, "signed_by": signed_by(record)}
    row["resumed"] = int(bool(options.locked and options.follows))
    if variant := exam.exam.variants.get(options.scenario):
        row |= variant.model_dump(include={"reference_percent", "reference_deaths"})
    if flag in ("altered", "unfinished"):
        return row
    sheet = Sheet(record)
    by_both = [line.standing for line in sheet.lines if line.standing[1:]]
    # What had not yet fallen due when it was stopped is no fault of the candidate's.
    faults = [f for f in sheet.faults if f not in sheet.not_reached or f.id == "stopped_too_soon"]
    return row | {
        "passed": int(sheet.passed),
        "percent": sheet.percent,
        "failing_faults": " ".join(line.id for line in faults),
        "deaths": deaths_in(record),
        "raters": len({rating.rater.casefold() for rating in record.ratings}),
        "lines_both_rated": len(by_both),
        "lines_agreed": sum(one.share == other.share for one, other in by_both),
    }
