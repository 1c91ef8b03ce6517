"""A floor plan: rooms as rectangles, with doors, windows and furniture placed on them."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from fireground.scenario.construction.finishes import Cladding, Colour, RoofColour
from fireground.scenario.shapes import Point, Rect, hull, overlap
from fireground.scenario.terrain import Terrain
from fireground.settings import Folded, Name, Table

PLAN_VERSION = 1
PLAN_FILE = "plan.toml"
JOISTS_M = 0.2
FurnitureKind = Literal[
    "sofa", "bed", "table", "cabinet", "counter", "appliance", "bath", "toilet", "shelves",
    "stove", "dryer", "boxes", "car", "bin",
]  # fmt: skip


class Footprint(Table):
    """A rectangle on the ground, by its low and high edges."""

    x_m: Point
    y_m: Point

    @property
    def rect(self) -> Rect:
        return (*self.x_m, *self.y_m)

    @model_validator(mode="after")
    def _low_then_high(self) -> Self:
        if self.x_m[0] >= self.x_m[1] or self.y_m[0] >= self.y_m[1]:
            raise ValueError("give the lower edge first, then the higher")
        return self


Storey = Annotated[int, Field(ge=0, le=4)]
"""1 is the ground floor, and 0 the basement."""
Side = Annotated[Literal["a", "b", "c", "d"], Folded]


class PlanRoom(Footprint):
    """Edges run along the middle of the walls."""

    floor: Annotated[Literal["boards", "carpet", "tile", "concrete"], Folded] = "carpet"
    storey: Storey = 1
    ceiling: Annotated[Literal["plaster", "joists"], Folded] = "plaster"
    """Bare joists, as in an unfinished basement, have nothing to keep the fire off them."""
    dwelling: Name | None = None
    """The home that it belongs to, in a building of several. A common stair belongs to none."""


class PlanOpening(Table):
    """A door, window or doorway, by a point on its wall."""

    kind: Annotated[Literal["door", "window", "doorway", "overhead"], Folded]
    at_m: Point
    width_m: float = Field(gt=0.3)
    sill_m: float = Field(default=0, ge=0)
    head_m: float = Field(default=2.0, gt=0.3)
    storey: Storey = 1


class PlanFurniture(Footprint):
    """A piece of furniture, and the side that it faces."""

    kind: Annotated[FurnitureKind, Folded]
    height_m: float = Field(gt=0.2)
    faces: Side = "a"
    storey: Storey = 1
    in_attic: bool = False
    """It stands on that storey's ceiling. Otherwise, if it is in no room, it is outdoors."""


class PlanStair(Footprint):
    """A stair up to the next level. Leave a metre of floor clear at each end."""

    rises_toward: Side
    storey: Storey = 1
    """That of its foot."""
    turns: Annotated[Literal["left", "right"], Folded] | None = None
    """If given, it is two flights side by side, with a landing between them."""

    @property
    def along(self) -> int:
        return int(self.rises_toward in "ac")

    @property
    def run(self) -> Point:
        """Where it starts along that axis, and its far end."""
        low, high = (self.x_m, self.y_m)[self.along]
        return (low, high) if self.rises_toward in "cd" else (high, low)

    @property
    def width(self) -> Point:
        return (self.y_m, self.x_m)[self.along]

    @property
    def starts_high(self) -> bool:
        """Whether the first flight of a stair that turns is in the higher half of its width."""
        return (self.turns == "left") == (self.rises_toward in "bc")


class PlanDeck(Footprint):
    """A deck or a balcony, level with a storey's floor. With a roof it is a porch."""

    storey: Storey = 1
    roofed: bool = False
    steps: Side | None = None
    """The side from which steps go down to the ground."""


class PlanFence(Table):
    """A board fence, too high to see or step over."""

    from_m: Point
    to_m: Point

    @model_validator(mode="after")
    def _square(self) -> Self:
        if (self.from_m[0] == self.to_m[0]) == (self.from_m[1] == self.to_m[1]):
            raise ValueError("a fence runs along the street or straight away from it")
        return self


class PlanLevels(Table):
    """The height of each floor above the street. One left out lies a storey from the last."""

    basement_m: float | None = Field(default=None, ge=-4.2, le=-0.8)
    first_m: float = Field(default=0, ge=0, le=1.4)
    second_m: float | None = Field(default=None, ge=0.8, le=6)
    third_m: float | None = Field(default=None, ge=1.6, le=10)
    fourth_m: float | None = Field(default=None, ge=2.4, le=14)


LEVEL_KEYS = tuple(PlanLevels.model_fields)
"""By storey."""
Grade = Annotated[float, Field(ge=-4.2, le=1.4)]


