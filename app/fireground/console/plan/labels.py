"""Every word on the plan, placed so that none covers another."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from PyQt5.QtCore import QPointF, QRectF
from PyQt5.QtGui import QFontMetricsF

from fireground.console.plan.sheet import Sheet
from fireground.exercise.places import label
from fireground.exercise.status import Status
from fireground.scenario.house import SIDES

Kind = Literal["room", "side", "title", "hydrant", "unit", "apparatus", "victim", "mayday"]
MARK_PX = 7
_STEP_PX = 4
_NEAREST_FIRST = sorted(
    ((x * _STEP_PX, y * _STEP_PX) for x in range(-40, 41) for y in range(-20, 21)),
    key=lambda offset: math.hypot(*offset),
)
_VICTIMS = {"reported": "VICTIM?", "unknown": "Not found"}
"""Only an instructor is told of one who is unknown."""
_FAR_LANE_M = 2.0


class Label(NamedTuple):
    """Words on the plan, and the box that they have to themselves."""

    kind: Kind
    name: str
    words: str
    box: QRectF
    anchor: QPointF
    """What it is about, which it may have had to move away from."""


class Labeller:
    """Places labels one by one, each as near as it can be to where it is wanted."""

    def __init__(self, sheet: Sheet, metrics: QFontMetricsF, placed: Sequence[Label] = ()) -> None:
        self.labels = list(placed)
        self._sheet, self._metrics = sheet, metrics
        ways = (p for p in sheet.places.values() if p.kind in ("entrance", "door", "window"))
        self._taken = [mark_at(sheet.spot(way.at)) for way in ways]
        self._taken += [placed.box for placed in self.labels]

    def name_places(self) -> None:
        sheet = self._sheet
        for room in sheet.rooms:
            box = sheet.room(room).adjusted(1, 1, -1, -1)
            # High in the room, which leaves its middle for whoever is in it.
            at = QPointF(box.center().x(), box.top() + min(box.height() / 2, sheet.line_px))
            any(self._place("room", room.id, words, at, box) for words in _ever_shorter(room.id))
        for floor, panel in enumerate(sheet.panels):
            if title := sheet.titles[floor]:
                self._place("title", title, title, panel.topLeft(), panel)
            for side in SIDES:
                self._place("side", side, side[-1].upper(), sheet.side(side, floor), panel)
        for place in (place for place in sheet.places.values() if place.kind == "hydrant"):
            self._place("hydrant", place.id, "Hydrant", sheet.spot_of(place), sheet.whole)

    def mark_scene(self, status: Status) -> None:
        sheet = self._sheet
        kerb = max((rig.at[1] for rig in status.apparatus), default=0)
        for rig in sorted(status.apparatus, key=lambda rig: (rig.driving, rig.staged)):
            lane = 0.75 if kerb - rig.at[1] > _FAR_LANE_M else 0.25
            y = sheet.street.top() + lane * sheet.street.height()
            words = f"{rig.id} staged" if rig.staged and not rig.driving else rig.id
            words = f"{words} ▸" if math.cos(rig.heading) > 0 else f"◂ {words}"
            self._place_somewhere(
                "apparatus", rig.id, words, QPointF(sheet.along_street(rig.at[0]), y), sheet.street
            )
        alarms: dict[tuple[Kind, str], str] = {
            ("mayday", m.place): "MAYDAY" for m in status.maydays
        }
        for victim in (victim for victim in status.victims if victim.state != "rescued"):
            alarms["victim", victim.place] = _VICTIMS.get(victim.state, "VICTIM")
        for (kind, name), words in alarms.items():
            if place := sheet.places.get(name):
                self._place_somewhere(kind, name, words, sheet.spot_of(place), sheet.room(place))
        crews = [(unit, sheet.places.get(unit.place)) for unit in status.units if unit.members]
        for unit, room in crews:
            if room and room.box:
                at = sheet.spot(unit.members[0].at)
                self._place_somewhere("unit", unit.id, unit.id, at, sheet.room(room))
        # A crew that is outside must never seem to be in a room.
        self._taken += map(sheet.room, (*sheet.outlines, *sheet.rooms))
        for unit, room in crews:
            if not (room and room.box):
                self._place("unit", unit.id, unit.id, sheet.spot(unit.members[0].at), sheet.whole)

    def _place_somewhere(
        self, kind: Kind, name: str, words: str, at: QPointF, best: QRectF
    ) -> None:
        if not self._place(kind, name, words, at, best):
            self._place(kind, name, words, at, self._sheet.whole)

    def _place(self, kind: Kind, name: str, words: str, at: QPointF, within: QRectF) -> bool:
        lines, padding = words.split("\n"), 2 if kind in ("room", "side") else 6
        width = max(map(self._metrics.horizontalAdvance, lines)) + padding
        height = len(lines) * self._metrics.height()
        if width > within.width() or height > within.height():
            return False
        left = min(max(at.x() - width / 2, within.left()), within.right() - width)
        top = min(max(at.y() - height / 2, within.top()), within.bottom() - height)
        wanted, bounds = QRectF(left, top, width, height), within.adjusted(-0.01, -0.01, 0.01, 0.01)
        near = [other.adjusted(-1, 0, 1, 0) for other in self._taken if other.intersects(bounds)]
        farthest = math.hypot(within.width() - width, within.height() - height)
        for offset in _NEAREST_FIRST:
            if math.hypot(*offset) > farthest:
                break
            box = wanted.translated(*offset)
            if bounds.contains(box) and not any(map(box.intersects, near)):
                self._taken.append(box)
                self.labels.append(Label(kind, name, words, box, at))
                return True
        return False


def mark_at(at: QPointF) -> QRectF:
    return QRectF(at.x() - MARK_PX / 2, at.y() - MARK_PX / 2, MARK_PX, MARK_PX)


def _ever_shorter(room: str) -> Iterator[str]:
    """A room that is too small for any of these is named when it is pointed at."""
    whole = label(room)
    short = whole.replace("edroom", "ed").replace("athroom", "ath").replace("allway", "all")
    words = [word for word in short.split() if word != "room"]
    yield from (whole, short, "\n".join(whole.rsplit(" ", 1)), " ".join(words), "\n".join(words))
    yield from (" ".join(word[:most] for word in words) for most in (4, 3))
    yield "".join(word if word.isdigit() else word[0].upper() for word in words)
