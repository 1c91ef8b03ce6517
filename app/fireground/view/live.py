"""The window on a running exercise, for a trainee or an instructor."""

from collections import deque

from fireground.exercise.places import place_at
from fireground.net import messages as say
from fireground.net.link import Address, Link, Lost
from fireground.radio.phrasing.log import LogEntry
from fireground.scenario.house import SIDES
from fireground.view.display import ExerciseDisplay
from fireground.view.playhead import Playhead, ReceivedFrames
from fireground.view.render.detail import Quality
from fireground.view.ui.leaving import CLOSE_REQUESTED, LeavingQuestion
from fireground.view.ui.overlay import CAPTION_S, PREPARING, Overlay, on_the_radio
from fireground.view.ui.talking import PushToTalk
from fireground.view.window import Window

_SLOW_FRAMES = 1
"""The first frame compiles the shaders."""


class LiveView:
    """The 3D view of a running exercise, fed by its host's messages."""

    def __init__(self, window: Window, link: Link) -> None:
        self._window, self._link, self.overlay = window, link, Overlay(window.base)
        self.overlay.notice.say(f"Waiting for the host at {link.address}")
        self.display: ExerciseDisplay | None = None
        self.playhead = Playhead()
        self._frames: ReceivedFrames | None = None
        self._role, self._refusal, self._held = "trainee", "", False
        self._side = ""
        self._coming: deque[LogEntry] = deque()
        self._heard: deque[LogEntry] = deque(maxlen=3)
        self._joined, self._frames_drawn = False, 0
        self.leaving = LeavingQuestion(window.base, lambda: self._joined, window.close)
        self.talking, self._keyed = PushToTalk(window.base, link), False

    def frame(self, wall_s: float) -> None:
        for message in self._link.news():
            self._handle(message)
            self.talking.handset.handle(message)
        self.talking.update()
        if not (self.display and self.playhead.statuses):
            return
        moment = self.playhead.advance(wall_s)
        # Sirens and pumps from the loudspeaker would go straight into the microphone.
        silent = self._held or self._keyed or self.talking.handset.transmitting
        self.display.draw(moment, wall_s, self._window.detail, silent=silent)
        self._frames_drawn += 1
        if self._frames_drawn == _SLOW_FRAMES + 1:
            self.overlay.notice.unsay(PREPARING)
            self._link.send(say.Drawn())
        self._tell_side(self.display)
        # Events wait for the picture, so that glass is heard as it is seen to break.
        while self._coming and self._coming[0].t <= moment.t:
            self.display.hear(event := self._coming.popleft(), moment)
            if on_the_radio(event):
                self._heard.append(event)
        self.overlay.radio.say("\n".join(e.text for e in self._heard if moment.t - e.t < CAPTION_S))

    def _tell_side(self, display: ExerciseDisplay) -> None:
        """The host credits a trainee's own walk round the house."""
        viewer = display.viewer
        side = place_at(display.scene.house, (*viewer.view.eye[:2], 0))
        if side in SIDES and side != self._side and not viewer.orbiting:
            self._side = side
            self._link.send(say.Look.model_validate({"side": side}))

    def _handle(self, message: say.Reply | Lost) -> None:
        match message:
            case Lost():
                gone = f"The host has gone. Waiting for it at {self._link.address}"
                self.overlay.notice.say(self._refusal or gone)
                self._held, self._joined = True, False
            case say.Error() if self._refusal and not self.display:
                pass  # What follows a refused hello is refused too, for a less useful reason.
            case say.Error():
                self._refusal = message.reason
                self.overlay.notice.say(message.reason)
            case say.Welcome():
                self._role, self._refusal, self._joined = message.role, "", True
            case say.SettingMessage():
                self._begin(message)
            case say.StatusMessage():
                self._held, self._keyed = bool(message.held), message.keyed
                preparing = PREPARING if self._frames_drawn < _SLOW_FRAMES else ""
                self.overlay.notice.say(self._refusal or message.held or preparing)
                self.overlay.hint.say(message.hint or "" if self._role == "trainee" else "")
                self.playhead.statuses.append(message)
            case say.FrameMessage() if self._frames:
                self._frames.add(message)
            case say.EventMessage():
                self._coming.append(message)

    def _begin(self, setting: say.SettingMessage) -> None:
        """A new host may be running another exercise."""
        if self.display:
            self.display.close()
        self._frames, self.playhead = ReceivedFrames(setting.case.grid), Playhead()
        self._side, self._frames_drawn = "", 0
        self._coming.clear()
        self._heard.clear()
        self.overlay.announce(PREPARING)
        window, privileged = self._window, self._role == "instructor"
        self.display = ExerciseDisplay(
            window.base, self.overlay, setting, self._frames, window.detail, privileged
        )


def run_view(
    address: Address,
    size: tuple[int, int] | None,
    quality: Quality | None,
    role: say.Role = "trainee",
    code: str | None = None,
) -> None:
    window = Window(size, quality)
    window.base.win.set_close_request_event(CLOSE_REQUESTED)
    window.run(LiveView(window, Link(address, role, subscribe=True, code=code)).frame)
