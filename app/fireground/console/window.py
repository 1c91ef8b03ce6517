"""The console's window."""

from collections.abc import Callable
from itertools import count

from PyQt5.QtCore import Qt, QTimer
from PyQt5.QtGui import QCloseEvent, QKeyEvent, QResizeEvent
from PyQt5.QtWidgets import (
    QWIDGETSIZE_MAX,
    QBoxLayout,
    QHBoxLayout,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from fireground.clock import minutes
from fireground.console.board import Board
from fireground.console.instructor import InstructorsDesk
from fireground.console.notices import Heading, Notice
from fireground.console.ordering.pad import OrderPad
from fireground.console.style import style_sheet
from fireground.console.voice_bar import VoiceBar
from fireground.console.worksheet import Worksheet
from fireground.exercise.orders import MAX_ORDER_CHARACTERS
from fireground.net import messages as say
from fireground.net.link import Link, Lost
from fireground.radio.phrasing.log import LogEntry

_POLL_MS, _ASK_AGAIN_MS, _READ_BACK_MS = 20, 2000, 10_000
_LOG_LINES = 2000
_NARROW, _SMALLEST_TYPE = (say.CONSOLE_WIDTH, 696), 12
_WIDE_FROM = 1100
_LEAST_PLAN, _BESIDES_PLAN = 170, 200
"""In a narrow window the plan has half of the height beyond the second of these."""
_HOW_TO_ORDER = "Click or key a unit, a task and a place; or drag a unit onto the plan."


class Console(QWidget):
    """The window in which orders are given."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self._link = link
        self._ids = count(1)
        self._unanswered: dict[int | str, str] = {}
        self._type_size, self._now_s = 0, 0.0
        self._began_s: float | None = None
        self.desk = InstructorsDesk(self._ask, link.address)
        self.heading, self.answer = Heading(), Notice()
        self.voice = VoiceBar(link)
        self.voice.correction_begun.connect(self._begin_correction)
        self.board, self.pad, self.worksheet = Board(), OrderPad(), Worksheet()
        self.switch, self.leaving = QPushButton("F3  Worksheet"), self._question_on_leaving()
        self.switch.setCheckable(True)
        self.switch.setShortcut("F3")
        self.switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.switch.toggled.connect(self._share_room)
        self._joined = False
        self.typed, self.log = QLineEdit(), QPlainTextEdit()
        self.typed.setPlaceholderText("Press Enter, then type: Engine 1, stretch to the front door")
        self.typed.setMaxLength(MAX_ORDER_CHARACTERS)
        self.log.setReadOnly(True)
        self.log.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.log.setMaximumBlockCount(_LOG_LINES)
        self._reading_back = QTimer(self)
        self._reading_back.setSingleShot(True)
        if bar := self.log.verticalScrollBar():
            bar.actionTriggered.connect(lambda _: self._reading_back.start(_READ_BACK_MS))
        self._lay_out()
        self.pad.ordered.connect(self._send)
        self.pad.objected.connect(lambda reason: self.answer.say(f"Not now: {reason}", "warning"))
        self.pad.drafted.connect(self.answer.say)
        self.pad.unit_chosen.connect(self._ask_objections)
        self.pad.report_wanted.connect(self._begin_report)
        self.heading.mayday_answered.connect(lambda: self._send("command answer_mayday"))
        self.heading.resumed.connect(lambda: self._ask(say.Resume, "resume"))
        self.pad.unit_chosen.connect(self._note_beginning)
        self.typed.textEdited.connect(self._note_beginning)
        self._wait_for_host()
        for work, every_ms in ((self._read_news, _POLL_MS), (self._ask_objections, _ASK_AGAIN_MS)):
            timer = QTimer(self)
            timer.timeout.connect(work)
            timer.start(every_ms)

    def leave(self) -> None:
        """Close, without asking."""
        self._joined = False
        self.close()

    def hasHeightForWidth(self) -> bool:  # noqa: N802 - Qt's name
        """Windows would otherwise grow the window off the screen when a line of text appears."""
        return False

    def closeEvent(self, event: QCloseEvent | None) -> None:  # noqa: N802 - Qt's name
        if self._joined and event:
            event.ignore()
            self.leaving.open()
            return
        self._link.close()
        self.voice.handle(Lost())
        super().closeEvent(event)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:  # noqa: N802
        if event is None:
            return
        if event.key() == Qt.Key.Key_Escape:
            self.pad.start_over()
            if self.voice.correcting:
                self.voice.correcting = None
                self.typed.clear()
            if self._joined:
                self.answer.say(_HOW_TO_ORDER)
            self._began_s = None
            self.setFocus()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.pad.isEnabled() and event.text():
                self.pad.press(event.text())
        elif self.focusWidget() is self.desk.note:
            self.setFocus()
        elif not (self.typed.text() or self.focusWidget() is self.typed):
            self.typed.setFocus()
        else:
            self._send_typed()

    def resizeEvent(self, event: QResizeEvent | None) -> None:  # noqa: N802
        """A wide window, as on a projector, has two columns and larger type."""
        wide, direction = self.width() >= _WIDE_FROM, QBoxLayout.Direction
        self._halves.setDirection(direction.LeftToRight if wide else direction.TopToBottom)
        self._halves.setStretch(1, 1 if wide else 0)
        self._share_room()
        size = max(_SMALLEST_TYPE, min(self.width() // 105, self.height() // 50) * wide)
        if size != self._type_size:
            self._type_size = size
            self.setStyleSheet(style_sheet(size))
            for line in (self.answer, self.voice):
                line.setFixedHeight(round(2.5 * size))

    def _share_room(self) -> None:
        """In a narrow window the worksheet takes the plan's place while it is wanted."""
        wide = self.width() >= _WIDE_FROM
        column = self._watching if wide else self._ordering
        if column.indexOf(self.worksheet) < 0:
            for layout in (self._watching, self._ordering):
                layout.removeWidget(self.worksheet)
            column.insertWidget(1 if wide else 2, self.worksheet, stretch=4)
        # Banners take their room from the board and the log, so no button moves for them.
        spare = self.height() - (
            self.desk.sizeHint().height() if self.desk.isVisibleTo(self) else 0
        )
        spare -= 2 * self.voice.height() if self.voice.isVisibleTo(self) else 0
        for panel in (self.pad.plan, self.worksheet):
            panel.setFixedHeight(max(_LEAST_PLAN, (spare - _BESIDES_PLAN) // 2))
            if wide:
                panel.setMinimumHeight(_LEAST_PLAN)
                panel.setMaximumHeight(QWIDGETSIZE_MAX)
        self.switch.setVisible(not wide)
        self.pad.plan.setVisible(wide or not self.switch.isChecked())
        self.worksheet.setVisible(wide or self.switch.isChecked())

    def _question_on_leaving(self) -> QMessageBox:
        """It does not block, so that the board and a mayday's alarm go on behind it."""
        words = (
            "The exercise is still running. If this console was opened with it, "
            "closing it ends the exercise for everyone."
        )
        buttons = QMessageBox.Close | QMessageBox.Cancel
        box = QMessageBox(QMessageBox.Question, "Close the console?", words, buttons, self)
        box.setDefaultButton(QMessageBox.Cancel)
        box.setEscapeButton(QMessageBox.Cancel)
        box.finished.connect(lambda chosen: self.leave() if chosen == QMessageBox.Close else None)
        return box

    def _lay_out(self) -> None:
        self.setWindowTitle("Fireground console")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        watching, ordering, column = QVBoxLayout(), QVBoxLayout(), QVBoxLayout(self)
        watching.setSpacing(3)
        ordering.setSpacing(2)
        watching.addWidget(self.board, stretch=5)
        watching.addWidget(self.log, stretch=2)
        ordering.addWidget(self.answer)
        ordering.addWidget(self.pad)
        ordering.addWidget(self.pad.plan, stretch=4)
        ordering.addWidget(self.voice)
        ordering.addLayout(foot := QHBoxLayout())
        foot.addWidget(self.typed)
        foot.addWidget(self.switch)
        self._watching, self._ordering = watching, ordering
        self._halves = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._halves.addLayout(watching, stretch=1)
        self._halves.addLayout(ordering)
        column.setContentsMargins(8, 4, 8, 6)
        column.setSpacing(4)
        column.addWidget(self.heading)
        column.addWidget(self.desk)
        column.addLayout(self._halves, stretch=1)
        self.log.setMinimumHeight(58)
        self.resize(*_NARROW)
        self.resizeEvent(None)
        self.setFocus()

    def _begin_report(self) -> None:
        self.voice.correcting = None
        self.typed.setText("Command on scene, ")
        self.typed.setFocus()
        self.answer.say("Type the building, the conditions and the actions, then press Enter.")

    def _begin_correction(self, heard: str) -> None:
        self.typed.setText(heard)
        self.typed.setFocus()
        self.answer.say("Type what was really said, then press Enter. Esc leaves it as it was.")

    def _send_typed(self) -> None:
        if wrong := self.voice.correcting:
            self.voice.correcting, self._began_s, said = None, None, self.typed.text().strip()
            self.typed.clear()
            if said != wrong.words:
                words = said or "nothing was ordered"
                self._ask(say.Correct, words, utterance=wrong.utterance, text=said)
        elif text := self.typed.text().strip():
            self.typed.clear()
            self._send(text)
        self.setFocus()

    def _note_beginning(self) -> None:
        self._began_s = self._now_s if self._began_s is None else self._began_s

    def _send(self, text: str) -> None:
        self._ask(say.GiveOrder, text, text=text, began_s=self._began_s)
        self._began_s = None

    def _ask(self, asked: Callable[..., say.Asked], words: str, /, **fields: object) -> None:
        if self._link.send(request := asked(id=next(self._ids), **fields)):
            self._unanswered[request.id] = words
        else:
            self.answer.say(f"Not sent, with no host at {self._link.address}: {words}", "bad")

    def _ask_objections(self) -> None:
        if unit := self.pad.unit:
            self._link.send(say.AskObjections(unit=unit))

    def _read_news(self) -> None:
        for message in self._link.news():
            self.voice.handle(message)
            match message:
                case say.Welcome():
                    self._join(message)
                case say.PlanUpdate():
                    self.pad.show_more(message)
                case say.StatusMessage():
                    self._now_s = message.t
                    self._follow_log()
                    for part in (self.heading, self.board, self.pad, self.worksheet, self.desk):
                        part.show_status(message)
                    # Until a status has followed the welcome, a click would be lost.
                    self.pad.setEnabled(True)
                    self.pad.plan.setEnabled(True)
                case say.EventMessage():
                    self._log(message)
                case say.Objections():
                    self.pad.show_objections(message)
                case say.Accepted():
                    words = self._unanswered.pop(message.id, "").replace("_", " ")
                    self.answer.say(f"Accepted: {words}", "good")
                case say.Refused():
                    self._unanswered.pop(message.id, None)
                    self.answer.say(f"Refused: {message.reason}", "bad")
                case say.Error():
                    self.answer.say(f"The host says: {message.reason}", "bad")
                case Lost():
                    self._wait_for_host()
        self.voice.poll()

    def _wait_for_host(self) -> None:
        self._joined = False
        self.pad.setEnabled(False)
        self.pad.plan.setEnabled(False)
        doubt = "".join(f" No answer came to: {text}." for text in self._unanswered.values())
        self._unanswered.clear()
        self.answer.say(f"Waiting for the host at {self._link.address}.{doubt}", "bad")

    def _join(self, welcome: say.Welcome) -> None:
        self.setWindowTitle(f"Fireground console: {welcome.title}")
        self.pad.set_up(welcome)
        self.desk.set_up(welcome)
        self._share_room()
        self._joined = True
        self.worksheet.set_up(welcome)
        self.answer.say(_HOW_TO_ORDER)
        self.log.setPlainText(welcome.briefing)
        for event in welcome.log:
            self._log(event)

    def _follow_log(self) -> None:
        """Unless someone has just scrolled it to read back."""
        if (bar := self.log.verticalScrollBar()) and not self._reading_back.isActive():
            bar.setValue(bar.maximum())

    def _log(self, event: LogEntry) -> None:
        # The board already shows these, and a log that repeats it buries the reports.
        if event.kind != "task_started":
            self.log.appendPlainText(f"{minutes(event.t)}  {event.text}")
            self._follow_log()
