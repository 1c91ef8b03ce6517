"""Making an exam, dealing its variants to candidates, and ranking them."""

import os
import random
from collections.abc import Callable
from datetime import date
from pathlib import Path

from PyQt5.QtCore import QProcess
from PyQt5.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from fireground.clock import minutes
from fireground.console.launcher.background import BackgroundCommands
from fireground.console.launcher.rating import RatingSheet
from fireground.console.launcher.start import SEATING, StartPage
from fireground.console.launcher.tables import Table
from fireground.console.notices import Notice
from fireground.drills.exams.exam import EXAM_FILE, MAX_CANDIDATES, ExamFolder, exams_folder
from fireground.drills.exams.forecast import COARSE_CELL_M, making_s, roughly
from fireground.drills.exams.ranking import rank
from fireground.drills.exams.sittings import deal, sittings
from fireground.errors import InputError
from fireground.files import unused
from fireground.review.grades import Row
from fireground.review.names import same_name
from fireground.review.record import Record
from fireground.review.record.folders import department_file
from fireground.review.record.options import MAX_NAME_CHARACTERS
from fireground.scenario.scenario import Scenario, ScenarioFolder

_SEES_ALL = (
    "As ticked on Start, this screen will show the fire and the occupants. "
    "The candidate must not see it."
)
_HEADINGS = ("Rank", "Candidate", "Result", "Deaths", "Raters", "Variant", "Failing faults")


