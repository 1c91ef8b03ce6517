"""What a crew says without being asked: what it has found, and why it is getting nowhere."""

from collections.abc import Iterator

from fireground.exercise.crews.crew import AWAITING_ORDERS, Crew
from fireground.exercise.crews.reports import (
    NO_HEADWAY_S,
    is_losing,
    left_inside,
    needs_of,
    whereabouts,
)
from fireground.exercise.events import AnyEvent, Finding, HeldUp, Volunteered
from fireground.exercise.phrases import Phrase, reporting
from fireground.exercise.scene import Scene
from fireground.exercise.tasks.task import TASKS
from fireground.fire.case.model import ceiling_of
from fireground.fire.case.streams import is_from_outside
from fireground.scenario.house import OUTSIDE

ATTIC_ALIGHT_C = 200
_KNOCKED_DOWN_KW, _REGROWN_KW = 250, 750
_LOW_TANK_SHARE = 0.5
_URGENT: tuple[Finding, ...] = ("fire_in_attic", "floor_soft", "victim_left")
_RIT_OFFERS_AFTER_S = 20


def reopen_channel(scene: Scene) -> None:
    post = scene.command
    while post.unsaid and scene.t >= post.clear_until_s:
        if not _is_stale(scene, said := post.unsaid.pop(0)):
            scene.tell(said)


def _is_stale(scene: Scene, said: AnyEvent) -> bool:
    """A crew that has got going meanwhile does not say that it is stuck."""
    if not (isinstance(said, HeldUp) and (crew := scene.crews.get(said.unit))):
        return False
    return not crew.nozzle and crew.quiet_s < scene.operations.radio.held_up_s


def judge_knockdown(scene: Scene, lately_kw: float) -> None:
    """A starved fire is small too, so it counts only once water has reached where it burned."""
    building, post = scene.building, scene.command
    for crew in scene.crews.values():
        room = scene.wetted_by(crew)
        if room and (room == building.fire_place or room in building.deadly):
            building.water_from = (crew.id, room)
            post.benchmarks.setdefault("water_on_fire", scene.t)
    if building.knocked_down and lately_kw > _REGROWN_KW:
        building.knocked_down, building.water_from = False, None
    elif building.water_from and not building.knocked_down and lately_kw < _KNOCKED_DOWN_KW:
        (unit, room), building.knocked_down = building.water_from, True
        post.benchmarks.setdefault("knocked_down", scene.t)
        scene.mention(Volunteered(unit=unit, target=room, finding="knocked_down"))


def speak_up(scene: Scene, crew: Crew) -> None:
    """One second."""
    crew.flowing_s = crew.flowing_s + 1 if crew.nozzle else 0
    if not crew.members:
        return
    for finding, place in _findings(scene, crew):
        about = "" if finding == "fire_in_attic" else place
        is_extension = finding == "fire_found" and place != scene.building.fire_place
        if scene.command.is_news(finding, about):
            say = scene.tell if finding in _URGENT else scene.mention
            say(Volunteered(unit=crew.id, target=place, finding=finding, is_extension=is_extension))
    _offer_rescue(scene, crew)
    if content := _why_no_progress(scene, crew):
        # A crew that is stuck inside has priority on the channel.
        (scene.tell if crew.inside_s else scene.mention)(HeldUp(unit=crew.id, content=content))


def _findings(scene: Scene, crew: Crew) -> Iterator[tuple[Finding, str]]:
    here, building, conditions = crew.lead.space, scene.building, scene.conditions
    stream = crew.nozzle.stream if crew.nozzle else None
    facing = scene.wetted_by(crew) if stream and not is_from_outside(stream) else None
    for room in (room for room in dict.fromkeys((here, facing)) if room in scene.house.rooms):
        assert room is not None
        was_seat = (
            room == building.fire_place and conditions.mean(room, "temperature") > ATTIC_ALIGHT_C
        )
        if was_seat or conditions.flame_in(room):
            yield "fire_found", room
    if room_under := next(
        (r for r in _attic_seen_over(scene, crew) if is_attic_alight(scene, r)), None
    ):
        yield "fire_in_attic", room_under
    for underfoot in sorted(building.soft_floors & {member.space for member in crew.members}):
        yield "floor_soft", underfoot
    for person in left_inside(scene, crew):
        yield "victim_left", person.space
    pump = scene.pump_of(crew)
    low = pump.tank_l < _LOW_TANK_SHARE * pump.full_l and not scene.water.is_supplied(pump)
    if crew.nozzle and low:
        yield "tank_low", pump.engine


def _attic_seen_over(scene: Scene, crew: Crew) -> Iterator[str]:
    """The rooms over which a crew could tell that the attic was alight.

    It sees through a hole in the ceiling of the room that it is in or has water on. From the roof
    it feels the deck, and from the yard it sees what comes out once the roof is open.
    """
    here, is_open = crew.lead.space, scene.openings.is_open
    yield from (r for r in (here, scene.wetted_by(crew)) if r and is_open(ceiling_of(r)))
    if crew.lead.aloft or (here == OUTSIDE and not crew.aboard and is_open("roof")):
        yield scene.building.fire_room


def is_attic_alight(scene: Scene, room: str) -> bool:
    ceiling = scene.case.ceilings.get(ceiling_of(room))
    under_attic = ceiling is not None and not ceiling.under_floor
    return under_attic and scene.conditions.attic_c(room) > ATTIC_ALIGHT_C


def _offer_rescue(scene: Scene, crew: Crew) -> None:
    """The rapid intervention team goes in only on an order, so it asks for one."""
    if crew.task == "rit" and not any(scene.ordered("rescue")):
        for member in scene.firefighters_down():
            waited = scene.t - (member.mayday_s or 0) >= _RIT_OFFERS_AFTER_S
            if waited and scene.command.is_news("rit", str(member.mayday_s)):
                scene.tell(HeldUp(unit=crew.id, content=reporting("rit_offers")))


def _why_no_progress(scene: Scene, crew: Crew) -> Phrase | None:
    """Something to say, at the seconds when it is due."""
    figures, lead = scene.operations.radio, crew.lead
    is_exposed = lead.space != OUTSIDE or lead.aloft
    if crew.nozzle:
        crew.quiet_s, since_s = 0, crew.flowing_s - NO_HEADWAY_S
        if is_losing(scene, crew) and since_s % round(figures.reminds_s) == 0:
            return reporting("no_headway", place=scene.wetted_by(crew), needs=needs_of(scene, crew))
        return None
    # A crew that keeps trying another way, and stays where it is, has still got nowhere.
    state = (crew.job, crew.progress, crew.apparatus.at, [member.at for member in crew.members])
    crew.quiet_s, crew.last_state = crew.quiet_s + 1 if state == crew.last_state else 0, state
    since_s = crew.quiet_s - round(figures.held_up_s)
    if since_s < 0 or since_s % round(figures.reminds_s):
        return None
    if crew.task and TASKS[crew.task].stands_by and not crew.needs:
        return None
    if not (crew.job or crew.held or is_exposed):
        # A company in the yard with nothing to do says so once, and then keeps off the air.
        is_spare = crew.activity == AWAITING_ORDERS and crew.spec.kind not in ("ambulance", "chief")
        if since_s or not is_spare or scene.building.fire_out:
            return None
    needs = tuple(need for need in needs_of(scene, crew) if need != crew.needs)
    return reporting(
        "held_up",
        place=whereabouts(scene, crew),
        activity=crew.activity,
        need=crew.needs,
        needs=needs,
    )
