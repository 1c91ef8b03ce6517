"""Each side's camera shows the whole of that side."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from fireground.fire.case.build import build_case
from fireground.review.record.setting import Setting
from fireground.scenario.house import SIDES
from fireground.scenario.scenario import ScenarioFolder
from fireground.view.render.cameras import named_cameras


@pytest.mark.parametrize("name", ["apartments", "basement"])
def test_no_corner_of_a_tall_or_sunken_building_is_out_of_the_picture(name):
    scenario = ScenarioFolder(name).scenario
    house, walls = scenario.house, scenario.house.footprint
    cameras = named_cameras(Setting.of(scenario, build_case(scenario)), house)
    feet = [house.on_ground(x, y) for x, y in product(walls.rect[:2], walls.rect[2:])]
    corners = np.array([*feet, *((x, y, house.ceiling_m) for x, y, _ in feet)])
    for view in map(cameras.__getitem__, SIDES):
        right = replace(view, heading=view.heading - 90, pitch=0).forward
        axes = np.transpose([view.forward, right, np.cross(right, view.forward)])
        ahead, across, up = ((corners - view.eye) @ axes).T
        assert (np.abs(across) < view.half_width * ahead).all()
        assert (np.abs(up) < 9 / 16 * view.half_width * ahead).all()
