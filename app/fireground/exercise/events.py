"""What can happen in an exercise, each kind with its own fields. None of them holds a sentence."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from fireground.exercise.orders import COMMAND, Claims, LineSize, When
from fireground.exercise.phrases import Phrase

Trouble = Literal["trapped", "lost", "out of air", "burned"]
Condition = Literal["conscious", "unconscious", "not breathing"]
Hazard = Literal["heat", "air", "collapse", "no_water", "firefighter_down", "stream"]
Nozzle = Literal["1.75", "2.5", "deck_gun", "aerial"]
Finding = Literal[
    "fire_found", "knocked_down", "fire_in_attic", "floor_soft", "tank_low", "victim_left"
]
Danger = Literal[
    "no_line", "no_water_ready", "defensive", "crew_in_stream", "feeds_fire", "no_outlet",
    "fire_room", "roof_unsafe", "last_line", "no_door", "has_command",
]  # fmt: skip
StructuralPart = Literal["ceiling", "floor", "roof"]
How = Literal[
    "opened", "closed", "closed_again", "forced", "vented", "broken_out", "cut", "pulled", "heat"
]


class Event(BaseModel):
    """Something that happened, at a time from arrival that the scene fills in."""

    model_config = ConfigDict(frozen=True)

    t: float = 0
    kind: str
    utterance: int | None = None
    """The number of the spoken transmission that it came straight from."""


class UnitEvent(Event):
    """Something that one unit did or said."""

    unit: str


class PlaceEvent(UnitEvent):
    """Something that one unit did at one place."""

    target: str


class TaskEvent(UnitEvent):
    """A step in the life of one task."""

    task: str
    target: str | None
    """As the order named it, or else `place`."""
    place: str | None
    """What the order came down to, where that is not plain from the task."""


class OrderAccepted(UnitEvent):
    kind: Literal["order_accepted"] = "order_accepted"
    task: str
    target: str | None
    sender: str = COMMAND
    began_s: float | None = None
    words: str = ""
    covers: tuple[str, ...] | None = None
    claims: Claims | None = None
    when: When | None = None
    size: LineSize | None = None
    engine: str | None = None
    units: tuple[str, ...] = ()
    division: str | None = None
    """The division or group that the order was given to, and that passed it on."""


class OrderConfirmed(UnitEvent):
    """A crew reads back an order for work that it already has."""

    kind: Literal["order_confirmed"] = "order_confirmed"
    task: str
    target: str | None


class OrderReleased(UnitEvent):
    """What an order waited for has happened."""

    kind: Literal["order_released"] = "order_released"
    task: str
    target: str | None
    when: When


class OrderLapsed(UnitEvent):
    """An order that waited can no longer be carried out."""

    kind: Literal["order_lapsed"] = "order_lapsed"
    task: str
    target: str | None
    cause: Phrase


class OrderQuestioned(UnitEvent):
    """A crew points out the danger in an order that it has taken."""

    kind: Literal["order_questioned"] = "order_questioned"
    task: str
    target: str | None
    danger: Danger
    others: tuple[str, ...] = ()
    """The units that it puts in danger."""


class OrderRefused(Event):
    kind: Literal["order_refused"] = "order_refused"
    words: str
    cause: Phrase
    taken: tuple[str, ...] = ()
    """The orders before it in the same line, in plain form."""
    unit: str | None = None
    task: str | None = None
    target: str | None = None


class Misheard(Event):
    """An operator corrects the words of the transmission that `utterance` numbers."""

    kind: Literal["misheard"] = "misheard"
    heard: str
    said: str
    stands: tuple[int, ...] = ()
    """Which of the orders that it gave were heard right, counting from 0."""


class TaskStarted(TaskEvent):
    kind: Literal["task_started"] = "task_started"


class TaskDone(TaskEvent):
    kind: Literal["task_done"] = "task_done"


class TaskCancelled(TaskEvent):
    kind: Literal["task_cancelled"] = "task_cancelled"


class TaskFailed(TaskEvent):
    kind: Literal["task_failed"] = "task_failed"
    cause: Phrase
    by_heat: bool = False
    """Whether all that kept the crew out was a fire with no water on it."""


class OpeningChanged(Event):
    kind: Literal["opening_changed"] = "opening_changed"
    opening: str
    open: bool
    how: How
    unit: str | None = None


class WaterOn(PlaceEvent):
    kind: Literal["water_on"] = "water_on"
    on_exposure: bool = False
    nozzle: Nozzle = "1.75"


class WaterOff(PlaceEvent):
    kind: Literal["water_off"] = "water_off"


class TankEmpty(UnitEvent):
    kind: Literal["tank_empty"] = "tank_empty"


class SupplyLost(UnitEvent):
    kind: Literal["supply_lost"] = "supply_lost"


class HoseBurst(UnitEvent):
    kind: Literal["hose_burst"] = "hose_burst"


class RoomSearched(PlaceEvent):
    kind: Literal["room_searched"] = "room_searched"
    secondary: bool
    all_clear: bool


class VictimReported(Event):
    kind: Literal["victim_reported"] = "victim_reported"
    target: str
    who: Phrase
    window: str | None = None
    """The one that they are calling from. Otherwise this is a bystander's word."""


class VictimFound(PlaceEvent):
    kind: Literal["victim_found"] = "victim_found"
    who: Phrase
    condition: Condition


class FirefighterFound(PlaceEvent):
    kind: Literal["firefighter_found"] = "firefighter_found"
    who: Phrase
    condition: Condition


class VictimRescued(UnitEvent):
    kind: Literal["victim_rescued"] = "victim_rescued"
    who: Phrase
    condition: Condition


class FirefighterRescued(UnitEvent):
    kind: Literal["firefighter_rescued"] = "firefighter_rescued"
    who: Phrase
    condition: Condition


