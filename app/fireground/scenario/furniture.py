"""Furniture as a handful of boxes each, sized to its place on the plan."""

import itertools
import zlib
from collections.abc import Callable, Iterator

import numpy as np

from fireground.scenario.plan import FurnitureKind, PlanFurniture
from fireground.scenario.shapes import Floats, Part, box, prism

# Each maker takes width, depth and height, and builds the piece facing -Y from the origin.
Pieces = Iterator[tuple[str, Floats]]


def _sofa(w: float, d: float, h: float) -> Pieces:
    arm, back = 0.16, 0.2
    yield "fabric", box(0, w, d - back, d, 0, h)
    for x in (0, w - arm):
        yield "fabric", box(x, x + arm, 0, d - back, 0, 0.72 * h)
    edges = np.linspace(arm, w - arm, max(1, round((w - 2 * arm) / 0.6)) + 1)
    for left, right in itertools.pairwise(edges):
        yield "cushion", box(left + 0.008, right - 0.008, 0.02, d - back, 0.03, 0.53 * h)


def _bed(w: float, d: float, h: float) -> Pieces:
    yield "wood", box(0, w, d - 0.06, d, 0, h + 0.45)
    yield "blanket", box(0, w, 0, 0.7 * d, 0.1, h)
    yield "linen", box(0.02, w - 0.02, 0.7 * d, d - 0.06, 0.1, h - 0.02)
    yield "linen", box(0.15, w - 0.15, d - 0.48, d - 0.12, h - 0.02, h + 0.09)


def _table(w: float, d: float, h: float) -> Pieces:
    yield "wood", box(0, w, 0, d, h - 0.05, h)
    for x in (0.03, w - 0.09):
        for y in (0.03, d - 0.09):
            yield "wood", box(x, x + 0.06, y, y + 0.06, 0, h - 0.05)


def _cabinet(w: float, d: float, h: float) -> Pieces:
    yield "wood", box(0, w, 0.02, d, 0, h)
    for z in np.arange(0.2, h - 0.08, 0.24):
        yield "metal", box(w / 2 - 0.1, w / 2 + 0.1, 0, 0.02, z, z + 0.025)


def _counter(w: float, d: float, h: float) -> Pieces:
    yield "stone", box(0, w, 0, d, h - 0.04, h)
    edges = np.linspace(0, w, max(1, round(w / 0.5)) + 1)
    for left, right in itertools.pairwise(edges):
        yield "wood", box(left + 0.005, right - 0.005, 0.03, d, 0, h - 0.04)


def _appliance(w: float, d: float, h: float) -> Pieces:
    yield "enamel", box(0, w, 0.03, d, 0, h)
    yield "metal", box(0.08, w - 0.08, 0, 0.03, 0.68 * h, 0.68 * h + 0.03)


def _bath(w: float, d: float, h: float) -> Pieces:
    rim = 0.08
    yield "enamel", box(rim, w - rim, rim, d - rim, 0, 0.15)
    for x in (0, w - rim):
        yield "enamel", box(x, x + rim, rim, d - rim, 0, h)
    for y in (0, d - rim):
        yield "enamel", box(0, w, y, y + rim, 0, h)


def _toilet(w: float, d: float, h: float) -> Pieces:
    yield "enamel", box(0, w, 0.7 * d, d, 0.45 * h, h)
    yield "enamel", box(0.25 * w, 0.75 * w, 0.2 * d, 0.9 * d, 0, 0.45 * h)
    yield "enamel", box(0.06 * w, 0.94 * w, 0, 0.7 * d, 0.35 * h, 0.55 * h)


def _shelves(w: float, d: float, h: float) -> Pieces:
    yield "wood", box(0, w, d - 0.02, d, 0, h)
    for x in (0, w - 0.03):
        yield "wood", box(x, x + 0.03, 0, d - 0.02, 0, h)
    for z in np.linspace(0, h - 0.03, max(2, round(h / 0.36) + 1)):
        yield "wood", box(0.03, w - 0.03, 0, d - 0.02, z, z + 0.03)


def _stove(w: float, d: float, h: float) -> Pieces:
    yield "enamel", box(0, w, 0.02, d, 0, h - 0.02)
    yield "stone", box(0, w, 0.02, d, h - 0.02, h)
    yield "car_glass", box(0.1, w - 0.1, 0, 0.02, 0.3 * h, 0.7 * h)


def _dryer(w: float, d: float, h: float) -> Pieces:
    yield "enamel", box(0, w, 0.02, d, 0, h)
    yield "metal", box(0.2 * w, 0.8 * w, 0, 0.02, 0.3 * h, 0.8 * h)


def _boxes(w: float, d: float, h: float) -> Pieces:
    edges = np.linspace(0, w, max(1, round(w / 0.7)) + 1)
    for number, (left, right) in enumerate(itertools.pairwise(edges)):
        yield "cardboard", box(left, right, 0.05 * (number % 2), d, 0, h - 0.1 * h * (number % 2))


def _car(w: float, d: float, h: float) -> Pieces:
    def profile(inset: float, *corners: tuple[float, float]) -> Floats:
        return prism([(inset, y * d, z * h) for y, z in corners], (w - 2 * inset, 0, 0))

    body = ((0, 0.17), (1, 0.17), (1, 0.58), (0.9, 0.63), (0.26, 0.63), (0.01, 0.5))
    yield "car", profile(0.02, *body)
    yield "car_glass", profile(0.12, (0.26, 0.63), (0.89, 0.63), (0.76, 0.97), (0.41, 0.97))
    yield "car", profile(0.11, (0.41, 0.97), (0.76, 0.97), (0.74, 1), (0.43, 1))
    turns = np.linspace(0, 2 * np.pi, 8, endpoint=False)
    for x, axle in itertools.product((0, w - 0.2), (0.19 * d, 0.8 * d)):
        rim = [(x, axle + 0.22 * h * np.cos(t), 0.22 * h * (1 + np.sin(t))) for t in turns]
        yield "rubber", prism(rim, (0.2, 0, 0))


def _bin(w: float, d: float, h: float) -> Pieces:
    yield "plastic", box(0.04, w - 0.04, 0.04, d - 0.04, 0, h - 0.06)
    yield "plastic", box(0, w, 0, d, h - 0.06, h)


_CAR_PAINTS = ("car_red", "car_blue", "car_silver")
_MAKERS: dict[FurnitureKind, Callable[[float, float, float], Pieces]] = {
    "sofa": _sofa,
    "bed": _bed,
    "table": _table,
    "cabinet": _cabinet,
    "counter": _counter,
    "appliance": _appliance,
    "bath": _bath,
    "toilet": _toilet,
    "shelves": _shelves,
    "stove": _stove,
    "dryer": _dryer,
    "boxes": _boxes,
    "car": _car,
    "bin": _bin,
}


def furniture_parts(name: str, item: PlanFurniture) -> Iterator[Part]:
    quarter_turns = "adcb".index(item.faces)
    size = (item.x_m[1] - item.x_m[0], item.y_m[1] - item.y_m[0])
    width, depth = size[::-1] if quarter_turns % 2 else size
    turn = np.linalg.matrix_power(np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1]]), quarter_turns)
    centre = np.array([sum(item.x_m) / 2, sum(item.y_m) / 2, 0])
    for material, triangles in _MAKERS[item.kind](width, depth, item.height_m):
        placed = (triangles - (width / 2, depth / 2, 0)) @ turn + centre
        if material == "car":
            material = _CAR_PAINTS[zlib.crc32(name.encode()) % len(_CAR_PAINTS)]
        yield Part(f"furniture.{name}", material, placed)
