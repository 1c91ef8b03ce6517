"""The options that an exercise is run with, and the seal that fixes them."""

import hashlib
from importlib.metadata import version
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from fireground.radio.exercise import RadioExercise
from fireground.review.record.database import RECORD_VERSION
from fireground.review.record.setting import Setting
from fireground.review.rubric import Rubric
from fireground.scenario.spec import CallSign
from fireground.settings import Table

Mode = Literal["practice", "guided", "assessment"]
MAX_NAME_CHARACTERS = 100


class Staffing(Table):
    """What a department changes about one unit."""

    name: str | None = Field(default=None, min_length=1, max_length=40)
    crew: int | None = Field(default=None, ge=2, le=8)
    arrives_s: float | None = Field(default=None, ge=0, le=3600)


class Department(Table):
    """A department's own figures, for whichever of these call signs a scenario has."""

    version: Literal[1]
    candidates: tuple[Annotated[str, Field(max_length=MAX_NAME_CHARACTERS)], ...] = ()
    units: dict[CallSign, Staffing] = {}
    keep_audio: bool = True
    """Whether the record of a spoken exercise holds the trainee's voice."""


class RunOptions(BaseModel):
    """Who is being trained or assessed, and how."""

    rubric: Rubric
    candidate: str = ""
    mode: Mode = "practice"
    fire: str = "auto"
    scenario: str = ""
    """The name of its folder."""
    begun: str = ""
    """Local time, in ISO 8601."""
    release: str = version("fireground")
    follows: str | None = None
    """Which record this one goes on from, and from when."""
    retry: bool = False
    """Whether it is practice that goes on from an assessment, or from such practice."""
    closed: bool = False
    """Whether a client needed a join code even on the host's own machine."""
    scripted: bool = False
    """Whether its orders came from a file, and so were written before anything happened."""
    ends_at_s: float | None = None
    """When the host ends it, if no one has by then."""
    commander: Literal["reference"] | None = None
    """Set if the program gave the orders, from the start or from where it took over."""

    @property
    def locked(self) -> bool:
        return self.mode == "assessment"


def fixed_facts(exercise: RadioExercise, options: RunOptions) -> dict[str, str]:
    """All that it takes to run the exercise again."""
    scene = exercise.scene
    return {
        "seed": str(scene.seed),
        "scenario": scene.scenario.spec.model_dump_json(),
        "operations": scene.operations.model_dump_json(),
        "vocabulary": exercise.radio.vocabulary.model_dump_json(),
        "setting": Setting.of(scene.scenario, scene.case, options.locked).model_dump_json(),
        "rubric": options.rubric.model_dump_json(),
        "rules": f"{options.mode} {options.fire} {options.release} format {RECORD_VERSION}",
    }


def seal_of(facts: dict[str, str]) -> str:
    """The same for every candidate who sat the same exercise."""
    sealed = ("seed", "scenario", "operations", "vocabulary", "setting", "rubric", "rules")
    return hashlib.sha256("\n".join(facts[name] for name in sealed).encode()).hexdigest()