class ExamPage(QWidget):
    """The launcher's page for exams. A candidate may be looking, so it names no fire room."""

    def __init__(self, commands: BackgroundCommands, start: StartPage) -> None:
        super().__init__()
        self._commands, self._start = commands, start
        self._rows: list[Row] = []
        self.count, self.exams, self.candidate = QSpinBox(), QComboBox(), QComboBox()
        self._scenario, self.about, self.table = Notice(), Notice(), Table()
        self.seating, self.forecast = Notice(), Notice()
        self.coarse = QCheckBox("Quicker, with a coarser fire")
        self.coarse.setToolTip(
            f"The fire is computed on cells of {100 * COARSE_CELL_M:g} cm, for the candidates too."
        )
        self._source: Scenario | None = None
        self._making: QProcess | None = None
        self.count.setRange(1, MAX_CANDIDATES)
        self.count.setValue(12)
        self.count.setSuffix(" candidates")
        self.candidate.setEditable(True)
        if typed := self.candidate.lineEdit():
            typed.setMaxLength(MAX_NAME_CHARACTERS)
        actions: dict[str, Callable[[], None]] = {
            "Make": self._make,
            "Stop": self._stop,
            "Open a folder…": self._open,
            "Deal and start": self._deal,
            "Ranked list": self._show_ranking,
            "Save ranked list…": self._save_ranking,
            "Rate": self._rate,
            "Debrief": self._debrief,
        }
        self.buttons = {words: QPushButton(words) for words in actions}
        for words, action in actions.items():
            self.buttons[words].clicked.connect(lambda _, act=action: commands.attempt(act))
        self.exams.activated.connect(lambda _: commands.attempt(self._describe))
        self.buttons["Stop"].setToolTip("The variants that are ready by then are kept.")
        self.count.valueChanged.connect(lambda _: commands.attempt(self._show_forecast))
        self.coarse.toggled.connect(lambda _: commands.attempt(self._show_forecast))
        self._note_making(None)
        self._lay_out()

    def refresh(self) -> None:
        names = self._start.candidate
        self._scenario.say(f"from the scenario that is chosen on Start: {self._start.folder.name}")
        sees_all = self._start.desk.isChecked() or self._start.classroom.isChecked()
        self.seating.say(_SEES_ALL if sees_all else "", "warning")
        self.candidate.clear()
        self.candidate.addItems(names.itemText(row) for row in range(names.count()))
        for file in sorted(exams_folder().glob(f"*/{EXAM_FILE}"), key=lambda f: f.stat().st_mtime):
            self._offer(file.parent)
        self._commands.attempt(self._describe)
        self._commands.attempt(self._read_source)

    @property
    def _exam(self) -> ExamFolder:
        if not self.exams.count():
            raise InputError("Make an exam, or open one, first.")
        return ExamFolder(Path(self.exams.currentData()))

    def _offer(self, folder: Path) -> None:
        if self.exams.findData(str(folder)) < 0:
            self.exams.addItem(folder.name, str(folder))
            self.exams.setCurrentIndex(self.exams.count() - 1)

    def _describe(self) -> None:
        self._rows = []
        self.table.fill(_HEADINGS, [])
        if self.exams.count():
            folder = self._exam
            marks = [variant.reference_percent for variant in folder.exam.variants.values()]
            sat = {same_name(record.options.candidate) for record in sittings(folder)[0]}
            self.about.say(
                f"Variants: {len(marks)}, ended at {minutes(folder.exam.ends_at_s)}. "
                f"Reference officer: {min(marks):g}% to {max(marks):g}%. Sat by: {len(sat)}."
            )

    def _read_source(self) -> None:
        self._source = None
        self.forecast.say("")
        self._source = ScenarioFolder(self._start.folder).scenario
        self.coarse.setEnabled(self._source.spec.fire.cell_m < COARSE_CELL_M)
        self._show_forecast()

    @property
    def _is_coarse(self) -> bool:
        return self.coarse.isEnabled() and self.coarse.isChecked()

    def _show_forecast(self) -> None:
        if source := self._source:
            made = source.with_cell(COARSE_CELL_M) if self._is_coarse else source
            time = roughly(making_s(made, self.count.value(), os.cpu_count() or 1))
            self.forecast.say(f"Making it takes {time}, or longer if variants are left out.")

    def _require_quiet(self) -> None:
        if self._commands.running:
            raise InputError("Wait until what is running has ended.")

    def _make(self) -> None:
        # It takes every core, and would hold up the clock of anyone who was playing.
        self._require_quiet()
        scenario = self._start.folder
        out = unused(exams_folder(), f"{scenario.name}-{date.today()}", "")
        flags = [f"--candidates={self.count.value()}", f"--seed={random.randrange(10**6)}"]
        flags += [f"--department={department_file()}"] if department_file().exists() else []
        flags += [f"--cell={COARSE_CELL_M}"] if self._is_coarse else []
        words = "Making the exam. The reference officer sits each variant."
        making = self._commands.run(words, ["exam", str(scenario), f"--out={out}", *flags])
        self._note_making(making)
        making.finished.connect(lambda: self._note_making(None))
        # One that was stopped, or that found too few variants, has still written an exam.
        making.finished.connect(self.refresh)

    def _note_making(self, process: QProcess | None) -> None:
        self._making = process
        self.buttons["Make"].setEnabled(not process)
        self.buttons["Stop"].setEnabled(bool(process))

    def _stop(self) -> None:
        if self._making:
            self._commands.stop(self._making)

    def _open(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "An exam's folder"):
            self._offer(path := ExamFolder(Path(name)).path)
            self.exams.setCurrentIndex(self.exams.findData(str(path)))
            self._describe()

    def _deal(self) -> None:
        # Until an exercise has ended, its record looks like one that a crash cut short.
        self._require_quiet()
        dealt = deal(self._exam, name := self.candidate.currentText().strip())
        flags = [flag for flag in self._start.flags() if flag.startswith(SEATING)]
        sitting = "goes on from where it was cut short" if dealt.is_resumed else "is sitting"
        self._describe()
        words = f"{name} {sitting}. The exercise ends by itself."
        playing = self._commands.run(words, ["play", *dealt.arguments, *flags], self.refresh)
        playing.finished.connect(self._note_crash)

    def _note_crash(self, _: int, status: QProcess.ExitStatus) -> None:
        if status == QProcess.ExitStatus.CrashExit:
            words = "The exercise was cut short. Deal to the same name to go on from there."
            self._commands.words.say(words, "bad")

    def _show_ranking(self) -> None:
        self._describe()
        ranking = rank(self._exam)
        self._rows = ranking.rows
        self.table.fill(_HEADINGS, map(_cells, ranking.rows))
        self._commands.words.say(" ".join([*ranking.skipped, *ranking.cautions()]), "warning")

    def _save_ranking(self) -> None:
        ranking = rank(self._exam)
        if name := QFileDialog.getSaveFileName(self, "Save ranked list", "ranking.csv", "*.csv")[0]:
            ranking.write(Path(name))

    def _chosen(self) -> Path:
        if not self.table.chosen:
            raise InputError("Choose a candidate in the ranked list first.")
        return self._exam.records / str(self._rows[self.table.chosen[0]]["record"])

    def _rate(self) -> None:
        self.sheet = RatingSheet(Record(self._chosen()), self)
        self.sheet.finished.connect(lambda _: self._commands.attempt(self._show_ranking))
        self.sheet.open()

    def _debrief(self) -> None:
        page = (record := self._chosen()).with_suffix(".html")
        arguments = ["debrief", str(record), f"--out={page}"]
        self._commands.run(
            "Writing the debrief.", arguments, lambda: self._commands.show_page(page)
        )

    def _lay_out(self) -> None:
        grid, foot, column = QGridLayout(), QHBoxLayout(), QVBoxLayout(self)
        make, stop, open_, start, *results = self.buttons.values()
        rows = (
            (QLabel("New exam for"), self.count, self._scenario, make),
            (QLabel(), self.coarse, self.forecast, stop),
            (QLabel("Exam"), self.exams, self.about, open_),
            (QLabel("Candidate"), self.candidate, self.seating, start),
        )
        for row, widgets in enumerate(rows):
            for place, widget in enumerate(widgets):
                grid.addWidget(widget, row, place)
        grid.setColumnMinimumWidth(1, 260)
        grid.setColumnStretch(2, 1)
        grid.setColumnMinimumWidth(3, 170)
        for button in results:
            foot.addWidget(button)
        column.addLayout(grid)
        column.addWidget(self.table, stretch=1)
        column.addLayout(foot)


def _cells(row: Row) -> tuple[object, ...]:
    if row["percent"] is None:
        return ("", row["candidate"], str(row["flag"]).capitalize(), "", "", row["variant"])
    result = f"{'Pass' if row['passed'] else 'FAIL'}, {row['percent']:g}%"
    remarks = (row["flag"], "went on after a crash" if row["resumed"] else None)
    raters = ("None", "One", "Two, on no line together")[int(row["raters"] or 0)]
    if row["lines_both_rated"]:
        raters = f"Agreed on {row['lines_agreed']} of {row['lines_both_rated']} lines"
    return (
        row["rank"],
        row["candidate"],
        "; ".join(str(words) for words in (result, *remarks) if words),
        f"{row['deaths']} (reference {row['reference_deaths']})",
        raters,
        row["variant"],
        str(row["failing_faults"]).replace(" ", ", ").replace("_", " "),
    )
