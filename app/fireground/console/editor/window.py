"""The plan editor's window."""

import math
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PyQt5.QtCore import Qt, pyqtSignal
from PyQt5.QtGui import QCloseEvent, QImageReader
from PyQt5.QtWidgets import (
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QInputDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from fireground.console.editor.canvas import Canvas
from fireground.console.editor.inspector import Inspector
from fireground.console.editor.palette import Palette, button
from fireground.console.editor.tools import MEASURE, SELECT, Gesture, Tool
from fireground.console.style import style_sheet
from fireground.errors import InputError, in_words
from fireground.files import unused
from fireground.houses.checks.findings import examine
from fireground.houses.editing import additions, changing, placing
from fireground.houses.editing.drawing import Drawing, Thing
from fireground.houses.editing.geometry import spanned
from fireground.review.record.folders import scenarios_folder
from fireground.scenario.levels import MAX_LEVELS, storey_name

_LEVELS: dict[str, Callable[[Drawing], Thing]] = {
    "Floor above": additions.add_floor,
    "Basement": partial(additions.add_basement, kind="buried"),
    "Walk-out basement": partial(additions.add_basement, kind="walk-out"),
    "Look-out basement": partial(additions.add_basement, kind="look-out"),
}


class PlanEditor(QWidget):
    """The window in which a house is drawn, checked and saved as a scenario."""

    saved, play_wanted = pyqtSignal(str), pyqtSignal(str)

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__()
        try:
            self.drawing, problem = Drawing(folder), ""
        except InputError as error:
            self.drawing, problem = Drawing(), f"{error} This is a new house."
        self.canvas, self.floors, self.message = Canvas(self.drawing), QTabBar(), QLabel()
        self.tools = Palette(self._choose_tool, self._choose_picture)
        self.inspector = Inspector(self.drawing, self.attempt)
        self.findings, self.levels = QPlainTextEdit(), QComboBox()
        self.play = button("Play", self._play)
        self._warned_of: list[str] = []
        self._lay_out()
        self.canvas.gestured.connect(self._gesture)
        self.canvas.picked.connect(self._show_chosen)
        self.levels.activated.connect(self._add_level)
        self.floors.currentChanged.connect(self._change_floor)
        self.tools.buttons["Select" if self.drawing.table("rooms") else "Room"].click()
        if problem:
            self._say(problem, "bad")

    def attempt(self, change: Callable[[], Thing | None]) -> None:
        """Make a change, or say why it cannot be made."""
        try:
            self._say(self.canvas.tool.hint, "hint")
            self.canvas.chosen = change() or self.canvas.chosen
        except (InputError, OSError) as error:
            self._say(in_words(error), "bad")
        self._refresh()

    def save(self, folder: Path | None = None) -> list[str] | None:
        """Returns what is wrong with the saved scenario, or None if it could not be saved."""
        self.canvas.setFocus()
        if not (folder or self.drawing.folder):
            stem = re.sub(r"\W+", "_", self.drawing.state.spec["title"].lower()).strip("_")
            folder = unused(scenarios_folder(), stem[:60] or "house", "")
        try:
            warnings = examine(self.drawing.save(folder)).warnings
        except (InputError, OSError) as error:
            self._say(in_words(error), "bad")
            return None
        self.findings.setPlainText("\n\n".join(warnings) or "Nothing is wrong.")
        self._say(f"Saved in {self.drawing.folder}", "good")
        self._refresh()
        self.saved.emit(str(self.drawing.folder))
        return warnings

    def closeEvent(self, event: QCloseEvent | None) -> None:  # noqa: N802 - Qt's name
        self.canvas.setFocus()
        if event and self.drawing.unsaved and self.isVisible():
            choices = QMessageBox.Save | QMessageBox.Discard | QMessageBox.Cancel
            answer = QMessageBox.question(self, "Fireground", "Save your changes?", choices)
            saved = answer == QMessageBox.Save and self.save() is not None
            event.setAccepted(saved or answer == QMessageBox.Discard)

    def _lay_out(self) -> None:
        bar, middle, whole = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        for storey in range(MAX_LEVELS + 1):
            self.floors.addTab(storey_name(storey))
        self.floors.setCurrentIndex(1)
        self.levels.addItems(["Add a level…", *_LEVELS])
        self.floors.setDrawBase(False)
        bar.addWidget(self.floors)
        bar.addWidget(self.levels)
        bar.addStretch()
        for words, act, keys in (
            ("Undo", partial(self.attempt, self.drawing.undo), "Ctrl+Z"),
            ("Redo", partial(self.attempt, self.drawing.redo), "Ctrl+Shift+Z"),
            ("Turn", partial(self._to_chosen, changing.turn), "R"),
            ("Delete", partial(self._to_chosen, changing.remove), "Del"),
            ("See house", partial(self.canvas.frame, False), ""),
            ("See yard", partial(self.canvas.frame, True), ""),
            ("Save", self.save, "Ctrl+S"),
            ("Save as…", self._save_as, ""),
        ):
            bar.addWidget(button(words, act, keys))
        self.findings.setReadOnly(True)
        self.findings.setPlaceholderText("Saving checks the house, and lists what is wrong here.")
        self.play.setObjectName("main")
        left, right = QVBoxLayout(), QVBoxLayout()
        left.addWidget(self.tools)
        left.addWidget(self.findings, stretch=1)
        right.addWidget(self.inspector, stretch=1)
        right.addWidget(self.play)
        self.findings.setMaximumWidth(280)
        self.findings.setMinimumHeight(60)
        self.inspector.setFixedWidth(350)
        middle.addLayout(left)
        middle.addWidget(self.canvas, stretch=1)
        middle.addLayout(right)
        self.message.setTextFormat(Qt.TextFormat.PlainText)
        self.message.setWordWrap(True)
        whole.addLayout(bar)
        whole.addLayout(middle, stretch=1)
        whole.addWidget(self.message)
        self.setStyleSheet(style_sheet(14))
        self.resize(1280, 700)

    def _say(self, words: str, tone: str) -> None:
        self.message.setText(words)
        self.message.setProperty("tone", tone)
        self.message.setStyleSheet("padding: 4px")

    def _refresh(self) -> None:
        chosen = self.canvas.chosen
        if chosen and chosen.name not in self.drawing.table(chosen.table):
            chosen = self.canvas.chosen = None
        self.inspector.show_drawing(chosen)
        storeys = {room.get("storey", 1) for room in self.drawing.table("rooms").values()}
        for storey in range(3, MAX_LEVELS + 1):
            self.floors.setTabVisible(storey, storey - 1 in storeys or storey == self.canvas.storey)
        title = self.drawing.state.spec["title"]
        mark = "• " if self.drawing.unsaved else ""
        self.setWindowTitle(f"{mark}{title} – Fireground plan editor")
        self.canvas.update()

    def _choose_tool(self, tool: Tool) -> None:
        # Leaving a field enters what was typed in it.
        self.canvas.setFocus()
        was, self.canvas.tool = self.canvas.tool, tool
        if tool.outdoors or (was.outdoors and tool is not SELECT):
            self.canvas.frame(yard=tool.outdoors)
        self.attempt(lambda: None)

    def _add_level(self, index: int) -> None:
        self.levels.setCurrentIndex(0)
        if index:
            self.canvas.setFocus()
            self.canvas.chosen = None
            self.attempt(partial(_LEVELS[self.levels.itemText(index)], self.drawing))
            if room := self.canvas.chosen:
                self.floors.setCurrentIndex(self.drawing.values(room)["storey"])
                self.canvas.frame(yard=False)

    def _show_chosen(self) -> None:
        self._refresh()
        if self.canvas.chosen:
            self.inspector.bring_forward(self.canvas.chosen)

    def _change_floor(self, index: int) -> None:
        self.canvas.setFocus()
        self.canvas.storey, self.canvas.chosen = index, None
        self._refresh()

    def _to_chosen(self, change: Callable[[Drawing, Thing], None]) -> None:
        if chosen := self.canvas.chosen:
            self.attempt(partial(change, self.drawing, chosen))

    def _gesture(self, gesture: Gesture) -> None:
        canvas, (x0, y0), (x1, y1) = self.canvas, gesture.start, gesture.end
        if use := canvas.tool.use:
            before = canvas.chosen
            self.attempt(partial(use, gesture))
            if canvas.chosen and canvas.chosen != before:
                self._added(canvas.chosen)
        elif canvas.tool is MEASURE:
            self.attempt(partial(self._measure, gesture))
        elif canvas.anchor:
            self._to_chosen(partial(changing.reshape, rect=spanned(canvas.anchor, gesture.end)))
        else:
            self._to_chosen(partial(changing.move, dx=x1 - x0, dy=y1 - y0, storey=gesture.storey))

    def _added(self, thing: Thing) -> None:
        self.inspector.bring_forward(thing)
        name = self.inspector.fields.get("Name")
        if self.canvas.tool.label == "Room" and isinstance(name, QLineEdit):
            name.setFocus()
            name.selectAll()
        elif thing.table == "rooms":
            self.floors.setCurrentIndex(self.drawing.values(thing)["storey"])
            self.canvas.frame(yard=False)

    def _choose_picture(self) -> None:
        path, _ = QFileDialog.getOpenFileName(self, "A floor plan", "", "*.png *.jpg *.jpeg *.bmp")
        if path and not QImageReader(path).canRead():
            self._say(f"{path} is not a picture that can be read.", "bad")
        elif path:
            self.attempt(partial(placing.add_picture, self.drawing, Path(path), self.canvas.storey))
            self.tools.buttons[MEASURE.label].click()
            self.canvas.frame(yard=False)

    def _measure(self, gesture: Gesture) -> None:
        thing, drawn = (
            Thing("pictures", f"floor_{gesture.storey}"),
            math.dist(gesture.start, gesture.end),
        )
        if thing.name not in self.drawing.table("pictures") or drawn < 0.2:
            raise InputError("Choose a picture, then drag along one of its walls.")
        true, given = QInputDialog.getDouble(
            self, "Set scale", "Its length in metres:", drawn, 0.2, 100, 2
        )
        if given:
            width = self.drawing.values(thing)["width_m"] * true / drawn
            changing.change(self.drawing, thing, "width_m", round(width, 2))
            self.canvas.frame(yard=False)

    def _save_as(self) -> None:
        if path := QFileDialog.getSaveFileName(self, "A new folder for the scenario")[0]:
            self.save(Path(path))

    def _play(self) -> None:
        if (warnings := self.save()) is None:
            return
        if warnings and warnings != self._warned_of:
            self._warned_of = warnings
            self._say("Read the list on the left. Press Play again to play as it is.", "warning")
        else:
            self.play_wanted.emit(str(self.drawing.folder))
