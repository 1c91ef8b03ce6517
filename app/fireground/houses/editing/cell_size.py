"""The size of cell at which a house's fire can be computed as fast as it is played."""

from fireground.scenario.plan import Plan, PlanDeck, PlanRoom
from fireground.scenario.shapes import hull

_CELLS_M = (0.2, 0.25, 0.4)
_MOST_CELLS = 90_000
"""The ranch has 80,000 at 20 cm, where a second of its flashover takes one core 0.63 s."""
_AIR_M = (1.2, 2.0, 0.5)
"""About what the fire's grid adds to a house's width, depth and height."""


def live_cell_m(plan: Plan) -> float:
    """The finest that keeps up. It is judged from the plan, which is quicker than building it."""
    parts: list[PlanRoom | PlanDeck] = [*plan.rooms.values(), *plan.decks.values()]
    west, east, front, back = hull(part.rect for part in parts)
    width, depth = east - west, back - front
    floors = [plan.floor_m(storey) for storey in plan.storey_numbers]
    roof = 0 if plan.roof_shape == "flat" else plan.roof_pitch * min(width, depth) / 2
    height = max(floors) - min(floors) + plan.ceiling_m + roof
    volume = (width + _AIR_M[0]) * (depth + _AIR_M[1]) * (height + _AIR_M[2])
    return next((cell for cell in _CELLS_M if volume <= _MOST_CELLS * cell**3), _CELLS_M[-1])
