"""A second in a firefighter's life: air, heat, and the decision to get out."""

from math import inf

from fireground.exercise import events
from fireground.exercise.command.dispatch import back_out
from fireground.exercise.crews.crew import Crew
from fireground.exercise.crews.mayday import call_again, help_beside_nozzle, put_down
from fireground.exercise.crews.reports import air_share, felt_by
from fireground.exercise.phrases import because
from fireground.exercise.places import place_at
from fireground.exercise.scene import Scene
from fireground.exercise.tasks.steps.work import is_blind
from fireground.exercise.world import doses
from fireground.exercise.world.conditions import CRAWLING_M, HEAD_M
from fireground.exercise.world.people import Firefighter
from fireground.fire.case.streams import is_from_outside
from fireground.scenario.house import OUTSIDE

_SMOKY_M = 5.0
_RECOVERY_A_SECOND = 1 / 600
_BEHIND_A_STREAM = 0.5
"""Of the heat above ambient."""
_HAD_ENOUGH = 0.5
_REACTION_S = (2, 8)
_REMEMBERED_S = 10
_HOT_BEHIND_C = 200


def judge_rooms(scene: Scene) -> None:
    """A room is too hot when that is plain from its door, until it has cooled well below."""
    gear, forgotten_s = scene.operations.gear, scene.t - _REMEMBERED_S
    for room in scene.house.rooms:
        felt = scene.conditions.felt_in(room)
        if felt > gear.will_not_enter_above_c:
            scene.building.mark_deadly(room, scene.t)
        elif (
            felt < 0.8 * gear.backs_out_above_c
            and scene.building.deadly.get(room, inf) < forgotten_s
        ):
            scene.building.mark_tenable(room)
    hot = {r for r in scene.house.rooms if scene.conditions.mean(r, "temperature") > _HOT_BEHIND_C}
    scene.building.hot_openings = [
        (*place.facing, way.grade_m)
        for place in scene.places.values()
        if place.kind in ("entrance", "window")
        and (way := scene.house.openings[place.id]).room in hot
        and not scene.house.is_upstairs(way)
    ]
    outside = (
        c for c in scene.crews.values() if c.nozzle and is_from_outside(c.nozzle.stream or "")
    )
    scene.building.mark_under_stream(set(filter(None, map(scene.wetted_by, outside))))


def live_a_second(scene: Scene, crew: Crew) -> None:
    flowing = bool(crew.line and crew.line.aim)
    for member in crew.down:
        call_again(scene, crew, member)
        if member.rescued_s is None:
            _expose(scene, member, shielded=False)
    felt = {member: _expose(scene, member, flowing) for member in crew.members}
    inside = [member for member in crew.members if member.space != OUTSIDE]
    crew.inside_s = crew.inside_s + 1 if inside else 0
    for member in list(crew.members):
        if member.heat_dose >= 1:
            put_down(scene, crew, member, "burned")
        elif member.air_l <= 0 and member.space != OUTSIDE:
            put_down(scene, crew, member, "out of air")
    if crew.members:
        _watch_air(scene, crew, bool(inside))
        _watch_heat(scene, crew, felt)
        _watch_for_streams(scene, crew)
        _keep_bearings(scene, crew)
    if crew.down:
        help_beside_nozzle(scene, crew)


def _expose(scene: Scene, member: Firefighter, shielded: bool) -> float:
    """Returns the heat felt."""
    gas = scene.conditions.at(member.at, CRAWLING_M if member.low or member.trouble else HEAD_M)
    if member.space != OUTSIDE or member.aloft or gas.visibility_m < _SMOKY_M:
        member.air_l = max(0.0, member.air_l - member.breathes_l_per_min / 60)
        if not member.air_l:
            member.smoke_dose += doses.smoke_rate(gas, scene.case.reaction, scene.operations.doses)
    felt, ambient = felt_by(scene, member), scene.case.ambient_c
    felt = ambient + _BEHIND_A_STREAM * (felt - ambient) if shielded else felt
    if rate := doses.gear_rate(felt, scene.operations.gear):
        member.heat_dose += rate
    elif not member.trouble:
        member.heat_dose = max(0.0, member.heat_dose - _RECOVERY_A_SECOND)
    return felt


def _watch_air(scene: Scene, crew: Crew, inside: bool) -> None:
    low = air_share(scene, crew) <= scene.operations.air.alarm_share
    if low and not crew.alarmed:
        place = place_at(scene.house, crew.lead.at)
        scene.tell(events.LowAir(unit=crew.id, target=place))
    if low and (inside or crew.lead.aloft):
        back_out(scene, crew, "air", because("low_on_air"))
    crew.alarmed = low


def _watch_heat(scene: Scene, crew: Crew, felt: dict[Firefighter, float]) -> None:
    # Those who have gone ahead to a member turn back by themselves, and the nozzle stays.
    hottest = max(
        (m for m in crew.members if not m.helping), key=felt.__getitem__, default=crew.lead
    )
    too_hot = felt[hottest] > scene.operations.gear.backs_out_above_c
    crew.too_hot_s = crew.too_hot_s + 1 if too_hot else 0
    reaction_s = scene.chance("reaction", crew.id).uniform(*_REACTION_S) if too_hot else 1
    soaked = any(
        m.heat_dose > _HAD_ENOUGH and felt[m] > scene.operations.gear.lasts[0][0]
        for m in crew.members
    )
    if crew.too_hot_s >= reaction_s and hottest.space != OUTSIDE:
        scene.building.mark_deadly(hottest.space, scene.t)
        back_out(scene, crew, "heat", because("too_hot", place=hottest.space))
    elif soaked:
        back_out(scene, crew, "heat", because("heat_soaked"))


def _watch_for_streams(scene: Scene, crew: Crew) -> None:
    """Water from outside brings steam and the hot layer down on whoever is in the room."""
    rooms = scene.building.under_stream
    if room := next((m.space for m in crew.members if m.space in rooms and not m.helping), None):
        back_out(scene, crew, "stream", because("under_stream", place=room))


def _keep_bearings(scene: Scene, crew: Crew) -> None:
    last = crew.members[-1]
    is_under_way = crew.job and last.moving
    if is_under_way and last.space != OUTSIDE and not last.climbing and is_blind(scene, crew):
        # No one is lost on a line, in one small room, or while holding on to someone.
        held = (
            (crew.line and crew.line.carrier) or crew.by_window or crew.lead.burden or last.helping
        )
        risk = scene.operations.gear.lost_chance_a_minute / 60
        if not held and scene.chance("lost", crew.id, scene.ticks).random() < risk:
            put_down(scene, crew, last, "lost")
