"""Searching one room, or all that can be reached: a reported victim's first, then the nearest."""

import math

from fireground.exercise.crews.crew import Crew, Job, Steps
from fireground.exercise.crews.movement import ways_for
from fireground.exercise.phrases import RefusalError, UnableError
from fireground.exercise.places import Place
from fireground.exercise.scene import Scene
from fireground.exercise.tasks.steps.casualties import rooms_of, search_room, wanted
from fireground.exercise.tasks.steps.doors import (
    staying_glazed,
    staying_locked,
)
from fireground.exercise.tasks.task import ANYWHERE, Task, task


class RoomTask(Task):
    """Work among the rooms, for which a door or a side says only where to begin."""

    done_at, said_at = ("room",), "room"
    placeless = interior = True

    def stand_in(self, scene: Scene, named: Place) -> str | None:
        if named.kind == "window":
            return scene.house.openings[named.id].room
        return ANYWHERE if named.kind in ("entrance", "side") else None


@task
class Search(RoomTask):
    name, group, shared = "search", "search_group", True

    def check(self, scene: Scene, crew: Crew, job: Job) -> None:
        doors = scene.openings.entrances - staying_locked(scene)
        if not (job.place or doors or scene.openings.windows - staying_glazed(scene)):
            raise RefusalError("no_way_in")

    def steps(self, scene: Scene, crew: Crew, place: Place | None) -> Steps:
        searches, rooms = scene.building.searches, scene.house.rooms
        fewest = min(searches[name] for name in rooms)
        left = [place.id] if place else [name for name in rooms if searches[name] == fewest]
        goals = {name: scene.ground.footing(scene.places[name].spot) for name in left}
        while left := [name for name in left if place or searches[name] == fewest]:
            ways = list(ways_for(scene, crew))[-1]
            busy = {other.searching for other in scene.crews.values() if other is not crew}
            far = {name: scene.router.distance(crew.lead.at, goals[name], ways) for name in left}
            if not place and busy.issuperset(left):
                return
            told = {room for person in wanted(scene) for room in rooms_of(person)}
            left.sort(key=lambda n: (far[n] == math.inf, n in busy, n not in told, far[n]))
            try:
                yield from search_room(scene, crew, scene.places[left[0]])
            except UnableError as unable:
                raise UnableError(
                    "unsearched", unable.by_heat, cause=unable.cause, rooms=tuple(left)
                ) from None
            del left[0]
