"""The keys of `scenario.toml`. docs/scenarios.md describes each one."""

import math
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
    model_validator,
)

from fireground.scenario.injects import ScheduledInject
from fireground.scenario.plan import Footprint
from fireground.scenario.shapes import Point, Point3
from fireground.settings import Folded, Name, Table

SCENARIO_VERSION = 1
SEGMENT_S = 15
"""The fire may branch this often."""

Decision = Annotated[int, Field(ge=0, le=3600, multiple_of=SEGMENT_S)]
CallSign = Annotated[
    str, StringConstraints(pattern=r"^[A-Za-z]{1,3}[0-9]{1,3}$"), AfterValidator(str.upper)
]
Construction = Annotated[Literal["lightweight", "legacy"], Folded]
TimeOfDay = Annotated[Literal["day", "dusk", "night"], Folded]
UnitKind = Annotated[Literal["engine", "ladder", "rescue", "ambulance", "chief"], Folded]


class HouseSpec(Table):
    file: str = "house.obj"
    up: Annotated[Literal["y", "z"], Folded] = "y"
    shut_doors: tuple[Name, ...] = ()
    left_open: tuple[Name, ...] = ()
    """Outside doors and windows that are open from the start."""
    leak_area_m2: float = Field(default=0.1, ge=0.01, le=1)
    construction: Construction = "lightweight"
    glass_fails_at_c: float = Field(default=450, ge=100, le=1000)


WIND_FROM_DEGREES = {"A": 180, "B": 270, "C": 0, "D": 90}
"""The wind that strikes each side. Side C faces north."""


class FireSpec(Table):
    seat: Name
    burning_before_arrival_s: Decision = Field(default=120, ge=SEGMENT_S)
    cell_m: float = Field(default=0.2, ge=0.05, le=0.5)
    ambient_c: float = Field(default=20, ge=-30, le=50)
    stream_l_per_min: float = Field(default=570, gt=0, le=2000)
    wind_m_per_s: float = Field(default=0, ge=0, le=20)
    wind_from_degrees: float = Field(default=180, ge=0, le=360)

    @property
    def windward_side(self) -> str:
        nearest = round(self.wind_from_degrees / 90) % 4 * 90
        return next(side for side, degrees in WIND_FROM_DEGREES.items() if degrees == nearest)

    @property
    def wind_m_s(self) -> Point:
        """The air's velocity."""
        angle, speed = math.radians(self.wind_from_degrees), self.wind_m_per_s
        return (round(-speed * math.sin(angle), 3) + 0.0, round(-speed * math.cos(angle), 3) + 0.0)


class FuelSpec(Table):
    """How one piece of furniture burns."""

    material: Annotated[Literal["upholstery", "wood"], Folded]
    peak_kw: float = Field(gt=0, le=20_000)
    growth_s: float = Field(ge=1, le=3600)
    mass_kg: float = Field(gt=0, le=5000)


class UnitSpec(Table):
    """A company, and when and where it arrives."""

    name: str = Field(min_length=1, max_length=40)
    kind: UnitKind
    crew: int = Field(default=4, ge=1, le=8)
    arrives_s: float = Field(default=0, ge=0, le=3600)
    on_call: bool = False
    """If so it comes only when asked for, and `arrives_s` counts from then."""
    parks_m: Point
    members: tuple[Annotated[str, Field(min_length=1, max_length=40)], ...] = Field(
        default=(), max_length=8
    )
    """Their names, which they give in a mayday. The rest give their seat's number."""

    @model_validator(mode="before")
    @classmethod
    def _chief_alone(cls, table: object) -> object:
        """A chief comes alone, unless `crew` says otherwise."""
        if not isinstance(table, dict):
            return table
        said = {key.lower(): str(value).strip().lower() for key, value in table.items()}
        return table | {"crew": 1} if said.get("kind") == "chief" and "crew" not in said else table

    @field_validator("crew")
    @classmethod
    def _no_one_alone(cls, crew: int, info: ValidationInfo) -> int:
        if crew < 2 and info.data.get("kind") != "chief":
            raise ValueError("only a chief comes alone; a company has at least 2")
        return crew


class OccupantSpec(Table):
    """Someone who may be at home."""

    description: str = Field(default="an adult", min_length=1, max_length=60)
    rooms: tuple[Name, ...] = Field(min_length=1)
    """The seed chooses one."""
    at_m: Point | None = None
    chance: float = Field(default=1, ge=0, le=1)
    reported_s: float | None = Field(default=None, ge=0, le=3600)
    hidden: bool = False
    """Under a bed or in a closet, where only a secondary search looks."""
    awake: bool = False
    """They go to a window of their room as the first unit arrives, open it and call."""
    said_to_be_in: Name | None = None
    """The room that a bystander names at `reported_s`, whether or not they are there, or home."""


class NeighbourSpec(Footprint):
    """A house that stands near the one on fire."""

    storeys: int = Field(default=1, ge=1, le=3)


class YardSpec(Footprint):
    """The ground round the house, with its street and hydrant."""

    street_y_m: Point
    hydrant_m: Point
    command_post_m: Point


class BranchSpec(Table):
    """The choices that a bake computes ahead of time."""

    parent: Name | None = None
    start_s: Decision | None = None
    until_s: Decision
    open: tuple[Name, ...] = ()
    close: tuple[Name, ...] = ()
    streams: tuple[Annotated[str, Folded], ...] = ()


class TrunkSpec(Table):
    """A packed FDS run of the house left alone."""

    file: str
    shift_m: Point3 = (0, 0, 0)
    """Added to the run's coordinates to give the scenario's."""


class ScenarioSpec(Table):
    """The contents of scenario.toml."""

    version: Literal[1]
    title: str = Field(min_length=1, max_length=120)
    briefing: str = Field(default="", max_length=4000)
    dispatch: str = Field(default="A fire is reported at a dwelling.", max_length=4000)
    """What the caller said. In an assessment it is shown in place of the briefing."""
    teaching_points: tuple[Annotated[str, Field(max_length=400)], ...] = Field(
        default=(), max_length=12
    )
    par_time_s: float = Field(default=180, gt=0, le=3600)
    """By when there should be water on the fire."""
    judged_to_s: float = Field(default=600, ge=60, le=3600)
    """Every run is marked on what was due by this time, however soon it was stopped."""
    luck: int = Field(default=0, ge=0, le=2**53)
    """Added to the seed, so that two drills do not share their mishaps."""
    time_of_day: TimeOfDay = "day"
    house: HouseSpec = HouseSpec()
    fire: FireSpec
    fuel: dict[Name, FuelSpec] = Field(min_length=1, max_length=200)
    units: dict[CallSign, UnitSpec] = Field(min_length=1, max_length=20)
    occupants: dict[Name, OccupantSpec] = Field(default={}, max_length=20)
    neighbours: dict[Name, NeighbourSpec] = Field(default={}, max_length=40)
    injects: tuple[ScheduledInject, ...] = Field(default=(), max_length=50)
    records: tuple[str, ...] = Field(default=(), max_length=100)
    """Exercises whose paths are to be baked."""
    trunk: TrunkSpec | None = None
    yard: YardSpec
    branches: dict[Name, BranchSpec] = {}
