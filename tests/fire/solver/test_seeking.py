"""A nozzle that follows the flame reaches what a sweep misses, but not through a wall."""

import pytest
from solver_box import box

from fireground.fire.case.build import build_case
from fireground.fire.case.model import Block, Burner, Faces, Inputs, Stream
from fireground.scenario.scenario import ScenarioFolder

RAFTERS = Burner(
    faces=(Faces(box=(8, 10, 8, 10, 9, 10), side=5),),
    curve_s_kw=((0, 10), (600, 10)),
    ignites_at_c=350,
)


@pytest.mark.parametrize(
    ("seeks", "wall_cells", "goes_out"),
    [(("rafters",), 7, True), ((), 7, False), (("rafters",), 10, False), (("siding",), 7, False)],
    ids=["round a corner", "only swept", "walled off", "after something else"],
)
def test_water_is_put_on_the_timber_that_a_crew_can_get_at(seeks, wall_cells, goes_out):
    wall = Block(box=(5, 6, 10 - wall_cells, 10, 0, 10), surface="gypsum")
    line = Stream(nozzle_m=(0.5, 1.5, 1), aims_m=((0.1, 1.9, 0),), l_per_min=100, seeks=seeks)
    solver = box(blocks=(wall,), burners={"rafters": RAFTERS}, streams={"line": line})
    solver.fuels.vigour[:], solver.fuels.embers[:] = 1, 4e6
    solver.take(Inputs.of((), ["line"]))
    solver.advance(3)
    burning_kw = solver.fuels.kw.sum()
    assert burning_kw < 1 if goes_out else burning_kw > 5


def test_a_line_in_a_room_follows_the_flame_only_over_what_stands_above_the_nozzle():
    streams = build_case(ScenarioFolder("garage").scenario).streams
    assert streams["interior.garage"].seeks == ("boxes", "car")
    assert streams["interior.living_room"].seeks == ()
