"""The launcher's window."""

from pathlib import Path

from PyQt5.QtCore import QSettings
from PyQt5.QtGui import QCloseEvent
from PyQt5.QtWidgets import (
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from fireground.console.launcher.background import BackgroundCommands
from fireground.console.launcher.department import DepartmentPage
from fireground.console.launcher.exam import ExamPage
from fireground.console.launcher.microphone import MicrophoneCheck
from fireground.console.launcher.new_fire import NewFirePage
from fireground.console.launcher.records import RecordsPage
from fireground.console.launcher.start import StartPage, chooser
from fireground.console.manual.window import HelpButton
from fireground.console.style import style_sheet
from fireground.houses import archive
from fireground.radio.speech import models
from fireground.review.record.database import SUFFIX as RECORD_SUFFIX
from fireground.review.record.folders import department_file, new_record, scenarios_folder
from fireground.scenario.scenario import ScenarioFolder, shipped_scenarios

_SCENARIO_FILES = f"Scenarios (*{archive.SUFFIX})"
_ROLES = {
    "Trainee, in the 3D view": "view trainee",
    "Operator, at the console": "console operator",
    "Instructor, at the desk": "console instructor",
    "Instructor, in the 3D view": "view instructor",
}


class Launcher(QWidget):
    """The window that starts, joins and reviews exercises."""

    def __init__(self) -> None:
        super().__init__()
        self._kept = QSettings(
            str(department_file().with_name("launcher.ini")), QSettings.Format.IniFormat
        )
        self.commands, self.tabs = BackgroundCommands(), QTabWidget()
        self.editor: QWidget | None = None
        self.records = RecordsPage(self.commands, lambda: self.start.folder)
        self.start = StartPage(first_time=not any(self.records.folder.glob("*")))
        self.department = DepartmentPage(self.commands.words)
        self.exam = ExamPage(self.commands, self.start)
        self.new_fire = NewFirePage(self.commands, self.start, lambda: self.records.folder)
        pages = {
            "Start": self.start,
            "A new fire": self.new_fire,
            "Records": self.records,
            "Exam": self.exam,
            "Join a class": self._join_page(),
            "Department": self.department,
        }
        for title, page in pages.items():
            self.tabs.addTab(page, title)
        self.tabs.setCornerWidget(HelpButton())
        library = shipped_scenarios().values()
        own = [folder for folder in map(Path, self._own_scenarios()) if folder.is_dir()]
        for folder in sorted(library, key=lambda folder: folder.name != "ranch") + own:
            self.start.offer(folder)
        self.start.scenarios.setCurrentRow(0)
        self._offer_candidates()
        self.department.saved.connect(self._offer_candidates)
        self.tabs.currentChanged.connect(self._turn_page)
        self.start.started.connect(self._start)
        self.microphone = MicrophoneCheck(self)
        self.microphone.accepted.connect(self._play_by_voice)
        self.microphone.finished.connect(self._note_microphone)
        self.start.microphone.clicked.connect(self.microphone.open)
        self.start.voice.setChecked(self._kept.value("voice", False, bool))
        self.start.voice.toggled.connect(lambda on: self._kept.setValue("voice", on))
        self.start.open.clicked.connect(
            lambda: self._adopt(QFileDialog.getExistingDirectory(self, "A scenario's folder"))
        )
        self.start.open_file.clicked.connect(self._choose_file)
        self.start.save_file.clicked.connect(self._save_file)
        self.start.draw.clicked.connect(lambda: self._edit(None))
        self.start.edit.clicked.connect(lambda: self._edit(self.start.folder))
        column = QVBoxLayout(self)
        column.addWidget(self.tabs, stretch=1)
        column.addWidget(self.commands)
        self.setWindowTitle("Fireground")
        self.setStyleSheet(style_sheet(14))
        self.resize(1200, 560)

    def open_file(self, path: Path) -> None:
        """A record is listed and debriefed. A scenario is chosen, ready to start."""
        if path.suffix.lower() == RECORD_SUFFIX:
            self.tabs.setCurrentWidget(self.records)
            self.commands.attempt(lambda: self.records.open(path))
        else:
            self.commands.attempt(lambda: self._open_scenario(path))

    def closeEvent(self, event: QCloseEvent | None) -> None:  # noqa: N802 - Qt's name
        if self.commands.running and event:
            question = "An exercise or other work is still going on. End it, save it, and close?"
            if QMessageBox.question(self, "Fireground", question) != QMessageBox.Yes:
                event.ignore()
                return
        self.commands.stop_all()
        self.microphone.commands.stop_all()
        super().closeEvent(event)

    def _open_scenario(self, path: Path) -> None:
        self._adopt(str(archive.unpack_once(path, scenarios_folder())))
        self.commands.words.say(f"{path.name} is chosen in the list, ready to start.", "good")

    def _turn_page(self) -> None:
        if self.tabs.currentWidget() is self.records:
            self.records.refresh()
        if self.tabs.currentWidget() is self.exam:
            self.exam.refresh()
        if self.tabs.currentWidget() is self.new_fire:
            self.new_fire.refresh()
        self.start.describe()

    def _offer_candidates(self) -> None:
        self.start.candidate.clear()
        self.start.candidate.addItems(["", *self.department.department.candidates])

    def _own_scenarios(self) -> list[str]:
        """A settings file holds a list of one as plain text."""
        return self._kept.value("scenarios", [], "QStringList")  # type: ignore[arg-type]

    def _adopt(self, folder: str) -> None:
        if folder:
            self._kept.setValue("scenarios", list(dict.fromkeys([*self._own_scenarios(), folder])))
            self.start.offer(Path(folder))

    def _choose_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "A scenario", "", _SCENARIO_FILES)[0]:
            self.open_file(Path(name))

    def _save_file(self) -> None:
        offered = self.start.folder.name + archive.SUFFIX
        if name := QFileDialog.getSaveFileName(self, "Save as", offered, _SCENARIO_FILES)[0]:
            self.commands.attempt(lambda: self._pack(Path(name)))

    def _pack(self, file: Path) -> None:
        archive.pack(ScenarioFolder(self.start.folder), file)
        self.commands.words.say(f"{file} can be opened at another station.")

    def _edit(self, folder: Path | None) -> None:
        from fireground.console.editor.window import PlanEditor

        if self.editor and not self.editor.close():
            return
        self.editor = PlanEditor(folder)
        self.editor.saved.connect(self._adopt)
        # It is saved by then, and would hide the progress bar.
        self.editor.play_wanted.connect(self.editor.hide)
        self.editor.play_wanted.connect(self._play)
        self.editor.show()

    def _start(self) -> None:
        """A spoken exercise is not begun on a microphone that has never been tried."""
        is_ready = self._kept.value("microphone_worked", False, bool) and not models.missing()
        if self.start.voice.isChecked() and not is_ready:
            self.microphone.open()
        else:
            self._play()

    def _note_microphone(self) -> None:
        if self.microphone.worked:
            self._kept.setValue("microphone_worked", True)

    def _play_by_voice(self) -> None:
        self.start.voice.setChecked(True)
        self._play()

    def _play(self) -> None:
        # Space is the key to talk. If this window had it, Start would be pressed again.
        self.start.start.clearFocus()
        folder, record = self.start.folder, new_record(self.start.folder.name)
        arguments = ["play", str(folder), f"--out={record}", *self.start.flags()]
        if department_file().exists():
            arguments.append(f"--department={department_file()}")
        words = "The exercise runs in two windows of its own. Close either to end it."
        self.commands.run(
            words, arguments, lambda: self.commands.show_page(record.with_suffix(".html"))
        )

    def _join_page(self) -> QWidget:
        page, self.join = QWidget(), QPushButton("Join")
        self.address, self.role, self.code = QLineEdit(), chooser(_ROLES), QLineEdit()
        self.address.setPlaceholderText("As the instructor's desk shows it: HOST:PORT")
        form = QFormLayout(page)
        for words, widget in (
            ("Address", self.address),
            ("Join as", self.role),
            ("Join code", self.code),
            ("", self.join),
        ):
            widget.setMaximumWidth(420)
            form.addRow(words, widget)
        self.join.clicked.connect(self._join)
        return page

    def _join(self) -> None:
        window, role = self.role.currentData().split()
        flags = [f"--role={role}", f"--code={self.code.text()}", "--", self.address.text()]
        self.commands.run("Joining the class.", [window, *flags])
