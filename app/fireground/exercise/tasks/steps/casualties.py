"""Finding people, and bringing them out."""

import math

from fireground.exercise import events
from fireground.exercise.crews.clear_ground import clear_spot
from fireground.exercise.crews.crew import Crew, Steps
from fireground.exercise.crews.movement import send, ways_for
from fireground.exercise.crews.reports import condition
from fireground.exercise.operations import TICKS_A_SECOND
from fireground.exercise.phrases import doing
from fireground.exercise.places import Place
from fireground.exercise.scene import Scene
from fireground.exercise.tasks.steps.going import follow_route, get_out, go, go_to
from fireground.exercise.tasks.steps.waiting import wait_until
from fireground.exercise.tasks.steps.work import labour, slowness
from fireground.exercise.world.conditions import CRAWLING_M
from fireground.exercise.world.people import Firefighter, Occupant, Person
from fireground.scenario.house import OUTSIDE

_ARMS_REACH_M = 1.0
_LEAST_SHARE_IN_ROOM = 0.4
_TAKING_HOLD_S = 5
_RIT_PACK_SPEEDS_UP = 2


def wanted(scene: Scene) -> list[Person]:
    """Those known to need bringing out, firefighters first."""
    people = (*scene.casualties(), *scene.away)
    known = (p for p in people if not isinstance(p, Occupant) or p.found or p.reported_in)
    waiting = (
        person for person in known if _needs_a_crew(person) or person.pinned or _is_down(person)
    )
    return sorted(waiting, key=lambda p: (isinstance(p, Occupant), p.bearer is not None))


def rooms_of(person: Person) -> tuple[str, ...]:
    """Where they are, and where a mayday said that they were; or only where they are said to be."""
    if isinstance(person, Occupant) and person.reported_in and not person.found:
        return (person.reported_in,)
    return (
        (person.space, person.last_seen_in) if isinstance(person, Firefighter) else (person.space,)
    )


def look_round(scene: Scene, crew: Crew) -> None:
    """Whatever a crew is doing, it finds whoever it can see or bumps into."""
    for person in scene.casualties():
        if (
            person.found
            or person.rescued_s is not None
            or _is_hidden(person)
            or _is_astray(scene, person)
        ):
            continue
        for member in (member for member in crew.members if member.space == person.space):
            sight = scene.conditions.at(member.at, CRAWLING_M).visibility_m
            if not person.found and math.dist(member.at, person.at) < max(sight, _ARMS_REACH_M):
                _find(scene, crew, person)


def search_room(scene: Scene, crew: Crew, room: Place) -> Steps:
    """Whoever is found there is brought out."""
    crew.searching = room.id
    try:
        yield from _sweep(scene, crew, room)
        yield from _empty(scene, crew, room.id)
    finally:
        crew.searching = None


def bring_out(scene: Scene, crew: Crew, person: Person) -> Steps:
    """If another crew has them already, this one helps to free them and comes out with them."""
    if isinstance(person, Firefighter) and _is_astray(scene, person):
        if person.last_seen_in != OUTSIDE:
            yield from go_to(scene, crew, scene.places[person.last_seen_in])
        listening = doing("looking_for", who=person.who)
        yield from wait_until(crew, listening, lambda: not _is_astray(scene, person))
    if person.rescued_s is not None:
        return
    lay_at = person.at
    if math.dist(crew.lead.at, person.at) > _ARMS_REACH_M or crew.lead.space != person.space:
        spot = scene.ground.centre(scene.ground.footing(person.at, person.space))
        yield from go(scene, crew, spot, person.at[:2], doing("going_to_person", who=person.who))
    if not _needs_a_crew(person):
        if person.pinned or _is_down(person):
            yield from _see_out(scene, crew, person)
        return
    if math.dist(lay_at, person.at) > _ARMS_REACH_M:
        # Another crew has dragged them part of the way, and had to leave them.
        yield from bring_out(scene, crew, person)
        return
    if not person.found:
        _find(scene, crew, person)
    person.bearer = lead = crew.lead
    try:
        yield from _free(scene, crew, person)
        lead.burden = person
        for _ in get_out(scene, crew, doing("bringing_out", who=person.who)):
            if lead.space == OUTSIDE and not lead.climbing:
                deliver(scene, crew, person)
            yield
        deliver(scene, crew, person)
        spot = clear_spot(scene, crew, lead.at)
        if send(scene, crew, spot, spot[:2], next(ways_for(scene, crew))):
            yield from follow_route(scene, crew, crew.activity, may_drop_line=True)
    finally:
        person.bearer = lead.burden = None


