"""Hose streams, as parcels of drops that fly, cool the gas, splash and wet what they hit."""

from collections.abc import Iterable

import numpy as np

from fireground.fire.case.model import Stream
from fireground.fire.solver.compiled import HALF, ONE, ZERO, Field, f32, kernel
from fireground.fire.solver.gas import (
    ENTHALPY,
    GRAVITY,
    LATENT_J_KG,
    MASS,
    STEAM_J_KG,
    VAPOUR,
)
from fireground.fire.solver.lattice import Cells, Lattice, Space
from fireground.fire.solver.seeking import AIMED_SHARE

# The same nozzle as in the FDS decks.
DROP_M, NOZZLE_M_S, CONE_DEGREES = 0.001, 14.0, 15.0
_PARCELS_A_SECOND = 1500
_SPEED, _KG, _EXPOSED, _SCATTER, _COLUMNS = 3, 6, 7, 8, 11
"""Columns of a parcel: three for its place in cells, three for its velocity, its mass, the share
of a lone drop's drag and heat that it feels, and three for the way it will splash."""
_IN_THE_STREAM = 0.25
"""Until it strikes something, a drop rides in the wake of those ahead. Alone it would go 3 m."""
_CLINGS = f32(0.25)
"""The share that stays on a ceiling or wall; the rest rains down."""
_SPLASH = f32(0.3)
_FASTEST_DRAUGHT = f32(3)
_DROP_K, _BOILING_K = f32(310), f32(373)


