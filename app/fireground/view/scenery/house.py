"""The house as drawn: doors that swing, glass that breaks, and a roof that is cut or lifted."""

import zlib
from collections import defaultdict
from collections.abc import Collection

import numpy as np
from panda3d.core import NodePath

from fireground.fire.case.model import ceiling_of
from fireground.scenario.builder import COLOURS
from fireground.scenario.construction.finishes import BURNING_CLADDING
from fireground.scenario.house import OUTSIDE, House, Opening
from fireground.scenario.shapes import Part, Point3, area_vectors
from fireground.view.render.mesh import Finish, Mesh
from fireground.view.scenery import wreckage
from fireground.view.scenery.dressing import dress, style_of

_FINISHES = {
    "siding": Finish.SIDING,
    "shingle": Finish.SHINGLE,
    "boards": Finish.BOARDS,
    "tile": Finish.TILE,
    "louvre": Finish.SHUTTER,
    "brick": Finish.BRICK,
    "panels": Finish.SIDING,
    "concrete": Finish.CONCRETE,
    "stucco": Finish.CLOTH,
    "car": Finish.GLOSS,
    **dict.fromkeys(("joists", "decking"), Finish.BOARDS),
    **dict.fromkeys(("carpet", "fabric", "cushion", "blanket"), Finish.CLOTH),
    **dict.fromkeys(("metal", "enamel", "outer_door"), Finish.GLOSS),
}
"""By material, or by the first word of one that comes in colours."""
_MARKS = ("ground", "dwelling")
"""Parts that say where something is, and are not drawn."""
_USUAL = {"roof": "shingle", "cut": "shingle", "room": "boards", "stair": "boards"}
_USUAL |= {"door": "inner_door", "window": "glass", "trim": "trim", "vent": "louvre"}
"""For a part of an imported house whose material is not one of ours."""
_FURNISHINGS = ("wood", "fabric", "blanket", "cushion")
_SWING_DEGREES, _SWING_DEGREES_A_SECOND = 95, 150


