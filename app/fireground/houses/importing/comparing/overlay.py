"""From the plan to the scan's voxels, and back."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from fireground.fire.case.model import Mask
from fireground.houses.importing.planning.layout import Layout
from fireground.houses.importing.scanning.scan import VOXEL_M
from fireground.houses.importing.scanning.storeys import Storey
from fireground.scenario.shapes import Floats, Rect

# In voxels: how far a wall may be moved, the least floor of a loft, and the least height between
# two floors that lie over each other.
MOVED, LEAST_LEVEL, RISE = 2, 400, 20


def outlines(layout: Layout, storey: Storey) -> tuple[Mask, Mask]:
    """The plan's rooms and its walls, on the scan's voxels."""
    number = layout.number_of(storey)
    rooms, walls = np.zeros((2, *storey.spaces.shape), dtype=bool)
    for room in layout.plan.on(number).rooms.values():
        x, y = layout.voxels_of(room.rect)
        rooms[x, y] = walls[[x.start, x.stop - 1], y] = walls[x, [y.start, y.stop - 1]] = True
    return rooms, walls


def patches(mask: Mask, least: int) -> Iterator[Mask]:
    labels = ndimage.label(mask)[0]
    sizes = np.bincount(labels.ravel())
    return (labels == label for label in np.flatnonzero(sizes >= least) if label)


def rects_of(layout: Layout, mask: Mask) -> list[Rect]:
    """The marked voxels as rectangles in the plan, each as long along X as it can be."""
    x, y = layout.storeys[0].scan.origin[:2] + layout.shift[:2]
    rects, begun = [], dict[tuple[int, int], int]()
    for row, marked in enumerate(np.pad(mask, ((0, 1), (0, 0)))):
        edges = np.flatnonzero(np.diff(marked, prepend=False, append=False)).tolist()
        runs = list(zip(edges[::2], edges[1::2], strict=True))
        rects += [(first, row, *run) for run, first in begun.items() if run not in runs]
        begun = {run: begun.get(run, row) for run in runs}
    return [rounded(np.multiply(rect, VOXEL_M) + np.array([x, x, y, y])) for rect in rects]


def rounded(rect: Rect | Floats) -> Rect:
    x0, x1, y0, y1 = (np.round(rect, 2) + 0.0).tolist()
    return (x0, x1, y0, y1)
