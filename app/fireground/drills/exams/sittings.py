"""Who has sat which variant. The records are the only account of it."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from fireground.drills.exams.exam import SEED, ExamFolder
from fireground.errors import InputError
from fireground.review.attempts import why_only_practice
from fireground.review.names import same_name
from fireground.review.record import Record
from fireground.review.record.folders import records_in, unused_record


@dataclass(frozen=True)
class Deal:
    """What one candidate is to play."""

    arguments: list[str]
    """For `play` or `serve`."""
    is_resumed: bool


def sittings(exam: ExamFolder) -> tuple[list[Record], dict[str, str]]:
    """The exam's records, earliest first, and what is wrong with any that cannot be read."""
    records, unread = [], {}
    for path in records_in(exam.records) if exam.records.is_dir() else ():
        try:
            records.append(Record(path))
        except InputError as error:
            unread[path.name] = str(error)
    return sorted(records, key=lambda record: record.options.begun), unread


def deal(exam: ExamFolder, candidate: str) -> Deal:
    """The variant that fewest have sat, or the rest of an attempt that a crash cut short."""
    if not same_name(candidate):
        raise InputError("Give the candidate's name first.")
    sat = [record for record in sittings(exam)[0] if record.options.locked]
    own = [record for record in sat if same_name(record.options.candidate) == same_name(candidate)]
    if own and why_only_practice(own[-1], None):
        raise InputError(f"{own[-1].options.candidate} has already sat this exam.")
    if own:
        return Deal([f"--from={own[-1].path}", _out(exam, own[-1].options.scenario)], True)
    pairs = {(record.options.scenario, same_name(record.options.candidate)) for record in sat}
    times = Counter(variant for variant, _ in pairs)
    variant = min(exam.exam.variants, key=times.__getitem__)
    terms = ["--mode=assessment", "--closed", f"--seed={SEED}", f"--until={exam.exam.ends_at_s:g}"]
    named = [f"--candidate={candidate}", _out(exam, variant)]
    return Deal([str(exam.path.absolute() / variant), *terms, *named], False)


def _out(exam: ExamFolder, variant: str) -> str:
    return f"--out={unused_record(exam.records, Path(variant).name)}"