class Spray:
    """The parcels of drops that are in the air."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self.parcels = np.zeros((0, _COLUMNS), dtype=np.float32)
        self.landed = lattice.zeros(6)
        """Kilograms a square metre on each side of each cell, until someone takes them."""

    def flow(self, dt: float, streams: Iterable[Stream], random: np.random.Generator) -> None:
        for stream in streams:
            each = max(1, round(_PARCELS_A_SECOND * dt / len(stream.aims_m)))
            aims = np.repeat(np.subtract(stream.aims_m, stream.nozzle_m), each, axis=0)
            aims[:, 2] += GRAVITY / 2 * (aims**2).sum(axis=1) / NOZZLE_M_S**2
            ways = aims / np.linalg.norm(aims, axis=1, keepdims=True)
            ways += random.normal(0, np.radians(CONE_DEGREES) / 2, ways.shape)
            fresh = np.empty((len(ways), _COLUMNS), dtype=np.float32)
            fresh[:, :_SPEED] = self._lattice.position(stream.nozzle_m)
            fresh[:, _SPEED:_KG] = NOZZLE_M_S * ways / np.linalg.norm(ways, axis=1, keepdims=True)
            swept = 1 - AIMED_SHARE if stream.seeks else 1
            fresh[:, _KG] = swept * stream.l_per_min / 60 * dt / len(ways)
            fresh[:, _EXPOSED] = _IN_THE_STREAM
            fresh[:, _SCATTER:] = random.normal(size=ways.shape)
            self.parcels = np.concatenate([self.parcels, fresh])

    def fly(self, dt: float, space: Space, kelvin: Field, state: Field, velocity: Field) -> None:
        if len(self.parcels):
            lattice = self._lattice
            _fly(
                f32(dt), lattice.outward, lattice.spacing, space.gas, space.open, kelvin, state,
                velocity, self.parcels, self.landed,
            )  # fmt: skip
            self.parcels = self.parcels[self.parcels[:, _KG] > 0]


@kernel
def _fly(
    dt: float, outward: Cells, spacing: Field, gas: Field, open_: Field, kelvin: Field,
    state: Field, velocity: Field, parcels: Field, landed: Field,
) -> None:  # fmt: skip
    volume = spacing[0] * spacing[1] * spacing[2]
    for parcel in parcels:
        fastest = max(abs(parcel[_SPEED]), abs(parcel[_SPEED + 1]), abs(parcel[_SPEED + 2]))
        hops = int(dt * (fastest + ONE) / spacing.min()) + 1
        for _ in range(hops):
            cell = int(parcel[0]) * outward[1] + int(parcel[1]) * outward[3] + int(parcel[2])
            if not (0 <= cell < len(gas) and gas[cell] and parcel[_KG] > f32(1e-6)):
                parcel[_KG] = ZERO
                break
            _exchange(dt / hops, cell, volume, outward, open_, kelvin, state, velocity, parcel)
            _hop(dt / hops, cell, volume, outward, spacing, open_, parcel, landed)


@kernel
def _exchange(
    dt: float, cell: int, volume: float, outward: Cells, open_: Field, kelvin: Field,
    state: Field, velocity: Field, parcel: Field,
) -> None:  # fmt: skip
    density, squared = state[MASS, cell], ZERO
    for axis in range(3):
        slip = parcel[_SPEED + axis] - velocity[axis, cell]
        squared += slip * slip
    run = HALF * (kelvin[cell] + _DROP_K) / 300
    reynolds = np.sqrt(squared) * DROP_M / (1.6e-5 * run * np.sqrt(run * np.sqrt(run))) + 1e-3
    drag = parcel[_EXPOSED] * (24 / reynolds + 6 / (1 + np.sqrt(reynolds)) + 0.4)
    slowing = min(0.75 * drag * density * np.sqrt(squared) / (1000 * DROP_M) * dt, 0.9)
    for axis in range(3):
        lost = slowing * (parcel[_SPEED + axis] - velocity[axis, cell])
        parcel[_SPEED + axis] -= lost
        face = cell + outward[2 * axis + 1] * (lost > 0)
        # A stream drags air along, but is far thinner than the cell that the grid gives it.
        if velocity[axis, face] * np.sign(lost) < _FASTEST_DRAUGHT:
            dragged = min(max(lost * parcel[_KG] / (density * volume), -ONE), ONE)
            velocity[axis, face] += dragged * open_[axis, face]
    parcel[_SPEED + 2] -= GRAVITY * dt
    if kelvin[cell] > _DROP_K:
        # Ranz and Marshall's correlation for a sphere.
        coefficient = (2 + 0.53 * np.sqrt(reynolds)) * 0.026 * np.sqrt(run * np.sqrt(run)) / DROP_M
        contact, capacity = (
            parcel[_EXPOSED] * coefficient * 6 * parcel[_KG] / (1000 * DROP_M) * dt,
            1100 * density * volume,
        )
        fall = (kelvin[cell] - _DROP_K) * contact / (contact + capacity)
        boiled = min(fall * capacity / LATENT_J_KG, parcel[_KG]) if kelvin[cell] > _BOILING_K else 0
        taken = boiled * LATENT_J_KG if boiled else fall * capacity
        kelvin[cell] -= taken / capacity
        parcel[_KG] -= boiled
        state[MASS, cell] += boiled / volume
        state[VAPOUR, cell] += boiled / volume
        state[ENTHALPY, cell] += (boiled * STEAM_J_KG - taken) / volume


@kernel
def _hop(
    dt: float, cell: int, volume: float, outward: Cells, spacing: Field, open_: Field,
    parcel: Field, landed: Field,
) -> None:  # fmt: skip
    for axis in range(3):
        speed = parcel[_SPEED + axis]
        place = f32(parcel[axis] + min(max(speed * dt / spacing[axis], -0.99), 0.99))
        side = 2 * axis + (speed > 0)
        if np.floor(place) == np.floor(parcel[axis]):
            parcel[axis] = place
        elif open_[axis, cell + max(outward[side], 0)]:
            parcel[axis] = place
            cell += outward[side]
        else:
            stays = parcel[_KG] * (ONE if side == 4 else _CLINGS)
            landed[side, cell] += stays * spacing[axis] / volume
            parcel[_KG] -= stays
            parcel[_EXPOSED] = ONE
            for other in range(3):
                scattered = HALF * abs(speed) * parcel[_SCATTER + other]
                parcel[_SPEED + other] = HALF * parcel[_SPEED + other] + _SPLASH * scattered
            parcel[_SPEED + axis] = -HALF * _SPLASH * speed
            return
