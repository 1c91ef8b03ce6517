"""What goes over the socket: one JSON object a line. docs/protocol.md describes each message."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt, StrictStr, TypeAdapter

from fireground.exercise.orders import MAX_ORDER_CHARACTERS
from fireground.exercise.samples import Sample
from fireground.exercise.status import Status
from fireground.fire.storage.frame_file import Scales
from fireground.radio.phrasing.log import LogEntry
from fireground.review.record.database import WriteFault
from fireground.review.record.setting import Setting
from fireground.scenario.shapes import Point3, Rect

PROTOCOL = 1
LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 7411
MAX_NOTE_CHARACTERS = 500
CONSOLE_WIDTH = 620
"""The two windows are separate programs, and share a screen by agreeing on this."""
PauseCause = Literal["instructor", "solver"] | WriteFault
"""Anyone may end a pause but an instructor's."""
ANYWHERE = "anywhere"
"""Among a task's places, the order that names none."""
UNREPORTED = "unreported"
"""The kind of a part of a floor's outline, which stands for the rooms in an assessment."""
Role = Literal["operator", "trainee", "instructor"]
RequestId = (
    Annotated[StrictInt, Field(ge=-(2**63), lt=2**63)] | Annotated[StrictStr, Field(max_length=64)]
)
_BYTES_IN_BASE64 = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class Hello(BaseModel):
    """A client's first message, which says its role."""

    type: Literal["hello"] = "hello"
    protocol: StrictInt
    role: Role
    code: Annotated[StrictStr, Field(max_length=64)] | None = None


class GiveOrder(BaseModel):
    """A line for the radio."""

    type: Literal["order"] = "order"
    id: RequestId
    text: StrictStr
    began_s: Annotated[float, Field(allow_inf_nan=False)] | None = None
    """The exercise's time when the operator began to enter it."""


class Inject(BaseModel):
    """An instructor's surprise."""

    type: Literal["inject"] = "inject"
    id: RequestId
    kind: StrictStr
    target: StrictStr | None = None
    seconds: float | None = None
    wind_m_per_s: float | None = None
    wind_from_degrees: float | None = None


class Resume(BaseModel):
    """Start the clock again."""

    type: Literal["resume"] = "resume"
    id: RequestId


class Pause(BaseModel):
    """Stop the clock."""

    type: Literal["pause"] = "pause"
    id: RequestId


class End(BaseModel):
    """End the exercise."""

    type: Literal["end"] = "end"
    id: RequestId


class Speed(BaseModel):
    """Run the clock faster."""

    type: Literal["speed"] = "speed"
    id: RequestId
    times: Annotated[StrictInt, Field(ge=1, le=8)]


class Bookmark(BaseModel):
    """Mark this moment for the debrief."""

    type: Literal["bookmark"] = "bookmark"
    id: RequestId
    note: Annotated[StrictStr, Field(max_length=MAX_NOTE_CHARACTERS)] = ""


class Look(BaseModel):
    """The trainee has come to a side of the house."""

    type: Literal["look"] = "look"
    side: Literal["side_a", "side_b", "side_c", "side_d"]


class AskObjections(BaseModel):
    """Which orders would this unit refuse now?"""

    type: Literal["objections"] = "objections"
    unit: Annotated[StrictStr, Field(max_length=16)]


class Subscribe(BaseModel):
    """Ask for the setting and the frames of fire."""

    type: Literal["subscribe"] = "subscribe"


class Drawn(BaseModel):
    """A view has put the scene on the screen."""

    type: Literal["drawn"] = "drawn"


class Talk(BaseModel):
    """Some of a spoken transmission. The key goes down with part 0, and comes up with `over`."""

    model_config = _BYTES_IN_BASE64

    type: Literal["talk"] = "talk"
    part: Annotated[StrictInt, Field(ge=0)]
    pcm: bytes = b""
    over: bool = False
    broken: bool = False
    """Whether the client lost some of the sound."""


class Listen(BaseModel):
    """Ask for the crews' voices."""

    type: Literal["listen"] = "listen"


class Correct(BaseModel):
    """What a spoken transmission really said."""

    type: Literal["correct"] = "correct"
    id: RequestId
    utterance: StrictInt
    text: Annotated[StrictStr, Field(max_length=MAX_ORDER_CHARACTERS)]


