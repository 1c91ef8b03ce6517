"""What FDS would reject with no more than a warning."""

import re
from itertools import product

import numpy as np

from fireground.fire.case.build import build_case
from fireground.fire.case.model import Inputs
from fireground.fire.fds.deck import Run, deck_text
from fireground.scenario.scenario import ScenarioFolder


def test_the_voids_behind_two_knee_walls_leak_into_the_attic_by_different_faces():
    case = build_case(ScenarioFolder("cape").scenario)
    faces = []
    for edges in re.findall(r"&VENT ID='[^']*', XB=(\S+),", deck_text(case, Run(15, Inputs()))):
        corners = np.reshape(list(map(float, edges.split(","))), (3, 2)).T
        spans = np.rint(case.grid.index(corners)).astype(int).T.tolist()
        faces += product(*(range(low, high) or [("on", low)] for low, high in spans))
    assert len(faces) == len(set(faces)) > 100
