"""The launcher's check that speech works: the models, the microphone, and one order heard."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile
from PyQt5.QtCore import QProcess, Qt, QTimer
from PyQt5.QtGui import QHideEvent, QShowEvent
from PyQt5.QtWidgets import (
    QDialog,
    QFileDialog,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from fireground.console.launcher.background import BackgroundCommands
from fireground.console.notices import Notice
from fireground.errors import InputError
from fireground.net.handset import TAIL_S, loudness
from fireground.radio.speech import models
from fireground.radio.speech.devices import Loudspeaker, Microphone, close_all
from fireground.radio.speech.sound import LONGEST_S, RATE, Sound

LINE = "Engine 1, stretch a line to the front door."
_MEANT = [("E1", "stretch", "front_door")]
_METER_MS, _METER_STEPS = 50, 100
_CLIPS_AT, _MOST_CLIPPED, _TOO_QUIET = 0.99, 0.005, 0.02


class MicrophoneCheck(QDialog):
    """Takes the user from no models to one order that has been heard right."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.models, self.device, self.verdict = Notice(), Notice(), Notice()
        self.commands, self.level = BackgroundCommands(), QProgressBar()
        self.fetch, self.copy = QPushButton("Download them"), QPushButton("Copy from a folder…")
        self.talk, self.go = QPushButton("Hold to talk"), QPushButton("Start the exercise")
        self.worked = False
        self._microphone: Microphone | None = None
        self._loudspeaker: Loudspeaker | None = None
        self._kept: list[Sound] | None = None
        self._scratch = TemporaryDirectory(prefix="fireground-")
        # On Windows the recogniser's library does not load into a process that has Qt's.
        self._hearing, self._meter = QProcess(self), QTimer(self)
        self._hearing.finished.connect(self._judge)
        self._meter.timeout.connect(self._listen)
        self._tail = QTimer(self)
        self._tail.setSingleShot(True)
        self._tail.timeout.connect(self._end)
        self.fetch.clicked.connect(lambda: self._get_models([]))
        self.copy.clicked.connect(self._copy_models)
        self.talk.pressed.connect(self._begin)
        self.talk.released.connect(lambda: self._tail.start(round(1000 * TAIL_S)))
        self.go.clicked.connect(self.accept)
        self._lay_out()

    def showEvent(self, event: QShowEvent | None) -> None:  # noqa: N802 - Qt's name
        if not self._microphone:
            try:
                self._microphone = Microphone()
                self._microphone.keep()
                self.device.say(f"The system's microphone is called “{self._microphone.name}”.")
                self._meter.start(_METER_MS)
                self._loudspeaker = Loudspeaker()
            except InputError as error:
                self.device.say(str(error), "bad")
        self._refresh()

    def hideEvent(self, event: QHideEvent | None) -> None:  # noqa: N802
        self._meter.stop()
        close_all(self._microphone, self._loudspeaker)
        self._microphone = self._loudspeaker = self._kept = None

    def _refresh(self) -> None:
        if lacking := models.missing():
            size = models.megabytes(lacking)
            self.models.say(f"Speech needs {size} MB of models, which are fetched once.", "warning")
        else:
            self.models.say("The speech models are on this computer.", "good")
        for button in (self.fetch, self.copy):
            button.setVisible(bool(lacking))
        self.talk.setEnabled(bool(self._microphone) and not lacking)
        self.go.setEnabled(not lacking)
        self.talk.setFocus()

    def _copy_models(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "The folder that holds the models"):
            self._get_models([f"--from={folder}"])

    def _get_models(self, flags: list[str]) -> None:
        if not self.commands.running:
            self.commands.run("Getting the speech models.", ["models", *flags], self._refresh)

    def _listen(self) -> None:
        if self._microphone and len(sound := self._microphone.take()):
            self.level.setValue(round(_METER_STEPS * loudness(sound)))
            if self._kept is not None:
                self._kept.append(sound)

    def _begin(self) -> None:
        # A key that is held down may repeat, as a release and a press with no time between.
        self._tail.stop()
        if self._kept is not None:
            return
        if self._loudspeaker:
            self._loudspeaker.hush()
        self._kept = []
        self.verdict.say("Speak now.")

    def _end(self) -> None:
        self._listen()
        kept, self._kept = self._kept, None
        if kept is None or self._hearing.state() != QProcess.ProcessState.NotRunning:
            return
        sound = np.concatenate([np.zeros(1, np.float32), *kept])[: LONGEST_S * RATE]
        if self._loudspeaker:
            self._loudspeaker.play(sound)
        if fault := level_fault(sound):
            self.verdict.say(fault, "warning")
            return
        soundfile.write(path := Path(self._scratch.name) / "check.wav", sound, RATE)
        self.verdict.say("This is how you sound. The recogniser is starting…")
        command = ["-m", "fireground", "hear", "ranch", str(path), "--json"]
        self._hearing.start(sys.executable, command)

    def _judge(self, code: int) -> None:
        (Path(self._scratch.name) / "check.wav").unlink(missing_ok=True)
        if code:
            said = self._hearing.readAllStandardError().data().decode(errors="replace")
            self.verdict.say(said.rpartition("Error: ")[2][-400:], "bad")
            return
        (result,) = json.loads(self._hearing.readAllStandardOutput().data())["results"]
        heard = f"Heard: “{result['heard']}”"
        if [(o["unit"], o["task"], o["target"]) for o in result["orders"]] == _MEANT:
            self.worked = True
            self.verdict.say(f"{heard} That is right, so you are ready.", "good")
        else:
            advice = "Try again nearer the microphone, and hold the key until you have finished."
            wrong = f"{heard} That is not the order above."
            fault = wrong if result["heard"] else "No words were heard."
            self.verdict.say(f"{fault} {advice}", "warning")

    def _lay_out(self) -> None:
        self.setWindowTitle("Microphone check")
        asking, getting, column = Notice(), QHBoxLayout(), QVBoxLayout(self)
        asking.say(f"Hold the space bar or the button down, and say:\n“{LINE}”", "hint")
        self.level.setRange(0, _METER_STEPS)
        self.level.setValue(0)
        self.level.setTextVisible(False)
        self.level.setAccessibleName("Microphone level")
        self.talk.setObjectName("main")
        self.verdict.setMinimumHeight(56)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        getting.addWidget(self.models, stretch=1)
        for button in (self.fetch, self.copy):
            getting.addWidget(button)
        column.setSpacing(10)
        column.addLayout(getting)
        for widget in (self.commands, self.device, self.level, asking, self.talk, self.verdict):
            column.addWidget(widget)
        column.addWidget(self.go, alignment=Qt.AlignmentFlag.AlignRight)
        self.setMinimumWidth(640)


def level_fault(sound: Sound) -> str | None:
    if not sound.any():
        return "Only silence came. Unmute the microphone, and let programs use it."
    if np.abs(sound).max() < _TOO_QUIET:
        return "That was very quiet. Come nearer, or turn the microphone up in the sound settings."
    if np.mean(np.abs(sound) > _CLIPS_AT) > _MOST_CLIPPED:
        return "That was so loud that it was distorted. Turn the microphone down, and try again."
    return None
