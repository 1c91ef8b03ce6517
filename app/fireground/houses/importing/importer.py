"""A model or a deck as a plan that can be played, with a note of all that had to be made up."""

import math
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from fireground.errors import InputError
from fireground.fire.decks.house import house_report
from fireground.fire.decks.namelist import Namelist
from fireground.fire.decks.reporting.report import Effect, Report
from fireground.houses.checks.clearance import Floor
from fireground.houses.checks.faults import plan_faults
from fireground.houses.checks.omissions import MOST_OMISSIONS, OMISSIONS_FILE, Note, storey_words
from fireground.houses.editing.decks import needed_decks
from fireground.houses.editing.documents import plan_text
from fireground.houses.editing.flights import is_half_flight, place_flight, place_turning
from fireground.houses.editing.furnishing import USUAL, furnished
from fireground.houses.editing.names import fresh
from fireground.houses.editing.partitions import CELL_M, all_partitions, reachable
from fireground.houses.editing.saving import save_scenario
from fireground.houses.editing.starter import starter_text
from fireground.houses.importing.comparing.guesses import guesses, levelled
from fireground.houses.importing.comparing.losses import find_omissions
from fireground.houses.importing.exporters import Up
from fireground.houses.importing.planning.heights import walk_out_ground
from fireground.houses.importing.planning.naming import named_by_use
from fireground.houses.importing.planning.porches import find_decks, opens_onto
from fireground.houses.importing.planning.roof_shape import roof_keys
from fireground.houses.importing.planning.stairs import ModelStair, find_flights
from fireground.houses.importing.scale import best_reading, doubts, unit_name
from fireground.houses.importing.scanning.fittings import Fitting
from fireground.houses.importing.scanning.scan import NoHouseError
from fireground.houses.importing.sources import DECK_SUFFIXES, read_deck, read_model
from fireground.houses.importing.words import furniture_kind, own_name
from fireground.scenario.plan import JOISTS_M, FurnitureKind, PlanDeck, PlanFurniture, PlanStair
from fireground.scenario.scenario import ScenarioFolder
from fireground.scenario.shapes import Point, Rect, area, encloses, middle, overlap

_MOST_FURNITURE = 120
_STAIRS_APART_M = 2.5
_NUDGES = sorted(np.ndindex(5, 5), key=lambda step: math.dist(step, (2, 2)))


