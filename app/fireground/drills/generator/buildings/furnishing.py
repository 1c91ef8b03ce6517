"""Furnishing each room of a sketch for its use, with a way left to every door and window."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy import ndimage

from fireground.drills.generator.buildings.openings import DOOR_CLEAR
from fireground.drills.generator.buildings.sketch import SIDES, Box, Item, Sketch, Use, opposite
from fireground.drills.generator.dice import Dice
from fireground.houses.editing.names import fresh
from fireground.scenario.plan import FurnitureKind
from fireground.scenario.shapes import encloses, overlap

Stance = Literal["at_a_wall", "in_a_corner", "by_the_last", "facing_the_last", "in_the_middle"]
_LANDING, _WINDOW_CLEAR, _IN_FRONT = 10, 6, 4


@dataclass(frozen=True)
class Piece:
    """A piece of furniture, in decimetres."""

    name: str
    kind: FurnitureKind
    width: int
    depth: int
    height: int
    fuel: tuple[str, int, int, int] | None = None
    """Near the figures of the shipped scenarios."""
    stands: Stance = "at_a_wall"


_SOFA = Piece("sofa", "sofa", 20, 8, 8, ("upholstery", 2200, 140, 80))
_ARMCHAIR = Piece("armchair", "sofa", 8, 8, 8, ("upholstery", 1400, 90, 28), "by_the_last")
_SHELVES = Piece("shelves", "shelves", 12, 4, 16, ("wood", 500, 150, 50))
_TABLE = Piece("table", "table", 12, 8, 7, ("wood", 400, 180, 28), "in_the_middle")
_DESK = Piece("desk", "table", 12, 6, 7, ("wood", 400, 180, 28))
_TV_STAND = Piece("tv_stand", "cabinet", 12, 4, 6, ("wood", 400, 180, 28), "facing_the_last")
_DRESSER = Piece("dresser", "cabinet", 10, 4, 10, ("wood", 700, 180, 55), "by_the_last")
_BOXES = Piece("boxes", "boxes", 14, 8, 10, ("wood", 1200, 120, 120), "by_the_last")
_SINGLE_BED = Piece("bed", "bed", 10, 20, 6, ("upholstery", 1600, 140, 55), "in_a_corner")
_GALLEY = (
    Piece("counter", "counter", 18, 6, 9, ("wood", 1500, 170, 130), "in_a_corner"),
    Piece("stove", "stove", 6, 6, 9, None, "by_the_last"),
    Piece("fridge", "appliance", 8, 6, 17, None, "by_the_last"),
)
_SUITES: dict[Use, tuple[Piece, ...]] = {
    "living": (_SOFA, _TV_STAND, _ARMCHAIR, _SHELVES),
    "living_kitchen": (*_GALLEY, _SOFA, _ARMCHAIR, _TABLE),
    "kitchen": (*_GALLEY, _TABLE),
    "dining": (_TABLE, replace(_DRESSER, name="sideboard", stands="at_a_wall")),
    "bedroom": (Piece("bed", "bed", 16, 20, 6, ("upholstery", 2000, 150, 70)), _DRESSER),
    "child": (_SINGLE_BED, _DRESSER, _DESK),
    "bath": (
        Piece("tub", "bath", 16, 8, 5, None, "in_a_corner"),
        Piece("toilet", "toilet", 4, 6, 8, None, "by_the_last"),
        Piece("vanity", "counter", 6, 4, 8, None, "by_the_last"),
    ),
    "study": (replace(_SOFA, width=16), _DESK, _SHELVES),
    "laundry": (
        Piece("dryer", "dryer", 6, 6, 9, None, "in_a_corner"),
        Piece("washer", "appliance", 6, 6, 9, None, "by_the_last"),
        _BOXES,
    ),
    "store": (_SHELVES, _BOXES, _SHELVES),
    "garage": (_SHELVES, replace(_BOXES, depth=6)),
}  # fmt: skip


def furnish(sketch: Sketch, dice: Dice) -> None:
    for name, room in sketch.rooms.items():
        floor = _FreeFloor(sketch, name)
        for piece in _SUITES.get(room.use, ()):
            if place := floor.take(piece, dice):
                item = Item(piece.kind, place[0], piece.height, place[1], room.storey, piece.fuel)
                sketch.furniture[fresh(piece.name, sketch.furniture)] = item


class _FreeFloor:
    """What is left of one room's floor."""

    def __init__(self, sketch: Sketch, name: str) -> None:
        room = sketch.rooms[name]
        self._inside = inside = Box(*(edge + (-1) ** n for n, edge in enumerate(room.box)))
        self._taken = [item.box for item in sketch.furniture.values() if item.storey == room.storey]
        self._ways: list[Box] = []
        """Floor that crews must be able to reach."""
        self._panes: list[tuple[Box, int]] = []
        self._fronts: list[Box] = []
        self._last: tuple[Box, str] | None = None
        for stair in sketch.stairs.values():
            if (is_head := room.storey - stair.storey) in (0, 1):
                end = stair.rises_toward
                self._taken.append(stair.box)
                self._ways.append(_before(stair.box, end if is_head else opposite(end), _LANDING))
        for called, way in sketch.openings.items():
            if name in (way.room, way.beyond):
                side = way.side if name == way.room else opposite(way.side)
                depth = _WINDOW_CLEAR if way.kind == "window" else DOOR_CLEAR
                strip = inside.strip(side, way.start, way.end, depth)
                if way.kind == "window":
                    self._panes.append((strip, way.sill))
                # A bedroom is searched through its window, so that is kept as clear as a door.
                sleeps = room.use in ("bedroom", "child") and called == f"{name}_window"
                self._ways += [strip] if sleeps or way.kind != "window" else []
        self._taken = [box for box in self._taken if overlap(box, inside)]
        self._ways = [box for box in self._ways if overlap(box, inside)]

    def take(self, piece: Piece, dice: Dice) -> tuple[Box, str] | None:
        """Where it now stands, and the side that it faces. None if there is no room for it."""
        places = dice.shuffled(self._places(piece))
        for box, faces in sorted(places, key=lambda place: self._misfit(piece, *place)):
            if self._leaves_a_way(box):
                self._taken.append(box)
                self._fronts.append(_before(box, faces, _IN_FRONT))
                # An armchair goes by the sofa, and not by the television that faces it.
                self._last = self._last if piece.stands == "facing_the_last" else (box, faces)
                return box, faces
        return None

    def _places(self, piece: Piece) -> Iterator[tuple[Box, str]]:
        inside = self._inside
        hidden = [pane for pane, sill in self._panes if piece.height > sill + 1]
        kept = (*self._taken, *self._ways, *self._fronts, *hidden)
        for side in SIDES:
            (low, high), faces = inside.along(side), opposite(side)
            room_depth = abs(inside.edge(side) - inside.edge(faces))
            middle = (room_depth - piece.depth) // 4 * 2
            for out in (0, middle) if piece.stands == "in_the_middle" else (0,):
                for start in range(low, high - piece.width + 1, 2):
                    behind = inside.strip(side, start, start + piece.width, out)
                    box = _before(behind, faces, piece.depth)
                    front = _before(box, faces, _IN_FRONT)
                    is_free = not any(overlap(box, other) for other in kept)
                    is_free &= not any(overlap(front, other) for other in self._taken)
                    if is_free and encloses(inside, front):
                        yield box, faces

    def _misfit(self, piece: Piece, box: Box, faces: str) -> int:
        (low, high), (start, end) = self._inside.along(faces), box.along(faces)
        off_centre = abs(start + end - low - high)
        match piece.stands, self._last:
            case "facing_the_last", (other, its_way):
                askew = abs(start + end - sum(other.along(faces)))
                return askew + 100 * (faces != opposite(its_way))
            case "by_the_last", (Box(x0, x1, y0, y1), _):
                return max(x0 - box.x1, box.x0 - x1, 0) + max(y0 - box.y1, box.y0 - y1, 0)
            case "in_a_corner", _:
                return min(start - low, high - end)
            case "in_the_middle", _:
                back = opposite(faces)
                return off_centre + 100 * (box.edge(back) == self._inside.edge(back))
        return off_centre // 10

    def _leaves_a_way(self, box: Box) -> bool:
        """Crews keep a 20 cm cell from everything. Where they can stand must be all one piece."""
        inside = self._inside

        def cells(part: Box) -> tuple[slice, slice]:
            x0, x1 = (max(0, x - inside.x0) // 2 for x in part[:2])
            y0, y1 = (max(0, y - inside.y0) // 2 for y in part[2:])
            return slice(x0, x1), slice(y0, y1)

        free = np.ones([part.stop for part in cells(inside)], dtype=bool)
        for part in (box, *self._taken):
            free[cells(part)] = False
        standing = ndimage.binary_erosion(free, np.ones((3, 3), dtype=bool))
        reached = all(standing[cells(way)].any() for way in self._ways)
        return reached and ndimage.label(standing)[1] == 1


def _before(box: Box, side: str, depth: int) -> Box:
    """The floor just beyond one side of it."""
    edges, at = list(box), SIDES.index(side)
    edges[at ^ 1], edges[at] = box[at], box[at] + (depth if at % 2 else -depth)
    return Box(*edges)
