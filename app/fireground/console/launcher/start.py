"""Choosing a scenario and how to run it."""

import random
from pathlib import Path

from PyQt5.QtCore import Qt, pyqtSignal
from PyQt5.QtGui import QPixmap
from PyQt5.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from fireground.console.instructor import WINDS
from fireground.console.notices import Notice
from fireground.errors import InputError
from fireground.review.record.options import MAX_NAME_CHARACTERS
from fireground.scenario.scenario import SCENARIO_FILE
from fireground.scenario.spec import SCENARIO_VERSION, ScenarioSpec
from fireground.settings import SettingsFile
from fireground.us_units import M_PER_S_A_MPH

_PICTURE = (480, 270)
MODES = {
    "Practice, with hints": "practice",
    "Guided, step by step": "guided",
    "Assessment, locked": "assessment",
}
SEATING = ("--voice", "--instructor", "--listen")
"""The choices that say who sits where, and change nothing in the exercise."""
_WINDS = {"As the scenario has it": None, **WINDS}
_LIGHTS = {"As the scenario has it": None, "Day": "day", "Dusk": "dusk", "Night": "night"}


def chooser(choices: dict[str, str] | dict[str, str | None] | dict[str, int | None]) -> QComboBox:
    box = QComboBox()
    for words, value in choices.items():
        box.addItem(words, value)
    return box


class StartPage(QWidget):
    """The launcher's page for choosing a scenario and starting it."""

    started = pyqtSignal()

    def __init__(self, first_time: bool) -> None:
        super().__init__()
        self.scenarios, self._picture, self.briefing = QListWidget(), QLabel(), Notice()
        self.candidate, self.mode = QComboBox(), chooser(MODES)
        self.wind, self.mph, self.light, self.seed = (
            chooser(_WINDS),
            QSpinBox(),
            chooser(_LIGHTS),
            QSpinBox(),
        )
        self.voice, self.microphone = QCheckBox("Alone, by voice"), QPushButton("Microphone check…")
        self.voice.setToolTip("Hold Space to speak your orders, and hear the crews answer.")
        self.desk = QCheckBox("Instructor's desk on this console")
        self.classroom = QCheckBox("Let other machines join, with codes")
        self.start, self.open, self.draw, self.edit = map(
            QPushButton, ("&Start", "Open a folder…", "Draw a house…", "Edit this house…")
        )
        self.open_file, self.save_file = (
            QPushButton("Open a file…"),
            QPushButton("Save as one file…"),
        )
        self.candidate.setEditable(True)
        if typed := self.candidate.lineEdit():
            typed.setMaxLength(MAX_NAME_CHARACTERS)
            typed.setPlaceholderText("Type a name")
        self.scenarios.setWordWrap(True)
        self.scenarios.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.seed.setToolTip(
            "Any number. It decides matters of luck, such as who is at home.\n"
            "Keep it the same to give everyone the same exercise."
        )
        self.desk.setToolTip("Adds pause, speed and surprises, and shows where everyone is.")
        self.classroom.setToolTip("This computer becomes the instructor's, and shows everything.")
        self.mode.setCurrentIndex(int(first_time))
        self.mph.setRange(0, 44)
        self.mph.setValue(15)
        self.mph.setSuffix(" mph")
        self.mph.setEnabled(False)
        self.wind.currentIndexChanged.connect(lambda index: self.mph.setEnabled(index > 0))
        self.seed.setRange(0, 999_999)
        self.seed.setValue(0 if first_time else random.randrange(1000))
        self.start.setObjectName("main")
        self.start.clicked.connect(self.started)
        self.scenarios.currentRowChanged.connect(self.describe)
        self._lay_out()

    @property
    def folder(self) -> Path:
        item = self.scenarios.currentItem()
        return Path(item.data(Qt.ItemDataRole.UserRole) if item else "")

    def offer(self, folder: Path) -> None:
        """Add it to the list if it is new, and choose it."""
        items = (self.scenarios.item(row) for row in range(self.scenarios.count()))
        item = next(
            (i for i in items if i and i.data(Qt.ItemDataRole.UserRole) == str(folder)), None
        )
        item = item or QListWidgetItem(self.scenarios)
        item.setText(spec.title if isinstance(spec := _spec(folder), ScenarioSpec) else folder.name)
        item.setData(Qt.ItemDataRole.UserRole, str(folder))
        self.scenarios.setCurrentItem(item)
        self.describe()

    def flags(self) -> list[str]:
        flags = [f"--mode={self.mode.currentData()}", f"--seed={self.seed.value()}"]
        flags.append(f"--candidate={self.candidate.currentText()}")
        if (bearing := self.wind.currentData()) is not None:
            flags.append(f"--wind={self.mph.value() * M_PER_S_A_MPH:.1f},{bearing}")
        if light := self.light.currentData():
            flags.append(f"--time-of-day={light}")
        if self.mode.currentData() == "assessment":
            flags.append("--closed")
        if self.voice.isChecked():
            flags.append("--voice")
        if self.desk.isChecked():
            flags.append("--instructor")
        if self.classroom.isChecked():
            flags.append("--listen=0.0.0.0")
        return flags

    def describe(self) -> None:
        spec = _spec(self.folder)
        self.briefing.say(*((spec, "bad") if isinstance(spec, str) else (spec.briefing, "")))
        pictures = (
            QPixmap(str(self.folder / name)) for name in ("picture.jpg", "picture.png", "plan.png")
        )
        if picture := next((each for each in pictures if not each.isNull()), None):
            smooth = Qt.TransformationMode.SmoothTransformation
            picture = picture.scaled(*_PICTURE, Qt.AspectRatioMode.KeepAspectRatio, smooth)
        self._picture.setPixmap(picture or QPixmap())
        self.edit.setEnabled((self.folder / "plan.toml").is_file())

    def _lay_out(self) -> None:
        left, middle, form, wind, row = (
            QVBoxLayout(),
            QVBoxLayout(),
            QFormLayout(),
            QHBoxLayout(),
            QHBoxLayout(self),
        )
        for widget in (
            self.scenarios,
            self.draw,
            self.edit,
            self.open,
            self.open_file,
            self.save_file,
        ):
            left.addWidget(widget)
        self._picture.setFixedSize(*_PICTURE)
        self.briefing.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.briefing.setFixedWidth(_PICTURE[0])
        middle.addWidget(self._picture)
        middle.addWidget(self.briefing, stretch=1)
        wind.addWidget(self.wind)
        wind.addWidget(self.mph)
        form.addRow("Candidate", self.candidate)
        form.addRow("Run as", self.mode)
        form.addRow("Wind", wind)
        form.addRow("Time of day", self.light)
        form.addRow("Seed", self.seed)
        form.addRow(self.voice, self.microphone)
        for whole in (self.desk, self.classroom, self.start):
            form.addRow(whole)
        for column in (left, middle, form):
            row.addLayout(column)


def _spec(folder: Path) -> ScenarioSpec | str:
    """Or what is wrong with it."""
    try:
        return SettingsFile(folder / SCENARIO_FILE, ScenarioSpec, SCENARIO_VERSION).value
    except InputError as error:
        return str(error)