class Heard(BaseModel):
    """What the host made of a spoken transmission."""

    type: Literal["heard"] = "heard"
    utterance: int | None = None
    """Its number, if it had any words."""
    words: str = ""
    answer: str | None = None
    """The question or the refusal that it got."""
    lost: bool = False
    """Whether it was thrown away unheard, so that there is no use in sending more of it."""


class Speech(BaseModel):
    """Some words of a crew or of dispatch, to be played after those before them."""

    model_config = _BYTES_IN_BASE64

    type: Literal["speech"] = "speech"
    speaker: str
    words: str
    pcm: bytes


class Hush(BaseModel):
    """Whoever is speaking has been cut off."""

    type: Literal["hush"] = "hush"


class Event(LogEntry):
    """A line of the radio log."""


class TaskChoice(BaseModel):
    """A button for a task, with the places that it can be done at."""

    id: str
    label: str
    places: list[str]
    key: str | None = None


class PlanPlace(BaseModel):
    """A place on the console's floor plan."""

    id: str
    kind: str
    at: Point3
    box: Rect | None
    """Of a room: low and high X, then Y."""
    doorways: tuple[Point3, ...] = ()
    """Of a room: where its ways through that have no door are."""


class PlanUpdate(BaseModel):
    """In an assessment, the plan and the tasks' places again, once more of the house is known."""

    type: Literal["plan"] = "plan"
    plan: list[PlanPlace]
    tasks: list[TaskChoice]


class Objections(BaseModel):
    """Why a unit would refuse orders now, by task and then by place."""

    type: Literal["objections"] = "objections"
    unit: str
    reasons: dict[str, dict[str, str]]


class Welcome(BaseModel):
    """The answer to a hello: all that a client needs to set itself up."""

    type: Literal["welcome"] = "welcome"
    protocol: int = PROTOCOL
    role: Role
    mode: str
    title: str
    briefing: str
    units: dict[str, str]
    """Call signs, and their names in full."""
    tasks: list[TaskChoice]
    announcements: list[TaskChoice]
    plan: list[PlanPlace]
    log: list[Event]
    """The latest events before this client came."""
    codes: dict[Role, str]
    """A class's join codes, for its instructor."""
    local_only: bool = False
    """No other computer can join."""
    voice: bool = False
    """Whether the host hears and speaks."""


class Accepted(BaseModel):
    """A request has been carried out."""

    type: Literal["accepted"] = "accepted"
    id: RequestId


class Refused(BaseModel):
    """A request has not been carried out."""

    type: Literal["refused"] = "refused"
    id: RequestId
    reason: str


class Error(BaseModel):
    """A line could not be taken as a request."""

    type: Literal["error"] = "error"
    reason: str


class StatusMessage(Status):
    """The scene, and the state of the clock."""

    type: Literal["status"] = "status"
    held: str | None = None
    """Why the clock is not running."""
    paused: bool = False
    """Whether it takes a `resume` to start it."""
    paused_by: PauseCause | None = None
    speed: int = 1
    hint: str | None = None
    keyed: bool = False
    """Whether someone is holding the key to talk."""
    truth: Sample | None = None
    """For an instructor."""


class EventMessage(LogEntry):
    """A line of the radio log, as it happens."""

    type: Literal["event"] = "event"


class SettingMessage(Setting):
    """What a view needs before it can draw."""

    type: Literal["setting"] = "setting"


class FrameMessage(BaseModel):
    """One second of the fire."""

    model_config = _BYTES_IN_BASE64

    type: Literal["frame"] = "frame"
    t: int
    scales: Scales
    packed: bytes


Asked = GiveOrder | Correct | Inject | Pause | Resume | Speed | Bookmark | End
"""Each is accepted or refused."""
Request = Hello | Asked | Look | AskObjections | Subscribe | Drawn | Talk | Listen
Reply = (
    Welcome
    | PlanUpdate
    | Objections
    | Accepted
    | Refused
    | Error
    | StatusMessage
    | EventMessage
    | SettingMessage
    | FrameMessage
    | Heard
    | Speech
    | Hush
)
REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])
REPLIES: TypeAdapter[Reply] = TypeAdapter(Annotated[Reply, Field(discriminator="type")])


def as_line(message: Request | Reply) -> bytes:
    return message.model_dump_json().encode() + b"\n"
