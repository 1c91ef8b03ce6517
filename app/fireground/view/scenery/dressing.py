"""What makes one house look unlike the next: paint, shutters, lintels, shrubs and a chimney.

None of it is in the fire or in anyone's way. It follows from the cladding that the plan names, so
a house always looks the same, and a house that names none is left plain.
"""

from collections.abc import Iterator
from typing import NamedTuple, get_args

import numpy as np

from fireground.scenario.builder import COLOURS
from fireground.scenario.construction.finishes import Cladding
from fireground.scenario.house import OUTSIDE, House, Opening
from fireground.scenario.shapes import Point3, grown, overlap
from fireground.view.render.mesh import Finish, Mesh

_ACCENTS: dict[str, Point3] = {
    "white": (0.3, 0.19, 0.11),
    "cream": (0.13, 0.27, 0.22),
    "yellow": (0.14, 0.3, 0.25),
    "grey": (0.1, 0.16, 0.33),
    "blue": (0.85, 0.68, 0.2),
    "green": (0.62, 0.33, 0.14),
    "red": (0.1, 0.11, 0.13),
    "brown": (0.15, 0.3, 0.42),
}
"""The paint of doors and shutters, by the colour of the walls."""
_STONE, _SHRUB = (0.8, 0.77, 0.7), (0.2, 0.33, 0.16)
_SHUTTER_M, _WALL_FACE_M = 0.38, 0.1


class Style(NamedTuple):
    cladding: str
    accent: Point3


def style_of(house: House) -> Style | None:
    walls = (part for part in house.parts if part.kind == "wall")
    clad = (p for p in walls if p.material.partition("_")[0] in get_args(Cladding))
    # A brick foundation is lower than the siding over it.
    highest = max(clad, key=lambda part: part.triangles[..., 2].max(), default=None)
    cladding, _, colour = highest.material.partition("_") if highest else ("", "", "")
    return Style(cladding, _ACCENTS[colour]) if colour in _ACCENTS else None


def dress(house: House, style: Style) -> Iterator[tuple[int, Mesh]]:
    """Each piece with the level that it is lifted off with. The roof's is the last."""
    ways = [way for way in house.openings.values() if way.exterior and way.traits.closes_wall]
    for way in ways:
        mesh, faces_street = Mesh(), way.across == 1 and way.spaces[0] == OUTSIDE
        is_window, storey = way.traits.glazed, house.storey_of(way.room)
        (left, right), (sill, head) = _span(way), (way.bounds.low[2], way.bounds.high[2])
        if style.cladding == "brick" and storey >= 1:
            mesh.box(_on_wall(way, left - 0.15, right + 0.15, head + 0.08, head + 0.26), _STONE)
        if is_window and faces_street and storey >= 1 and _has_shutters(house, style, way, ways):
            for edge in (left - 0.1 - _SHUTTER_M, right + 0.1):
                shutter = _on_wall(way, edge, edge + _SHUTTER_M, sill, head)
                mesh.box(shutter, style.accent, Finish.SHUTTER)
        if way.traits.has_leaf and not way.traits.rolls_up:
            lamp = _on_wall(way, left - 0.3, left - 0.18, head - 0.35, head - 0.1, 0.12)
            mesh.box(lamp, (0.85, 0.8, 0.6), Finish.GLOSS)
        if is_window and faces_street and storey == 1:
            _shrubs(mesh, house, way)
        yield house.storey_at(way.floor_m), mesh
    yield len(house.floors), _on_the_roof(house, style)


def _span(way: Opening) -> tuple[float, float]:
    return float(way.bounds.low[1 - way.across]), float(way.bounds.high[1 - way.across])


def _on_wall(
    way: Opening, left: float, right: float, low: float, high: float, proud: float = 0.03
) -> tuple[float, ...]:
    through = [way.toward(OUTSIDE, _WALL_FACE_M + out)[way.across] for out in (0, proud)]
    return (left, right, *through, low, high) if way.across else (*through, left, right, low, high)


def _has_shutters(house: House, style: Style, window: Opening, ways: list[Opening]) -> bool:
    """On a house of one home, where there is wall for them. A dormer has none."""
    room, (left, right), reach = house.rooms[window.room], _span(window), _SHUTTER_M + 0.15
    beside = (w for w in ways if w is not window and w.floor_m == window.floor_m)
    return (
        style.cladding != "stucco"
        and not house.dwellings
        and room.low[0] + reach < left < right < room.high[0] - reach
        and not any(overlap(grown(w.bounds.rect, 2 * reach), window.bounds.rect) for w in beside)
        and house.roof_over(left - reach, window.bounds.high[1] + 0.2) > window.bounds.high[2]
    )


def _shrubs(mesh: Mesh, house: House, window: Opening) -> None:
    """Low and against the wall, so that they hide no glass and no one walks through them."""
    (left, right), y = _span(window), window.toward(OUTSIDE, 0.35)[1]
    built = [*house.decks.values(), *house.wells.values(), *house.steps.values()]
    below = (w.bounds for w in house.openings.values() if w.floor_m < window.floor_m)
    plot = (left - 0.3, right + 0.3, y - 0.4, y + 0.4)
    if not any(overlap(each.rect, plot) for each in (*built, *below)):
        for number, x in enumerate(np.arange(left + 0.2, right, 0.55).tolist()):
            size = 0.3 + 0.05 * (number % 2)
            at = (x, y, house.terrain.height(x, y) + 0.25)
            mesh.ball(at, (size + 0.08, 0.3, size), _SHRUB, Finish.LEAVES, sides=6)


def _on_the_roof(house: House, style: Style) -> Mesh:
    """A flue for each home, or one chimney, behind the ridge and clear of where it is cut."""
    mesh, homes = Mesh(), list(house.dwellings.values()) or [tuple(house.rooms)]
    for rooms in homes:
        top = max(rooms, key=lambda room: (house.floor_of(room), *house.rooms[room].centre[1::-1]))
        if top not in house.under_roof:
            continue
        x, y = house.rooms[top].centre[0], house.rooms[top].low[1] + 0.6
        y = max(y, house.footprint.centre[1] + 0.6)
        z = house.roof_over(x, y)
        if house.dwellings or style.cladding in ("stucco", "vinyl"):
            flue = [(x, y, z + up) for up in (-0.2, 0.9, 0.91, 1.05)]
            mesh.tube(flue, (0.1, 0.1, 0.16, 0.14), COLOURS["metal"], Finish.GLOSS)
        else:
            stack, crown = grown((x, x, y, y), 0.32), house.roof_over(x, y - 0.6) + 0.8
            mesh.box((*stack, z - 0.4, crown), COLOURS["brick_red"], Finish.BRICK)
            mesh.box((*grown(stack, 0.05), crown, crown + 0.08), _STONE)
    return mesh
