"""Size-up: what the officer saw on arriving, and said of it."""

import math

from fireground.clock import minutes
from fireground.exercise import events
from fireground.exercise.events import Event
from fireground.exercise.orders import REPORT_PARTS
from fireground.exercise.places import spoken
from fireground.review.rubric import Rule
from fireground.review.scoring.lookups import first, when
from fireground.review.scoring.queries import RecordQueries
from fireground.review.scoring.rule import (
    Finding,
    idle,
    left_undone,
    listed,
    mark,
    not_reached,
    scoring_rule,
)
from fireground.review.scoring.truth import says_anything, untruths
from fireground.scenario.house import SIDES

EXCUSED = "Someone was known to be inside, so the rescue came before the walk-round."
_AFTER_RESCUE_S = 120
_LAST_SIDE_S = 15
"""A report may be begun this long before the last side is read."""


@scoring_rule
def arrival_report(run: RecordQueries, rule: Rule) -> Finding:
    if not (report := first(run.orders("arrival_report"))):
        yet = "an arrival report was given"
        return left_undone(run, yet, "No arrival report was given.", rule.within_s)
    given, due = minutes(when(report)), minutes(rule.within_s)
    why = f"The arrival report was given at {given}, and was due by {due}."
    return mark(when(report) <= rule.within_s, why, report)


@scoring_rule
def report_true(run: RecordQueries, rule: Rule) -> Finding:
    report, taken = (first(run.orders(task)) for task in ("arrival_report", "take_command"))
    covers = report.covers if report and report.covers else ()
    missing = [f"the {part}" for part in REPORT_PARTS if part not in covers]
    wrong = untruths(run, report) if report else []
    if not taken:
        wrong.append("Command was never taken.")
    said = wrong
    if not report:
        said = ["No arrival report was given.", *wrong]
    elif missing:
        said = [f"The arrival report left out {listed(missing)}.", *wrong]
    why = " ".join(said) or "The arrival report was complete and true, and command was taken."
    ending = None if report or taken else run.the_end("nothing was said")
    # A false report misleads everyone who is on the way, so it costs more than a thin one.
    misleading = (
        len(wrong) - (not taken) if report and report.claims and report.claims.parsed else 0
    )
    share = max(0, 1 - (len(missing) + len(wrong) + misleading) / 4)
    return mark(share, why, report, taken, ending)


@scoring_rule
def all_sides(run: RecordQueries, rule: Rule) -> Finding:
    seen = sides_seen(run)
    done_s = max(event.t for event in seen.values()) if len(seen) == len(SIDES) else None
    looks = [event for event in seen.values() if isinstance(event, events.Report | events.SideSeen)]
    # A crew that goes by a window into one room, and shuts its door, is not committed to the house.
    entry = next((e for e in run.entries if not (e.isolated or run.known_rescue(e.t))), None)
    cites = [*looks, *(entry.cites if entry else ())]
    put_off_s = _put_off_to_s(run)
    due_s = max(rule.within_s, put_off_s)
    if done_s is not None and done_s <= due_s:
        if entry and entry.t < done_s:
            why = f"The last side was seen at {minutes(done_s)}, after a crew had gone in."
            return mark(0.5, why, *cites)
        return mark(1, f"All four sides had been seen by {minutes(done_s)}.", *cites)
    if put_off_s > run.end_s:
        return idle(EXCUSED)
    unseen = (side for side in SIDES if side not in seen or seen[side].t > due_s)
    missed = listed(map(spoken, unseen), "or")
    if not entry and run.stopped_before(due_s):
        return not_reached(run, 0, f"anyone had seen {missed}", *cites)
    by = minutes(min(due_s, run.end_s))
    why = f"No one had seen {missed} by {by}."
    return mark(0, why, *(cites or [run.the_end("there was no walk-round")]))


def _put_off_to_s(run: RecordQueries) -> float:
    """Going in first for someone known to be inside puts the walk-round off, but not for good."""
    if not (run.entries and run.known_rescue(went_in_s := run.entries[0].t)):
        return 0
    seconds = range(math.ceil(went_in_s), int(run.end_s), 5)
    return next((t for t in seconds if not run.known_rescue(t)), run.end_s) + _AFTER_RESCUE_S


@scoring_rule
def walk_round_report(run: RecordQueries, rule: Rule) -> Finding:
    seen, reports = sides_seen(run), run.orders("walk_round_report")
    if len(seen) < len(SIDES):
        if reports:
            return mark(0, "A walk-round was reported, but not every side was seen.", reports[0])
        if _put_off_to_s(run) > run.end_s:
            return idle(EXCUSED)
        return left_undone(run, "a walk-round was made", "There was no walk-round to report.")
    last = max(seen.values(), key=lambda event: event.t)
    ended, due_s = f"The walk-round ended at {minutes(last.t)}", last.t + rule.within_s
    if not (report := first(reports, last.t - _LAST_SIDE_S, due_s)):
        if run.stopped_before(due_s) and not reports:
            return not_reached(run, 0, "the walk-round was reported", last)
        timing = "before that" if first(reports, 0, last.t) else "late or not at all"
        return mark(0, f"{ended}, and was reported {timing}.", last, *reports[:1])
    if wrong := [(each, said) for each in reports for said in untruths(run, each, since_s=0)]:
        return mark(0, " ".join(dict.fromkeys(said for _, said in wrong)), last, wrong[0][0])
    if not any(says_anything(each.claims) for each in reports):
        why = f"{ended}, and was reported in time, but with nothing of what it found."
        return mark(2 / 3, why, last, report)
    return mark(1, f"{ended}, and what it found was reported truly and in time.", last, report)


def sides_seen(run: RecordQueries) -> dict[str, Event]:
    """The first look at each. Side A is in view from the start."""
    seen: dict[str, Event] = {"side_a": run.record.events[0]} if run.record.events else {}
    for event in reversed(run.record.events):
        if isinstance(event, events.Report | events.SideSeen) and event.target in SIDES:
            seen[event.target] = event
    return seen
