"""Tactics: water, doors, ventilation and search."""

from collections.abc import Iterator

from fireground.clock import minutes
from fireground.exercise import events
from fireground.exercise.places import spoken
from fireground.exercise.status import Status
from fireground.review.rubric import Cite, Rule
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
from fireground.review.scoring.searches import idle_after_knockdown_s, searches_for

_SENT_AT_ONCE_S = 90


@scoring_rule
def supply(run: RecordQueries, rule: Rule) -> Finding:
    if not (water := first(run.events(events.WaterOn))):
        return idle("No water flowed.")
    empty, ordered = first(run.events(events.TankEmpty)), first(run.orders("supply"))
    hydrant_died = any(inject.task == "hydrant_dead" for inject in run.events(events.Injected))
    if empty and not (ordered and hydrant_died):
        return mark(0, f"The tank ran dry at {minutes(empty.t)}.", water, empty, ordered)
    if not ordered:
        if run.stopped_before() and not run.knocked_down:
            return not_reached(run, 0.5, "a supply was ordered", water)
        return mark(0.5, "The tank lasted, but no supply was ordered.", water)
    return mark(1, "A supply was ordered in time.", ordered, first(run.done("supply")))


@scoring_rule
def line_and_door(run: RecordQueries, rule: Rule) -> Finding:
    opened = [event for event, way in run.openings_made if way.traits.has_leaf and way.exterior]
    if not (opened or run.entries):
        return idle("No one went in.")

    def left_open(event: events.OpeningChanged) -> bool:
        later = event.t + rule.within_s
        excused = run.has_water_ready(later) or run.known_rescue(event.t)
        return event.opening in run.status(later).open and not excused

    door, dry, faults = next(filter(left_open, opened), None), run.dry_entries, []
    if door:
        faults.append("An outside door stood open with no line charged.")
    if dry:
        faults.append("A crew was sent in with no line charged.")
    if faults:
        why = " ".join(faults)
        return mark(1 - len(faults) / 2, why, door, *(dry[0].cites if dry else ()))
    cites = [
        first(run.done("stretch")),
        *opened[:1],
        *(run.entries[0].cites if run.entries else ()),
    ]
    return mark(
        1, "No door stood open, and no crew went in, ahead of the water that it needed.", *cites
    )


@scoring_rule
def water_by_par(run: RecordQueries, rule: Rule) -> Finding:
    par_s = run.record.spec.par_time_s
    if not (water := run.first_water):
        why = f"No water was put on the fire. It was due by {minutes(par_s)}."
        return left_undone(run, "water was put on the fire", why, par_s)
    share = 1 if water.t <= par_s else 0.5 if water.t <= par_s + rule.within_s else 0
    why = f"The first water went on at {minutes(water.t)}, and was due by {minutes(par_s)}."
    return mark(share, why, water)


@scoring_rule
def ventilation(run: RecordQueries, rule: Rule) -> Finding:
    if door := next(_fire_doors_left_open(run, rule.within_s), None):
        why = (
            f"At {minutes(door.t)} the door that held the fire in {spoken(run.fire_room)} was "
            "opened, and it was left open with no water on the fire."
        )
        return mark(0, why, door, first(run.water_on_fire))
    if not (run.vents or run.water_on_fire):
        return idle("Nothing was vented, and no water was put on the fire.")

    def is_early(vent: events.OpeningChanged | events.FanChanged) -> bool:
        if isinstance(vent, events.FanChanged):
            return not first(run.water_on_fire, 0, vent.t)
        job, due_s = run.job_of(vent.unit or "", vent.t), vent.t + rule.within_s
        for_a_stream = job is not None and job.task == "exterior_water"
        # The window of a room where someone is reported is their way out.
        room = run.room_of(vent.opening)
        for_a_rescue = any(
            v.place == room and v.state == "reported" for v in run.status(vent.t).victims
        )
        return not (for_a_stream or for_a_rescue or first(run.water_on_fire, 0, due_s))

    if early := list(filter(is_early, run.vents)):
        why = f"The house was vented at {minutes(early[0].t)}, with no water on the fire."
    else:
        why = "Nothing that could feed the fire was vented before water was going on it."
    return mark(not early, why, *(early or run.vents), first(run.water_on_fire))


