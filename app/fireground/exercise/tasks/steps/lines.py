"""Which engine a line comes from, how far it reaches, and taking it in hand."""

import math
from collections.abc import Generator
from contextlib import suppress
from itertools import takewhile

from fireground.exercise.crews.crew import Crew, Job, Steps
from fireground.exercise.navigation.paths import Ways
from fireground.exercise.orders import LineSize
from fireground.exercise.phrases import RefusalError, UnableError, doing
from fireground.exercise.scene import Scene
from fireground.exercise.tasks.steps.doors import staying_locked
from fireground.exercise.tasks.steps.going import go, go_to_apparatus
from fireground.exercise.tasks.steps.waiting import spend
from fireground.exercise.tasks.task import TASKS
from fireground.exercise.world.water import Hose, Pump
from fireground.fire.case.streams import LARGE_LINE_L_PER_MIN
from fireground.scenario.house import OUTSIDE

_SLACK = 1.15
"""Hose does not lie in straight lines."""
_AT_HAND_M = _OFF_THE_SILL_M = 1.0
_HAULING_OUT_S = 10


def pulling(crew: Crew) -> list[Job]:
    """Its orders that would leave it with a line."""
    return [job for job in crew.queue() if TASKS[job.order.task].pulls_line]


def suits(line: Hose | None, job: Job) -> bool:
    order = job.order
    return (
        line is not None and order.size in (None, line.size) and order.engine in (None, line.engine)
    )


def new_length_m(scene: Scene, size: LineSize | None) -> float:
    return scene.operations.lines.large_m if size == "2.5" else scene.operations.water.line_m


def reaches(scene: Scene, engine: str, place: str | None, length_m: float) -> bool:
    """Through the doors that are open or will be; if there are none, through any."""
    if place is None:
        return True
    rig, ground, windows = scene.apparatus[engine], scene.ground, scene.openings.windows
    # An engine that has still to move up will come to about its usual place.
    at = scene.scenario.spec.units[engine].parks_m if rig.away else rig.panel[:2]
    start, goal = (
        ground.centre(ground.footing((*at, 0.0))),
        ground.footing(scene.places[place].spot),
    )
    far = scene.router.distance(start, goal, Ways(staying_locked(scene) | windows))
    if far == math.inf:
        far = scene.router.distance(start, goal, Ways(windows))
    return _SLACK * (math.dist(at, start[:2]) + far) <= length_m


def will_be_supplied(scene: Scene, pump: Pump) -> bool:
    ordered = any(job.engine == pump.engine for job in scene.ordered("supply"))
    return scene.water.is_supplied(pump) or ordered


def choose_engine(scene: Scene, crew: Crew, job: Job) -> str:
    """By preference one with a supply, then the crew's own, then the first to arrive.

    Raises RefusalError if none has a line left that reaches.
    """
    water, named = scene.water, job.order.engine
    if named and not (named in water.pumps and named in scene.crews):
        raise RefusalError(
            "no_pump", sign=named, signs=tuple(s for s in water.pumps if s in scene.crews)
        )
    first = water.attack_pump

    def is_usable(pump: Pump) -> bool:
        rig = scene.apparatus[pump.engine]
        return pump.engine == crew.company or rig.is_at_hand or (pump is first and not rig.away)

    pumps = [water.pumps[named]] if named else list(filter(is_usable, water.pumps.values()))
    pumps.sort(
        key=lambda p: (
            not will_be_supplied(scene, p),
            not p.tank_l,
            p.engine != crew.company,
            p is not first,
        )
    )
    if not (left := [pump for pump in pumps if _has_a_line_left(scene, crew, pump)]):
        raise RefusalError("no_line_left", unit=(pumps or [first])[0].engine)
    length_m = new_length_m(scene, job.order.size)
    near = (pump.engine for pump in left if reaches(scene, pump.engine, job.place, length_m))
    if (engine := next(near, None)) is None:
        raise RefusalError("line_too_short", unit=left[0].engine, place=job.place)
    return engine


def _has_a_line_left(scene: Scene, crew: Crew, pump: Pump) -> bool:
    others = (other for other in scene.crews.values() if other is not crew and not other.line)
    promised = sum(any(job.engine == pump.engine for job in pulling(other)) for other in others)
    return len(scene.lines_from(pump.engine)) + promised < scene.operations.water.lines


def take_a_line(scene: Scene, crew: Crew) -> Steps:
    """The crew's own if that suits its job, or one left lying, or a new one off an engine."""
    job, loose = crew.job, scene.water.loose
    assert job is not None
    if suits(crew.line, job):
        return
    if lying := next(
        (line for line in loose if suits(line, job) and line.size == (job.order.size or "1.75")),
        None,
    ):
        loose.remove(lying)
    line = lying or (yield from _pull(scene, crew, job))
    leave_line(scene, crew)
    crew.line = line


def leave_line(scene: Scene, crew: Crew) -> None:
    if crew.line:
        crew.line.carrier = None
        scene.water.loose.append(crew.line)
    crew.line = None


def _pull(scene: Scene, crew: Crew, job: Job) -> Generator[None, None, Hose]:
    # Another engine may have got a supply since the order was given.
    with suppress(RefusalError):
        job.engine = choose_engine(scene, crew, job)
    rig = scene.apparatus[job.engine or scene.pump_of(crew).engine]
    size = job.order.size or "1.75"
    yield from go_to_apparatus(scene, crew, rig, doing("going_for_line"))
    if len(scene.lines_from(rig.id)) >= scene.operations.water.lines:
        raise UnableError("no_line_left", unit=rig.id)
    path, length_m = [(*rig.at, 0.0), crew.lead.at], new_length_m(scene, size)
    if math.dist(*path) > length_m:
        raise UnableError("out_of_hose")
    usual = scene.scenario.spec.fire.stream_l_per_min
    flow = max(usual, LARGE_LINE_L_PER_MIN) if size == "2.5" else usual
    return Hose(path, rig.id, flow, size=size, length_m=length_m)


def carry_line(scene: Scene, crew: Crew, charged: bool = False) -> Steps:
    line = crew.line
    if line is None or (charged and not line.charged):
        raise UnableError("no_charged_line")
    if crew.job and not crew.job.interior and crew.lead.space == OUTSIDE:
        yield from _haul_out(scene, crew, line)
    if math.dist(line.path[-1], crew.lead.at) > 0.3:
        yield from go(scene, crew, line.path[-1], line.path[-1][:2], doing("going_to_nozzle"))
    line.carrier, line.taut = crew.lead, False


def _haul_out(scene: Scene, crew: Crew, line: Hose) -> Steps:
    """A crew that is to work in the yard does not go back in for a nozzle that was left there."""
    house = scene.house
    if house.space_at(*line.path[-1]) != OUTSIDE:
        outdoors = list(takewhile(lambda at: house.space_at(*at) == OUTSIDE, line.path))
        door = outdoors[-1]
        outdoors = [at for at in outdoors if math.dist(at, door) > _OFF_THE_SILL_M] or outdoors
        yield from go(scene, crew, outdoors[-1], door[:2], doing("going_to_nozzle"))
        yield from spend(crew, _HAULING_OUT_S, "work", doing("hauling_out"))
        line.path = outdoors


def pick_up_line(crew: Crew) -> None:
    """If its nozzle is at hand."""
    if crew.line and math.dist(crew.line.path[-1], crew.lead.at) < _AT_HAND_M:
        crew.line.carrier = crew.lead