class PlanGround(Table):
    """The height of the ground above the street, at each corner of the house."""

    ab_m: Grade = 0
    bc_m: Grade = 0
    cd_m: Grade = 0
    ad_m: Grade = 0


class PlanPicture(Table):
    """A floor plan to trace over in the editor."""

    file: str
    width_m: float = Field(gt=0, le=200)
    corner_m: Point = (0, 0)
    """Its lower left."""
    storey: Storey = 1


class Plan(Table):
    """X runs along the street and Y away from it, so side A has the lowest Y."""

    version: Literal[1]
    ceiling_m: float = Field(default=2.4, ge=2.2, le=4)
    roof_pitch: float = Field(default=1 / 3, ge=0, le=1)
    """Rise over run. A flat roof has no attic."""
    eaves_m: float = Field(default=0.4, ge=0, le=0.6)
    roof_shape: Annotated[Literal["gable", "hip", "flat"], Folded] | None = None
    """With none, one gable covers the top storey, and any wing has a flat roof."""
    ridge: Annotated[Literal["along", "across"], Folded] | None = None
    """Whether the main ridge runs along the street. With none, it runs the longer way."""
    half_storey: bool = False
    """The top storey lies within the roof of the one below."""
    cladding: Annotated[Cladding, Folded] | None = None
    colour: Annotated[Colour, Folded] | None = None
    roof_colour: Annotated[RoofColour, Folded] | None = None
    foundation: Annotated[Literal["concrete", "brick"], Folded] = "concrete"
    roof_cut: Footprint
    levels: PlanLevels = PlanLevels()
    ground: PlanGround = PlanGround()
    rooms: dict[Name, PlanRoom] = Field(min_length=1)
    openings: dict[Name, PlanOpening] = {}
    furniture: dict[Name, PlanFurniture] = {}
    stairs: dict[Name, PlanStair] = {}
    decks: dict[Name, PlanDeck] = Field(default={}, max_length=20)
    fences: dict[Name, PlanFence] = Field(default={}, max_length=40)
    pictures: dict[Name, PlanPicture] = {}

    @property
    def storeys(self) -> int:
        return max(room.storey for room in self.rooms.values())

    @property
    def storey_numbers(self) -> list[int]:
        return sorted({room.storey for room in self.rooms.values()})

    @property
    def terrain(self) -> Terrain:
        ground, rect = self.ground, hull(room.rect for room in self.rooms.values())
        return Terrain(rect, (ground.ab_m, ground.ad_m, ground.bc_m, ground.cd_m))

    @property
    def stands_on_a_slab(self) -> bool:
        """Whether the yard is all level with its lowest floor, and nothing is built on it."""
        usual = self.levels == PlanLevels() and self.ground == PlanGround()
        return usual and not self.decks and self.storey_numbers[0] == 1

    @property
    def siding(self) -> str:
        """The material of its outside walls."""
        if not (self.cladding or self.colour):
            return "siding"
        usual = "red" if self.cladding == "brick" else "cream"
        return f"{self.cladding or 'vinyl'}_{self.colour or usual}"

    @property
    def footing(self) -> str:
        """The material of its basement's walls."""
        return "brick_red" if self.foundation == "brick" else "concrete"

    @property
    def shingles(self) -> str:
        return f"shingle_{self.roof_colour}" if self.roof_colour else "shingle"

    def floor_m(self, storey: int) -> float:
        levels, rise = self.levels, self.ceiling_m + JOISTS_M
        if storey < 1:
            return levels.first_m - rise if levels.basement_m is None else levels.basement_m
        given = {1: levels.first_m, 2: levels.second_m, 3: levels.third_m, 4: levels.fourth_m}
        own = given.get(storey)
        return self.floor_m(storey - 1) + rise if own is None else own

    def ceiling_of(self, storey: int) -> float:
        """Its height over that storey's floor: up to the joists, if another lies on top."""
        own = [room.rect for room in self.rooms.values() if room.storey == storey]
        above = {
            room.storey
            for room in self.rooms.values()
            if room.storey > storey and any(overlap(room.rect, rect) for rect in own)
        }
        if not above:
            return self.ceiling_m
        return round(self.floor_m(min(above)) - self.floor_m(storey) - JOISTS_M, 6)

    def on(self, storey: int) -> Self:
        """The plan of that storey alone."""
        parts: dict[str, Mapping[str, PlanRoom | PlanOpening | PlanFurniture]]
        parts = {"rooms": self.rooms, "openings": self.openings, "furniture": self.furniture}
        kept = {
            key: {name: thing for name, thing in things.items() if thing.storey == storey}
            for key, things in parts.items()
        }
        return self.model_copy(update=kept)