def _fire_doors_left_open(run: RecordQueries, within_s: float) -> Iterator[events.OpeningChanged]:
    """Between the fire's room and the house, and on an order. A crew's own way through is none."""
    for event, way in run.openings_made:
        due_s = event.t + within_s
        was_ordered = any(
            done.target == way.id and done.t == event.t
            for task in ("open_door", "force_door")
            for done in run.done(task)
        )
        held_the_fire = run.fire_room in way.spaces and not way.exterior
        stood_open = due_s <= run.end_s and event.opening in run.status(due_s).open
        if was_ordered and held_the_fire and stood_open and not first(run.water_on_fire, 0, due_s):
            yield event


@scoring_rule
def search(run: RecordQueries, rule: Rule) -> Finding:
    if run.lost_on_arrival or not run.searchable:
        return idle("No room could be searched.")
    by_s = min(rule.within_s, run.judged_to_s)
    done = {e.target: e for e in reversed(run.events(events.RoomSearched)) if e.t <= by_s}
    rooms = sorted(run.searchable - done.keys())
    left = listed(map(spoken, rooms), "or") if rooms else None
    share, slow = len(run.searchable & done.keys()) / len(run.searchable), _slow_to_rescue(run)
    cites, idle_s = [*done.values(), slow], idle_after_knockdown_s(run)
    # A lone company has the fire to finish first.
    is_late = idle_s > _SENT_AT_ONCE_S and run.companies > 1
    share /= 2 if slow or is_late else 1
    if left and run.stopped_before(by_s):
        return not_reached(run, share, f"a crew had searched {left}", *cites)
    if left:
        why = f"By {minutes(by_s)} no crew had searched {left}."
    else:
        last_s = max(event.t for event in done.values())
        why = f"Every room that could be entered had been searched by {minutes(last_s)}."
    if slow:
        why += f" No crew was sent at once for the person reported at {minutes(slow.t)}."
    elif is_late:
        why += f" The fire had been knocked down for {minutes(idle_s)} with no search ordered."
    return mark(share, why, *(cites if done or slow else [run.the_end("no room was searched")]))


def _slow_to_rescue(run: RecordQueries) -> events.VictimReported | None:
    """A lone company may put water on the fire first, since that too buys time."""
    for report in run.events(events.VictimReported):
        due_s = report.t + _SENT_AT_ONCE_S
        can_go = run.companies > 1 and report.target not in run.samples[int(report.t)].deadly
        sent = any(job.order.t <= due_s for job in searches_for(run, report.target))
        if can_go and not sent and due_s <= run.end_s:
            return report
    return None


@scoring_rule
def backup_line(run: RecordQueries, rule: Rule) -> Finding:
    entry = next((entry for entry in run.entries if not entry.isolated), None)
    if not entry or run.companies < 3:
        return idle("No crew went through the house, or there was no crew to spare.")
    due_s = entry.t + rule.within_s

    def has_two(status: Status) -> bool:
        return len(run.lines(status.t)) + sum(line.charged for line in status.loose_lines) > 1

    if (two_s := run.first_second(has_two)) is not None and two_s <= due_s:
        charged = Cite(t=two_s, text="Two lines are charged.")
        return mark(1, f"A second line was charged at {minutes(two_s)}.", *entry.cites, charged)
    if run.stopped_before(due_s):
        return not_reached(run, 0, "a second line was charged", *entry.cites)
    return mark(0, "No second line was charged in time.", *entry.cites)


@scoring_rule
def exposures(run: RecordQueries, rule: Rule) -> Finding:
    harm = [event for event in run.events(events.ExposureHarmed) if event.kind != "exposure_burnt"]
    if ignited := [event for event in harm if event.kind == "exposure_ignited"]:
        return mark(0, "A neighbouring house caught fire.", *harm[:1], *ignited)
    threatened = run.first_second(lambda status: any(n.kw_m2 >= 10 for n in status.neighbours))
    if threatened is None:
        return idle("No neighbouring house was in danger.")
    danger = Cite(t=threatened, text="A neighbour's wall takes 10 kW/m².")
    return mark(
        1,
        "No neighbouring house caught fire.",
        danger,
        first(run.orders("protect_exposure")),
        *harm,
    )
