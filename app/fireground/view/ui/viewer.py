"""The person at the window: where they stand, whom they follow, and what they may see."""

import math
from dataclasses import replace

import numpy as np

from fireground.exercise.status import Status
from fireground.review.record.setting import Setting
from fireground.scenario.house import OUTSIDE, SIDES, House
from fireground.scenario.shapes import Floats, Point3
from fireground.view.apparatus.fleet import rigs
from fireground.view.render.cameras import EYE_M, HALF_WIDTH, Viewpoint, named_cameras
from fireground.view.ui.sight import NAKED_EYE, Sight, Slice
from fireground.view.ui.walk_round import WalkRound
from fireground.view.ui.walker import Walker

WALK_M_PER_S = 2.0
_FOLLOW_FROM_M = 5.5
_NEXT_SLICE: dict[Slice | None, Slice] = {None: "temperature", "temperature": "visibility"}


class Viewer:
    """The person at the window: where they stand, whom they follow, and what they may see."""

    def __init__(self, setting: Setting, house: House, privileged: bool) -> None:
        """An instructor is privileged, and so is whoever watches a replay."""
        self.privileged, self.confined = privileged, setting.locked and not privileged
        self.cameras = named_cameras(setting, house)
        self.view, self.sight = self.cameras["side_a"], NAKED_EYE
        self.orbiting = self._afoot = False
        self.following: str | None = None
        self.crews: list[str] = []
        """Those that can be followed."""
        self._house, self._walker = house, Walker(setting, house, not self.confined)
        self._units = setting.units
        self._way_round = WalkRound(setting, house.footprint)
        self._bound_for: Viewpoint | None = None
        self._pivot = np.array(house.footprint.middle_at(1.5))

    def jump(self, camera: str) -> None:
        """A candidate has to walk there, since the time that a walk-round takes is being judged."""
        if not self.confined:
            self.view, self.following = self.cameras[camera], None
            self.orbiting, self._afoot = camera in ("overhead", "plan"), False
        elif camera in SIDES:
            self._bound_for, self.following = self.cameras[camera], None

    def walk_on(self, wall_s: float) -> None:
        """Toward the side or the crew that a candidate has asked for, looking at the house."""
        if not (goal := self._bound_for):
            return
        here, stride_m = self.view.eye[:2], WALK_M_PER_S * wall_s
        if math.dist(here, goal.eye[:2]) <= stride_m:
            self.view, self._bound_for = goal, None
        else:
            x, y = self._way_round.step(here, goal.eye[:2], stride_m)
            eye = np.add(self._house.on_ground(x, y), (0, 0, EYE_M))
            ahead = goal.eye + _FOLLOW_FROM_M * goal.forward if self.following else self._pivot
            self.view = Viewpoint.looking(eye, ahead)
        self._afoot = False

    def turn(self, left: float, up: float) -> None:
        view, self.following, self._bound_for = self.view, None, None
        self.view = replace(
            view, heading=view.heading + left, pitch=max(-80, min(80, view.pitch + up))
        )

    def walk(self, stride: Floats, status: Status) -> None:
        in_sight = rigs(self._units, status, status, status.t).items()
        parked = ((sign, rig.at[:2]) for sign, rig in in_sight if not rig.moving)
        self._walker.update_obstacles(status.open, parked)
        x, y, z = self.view.eye
        # After a jump or a follow the eye may be crouching or aloft, and comes to its feet.
        if not self._afoot:
            space = self._house.space_at(x, y, z)
            z = EYE_M + (
                self._house.on_ground(x, y)[2] if space == OUTSIDE else self._house.floor_of(space)
            )
        x, y, z = self._walker.step(np.array([x, y, z - EYE_M]), stride).tolist()
        self._afoot = True
        self.view = replace(self.view, eye=(x, y, z + EYE_M), half_width=HALF_WIDTH)

    def switch_orbit(self) -> None:
        if self.confined:
            return
        self.orbiting, self.following, self._afoot = not self.orbiting, None, False
        if self.orbiting:
            self.view = replace(Viewpoint.looking(self.view.eye, self._pivot), pitch=-25)
            self.orbit(0, 0, 1.3)
        else:
            sides = (self.cameras[side] for side in SIDES)
            self.view = min(sides, key=lambda side: math.dist(side.eye, self.view.eye))

    def orbit(self, left: float, up: float, zoom: float) -> None:
        if self.orbiting:
            view, nearest = self.view, np.hypot(*self._house.bounds.size[:2]) / 2 + 2
            distance = np.clip(np.linalg.norm(view.eye - self._pivot) * zoom, nearest, 8 * nearest)
            way = Viewpoint(view.eye, view.heading + left, max(-85, min(-2, view.pitch + up)))
            self.view = Viewpoint.looking(self._pivot - distance * way.forward, self._pivot)

    def follow_next(self) -> None:
        """After the last crew, no one."""
        turns: list[str | None] = [*self.crews, None]
        after = turns.index(self.following) + 1 if self.following in turns else 0
        self.following, self.orbiting, self._bound_for = turns[after % len(turns)], False, None

    def follow(self, at: Point3, heading: float, low: bool) -> None:
        """From a few paces off. Indoors it is through the eyes of the first of the crew."""
        (x, y, z), eye, self._afoot = at, np.array(self.view.eye), False
        if self._house.space_at(*at) != OUTSIDE and not self.confined:
            ahead = Viewpoint(at, heading, 0).forward * (0.6 if low else 0.3)
            self.view = Viewpoint(
                (x + ahead[0], y + ahead[1], z + (0.7 if low else 1.6)), heading, -4
            )
            return
        away = eye[:2] - (x, y) + 1e-6
        trailing = (x, y) + away * _FOLLOW_FROM_M / np.linalg.norm(away)
        if self.confined:
            # A crew that is inside is watched from wherever the candidate has got to.
            spot = eye[:2] if self._house.footprint.covers(*trailing) else trailing
            goal = np.add(self._house.on_ground(*spot), (0, 0, EYE_M))
            self._bound_for = Viewpoint.looking(goal, (x, y, z + 1.3))
            return
        if self._house.footprint.covers(*trailing):
            trailing = 2 * np.array([x, y]) - trailing
        self.view = Viewpoint.looking(np.append(trailing, z + EYE_M + 0.5), (x, y, z + 1.2))

    def lift_roof(self) -> None:
        """Then the upper storey, if there is one, and then both go back."""
        lifted = (self.sight.lifted + 1) % (len(self._house.floors) + 1)
        self._see(replace(self.sight, lifted=lifted, slice=self.sight.slice if lifted else None))

    def switch_imager(self) -> None:
        self._see(replace(self.sight, thermal=not self.sight.thermal, slice=None))

    def next_slice(self) -> None:
        self._see(Sight(max(1, self.sight.lifted), False, _NEXT_SLICE.get(self.sight.slice)))

    def _see(self, sight: Sight) -> None:
        if self.privileged:
            if sight.lifted and not self.sight.lifted and not self.orbiting:
                self.view, self.orbiting, self.following = self.cameras["plan"], True, None
            self.sight = sight
