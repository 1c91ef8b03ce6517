"""The Case: everything a fire engine needs to know about a house, on its grid."""

import hashlib
from collections.abc import Iterable
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, ConfigDict

from fireground.scenario.shapes import Floats, Point, Point3

Index3 = tuple[int, int, int]
Box = tuple[int, int, int, int, int, int]
"""Cells from i0 up to i1, j0 up to j1 and k0 up to k1."""
Mask = NDArray[np.bool_]


class Stored(BaseModel):
    """Data that Fireground writes and reads back."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Grid(Stored):
    """Arrays on a grid are indexed [x, y, z]. Frames hold nodes: the corners of the cells."""

    origin_m: Point3
    cell_m: Point3
    cells: Index3

    @property
    def nodes(self) -> Index3:
        return (self.cells[0] + 1, self.cells[1] + 1, self.cells[2] + 1)

    def index(self, points: ArrayLike) -> Floats:
        """Positions counted in cells from the origin."""
        return np.round((np.asarray(points) - self.origin_m) / self.cell_m, 6)

    def position(self, index: ArrayLike) -> Floats:
        return np.asarray(index, dtype=float) * self.cell_m + self.origin_m


class Layer(Stored):
    """A slab of one material."""

    conductivity_w_m_k: float
    density_kg_m3: float
    specific_heat_kj_kg_k: float
    thickness_m: float


class Surface(Layer):
    """What a wall is made of. Its own four figures describe it as a single layer."""

    layers: tuple[Layer, ...] = ()
    """The real layers, from the face inward. Empty if the single layer is all there is."""
    backing: Literal["void", "insulated", "exposed"] = "void"
    """Behind the last layer: air at ambient, no loss of heat, or the gas on the wall's far side."""
    starts_at_c: float | None = None
    """Its temperature at the start, if that is not the ambient."""


class Faces(Stored):
    """One side of every cell in a box: 0 and 1 are low and high X, then Y, then Z."""

    box: Box
    side: int


class Lining(Faces):
    surface: str


class Block(Stored):
    box: Box
    """One with no thickness is a sheet between two cells."""
    surface: str


class Closure(Stored):
    """A door, a window or a piece of roof: solid until it is opened."""

    blocks: tuple[Block, ...]
    open_at_start: bool
    glass_node: Index3 | None = None
    """The node whose gas heats the pane, if it is glazed."""


class Fuel(Stored):
    """An item that burns from its top, each cell following the curve from when it ignites."""

    blocks: tuple[Block, ...]
    area_m2: float
    curve_s_kw: tuple[Point, ...]
    heat_kj_kg: float
    ignites_at_c: float


class Leak(Stored):
    """A gap between the two faces of a box of wall or ceiling."""

    box: Box
    across: int
    area_m2: float


class Crack(Stored):
    """A leak between any two surfaces, or from one to the open air."""

    ends: tuple[Faces, Faces | None]
    area_m2: float
    exponent: float = 0.5
    """Flow goes as pressure to this power. Above a half, the gap widens as it is pressed."""
    reference_pa: float = 4.0
    """The pressure across it at which it has `area_m2`."""
    closure: str = ""
    """If given, gas passes only while this closure is open."""


class Spread(Stored):
    """A flame front that moves outward from a point at a steady speed."""

    origin_m: Point3
    m_s: float


class Burner(Stored):
    """Surfaces that give off fuel gas, at this rate in all however the grid has shaped them."""

    faces: tuple[Faces, ...]
    curve_s_kw: tuple[Point, ...]
    ignites_at_c: float | None = None
    """None for a gas burner, which follows its curve whatever the room is like."""
    prescribed: bool = False
    """Once lit, a face follows the curve as a gas burner's does, though it lit by being heated."""
    spread: Spread | None = None
    """Each face starts along the curve when this front reaches it."""
    switched: bool = False
    """It burns only while it is switched on, and starts its curve again each time."""
    consumes: str = ""
    """The consumable whose cells these faces lie on."""


class Consumable(Stored):
    """A solid that burns away: each of its cells is gone once it has given off its heat."""

    blocks: tuple[Block, ...]
    kj_a_cell: float


class Fan(Stored):
    """Surfaces that blow fresh air, or draw gas off where the curve is negative."""

    faces: tuple[Faces, ...]
    curve_s_m3_s: tuple[Point, ...]
    """The flow through all its faces together."""
    air_c: float | None = None
    """The temperature of what it blows, if that is not the ambient."""
    switched: bool = False


class Ceiling(Stored):
    """A room's ceiling, a knee wall or a soffit, which falls once it has had enough heat."""

    box: Box
    node: Index3
    under_floor: bool = False
    """If so, there is a hole only once the floor above has fallen too, which is an input."""
    endures: Point | None = None
    """Its lag in seconds and the temperature at which it fails, if it is not plasterboard."""


