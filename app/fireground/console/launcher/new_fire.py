"""Asking for a generated drill, and starting it."""

import secrets
from collections.abc import Callable
from pathlib import Path

from PyQt5.QtWidgets import QComboBox, QFormLayout, QHBoxLayout, QLineEdit, QPushButton, QWidget

from fireground.console.launcher.background import BackgroundCommands
from fireground.console.launcher.history import HistoryPanel
from fireground.console.launcher.start import MODES, SEATING, StartPage, chooser
from fireground.console.notices import Notice
from fireground.drills.exams.exam import exams_folder
from fireground.drills.generator.asking import code_for
from fireground.drills.generator.choices import (
    BUILDING_WORDS,
    LESSON_WORDS,
    Building,
    Difficulty,
    Lesson,
)
from fireground.drills.generator.code import FRESH_SEEDS, DrillCode
from fireground.drills.history import History
from fireground.files import unused
from fireground.review.record.folders import department_file, drills_folder, new_record
from fireground.review.record.options import MAX_NAME_CHARACTERS
from fireground.scenario.scenario import ScenarioFolder

_OWN = "own"


def _any_or(choices: dict[str, str]) -> QComboBox:
    return chooser({"Any": "", **choices})


class NewFirePage(QWidget):
    """The launcher's page for drills. The trainee may be looking, so it shows nothing of one."""

    def __init__(
        self, commands: BackgroundCommands, start: StartPage, records: Callable[[], Path]
    ) -> None:
        super().__init__()
        self._commands, self._start, self._records = commands, start, records
        kinds = {words: kind.value for kind, words in BUILDING_WORDS.items()}
        self.building = _any_or(kinds | {"The house chosen on Start": _OWN})
        self.lesson = _any_or({words: lesson.value for lesson, words in LESSON_WORDS.items()})
        self.difficulty = _any_or({level.capitalize(): level.value for level in Difficulty})
        self.trainee, self.mode, self.code = QComboBox(), chooser(MODES), QLineEdit()
        self.start, self.last = QPushButton("Start a new fire"), Notice()
        self.panel = HistoryPanel(commands)
        self.trainee.setEditable(True)
        if typed := self.trainee.lineEdit():
            typed.setMaxLength(MAX_NAME_CHARACTERS)
        self.code.setPlaceholderText("To play someone else's drill")
        self.start.setObjectName("main")
        self.trainee.currentTextChanged.connect(self.panel.show_trainee)
        self.code.textChanged.connect(self._note_code)
        self.panel.follow.clicked.connect(self._follow_suggestion)
        self.start.clicked.connect(lambda: commands.attempt(self._generate))
        form, row = QFormLayout(), QHBoxLayout(self)
        form.addRow("Trainee", self.trainee)
        form.addRow("Building", self.building)
        form.addRow("Lesson", self.lesson)
        form.addRow("Difficulty", self.difficulty)
        form.addRow("Or a code", self.code)
        form.addRow("Run as", self.mode)
        form.addRow(self.start)
        form.addRow(self.last)
        row.addLayout(form, stretch=2)
        row.addWidget(self.panel, stretch=3)

    def refresh(self) -> None:
        listed = self._start.candidate
        chosen = self.trainee.currentText() or listed.currentText()
        self.panel.history = History(self._records(), *exams_folder().glob("*/records"))
        names = [*map(listed.itemText, range(listed.count())), *self.panel.history.trainees()]
        self.trainee.clear()
        self.trainee.addItems(dict.fromkeys(names))
        self.trainee.setCurrentText(chosen)
        self.panel.show_trainee(chosen)
        own = f"The house chosen on Start: {self._start.folder.name}"
        self.building.setItemText(self.building.findData(_OWN), own)

    def _note_code(self, code: str) -> None:
        for box in (self.building, self.lesson, self.difficulty):
            box.setEnabled(not code.strip())
        self.start.setText("Start that drill" if code.strip() else "Start a new fire")

    def _follow_suggestion(self) -> None:
        suggested = self.panel.history.suggestion(self.trainee.currentText())
        self.code.clear()
        self.lesson.setCurrentIndex(self.lesson.findData(suggested.lesson.value))
        self.difficulty.setCurrentIndex(self.difficulty.findData(suggested.difficulty.value))

    def _asked(self) -> DrillCode:
        if self.code.text().strip():
            return DrillCode.read(self.code.text())
        kind, lesson, level = (
            b.currentData() for b in (self.building, self.lesson, self.difficulty)
        )
        return code_for(
            secrets.randbelow(FRESH_SEEDS),
            Building(kind) if kind not in ("", _OWN) else None,
            Lesson(lesson) if lesson else None,
            Difficulty(level) if level else None,
            ScenarioFolder(self._start.folder) if kind == _OWN else None,
        )

    def _generate(self) -> None:
        code = self._asked()
        folder = unused(drills_folder(), f"drill-{code}", "")
        arguments = ["drill", f"--code={code}", f"--out={folder}"]
        if not isinstance(code.building, Building):
            arguments.append(f"--house={self._start.folder}")
        self._commands.run("Making a new fire.", arguments, lambda: self._play(code, folder))

    def _play(self, code: DrillCode, folder: Path) -> None:
        self.last.say(f"This drill's code is {code}. Whoever types it gets the same fire.")
        record, mode = new_record(folder.name), self.mode.currentData()
        flags = [f"--out={record}", f"--mode={mode}", f"--candidate={self.trainee.currentText()}"]
        flags += ["--closed"] if mode == "assessment" else []
        flags += [f"--department={department_file()}"] if department_file().exists() else []

        seating = [flag for flag in self._start.flags() if flag.startswith(SEATING)]

        def finished() -> None:
            self.refresh()
            self._commands.show_page(record.with_suffix(".html"))

        words = "The exercise runs in two windows of its own. Close either to end it."
        self._commands.run(words, ["play", str(folder), *flags, *seating], finished)
