"""Orders as they were understood. The exercise takes nothing else from an officer."""

from dataclasses import asdict, dataclass
from typing import Literal

from fireground.exercise.claims import Claims as Claims

ALL, COMMAND = "all", "command"
TEAM_LETTERS = "BCD"
"""A team's call sign is its company's and one of these."""
MAX_ORDER_CHARACTERS = 500
NO_ORDER = "No order was heard in that."
"""The radio's answer to a line that it understood, and that only acknowledges, warns or tells."""
MAX_EXERCISE_S = 4 * 3600
REPORT_PARTS = ("building", "conditions", "actions")
DIVISIONS = (
    "division_1", "division_2", "division_3", "division_4",
    "division_a", "division_b", "division_c", "division_d",
    "basement_division", "roof_division",
    "attack_group", "search_group", "rescue_group", "vent_group", "water_group", "medical_group",
)  # fmt: skip
"""Units under one officer: a division by floor or side, and a group by job."""

LineSize = Literal["1.75", "2.5"]
"""A handline's bore, in inches."""
Awaited = Literal["water", "charged", "supplied", "knocked_down", "open", "done", "outside", "word"]


@dataclass(frozen=True)
class When:
    """What an order waits for."""

    kind: Awaited
    unit: str | None = None
    """Whose water, line, supply or task, or who is to be outside. With none, any unit will do,
    but `outside` and `done` are then about the unit that has the order."""
    place: str | None = None
    """For `open`: a door, a window, the roof, or a room or side. With none, any outside door."""
    task: str | None = None
    """For `done`. With none, it is all that the unit has been told to do."""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.unit, self.place, self.kind, self.task)))


@dataclass(frozen=True)
class Order:
    """One thing for one unit to do, or one announcement if the unit is `command`."""

    unit: str
    """A call sign, one of the `DIVISIONS`, `ALL` or `COMMAND`."""
    task: str
    target: str | None = None
    """A place; a call sign, if the task is `done_to_a_unit`; for `cancel`, the task to drop."""
    words: str = ""
    """Of a report, as it was said. They are carried to the log, and never read."""
    covers: tuple[str, ...] = ()
    """Which of the `REPORT_PARTS` those words gave."""
    claims: Claims | None = None
    sender: str = COMMAND
    when: When | None = None
    size: LineSize | None = None
    """Of the line, if the task pulls one."""
    engine: str | None = None
    """Whose pump that line is to come from."""
    units: tuple[str, ...] = ()
    """Those put in a division, its officer first."""
    confirms: bool = False
    """Whether it repeats work that the crew already has, so that it is only read back."""

    def as_json(self) -> dict[str, object]:
        when = asdict(self.when) if self.when else None
        return {"unit": self.unit, "task": self.task, "target": self.target, "when": when}

    def __str__(self) -> str:
        """The plain form."""
        engine = f"from {self.engine}" if self.engine else None
        when = f"when {self.when}" if self.when else None
        parts = (self.unit, self.task, self.target, *self.units, self.size, engine, when)
        return " ".join(filter(None, parts))


@dataclass(frozen=True)
class Mishearing:
    """What a spoken transmission was wrongly taken for."""

    heard: str
    stands: tuple[int, ...] = ()
    """Which of its accepted orders were right all the same, counting from 0."""


@dataclass(frozen=True)
class Transmission:
    """One line on the radio: its words, and the orders that they were understood as."""

    words: str
    orders: tuple[Order, ...] = ()
    question: str | None = None
    """What was asked back, if some of the words were not understood. The orders still stand."""
    began_s: float | None = None
    """When the operator began to enter it."""
    utterance: int | None = None
    """Its number, from 1, if it was spoken aloud."""
    mishearing: Mishearing | None = None
    """Set if its orders only take back those of the transmission with that number."""
