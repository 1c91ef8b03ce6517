"""What a candidate's clients are told in an assessment: the outside, and what crews report."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import shapely

from fireground.drills.discovery import Discovery
from fireground.exercise.scene import Scene
from fireground.exercise.tasks.task import TASKS
from fireground.fire.case.model import Block, Case, Fuel
from fireground.net import menu
from fireground.net.messages import ANYWHERE, UNREPORTED, PlanPlace, PlanUpdate, TaskChoice
from fireground.radio.exercise import RadioExercise
from fireground.radio.phrasing.log import LogEntry
from fireground.review.record.setting import Setting
from fireground.scenario.shapes import Rect

TITLE = "Assessment"
_THICKEST_WALL_M = 0.5


class Withholding:
    """The exercise as a candidate may know it. An instructor's clients do not go through this."""

    def __init__(self, exercise: RadioExercise) -> None:
        self._exercise, self.discovery = exercise, Discovery(exercise.scene)
        self._log: list[LogEntry] = []
        exercise.radio.fire_may_be_in = self.discovery.fire_may_be_in

    @property
    def log(self) -> Sequence[LogEntry]:
        self._log += map(self._exercise.wording.entry, self.discovery.heard[len(self._log) :])
        return self._log

    def plan(self) -> PlanUpdate:
        """Each floor is an outline, in which rooms and doors appear as they become known."""
        scene, unknown = self._exercise.scene, self.discovery.unknown
        whole = menu.plan_of(scene)
        known = [place for place in whole if place.id not in unknown]
        # A cellar with no window does not show from the yard.
        seen = {way.room for way in scene.house.openings.values() if way.exterior}
        seen |= {place.id for place in known}
        levels = sorted({place.at[2] for place in whole if place.box and place.id in seen})
        parts = [
            (box, z)
            for z in levels
            for box in _outline([place.box for place in whole if place.box and place.at[2] == z])
        ]
        outlines = [
            PlanPlace(
                id=f"{UNREPORTED}_{number}",
                kind=UNREPORTED,
                at=((box[0] + box[1]) / 2, (box[2] + box[3]) / 2, z),
                box=box,
            )
            for number, (box, z) in enumerate(parts, start=1)
        ]
        tasks = [
            _known_places(scene, choice, self.discovery) for choice in menu.crew_choices(scene)
        ]
        return PlanUpdate(plan=[*outlines, *known], tasks=tasks)


def _outline(rooms: list[Rect]) -> Iterator[Rect]:
    """Strips that cover a floor. They end at its outside corners, and so tell of no inside wall."""
    reach = _THICKEST_WALL_M / 2
    floor = shapely.union_all([shapely.box(x0, y0, x1, y1) for x0, x1, y0, y1 in rooms])
    floor = floor.buffer(reach, join_style="mitre").buffer(-reach, join_style="mitre")
    floor = shapely.set_precision(floor, 0.01).simplify(0.01)
    _, front, _, back = floor.bounds
    for west, east in pairwise(sorted(set(shapely.get_coordinates(floor)[:, 0].tolist()))):
        for part in shapely.get_parts(floor & shapely.box(west, front, east, back)):
            if part.area:
                yield (west, east, part.bounds[1], part.bounds[3])


def _known_places(scene: Scene, choice: TaskChoice, discovery: Discovery) -> TaskChoice:
    places, task = [p for p in choice.places if p not in discovery.unknown], TASKS[choice.id]
    # A crew can be sent to find the fire, before anyone can name its room.
    needs_no_room = task.usual_target(scene) and (task.name == "attack" or discovery.is_fire_found)
    if task.done_at == ("room",) and ANYWHERE not in places and needs_no_room:
        places.insert(0, ANYWHERE)
    return choice.model_copy(update={"places": places})


def without_the_answer(setting: Setting) -> Setting:
    """Every key is kept. A view needs the solids, but not what burns or which doors are shut."""
    case, shut = setting.case, {"open_at_start": False}
    blank = {
        "seat": "",
        "fuels": {name: _unlit(case, case.fuels[name]) for name in sorted(case.fuels)},
        "closures": {name: way.model_copy(update=shut) for name, way in case.closures.items()},
        "streams": {},
        "burners": {},
    }
    return setting.model_copy(update={"title": TITLE, "case": case.model_copy(update=blank)})


def _unlit(case: Case, fuel: Fuel) -> Fuel:
    """An exam gives its seat another item's material, by which it could be picked out."""
    blocks = tuple(Block(box=block.box, surface=case.default_surface) for block in fuel.blocks)
    return Fuel(blocks=blocks, area_m2=fuel.area_m2, curve_s_kw=(), heat_kj_kg=0, ignites_at_c=0)