def _see_out(scene: Scene, crew: Crew, person: Person) -> Steps:
    """With no one to carry, this crew is out first. It must not say "done" until they are too."""
    yield from _free(scene, crew, person)
    yield from get_out(scene, crew, escorting := doing("coming_out_with", who=person.who))
    yield from wait_until(crew, escorting, lambda: not (person.bearer and person.rescued_s is None))
    if _needs_a_crew(person):
        yield from bring_out(scene, crew, person)


def _sweep(scene: Scene, crew: Crew, room: Place) -> Steps:
    house, bounds, searches = scene.house, scene.house.rooms[room.id], scene.building.searches
    storey = [r.size[0] * r.size[1] for r in house.rooms.values() if r.high[2] == bounds.high[2]]
    whole_s = scene.operations.work.search_floor_s * bounds.size[0] * bounds.size[1] / sum(storey)
    secondary, done_s, searching = searches[room.id] > 0, 0.0, doing("searching", place=room.id)
    for _ in go_to(scene, crew, room):
        if crew.lead.space != OUTSIDE:
            done_s += 1 / TICKS_A_SECOND / slowness(scene, crew)
        yield
    done_s, corner = min(done_s, (1 - _LEAST_SHARE_IN_ROOM) * whole_s), 0
    while done_s < whole_s:
        crew.activity, crew.progress = searching, done_s / whole_s
        if not crew.lead.route and scene.t.is_integer():
            corner += 1
            toward = (corner % 4 // 2 * 2 - 1, corner % 2 * 2 - 1, 0)
            x, y, _ = bounds.centre + bounds.size / 3 * toward
            send(scene, crew, (x, y, room.spot[2]), room.facing, next(ways_for(scene, crew)))
        done_s += 1 / TICKS_A_SECOND / slowness(scene, crew)
        if any(person.found for person in _lying_in(scene, room.id)):
            yield from _empty(scene, crew, room.id)
            yield from go_to(scene, crew, room)
        yield
    for person in _lying_in(scene, room.id):
        if not (person.found or _is_astray(scene, person)) and (
            secondary or not _is_hidden(person)
        ):
            _find(scene, crew, person)
    searches[room.id] += 1
    clear = not any(person.found and person.space == room.id for person in scene.casualties())
    scene.tell(
        events.RoomSearched(unit=crew.id, target=room.id, secondary=secondary, all_clear=clear)
    )


def _is_hidden(person: Person) -> bool:
    return isinstance(person, Occupant) and person.spec.hidden


def _is_down(person: Person) -> bool:
    return isinstance(person, Firefighter) and person.rescued_s is None


def _is_astray(scene: Scene, person: Person) -> bool:
    return isinstance(person, Firefighter) and (
        scene.t < person.astray_until_s or bool(person.route)
    )


def _needs_a_crew(person: Person) -> bool:
    return person.rescued_s is None and person.bearer is None


def _lying_in(scene: Scene, room: str) -> list[Person]:
    return [p for p in scene.casualties() if p.space == room and _needs_a_crew(p)]


def _find(scene: Scene, crew: Crew, person: Person) -> None:
    person.found, person.found_by = True, crew.id
    found = events.VictimFound if isinstance(person, Occupant) else events.FirefighterFound
    state = condition(scene, person)
    scene.tell(found(unit=crew.id, target=person.space, who=person.who, condition=state))


def _empty(scene: Scene, crew: Crew, room: str) -> Steps:
    while person := next((p for p in _lying_in(scene, room) if p.found), None):
        yield from bring_out(scene, crew, person)


def _free(scene: Scene, crew: Crew, person: Person) -> Steps:
    """Two crews may work at it together."""
    seconds, freeing = scene.operations.work.free_trapped_s, doing("freeing", who=person.who)
    if isinstance(person, Firefighter) and "rit_pack" in crew.tools:
        crew.tools.remove("rit_pack")
        person.air_l += scene.operations.air.cylinder_l
        seconds /= _RIT_PACK_SPEEDS_UP
    if not person.pinned:
        yield from labour(scene, crew, _TAKING_HOLD_S, "work", doing("taking_hold", who=person.who))
    while person.pinned:
        crew.activity, crew.progress, crew.lead.doing = freeing, person.freed_share, "work"
        person.work_free(1 / max(1, TICKS_A_SECOND * seconds * slowness(scene, crew)))
        yield
    crew.progress = crew.lead.doing = None


def deliver(scene: Scene, crew: Crew, person: Person) -> None:
    if person.rescued_s is None:
        person.rescued_s = scene.t
        out = events.VictimRescued if isinstance(person, Occupant) else events.FirefighterRescued
        scene.tell(out(unit=crew.id, who=person.who, condition=condition(scene, person)))
