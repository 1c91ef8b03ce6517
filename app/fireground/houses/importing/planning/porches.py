"""A model's porches, decks and balconies: floor that lies against the outside of its walls."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from fireground.fire.case.model import Mask
from fireground.houses.editing.partitions import CELL_M
from fireground.houses.importing.planning.layout import Layout
from fireground.houses.importing.scanning.enclosure import from_above, grown, square, wider_than
from fireground.houses.importing.scanning.scan import HEADROOM, VOXEL_M
from fireground.houses.importing.scanning.storeys import Storey
from fireground.scenario.plan import PlanDeck, PlanOpening
from fireground.scenario.shapes import Rect, encloses
from fireground.scenario.shapes import grown as widened
from fireground.scenario.walls import Wall, find_walls

# In voxels.
_STEP, _WALL, _NARROWEST, _DEEPEST = 3, 3, 10, 60
_WALLED_SHARE, _ROOFED_SHARE, _LEAST_PORCH_M = 0.9, 0.7, 1.4
"""A narrower strip with a roof and no door is only the ground under the eaves."""


def find_decks(layout: Layout, number: int, doors: list[PlanOpening]) -> Iterator[PlanDeck]:
    """Those with one of these doors onto them and, on floor 1, those with a roof."""
    storey = layout.numbered[number]
    scan, layer = storey.scan, storey.level.floor
    floor, covered = _outdoor_floor(storey), from_above(scan.cover[..., layer + HEADROOM + 1 :])
    walls = (wall for wall in find_walls(layout.plan.on(number)) if wall.outward)
    for wall in sorted(walls, key=lambda wall: (-wall.across, wall.line, wall.start)):
        for rect in _along(layout, wall, floor):
            if _walled_sides(layout, storey, rect) > 2:
                # It may be a room with a wall missing, so it is reported as left out.
                continue
            roofed = bool(covered[layout.voxels_of(rect)].mean() > _ROOFED_SHARE)
            is_porch = roofed and number == 1 and np.diff(rect)[::2].min() >= _LEAST_PORCH_M
            if is_porch or any(opens_onto(door, rect) for door in doors):
                # Two walls that meet in a corner both have the floor that lies in it.
                floor[layout.voxels_of(rect)] = False
                side = "bdac"[2 * wall.across + (wall.outward > 0)] if number == 1 else None
                keys = {"x_m": rect[:2], "y_m": rect[2:], "storey": number, "steps": side}
                yield PlanDeck.model_validate(keys | {"roofed": roofed})


def opens_onto(door: PlanOpening, rect: Rect) -> bool:
    x, y = door.at_m
    return encloses(widened(rect, 0.05), (x, x, y, y))


def _walled_sides(layout: Layout, storey: Storey, rect: Rect) -> int:
    x, y = layout.voxels_of(rect)
    near = grown(storey.walls, _WALL)[x, y]
    # A post and the house itself are near much of a short side, but a wall is near all of it.
    return sum(edge.mean() > _WALLED_SHARE for edge in (*near[[0, -1]], *near.T[[0, -1]]))


def _outdoor_floor(storey: Storey) -> Mask:
    """Within a step of the storey's own. A lawn or a drive runs on to the edge of the scan."""
    scan, layer, rooms = storey.scan, storey.level.floor, storey.spaces > 0
    found = np.zeros_like(rooms)
    for level in range(max(0, layer - _STEP), layer + 2):
        patches = ndimage.label(scan.floors[..., level] & ~grown(rooms, 1))[0]
        rim = np.concatenate([patches[[0, -1]].ravel(), patches[:, [0, -1]].ravel()])
        found |= ~np.isin(patches, [0, *rim])
    # Boards are often drawn one by one, with gaps between.
    return wider_than(ndimage.binary_closing(found, square(3)) & ~storey.beside, _NARROWEST - 2)


def _along(layout: Layout, wall: Wall, floor: Mask) -> Iterator[Rect]:
    """Each stretch of the wall that has this floor before it, and how far out that goes."""
    scan, across, along = layout.storeys[0].scan, wall.across, 1 - wall.across
    line = scan.index(wall.line - layout.shift[across], across)
    first, last = (scan.index(end - layout.shift[along], along) for end in (wall.start, wall.end))
    outward = np.moveaxis(floor, across, 0)[line :: wall.outward][_WALL:, first:last]
    depths = np.logical_and.accumulate(outward, axis=0).sum(axis=0) + _WALL
    for (run,) in ndimage.find_objects(ndimage.label(depths >= _NARROWEST)[0]):
        if run.stop - run.start > _NARROWEST and (depth := np.median(depths[run])) <= _DEEPEST:
            ends = [wall.start + _on_cells(end * VOXEL_M) for end in (run.start, run.stop)]
            out = sorted((wall.line, wall.line + wall.outward * _on_cells(depth * VOXEL_M)))
            a, b, c, d = (round(n, 2) for n in ((*ends, *out) if across else (*out, *ends)))
            yield (a, b, c, d)


def _on_cells(metres: float) -> float:
    return round(metres / CELL_M) * CELL_M
