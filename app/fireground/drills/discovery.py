"""What an officer in the yard has learned of a house, and of where its fire is."""

from collections.abc import Callable, Iterator
from typing import Any

from fireground.exercise import events
from fireground.exercise.crews.sides import plainly_alight
from fireground.exercise.events import Event
from fireground.exercise.orders import ALL
from fireground.exercise.phrases import Phrase, reporting
from fireground.exercise.places import place_at, side_of, spoken
from fireground.exercise.scene import Scene
from fireground.exercise.status import FireStatus, Status, UnitStatus
from fireground.fire.case.model import ceiling_of
from fireground.scenario.house import SIDES

FIRE_ROOM = "fire_room"
"""What the room is called until someone has said which it is."""
_NEVER_HEARD = (events.Injected, events.BranchChanged, events.FireOut, events.HouseLost)
_NO_REPORT = (
    events.OrderAccepted,
    events.OrderConfirmed,
    events.OrderRefused,
    events.OrderReleased,
    events.OrderLapsed,
    events.OrderQuestioned,
    events.TaskStarted,
    events.TaskCancelled,
)
"""These only repeat an order, so a lucky guess at a room's name does not draw that room."""
_FIRE_FOUND = ("fire_found", "knocked_down", "fire_in_attic")
_SEEN_THROUGH_GLASS = ("fire_room", "no_door")