class HouseModel:
    """The burning house as drawn, with its doors, windows and ceilings as they now stand."""

    def __init__(self, house: House, scenery: NodePath, glazing: NodePath) -> None:
        self._house = house
        root = scenery.attach_new_node("house")
        root.set_shader_input("takes_soot", 1.0)
        self._levels = [
            (root.attach_new_node("level"), glazing.attach_new_node("level"))
            for _ in range(len(house.floors) + 1)
        ]
        """Solid and glazed parts of each storey, and last of the roof."""
        meshes: dict[tuple[int, bool, str], Mesh] = defaultdict(Mesh)
        style = style_of(house)
        self._paints = COLOURS | ({"outer_door": style.accent} if style else {})
        for part in (part for part in house.parts if part.kind not in _MARKS):
            self._sort(part, meshes)
        for level, mesh in dress(house, style) if style else ():
            meshes[level, False, ""].join(mesh)
        self._gone_when_open: dict[str, list[NodePath]] = defaultdict(list)
        self._shown_when_open: dict[str, NodePath] = {}
        self._doors: dict[str, tuple[NodePath, float]] = {}
        served = {way.id: room for room, way in house.ways_in().items()}
        for (level, glazed, name), mesh in meshes.items():
            parent, opening = self._levels[level][glazed], house.openings.get(name)
            if opening and opening.traits.has_leaf and not opening.traits.rolls_up:
                inward = served.get(name) or opening.beyond(OUTSIDE)
                self._doors[name] = _hang(mesh, opening, inward, parent)
            else:
                self._gone_when_open[name].append(mesh.attach(parent))
        self._gone_when_open.pop("")
        for name, (floor_m, mesh) in wreckage.of(house).items():
            self._shown_when_open[name] = mesh.attach(self._levels[house.storey_at(floor_m)][0])
        self._shown: object = None

    def show(self, opened: Collection[str], lifted: int, elapsed_s: float) -> None:
        most = _SWING_DEGREES_A_SECOND * elapsed_s
        for name, (hinge, wide_open) in self._doors.items():
            if to_go := (wide_open if name in opened else 0) - hinge.get_h():
                hinge.set_h(hinge.get_h() + max(-most, min(most, to_go)))
        if (opened, lifted) != self._shown:
            self._shown = (opened, lifted)
            shown = [
                (n, name not in opened)
                for name, nodes in self._gone_when_open.items()
                for n in nodes
            ]
            shown += [(node, name in opened) for name, node in self._shown_when_open.items()]
            for depth, level in enumerate(reversed(self._levels)):
                shown += [(node, depth >= lifted) for node in level]
            for node, visible in shown:
                node.show() if visible else node.hide()

    def closure(self, name: str) -> list[NodePath]:
        """The parts that shut this window, or any other opening that has no hinge."""
        return self._gone_when_open.get(name, [])

    def _sort(self, part: Part, meshes: dict[tuple[int, bool, str], Mesh]) -> None:
        """Files each triangle by its level, and by the opening that takes it away."""
        house, opening = self._house, self._house.openings.get(part.id)
        moves = opening and part.kind == opening.kind and opening.traits.shut_by
        groups: dict[tuple[int, str, str], list[int]] = defaultdict(list)
        normals = area_vectors(part.triangles)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
        for number, triangle in enumerate(part.triangles):
            (x, y, z), lowest = triangle.mean(axis=0), triangle[:, 2].min()
            level = house.storey_at(
                z + 0.06 if part.kind == "room" else min(z - 0.06, lowest + 0.2)
            )
            name = part.id if moves else ""
            if part.kind == "ceiling":
                room = house.space_at(x, y, z - 1)
                level = house.storey_at(house.floor_of(room) if room != OUTSIDE else z - 1) + 1
                if room in house.under_roof:
                    level, name = len(house.floors), ceiling_of(room)
            elif (
                part.kind == "soffit"
                or part.kind in ("roof", "cut")
                or (
                    lowest > house.ceiling_m - 0.01
                    and (part.kind != "wall" or z > house.ceiling_m + 0.21)
                )
            ):
                level = len(house.floors)
            if opening and moves and opening.traits.has_leaf:
                level = house.storey_at(opening.floor_m)
            faces = np.add((x, y, z), 0.2 * normals[number])
            groups[level, name, _material(part, house, tuple(faces))].append(number)
        for (level, name, material), numbers in groups.items():
            glazed = material == "glass" and not (opening and opening.traits.has_leaf)
            mesh = meshes[level, glazed, name]
            mesh.add(part.triangles[numbers], self._paints[material], _finish(material))


def _finish(material: str) -> Finish:
    kind, _, colour = material.partition("_")
    if colour and kind in BURNING_CLADDING:
        return Finish.SIDING
    return _FINISHES.get(material) or _FINISHES.get(kind, Finish.PLAIN)


def _material(part: Part, house: House, faces: Point3) -> str:
    if part.material in COLOURS:
        return part.material
    if part.kind == "wall":
        return "siding" if house.space_at(*faces) == OUTSIDE else "plaster"
    if part.kind == "furniture":
        return _FURNISHINGS[zlib.crc32(part.material.encode()) % len(_FURNISHINGS)]
    return _USUAL.get(part.kind, "plaster")


def _hang(leaf: Mesh, door: Opening, into: str, parent: NodePath) -> tuple[NodePath, float]:
    pivot = door.bounds.centre
    pivot[1 - door.across] = door.bounds.low[1 - door.across]
    hinge = parent.attach_new_node("hinge")
    hinge.set_pos(*pivot)
    leaf.attach(hinge).set_pos(*-pivot)
    anticlockwise = (into == door.spaces[1]) == (door.across == 1)
    return hinge, _SWING_DEGREES if anticlockwise else -_SWING_DEGREES
