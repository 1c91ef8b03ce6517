"""The parts of a house itself that burn, besides its main roof: siding, joists and wings' roofs."""

from collections.abc import Mapping

import numpy as np

from fireground.fire.case.materials import BURNING, ROOF_KG_M2, ROOF_KW_M2, heat_release_curve
from fireground.fire.case.model import (
    JOISTS,
    SIDING,
    WING_TIMBER,
    Burner,
    Faces,
    Grid,
    Mask,
    cells_of,
)
from fireground.fire.case.site import centres, columns
from fireground.fire.case.voxels import boxes_of, touched_cells
from fireground.scenario.construction.finishes import BURNING_CLADDING
from fireground.scenario.house import House
from fireground.scenario.scenario import Scenario
from fireground.scenario.spec import FuelSpec

_TOP = 5
_A_SQUARE_METRE = {
    "vinyl": FuelSpec(material="upholstery", peak_kw=200, growth_s=20, mass_kg=4),
    "wood": FuelSpec(material="wood", peak_kw=130, growth_s=45, mass_kg=10),
    JOISTS: FuelSpec(material="wood", peak_kw=ROOF_KW_M2, growth_s=120, mass_kg=18),
    WING_TIMBER: FuelSpec(material="wood", peak_kw=ROOF_KW_M2, growth_s=120, mass_kg=ROOF_KG_M2),
}
"""Vinyl stands for the foam and the sheathing behind it too. Joists carry 18 mm of floor."""


def burning_cladding(scenario: Scenario) -> str | None:
    """The material of the outside walls, if it can burn.

    Siding of no stated kind burns, as vinyl, only where there is fuel outdoors to light it.
    """
    burning = (*BURNING_CLADDING, *([SIDING] if scenario.outdoor_fuel() else []))
    walls = (part.material for part in scenario.house.parts if part.kind == "wall")
    return next((each for each in walls if each.partition("_")[0] in burning), None)


def plan_fabric(
    grid: Grid,
    house: House,
    cladding: str | None,
    shell: Mask,
    solid: Mask,
    attic: Mask,
    layers: Mapping[str, int],
    timber: Mapping[str, Burner],
) -> dict[str, Burner]:
    """`solid` is all that holds no gas, and `timber` is what burns under the main roof."""
    under_shell, z = np.roll(shell, -1, axis=2) & ~solid, centres(grid)[2]
    wings, joists, indoors = attic & under_shell, np.zeros_like(shell), attic.copy()
    for faces in (faces for burner in timber.values() for faces in burner.faces):
        wings[cells_of(faces.box)] = False
    # The main attic's lowest cells lie over its own ceiling, and are left to `timber`.
    wings &= attic[..., : max(layers.values())].any(axis=2, keepdims=True)
    for name, room in house.rooms.items():
        within, layer = columns(grid, room.rect), layers[name]
        indoors |= within & (room.low[2] < z) & (z < house.ceiling_over(name))
        if name in house.bare_joists:
            joists[..., layer - 1] |= within[..., 0] & under_shell[..., layer - 1]
    found = {WING_TIMBER: (WING_TIMBER, {_TOP: wings}), JOISTS: (JOISTS, {_TOP: joists})}
    if cladding:
        clad = (p for p in house.parts if p.kind == "wall" and p.material == cladding)
        wall, air = touched_cells(grid, clad) & shell, ~(solid | indoors)
        sides = {side: air & np.roll(wall, -1 if side % 2 else 1, side // 2) for side in range(4)}
        found[SIDING] = ("wood" if cladding.startswith("wood") else "vinyl", sides)
    burners = {
        name: _burner(grid, _A_SQUARE_METRE[of], cells) for name, (of, cells) in found.items()
    }
    return {name: burner for name, burner in burners.items() if burner.faces}


def _burner(grid: Grid, fuel: FuelSpec, cells: Mapping[int, Mask]) -> Burner:
    """`cells` are those of the gas, by the side of them that the surface is on."""
    area = sum(int(mask.sum()) for mask in cells.values()) * grid.cell_m[0] ** 2
    return Burner(
        faces=tuple(
            Faces(box=box, side=side) for side, mask in cells.items() for box in boxes_of(mask)
        ),
        curve_s_kw=tuple((t, round(kw * area, 1)) for t, kw in heat_release_curve(fuel)),
        ignites_at_c=BURNING[fuel.material].ignites_at_c,
    )
