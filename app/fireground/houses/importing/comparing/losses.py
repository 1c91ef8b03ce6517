"""A comparison of the plan with the model, to find what the import left out."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from fireground.fire.case.model import Mask
from fireground.houses.checks.omissions import MOST_OMISSIONS, Omission, Omissions
from fireground.houses.importing.comparing.overlay import (
    LEAST_LEVEL,
    MOVED,
    RISE,
    outlines,
    patches,
    rects_of,
    rounded,
)
from fireground.houses.importing.comparing.sections import Section, lone_panels
from fireground.houses.importing.planning.layout import Layout
from fireground.houses.importing.planning.stairs import find_flights
from fireground.houses.importing.readings import Reading
from fireground.houses.importing.scanning.enclosure import grown, wider_than
from fireground.houses.importing.scanning.floors import (
    floor_of,
    floors_between,
    low_rooms,
    treads,
    voids,
)
from fireground.houses.importing.scanning.storeys import Storey
from fireground.scenario.shapes import Rect, encloses, hull, middle, overlap
from fireground.scenario.shapes import grown as widened

# In voxels: the least floor of a closet, and the shortest wall worth telling of.
_LEAST_FLOOR, _SHORTEST_WALL = 80, 7
_WIDEST_STAIR_M = 1.6


def find_omissions(reading: Reading) -> Omissions:
    layout, scan = reading.layout, reading.levels[0].scan
    found: list[Omission] = []
    counted: dict[int, Mask] = {}
    others: list[tuple[int, Mask]] = []
    for storey in reading.levels:
        floor = floor_of(storey, lived_in=storey in layout.storeys)
        if storey in layout.storeys:
            found += (
                each
                for each in _from_storey(layout, storey, floor)
                if each.what not in ("gap", "opening")
                or not (
                    layout.joins_half_levels(each.storey, each.rects_m[0]) or _is_rail(layout, each)
                )
            )
            counted[storey.level.floor] = floor | outlines(layout, storey)[0]
        else:
            others.append((storey.level.floor, floor))
    for layer, floor in (*others, *floors_between(scan, reading.levels)):
        for other, mask in counted.items():
            if abs(other - layer) < RISE:
                floor &= ~grown(mask, MOVED)
        if floor.sum() >= LEAST_LEVEL:
            counted[layer] = floor
            height = round(scan.metres(layer, 2) + layout.shift[2], 1)
            found.append(Omission(what="level", height_m=height, rects_m=rects_of(layout, floor)))
    found.sort(key=lambda omission: -omission.area_m2)
    return Omissions(version=1, left_out=found[:MOST_OMISSIONS])


def _is_rail(layout: Layout, panel: Omission) -> bool:
    """A deck is built with rails of its own."""
    level, rect = layout.plan.on(panel.storey), panel.rects_m[0]
    decks = (deck for deck in layout.plan.decks.values() if deck.storey == panel.storey)
    x, y = middle(rect)
    return any(encloses(widened(deck.rect, 0.3), rect) for deck in decks) and not any(
        encloses(widened(room.rect, 0.4), (x, x, y, y)) for room in level.rooms.values()
    )


def _from_storey(layout: Layout, storey: Storey, whole: Mask) -> Iterator[Omission]:
    number = layout.number_of(storey)
    rooms, walls = outlines(layout, storey)
    floor = whole & ~rooms
    for deck in (deck for deck in layout.plan.decks.values() if deck.storey == number):
        floor[layout.voxels_of(widened(deck.rect, 0.3))] = False
    # A strip along a wall that was moved to the grid is no loss, but it counts beside a real one.
    lost = floor & grown(wider_than(floor & ~grown(rooms, MOVED), 4), MOVED)
    low = low_rooms(storey) & ~_blocks(storey) & ~grown(rooms, MOVED)
    for patch in patches(lost | low, _LEAST_FLOOR):
        yield Omission(what="floor", storey=number, rects_m=rects_of(layout, patch))
    for patch in patches(wider_than(storey.sealed & ~_blocks(storey), 6) & rooms, _LEAST_FLOOR):
        yield Omission(what="closet", storey=number, rects_m=rects_of(layout, patch))
    none, storeys = np.zeros_like(rooms), layout.numbered
    well = treads(storeys[number - 1], storey) if number - 1 in storeys else none
    stairs = treads(storey, storeys[number + 1]) if number + 1 in storeys else none
    if number - 1 in storeys:
        for patch in patches(voids(storey, well) & rooms, LEAST_LEVEL):
            yield Omission(what="void", storey=number, rects_m=rects_of(layout, patch))
    section = Section(layout, storey)
    for across, lost in section.lost_walls(rooms, stairs):
        lost |= storey.crests[across] & rooms & ~grown(walls, 2 * MOVED)
        topped = ndimage.maximum_filter1d(storey.solid[..., -1], 3, axis=across)
        # The two faces of a wall, and its middle, are one wall.
        for patch in patches(grown(lost, 1), 1):
            wall = patch & lost
            rects = rects_of(layout, wall)
            # The side of a solid stair is upright too, but only its head comes near the ceiling.
            rises = (grown(wall, 3) & stairs).any() and topped[wall].mean() < 0.9
            is_stair = rises or _is_step(layout, number, across, rects)
            if wall.sum() >= _SHORTEST_WALL and not is_stair:
                yield Omission(what="wall", storey=number, rects_m=rects)
    openings = [rect for on, rect in layout.unplaced if on == number]
    openings += map(layout.in_plan, lone_panels(storey, grown(~rooms, 2 * MOVED)))
    for what, found in (("opening", section.hidden_openings()), ("gap", section.gaps())):
        for rect in found:
            if not any(overlap(widened(rect, 0.3), widened(other, 0.01)) for other in openings):
                yield Omission.model_validate(
                    {"what": what, "storey": number, "rects_m": [rounded(rect)]}
                )
    for rect in openings:
        yield Omission(what="opening", storey=number, rects_m=[rounded(rect)])


def _is_step(layout: Layout, number: int, across: int, rects: list[Rect]) -> bool:
    """The head of a solid stair stands across its flight, as high as a wall."""
    if number + 1 not in layout.numbered or np.diff(hull(rects))[::2].max() > _WIDEST_STAIR_M:
        return False
    for (x, y), side, *_ in find_flights(layout.numbered[number], layout.numbered[number + 1]):
        away = np.abs(np.subtract(middle(hull(rects)), middle(layout.in_plan((x, x, y, y)))))
        if (side in "ac") == bool(across) and away[across] < 3 and away[1 - across] < 0.3:
            return True
    return False


def _blocks(storey: Storey) -> Mask:
    """Where a plain box stands. It scans as hollow, but it is solid, and no closet."""
    scan, model = storey.scan, storey.scan.model
    boxes, blocks = model.boxes(model.piece)[0], np.zeros(storey.spaces.shape, dtype=bool)
    waist = storey.floor_m + 1
    plain = (np.bincount(model.piece) <= 12) & (boxes[:, 0, 2] < waist) & (waist < boxes[:, 1, 2])
    for box in boxes[plain]:
        x, y = (slice(*(scan.index(edge, axis) for edge in box[:, axis])) for axis in (0, 1))
        blocks[x, y] = True
    return blocks
