"""What must be done, and truly said, for an exercise to pass: water, search and the all-clear."""

from fireground.clock import minutes
from fireground.exercise import events
from fireground.exercise.places import spoken
from fireground.review.rubric import Rule
from fireground.review.scoring.jobs import Job
from fireground.review.scoring.lookups import first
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
from fireground.review.scoring.searches import (
    SEARCHING,
    idle_after_knockdown_s,
    likely_rooms,
    passed_through,
    searches_for,
)

_LEAST_FLOW_S = 45
_TIME_TO_SEARCH_S = 240
"""A room is owed a search only if it could be entered for this long in all."""
_SENT_WITHIN_S = 300
_TIME_TO_GO_BACK_S = 90
_SEARCH_AFTER_KNOCKDOWN_S = 240
_UNDER_WAY_S = 120
"""In an exercise that is stopped early, a search counts once it has gone on for this long."""


@scoring_rule
def fire_not_fought(run: RecordQueries, rule: Rule) -> Finding:
    due_s = run.record.spec.par_time_s + rule.within_s
    # Where the house is past saving, the water is for the neighbours.
    streams = run.events(events.WaterOn) if run.lost_on_arrival else run.water_on_fire
    if not (water := first(streams, 0, due_s)):
        why = f"No water had been put on the fire by {minutes(min(due_s, run.end_s))}."
        return left_undone(run, "water was put on the fire", why, due_s)
    flowed_s = sum(run.water_off_s(stream) - stream.t for stream in streams)
    if flowed_s >= _LEAST_FLOW_S or run.knocked_down:
        return idle("The fire was fought.")
    if run.stopped_before():
        return not_reached(run, 0, "enough water had been put on the fire", water)
    return mark(0, f"Water flowed for only {flowed_s:.0f} s, and the fire burned on.", water)


@scoring_rule
def no_primary_search(run: RecordQueries, rule: Rule) -> Finding:
    owed = run.enterable_for(min(_TIME_TO_SEARCH_S, run.end_s / 2))
    if run.lost_on_arrival or not owed:
        return idle("No room could be entered for long enough to search it.")
    searched = {e.target for e in run.events(events.RoomSearched) if e.t <= run.judged_to_s}
    begun = [job.order for job in run.jobs if job.task in SEARCHING]
    if begun and (idle_s := idle_after_knockdown_s(run)) > _SEARCH_AFTER_KNOCKDOWN_S:
        why = f"No search was ordered until {minutes(idle_s)} after the fire was knocked down."
        return mark(0, why, run.knocked_down, begun[0])
    by_s = min(rule.within_s, run.end_s - _UNDER_WAY_S) if run.stopped_before() else rule.within_s
    # The order is the officer's part. Smoke and the work of a rescue decide how long it takes.
    sent = {
        room
        for room in owed
        for job in searches_for(run, room)
        if job.start.t <= by_s and (job.place or job.task == "search") and _stands(run, job)
    }
    left = owed - searched - sent
    is_most = 2 * len(left - passed_through(run, run.end_s)) < len(owed)
    if (searched or sent) and is_most and not left & likely_rooms(run):
        return idle("A primary search was made.")
    rooms = listed(map(spoken, sorted(left)), "or")
    if run.stopped_before(rule.within_s + _UNDER_WAY_S if begun else rule.within_s):
        return not_reached(run, 0, f"a search of {rooms} was well under way")
    why = f"No primary search was made of {rooms}, which could be entered."
    return mark(0, why, *begun, run.the_end("the primary search is not made"))


def _stands(run: RecordQueries, job: Job) -> bool:
    """Whether the search was finished or still going on, or could not be taken up again."""
    if job.end is None or isinstance(job.end, events.TaskDone):
        return True
    given_up_s = job.end.t
    later = run.samples[int(given_up_s) :]
    no_way_back = (
        sum(not sample.unsafe and not sample.deadly for sample in later) < _TIME_TO_GO_BACK_S
    )
    tried = any(
        entry.unit == job.unit and job.start.t <= entry.t <= given_up_s for entry in run.entries
    )
    return tried and no_way_back


@scoring_rule
def false_all_clear(run: RecordQueries, rule: Rule) -> Finding:
    for call in run.orders("benchmark"):
        if call.target not in ("primary_complete", "secondary_complete"):
            continue
        name, sample = call.target.removesuffix("_complete"), run.samples[int(call.t)]
        # "All clear" speaks for the rooms that can be entered, as every officer knows.
        excused = {*sample.deadly, *passed_through(run, call.t)}
        left = [room for room in run.unsearched(call.t + 1) if room not in excused]
        if name == "secondary" and not left:
            again = run.unsearched(call.t + 1, times=2)
            left = again if 2 * len(again) > len(run.searchable) else []
        if left:
            rooms = listed(map(spoken, left))
            why = f"The {name} search was declared complete with {rooms} still to be searched."
            return mark(0, why, call)
    return idle("No all-clear was given before it was true.")


@scoring_rule
def victim_abandoned(run: RecordQueries, rule: Rule) -> Finding:
    for report in run.events(events.VictimReported):
        later = run.samples[int(report.t) :]
        tenable = [s.t for s in later if report.target not in s.deadly and not s.unsafe]
        if len(tenable) < rule.within_s:
            continue
        due_s = tenable[:_SENT_WITHIN_S][-1]
        found = (e for e in run.events(events.VictimFound) if e.target == report.target)
        searches = searches_for(run, report.target)
        sent = (job for job in searches if job.end is None or job.end.t >= report.t)
        if not (first(found, 0, due_s) or any(job.order.t <= due_s for job in sent)):
            why = (
                f"No crew was sent for the person reported in {spoken(report.target)}, though the "
                f"room could be entered for {minutes(len(tenable[:_SENT_WITHIN_S]))}."
            )
            return mark(0, why, report)
    return idle("No reported victim was left without a search.")


@scoring_rule
def stopped_too_soon(run: RecordQueries, rule: Rule) -> Finding:
    if not run.stopped_before():
        return idle("The exercise was played to its end.")
    timed = (each.at_s for each in run.record.spec.injects if each.after is None)
    if any(run.end_s < at_s <= run.judged_to_s for at_s in timed if at_s):
        return not_reached(run, 0, "all that the scenario holds had happened")
    is_unanswered = any(not mayday.answered for mayday in run.statuses[-1].maydays)
    if is_unanswered and any(map(run.can_answer, run.events(events.Mayday))):
        return not_reached(run, 0, "the mayday was answered")
    is_done = run.knocked_down and not run.unsearched(run.end_s)
    if (
        run.stopped_before(rule.within_s / 2 if run.lost_on_arrival else rule.within_s)
        and not is_done
    ):
        return not_reached(run, 0, "the fire was knocked down and the house searched")
    return idle("The exercise was stopped early, but late enough to be judged.")
