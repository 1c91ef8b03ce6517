"""One exercise in a window, live or from a record: picture, words, sound and controls."""

import gc
import math
from collections.abc import Callable, Sequence

from direct.showbase.ShowBase import ShowBase
from panda3d.core import LPoint3f

from fireground.clock import minutes
from fireground.exercise.places import label, place_at
from fireground.exercise.status import Status
from fireground.fire.storage.frames import Frames
from fireground.radio.phrasing.log import LogEntry
from fireground.review.record.setting import Setting
from fireground.scenario.house import OUTSIDE, SIDES
from fireground.view.actors.clips import LOW_CLIPS
from fireground.view.apparatus.fleet import rigs
from fireground.view.audio import cues
from fireground.view.audio.speakers import Speakers
from fireground.view.render.detail import Detail
from fireground.view.scene import Moment, Scene3D
from fireground.view.smoke.feed import FireFeed
from fireground.view.smoke.splat_builder import SplatBuilder, SplatRequest
from fireground.view.ui.controls import Controls, help_for
from fireground.view.ui.legends import legend_for
from fireground.view.ui.overlay import Overlay
from fireground.view.ui.viewer import Viewer

_LISTENS_EVERY_S = 0.1


class ExerciseDisplay:
    """One exercise in a window: its scene, captions, sound and controls."""

    def __init__(
        self,
        base: ShowBase,
        overlay: Overlay,
        setting: Setting,
        frames: Frames,
        detail: Detail,
        privileged: bool,
        more_help: Sequence[str] = (),
        status_at: Callable[[float], Status] | None = None,
    ) -> None:
        self.scene = Scene3D(base, setting, detail)
        self.viewer = Viewer(setting, self.scene.house, privileged)
        self.builder = SplatBuilder(setting, self.scene.house, frames, status_at)
        self.mouse_is_free = True
        self._overlay, self._controls = overlay, Controls(base, self.viewer)
        self._fire, self._speakers = FireFeed(self.builder), Speakers(base)
        self._unheard_s = math.inf
        self._help, self._helping = "\n".join([*help_for(self.viewer), *more_help]), False
        self._switch_help()
        base.accept("h", self._switch_help)
        base.accept("m", self._speakers.switch_mute)
        # A full collection would otherwise walk all that has been loaded, in the middle of a frame.
        gc.freeze()

    def draw(self, moment: Moment, wall_s: float, detail: Detail, silent: bool = False) -> None:
        scene, viewer, status = self.scene, self.viewer, moment.before
        self._controls.update(wall_s, status, self.mouse_is_free)
        scene.crews.followed = viewer.following
        scene.crews.show(*moment)
        viewer.crews = list(scene.crews.figures)
        if viewer.following in scene.crews.figures:
            lead = scene.crews.figures[viewer.following][0]
            x, y, z = lead.root.get_pos()
            low = lead.action.clip in LOW_CLIPS
            viewer.follow((x, y, z), lead.root.get_h(), low)
        request = SplatRequest.at(moment.t, status, detail, viewer.sight)
        if batch := self._fire.batch(request, viewer.view.eye):
            scene.load_fire(batch)
            self._overlay.show_legend(legend_for(batch.request.sight))
        scene.show(moment, viewer.view)
        self._caption(moment.t)
        self._unheard_s += wall_s
        if self._unheard_s > _LISTENS_EVERY_S:
            self._unheard_s = 0
            self._speakers.update_loops({} if silent else self._lasting_sounds(moment), viewer.view)

    def hear(self, event: LogEntry, moment: Moment) -> None:
        in_sight = rigs(self.scene.setting.units, moment.before, moment.after, moment.t)
        if cue := cues.sudden(event, self.scene.house, in_sight):
            self._speakers.play(cue)

    def close(self) -> None:
        gc.unfreeze()
        self._fire.close()
        self._speakers.close()
        self.scene.close()

    def _lasting_sounds(self, moment: Moment) -> dict[str, cues.Cue]:
        scene = self.scene
        x, y, z = scene.house.footprint.centre.tolist()
        if scene.batch and scene.batch.lights[0][0, 3]:
            x, y, z = scene.batch.lights[0][0, :3].tolist()
        fire = ((x, y, z), scene.batch.flame_kw if scene.batch else 0)
        in_sight = rigs(scene.setting.units, moment.before, moment.after, moment.t)
        return cues.lasting(moment.before, scene.house, in_sight, fire)

    def _caption(self, t: float) -> None:
        viewer, house = self.viewer, self.scene.house
        x, y, z = viewer.view.eye
        indoors = house.space_at(x, y, z) != OUTSIDE
        place = label(place_at(house, (x, y, z if indoors else 0)))
        where = f"With {viewer.following}" if viewer.following else place
        self._overlay.clock.say(f"{minutes(t)}   {where}")
        # In an assessment, keeping track of who is inside is the trainee's job.
        points = {
            sign: head
            for sign, head in self.scene.crews.heads().items()
            if not viewer.confined or house.space_at(head.x, head.y) == OUTSIDE
        }
        (west, south, _), (east, north, _) = house.footprint.low, house.footprint.high
        for side, (dx, dy) in SIDES.items():
            wall = LPoint3f(
                (west + east + dx * (east - west + 2)) / 2,
                (south + north + dy * (north - south + 2)) / 2,
                0,
            )
            if not indoors and (
                (x - wall.x) * dx + (y - wall.y) * dy > 0 or z > 2 * house.ceiling_m
            ):
                points[side[-1].upper()] = wall
        self._overlay.label({name: self.scene.passes.as_seen(at) for name, at in points.items()})

    def _switch_help(self) -> None:
        self._helping = not self._helping
        self._overlay.help(self._help if self._helping else "H  keys")
