"""A fire, advanced through time."""

import math
from collections.abc import Callable, Collection

import numpy as np
import psutil

from fireground.errors import InputError
from fireground.fire.case.attic import all_streams
from fireground.fire.case.model import Case, Grid, Inputs, Stream
from fireground.fire.solver import combustion as cell
from fireground.fire.solver import flow
from fireground.fire.solver.backscatter import Backscatter
from fireground.fire.solver.burners import Burners
from fireground.fire.solver.compiled import Field, f32
from fireground.fire.solver.fans import Fans
from fireground.fire.solver.flames import Flames
from fireground.fire.solver.fuel import Fuels
from fireground.fire.solver.gas import (
    ATMOSPHERE_PA,
    ENTHALPY,
    GRAVITY,
    KELVIN,
    MASS,
    ROWS,
    SIGMA,
    Chemistry,
    fresh_air,
)
from fireground.fire.solver.lattice import Lattice, Space
from fireground.fire.solver.leaks import Leaks
from fireground.fire.solver.pressure import Pressure
from fireground.fire.solver.radiation import Radiation
from fireground.fire.solver.seeking import Seeking
from fireground.fire.solver.spray import Spray
from fireground.fire.solver.time_step import FASTEST_M_S, TimeStep
from fireground.fire.solver.transport import Transport
from fireground.fire.solver.walls import Walls
from fireground.fire.solver.wind import Wind

INTERVAL_S = 0.25
"""Radiation, walls and fuel change slowly, and are brought up to date about this often."""
BYTES_A_CELL = 900
_RETRIES = 4
_BURSTING_PA = 90e3
_AN_INSTANT_S, _REFLECTIONS = 1e-5, 3


class BlownUpError(Exception):
    """The numbers have stopped meaning anything."""


def _free_bytes() -> int:
    free, process = psutil.virtual_memory().available, psutil.Process()
    if hasattr(psutil, "RLIMIT_AS") and (cap := process.rlimit(psutil.RLIMIT_AS)[0]) >= 0:
        free = min(free, cap - process.memory_info().vms)
    return max(int(free), 1)


def check_memory(grid: Grid) -> None:
    cells, free = math.prod(grid.cells), _free_bytes()
    if cells * BYTES_A_CELL > free:
        size = math.prod(grid.cell_m) ** (1 / 3) * (1.2 * cells * BYTES_A_CELL / free) ** (1 / 3)
        raise InputError(
            f"{cells:,} cells need {cells * BYTES_A_CELL / 1e9:,.1f} GB of memory, and "
            f"{free / 1e9:.1f} GB is free. Cells of {math.ceil(size * 1000) / 1000} m would fit."
        )


def warm_up(like: Case) -> None:
    """Compile every kernel, or load it from the cache, by running a tiny empty box."""
    nothing = dict.fromkeys(("blocks", "leaks", "cracks", "linings", "voids"), ())
    named = ("closures", "fuels", "ceilings", "burners", "fans", "consumables")
    empty: dict[str, object] = {part: {} for part in named}
    grid = Grid(origin_m=(0, 0, 0), cell_m=(1, 1, 1), cells=(4, 4, 4))
    streams = {"hose": Stream(nozzle_m=(1, 1, 1), aims_m=((2, 2, 2),), l_per_min=1)}
    box = like.model_copy(
        update={**nothing, **empty, "grid": grid, "streams": streams, "open_air": None}
    )
    Solver(box, Inputs.of((), streams)).advance(INTERVAL_S)


