"""A nozzle that follows the flame over timber, siding and tall furniture.

A sweep from one spot always misses some corner behind a rafter or a step of the grid. A crew sees
that corner burning, moves the nozzle or widens the hole, and hits it.
"""

from collections.abc import Mapping

import numpy as np

from fireground.fire.case.model import Stream
from fireground.fire.solver.compiled import Field
from fireground.fire.solver.fuel import Fuels
from fireground.fire.solver.lattice import Cells, Space

AIMED_SHARE = 0.15
"""Of such a stream's water, what stays on the faces that it is aimed at. The rest is swept."""
_REACH_M = 7.0
"""Through open air, along the axes of the grid. It does not pass through a wall or a ceiling."""
_PATCH_M2 = 2.0
"""What a nozzle covers at one time."""


class Seeking:
    """The faces that each such stream can reach in one space, and the water that it gives them."""

    def __init__(self, space: Space, fuels: Fuels) -> None:
        self._space, self._fuels = space, fuels
        self._reached: dict[str, Cells] = {}

    def wet(self, dt: float, streams: Mapping[str, Stream], landed: Field) -> None:
        """Each stream works on the nearest patch that still burns or glows."""
        fuels, face_m2 = self._fuels, self._space.lattice.volume ** (2 / 3)
        for name, stream in streams.items():
            if name not in self._reached:
                self._reached[name] = self._within_reach(stream)
            faces = self._reached[name]
            alight = faces[(fuels.embers[faces] > 0) | fuels.flaming[faces]]
            if len(patch := alight[: max(1, round(_PATCH_M2 / face_m2))]):
                kg = AIMED_SHARE * stream.l_per_min / 60 * dt
                landed.ravel()[fuels.keys[patch]] += kg / (len(patch) * face_m2)

    def _within_reach(self, stream: Stream) -> Cells:
        """The faces of what it seeks, the nearest first."""
        space, lattice, fuels = self._space, self._space.lattice, self._fuels
        sought = [np.r_[item.faces] for item in fuels.items if item.name in stream.seeks]
        faces = np.concatenate([np.zeros(0, dtype=np.intp), *sought])
        steps = np.full(lattice.size, -1)
        front = lattice.position(stream.nozzle_m).astype(np.intp)[None] @ lattice.outward[1::2]
        for step in range(round(_REACH_M / lattice.grid.cell_m[0]) + 1):
            front = front[(space.gas[front] > 0) & (steps[front] < 0)]
            steps[front] = step
            onward = (front[:, None] + lattice.outward)[~space.walls[:, front].T]
            front = np.unique(onward)
        away = steps[fuels.cells[faces]]
        return faces[away >= 0][away[away >= 0].argsort(kind="stable")]