class Discovery:
    """The sides that have been seen, and the rooms and doors that crews have told of or met."""

    def __init__(self, scene: Scene) -> None:
        self._scene, house = scene, scene.house
        inner = (way.id for way in house.openings.values() if not way.exterior)
        self.unknown = {*house.rooms, *inner}
        self.is_fire_found = False
        self.heard: list[Event] = []
        """Each event that reaches the yard, with no more in it than could be known by then."""
        outer = (way for way in house.openings.values() if way.exterior and way.traits.closes_wall)
        self._out_of_sight = {way.id: side_of(way) for way in outer}
        """The doors and windows on sides that no one has been to."""
        self._sides_seen = {"side_a"}
        self._taken_in, self._looked_s = 0, -1
        self._attack_named: dict[str, str | None] = {}
        """By unit, the place that its last order to attack named."""
        self._doubts: dict[str, events.OrderQuestioned] = {}
        """By unit, what it will say of a window once it can see that."""
        self.update()

    def update(self) -> bool:
        """Returns whether any more of the house is known."""
        scene, before = self._scene, (len(self.unknown), self.is_fire_found)
        self._enter({member.space for crew in scene.crews.values() for member in crew.members})
        news = [e for e in scene.events[self._taken_in :] if not isinstance(e, _NEVER_HEARD)]
        self._taken_in = len(scene.events)
        if news or int(scene.t) != self._looked_s:
            self._look_round()
        for event in news:
            self._note_order(event)
            self.is_fire_found |= self._finds_fire(event)
            if not self._is_out_of_sight(event):
                self._learn_from(self._unnamed(event))
                self.heard.append(self.as_heard(event))
        for unit, doubt in list(self._doubts.items()):
            if doubt.target not in self._out_of_sight:
                self.heard.append(self._doubts.pop(unit).model_copy(update={"t": scene.t}))
        return (len(self.unknown), self.is_fire_found) != before

    def fire_may_be_in(self) -> list[str]:
        """Until it is found, any room behind the door that the caller gave. After that, none."""
        house, room = self._scene.house, self._scene.building.fire_room
        if self.is_fire_found:
            return []
        doors = house.doors_to(room)
        return [other for other in house.rooms if house.doors_to(other) == doors]

    def as_heard(self, event: Event) -> Event:
        """With no list of the places that are unknown, and no name yet for the fire's room."""

        def shortened(fact: Any) -> Any:
            if not isinstance(fact, tuple) or self.unknown.isdisjoint(fact):
                return fact
            return (*(part for part in fact if part not in self.unknown), reporting("place_inside"))

        return _with_each_fact(self._unnamed(event), shortened)

    def as_known(self, status: Status, for_a_view: bool = False) -> Status:
        """Without the doors that no one has come to, or the name of the fire's baked branch.

        A view has to draw the far sides as they are, before its trainee has walked round.
        """
        unseen = set() if for_a_view else set(self._out_of_sight)
        hidden = self.unknown | set(map(ceiling_of, self.unknown)) | unseen
        known = {
            "units": list(map(self._unit_as_known, status.units)),
            "open": [name for name in status.open if name not in hidden],
            "panes": {name: pane for name, pane in status.panes.items() if name not in hidden},
            "searched": {r: n for r, n in status.searched.items() if r not in hidden},
            "fire": FireStatus(source=status.fire.source, branch="", exact=status.fire.exact),
        }
        return status.model_copy(update=known)

    def _stand_in(self, task: str | None, named: str | None, place: str | None) -> str | None:
        """What to call a place that a crew chose by where the fire is, before anyone knew that."""
        if named in SIDES and place in self._out_of_sight:
            return named
        is_seeking = task == "attack" and named != place and not self.is_fire_found
        return FIRE_ROOM if is_seeking and place == self._scene.building.fire_room else None

    def _unit_as_known(self, unit: UnitStatus) -> UnitStatus:
        job = self._scene.crews[unit.id].job
        word = job and self._stand_in(unit.task, job.order.target, job.place)
        if not (job and job.place and word):
            return unit
        activity = unit.activity.replace(spoken(job.place), spoken(word))
        return unit.model_copy(update={"target": word, "activity": activity})

    def _unnamed(self, event: Event) -> Event:
        unit = getattr(event, "unit", None) or ""
        crew = self._scene.crews.get(unit)
        task = getattr(event, "task", crew.task if crew else None)
        if task == "attack":
            place, named = self._scene.building.fire_room, self._attack_named.get(unit)
            named = event.target if isinstance(event, events.OrderRefused) else named
        elif isinstance(event, events.TaskEvent | events.OrderQuestioned):
            place = getattr(event, "place", event.target) or ""
            named = crew.job.order.target if crew and crew.job else event.target
        else:
            return event
        word = self._stand_in(task, named, place)
        return _with_each_fact(event, lambda f: word if f == place else f) if word else event

    def _note_order(self, event: Event) -> None:
        if isinstance(event, events.OrderAccepted) and event.task == "attack":
            units = (ALL, *self._scene.crews) if event.unit == ALL else (event.unit,)
            self._attack_named |= dict.fromkeys(units, event.target)
        elif isinstance(event, events.TaskCancelled | events.TaskFailed):
            self._doubts.pop(event.unit, None)

    def _is_out_of_sight(self, event: Event) -> bool:
        if isinstance(event, events.OrderQuestioned) and event.danger in _SEEN_THROUGH_GLASS:
            self._doubts[event.unit] = event
            return True
        by_heat = isinstance(event, events.OpeningChanged) and not event.unit
        return by_heat and getattr(event, "opening", None) in self._out_of_sight

    def _finds_fire(self, event: Event) -> bool:
        room = self._scene.building.fire_room
        if isinstance(event, events.Volunteered):
            return event.finding in _FIRE_FOUND
        is_walk_round = isinstance(event, events.Report) and event.target in SIDES
        return (is_walk_round or isinstance(event, events.WaterOn)) and room in _names_in(event)

    def _look_round(self) -> None:
        scene, building = self._scene, self._scene.building
        self._looked_s = int(scene.t)
        if self.is_fire_found and not self._out_of_sight:
            return
        on_foot = (m for crew in scene.crews.values() if not crew.aboard for m in crew.members)
        places = {place_at(scene.house, member.at) for member in on_foot}
        self._sides_seen |= scene.command.sides_seen | (places & SIDES.keys())
        unseen = self._out_of_sight.items()
        self._out_of_sight = {way: side for way, side in unseen if side not in self._sides_seen}
        self.is_fire_found = self.is_fire_found or any(
            building.fire_place in plainly_alight(scene, side) for side in self._sides_seen
        )
        self.is_fire_found |= building.fire_room in places

    def _learn_from(self, event: Event) -> None:
        if isinstance(event, events.RoomSearched):
            self._enter({event.target})
        # A fall is heard from the yard, but no one there could draw the room that it was in.
        elif not isinstance(event, (*_NO_REPORT, events.Collapse)):
            self.unknown.difference_update(_names_in(event))

    def _enter(self, spaces: set[str]) -> None:
        house = self._scene.house
        if rooms := spaces & house.rooms.keys():
            doors = (way.id for way in house.openings.values() if not rooms.isdisjoint(way.spaces))
            self.unknown -= {*rooms, *doors}


def _with_each_fact(event: Event, changed: Callable[[Any], Any]) -> Event:
    """The officer's own words stay as they were said."""

    def told(fact: Any) -> Any:
        if isinstance(fact, Phrase):
            return Phrase(key=fact.key, facts={k: told(v) for k, v in fact.facts.items()})
        return changed(tuple(map(told, fact)) if isinstance(fact, tuple) else fact)

    return event.model_copy(update={key: told(v) for key, v in event if key != "words"})


def _names_in(said: object) -> Iterator[str]:
    if isinstance(said, str):
        yield said
    # What a crew is doing repeats its order, and may name a room that it has not reached.
    elif isinstance(said, Phrase) and not said.key.startswith("doing."):
        yield from _names_in(tuple(said.facts.values()))
    elif isinstance(said, Event):
        yield from _names_in(tuple(vars(said).values()))
    elif isinstance(said, tuple):
        for part in said:
            yield from _names_in(part)