class Solver:
    """The gas, walls and fuel of one case, and the step that advances them."""

    def __init__(
        self, case: Case, inputs: Inputs | None = None, fallen: Collection[str] = ()
    ) -> None:
        check_memory(case.grid)
        self.case = case
        self.lattice = lattice = Lattice(case.grid)
        self.chemistry = Chemistry.of(case.reaction)
        self.kmol = self.chemistry.kmol_weights()
        self._chemistry = np.array(self.chemistry, dtype=np.float32)
        self.ambient_k = f32(case.ambient_c + KELVIN)
        self.air = fresh_air(self.chemistry, self.ambient_k)
        self.time_s, self.steps, self.retries, self.released_j = 0.0, 0, 0, 0.0
        self.random = np.random.default_rng(0)
        self.state = lattice.zeros(ROWS) + self.air[:, None]
        self._next_state = self.state.copy()
        self.velocity, self._pushed, self._next_velocity, self._mobility = lattice.zeros(4, 3)
        self.pascals, self._viscosity = lattice.zeros(2)
        self._transport, self._time_step = Transport(lattice), TimeStep(lattice)
        self.now, self.sources, self._sums = lattice.zeros(5), lattice.zeros(7), lattice.zeros(3)
        self.sources[cell.IRRADIANCE] = 4 * SIGMA * self.ambient_k**4
        self._size = f32(lattice.volume ** (1 / 3))
        self._inputs = inputs or Inputs.of(n for n, c in case.closures.items() if c.open_at_start)
        self._backscatter = Backscatter(lattice, self.random)
        self._spray, self._streams = Spray(lattice), all_streams(case)
        self.burners, self._fans = Burners(lattice, case), Fans(lattice, case)
        self._flames = Flames(lattice, case)
        self._running: frozenset[str] = frozenset()
        self.space = Space(lattice, case, {*self._inputs.open, *fallen}, self.burners.unburnt)
        self.fuels = Fuels(self.space, case)
        self._rebuild_geometry(self.space.gone, None)
        self._update_sources(0)

    def take(self, inputs: Inputs, fallen: Collection[str] = ()) -> None:
        """From now on these are open or flowing, and these windows and ceilings are gone."""
        changed = inputs.wind_m_s != self._inputs.wind_m_s
        self._inputs = inputs
        if (gone := {*inputs.open, *fallen}) != self.space.gone:
            self._burst()
            self._rebuild_geometry(gone, self.walls)
            self._update_sources(0)
        elif changed:
            self._apply_wind()

    def switch(self, running: Collection[str]) -> None:
        """From now on, of the burners and fans that have a switch, just these are on."""
        if frozenset(running) != self._running:
            self._running = frozenset(running)
            self._update_sources(0)

    def advance(self, until_s: float, each_interval: Callable[[float], None] | None = None) -> None:
        """Raises BlownUpError. `each_interval` is told how long the interval was."""
        while (left := until_s - self.time_s) > 1e-9:
            interval = self._flow_with_retries(left)
            self.time_s += interval
            self._update_surfaces(interval)
            if each_interval:
                each_interval(interval)
        self.time_s = until_s

    def settle(self) -> None:
        """Call after setting the state by hand."""
        cell.weigh(self.kmol, self.state, self.now)
        self._flames.start_from(self.space, self.now[cell.KELVIN_NOW])
        self._update_sources(0)
        # Radiation is not stored. Left to build up from cold, it would chill the smoke.
        for _ in range(_REFLECTIONS):
            self._react(_AN_INSTANT_S)
            self._update_surfaces(_AN_INSTANT_S)

    def _burst(self) -> None:
        """Drop the extra gas of a room whose pressure would drive a jet faster than sound."""
        over = self.pascals > _BURSTING_PA
        self.state[:, over] /= 1 + self.pascals[over] / ATMOSPHERE_PA
        self.pascals[over] = 0

    def _flow_with_retries(self, left_s: float) -> float:
        """Move the gas through one interval, and return how long that was.

        If the numbers fail, the interval is done again in shorter steps.
        """
        saved = [field.copy() for field in self._changing()]
        parcels = self._spray.parcels.copy()
        for _ in range(1 + _RETRIES):
            with np.errstate(all="ignore"):
                interval = self._flow(left_s)
            if interval and self._is_sound():
                return interval
            for field, before in zip(self._changing(), saved, strict=True):
                field[...] = before
            self._next_state[...], self._spray.parcels = self.state, parcels.copy()
            self._sums[...] = self._spray.landed[...] = 0
            self._next_velocity[...] = 0
            self._transport = Transport(self.lattice)
            self.pressure = Pressure(self.space, self.pascals)
            self._time_step.shorten()
            self.retries += 1
        raise BlownUpError(f"the flow blew up {self.time_s:.0f} s after ignition")

    def _changing(self) -> tuple[Field, ...]:
        return self.state, self.velocity, self.pascals, self.now, self._mobility

    def _is_sound(self) -> bool:
        """Every cell holds some gas and some heat, and no speed is absurd."""
        held = self.state[: ENTHALPY + 1]
        fastest = max(self.velocity.max(), -self.velocity.min())
        return bool(held.min() > 0 and held.max() < np.inf and fastest < FASTEST_M_S)

    def _flow(self, left_s: float) -> float:
        """Returns the time covered, or nought if the flow ran away."""
        interval, span = 0.0, left_s / math.ceil(left_s / INTERVAL_S - 1e-6)
        time_step, density = self._time_step, self.now[cell.DENSITY]
        while (
            interval < span - time_step.seconds / 2
            or not interval
            or 1e-9 < left_s - interval < span / 2
        ):
            if not time_step.fit(
                self.space, self.velocity, density, self._viscosity, self._fans.changes_a_second
            ):
                return 0.0
            dt = (left_s - interval) / math.ceil((left_s - interval) / time_step.seconds - 1e-6)
            self._step(dt)
            interval += dt
        return interval

    def _step(self, dt: float) -> None:
        lattice, space, now = self.lattice, self.space, self.now
        slabs, strides, spacing = lattice.whole_planes, lattice.strides, lattice.spacing
        reach, spread, density = f32(dt) / spacing, f32(dt) / spacing**2, now[cell.DENSITY]
        velocity, viscosity = self.velocity, self._viscosity
        self._transport.carry(dt, space, velocity, viscosity, self.state, self._next_state)
        self.state, self._next_state = self._next_state, self.state
        self._leaks.flow(dt, self.pascals, density, self.state)
        self._fans.exchange(dt, self.state)
        self._spray.flow(dt, (self._streams[name] for name in self._inputs.streams), self.random)
        self._spray.fly(dt, space, now[cell.KELVIN_NOW], self.state, velocity)
        self._react(dt)
        flow.accelerate(
            slabs, strides, reach, spread, f32(dt) * GRAVITY, self.air[MASS], space.open,
            velocity, viscosity, density, self.pascals, self.walls.friction, f32(dt),
            *self._backscatter.draw(dt), self._mobility, self._pushed, self._next_velocity,
        )  # fmt: skip
        self.velocity, self._next_velocity = self._next_velocity, velocity
        self._wind.blow(self.velocity)
        leaking = self._fans.drive(self.velocity, self._leaks.leaking)
        self.pressure.project(dt, now[cell.EXCESS], leaking, self._mobility, self.velocity)
        self.steps += 1

    def _react(self, dt: float) -> None:
        cell.react(
            self.lattice.slabs, f32(dt), self._size, self.ambient_k, self._chemistry, self.kmol,
            self.space.gas, self._viscosity, self.sources, self.state, self.now, self._sums,
        )  # fmt: skip

    def _update_surfaces(self, dt: float) -> None:
        walls, sources = self.walls, self.sources
        self.released_j += float(self._sums[cell.RELEASED].sum()) * self.lattice.volume
        _, emitted, gas_k = self._sums / f32(dt)
        self._sums[...] = sources[cell.STEAM_FEED] = 0
        falling = self._radiation.solve(
            self.now[cell.OPACITY], emitted, walls.keys, walls.leaving(), sources[cell.IRRADIANCE]
        )
        flowing = {name: self._streams[name] for name in self._inputs.streams}
        self._seeking.wet(dt, {n: s for n, s in flowing.items() if s.seeks}, self._spray.landed)
        walls.water += self._spray.landed.ravel()[walls.keys]
        walls.conduct(dt, falling, gas_k, sources[cell.STEAM_FEED])
        if self.burners.consume(dt):
            self._rebuild_geometry(self.space.gone, walls)
        self._update_sources(dt)
        self._spray.landed.ravel()[walls.keys] = 0

    def _update_sources(self, dt: float) -> None:
        """Work out what surfaces offer the gas in the coming interval."""
        fuels, burners, sources, space = self.fuels, self.burners, self.sources, self.space
        gas_k = self.now[cell.KELVIN_NOW]
        surface_k = self.walls.kelvin[0, self._fuel_faces]
        fuels.smother(self._flames.is_steamy(self.state, fuels.cells), self.now[cell.HEAT_RELEASE])
        fuels.burn(self.time_s, dt, surface_k, self.state, self._spray.landed.ravel()[fuels.keys])
        burners.burn(self.time_s, dt or INTERVAL_S, space, self.walls, self._running)
        feed = sources[cell.FUEL_FEED]
        feed[...] = 0
        fuels.feed(self.random, feed)
        burners.feed(self.random, feed)
        feed *= space.gas
        self._flames.update(
            dt, space, self.state, self.now, fuels.pilots(), burners.pilots(), sources
        )
        self._fans.turn(self.time_s, dt or INTERVAL_S, space, self._running)
        self.walls.convect(
            gas_k, self.velocity, sources[cell.WALL_COUPLING], sources[cell.WALL_HEATING]
        )

    def _rebuild_geometry(self, gone: Collection[str], walls: Walls | None) -> None:
        self.space = space = Space(self.lattice, self.case, gone, self.burners.unburnt)
        solid = space.gas == 0
        # The little gas that lay where a door now shuts is lost.
        self.state[:, solid] = self._next_state[:, solid] = self.air[:, None]
        self.sources[cell.STEAM_FEED, solid] = 0
        cell.weigh(self.kmol, self.state, self.now)
        self.walls = Walls(space, self.case, walls)
        self._fuel_faces = self.walls.find(self.fuels.keys)
        self._seeking = Seeking(space, self.fuels)
        self.pressure = Pressure(space, self.pascals)
        self._time_step.brace(self.pascals)
        self._leaks = Leaks(space, self.case)
        self._radiation = Radiation(space, self.ambient_k)
        self._apply_wind()

    def _apply_wind(self) -> None:
        self.velocity *= self.space.open
        self._mobility *= self.space.open
        self._wind = Wind(self.space, self._inputs.wind_m_s, self.air[MASS], self.pascals)
