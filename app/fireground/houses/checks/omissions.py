"""What an import left out or guessed, kept beside the plan so that `check` can still say so."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, Self

import tomlkit
from pydantic import Field, model_validator

from fireground.scenario.house import House
from fireground.scenario.plan import Storey
from fireground.scenario.shapes import Rect, area, around, encloses, grown, hull, middle, overlap
from fireground.settings import SettingsFile, Table

OMISSIONS_FILE = "import.toml"
OMISSIONS_VERSION = 1
MOST_OMISSIONS = 200
_HEADING = """\
# What the import left out, in the plan's coordinates, and notes of what it added or guessed.
# `fireground check` warns of each. Delete an entry, or this file, if it does not matter.
"""
_NEAR_M, _LEAST_FLOOR_M2 = 0.3, 0.5
_Metres = Annotated[float, Field(ge=-200, le=200)]
_COUNTED = {
    "wall": ("inside wall", "inside walls", "so smoke and crews pass freely there"),
    "opening": ("door or window", "doors or windows", "such as a glass wall or an inside window"),
    "gap": ("gap in a wall", "gaps in walls", "so smoke and crews are stopped there"),
    "closet": ("small closed space", "small closed spaces", "such as a closet or a duct"),
}


class Omission(Table):
    """One thing that the model has and the plan lacks."""

    what: Literal["floor", "level", "closet", "wall", "opening", "gap", "void"]
    """A level is a whole foundation, loft or fifth storey. A closet has become part of a room.

    A gap has been walled up, and a void floored over.
    """
    storey: Storey = 1
    height_m: _Metres = 0
    """Of a level, above the ground floor."""
    rects_m: list[tuple[_Metres, _Metres, _Metres, _Metres]] = Field(min_length=1, max_length=5000)

    @model_validator(mode="after")
    def _low_then_high(self) -> Self:
        if any(x0 > x1 or y0 > y1 for x0, x1, y0, y1 in self.rects_m):
            raise ValueError("give the lower edge first, then the higher")
        return self

    @property
    def area_m2(self) -> float:
        return sum(map(area, self.rects_m)) if self.what in ("floor", "level") else 0


class Note(Table):
    """A warning of something that the import added, changed or was unsure of."""

    text: str
    door: str | None = None
    """The warning stops when the house has no door of this name."""


class Omissions(Table):
    """The contents of import.toml."""

    version: Literal[1]
    left_out: list[Omission] = Field(default=[], max_length=MOST_OMISSIONS)
    notes: list[Note] = Field(default=[], max_length=MOST_OMISSIONS)

    def text(self) -> str:
        return _HEADING + tomlkit.dumps(self.model_dump(mode="json", exclude_defaults=True))


def outstanding(folder: Path, house: House) -> list[Omission]:
    """What was left out, less what has been drawn since."""
    return [left for each in _stored(folder).left_out if (left := _still_missing(each, house))]


def import_notes(folder: Path, house: House) -> list[str]:
    doors = {name for name, opening in house.openings.items() if opening.kind == "door"}
    return [note.text for note in _stored(folder).notes if note.door is None or note.door in doors]


def _stored(folder: Path) -> Omissions:
    if not (folder / OMISSIONS_FILE).is_file():
        return Omissions(version=1)
    return SettingsFile(folder / OMISSIONS_FILE, Omissions, OMISSIONS_VERSION).value


def omission_warnings(omissions: list[Omission], house: House) -> Iterator[str]:
    floors = [each for each in omissions if each.area_m2]
    if floors:
        lost = sum(each.area_m2 for each in floors)
        kept = sum(area(rect) for rect in (room.rect for room in house.rooms.values()))
        places = [f"{each.area_m2:.0f} m² {_place(each, house)}" for each in floors[:4]]
        if floors[4:]:
            places.append(f"smaller pieces in {len(floors[4:])} more places")
        yield (
            f"{lost:.0f} m² of the model's {lost + kept:.0f} m² of floor area was left out: "
            f"{'; '.join(places)}. plan.png shows it hatched. Draw any missing room or porch "
            f"in the editor, or delete its entry in {OMISSIONS_FILE}."
        )
    if voids := [each for each in omissions if each.what == "void"]:
        on = " and ".join(map(storey_words, sorted({each.storey for each in voids})))
        void_m2 = sum(area(rect) for each in voids for rect in each.rects_m)
        yield (
            f"{void_m2:.0f} m² of {on} is a void in the model, open to the room below. It was "
            "floored over, so smoke does not rise there and crews can walk on it. plan.png shows "
            "it hatched."
        )
    for what, (one, several, why) in _COUNTED.items():
        if count := sum(each.what == what for each in omissions):
            things = f"The model has {count} {one if count == 1 else several}"
            yield f"{things} that the plan lacks, {why}. plan.png shows where."


def storey_words(storey: int) -> str:
    return f"floor {storey}" if storey else "the basement"


def _place(omission: Omission, house: House) -> str:
    if omission.what == "level":
        side, kind = "below", "a cellar or a foundation"
        if omission.height_m > 0:
            side, kind = "above", "a loft or another storey"
        if abs(omission.height_m) < 1.9:
            kind = "a split level"
        return f"at {abs(omission.height_m):g} m {side} the ground floor ({kind})"
    x, y = (middle(hull(omission.rects_m)) - house.footprint.centre[:2]) / house.footprint.size[:2]
    side = max((-y, "A"), (-x, "B"), (y, "C"), (x, "D"))[1]
    return (
        f"{'on' if omission.storey else 'in'} {storey_words(omission.storey)}, toward side {side}"
    )


def _rooms(house: House, storey: int | None) -> list[Rect]:
    return [
        (room.low[0], room.high[0], room.low[1], room.high[1])
        for name, room in house.rooms.items()
        if house.storey_of(name) == storey
    ]


def _still_missing(omission: Omission, house: House) -> Omission | None:
    rooms, whole = _rooms(house, omission.storey), hull(omission.rects_m)
    if omission.what in ("floor", "level"):
        if omission.what == "level":
            rooms = _rooms(house, _storey_at(omission.height_m, house))
        else:
            on_it = (
                d for d in house.decks.values() if house.storeys.get(d.high[2]) == omission.storey
            )
            rooms += [deck.rect for deck in on_it]
        # A room is drawn to the nearest 20 cm, and need not match to the centimetre.
        near = [grown(room, _NEAR_M) for room in rooms]
        far = sum(area(piece) for rect in omission.rects_m for piece in around(rect, near))
        rects = [piece for rect in omission.rects_m for piece in around(rect, rooms)]
        missing = rects and (far > _LEAST_FLOOR_M2 or rects == omission.rects_m)
        return omission.model_copy(update={"rects_m": rects}) if missing else None
    below = (z for z, storey in house.storeys.items() if storey <= omission.storey)
    floor = max(below, default=house.floors[0])
    ways = [o for o in house.openings.values() if o.floor_m == floor and o.kind != "stair"]
    spans = [(o.bounds.low[0], o.bounds.high[0], o.bounds.low[1], o.bounds.high[1]) for o in ways]
    if omission.what in ("wall", "void"):
        drawn = not any(overlap(grown(room, -_NEAR_M), whole) for room in rooms)
        # A wall is lost too where the plan has a wall along its line, but with a doorway in it.
        doorways = (span for span, way in zip(spans, ways, strict=True) if way.kind == "doorway")
        drawn &= not any(encloses(grown(span, _NEAR_M), _centre(whole)) for span in doorways)
    elif omission.what == "closet":
        drawn = any(encloses(grown(whole, 2 * _NEAR_M), room) for room in rooms)
    else:
        drawn = any(encloses(grown(whole, 0.1), _centre(span)) for span in spans)
        # Two rooms that have been made one have no wall to open.
        drawn |= omission.what == "gap" and any(
            encloses(grown(room, -0.1), _centre(whole)) for room in rooms
        )
    return None if drawn else omission


def _centre(rect: Rect) -> Rect:
    x, y = middle(rect)
    return (x, x, y, y)


def _storey_at(height_m: float, house: House) -> int | None:
    """The storey that a level would be drawn on, if the house has one near that height."""
    away = {n: abs(floor - house.ground_floor_m - height_m) for floor, n in house.storeys.items()}
    return min(away, key=away.__getitem__) if min(away.values()) < 1.9 else None
