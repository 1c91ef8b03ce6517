"""What a task is, and how one registers itself. docs/architecture.md shows how to add one."""

from functools import cache
from typing import Any, NamedTuple

from fireground.exercise.crews.crew import Crew, Job, Steps
from fireground.exercise.events import Danger
from fireground.exercise.operations import TASK_FIGURES
from fireground.exercise.phrases import RefusalError
from fireground.exercise.places import Place, PlaceKind, side_of
from fireground.exercise.scene import Scene
from fireground.registry import Registry
from fireground.scenario.house import OUTSIDE
from fireground.scenario.shapes import Point
from fireground.settings import Table

ANYWHERE = "anywhere"
"""In place of a place, for an order that names none."""
OUTDOORS: tuple[PlaceKind, ...] = ("side", "entrance", "window", "hydrant", "post", "outdoors")


class Doubt(NamedTuple):
    """Why a crew questions an order."""

    danger: Danger
    others: tuple[str, ...] = ()


class Task:
    """Something that a crew can be told to do: where it is done, when it is refused, and how."""

    name: str
    figures: type[Table] | None = None
    """The model of its own table in operations.toml, `[tasks.NAME]`."""

    done_at: tuple[PlaceKind, ...] = ()
    """The kinds of place. A room or a side may stand for its door or window."""
    default: str | None = None
    placeless = False
    """It may be done with no place at all."""
    said_at: str | None = None
    """If the radio hears several places, the sort that is meant: room, door, side and so on."""
    prefers_open = False
    """Of the openings that a room or side stands for, it takes an open one before a shut one."""

    done_to_a_unit = False
    """Its target may be a call sign."""
    group: str | None = None
    """The group, among the `DIVISIONS`, whose work it is."""
    shared = False
    """Given to a division, it goes to every unit that can do it, and not just to one."""

    tool: str | None = None
    pulls_line = False
    flows = False
    """It needs water, and a charged line unless it pulls its own."""
    interior = False
    """It always takes the crew inside."""
    needs_no_line = False
    """Going in for it without water is accepted practice."""
    forces_entry = False
    enters_collapse = False

    interrupts = False
    """The crew drops whatever else it has been told."""
    cuts_in = False
    """The crew drops what it was told earlier, but not what it is told in the same breath."""
    own_business = False
    """It concerns only the crew and its apparatus, so a relieving crew does not take it over."""
    from_the_cab = False
    """A crew that is staged does not move up for it."""
    by_radio = False
    """It is answered at once, and makes no job."""
    starts_at_once = False
    """An idle crew begins it on the order, and not at the next tick."""
    stands_by = False
    """It would go on for ever, so a script does not wait for it to end."""
    unasked = False
    """Crews take it up by themselves, and it cannot be ordered."""
    urgent = False
    """Unasked, it goes ahead of the crew's orders."""
    for_all_units = False
    for_ambulances = False
    for_chiefs = False

    def steps(self, scene: Scene, crew: Crew, place: Any) -> Steps:
        """The work, as a generator that yields once a tick. Raises UnableError to give up.

        `place` is a Place, or None if the task is placeless and was given none.
        """
        yield from ()

    def check(self, scene: Scene, crew: Crew, job: Job) -> None:
        """Raises RefusalError for a reason of this task's own. It may fill in more of the job."""

    def danger(self, scene: Scene, crew: Crew, job: Job) -> Doubt | None:
        """What the crew would question as it begins."""
        return None

    def get_ready(self, scene: Scene, crew: Crew, place: Any) -> Steps:
        """What a crew with nothing else to do can do beforehand, while the order is held."""
        yield from ()

    def replaces(self, job: Job, earlier: "Task") -> bool:
        """Whether this job, if its task `cuts_in`, drops one for that task."""
        return not earlier.interrupts

    def berth(self, scene: Scene, crew: Crew, job: Job) -> Point | None:
        """Where it has the apparatus park. A unit that is on its way drives straight there."""
        return None

    def answer(self, scene: Scene, crew: Crew, job: Job) -> None:
        """What the crew says or does as soon as it has the order."""

    def answer_for(self, scene: Scene, division: str) -> bool:
        """A division's officer answers for all its units. Returns False if each must act."""
        return False

    def is_called_for(self, scene: Scene, crew: Crew) -> bool:
        """Whether an idle crew takes up this unasked task now."""
        return False

    def usual_target(self, scene: Scene) -> str | None:
        """The place that is meant if none is named, where that depends on the scene."""
        return None

    def stand_in(self, scene: Scene, named: Place) -> str | None:
        """The place that is meant by one at which the task cannot be done, or ANYWHERE."""
        return None

    def fits(self, scene: Scene, place: Place) -> bool:
        return place.kind in self.done_at

    @property
    def offered(self) -> tuple[PlaceKind, ...]:
        """The places worth a button. An order to get out is never kept waiting for one."""
        if self.interrupts:
            return ()
        roams = "side" in self.done_at and "entrance" in self.done_at
        return tuple(kind for kind in self.done_at if not (roams and kind in ("window", "door")))

    def resolve(self, scene: Scene, target: str | None) -> Place | None:
        """The one place that an order comes down to. Raises RefusalError if there is none."""
        if not (target and self.done_at):
            if self.placeless:
                return None
            if self.default in scene.places:
                return scene.places[self.default]
        target = target or self.usual_target(scene)
        named = scene.places.get(target or "")
        if named and self.fits(scene, named):
            return named
        if implied := self.implied(scene, target):
            return self.likeliest(scene, implied)
        if named and (stand_in := self.stand_in(scene, named)):
            return scene.places.get(stand_in)
        choices = tuple(place.id for place in scene.places.values() if self.fits(scene, place))
        if target is None:
            raise RefusalError("say_where", task=self.name, choices=choices)
        raise RefusalError("wrong_place", task=self.name, place=target, choices=choices)

    def implied(self, scene: Scene, target: str | None) -> list[Place]:
        """The doors and windows that a room or a side stands for, the room's own window first."""
        fitting = (place for place in scene.places.values() if self.fits(scene, place))
        implied = (place for place in fitting if target in _belongs_to(scene, place))
        return sorted(implied, key=lambda place: place.id != f"{target}_window")

    def likeliest(self, scene: Scene, openings: list[Place]) -> Place:
        """The one that a crew would pick: open or shut as it prefers, glazed, then the hottest."""

        def promise(place: Place) -> tuple[bool, bool, float]:
            rooms = (space for space in scene.house.openings[place.id].spaces if space != OUTSIDE)
            heat = max(scene.conditions.mean(room, "temperature") for room in rooms)
            suits = scene.openings.is_open(place.id) == self.prefers_open
            return (suits, place.kind == "window", heat)

        return max(openings, key=promise)


TASKS: Registry[Task] = Registry("fireground.exercise.tasks")


def task(kind: type[Task]) -> type[Task]:
    """Register a task. Its module must lie under this package."""
    TASKS.add(kind.name, kind())
    if kind.figures:
        TASK_FIGURES.add(kind.name, kind.figures)
    return kind


def orderable_tasks() -> dict[str, Task]:
    return {name: each for name, each in TASKS.items() if not each.unasked}


@cache
def unasked_tasks() -> list[Task]:
    return [each for each in TASKS.values() if each.unasked]


def refuse_if_ordered(scene: Scene, job: Job) -> None:
    """For work that two crews cannot share."""
    if any(other.place == job.place for other in scene.ordered(job.order.task)):
        raise RefusalError("already_ordered")


def _belongs_to(scene: Scene, place: Place) -> tuple[str, ...]:
    opening = scene.house.openings.get(place.id)
    if opening is None or place.kind == "roof":
        return ()
    return (opening.room, side_of(opening)) if opening.exterior else opening.spaces
