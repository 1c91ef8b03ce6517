"""What is read of one room from a frame of the fire."""

import numpy as np
import pytest

from fireground.exercise.world.conditions import Conditions
from fireground.fire.case.build import build_case
from fireground.fire.storage.frames import Frame
from fireground.scenario.scenario import ScenarioFolder


@pytest.mark.parametrize("cell_m", [0.2, 0.4])
@pytest.mark.parametrize("name", ["upstairs", "basement", "split_level", "apartments"])
def test_flame_under_a_floor_is_not_seen_in_the_room_above(name, cell_m, exercise):
    scenario = ScenarioFolder(name).scenario.with_cell(cell_m)
    case, house = build_case(scenario), scenario.house
    scales, solid = exercise.scene.conditions.frame.scales, case.solid()
    room = max(house.rooms, key=house.floor_of)
    i, j, k = case.grid.index(house.rooms[room].centre).astype(int)
    slab = next(n for n in range(k + 1, 0, -1) if solid[i - 1 : i + 2, j - 1 : j + 2, n].all())

    def is_seen(highest_node):
        planes = np.zeros((len(scales), *np.add(case.grid.cells, 1)), dtype=np.uint8)
        planes[list(scales).index("hrrpuv"), ..., : highest_node + 1] = len(scales["hrrpuv"]) - 1
        return Conditions(case, house, Frame(scales, planes)).flame_in(room)

    assert (is_seen(slab), is_seen(slab + 2)) == (False, True)
