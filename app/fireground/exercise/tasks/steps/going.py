"""Taking a crew to a spot, or out of the house."""

import math
from collections.abc import Callable, Iterator

from fireground.exercise.crews.clear_ground import clear_spot
from fireground.exercise.crews.crew import Crew, Steps
from fireground.exercise.crews.movement import halt, send, ways_for
from fireground.exercise.navigation.paths import Ways
from fireground.exercise.phrases import Phrase, UnableError, doing, needing
from fireground.exercise.places import Place, beside
from fireground.exercise.scene import Scene
from fireground.exercise.tasks.steps.roof import climb_down
from fireground.exercise.tasks.steps.waiting import await_help, wait_for, wait_until
from fireground.exercise.world.apparatus import Apparatus
from fireground.exercise.world.people import Occupant
from fireground.scenario.house import OUTSIDE
from fireground.scenario.shapes import Point, Point3

SAFE_DISTANCE_M = 5.0
_VERGE_M = 2.0
_PATIENCE_WITH_FIRE_S = 300


def go(scene: Scene, crew: Crew, spot: Point3, facing: Point, activity: Phrase) -> Steps:
    """Done when the lead is there; the rest may still be closing up."""
    yield from climb_down(scene, crew)
    while True:
        while not any(send(scene, crew, spot, facing, ways) for ways in ways_for(scene, crew)):
            yield from _await_a_way(scene, crew, spot)
        yield from follow_route(scene, crew, activity)
        if not crew.lead.route:
            return


def go_to(scene: Scene, crew: Crew, place: Place) -> Steps:
    """A side has room for several crews, so each that is free of hose finds a spot of its own."""
    has_choice = place.kind == "side" and not (crew.line and crew.line.carrier)
    spot = clear_spot(scene, crew, place.spot) if has_choice else place.spot
    yield from go(scene, crew, spot, place.facing, doing("going_to", place=place.id))


def go_to_kerb(scene: Scene, crew: Crew, rig: Apparatus, activity: Phrase) -> Steps:
    """To the verge nearest an apparatus, facing the street."""
    x, kerb = rig.panel[0], max(scene.scenario.spec.yard.street_y_m)
    spot = clear_spot(scene, crew, (x, kerb + _VERGE_M, 0.0))
    yield from go(scene, crew, spot, (spot[0], kerb - _VERGE_M), activity)


def go_to_apparatus(scene: Scene, crew: Crew, rig: Apparatus, activity: Phrase) -> Steps:
    """To its side, once it is here and has stopped."""
    while True:
        yield from wait_until(crew, doing("waiting_for", unit=rig.id), lambda: rig.is_at_hand)
        berth = rig.berth
        yield from go(scene, crew, rig.panel, rig.at, activity)
        if rig.is_at_hand and rig.berth == berth:
            return


def follow_route(scene: Scene, crew: Crew, activity: Phrase, may_drop_line: bool = False) -> Steps:
    """To its end, or until something happens that calls for a new one."""
    crew.activity, crew.progress = activity, None
    seen, lead, route = scene.changes, crew.lead, crew.lead.route
    line = crew.line if crew.line and crew.line.carrier and not may_drop_line else None
    while (
        route
        and route is lead.route
        and (scene.changes == seen or not any(step.through for step in route))
    ):
        yield
    if line and line.taut:
        raise UnableError("out_of_hose")


def get_out(scene: Scene, crew: Crew, activity: Phrase) -> Steps:
    """By the best way there is, and well back from the wall."""
    while any(member.space != OUTSIDE or member.climbing for member in crew.members):
        for member in crew.members:
            member.posted &= member.space == OUTSIDE and not member.climbing
        if not any(_send_out(scene, crew, ways) for ways in _escapes(scene, crew)):
            raise UnableError("no_way_out")
        yield from follow_route(scene, crew, activity, may_drop_line=True)
        while not crew.lead.route and any(member.route for member in crew.members):
            yield


def await_stream_off(scene: Scene, crew: Crew, done: Callable[[], bool]) -> Steps:
    need = needing("stream_off", place=min(scene.building.under_stream))
    yield from wait_for(crew, need, done)


def _await_a_way(scene: Scene, crew: Crew, spot: Point3) -> Steps:
    halt(crew)
    goal = scene.ground.footing(spot, scene.house.space_at(*spot))
    building, seen, began = scene.building, scene.changes, scene.t

    def possible(ways: Ways) -> bool:
        return scene.router.distance(crew.lead.at, goal, ways) < math.inf

    def changed() -> bool:
        return scene.changes != seen

    unused = scene.openings.windows - {crew.by_window}
    if not possible(Ways(unused, frozenset(building.collapsed))):
        raise UnableError("no_way_through", collapse=bool(building.collapsed))
    if not any(possible(Ways(ways.barred)) for ways in ways_for(scene, crew)):
        rooms_aloft = {scene.house.openings[name].room for name in scene.openings.out_of_reach()}
        is_aloft = crew.task == "rescue" and scene.house.space_at(*spot) in rooms_aloft
        need = needing("ladder_or_door" if is_aloft else "door_forced")
        yield from await_help(scene, crew, ("force_door", "vent_window", "ladder"), need, changed)
        return
    too_hot = frozenset(building.deadly)
    if building.under_stream and any(
        possible(Ways(w.barred, too_hot)) for w in ways_for(scene, crew)
    ):
        yield from await_stream_off(scene, crew, changed)
        return
    hottest = max(building.deadly, key=scene.conditions.felt_in, default=building.fire_room)
    need = needing("water_on_fire", place=hottest)
    helps = ("attack", "exterior_water", "master_stream")
    for _ in await_help(scene, crew, helps, need, changed, by_heat=True):
        if scene.t - began > _PATIENCE_WITH_FIRE_S:
            raise UnableError("still_too_hot", place=hottest)
        yield


def _escapes(scene: Scene, crew: Crew) -> Iterator[Ways]:
    """The usual ways; then through glass; then through fire."""
    shunned = frozenset(scene.building.deadly.keys() | scene.building.collapsed)
    too_high = scene.openings.out_of_reach()
    if isinstance(crew.lead.burden, Occupant) and not crew.by_window:
        # With no mask, they would not live through the rest of the house. The nearest way will do.
        yield Ways(too_high, shunned)
    yield from ways_for(scene, crew)
    if crew.line:
        crew.line.carrier = None
    yield Ways(too_high, shunned)
    yield Ways(too_high)


def _send_out(scene: Scene, crew: Crew, ways: Ways) -> bool:
    start = next((m.at for m in crew.members if m.space != OUTSIDE), crew.lead.at)
    found = nearest_exit(scene, start, ways)
    return found is not None and send(scene, crew, *found, ways)


def nearest_exit(scene: Scene, start: Point3, ways: Ways) -> tuple[Point3, Point] | None:
    """A spot well back from it, and the exit itself."""
    exits = sorted((scene.openings.entrances | scene.openings.windows) - ways.barred)
    spots = {}
    for way in (scene.house.openings[name] for name in exits):
        goal = scene.ground.footing(beside(way, SAFE_DISTANCE_M, 0.8), OUTSIDE)
        spots[scene.router.distance(start, goal, ways), way.id] = goal, way.toward(OUTSIDE, 0)
    if not spots or min(spots)[0] == math.inf:
        return None
    goal, facing = spots[min(spots)]
    return scene.ground.centre(goal), facing
