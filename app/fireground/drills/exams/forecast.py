"""How long an exam takes to make."""

import math

from fireground.fire.case.site import grid_for
from fireground.scenario.scenario import Scenario

COARSE_CELL_M = 0.4
_CELL_S = 2.5e-6
"""Processor time for one coarse cell and one second of fire, over a whole exercise."""
_COMMANDING_S = 20


def making_s(scenario: Scenario, candidates: int, jobs: int) -> float:
    """On cores that are otherwise idle, and if no variant has to be left out."""
    spec, cell_m = scenario.spec, scenario.spec.fire.cell_m
    cells = math.prod(grid_for(scenario, cell_m).cells)
    fire_s = spec.fire.burning_before_arrival_s + spec.judged_to_s
    # Smaller cells also take more steps.
    each_s = _COMMANDING_S + _CELL_S * cells * fire_s * COARSE_CELL_M / cell_m
    return each_s * math.ceil(candidates / jobs)


def remaining_s(taken_s: float, done: int, begun: int, jobs: int) -> float | None:
    """By the pace so far. Variants that are tried side by side end at about the same time."""
    turns_done, turns = math.ceil(done / jobs), math.ceil(begun / jobs)
    return taken_s / turns_done * (turns - turns_done) if 0 < done < begun else None


def roughly(seconds: float) -> str:
    minutes = math.ceil(seconds / 60)
    if minutes > 90:
        return f"about {minutes / 60:.1f} hours"
    return f"about {minutes} minutes" if minutes > 1 else "about a minute"
