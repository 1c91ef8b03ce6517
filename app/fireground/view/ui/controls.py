"""Mouse and keys: walking, orbiting, jumping to a camera, following a crew, and ways of seeing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from direct.showbase.ShowBase import ShowBase

from fireground.exercise.status import Status
from fireground.scenario.shapes import Floats
from fireground.view.ui.viewer import WALK_M_PER_S, Viewer

RUN_M_PER_S, TURN_DEGREES_A_SECOND = 5.0, 80
_DRAG_DEGREES = 60


def help_for(viewer: Viewer) -> list[str]:
    run, sides = ("", "walk to side") if viewer.confined else ("Shift  run      ", "sides")
    lines = [f"W A S D or arrows  walk      {run}Drag  look round"]
    lines += [f"1 2 3 4  {sides} A to D      F  follow a crew      M  mute      H  hide this"]
    if not viewer.confined:
        lines += ["5  overhead      6  inside      7  plan      O  orbit or walk      Wheel  zoom"]
    if viewer.privileged:
        lines += ["R  roof off      I  thermal imager      V  temperature or visibility slice"]
    return lines


class Controls:
    """The keys and mouse movements that move a viewer."""

    def __init__(self, base: ShowBase, viewer: Viewer) -> None:
        self._base, self._viewer = base, viewer
        self._dragged_from: Floats | None = None
        keys: dict[str, Callable[[], None]] = {
            "o": viewer.switch_orbit,
            "f": viewer.follow_next,
            "r": viewer.lift_roof,
            "i": viewer.switch_imager,
            "v": viewer.next_slice,
            "wheel_up": partial(viewer.orbit, 0, 0, 0.9),
            "wheel_down": partial(viewer.orbit, 0, 0, 1.1),
        }
        keys |= {str(n): partial(viewer.jump, name) for n, name in enumerate(viewer.cameras, 1)}
        for key, action in keys.items():
            base.accept(key, action)

    def update(self, wall_s: float, status: Status, mouse_is_free: bool) -> None:
        held, viewer = self._base.mouseWatcherNode.is_button_down, self._viewer
        ahead = (held("w") or held("arrow_up")) - (held("s") or held("arrow_down"))
        right = held("d") - held("a")
        turn, tilt = self._drag() if mouse_is_free else (0, 0)
        turn += (held("arrow_left") - held("arrow_right")) * TURN_DEGREES_A_SECOND * wall_s
        if not (ahead or right or turn or tilt):
            viewer.walk_on(wall_s)
            return
        if viewer.orbiting:
            viewer.orbit(turn + right * TURN_DEGREES_A_SECOND * wall_s, tilt, 1 - ahead * wall_s)
            return
        viewer.turn(turn, tilt)
        if ahead or right:
            x, y, _ = replace(viewer.view, pitch=0).forward
            runs = held("shift") and not viewer.confined
            pace = (RUN_M_PER_S if runs else WALK_M_PER_S) / np.hypot(ahead, right)
            way = np.array([ahead * x + right * y, ahead * y - right * x])
            viewer.walk(pace * wall_s * way, status)

    def _drag(self) -> tuple[float, float]:
        mouse, was = self._base.mouseWatcherNode, self._dragged_from
        pressed = mouse.is_button_down("mouse1") or mouse.is_button_down("mouse3")
        self._dragged_from = np.array(mouse.get_mouse()) if pressed and mouse.has_mouse() else None
        if was is None or self._dragged_from is None:
            return (0, 0)
        dx, dy = (self._dragged_from - was) * _DRAG_DEGREES
        return (-dx, dy * 0.6)
