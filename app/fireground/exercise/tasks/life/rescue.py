"""Bringing out someone who is known to be inside, firefighters first."""

from fireground.exercise.crews.crew import Crew, Job, Steps
from fireground.exercise.phrases import RefusalError, needing
from fireground.exercise.places import Place
from fireground.exercise.scene import Scene
from fireground.exercise.tasks.life.search import RoomTask
from fireground.exercise.tasks.steps.casualties import bring_out, rooms_of, search_room, wanted
from fireground.exercise.tasks.steps.waiting import await_help
from fireground.exercise.tasks.task import task
from fireground.exercise.world.people import Firefighter


@task
class Rescue(RoomTask):
    name, group = "rescue", "rescue_group"
    enters_collapse = True

    def check(self, scene: Scene, crew: Crew, job: Job) -> None:
        if not (job.place or wanted(scene) or any(scene.ordered("search"))):
            raise RefusalError("no_one_known")

    def steps(self, scene: Scene, crew: Crew, place: Place | None) -> Steps:
        if not (place or wanted(scene)):
            need = needing("someone_found")
            yield from await_help(scene, crew, ("search",), need, lambda: bool(wanted(scene)))
        known = [person for person in wanted(scene) if not place or place.id in rooms_of(person)]
        # A firefighter who is down sounds an alarm, and need not be searched for.
        if known and (known[0].found or isinstance(known[0], Firefighter)):
            yield from bring_out(scene, crew, known[0])
            return
        for _ in search_room(scene, crew, place or scene.places[rooms_of(known[0])[0]]):
            are_out = all(p.rescued_s is not None and not p.bearer for p in known)
            # The rest of the room can wait, if the crew has been sent for someone else too.
            if known and are_out and any(job.order.task == self.name for job in crew.waiting):
                return
            yield
