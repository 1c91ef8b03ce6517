"""The instructor's desk: the clock, bookmarks, injects, and what no one else can see."""

from collections.abc import Callable
from typing import Any

from PyQt5.QtWidgets import (
    QComboBox,
    QGridLayout,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QSpinBox,
    QWidget,
)

from fireground.console.notices import Notice
from fireground.exercise.injects.kind import INJECTS
from fireground.exercise.places import label, spoken
from fireground.net import messages as say
from fireground.net.link import Address
from fireground.scenario.spec import WIND_FROM_DEGREES
from fireground.us_units import M_PER_S_A_MPH, fahrenheit

WINDS = {f"From side {side}": degrees for side, degrees in WIND_FROM_DEGREES.items()}


class InstructorsDesk(QWidget):
    """The controls that only an instructor's console has."""

    def __init__(self, ask: Callable[..., None], host: Address) -> None:
        """`ask` takes a kind of request, the words for it, and its fields."""
        super().__init__()
        self._ask, self._host = ask, host
        self._welcome: say.Welcome | None = None
        self._paused, self._units = False, list[str]()
        self.pause, self.end = QPushButton("F5  Pause"), QPushButton("End and debrief")
        self.speed, self.kind, self.target, self.mph = (
            QComboBox(),
            QComboBox(),
            QComboBox(),
            QSpinBox(),
        )
        self.note, self.inject = QLineEdit(), QPushButton("Inject")
        self.truth, self.codes = Notice(), Notice()
        for times in (1, 2, 4, 8):
            self.speed.addItem(f"Speed ×{times}", times)
        for kind in INJECTS:
            self.kind.addItem(label(kind), kind)
        self.mph.setRange(0, 44)
        self.mph.setValue(18)
        self.mph.setSuffix(" mph")
        self.note.setPlaceholderText("Bookmark this moment: a note, then Enter")
        self.note.setMaxLength(say.MAX_NOTE_CHARACTERS)
        self.pause.setShortcut("F5")
        self.pause.clicked.connect(self._toggle_pause)
        self.end.clicked.connect(self._end)
        self.speed.activated.connect(
            lambda _: ask(say.Speed, "speed", times=self.speed.currentData())
        )
        self.note.returnPressed.connect(self._bookmark)
        self.kind.currentIndexChanged.connect(self._offer_targets)
        self.inject.clicked.connect(self._inject)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for row, widgets in enumerate(
            (
                (self.pause, self.speed, self.note, self.end),
                (self.kind, self.mph, self.target, self.inject),
            )
        ):
            for column, widget in enumerate(widgets):
                grid.addWidget(widget, row, column)
        grid.addWidget(self.truth, 2, 0, 1, 4)
        grid.addWidget(self.codes, 3, 0, 1, 4)
        self.hide()

    def set_up(self, welcome: say.Welcome) -> None:
        self._welcome, self._units = welcome, list(welcome.units)
        self.setVisible(welcome.role == "instructor")
        for widget in (self.speed, self.kind, self.target, self.mph, self.inject):
            widget.setEnabled(welcome.mode != "assessment")
        codes = "; ".join(f"{role} {code}" for role, code in welcome.codes.items())
        addresses = " or ".join(map(str, self._host.from_elsewhere()))
        if welcome.local_only:
            addresses = f"{self._host}, on this computer only,"
        self.codes.say(f"Join at {addresses} as {codes}", "warning")
        self.codes.setVisible(bool(codes))
        self._offer_targets()

    def show_status(self, status: say.StatusMessage) -> None:
        self._paused, self._units = status.paused, [unit.id for unit in status.units]
        if self.pause.text() != (words := "F5  Resume" if status.paused else "F5  Pause"):
            self.pause.setText(words)
            self.pause.setShortcut("F5")
        if truth := status.truth:
            rooms = sorted(truth.rooms.items(), key=lambda room: -room[1].temperature_c)[:3]
            parts = [f"{truth.hrr_kw / 1000:.1f} MW"]
            if truth.unsafe:
                parts.append("STRUCTURE UNSAFE")
            parts += [
                f"{label(name)}: {fahrenheit(air.temperature_c):.0f} °F" for name, air in rooms
            ]
            parts += [
                f"{v.description}, {spoken(v.place)}: {v.state}, "
                f"dose {truth.doses.get(v.id, 0):.1f}"
                for v in status.victims
            ]
            self.truth.say(" · ".join(parts))

    def _end(self) -> None:
        """An assessment cannot be taken up again, so a slip of the mouse must not end one."""
        if self._welcome and self._welcome.mode == "assessment":
            question = "End this assessment now? The candidate cannot go on with it afterwards."
            if QMessageBox.question(self, "Fireground", question) != QMessageBox.Yes:
                return
        self._ask(say.End, "end")

    def _toggle_pause(self) -> None:
        self._ask(*((say.Resume, "resume") if self._paused else (say.Pause, "pause")))

    def _bookmark(self) -> None:
        self._ask(say.Bookmark, "bookmark", note=self.note.text())
        self.note.clear()

    def _offer_targets(self) -> None:
        kind, plan = self.kind.currentData(), self._welcome.plan if self._welcome else []
        self.target.clear()
        self.mph.setEnabled(kind == "wind_shifts" and self.kind.isEnabled())
        if kind == "wind_shifts":
            choices: dict[str, Any] = dict(WINDS)
        else:
            choices = {"Whichever suits": None}
            offered = INJECTS[kind].targets[:1]
            choices |= {label(place.id): place.id for place in plan if place.kind in offered}
            choices |= {sign: sign for sign in self._units if "unit" in offered}
        for words, value in choices.items():
            self.target.addItem(words, value)

    def _inject(self) -> None:
        kind, chosen = self.kind.currentData(), self.target.currentData()
        wind = {
            "wind_m_per_s": round(self.mph.value() * M_PER_S_A_MPH, 1),
            "wind_from_degrees": chosen,
        }
        self._ask(
            say.Inject,
            label(kind),
            kind=kind,
            **wind if kind == "wind_shifts" else {"target": chosen},
        )
