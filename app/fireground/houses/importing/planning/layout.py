"""Scanned storeys as a plan's rooms, doors and windows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from fireground.houses.editing.flights import HALF_LEVEL_M
from fireground.houses.editing.names import fresh
from fireground.houses.editing.partitions import (
    CELL_M,
    Partition,
    all_partitions,
    partitions,
    reachable,
)
from fireground.houses.editing.roofs import roof_cut, roof_pitch
from fireground.houses.importing.planning.entrances import Placed, with_outside_doors_named
from fireground.houses.importing.planning.heights import heights
from fireground.houses.importing.planning.rectangles import Tile, tile
from fireground.houses.importing.scanning.holes import Hole, find_holes
from fireground.houses.importing.scanning.scan import NoHouseError
from fireground.houses.importing.scanning.storeys import Storey
from fireground.houses.importing.words import own_name, room_name
from fireground.scenario.construction.outdoors import HIGHEST_STOOP_M
from fireground.scenario.house import MAX_ROOMS
from fireground.scenario.plan import Plan, PlanOpening, PlanRoom
from fireground.scenario.shapes import Rect, area, encloses, grown, hull, middle
from fireground.scenario.walls import JOISTS_M, OUTER_HALF_M, Wall, find_walls


class Layout:
    """The rooms and openings of the storeys that are kept.

    The plan has its first walls at 0.1, 0.1; `shift` leads there from the model.
    """

    def __init__(self, storeys: Sequence[Storey], lowest: int = 1) -> None:
        self.storeys, scan = storeys, storeys[0].scan
        self.numbered = dict(enumerate(storeys, start=lowest))
        """By the plan's numbers, in which 0 is the basement."""
        tiles = tile(storeys)
        if not all(tiles):
            raise NoHouseError("its walls enclose no rooms")
        if sum(map(len, tiles)) > MAX_ROOMS:
            raise NoHouseError(f"it has more than the limit of {MAX_ROOMS} rooms")
        corner = [0.1 - min(t.span[n] for each in tiles for t in each) / 10 for n in (0, 2)]
        self.shift = np.array([*(corner - scan.origin[:2]), -self.numbered[1].floor_m])
        self._space: dict[str, int] = {}
        rooms: dict[str, PlanRoom] = {}
        for number, each in enumerate(tiles, start=lowest):
            rooms |= self._rooms(number, each, corner)
        ceiling, levels = heights(self.numbered)
        spans, roof = (
            np.diff(hull(each.rect(corner) for each in tiles[-1]))[::2],
            storeys[-1].roof(),
        )
        overhang = (roof[:2] - spans) / 2 - OUTER_HALF_M
        self.plan = Plan(
            version=1,
            ceiling_m=ceiling,
            levels=levels,
            eaves_m=round(float(np.clip(overhang.min(), 0, 0.6)), 1),
            roof_cut=roof_cut(rooms),
            rooms=rooms,
            openings={},
        )
        plate = self.plan.floor_m(self.plan.storeys) + ceiling + JOISTS_M
        self.plan = self.plan.model_copy(
            update={"roof_pitch": roof_pitch(rooms, plate, roof[2] + self.shift[2])}
        )
        self.door_heads_m: list[float] = []
        """As the model has them. The plan's are rounded, and kept under its ceiling."""
        self.unplaced: list[tuple[int, Rect]] = []
        """The storey and place of each door or window that the plan has no room for."""
        found = [each for number in self.numbered for each in self._openings(number)]
        openings: dict[str, PlanOpening] = {}
        self.doubtful_doors: list[str] = []
        """Outside doors that may be windows down to the floor."""
        self.high_doors: dict[str, bool] = {}
        """Windows that reach the floor in the model, and whether each is surely a door there."""
        found.sort(key=lambda each: each.opening.at_m[::-1])
        for way, wanted in zip(found, with_outside_doors_named(found, self._back()), strict=True):
            openings[name := fresh(wanted, {*rooms, *openings})] = way.opening
            if way.hole.may_be_window and way.opening.kind == "door":
                self.doubtful_doors.append(name)
            if way.hole.kind != "window" and way.opening.kind == "window":
                self.high_doors[name] = not way.hole.may_be_window
        self.plan = self.plan.model_copy(update={"openings": openings})

    def in_plan(self, rect: Rect) -> Rect:
        x0, x1, y0, y1 = (rect + self.shift[[0, 0, 1, 1]]).tolist()
        return (x0, x1, y0, y1)

    def voxels_of(self, rect: Rect) -> tuple[slice, slice]:
        """Those under a rectangle of the plan, with its edges."""
        scan = self.storeys[0].scan
        x0, x1, y0, y1 = (scan.index(e - self.shift[n // 2], n // 2) for n, e in enumerate(rect))
        return slice(x0, x1 + 1), slice(y0, y1 + 1)

    def number_of(self, storey: Storey) -> int:
        return min(self.numbered) + self.storeys.index(storey)

    def joins_half_levels(self, number: int, rect: Rect) -> bool:
        """Whether this lies in a room half a storey from that one, or in the wall between them."""
        plan, (x, y) = self.plan, middle(rect)
        return any(
            0 < abs(plan.floor_m(room.storey) - plan.floor_m(number)) < HALF_LEVEL_M
            and encloses(grown(room.rect, CELL_M), (x, x, y, y))
            for room in plan.rooms.values()
        )

    def has_way_in(self) -> bool:
        return bool(reachable(self.plan))

    def _back(self) -> float:
        return max(room.y_m[1] for room in self.plan.on(1).rooms.values())

    def _rooms(self, number: int, tiles: list[Tile], corner: list[float]) -> dict[str, PlanRoom]:
        said, rooms = self._room_names(self.numbered[number]), {}
        for each in sorted(tiles, key=lambda each: -area(each.span)):
            name = fresh(said.get(each.space, f"room_{len(self._space) + 1}"), self._space)
            self._space[name], rect = each.space, each.rect(corner)
            rooms[name] = PlanRoom(x_m=rect[:2], y_m=rect[2:], storey=number)
        return rooms

    def _room_names(self, storey: Storey) -> dict[int, str]:
        scan, names = storey.scan, {}
        boxes, first = scan.model.boxes(scan.model.groups())
        for box, part in zip(boxes, scan.model.part[first], strict=True):
            on_it = abs(box[0, 2] - storey.floor_m) < 0.4 and scan.model.roles[part] == "room"
            if on_it and (name := room_name(scan.model.names[part])):
                x, y = (scan.index(box[:, axis].mean(), axis) for axis in (0, 1))
                space = int(storey.spaces[x, y])
                if np.ptp(box, axis=0)[:2].prod() > 0.4 * np.sum(storey.spaces == space) / 100:
                    names[space] = name
        return names

    def _openings(self, number: int) -> Iterator[Placed]:
        level = self.plan.on(number)
        joined = DisjointSet(level.rooms)
        walls = find_walls(level)
        for wall, holes in zip(walls, self._holes(number, walls), strict=True):
            parts, taken = list(partitions(level, wall)), list[PlanOpening]()
            # The stair between half levels makes its own way through their wall.
            for hole in (h for h in holes if not self.joins_half_levels(number, _line(wall, h))):
                most = max(parts, key=lambda other: other.shared(hole.start, hole.end))
                placed = False
                for part in parts:
                    wide = hole.kind == "doorway" and part.shared(hole.start, hole.end) > 0.7
                    opening = self._fit(number, part, hole) if part is most or wide else None
                    placed |= opening is not None
                    if opening and not any(_collide(opening, other) for other in taken):
                        taken.append(opening)
                        joined.merge(part.rooms[0], part.rooms[-1])
                        name = own_name(hole.name) or self._name(part, opening)
                        yield Placed(name, opening, hole, self._space[part.rooms[0]])
                self._note(number, wall, hole, placed)
        # What was one space in the model stays one, wherever its walls have been moved to.
        for part in sorted(all_partitions(level), key=lambda p: p.wall.start - p.wall.end):
            first, last = part.rooms[0], part.rooms[-1]
            if self._space[first] == self._space[last] and not joined.connected(first, last):
                whole = Hole(
                    "doorway", part.wall.start, part.wall.end, 0, self.plan.ceiling_of(number)
                )
                if opening := self._fit(number, part, whole):
                    joined.merge(first, last)
                    yield Placed(self._name(part, opening), opening, whole, self._space[first])

    def _holes(self, number: int, walls: list[Wall]) -> Iterator[list[Hole]]:
        shifts = [self.shift[[wall.across, 1 - wall.across]].tolist() for wall in walls]
        there = [
            replace(wall, line=wall.line - across, start=wall.start - along, end=wall.end - along)
            for wall, (across, along) in zip(walls, shifts, strict=True)
        ]
        found = find_holes(self.numbered[number], there)
        for holes, (_, along) in zip(found, shifts, strict=True):
            yield [replace(hole, start=hole.start + along, end=hole.end + along) for hole in holes]

    def _note(self, number: int, wall: Wall, hole: Hole, placed: bool) -> None:
        width = hole.end - hole.start
        if hole.kind != "window" and hole.has_lintel and width < 0.6 * hole.head_m:
            self.door_heads_m.append(hole.head_m)
        if not placed and hole.has_lintel and min(width, hole.head_m - hole.sill_m) >= 0.5:
            self.unplaced.append((number, _line(wall, hole)))

    def _fit(self, number: int, part: Partition, hole: Hole) -> PlanOpening | None:
        kind, sill = hole.kind, round(hole.sill_m / CELL_M) * CELL_M
        if part.wall.outward and kind != "window":
            # Until a balcony is found for it, a door upstairs is glazing to take a ladder to.
            low = self.plan.floor_m(number) <= HIGHEST_STOOP_M
            kind, sill = ("door", 0) if low else ("window", CELL_M)
        elif not part.wall.outward and kind == "window":
            return None
        lowest = sill + 0.4 if kind == "window" else 2.0
        head = min(
            max(round(hole.head_m / CELL_M) * CELL_M, lowest), self.plan.ceiling_of(number) - CELL_M
        )
        heights = {"sill_m": round(min(sill, head - 0.4), 1), "head_m": round(head, 1)}
        start, end = max(hole.start, part.wall.start), min(hole.end, part.wall.end)
        return part.fit(kind, (start + end) / 2, end - start, **heights, storey=number)

    def _name(self, part: Partition, opening: PlanOpening) -> str:
        if opening.kind == "door" and part.wall.outward:
            return "" if opening.storey else "basement_door"
        # A door is called after the room that it closes off: the smaller, unless that is a passage.
        room = min(part.rooms, key=lambda name: _openness(self.plan, name))
        return f"{room[:31]}_{opening.kind}"


def _line(wall: Wall, hole: Hole) -> Rect:
    line, ends = (wall.line, wall.line), (hole.start, hole.end)
    return (*ends, *line) if wall.across else (*line, *ends)


def _openness(plan: Plan, name: str) -> tuple[bool, float]:
    room = plan.rooms[name]
    passage = min(np.ptp(room.x_m), np.ptp(room.y_m)) <= 2.0 and area(room.rect) > 3.5
    return (bool(passage), area(room.rect))


def _collide(a: PlanOpening, b: PlanOpening) -> bool:
    return bool(np.abs(np.subtract(a.at_m, b.at_m)).max() < (a.width_m + b.width_m) / 2 - 0.01)
