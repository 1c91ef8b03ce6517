"""All that the reference officer is handed. A trainee in an assessment has each of these too."""

from dataclasses import dataclass

from fireground.exercise.events import Event
from fireground.exercise.phrases import Phrase
from fireground.exercise.status import Status


@dataclass(frozen=True)
class Way:
    """A door or a window, as the console's plan shows it from outside."""

    id: str
    is_door: bool
    side: str
    storey: int
    """1 is the ground floor, and 0 the basement."""
    needs_ladder: bool
    room: str
    """As its own name or a crew tells it. Until then this is a stand-in, which no other shares."""
    width_m: float
    along_m: float
    """Its place along the street."""


@dataclass(frozen=True)
class Company:
    """A unit, as dispatch lists it."""

    kind: str
    crew: int
    on_call: bool


@dataclass(frozen=True)
class Sight:
    """One look at the house from the command post."""

    t: float
    front: tuple[Phrase, ...]
    """Side A, in the terms in which a crew would report it."""
    roof_alight: bool
    """Whether what comes from the eaves or the roof is hot enough to glow.

    Smoke that is only hot may come from a top room whose ceiling is still up.
    """


@dataclass(frozen=True)
class Observation:
    """What has been seen and heard up to now. It holds values only, and no way to the scene."""

    storeys: int
    """Above ground."""
    ways: tuple[Way, ...]
    gaps_m: tuple[tuple[str, float], ...]
    """For each side that has a neighbour, how far away that stands."""
    companies: tuple[tuple[str, Company], ...]
    rooms: frozenset[str]
    """Those that a door or window is named after, or that a crew has reported."""
    board: Status
    heard: tuple[Event, ...]
    sights: tuple[Sight, ...]
    """The first, and each later one that differed from the one before."""
