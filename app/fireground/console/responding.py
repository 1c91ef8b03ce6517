"""The screen in the cab: the dispatch, who else is coming, and how far there is to go.

Its standard input is a scenario's settings as one line of JSON, and then lines with the share of
the drive that is done. It closes when they end.
"""

import sys
import time
from threading import Thread

from PyQt5.QtCore import QPointF, QRectF, Qt, QVariantAnimation, pyqtSignal
from PyQt5.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PyQt5.QtWidgets import QApplication, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from fireground.clock import minutes
from fireground.console.app import application
from fireground.console.style import style_sheet
from fireground.scenario.spec import ScenarioSpec
from fireground.us_units import M_PER_S_A_MPH, fahrenheit

_BLOCKS = (8, 6)
_ROUTE = ((1, 5), (1, 3), (4, 3), (4, 1), (6.5, 1))
_FIRST_LEG_S = 5.0


class RouteMap(QWidget):
    """Streets, the way from the station to the fire, and the officer's place on it."""

    def __init__(self) -> None:
        super().__init__()
        self.share = 0.0
        self._moving = QVariantAnimation(self)
        self._moving.valueChanged.connect(self._move)
        self.setMinimumSize(480, 360)

    def drive_to(self, share: float, taking_s: float) -> None:
        self._moving.stop()
        self._moving.setStartValue(self.share)
        self._moving.setEndValue(share)
        self._moving.setDuration(round(1000 * taking_s))
        self._moving.start()

    def _move(self, share: float) -> None:
        # The solver needs the processor, so the map is drawn again only when it would differ.
        if round(share, 2) != round(self.share, 2):
            self.update()
        self.share = share

    def paintEvent(self, _: QPaintEvent | None) -> None:  # noqa: N802 - Qt's name
        painter = QPainter(self)
        painter.setRenderHint(QPainter.Antialiasing)
        wide, high = self.width() / _BLOCKS[0], self.height() / _BLOCKS[1]
        painter.fillRect(self.rect(), QColor("#566074"))
        for x in range(_BLOCKS[0]):
            for y in range(_BLOCKS[1]):
                block = QRectF(x * wide, y * high, wide, high).adjusted(4, 4, -4, -4)
                painter.fillRect(block, QColor("#262b34"))
        station, *turns = (QPointF(x * wide, y * high) for x, y in _ROUTE)
        route = QPainterPath(station)
        for turn in turns:
            route.lineTo(turn)
        painter.strokePath(route, QPen(QColor("#9fd0ff"), 4))
        for place, colour, words, offset in (
            (station, "#aab3c0", "Station", QPointF(16, 24)),
            (turns[-1], "#ff5c4d", "Incident", QPointF(-28, -18)),
            (route.pointAtPercent(self.share), "#ffc247", "You", QPointF(14, -12)),
        ):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawEllipse(place, 10, 10)
            painter.setPen(QColor(colour))
            painter.drawText(place + offset, words)


class CabScreen(QWidget):
    """What an officer reads on the way to a fire. It gives nothing that dispatch would not know."""

    progressed = pyqtSignal(float)
    arrived = pyqtSignal()

    def __init__(self, spec: ScenarioSpec) -> None:
        super().__init__()
        self.map, self.to_go = RouteMap(), QLabel("Leaving the station.")
        self._marks: list[tuple[float, float]] = []
        heading = QLabel("Responding")
        heading.setObjectName("clock")
        self.to_go.setProperty("tone", "hint")
        column = QVBoxLayout()
        column.addWidget(heading)
        for words in filter(None, (spec.briefing, _assignment(spec), _weather(spec))):
            column.addWidget(label := QLabel(words))
            label.setTextFormat(Qt.TextFormat.PlainText)
            label.setWordWrap(True)
        column.addStretch()
        column.addWidget(self.to_go)
        column.setSpacing(14)
        row = QHBoxLayout(self)
        row.addLayout(column, stretch=4)
        row.addWidget(self.map, stretch=5)
        self.progressed.connect(self._progress)
        self.arrived.connect(QApplication.quit)
        self.setWindowTitle("Fireground: responding")
        self.setStyleSheet(style_sheet(16))
        self.resize(1040, 520)

    def _progress(self, share: float) -> None:
        now = time.monotonic()
        self._marks.append((now, share))
        if len(self._marks) < 3:
            # The first leg may include compiling the solver, so it says nothing of the pace.
            self.map.drive_to(share, _FIRST_LEG_S)
            return
        then, before = self._marks[-2]
        self.map.drive_to(share, now - then)
        left_s = (1 - share) * (now - then) / (share - before)
        self.to_go.setText(f"You will be on scene in about {minutes(5 + left_s // 5 * 5)}.")


def _assignment(spec: ScenarioSpec) -> str:
    coming = sorted((u for u in spec.units.values() if not u.on_call), key=lambda u: u.arrives_s)
    lines = (
        f"{unit.name}, crew of {unit.crew}: "
        + (f"{minutes(unit.arrives_s)} behind you" if unit.arrives_s else "with you")
        for unit in coming
    )
    return "\n".join(lines)


def _weather(spec: ScenarioSpec) -> str:
    fire = spec.fire
    degrees = f"It is {fire.ambient_c:.0f} °C ({fahrenheit(fire.ambient_c):.0f} °F)"
    if not fire.wind_m_per_s:
        return f"{degrees}, with no wind."
    speed = f"{fire.wind_m_per_s:.0f} m/s ({fire.wind_m_per_s / M_PER_S_A_MPH:.0f} mph)"
    return f"{degrees}, with a wind of {speed} onto side {fire.windward_side}."


def _follow(screen: CabScreen) -> None:
    for line in sys.stdin.buffer:
        screen.progressed.emit(float(line))
    screen.arrived.emit()


if __name__ == "__main__":
    app = application()
    cab = CabScreen(ScenarioSpec.model_validate_json(sys.stdin.buffer.readline()))
    cab.show()
    Thread(target=_follow, args=(cab,), daemon=True).start()
    app.exec()
