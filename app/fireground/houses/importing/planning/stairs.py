"""A model's stairs."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from scipy import ndimage

from fireground.houses.importing.scanning.storeys import Storey
from fireground.scenario.shapes import Floats, Point, Rect

_OUT_OF_LINE = 3.5
"""In voxels: how far the middle of a stair that turns lies from the line between its ends."""


class ModelStair(NamedTuple):
    at: Point
    rises_toward: str
    rect: Rect
    turns: Literal["left", "right", "corner"] | None
    """Left or right if it comes back beside itself. Any other turn is a corner."""


def find_flights(lower: Storey, upper: Storey) -> Iterator[ModelStair]:
    """Looking down through the upper floor, a stair is a patch of treads at many heights."""
    scan = lower.scan
    named = scan.model.having("stair")
    bottom, top = scan.index(lower.floor_m, 2), scan.index(upper.floor_m, 2)
    indoors = (lower.spaces > 0) | (upper.spaces > 0) & lower.beside
    for chosen in (named, ~scan.model.having("void")):
        treads = scan.of(chosen & ~scan.steep)[..., bottom : top + 2]
        height = np.where(treads.any(axis=2), top - bottom + 1 - treads[..., ::-1].argmax(2), 0)
        between = (height > 1) & (height < top - bottom - 1) & indoors
        patches, count = ndimage.label(ndimage.binary_opening(between, np.ones((3, 3), dtype=bool)))
        for patch in sorted(range(1, count + 1), key=lambda n: -np.sum(patches == n))[:20]:
            cells, heights = np.argwhere(patches == patch), height[patches == patch]
            if len(set(heights.tolist())) >= 5 and np.ptp(heights) >= (top - bottom) / 3:
                slope = (cells - cells.mean(axis=0)).T @ (heights - heights.mean())
                turns, to_landing = _turn(cells.astype(float), heights)
                slope = to_landing if turns in ("left", "right") else slope
                axis = int(np.abs(slope).argmax())
                x0, y0, x1, y1 = (
                    scan.metres(index, n % 2)
                    for n, index in enumerate((*cells.min(axis=0), *cells.max(axis=0)))
                )
                x, y = (scan.metres(index, n) for n, index in enumerate(cells.mean(axis=0)))
                side = ("bd", "ac")[axis][int(slope[axis] > 0)]
                yield ModelStair((x, y), side, (x0, x1, y0, y1), turns)


def _turn(
    cells: Floats, heights: Floats
) -> tuple[Literal["left", "right", "corner"] | None, Floats]:
    """How it turns, and the way from between its two ends to its middle."""
    share = (heights - heights.min()) / np.ptp(heights)
    bands = (share < 0.15, np.abs(share - 0.5) < np.abs(share - 0.5).min() + 0.12, share > 0.85)
    foot, half, head = (cells[band].mean(axis=0) for band in bands)
    (dx, dy), out = head - foot, half - (foot + head) / 2
    leftward = (out[0] * dy - out[1] * dx) / max(1, np.hypot(dx, dy))
    if abs(leftward) < _OUT_OF_LINE:
        return None, out
    if abs((dx, dy)[np.abs(out).argmax()]) > abs((dx, dy)[np.abs(out).argmin()]) / 2:
        return "corner", out
    return "left" if leftward > 0 else "right", out
