"""Arguments that several commands share, and how they all print."""

import json
import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fireground.errors import InputError

if TYPE_CHECKING:
    from rich.progress import Progress

DEFAULT_SCENARIO = "ranch"
MAX_PIXELS_A_SIDE = 4096


class FireMode(StrEnum):
    """Where the fire comes from."""

    AUTO = "auto"
    PRECOMPUTED = "precomputed"
    LIVE = "live"


class Quality(StrEnum):
    """How much detail the 3D view draws."""

    LOW = "low"
    HIGH = "high"


class RunMode(StrEnum):
    """How much help the trainee gets."""

    PRACTICE = "practice"
    GUIDED = "guided"
    ASSESSMENT = "assessment"


class Commander(StrEnum):
    """Who gives the orders, if no person does."""

    REFERENCE = "reference"


class TimeOfDay(StrEnum):
    """The light that an exercise is drawn in."""

    DAY = "day"
    DUSK = "dusk"
    NIGHT = "night"


Mode = Annotated[RunMode, typer.Option(help="An assessment is locked, and gives no hints.")]
Candidate = Annotated[str, typer.Option(help="The name for the debrief and the grades.")]
Wind = Annotated[
    str | None,
    typer.Option(metavar="M_PER_S,FROM_DEGREES", help="180 blows onto side A, 270 onto B."),
]
Light = Annotated[TimeOfDay | None, typer.Option(help="Default: the scenario's.")]
DepartmentFile = Annotated[
    Path | None, typer.Option(help="Your own unit names, staffing and arrival times.")
]
Listen = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS", help="Let other machines join, with codes. 0.0.0.0 is every network."
    ),
]
Closed = Annotated[bool, typer.Option("--closed", help="Ask for join codes even on this machine.")]
Voice = Annotated[
    bool, typer.Option("--voice", help="Hold Space to speak orders, and hear the crews answer.")
]
From = Annotated[
    Path | None,
    typer.Option("--from", help="A record to go on from. It gives the scenario, mode and name."),
]
At = Annotated[
    float | None, typer.Option(help="With --from: try again from this second. Default: its end.")
]
EndsAt = Annotated[
    float | None, typer.Option("--until", help="End the exercise by itself at this second.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Compute on this Dask scheduler's workers.")
]
RecordFile = Annotated[Path, typer.Argument(help="A record written by play, serve or simulate.")]
ScenarioName = Annotated[str, typer.Argument(help="A shipped scenario's name, or a folder.")]
HostAddress = Annotated[
    str | None, typer.Argument(metavar="[HOST:PORT]", help="Default: 127.0.0.1:7411.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Seed = Annotated[int, typer.Option(help="The same seed and orders give the same exercise.")]
Fire = Annotated[
    FireMode,
    typer.Option(help="auto: baked fire while it fits the orders, then the built-in solver."),
]
RecordPath = Annotated[
    Path | None,
    typer.Option("--out", help="The record to write. Default: a new one in your data folder."),
]
LiveQuality = Annotated[
    Quality | None, typer.Option(help="Default: high with a graphics card, low without.")
]
Cell = Annotated[
    float | None,
    typer.Option(min=0.05, max=0.5, help="Cell size in metres. Default: the scenario's."),
]


def parse_size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", text.strip())
    if not size or not all(16 <= int(side) <= MAX_PIXELS_A_SIDE for side in size.groups()):
        raise InputError(f"{text} is not a size; write WxH, each from 16 to {MAX_PIXELS_A_SIDE}.")
    return (int(size[1]), int(size[2]))


def parse_wind(text: str) -> tuple[float, float]:
    try:
        speed, bearing = map(float, re.split(r"[,;\s]+", "0,0" if text == "0" else text.strip()))
    except ValueError:
        raise InputError("--wind takes m/s and the bearing it blows from, as in 8,270.") from None
    return speed, bearing


def remark(text: str) -> None:
    print(text, file=sys.stderr)


def report(result: dict[str, object], as_json: bool, in_words: str) -> None:
    print(json.dumps(result) if as_json else in_words)


def progress() -> "Progress":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
    return Progress(*columns, console=Console(stderr=True))
