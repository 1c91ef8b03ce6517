"""Handling a line: stretching it, and advancing it."""

import math
from itertools import pairwise, takewhile

from fireground.exercise.crews.crew import Crew, Steps
from fireground.exercise.crews.movement import halt, send, ways_for
from fireground.exercise.navigation.paths import Ways
from fireground.exercise.operations import for_crew_of
from fireground.exercise.phrases import Phrase, UnableError, doing, needing
from fireground.exercise.places import Place, beside
from fireground.exercise.scene import Scene
from fireground.exercise.tasks.steps.doors import (
    force_door,
    staying_locked,
    swing_open,
)
from fireground.exercise.tasks.steps.flowing import flow
from fireground.exercise.tasks.steps.going import await_stream_off, follow_route, go
from fireground.exercise.tasks.steps.lines import carry_line, take_a_line
from fireground.exercise.tasks.steps.waiting import await_help, spend
from fireground.fire.case.model import interior_stream, stair_stream
from fireground.scenario.house import OUTSIDE, Opening
from fireground.scenario.shapes import Point3

_SHORT_OF_ENTRANCE_M, _SHORT_OF_DOOR_M = 1.3, 0.8
_WITHIN_REACH_M = 2.0
_OPENS_UP_AFTER_S = 2
"""Sooner than any crew backs out of heat."""


def stretch_line(scene: Scene, crew: Crew, place: Place) -> Steps:
    work = scene.operations.work
    yield from take_a_line(scene, crew)
    assert crew.line is not None
    began, activity = scene.t, doing("stretching", place=place.id)
    yield from carry_line(scene, crew)
    if not crew.line.charged:
        # No one takes a dry line indoors.
        stop = place if scene.house.space_at(*place.spot) == OUTSIDE else _best_door(scene, place)
        yield from go(scene, crew, stop.spot, stop.facing, activity)
        whole_s = work.stretch_s + for_crew_of(len(crew.members), work.stretch_extra_s)
        if crew.line.size == "2.5":
            whole_s /= scene.operations.lines.large_pace_share
        yield from spend(crew, max(0, whole_s - (scene.t - began)), "work", doing("flaking"))
        yield from spend(crew, work.charge_line_s, "kneel", doing("charging"))
        crew.line.charged = True
        if stop is place:
            return
    yield from advance_line(scene, crew, place, activity)


def _best_door(scene: Scene, room: Place) -> Place:
    locked = staying_locked(scene)
    doors = [place for place in scene.places.values() if place.kind == "entrance"]
    own = scene.house.doors_to(room.id)
    return min(
        doors, key=lambda door: (door.id not in own, door.id in locked, door.spot[1]), default=room
    )


def advance_line(
    scene: Scene, crew: Crew, place: Place, activity: Phrase, stop_at: str = ""
) -> Steps:
    """A line never passes fire: each room that is too hot is cooled from its door first.

    An attack, which has a room to `stop_at`, forces its own way in if no one else has been told
    to, and stops at that room's door if it is too hot. A basement is not within reach from the head
    of its stair, so the crew must first make that passable. A crew that meets great heat on the way
    opens its nozzle there, and backs out only if that does not help.
    """
    openings, goal = scene.openings, scene.ground.footing(place.spot)
    outside = crew.lead.space == OUTSIDE
    while True:
        barred = openings.windows.union(openings.locked if outside else ())
        ways = Ways(barred, frozenset(scene.building.collapsed))
        if not (route := scene.router.route(crew.lead.at, goal, ways)):
            if not scene.router.route(crew.lead.at, goal, Ways(openings.windows, ways.avoided)):
                raise UnableError("no_way_through", collapse=False)
            yield from _get_a_door_forced(scene, crew, stop_at)
            continue
        fire = _first_fire(scene, crew, [step.through for step in route if step.through])
        spot, facing = place.spot, place.facing
        if fire:
            way, near = fire
            spot, facing = _short_of(scene, way, near), way.toward(way.beyond(near), 1)
        choices = (*ways_for(scene, crew), ways)
        if not any(send(scene, crew, spot, facing, each) for each in choices):
            raise UnableError("no_way_through", collapse=False)
        yield from takewhile(lambda _: not _is_too_hot(crew), follow_route(scene, crew, activity))
        outside = (here := crew.lead.space) == OUTSIDE
        if crew.lead.route and _is_too_hot(crew):
            halt(crew)
            if not (fire and near == here and math.dist(crew.lead.at, spot) < _WITHIN_REACH_M):
                yield from _make_passable(scene, crew, here, interior_stream(here))
                continue
        elif crew.lead.route:
            continue
        if not fire:
            return
        room = way.beyond(near)
        if way.traits.has_leaf and not openings.is_open(way.id):
            yield from swing_open(scene, crew, way.id)
        from_above = way.traits.joins_floors and stair_stream(room) in scene.streams
        from_above &= scene.house.floor_of(near) > scene.house.floor_of(room)
        if room == stop_at and not from_above:
            return
        stream = stair_stream(room) if from_above else interior_stream(room)
        yield from _make_passable(scene, crew, room, stream)