class PatientTreated(UnitEvent):
    kind: Literal["patient_treated"] = "patient_treated"
    who: Phrase


class RitReady(PlaceEvent):
    kind: Literal["rit_ready"] = "rit_ready"


class LowAir(PlaceEvent):
    kind: Literal["low_air"] = "low_air"


class AirSwapped(UnitEvent):
    kind: Literal["air_swapped"] = "air_swapped"


class BackingOut(UnitEvent):
    kind: Literal["backing_out"] = "backing_out"
    hazard: Hazard
    cause: Phrase


class MaydayCall(PlaceEvent):
    """Location, unit, name, air and assignment, and the resources that are needed."""

    trouble: Trouble
    air_share: float
    name: Phrase | None = None
    activity: Phrase | None = None
    needs: tuple[Phrase, ...] = ()


class Mayday(MaydayCall):
    kind: Literal["mayday"] = "mayday"


class MaydayRepeated(MaydayCall):
    kind: Literal["mayday_repeated"] = "mayday_repeated"


class UnitDispatched(UnitEvent):
    kind: Literal["unit_dispatched"] = "unit_dispatched"
    seconds: float


class UnitDelayed(UnitEvent):
    kind: Literal["unit_delayed"] = "unit_delayed"
    seconds: float


class UnitArrived(UnitEvent):
    kind: Literal["unit_arrived"] = "unit_arrived"


class TeamFormed(UnitEvent):
    kind: Literal["team_formed"] = "team_formed"
    members: int


class Par(UnitEvent):
    kind: Literal["par"] = "par"
    content: Phrase | None
    """None if no one answers."""


class Report(UnitEvent):
    kind: Literal["report"] = "report"
    content: Phrase | None
    """None if no one answers."""
    target: str | None = None


class Volunteered(PlaceEvent):
    """Something that a crew reports without being asked."""

    kind: Literal["volunteered"] = "volunteered"
    finding: Finding
    is_extension: bool = False
    """The fire that was found is not where it began."""


class HeldUp(UnitEvent):
    """A crew says why it is getting nowhere."""

    kind: Literal["held_up"] = "held_up"
    content: Phrase


class ApparatusPlaced(UnitEvent):
    kind: Literal["apparatus_placed"] = "apparatus_placed"
    target: str | None
    """None if it is staged a block away."""
    staged: bool = False
    blocked_by: tuple[str, ...] = ()
    """Those that kept it from the place that was meant."""


class LineExtended(UnitEvent):
    kind: Literal["line_extended"] = "line_extended"
    length_m: float


class FanChanged(PlaceEvent):
    kind: Literal["fan_changed"] = "fan_changed"
    running: bool


class Relieved(PlaceEvent):
    """The target has handed its work to the unit."""

    kind: Literal["relieved"] = "relieved"
    took_line: bool


class RehabChanged(UnitEvent):
    kind: Literal["rehab_changed"] = "rehab_changed"
    resting: bool


class CommandTransferred(UnitEvent):
    kind: Literal["command_transferred"] = "command_transferred"
    positions: tuple[Phrase, ...]
    """Where each unit is, as the new commander reads it back."""


class DivisionAssigned(PlaceEvent):
    """The unit's officer leads the target, a division or group."""

    kind: Literal["division_assigned"] = "division_assigned"
    units: tuple[str, ...]
    on_scene: bool = True


class SideSeen(Event):
    kind: Literal["side_seen"] = "side_seen"
    target: str


class CollapseWarning(PlaceEvent):
    kind: Literal["collapse_warning"] = "collapse_warning"
    sagging: StructuralPart


class Collapse(Event):
    kind: Literal["collapse"] = "collapse"
    target: str
    part: StructuralPart


class ExposureHarmed(Event):
    kind: Literal["exposure_scorched", "exposure_smoking", "exposure_ignited", "exposure_burnt"]
    target: str
    neighbour: str
    content: Phrase


class DispatchAnswered(Event):
    kind: Literal["dispatch"] = "dispatch"
    content: Phrase


class Timer(Event):
    kind: Literal["timer"] = "timer"


class FireOut(Event):
    kind: Literal["fire_out"] = "fire_out"


class HouseLost(Event):
    kind: Literal["house_lost"] = "house_lost"


class Injected(Event):
    kind: Literal["injected"] = "injected"
    task: str
    target: str | None


class BranchChanged(Event):
    kind: Literal["branch_changed"] = "branch_changed"
    source: str
    branch: str
    exact: bool


AnyEvent = Annotated[
    OrderAccepted | OrderRefused | TaskStarted | TaskDone | TaskCancelled | TaskFailed
    | OpeningChanged | WaterOn | WaterOff | TankEmpty | SupplyLost | HoseBurst
    | RoomSearched | VictimReported | VictimFound | FirefighterFound | VictimRescued
    | FirefighterRescued | PatientTreated | RitReady | LowAir | AirSwapped | BackingOut
    | Mayday | MaydayRepeated | UnitDispatched | UnitDelayed | UnitArrived | TeamFormed
    | Par | Report | SideSeen | CollapseWarning | Collapse | ExposureHarmed | DispatchAnswered
    | Timer | FireOut | HouseLost | Injected | BranchChanged
    | OrderReleased | OrderLapsed | OrderQuestioned | Volunteered | HeldUp | ApparatusPlaced
    | LineExtended | FanChanged | Relieved | RehabChanged | CommandTransferred | DivisionAssigned
    | OrderConfirmed | Misheard,
    Field(discriminator="kind"),
]  # fmt: skip
EVENT_KINDS: dict[str, type[Event]] = {
    kind: model
    for model in get_args(get_args(AnyEvent)[0])
    for kind in get_args(model.model_fields["kind"].annotation)
}
