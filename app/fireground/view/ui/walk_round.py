"""The way round a house on foot, for a candidate who asks to be taken to another side."""

import numpy as np
import shapely

from fireground.review.record.setting import Setting
from fireground.scenario.house import Bounds
from fireground.scenario.shapes import Point
from fireground.view.render.cameras import gap_m

_OFF_WALL_M = 5.0


class WalkRound:
    """It keeps back from the walls as far as the neighbours allow. Fences are no hindrance."""

    def __init__(self, setting: Setting, walls: Bounds) -> None:
        outward = ((-1, 0), (0, -1), (1, 0), (0, 1))
        off_m = np.array([min(_OFF_WALL_M, gap_m(setting, walls, way) / 2) for way in outward])
        edges = np.concatenate([walls.low[:2], walls.high[:2]])
        self._house = shapely.box(*edges)
        self._corners = shapely.get_coordinates(shapely.box(*edges + off_m * (-1, -1, 1, 1)))[:4]
        self._clear = shapely.box(*edges + off_m * (-1, -1, 1, 1) / 2)

    def step(self, start: Point, goal: Point, stride_m: float) -> Point:
        """Where one stride along the shorter way ends."""
        ways = [
            shapely.LineString([start, *np.roll(self._corners[::turn], first, 0)[:count], goal])
            for turn in (1, -1)
            for first in range(4)
            for count in range(4)
        ]
        # One who begins close to a wall, or in the angle of an L, has no way that is wholly clear.
        within_m = 10 * shapely.length(shapely.intersection(ways, self._house))
        within_m += shapely.length(shapely.intersection(ways, self._clear))
        way = ways[int(np.argmin(shapely.length(ways) + 10 * within_m))]
        x, y = way.interpolate(stride_m).coords[0]
        return (x, y)
