"""Building drawable models out of boxes, rods and balls."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Self

import numpy as np
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
)

from fireground.scenario.shapes import Floats, Point3, area_vectors, box, prism

_UNIT_BOX = box(0, 1, 0, 1, 0, 1)
_HEXAGON = np.array([(np.cos(turn), np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 7)])


class Finish(IntEnum):
    """How a surface is patterned, or how it shines.

    Up to CHEVRON, the tiles of assets/textures/patterns.png. world.vert knows them all.
    """

    PLAIN = 0
    SIDING = 1
    SHINGLE = 2
    GRASS = 3
    ASPHALT = 4
    CONCRETE = 5
    BOARDS = 6
    TILE = 7
    CLOTH = 8
    BRICK = 9
    LEAVES = 10
    SHUTTER = 11
    TREAD = 12
    CHEVRON = 13
    GLOSS = 14
    TINTED = 15
    REFLECTIVE = 16
    LAMP = 17
    BEACON = 18


def float_format(**columns: int) -> GeomVertexFormat:
    layout = GeomVertexArrayFormat()
    for name, width in columns.items():
        layout.add_column(
            name, width, Geom.NT_float32, Geom.C_point if name == "vertex" else Geom.C_other
        )
    return GeomVertexFormat.register_format(layout)


class Mesh:
    """Coloured triangles, gathered from simple solids into one model."""

    def __init__(self) -> None:
        self._rows: list[Floats] = [np.zeros((0, 10))]

    @property
    def rows(self) -> Floats:
        """Three a triangle: position, normal, colour and finish."""
        return np.concatenate(self._rows)

    def add(
        self,
        triangles: Floats,
        colour: Point3,
        finish: Finish = Finish.PLAIN,
        normals: Floats | None = None,
    ) -> Self:
        if normals is None:
            normals = np.repeat(area_vectors(triangles), 3, axis=0)
        normals = _unit(normals.reshape(-1, 3))
        paint = np.broadcast_to((*colour, finish), (len(normals), 4))
        self._rows.append(np.hstack([triangles.reshape(-1, 3), normals, paint]))
        return self

    def join(self, other: "Mesh") -> Self:
        self._rows.append(other.rows)
        return self

    def box(self, edges: Sequence[float], colour: Point3, finish: Finish = Finish.PLAIN) -> Self:
        low, high = np.sort(np.reshape(edges, (3, 2))).T
        return self.add(low + _UNIT_BOX * (high - low), colour, finish)

    def slab(
        self, outline: Sequence[Point3], push: Point3, colour: Point3, finish: Finish = Finish.PLAIN
    ) -> Self:
        return self.add(prism(outline, push), colour, finish)

    def patch(
        self, edges: Sequence[float], z: float, colour: Point3, finish: Finish = Finish.PLAIN
    ) -> Self:
        """Level, and seen from above."""
        x0, x1, y0, y1 = edges
        corners = np.array([(x0, y0, z), (x1, y0, z), (x1, y1, z), (x0, y1, z)])
        return self.add(corners[[[0, 1, 2], [0, 2, 3]]], colour, finish)

    def tube(
        self,
        path: Floats | Sequence[Point3],
        radius: float | Floats | Sequence[float],
        colour: Point3,
        finish: Finish = Finish.PLAIN,
        sides: int = 8,
    ) -> Self:
        """Round along a path, with flat ends. The radius may differ at each point."""
        points = np.asarray(path, dtype=float)
        along = _unit(np.gradient(points, axis=0))
        across = _unit(np.cross(along, np.eye(3)[np.abs(along).max(axis=0).argmin()] + 1e-4))
        turn = np.linspace(0, 2 * np.pi, sides + 1)[:, None]
        out = across[:, None] * np.cos(turn) + np.cross(along, across)[:, None] * np.sin(turn)
        rings = points[:, None] + out * np.broadcast_to(radius, len(points))[:, None, None]
        self.add(_skin(rings), colour, finish, _skin(out))
        for end, order in ((0, -1), (-1, 1)):
            centre = np.broadcast_to(points[end], (sides, 3))
            cap = np.stack([centre, rings[end, :-1], rings[end, 1:]], axis=1)
            self.add(cap[:, ::order], colour, finish)
        return self

    def cable(self, points: Floats, radius: float, colour: Point3, finish: Finish) -> Self:
        """A tube with open ends that is never upright, and quick enough to build in a frame."""
        along = np.diff(points, axis=0, append=2 * points[-1:] - points[-2:-1])
        out = _unit(along[:, None, [1, 0, 2]] * (1, -1, 0)) * _HEXAGON[:, :1] + _HEXAGON[:, 1:] * (
            0,
            0,
            1,
        )
        return self.add(
            _skin(points[:, None] + radius * out)[:, ::-1], colour, finish, _skin(out)[:, ::-1]
        )

    def loft(
        self,
        sections: Floats | Sequence[Sequence[float]],
        colour: Point3,
        finish: Finish = Finish.PLAIN,
        sides: int = 10,
    ) -> Self:
        """A smooth skin over level ellipses, lowest first: x, y, z and two radii each."""
        x, y, z, wide, deep = np.asarray(sections, dtype=float).T[..., None]
        turn = np.linspace(0, 2 * np.pi, sides + 1)
        rings = np.stack([x + wide * np.cos(turn), y + deep * np.sin(turn), z + 0 * turn], axis=-1)
        around = np.stack(
            [-(wide + 1e-6) * np.sin(turn), (deep + 1e-6) * np.cos(turn), 0 * z * turn], -1
        )
        normals = _unit(np.cross(_unit(around), np.gradient(rings, axis=0)))
        return self.add(_skin(rings), colour, finish, _skin(normals))

    def ball(
        self,
        centre: Point3,
        radii: Point3,
        colour: Point3,
        finish: Finish = Finish.PLAIN,
        sides: int = 8,
    ) -> Self:
        (x, y, z), (wide, deep, tall) = centre, radii
        ups = np.linspace(-1, 1, sides // 2 + 2) * np.pi / 2
        rings = [(x, y, z + tall * np.sin(u), wide * np.cos(u), deep * np.cos(u)) for u in ups]
        return self.loft(rings, colour, finish, sides)

    def attach(self, parent: NodePath) -> NodePath:
        rows = self.rows.astype(np.float32)
        data = GeomVertexData("mesh", float_format(vertex=3, normal=3, paint=4), Geom.UH_static)
        data.modify_array_handle(0).copy_data_from(rows)
        triangles = GeomTriangles(Geom.UH_static)
        triangles.add_next_vertices(len(rows))
        geom, node = Geom(data), GeomNode("mesh")
        geom.add_primitive(triangles)
        node.add_geom(geom)
        return parent.attach_new_node(node)


def _unit(vectors: Floats) -> Floats:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12)


def _skin(rings: Floats) -> Floats:
    a, b, c, d = rings[:-1, :-1], rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1]
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)
