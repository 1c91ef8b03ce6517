"""Two runs side by side: where they parted, and how things stood in each at the same times."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fireground.clock import minutes
from fireground.exercise import events
from fireground.exercise.orders import COMMAND
from fireground.exercise.places import spoken
from fireground.radio.phrasing.log import LogEntry
from fireground.review.debrief.moments import TURNING_POINTS
from fireground.review.debrief.run import Run
from fireground.us_units import fahrenheit

_SAME_TIME_S = 15
"""Two runs that do one thing within this of each other have not parted over it."""
_APART_KW, _APART_SHARE, _APART_FOR_S = 250, 0.25, 10
_VICTIM_STATES = {
    "unknown": "has not been found",
    "reported": "has been reported but not found",
    "found": "has been found",
    "rescued": "has been brought out",
}


class Parting(NamedTuple):
    """The first time that two runs differed in one respect."""

    t: float
    respect: str
    sentences: list[str]
    """One for each run."""
    told_first: int = 0
    """Which sentence the other refers to."""


def _has_settled(run: Run) -> bool:
    """Whether it was judged in full, and left no fire and no one inside for more time to change."""
    outcome = run.record.outcome
    all_out = all(fate.rescued_s is not None or fate.state == "dead" for fate in outcome.people)
    return run.last_second >= run.record.spec.judged_to_s and outcome.fire_out and all_out


class Comparison:
    """What can fairly be said of two runs. Nothing is compared after the shorter has ended."""

    def __init__(self, one: Run, other: Run) -> None:
        self._runs = (one, other)
        self.until = min(one.last_second, other.last_second)
        self.same_end = one.last_second == other.last_second or all(map(_has_settled, self._runs))
        self._fire_parts = self._fire()
        partings = (
            self._first_unmatched("The announcements", "announcement", _announcement),
            self._first_unmatched("The crews' orders", "order", _order),
            self._first_unmatched("Doors, windows and water", "change", _change_to_the_house),
            self._fire_parts,
        )
        self.partings = sorted(filter(None, partings), key=lambda parting: parting.t)

    def cautions(self) -> Iterator[str]:
        """Whatever differs between the runs that was not the officer's doing."""
        one, other = (run.record for run in self._runs)
        if not self.same_end:
            shorter, longer = sorted(self._runs, key=lambda run: run.last_second)
            is_judged = shorter.last_second >= shorter.record.spec.judged_to_s
            counted = "damage and casualties" if is_judged else "damage, casualties and scores"
            yield (
                f"{shorter.name} ended at {minutes(shorter.last_second)}, and {longer.name} at "
                f"{minutes(longer.last_second)}. Their {counted} were counted "
                "at those different times, so they cannot be set against each other. This "
                f"comparison stops at {minutes(self.until)}."
            )
        if one.setting.house_obj != other.setting.house_obj or one.spec.title != other.spec.title:
            yield "These are different scenarios, so the fires would differ under the same orders."
        elif one.spec != other.spec:
            yield "The scenario's settings, such as its wind or its crews, differ between the runs."
        if one.seed != other.seed:
            yield "The seeds differ, and with them luck, such as who was at home and where."
        if one.rules_edition != other.rules_edition:
            yield "The runs were played under different releases, whose crews and fire may differ."
        if one.options.rubric != other.options.rubric:
            yield "The runs were marked by different rubrics."
        for run in self._runs:
            if sprung := sum(given.kind == "inject" for given in run.record.inputs):
                count = "a surprise" if sprung == 1 else f"{sprung} surprises"
                yield f"In {run.name}, the instructor sprang {count} by hand."

    def milestones(self) -> Iterator[tuple[str, list[float | None]]]:
        """When each run first reached each turning point, if it did so before both had ended."""
        rows = []
        for kind, words in TURNING_POINTS.items():
            firsts = (run.first(kind) for run in self._runs)
            times = [e.t if e and int(e.t) <= self.until else None for e in firsts]
            if reached := [t for t in times if t is not None]:
                rows.append((min(reached), words, times))
        return ((words, times) for _, words, times in sorted(rows, key=lambda row: row[0]))

    def same_times(self) -> list[int]:
        """Where the fires part, where they are furthest apart, and on to the shared end."""
        parted = int(self._fire_parts.t) if self._fire_parts else self.until // 3
        widest = max(range(parted, self.until + 1), key=self._gap_kw)
        chosen: list[int] = []
        for second in (self.until, parted, widest, (widest + self.until) // 2):
            if all(abs(second - other) >= 2 * _SAME_TIME_S for other in chosen):
                chosen.append(second)
        return sorted(chosen)

    def _first_unmatched(
        self, respect: str, noun: str, key: Callable[[LogEntry], object]
    ) -> Parting | None:
        kept = [[(key(e), e) for e in run.log if key(e)] for run in self._runs]
        lone = [
            (entry.t, index, entry, [e.t for other, e in kept[1 - index] if other == what])
            for index in (0, 1)
            for what, entry in kept[index]
            if int(entry.t) <= self.until
        ]
        lone = [row for row in lone if all(abs(t - row[0]) > _SAME_TIME_S for t in row[3])]
        if not lone:
            return None
        t, index, entry, times = min(lone, key=lambda row: row[:2])
        if later := [other for other in times if other > t]:
            instead = f"The same {noun} came later, at {minutes(later[0])}."
        elif times:
            instead = f"The same {noun} came only earlier, at {minutes(times[-1])}."
        else:
            instead = f"There was no such {noun}."
        sentences = [instead, entry.text] if index else [entry.text, instead]
        return Parting(t, respect, sentences, index)

    def _fire(self) -> Parting | None:
        def apart(second: int) -> bool:
            larger = max(run.record.samples[second].hrr_kw for run in self._runs)
            return self._gap_kw(second) > max(_APART_KW, _APART_SHARE * larger)

        for second in range(self.until - _APART_FOR_S + 1):
            if all(map(apart, range(second, later := second + _APART_FOR_S))):
                sizes = (
                    [run.record.samples[s].hrr_kw / 1000 for s in (second, later)]
                    for run in self._runs
                )
                words = "The fire was {:.1f} MW, and ten seconds later {:.1f} MW."
                return Parting(second, "The fire", [words.format(*size) for size in sizes])
        return None

    def _gap_kw(self, second: int) -> float:
        one, other = (run.record.samples[second].hrr_kw for run in self._runs)
        return abs(one - other)


def standing(run: Run, second: int) -> Iterator[str]:
    """How things stood in one run, in sentences."""
    sample, status = run.record.samples[second], run.record.statuses[second]
    heat = fahrenheit(sample.rooms[run.fire_room].temperature_c)
    room = spoken(run.fire_room)
    yield f"The fire is {sample.hrr_kw / 1000:.1f} MW, with {heat:.0f} °F in {room}."
    if sample.unsafe:
        yield "The house is past going into."
    spans = [span for own in run.water.values() for span in own]
    wet_s = sum(any(from_s <= s < to_s for from_s, to_s in spans) for s in range(second + 1))
    yield f"Water has flowed for {minutes(wet_s)}." if wet_s else "No water has flowed."
    searched = sum(map(bool, status.searched.values()))
    yield f"Crews have searched {searched or 'none'} of the {len(run.house.rooms)} rooms."
    for victim in status.victims:
        state = _VICTIM_STATES.get(victim.state, f"is {victim.state}")
        who = victim.description[:1].upper() + victim.description[1:]
        yield f"{who} {state}{f', and is {victim.condition}' if victim.condition else ''}."
    if any(isinstance(e, events.Mayday) and e.t <= second for e in run.record.events):
        yield "A firefighter is down." if status.maydays else "A mayday has been dealt with."


def _announcement(entry: LogEntry) -> object:
    said = entry.kind == "order_accepted" and entry.unit == COMMAND
    return (entry.task, entry.target) if said else None


def _order(entry: LogEntry) -> object:
    """Which unit was sent matters less than what it was sent to do."""
    given = entry.kind == "order_accepted" and entry.unit != COMMAND
    return (entry.task, entry.target) if given else None


def _change_to_the_house(entry: LogEntry) -> object:
    if entry.kind == "opening_changed":
        return (entry.opening, entry.open)
    return entry.target if entry.kind == "water_on" else None
