"""Surfaces that burn. Each face lights, runs along its item's curve and is put out by itself.

The curve is what an item gives in the open air. A face goes along it only as fast as heat reaches
it: from its own flame, which weakens as the air round it gets poorer, and from the room.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fireground.fire.case.model import Burner, Case, Mask, beside
from fireground.fire.solver.burners import FLICKER, is_prescribed
from fireground.fire.solver.combustion import FLAME_W_M3
from fireground.fire.solver.compiled import Field
from fireground.fire.solver.gas import KELVIN, MASS, OXYGEN, SIGMA
from fireground.fire.solver.lattice import Cells, Space
from fireground.fire.storage.checkpoint import ItemState
from fireground.scenario.shapes import Floats

_DOWN, _TOP = 4, 5
QUENCH_M2_KG = 0.5
"""Burning falls by a factor e for each 2 kg of water on a square metre."""
EMBERS_J_M2, _EMBERS_BUILD_S = 8e6, 60.0
"""Heat held in char, which water must take out or the face rekindles."""
_WATER_J_KG, _EMBERS_GLOW_W_M2 = 2.6e6, 15e3
_SMOULDER = 0.01
"""The share of its curve that a face gives off, and the flame that it can start, at full glow."""
_RELIT = 0.05
"""The flame that starts on a face which is hot enough to light."""
_REGROWTH_S = 25.0
"""For a fire that has been held down to grow by a factor e, as flame spreads over it again."""
_REHEATING_S, _DYING_S = 90.0, 5.0
"""For the room's full heat to bring such a face back, and for one that loses its heat to fade."""
_STARVED, _FED = 0.12, 0.22
"""Oxygen by mass at which a flame gives its fuel no heat, and all that it needs. The straight line
between them is like the one that Peatross and Beyler measured."""
_FULL_HEAT_W_M2, _FILM_W_M2_K = 40e3, 10.0
"""The heat from the room that would drive a face along its curve with no flame at all."""
_ASIDE_M, _BELOW_M = 0.8, 0.4
"""Where the air that feeds a face's flame is sampled. Its own cell is full of that flame."""


@dataclass
class Item:
    name: str
    faces: slice
    seconds: Floats
    kw: Floats
    """For one face."""
    heat_kj_kg: float
    ignited_s: float | None = None

    def spent_kj(self, age: Field) -> Floats:
        moments = np.linspace(0, self.seconds[-1], 2000)
        rates = np.interp(moments, self.seconds, self.kw)
        return np.interp(age, moments, (np.cumsum(rates) - (rates + rates[0]) / 2) * moments[1])