ROOF_TIMBER, WING_TIMBER, JOISTS, SIDING = "roof_timber", "wing_timber", "joists", "siding"
"""The burners that are part of the house itself."""


class Stream(Stored):
    """A nozzle that shares its flow among the points it sweeps."""

    nozzle_m: Point3
    aims_m: tuple[Point3, ...]
    l_per_min: float
    seeks: tuple[str, ...] = ()
    """The burners and fuels whose flame the crew follows, as well as sweeping. FDS only sweeps."""


class Reaction(Stored):
    atoms: dict[str, float]
    heat_kj_kg: float
    soot_yield: float
    co_yield: float
    auto_ignition_c: float
    auto_ignition_in_spray_c: float
    """FDS asks this while a stream flows. The built-in solver asks it of any gas far from flame."""
    radiative_fraction: float = 0.35


class Case(Stored):
    version: Literal[1]
    grid: Grid
    ambient_c: float
    reaction: Reaction
    surfaces: dict[str, Surface]
    blocks: tuple[Block, ...]
    closures: dict[str, Closure]
    glass_fails_at_c: float
    leaks: tuple[Leak, ...]
    fuels: dict[str, Fuel]
    seat: str
    streams: dict[str, Stream]
    ceilings: dict[str, Ceiling] = {}
    burners: dict[str, Burner] = {}
    cracks: tuple[Crack, ...] = ()
    linings: tuple[Lining, ...] = ()
    default_surface: str = "gypsum"
    voids: tuple[Box, ...] = ()
    """Parts of the grid that are not computed, like all that lies beyond it."""
    open_air: tuple[Faces, ...] | None = None
    """Where the computed cells meet the open air. None for everywhere but the ground."""
    fans: dict[str, Fan] = {}
    consumables: dict[str, Consumable] = {}
    leak_area_m2: float | None = None
    """The scenario's figure, which `leaks` and `cracks` share out."""

    def digest(self) -> str:
        # Defaults are left out, so a field added in a later release keeps baked trees valid.
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()

    def solid(self, opened: Iterable[str] = ()) -> Mask:
        """The cells that hold no gas while just these closures are open."""
        shut = self.closures.keys() - set(opened)
        owners: list[Case | Closure | Fuel | Consumable] = [self, *self.fuels.values()]
        owners += [*self.consumables.values(), *(self.closures[name] for name in shut)]
        mask = np.zeros(self.grid.cells, dtype=bool)
        for owner in owners:
            for block in owner.blocks:
                mask[cells_of(block.box)] = True
        return mask


class Inputs(Stored):
    """What crews have done to the fire's surroundings for one segment."""

    open: tuple[str, ...] = ()
    streams: tuple[str, ...] = ()
    wind_m_s: Point = (0.0, 0.0)
    """The air's velocity along X and Y."""

    @classmethod
    def of(
        cls, opened: Iterable[str], streams: Iterable[str] = (), wind_m_s: Point = (0.0, 0.0)
    ) -> Self:
        return cls(open=tuple(sorted(opened)), streams=tuple(sorted(streams)), wind_m_s=wind_m_s)


def cells_of(box: Box) -> tuple[slice, slice, slice]:
    return (slice(box[0], box[1]), slice(box[2], box[3]), slice(box[4], box[5]))


def beside(box: Box, side: int) -> Faces:
    """The faces that look at one side of a box, from the cells just outside it."""
    edges = list(box)
    first = box[side] - (side % 2 == 0)
    edges[side - side % 2 : side - side % 2 + 2] = first, first + 1
    i0, i1, j0, j1, k0, k1 = edges
    return Faces(box=(i0, i1, j0, j1, k0, k1), side=side ^ 1)


def ceiling_of(room: str) -> str:
    return f"{room}_ceiling"


def knee_wall_of(room: str, side: str) -> str:
    return f"{room}_knee_wall_{side[-1]}"


def interior_stream(room: str) -> str:
    return f"interior.{room}"


def stair_stream(room: str) -> str:
    """From the head of the stair that goes down to this room."""
    return f"stair.{room}"


def attic_stream(room: str) -> str:
    """Up through the room's ceiling, once that is down."""
    return f"attic.{room}"


def knee_wall_stream(room: str, side: str) -> str:
    """Into the void on that side of the room, once the wall is open."""
    return f"void_{side[-1]}.{room}"


def exterior_stream(place: str) -> str:
    """From the yard: through a door or window, or onto what is burning outdoors."""
    return f"exterior.{place}"
