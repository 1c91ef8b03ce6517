"""In an assessment, no order may show where the fire is before anyone has found it.

A line is read once for each room that the fire might be in. What differs between those readings
depends on the answer, and is asked about. The room that it is really in has no say.
"""

from collections.abc import Sequence
from dataclasses import replace

from fireground.exercise.orders import Order
from fireground.exercise.scene import Scene
from fireground.radio.understanding.meaning.outcome import Reading

NOT_FOUND = "The fire has not been found yet. Which side, window or room do you mean?"
_GO_TO_THE_FIRE = (
    "check_extension", "exterior_water", "master_stream", "overhaul", "salvage", "veis",
    "vent_window",
)  # fmt: skip
"""Given no place, a crew would walk straight to the fire for these."""


def without_guessing(reading: Reading, others: Sequence[Reading], scene: Scene) -> None:
    """Keeps of a reading what would be the same order wherever the fire is."""
    asked: set[str] = set()
    attacking = {order.unit for order in reading.orders if order.task == "attack"}

    def blind(order: Order) -> Order | None:
        # A unit works in turn, so what follows an order that is asked about has to wait with it.
        if order.unit in asked:
            return None
        if all(order in other.orders for other in others):
            if instead := _as_taken(order, scene):
                return instead
        elif order.task in ("stretch", "attack") and order.unit in attacking:
            # An attack crew goes in by the street door, and finds the fire for itself.
            return replace(order, target=None)
        asked.add(order.unit)
        return None

    taken = [(order, blind(order)) for order in reading.orders]
    reading.orders = [instead for _, instead in taken if instead]
    for given in reading.given:
        given.orders = [instead for order, instead in taken if instead and order in given.orders]
    reading.given = [given for given in reading.given if given.orders]
    if asked or (reading.question and any(o.question != reading.question for o in others)):
        reading.questions, reading.asked = [NOT_FOUND], None


def _as_taken(order: Order, scene: Scene) -> Order | None:
    """By a crew that does not know where the fire is."""
    place, crew = scene.places.get(order.target or ""), scene.crews.get(order.unit)
    if order.task == "spot" and not place and crew and crew.spec.kind == "ladder":
        return replace(order, target="side_a")
    if order.task == "check_extension" and place and place.kind not in ("room", "window"):
        return None
    return order if order.target or order.task not in _GO_TO_THE_FIRE else None