class Fuels:
    """Every face of furniture that can burn, and how far each has got."""

    def __init__(self, space: Space, case: Case) -> None:
        lattice = space.lattice
        self.items: list[Item] = []
        keys, lights, lit, count = [np.zeros(0, dtype=np.intp)], [], [], 0
        for name, burner, heat_kj_kg in _burners(case):
            found = [faces.side * lattice.size + space.gas_cells(faces) for faces in burner.faces]
            if not len(own := np.unique(np.concatenate(found))):
                continue
            seconds, kw = np.transpose(burner.curve_s_kw)
            faces = slice(count, count := count + len(own))
            self.items.append(Item(name, faces, seconds, kw / len(own), heat_kj_kg))
            keys.append(own)
            lights += [burner.ignites_at_c] * len(own)
            lit += [name == case.seat] * len(own)
        self.keys: Cells = np.concatenate(keys)
        self.cells = self.keys % lattice.size
        self._flames = self.cells - lattice.outward[self.keys // lattice.size]
        self.lights_at_k = np.array(lights) + KELVIN
        self._inlets = _inlets(space, self.cells)
        self.vigour = np.array(lit, dtype=float)
        """The share of its curve that a face delivers: 0 unlit, 1 burning freely."""
        self.age, self.embers, self.kw = np.zeros((3, count))
        self.flaming, self._smothered = np.zeros((2, count), dtype=bool)
        self._per_kw = 1 / case.reaction.heat_kj_kg / lattice.volume

    def smother(self, steamy: Mask, release: Field) -> None:
        """In steam, an item that has lost all its flame starts no new one to feed itself with."""
        alight = np.maximum(release[self.cells], release[self._flames]) >= FLAME_W_M3
        for item in self.items:
            self._smothered[item.faces] = steamy[item.faces] & ~alight[item.faces].any()

    def burn(self, now_s: float, dt: float, surface_k: Field, state: Field, water: Field) -> None:
        """An interval has passed. `water` is the kg/m² that came down on each face during it."""
        self.age += dt * self.vigour
        self.embers += EMBERS_J_M2 * self.vigour * dt / _EMBERS_BUILD_S
        self.embers -= water * _WATER_J_KG + dt * _EMBERS_GLOW_W_M2
        self.embers = self.embers.clip(0, EMBERS_J_M2)
        hot, new = surface_k >= self.lights_at_k, self.age == 0
        flame = self._air(state) * (hot | (self.embers > 0) | (new & (self.vigour > 0)))
        flame[self._smothered] = 0
        heated, smoulder = self._heat(surface_k), _SMOULDER * self.embers / EMBERS_J_M2
        fed = np.clip(flame + heated, smoulder, 1)
        self.vigour[hot & new] = fed[hot & new]
        self.vigour *= np.exp(-QUENCH_M2_KG * water)
        seed = np.where(hot, _RELIT, smoulder)
        regrowth = np.maximum(self.vigour, seed) / _REGROWTH_S + heated / _REHEATING_S
        growing = regrowth * (water == 0) / fed.clip(_SMOULDER)
        pace = np.where(fed > self.vigour, growing, 1 / _DYING_S)
        self.vigour += (fed - self.vigour) * np.minimum(pace * dt, 1)
        self.vigour[self.vigour < 1e-6] = 0
        self.flaming = ((flame > 0) | hot) & (self.vigour > _SMOULDER / 2)
        for item in self.items:
            rates = np.interp(self.age[item.faces] + dt / 2, item.seconds, item.kw)
            self.kw[item.faces] = rates * self.vigour[item.faces]
            if item.ignited_s is None and self.vigour[item.faces].any():
                item.ignited_s = round(now_s, 1)

    def feed(self, random: np.random.Generator, feed: Field) -> None:
        """Give the gas its fuel for the coming interval."""
        # Real flames are uneven, and without that a plume on a grid stays a smooth column.
        uneven = self.kw * random.uniform(1 - FLICKER, 1 + FLICKER, len(self.kw))
        if uneven.any():
            np.add.at(feed, self.cells, uneven * (self.kw.sum() / uneven.sum() * self._per_kw))

    def pilots(self) -> Cells:
        """The two cells in front of each face that has a flame."""
        burning = (self.kw > 0) & self.flaming
        return np.concatenate([self.cells[burning], self._flames[burning]])

    def ledger(self) -> dict[str, ItemState]:
        return {
            item.name: ItemState(
                ignited_s=item.ignited_s,
                burnt_kg=round(item.spent_kj(self.age[item.faces]).sum() / item.heat_kj_kg, 5),
                burning_kg_s=round(self.kw[item.faces].sum() / item.heat_kj_kg, 6),
                embers=round(self._glow(item), 4),
            )
            for item in self.items
            if item.ignited_s is not None
        }

    def resume(self, ledger: dict[str, ItemState], hot_for_s: Field, surface_k: Field) -> None:
        """Age each item's faces so that together they have burnt what the ledger says.

        `hot_for_s` is how long ago each face reached its ignition temperature, or -1.
        """
        for item in (item for item in self.items if item.name in ledger):
            was, since = ledger[item.name], hot_for_s[item.faces]
            lit = (since >= 0) | (self.vigour[item.faces] > 0)
            lit[surface_k[item.faces].argmax()] = True
            since = np.where(self.vigour[item.faces] > 0, since.max(), since)
            shifts = np.linspace(-since.max() - 1, item.seconds[-1], 4000)[:, None]
            spent = (item.spent_kj(since + shifts) * lit).sum(axis=1)
            shift = np.interp(was.burnt_kg * item.heat_kj_kg, spent, shifts[:, 0])
            self.age[item.faces] = age = np.maximum(since + shift, 1e-3) * lit
            free_kw = (np.interp(age, item.seconds, item.kw) * lit).sum()
            vigour = min(1, (was.burning_kg_s * item.heat_kj_kg + 0.1) / (free_kw + 0.1))
            # FDS, and the first release, say only how fast the item was burning.
            embers = min(1, 10 * vigour) if was.embers is None else was.embers
            self.vigour[item.faces] = vigour * lit
            self.embers[item.faces] = EMBERS_J_M2 * embers * lit
            item.ignited_s = was.ignited_s

    def _glow(self, item: Item) -> float:
        """The share of the most heat that the char of its lit faces could hold."""
        lit = int(np.count_nonzero(self.age[item.faces]))
        return float(self.embers[item.faces].sum()) / EMBERS_J_M2 / max(1, lit)

    def _air(self, state: Field) -> Floats:
        """For each face, the flame that the best air within its reach would keep up."""
        oxygen = (state[OXYGEN, self._inlets] / state[MASS, self._inlets]).max(axis=0)
        return np.asarray((oxygen - _STARVED) / (_FED - _STARVED), dtype=float).clip(0, 1)

    def _heat(self, surface_k: Field) -> Floats:
        """For each face, the share of its curve that the heat falling on it would keep up.

        The wall's model leaves out the heat that making gas takes. So all that would hold a face
        above its ignition temperature goes to that.
        """
        glow = SIGMA * (surface_k**4 - self.lights_at_k**4)
        spare = glow + _FILM_W_M2_K * (surface_k - self.lights_at_k)
        return np.asarray(spare / _FULL_HEAT_W_M2).clip(0)


def _inlets(space: Space, cells: Cells) -> Cells:
    """For each cell, the four that are reached by going aside and then down, as walls allow."""
    lattice, reached = space.lattice, []
    for side in range(_DOWN):
        at = cells
        for way, metres in ((side, _ASIDE_M), (_DOWN, _BELOW_M)):
            for _ in range(max(1, round(metres / lattice.grid.cell_m[way // 2]))):
                moved = at + lattice.outward[way]
                at = np.where(~space.walls[way, at] & (space.gas[moved] > 0), moved, at)
        reached.append(at)
    return np.array(reached)


def _burners(case: Case) -> Iterator[tuple[str, Burner, float]]:
    for name, fuel in case.fuels.items():
        tops = tuple(beside(block.box, _TOP) for block in fuel.blocks)
        burner = Burner(faces=tops, curve_s_kw=fuel.curve_s_kw, ignites_at_c=fuel.ignites_at_c)
        yield name, burner, fuel.heat_kj_kg
    for name, burner in case.burners.items():
        if not is_prescribed(burner):
            yield name, burner, case.reaction.heat_kj_kg