class Import:
    """The plan made from one file, with what had to be added and what was left out."""

    def __init__(
        self,
        path: Path,
        up: Up | None = None,
        unit_m: float | None = None,
        turn: float = 0,
        anyway: bool = False,
    ) -> None:
        self._path, self._from_deck = path, path.suffix.lower() in DECK_SUFFIXES
        self.deck_report: Report | None = None
        try:
            if self._from_deck:
                self.deck_report = house_report(deck := Namelist(path))
                if not anyway:
                    self.deck_report.refuse_changes()
                self.reading = best_reading(read_deck(deck), "z", 1.0, turn)
            else:
                self.reading = best_reading(read_model(path), up, unit_m, turn)
        except NoHouseError as fault:
            raise InputError(f"{path}: {fault}.") from None
        self._layout = self.reading.layout
        self.plan = self._layout.plan
        self.warnings = list(levelled(self.reading))
        if self.deck_report:
            self.warnings += self.deck_report.lines(Effect.WARNING)
        stated = self._layout.storeys[0].scan.model.header.unit_m == self.reading.unit_m
        if not (self._from_deck or unit_m or stated):
            self.warnings += doubts(self.reading)
        self.warnings += guesses(self._layout)
        self._doors_in_doubt = {
            f"{name} is {self.plan.openings[name].width_m:g} m wide, and the model does not call "
            "it a door. If it is fixed glazing, make it a window.": name
            for name in self._layout.doubtful_doors
        }
        self.warnings += self._doors_in_doubt
        self._shape_roof()
        self._add_decks()
        self._layout.plan = self.plan
        self.omissions = find_omissions(self.reading)
        self._shape_ground()
        self._let_in()
        for storey in sorted(self.plan.storey_numbers[:-1], key=lambda number: number < 1):
            self._add_stairs(storey)
        self._add_furniture()
        self.plan = named_by_use(self.plan)
        if not any(USUAL[item.kind].fuel for item in self.plan.furniture.values()):
            raise InputError(f"{path}: no room that can be reached has space for anything to burn.")

    @property
    def choices(self) -> str:
        reading = self.reading
        turned = f", turned by {reading.turned_degrees:g}°" if reading.turned_degrees else ""
        return f"Read with --unit {unit_name(reading.unit_m)} --up {reading.up}{turned}."

    def save(self, folder: Path) -> ScenarioFolder:
        words = "".join(c if c.isprintable() else " " for c in self._path.stem.replace("_", " "))
        as_run = self._from_deck and not self.reading.turned_degrees
        shift = (self._layout.shift.round(2) + 0.0).tolist() if as_run else None
        text = starter_text(self.plan, words.strip()[:100] or "My house", self._fire_at(), shift)
        notes = "".join(f"# {note}\n" for note in (self.choices, *self.warnings))
        told = [Note(text=each, door=self._doors_in_doubt.get(each)) for each in self.warnings]
        kept = self.omissions.model_copy(update={"notes": told[:MOST_OMISSIONS]})
        with TemporaryDirectory() as scratch:
            (listed := Path(scratch, OMISSIONS_FILE)).write_text(kept.text(), "utf-8")
            copies = {OMISSIONS_FILE: listed} if kept.left_out or kept.notes else {}
            return save_scenario(folder, plan_text(self.plan), notes + text, copies)

    def _fire_at(self) -> tuple[Point, int] | None:
        """Where the model has its fire, and on which storey."""
        for x, y, z in (self._layout.storeys[0].scan.model.burners + self._layout.shift).tolist():
            under = (n for n in self.plan.storey_numbers if self.plan.floor_m(n) - JOISTS_M < z)
            return (x, y), max(under, default=self.plan.storey_numbers[0])
        return None

    def _add(self, key: str, wanted: str, thing: Any) -> str:
        plan = self.plan
        name = fresh(
            wanted, {*plan.rooms, *plan.openings, *plan.furniture, *plan.stairs, *plan.decks}
        )
        self.plan = plan.model_copy(update={key: getattr(plan, key) | {name: thing}})
        return name

    def _shape_roof(self) -> None:
        if keys := roof_keys(self._layout):
            self.plan = self.plan.model_copy(update=keys)
            if keys["roof_shape"] == "gable" and "ridge" not in keys:
                self.warnings.append(
                    "The model's roof slopes several ways. It was built again from the outline of "
                    "the rooms, so its ridges may differ, and it has no dormers."
                )

    def _add_decks(self) -> None:
        high = dict(self._layout.high_doors)
        for number in (number for number in self.plan.storey_numbers if number >= 1):
            level = self.plan.on(number).openings
            doors = [way for name, way in level.items() if way.kind == "door" or name in high]
            for deck in find_decks(self._layout, number, doors):
                if self._add_deck(deck):
                    for name in [n for n in level if n in high and opens_onto(level[n], deck.rect)]:
                        del high[name]
                        self._make_door(name)
        self.warnings += (
            f"{name} is a door in the model, with no balcony found for it. It was made a window."
            for name, is_door in high.items()
            if is_door
        )

    def _add_deck(self, deck: PlanDeck) -> bool:
        """Not if it lies on a wing's roof, or cannot be built."""
        before = self.plan
        rooms = [room.storey for room in before.rooms.values() if overlap(room.rect, deck.rect)]
        if any(0 < storey <= deck.storey for storey in rooms):
            return False
        # What covers it may be the storey above, and a balcony takes the place of the roof below.
        deck = deck.model_copy(update={"roofed": deck.roofed and max(rooms, default=0) < 1})
        decks = {
            name: other.model_copy(update={"roofed": False})
            if overlap(other.rect, deck.rect)
            else other
            for name, other in before.decks.items()
        }
        keys: dict[str, Any] = {"decks": decks}
        if deck.roofed and not before.roof_shape:
            gable = {"roof_shape": "gable", "ridge": "along"}
            keys |= gable if before.roof_pitch else {"roof_shape": "flat"}
        self.plan = before.model_copy(update=keys)
        wanted = "balcony" if deck.storey > 1 else "porch" if deck.roofed else "deck"
        name = self._add("decks", wanted, deck)
        if any(key == ("decks", name) for key, _ in plan_faults(self.plan)):
            self.plan = before
        return self.plan is not before

    def _make_door(self, window: str) -> None:
        openings = dict(self.plan.openings)
        was = openings.pop(window)
        door = was.model_copy(update={"kind": "door", "sill_m": 0, "head_m": max(2, was.head_m)})
        self.plan = self.plan.model_copy(update={"openings": openings})
        self._add("openings", "balcony_door" if window.endswith("window") else window, door)

    def _shape_ground(self) -> None:
        """A model's own ground is not read, so the doors of its basement tell where it falls."""
        if any(is_half_flight(self.plan, storey) for storey in self.plan.storey_numbers[:-1]):
            self.warnings.append(
                "It was read as a split level, with the ground level with floor 1. Its halves "
                "are parted by a whole wall, which only their stairs pass through."
            )
            return
        if not self.plan.on(0).rooms:
            return
        self.plan = self.plan.model_copy(update={"ground": walk_out_ground(self.plan)})
        lies = "is level with floor 1"
        if not self.plan.terrain.is_level:
            lies = "falls from the street to the basement's door"
        self.warnings.append(
            f"The lowest level was taken for a basement, and the ground {lies}. "
            "If it does not, set the floors and the ground on the editor's House tab."
        )
        for name, deck in needed_decks(self.plan):
            added = self._add("decks", name, deck)
            self.warnings.append(f"A door stands high above that ground, so {added} was added.")

    def _let_in(self) -> None:
        if reachable(self.plan):
            return
        level = self.plan.on(1)
        outer = (part for part in all_partitions(level) if part.wall.outward)
        for part in sorted(outer, key=lambda p: (-p.wall.across, p.wall.line, p.wall.start)):
            spots = np.arange(part.wall.start, part.wall.end, CELL_M).tolist()
            for spot in sorted(spots, key=lambda s: abs(s - float(np.mean(spots)))):
                door = part.fit("door", spot, 1.0)
                if door and all(
                    math.dist(door.at_m, other.at_m) > (door.width_m + other.width_m) / 2
                    for other in level.openings.values()
                ):
                    name = self._add("openings", "front_door", door)
                    self.warnings.append(
                        f"The model has no way in: no door to the outside. {name} was added."
                    )
                    return

    def _add_stairs(self, storey: int) -> None:
        found: list[ModelStair] = []
        for seen in find_flights(*map(self._layout.numbered.__getitem__, (storey, storey + 1))):
            x, y = seen.at
            at, rect = middle(self._layout.in_plan((x, x, y, y))), self._layout.in_plan(seen.rect)
            # A stair is seen once by its name and again by its shape.
            if all(math.dist(at, other.at) > _STAIRS_APART_M for other in found):
                found.append(seen._replace(at=at, rect=rect))
        name = "stairs" if storey else "basement_stairs"
        which = f" up from {storey_words(storey)}" if self.plan.storey_numbers[2:] else ""
        if not found:
            stair = place_flight(self.plan, storey)
            if stair:
                self._add("stairs", name, stair)
                self.warnings.append(f"The model has no stair{which}, so one was added.")
        # Each home of a duplex has a stair of its own.
        for seen in found:
            if stair := self._stair_like(seen, storey, another=seen is not found[0]):
                self._add("stairs", name, stair)
                self.warnings += _changes(seen, stair, which)
            elif seen is not found[0]:
                self.warnings.append(
                    f"What may be another stair, at {seen.at[0]:.0f}, {seen.at[1]:.0f} m on "
                    "plan.png, was left out."
                )
        if not any(stair.storey == storey for stair in self.plan.stairs.values()):
            self.warnings.append(
                f"There is no room for a straight stair{which}; draw one in the editor."
            )

    def _stair_like(self, seen: ModelStair, storey: int, another: bool) -> PlanStair | None:
        if seen.turns in ("left", "right") and not is_half_flight(self.plan, storey):
            keys = {"x_m": seen.rect[:2], "y_m": seen.rect[2:], "rises_toward": seen.rises_toward}
            wanted = PlanStair.model_validate(keys | {"storey": storey, "turns": seen.turns})
            if stair := place_turning(self.plan, wanted):
                return stair
        stair = place_flight(self.plan, storey, (seen.at, seen.rises_toward), another)
        is_astray = stair and math.dist(seen.at, middle(stair.rect)) >= _STAIRS_APART_M
        return None if another and is_astray else stair

    def _add_furniture(self) -> None:
        lost = 0
        for number, storey in self._layout.numbered.items():
            for item in (f for f in storey.fittings if f.role == "furniture"):
                lost += len(self.plan.furniture) >= _MOST_FURNITURE or not self._stand(item, number)
        if lost:
            self.warnings.append(f"{lost} of the furnishings stood in the way and were left out.")
        rooms = reachable(self.plan)
        burnable = (item for item in self.plan.furniture.values() if USUAL[item.kind].fuel)
        homes = (self._room_at(middle(item.rect), item.storey) for item in burnable)
        if rooms and not any(home in rooms for home in homes):
            self.plan = furnished(self.plan, rooms)
            self.warnings.append("The model has nothing to burn, so usual furniture was added.")

    def _room_at(self, point: Point, storey: int) -> str | None:
        spot, rooms = (point[0], point[0], point[1], point[1]), self.plan.on(storey).rooms
        return next((name for name, room in rooms.items() if encloses(room.rect, spot)), None)

    def _stand(self, item: Fitting, storey: int) -> bool:
        rect = self._layout.in_plan(item.rect)
        if not (room := self._room_at(middle(rect), storey)):
            return True
        floor, height = Floor(self.plan, room), round(min(float(item.box[1, 2]), 2.0), 2)
        kind = furniture_kind(item.name) or _kind_by_size(rect, height)
        size = [max(2, round(side / CELL_M)) * CELL_M for side in np.diff(rect)[::2].tolist()]
        for nudge in _NUDGES:
            x, y = ((round(rect[2 * axis] / CELL_M) + nudge[axis] - 2) * CELL_M for axis in (0, 1))
            spot = (round(x, 1), round(x + size[0], 1), round(y, 1), round(y + size[1], 1))
            if floor.fits(spot):
                # A bed is measured with its headboard, which is at one of its short ends.
                faces = floor.back_to(spot, lengthwise=kind != "bed")
                keys: dict[str, Any] = {
                    "kind": kind,
                    "x_m": spot[:2],
                    "y_m": spot[2:],
                    "faces": faces,
                }
                keys |= {"height_m": min(height, 0.55) if kind == "bed" else height}
                thing = PlanFurniture.model_validate(keys | {"storey": storey})
                self._add("furniture", own_name(item.name) or kind, thing)
                return True
        return False


def _changes(seen: ModelStair, stair: PlanStair, which: str) -> Iterator[str]:
    if stair.turns:
        return
    if seen.turns:
        yield f"The stair{which} turns in the model. It was made one straight flight."
    elif stair.rises_toward != seen.rises_toward:
        yield f"The stair{which} was turned to rise toward side {stair.rises_toward.upper()}."
    if (moved := math.dist(seen.at, middle(stair.rect))) > 1:
        yield f"The stair{which} was moved {moved:.1f} m, to fit one straight flight."


def _kind_by_size(rect: Rect, height_m: float) -> FurnitureKind:
    depth = min(rect[1] - rect[0], rect[3] - rect[2])
    if height_m > 1.2 or depth < 0.65:
        return "cabinet"
    return "bed" if depth > 1.15 and area(rect) > 2.2 else "sofa"
