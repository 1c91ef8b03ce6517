"""A window that plays a record, with a scrub bar, any camera and the radio log."""

import math
from bisect import bisect
from collections.abc import Callable
from functools import partial

from fireground.clock import minutes
from fireground.review.record import Record
from fireground.view.audio.recorded_voice import RecordedVoice
from fireground.view.display import ExerciseDisplay
from fireground.view.playback import Playback
from fireground.view.render.detail import Quality
from fireground.view.ui import scrubber
from fireground.view.ui.overlay import PREPARING, Overlay, on_the_radio
from fireground.view.window import Window

_HELP = (
    "Space  pause      - +  speed      , .  back or on 5 s      P N  previous or next mark",
    "L  radio log      T  take over from here      G  show me from here",
)
_SKIP_S, _LEAD_IN_S = 5, 2
_LOG_LINES = (4, 10, 0)


class Replay:
    """A record playing in a window, with its keys, scrub bar and radio log."""

    def __init__(self, window: Window, record: Record) -> None:
        self.playback = playback = Playback(record)
        self.taken_over_s: float | None = None
        self.asked_to_be_shown = False
        self._window, self._overlay = window, Overlay(window.base, scrubber.HEIGHT - 0.08)
        self._overlay.announce(PREPARING)
        self.display = ExerciseDisplay(
            window.base,
            self._overlay,
            record.setting,
            record.timeline,
            window.detail,
            True,
            _HELP,
            record.status_at,
        )
        self.display.builder.read_through()
        self._scrubber = scrubber.Scrubber(window.base, playback, record.log)
        self._log = sorted(filter(on_the_radio, record.log), key=lambda event: event.t)
        self.voice = RecordedVoice(record.recordings, playback)
        self._times, self._log_size = [event.t for event in self._log], 0
        keys: dict[tuple[str, ...], Callable[[], None]] = {
            ("space",): playback.toggle,
            ("-",): partial(playback.shift, -1),
            ("=", "+", "shift-="): partial(playback.shift, 1),
            (",", ",-repeat"): lambda: playback.seek(playback.t - _SKIP_S),
            (".", ".-repeat"): lambda: playback.seek(playback.t + _SKIP_S),
            ("p",): partial(self._to_mark, -1),
            ("n",): partial(self._to_mark, 1),
            ("l",): self._resize_log,
            ("t", "shift-t"): self._take_over,
            ("g", "shift-g"): partial(self._take_over, shown=True),
        }
        for names, action in keys.items():
            for name in names:
                window.base.accept(name, action)

    def frame(self, wall_s: float) -> None:
        self._overlay.notice.unsay(PREPARING)
        self._scrubber.update()
        held, said = self._scrubber.held, bisect(self._times, self.playback.t)
        moment = self.playback.advance(0 if held else wall_s)
        self.voice.update(jumped=held or math.isinf(moment.elapsed_s))
        self._overlay.hint.say(self.voice.fault)
        self.display.mouse_is_free = not held
        self.display.draw(moment, wall_s, self._window.detail, silent=held or self.playback.paused)
        now = bisect(self._times, moment.t)
        for event in self._log[said:now]:
            self.display.hear(event, moment)
        latest = self._log[max(0, now - _LOG_LINES[self._log_size]) : now]
        self._overlay.radio.say("\n".join(f"{minutes(e.t)}  {e.text}" for e in latest))

    def _to_mark(self, way: int) -> None:
        starts = [event.t - _LEAD_IN_S for event in self._scrubber.marks]
        # Going back passes over a mark that has only just gone by.
        beyond = [t for t in starts if way * (t - self.playback.t) > (0.01 if way > 0 else 1)]
        self.playback.seek(
            min(beyond, default=self.playback.t) if way > 0 else max(beyond, default=0)
        )

    def _resize_log(self) -> None:
        self._log_size = (self._log_size + 1) % len(_LOG_LINES)

    def _take_over(self, shown: bool = False) -> None:
        self.taken_over_s, self.asked_to_be_shown = self.playback.t, shown
        self._window.close()


def run_replay(
    record: Record, size: tuple[int, int] | None, quality: Quality | None
) -> tuple[float | None, bool]:
    """The time to go on from, if any, and whether the reference officer is to have command."""
    window = Window(size, quality)
    replay = Replay(window, record)
    try:
        window.run(replay.frame)
    finally:
        replay.voice.close()
        replay.display.close()
        window.base.destroy()
    return replay.taken_over_s, replay.asked_to_be_shown