def _is_too_hot(crew: Crew) -> bool:
    """Where it has got to, which may be much hotter than the room as a whole."""
    return crew.too_hot_s >= _OPENS_UP_AFTER_S and crew.lead.space != OUTSIDE


def _short_of(scene: Scene, way: Opening, near: str) -> Point3:
    """At an outside door the nozzle keeps to one side: that from which it faces into the room."""
    if near != OUTSIDE:
        return (*way.toward(near, _SHORT_OF_DOOR_M), scene.house.floor_of(near))
    across_room = (scene.house.rooms[way.room].centre - way.bounds.centre)[1 - way.across]
    return beside(way, _SHORT_OF_ENTRANCE_M, math.copysign(0.1, -across_room))


def _get_a_door_forced(scene: Scene, crew: Crew, attacking: str) -> Steps:
    """A crew that is `attacking` a room forces one itself, unless another has been told to."""
    assert crew.line is not None
    halt(crew)
    locked = scene.openings.locked
    if attacking and all(job in crew.waiting for job in scene.ordered("force_door")):
        crew.line.carrier = None
        doors = (scene.places[name] for name in sorted(locked))
        own = scene.house.doors_to(attacking)
        nearest = min(doors, key=lambda d: (d.id not in own, math.dist(d.spot, crew.lead.at)))
        yield from force_door(scene, crew, nearest)
        yield from carry_line(scene, crew)
    else:
        before, need = len(locked), needing("door_forced")
        yield from await_help(scene, crew, ("force_door",), need, lambda: len(locked) != before)


def needs_water(scene: Scene, space: str) -> bool:
    """With a nozzle in hand, no one crawls into heat that they might have to back out of."""
    bearable_c = 0.7 * scene.operations.gear.backs_out_above_c
    return space in scene.building.deadly or (
        space != OUTSIDE and scene.conditions.felt_in(space) > bearable_c
    )


def _first_fire(scene: Scene, crew: Crew, openings: list[str]) -> tuple[Opening, str] | None:
    """The first opening into a room that is too hot, and the space on this side of it."""
    space = crew.lead.space
    for before, name in pairwise(["", *openings]):
        way = scene.house.openings[name]
        if name != before and space in way.spaces:
            beyond = way.beyond(space)
            if needs_water(scene, beyond) or beyond in scene.building.under_stream:
                return way, space
            space = beyond
    return None


def _make_passable(scene: Scene, crew: Crew, room: str, stream: str) -> Steps:
    if room in scene.building.under_stream:
        yield from await_stream_off(scene, crew, lambda: room not in scene.building.under_stream)
        return

    def bearable() -> bool:
        return not needs_water(scene, room)

    yield from flow(scene, crew, room, stream, bearable, passing=True)
    if not bearable() and not scene.building.fire_out:
        raise UnableError("still_too_hot", place=room)
