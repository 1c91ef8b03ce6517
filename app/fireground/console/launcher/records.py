"""Recent records, and all that can be done with one."""

from collections.abc import Callable
from pathlib import Path

from PyQt5.QtCore import QUrl
from PyQt5.QtGui import QDesktopServices
from PyQt5.QtWidgets import QFileDialog, QGridLayout, QPushButton, QVBoxLayout, QWidget

from fireground.clock import minutes
from fireground.console.launcher.background import BackgroundCommands
from fireground.console.launcher.rating import RatingSheet
from fireground.console.launcher.tables import Table
from fireground.errors import InputError
from fireground.files import shipped
from fireground.radio.speech import models
from fireground.review.grades import Grades, grade
from fireground.review.model_answer import keep_as_model
from fireground.review.record import Record
from fireground.review.record.folders import new_record, records_folder, records_in
from fireground.review.scoring.sheet import Sheet
from fireground.scenario.scenario import ScenarioFolder

_MOST_SHOWN, _BUTTONS_A_ROW, _MOST_WARNINGS = 200, 4, 4


class RecordsPage(QWidget):
    """The launcher's page of records."""

    def __init__(self, commands: BackgroundCommands, chosen_scenario: Callable[[], Path]) -> None:
        super().__init__()
        self._commands, self._chosen_scenario = commands, chosen_scenario
        self.folder, self._paths = records_folder(), list[Path]()
        self.table, self.grades = Table(), Table()
        actions: dict[str, Callable[[], object]] = {
            "Debrief (one, or two side by side)": self._debrief,
            "Beside model answer": self._beside_model_answer,
            "Replay": lambda: commands.run(
                "Replaying. Press T to take over, or G to be shown how from there.",
                ["replay", str(self._chosen()[0])],
                self.refresh,
            ),
            "Rate": self._rate,
            "Check for an appeal": lambda: commands.run(
                "Checking its signature and marks, and running its orders again.",
                ["replay", str(self._chosen()[0]), "--verify"],
                gives_verdict=True,
            ),
            "Go on from its end": self._go_on,
            "Keep as model answer": self._keep,
            "Set par time": self._set_par,
            "Grades": self._show_grades,
            "Save grades…": self._save_grades,
            "Show the files": self._show_folder,
            "Another folder…": self._choose_folder,
        }
        self.buttons, grid, column = {}, QGridLayout(), QVBoxLayout(self)
        for number, (words, action) in enumerate(actions.items()):
            self.buttons[words.split(" (")[0]] = button = QPushButton(words)
            button.clicked.connect(lambda _, action=action: commands.attempt(action))
            grid.addWidget(button, *divmod(number, _BUTTONS_A_ROW))
        column.addWidget(self.table)
        column.addWidget(self.grades)
        column.addLayout(grid)
        self.grades.hide()

    def refresh(self) -> None:
        found = records_in(self.folder) if self.folder.is_dir() else []
        self._list(sorted(found, key=lambda path: -path.stat().st_mtime)[:_MOST_SHOWN])

    def open(self, record: Path) -> None:
        """List this record alone, wherever it is kept, and show its debrief."""
        self._list([record])
        self.table.setCurrentItem(self.table.topLevelItem(0))
        self._debrief()

    def _list(self, records: list[Path]) -> None:
        self._paths = records
        self.table.fill(
            ("Begun", "Candidate", "Scenario", "Run as", "Length", "Result"), map(_row, self._paths)
        )

    def _chosen(self) -> list[Path]:
        if not self.table.chosen:
            raise InputError("Choose a record in the list first.")
        return [self._paths[row] for row in self.table.chosen]

    def _debrief(self) -> None:
        record, *others = self._chosen()
        ending = "-compared" if others else ""
        flags = [f"--against={other}" for other in others[:1]]
        self._write_debrief("Writing the debrief.", record, ending, flags)

    def _beside_model_answer(self) -> None:
        record, flags = self._chosen()[0], ["--model-answer"]
        # A record names its scenario's folder, but does not say where that is.
        if (folder := self._chosen_scenario()).resolve().name == Record(record).options.scenario:
            flags.append(f"--scenario={folder}")
        words = "Running the model answer, and writing the debrief."
        self._write_debrief(words, record, "-model-answer", flags)

    def _write_debrief(self, words: str, record: Path, ending: str, flags: list[str]) -> None:
        page = record.with_name(f"{record.stem}{ending}.html")
        arguments = ["debrief", str(record), f"--out={page}", *flags]
        self._commands.run(words, arguments, lambda: self._commands.show_page(page))

    def _rate(self) -> None:
        self.sheet = RatingSheet(Record(self._chosen()[0]), self)
        self.sheet.finished.connect(self.refresh)
        self.sheet.open()

    def _go_on(self) -> None:
        earlier = Record(self._chosen()[0])
        arguments = [
            "play",
            f"--from={earlier.path}",
            f"--out={new_record(earlier.options.scenario)}",
            *(["--voice"] if earlier.was_spoken and not models.missing() else []),
        ]
        self._commands.run("Going on from where the record ends.", arguments, self.refresh)

    def _own_scenario(self) -> ScenarioFolder:
        folder = ScenarioFolder(self._chosen_scenario())
        if folder.path.is_relative_to(shipped("fds_cases")):
            raise InputError(
                "Choose your own scenario on the Start page first; this one is shipped."
            )
        return folder

    def _set_par(self) -> None:
        folder = self._own_scenario().path

        def tell() -> None:
            self.refresh()
            par_s = ScenarioFolder(folder).scenario.spec.par_time_s
            self._commands.words.say(f"Par for {folder.name} is now {minutes(par_s)}.", "good")

        arguments = ["simulate", str(folder), "--commander=reference", "--set-par"]
        self._commands.run(f"The reference officer is commanding {folder.name}.", arguments, tell)

    def _keep(self) -> None:
        folder = self._own_scenario()
        par_s = keep_as_model(Record(self._chosen()[0]), folder)
        self._commands.words.say(f"Kept in {folder.path}. Par is {minutes(par_s)}.", "good")

    def _graded(self) -> Grades:
        graded = grade(self.folder)
        said = [*graded.skipped, *graded.cautions()]
        more = [f"There are {len(said)} such warnings in all."] if said[_MOST_WARNINGS:] else []
        self._commands.words.say(" ".join(said[:_MOST_WARNINGS] + more), "warning")
        return graded

    def _show_grades(self) -> None:
        graded = self._graded()
        self.grades.fill(
            graded.columns, ([row.get(c) for c in graded.columns] for row in graded.rows)
        )
        self.grades.show()

    def _save_grades(self) -> None:
        graded = self._graded()
        if name := QFileDialog.getSaveFileName(self, "Save grades", "grades.csv", "*.csv")[0]:
            graded.write(Path(name))
            warned = self._commands.words.text()
            said = f"The grades are saved as {name}. {warned}".strip()
            self._commands.words.say(said, "warning" if warned else "good")

    def _show_folder(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._commands.words.say(f"The records and their debriefs are in {self.folder}")
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self.folder)))

    def _choose_folder(self) -> None:
        self.folder = Path(
            QFileDialog.getExistingDirectory(self, "A folder of records") or self.folder
        )
        self.refresh()


def _row(path: Path) -> tuple[str, ...]:
    try:
        record = Record(path)
        sheet = Sheet(record) if record.marks else None
    except InputError as error:
        return ("", "", path.name, "", "", str(error).removeprefix(f"{path}: "))
    terms, result = record.options, "Not finished"
    if sheet:
        result = f"{'Pass' if sheet.passed else 'FAIL'}, {sheet.percent:g}%"
    return (
        terms.begun.replace("T", " "),
        terms.candidate,
        record.spec.title,
        terms.mode,
        minutes(record.end_s),
        result,
    )
