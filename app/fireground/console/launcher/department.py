"""The department's own people, units, staffing and arrival times."""

import tomlkit
from PyQt5.QtCore import QTimer, pyqtSignal
from PyQt5.QtGui import QFocusEvent
from PyQt5.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QWidget,
)

from fireground.console.notices import Notice
from fireground.errors import InputError
from fireground.files import replacing
from fireground.review.record.folders import department_file
from fireground.review.record.options import MAX_NAME_CHARACTERS, Department, Staffing
from fireground.settings import SettingsFile

_SIGNS = ("E1", "E2", "E3", "L1", "L2", "R1", "M1")
_AS_IT_IS = "As the scenario has it"


class DepartmentPage(QWidget):
    """The launcher's page for a department's candidates and units."""

    saved = pyqtSignal()

    def __init__(self, notice: Notice) -> None:
        super().__init__()
        self._notice, self.department = notice, Department(version=1)
        self.roster, self.save = QPlainTextEdit(), QPushButton("Save")
        self.units: dict[str, tuple[QLineEdit, QSpinBox, QSpinBox]] = {}
        try:
            if department_file().exists():
                self.department = SettingsFile(department_file(), Department, 1).value
        except InputError as error:
            # Saving now would replace what the file still holds.
            self.save.setEnabled(False)
            notice.say(str(error), "bad")
        grid = QGridLayout(self)
        for column, words in enumerate(
            (
                "Unit",
                "Name on the radio",
                "Firefighters",
                "Arrives after (seconds)",
                "Candidates, one a line",
            )
        ):
            grid.addWidget(QLabel(words), 0, column)
        for row, sign in enumerate(dict.fromkeys((*_SIGNS, *self.department.units)), start=1):
            self.units[sign] = _editors(self.department.units.get(sign, Staffing()))
            for column, widget in enumerate((QLabel(sign), *self.units[sign])):
                grid.addWidget(widget, row, column)
        self.roster.setPlainText("\n".join(self.department.candidates))
        grid.addWidget(self.roster, 1, 4, len(self.units) + 1, 1)
        self.keep_audio = QCheckBox("Keep the trainee's voice in the record of a spoken exercise")
        self.keep_audio.setChecked(self.department.keep_audio)
        grid.addWidget(self.keep_audio, len(self.units) + 2, 0, 1, 4)
        grid.addWidget(self.save, len(self.units) + 2, 4)
        grid.setRowStretch(len(self.units) + 1, 1)
        self.save.clicked.connect(self._save)

    def _save(self) -> None:
        names = (
            line.strip()[:MAX_NAME_CHARACTERS] for line in self.roster.toPlainText().split("\n")
        )
        units = {
            sign: Staffing(
                name=name.text().strip() or None, crew=_chosen(crew), arrives_s=_chosen(arrives)
            )
            for sign, (name, crew, arrives) in self.units.items()
        }
        self.department = Department(
            version=1,
            candidates=tuple(filter(None, names)),
            units=units,
            keep_audio=self.keep_audio.isChecked(),
        )
        try:
            with replacing(department_file()) as scratch:
                text = tomlkit.dumps(self.department.model_dump(mode="json", exclude_none=True))
                scratch.write_text(text, encoding="utf-8")
        except OSError as error:
            self._notice.say(f"{department_file()}: {error.strerror}.", "bad")
            return
        self._notice.say("Saved. Every exercise started here now uses these.", "good")
        self.saved.emit()


class _NumberBox(QSpinBox):
    """A click selects the words in it, so that a number can be typed over them."""

    def focusInEvent(self, event: QFocusEvent | None) -> None:  # noqa: N802 - Qt's name
        super().focusInEvent(event)
        # The click itself comes after this, and would clear the selection.
        QTimer.singleShot(0, self.selectAll)


def _editors(staffing: Staffing) -> tuple[QLineEdit, QSpinBox, QSpinBox]:
    name, crew, arrives = QLineEdit(staffing.name or ""), _NumberBox(), _NumberBox()
    name.setPlaceholderText(_AS_IT_IS)
    name.setMaxLength(40)
    # One below the least real value stands for none.
    for box, least, most, value in (
        (crew, 2, 8, staffing.crew),
        (arrives, 0, 3600, staffing.arrives_s),
    ):
        box.setRange(least - 1, most)
        box.setSpecialValueText(_AS_IT_IS)
        box.setValue(least - 1 if value is None else round(value))
    arrives.setSuffix(" s")
    return name, crew, arrives


def _chosen(box: QSpinBox) -> int | None:
    return None if box.value() == box.minimum() else box.value()
