"""What the host says to its clients, and does for them. There is no socket or clock here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pydantic import ValidationError

from fireground.drills.officer.adviser import Adviser
from fireground.drills.officer.commander import ReferenceOfficer
from fireground.exercise.operations import TICKS_A_SECOND
from fireground.exercise.orders import MAX_ORDER_CHARACTERS, Transmission
from fireground.net import menu
from fireground.net import messages as say
from fireground.net.join_codes import JoinCodes
from fireground.net.withholding import TITLE, Withholding, without_the_answer
from fireground.radio.exercise import RadioExercise
from fireground.radio.phrasing.log import LogEntry
from fireground.radio.script import TimedOrder
from fireground.review.coach import Coach
from fireground.review.record.database import RecordWriteError
from fireground.review.record.inputs import Input
from fireground.review.record.recorder import STATUS_EVERY_TICKS, Recorder
from fireground.review.record.setting import Setting
from fireground.scenario.injects import Inject

if TYPE_CHECKING:
    from fireground.net.voice_traffic import VoiceTraffic

LOG_FOR_LATECOMERS = 500
FRAMES_FOR_LATECOMERS = 14
LONGEST_ENTRY_S = 30
_FRAMES_KEPT_S = 120
_STATUS_WHILE_HELD_S = 0.25
_NO_VOICE = "This exercise was started without voice."
_OFFICER_COMMANDS = "The reference officer has command."
_WHAT_TO_DO: dict[say.PauseCause, str] = {
    "disk_full": "Free some space, then resume.",
    "locked": "Close that program, then resume.",
    "moved": "Put it back and resume, or just resume to have it written afresh.",
    "unwritable": "Check that its disk is connected and has room, then resume.",
}


class Pause(NamedTuple):
    """Why the clock stands until someone resumes it."""

    cause: say.PauseCause
    words: str


_BY_THE_INSTRUCTOR = Pause("instructor", "The instructor has paused the exercise.")


@dataclass(eq=False)
class Client:
    """One connected client."""

    send: Callable[[bytes], None]
    role: say.Role | None = None
    peer: str = ""
    subscribed: bool = False
    has_drawn: bool = False
    listens: bool = False


class ExerciseHost:
    """Runs one exercise for its clients, and decides what each role may do and know."""

    def __init__(
        self,
        exercise: RadioExercise,
        recorder: Recorder,
        join_codes: JoinCodes | None = None,
        guide: Sequence[TimedOrder] = (),
        voice: "VoiceTraffic | None" = None,
    ) -> None:
        self.exercise, self.join_codes, self.voice = exercise, join_codes, voice
        self.clients: list[Client] = []
        self.speed, self._stopped = 1, False
        self._recorder, self._locked = recorder, recorder.options.locked
        guided = recorder.options.mode == "guided"
        self._coach = Coach(exercise, Adviser(exercise).next_step, guide, guided, bool(voice))
        self._officer = ReferenceOfficer(exercise) if recorder.options.commander else None
        self._withholding = Withholding(exercise) if self._locked else None
        self._told = {sees_all: len(self._log(sees_all)) for sees_all in (True, False)}
        self._pause: Pause | None = None
        self._failure_told = False
        self._waited_s = 0.0
        self._joined: set[str] = set()
        if solver_process := exercise.fire.solver_process:
            solver_process.start()

    @property
    def ended(self) -> bool:
        """By the instructor, or by reaching the time that was set."""
        ends_at_s = self._recorder.options.ends_at_s
        return self._stopped or (ends_at_s is not None and self.exercise.scene.t >= ends_at_s)

    def hear(self, client: Client, line: bytes) -> None:
        if not line.strip():
            return
        try:
            request = say.REQUESTS.validate_json(line)
        except ValidationError as error:
            self._reply(client, say.Error(reason=_fault(error, 1)))
            return
        if isinstance(request, say.Hello):
            self._greet(client, request)
        elif client.role is None:
            self._reply(client, say.Error(reason="Send hello first."))
        elif isinstance(request, say.Subscribe):
            self._subscribe(client)
        elif isinstance(request, say.Drawn):
            client.has_drawn = True
        elif isinstance(request, say.Listen):
            client.listens = True
        elif isinstance(request, say.Talk):
            self._receive_sound(client, request)
        elif isinstance(request, say.AskObjections):
            reasons = {} if self._locked else menu.objections(self.exercise, request.unit)
            self._reply(client, say.Objections(unit=request.unit, reasons=reasons))
        elif isinstance(request, say.Look):
            if (
                client.role == "trainee"
                and request.side not in self.exercise.scene.command.sides_seen
            ):
                self._act(self._input("look", request.side))
        else:
            refusal = self._carry_out(client, request)
            accepted = say.Accepted(id=request.id)
            self._reply(client, say.Refused(id=request.id, reason=refusal) if refusal else accepted)
        self._tell_events()

    def attend_to_voice(self, now: float) -> None:
        """Act on what has been recognised, and send what is to be played. `now` is in seconds."""
        if not self.voice:
            return
        for heard in self.voice.take_heard(self._transmit):
            for client in (client for client in self.clients if client.role):
                self._reply(client, heard)
            self._tell_events()
        # Two windows on one machine would echo. A console is the steadier, as it draws little.
        views_first = sorted(self.clients, key=lambda client: not client.subscribed)
        listeners = {client.peer: client for client in views_first if client.listens}
        for message in self.voice.advance(now, bool(listeners)):
            for client in listeners.values():
                self._reply(client, message)

    def hold_for_class(self) -> None:
        """So that everyone can join before the fire goes on."""
        self._hold(_BY_THE_INSTRUCTOR)

    def is_held(self) -> bool:
        return self._pause is not None or self._coach.is_waiting() or self.exercise.fire_is_late()

    def wait(self, seconds: float) -> None:
        """The clock has been held this much longer."""
        before, self._waited_s = self._waited_s, self._waited_s + seconds
        if int(before / _STATUS_WHILE_HELD_S) != int(self._waited_s / _STATUS_WHILE_HELD_S):
            self.send_status()

    def note_suspension(self, seconds: float) -> None:
        """The host's computer was asleep or frozen for so long, and the fire stood still."""
        self._recorder.note(self._input("suspended", f"{seconds:.1f}"))
        self._save()

    def tick(self) -> None:
        if self._waited_s:
            self._recorder.note(self._input("wait", f"{self._waited_s:.2f}"))
            self._waited_s = 0.0
        if self._officer and (advice := self._officer.speak()):
            self._take_order(advice.words, None)
        self.exercise.tick()
        self._recorder.keep_up()
        self._tell_events()
        second, between = divmod(self.exercise.scene.ticks, TICKS_A_SECOND)
        if not between:
            # A second ahead, so that a view can blend toward it.
            frame = say.as_line(self._frame(second + 1))
            for client in (client for client in self.clients if client.subscribed):
                client.send(frame)
            if (failure := self.exercise.fire.failure) and not self._failure_told:
                self._failure_told = True
                words = (
                    f"The fire solver has stopped: {failure}. The record is safe. "
                    "Resume to go on with the nearest baked branch."
                )
                self._hold(Pause("solver", words))
            self._save()
            # The record has them, and the solver's would otherwise grow by megabytes a minute.
            self.exercise.fire.forget_before(second - _FRAMES_KEPT_S)
        self.send_status(subscribers_only=between % STATUS_EVERY_TICKS != 0)

    def send_status(self, subscribers_only: bool = False) -> None:
        """Also while the clock is held, so that clients know that the host is alive."""
        lines: dict[tuple[bool, bool], bytes] = {}
        for client in self.clients:
            if client.subscribed or (client.role and not subscribers_only):
                kind = (client.role == "instructor", self._locked and client.subscribed)
                if kind not in lines:
                    lines[kind] = say.as_line(self._status(*kind))
                client.send(lines[kind])

    def _hold(self, pause: Pause) -> None:
        if pause != self._pause:
            self._pause = pause
            self._recorder.note(self._input("pause", pause.words))

    def _hold_for(self, error: RecordWriteError) -> str:
        self._hold(pause := Pause(error.fault, f"{error} {_WHAT_TO_DO[error.fault]}"))
        return pause.words

    def _save(self, afresh: bool = False) -> str | None:
        """Returns why it could not."""
        try:
            self._recorder.commit_anywhere() if afresh else self._recorder.commit()
        except RecordWriteError as error:
            return self._hold_for(error)
        return None

    def _input(self, kind: str, text: str) -> Input:
        return Input(self.exercise.scene.ticks, kind, text)

    def _store(self, given: Input) -> str | None:
        """Nothing is acted on until it is on disk. Returns why it could not be put there."""
        self._recorder.note(given)
        try:
            self._recorder.commit(inputs_pending=1)
        except RecordWriteError as error:
            self._recorder.forget_input()
            return self._hold_for(error)
        return None

    def _take_order(self, text: str, began_s: float | None) -> str | None:
        return self._transmit(self.exercise.radio.understand(text, began_s))

    def _receive_sound(self, client: Client, talk: say.Talk) -> None:
        if self.voice and not self._officer:
            why = self.voice.receive(client, talk)
        else:
            why = None if talk.part else _OFFICER_COMMANDS if self.voice else _NO_VOICE
        if why:
            self._reply(client, say.Heard(answer=why, lost=True))

    def _transmit(self, transmission: Transmission) -> str | None:
        if unsaved := self._store(Input.order(self.exercise.scene.ticks, transmission)):
            return unsaved
        refused = self.exercise.take(transmission)
        self._save()
        if refused is None:
            return None
        told = self._withholding.discovery.as_heard(refused) if self._withholding else refused
        return self.exercise.wording.reason(told)

    def _act(self, given: Input) -> str | None:
        if unsaved := self._store(given):
            return unsaved
        cause = given.act_on(self.exercise)
        self._save()
        return self.exercise.wording.words(cause) if cause else None

    def _carry_out(self, client: Client, request: say.Asked) -> str | None:
        if isinstance(request, say.GiveOrder):
            if self._officer:
                return _OFFICER_COMMANDS
            now = self.exercise.scene.t
            began_s = (
                None
                if request.began_s is None
                else min(max(request.began_s, now - LONGEST_ENTRY_S, 0), now)
            )
            # One character over the limit is enough to be refused, and no more need be stored.
            return self._take_order(request.text[: MAX_ORDER_CHARACTERS + 1], began_s)
        if isinstance(request, say.Correct):
            if client.role == "trainee":
                return "Only an operator or an instructor may correct a transmission."
            if not self.voice:
                return _NO_VOICE
            return self.voice.correct(request.utterance, request.text.strip(), self._transmit)
        mishap = isinstance(request, say.Resume) and self._pause != _BY_THE_INSTRUCTOR
        if client.role != "instructor" and not mishap:
            return f"Only an instructor may send {request.type}."
        if self._locked and isinstance(request, say.Inject | say.Speed):
            return "An assessment runs at real time, with only the injects that its scenario has."
        match request:
            case say.Inject():
                try:
                    inject = Inject(**request.model_dump(exclude={"type", "id"}, exclude_none=True))
                except ValidationError as error:
                    return _fault(error, 0)
                return self._act(self._input("inject", inject.model_dump_json()))
            case say.Resume():
                paused, self._pause = self._pause, None
                if paused is None:
                    return "The exercise is not paused."
                return self._save(afresh=paused.cause == "moved")
            case say.Bookmark():
                return self._act(self._input("bookmark", request.note))
            case say.Speed():
                self.speed = request.times
                return self._act(self._input("speed", str(request.times)))
            case say.Pause():
                self._hold(self._pause or _BY_THE_INSTRUCTOR)
            case say.End():
                self._stopped = True
        return None

    def _greet(self, client: Client, hello: say.Hello) -> None:
        objection = None
        if hello.protocol != say.PROTOCOL:
            objection = f"This host speaks protocol {say.PROTOCOL}."
        elif client.role is not None:
            objection = "A client says hello once."
        elif self.join_codes:
            objection = self.join_codes.objection(client.peer, hello.role, hello.code)
        if objection:
            self._reply(client, say.Error(reason=objection))
            return
        client.role, scene = hello.role, self.exercise.scene
        self._note_joining(client)
        log = self._log(sees_all := hello.role == "instructor")[: self._told[sees_all]]
        heard = [entry for entry in log if self._may_hear(client, entry)]
        welcome = say.Welcome(
            role=hello.role,
            mode=self._recorder.options.mode,
            title=scene.scenario.spec.title,
            briefing=scene.scenario.spec.briefing,
            units={unit.id: unit.name for unit in self.exercise.status().units},
            tasks=menu.crew_choices(scene),
            announcements=menu.command_choices(scene),
            plan=menu.plan_of(scene),
            log=[say.Event(**dict(entry)) for entry in heard[-LOG_FOR_LATECOMERS:]],
            codes=self.join_codes.codes if self.join_codes and sees_all else {},
            local_only=not self.join_codes or self.join_codes.local_only,
            voice=bool(self.voice),
        )
        if self._withholding and not sees_all:
            known = self._withholding.plan()
            welcome.title, welcome.briefing = TITLE, scene.scenario.spec.dispatch
            welcome.plan, welcome.tasks = known.plan, known.tasks
        self._reply(client, welcome)
        self._reply(client, self._status(sees_all))

    def _note_joining(self, client: Client) -> None:
        """Each role and address is noted once, so that rejoining cannot swell the record."""
        who = f"{client.role} at {client.peer}"
        if self._locked and who not in self._joined:
            self._joined.add(who)
            self._recorder.note(self._input("joined", who))

    def _subscribe(self, client: Client) -> None:
        if client.subscribed:
            return
        client.subscribed, scene, seconds = True, self.exercise.scene, self.exercise.fire.seconds
        setting = Setting.of(scene.scenario, scene.case, self._locked)
        if self._withholding and client.role != "instructor":
            setting = without_the_answer(setting)
        self._reply(client, say.SettingMessage(**dict(setting)))
        ahead = min(int(scene.t) + 1, seconds[-1])
        for second in range(max(seconds[0], ahead - FRAMES_FOR_LATECOMERS), ahead + 1):
            self._reply(client, self._frame(second))

    def _status(self, everything: bool, for_a_view: bool = False) -> say.StatusMessage:
        late = self._waited_s >= _STATUS_WHILE_HELD_S and not self._coach.is_waiting()
        waiting = "Waiting for the fire solver." if late else None
        status = self.exercise.status(everything)
        if self._withholding and not everything:
            status = self._withholding.discovery.as_known(status, for_a_view)
        return say.StatusMessage(
            **dict(status),
            held=self._pause.words if self._pause else waiting,
            paused_by=self._pause.cause if self._pause else None,
            paused=self._pause is not None,
            speed=self.speed,
            keyed=bool(self.voice and self.voice.keyed),
            hint=None if self._locked else self._hint(),
            truth=self.exercise.truth() if everything else None,
        )

    def _hint(self) -> str | None:
        return self._officer.reason if self._officer else self._coach.hint()

    def _frame(self, second: int) -> say.FrameMessage:
        segment, number = self.exercise.fire.locate(second)
        frame_file = segment.frame_file
        return say.FrameMessage(
            t=second, scales=frame_file.header.scales, packed=frame_file.packed_frame(number)
        )

    def _log(self, sees_all: bool) -> Sequence[LogEntry]:
        return self._withholding.log if self._withholding and not sees_all else self.exercise.log

    def _may_hear(self, client: Client, event: LogEntry) -> bool:
        return client.role == "instructor" or event.kind != "injected"

    def _tell_events(self) -> None:
        hearing = {
            sees_all: [c for c in self.clients if c.role and (c.role == "instructor") == sees_all]
            for sees_all in self._told
        }
        if self._withholding and self._withholding.discovery.update():
            plan = self._withholding.plan()
            for client in hearing[False]:
                self._reply(client, plan)
        for sees_all, clients in hearing.items():
            log = self._log(sees_all)
            for event in log[self._told[sees_all] :]:
                line = say.as_line(say.EventMessage(**dict(event)))
                for client in (client for client in clients if self._may_hear(client, event)):
                    client.send(line)
            self._told[sees_all] = len(log)
        if self.voice:
            withheld = self._withholding
            self.voice.speak_of(withheld.discovery.heard if withheld else self.exercise.events)

    def _reply(self, client: Client, message: say.Reply) -> None:
        client.send(say.as_line(message))


def _fault(error: ValidationError, depth: int) -> str:
    first = error.errors()[0]
    where = "".join(f"{key}: " for key in first["loc"][depth : depth + 1])
    return f"{where}{first['msg']}"[:300]
