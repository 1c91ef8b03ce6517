"""Triangles and bounds to cells, and cells to as few boxes as is easy."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from fireground.fire.case.model import Box, Grid, Mask, cells_of
from fireground.scenario.shapes import Part, area_vectors

_SAMPLES_A_CELL = 3
_SKIN_M = 0.002


def touched_cells(grid: Grid, parts: Iterable[Part]) -> Mask:
    """Every cell that a surface passes through, so a wall is airtight however thin it is."""
    mask = np.zeros(grid.cells, dtype=bool)
    step = min(grid.cell_m) / _SAMPLES_A_CELL
    low, high = grid.position(-0.1), grid.position(np.add(grid.cells, 0.1))
    for part in parts:
        # A grid for one floor meets few of the walls of a tall building.
        reaches = (part.triangles.max(axis=1) > low) & (part.triangles.min(axis=1) < high)
        triangles = part.triangles[reaches.all(axis=1)]
        for corners, normal in zip(triangles, area_vectors(triangles), strict=True):
            if (area := math.hypot(*normal)) < 1e-9:
                continue
            edges = np.linalg.norm(corners[[1, 2, 0]] - corners[[2, 0, 1]], axis=1)
            apex, near, far = np.roll(corners, -int(np.round(edges, 6).argmin()), axis=0)
            out, over = (math.ceil(round(edge / step, 6)) for edge in (edges.max(), edges.min()))
            base = near + (far - near) * ((np.arange(over) + 0.5) / over)[:, None]
            points = apex + (base - apex) * ((np.arange(out) + 0.5) / out)[:, None, None]
            # A face that lies on a grid plane belongs to the cell behind it.
            index = np.floor(grid.index(points.reshape(-1, 3) - _SKIN_M * normal / area))
            within = ((index >= 0) & (index < grid.cells)).all(axis=1)
            mask[tuple(index[within].astype(int).T)] = True
    return mask


def nearest_box(grid: Grid, low: ArrayLike, high: ArrayLike) -> Box:
    """The box of whole cells nearest to these bounds, at least one cell each way."""
    edges: list[int] = []
    for start, end, cells in zip(grid.index(low), grid.index(high), grid.cells, strict=True):
        count = min(cells, max(1, math.floor(end - start + 0.5)))
        first = min(max(0, math.floor((start + end - count) / 2 + 0.5)), cells - count)
        edges += [first, first + count]
    return as_box(edges)


def as_box(edges: Iterable[int]) -> Box:
    i0, i1, j0, j1, k0, k1 = map(int, edges)
    return (i0, i1, j0, j1, k0, k1)


def boxes_of(mask: Mask) -> Iterator[Box]:
    left = mask.copy()
    for i, j, k in np.argwhere(mask):
        if not left[i, j, k]:
            continue
        edges = [i, i + 1, j, j + 1, k, k + 1]
        for axis in range(3):
            while edges[2 * axis + 1] < mask.shape[axis]:
                layer = list(edges)
                layer[2 * axis : 2 * axis + 2] = edges[2 * axis + 1], edges[2 * axis + 1] + 1
                if not left[cells_of(as_box(layer))].all():
                    break
                edges[2 * axis + 1] += 1
        left[cells_of(as_box(edges))] = False
        yield as_box(edges)
