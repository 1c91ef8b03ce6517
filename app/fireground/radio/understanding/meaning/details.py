"""The part of the audit which sees that each size and place of a turn shows in some order."""

from collections.abc import Iterator, Sequence

from fireground.exercise.orders import Order
from fireground.exercise.places import spoken
from fireground.exercise.tasks.task import TASKS
from fireground.radio.understanding.clauses import Clause
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.outcome import Given
from fireground.radio.understanding.meaning.sorts_of_task import AT_NO_ONE_PLACE
from fireground.radio.understanding.meaning.steps import is_on_the_way
from fireground.radio.understanding.meaning.turns import Turn
from fireground.radio.understanding.meaning.where import Where, places_in, places_left_out

_NEED_NO_PLACE = (*AT_NO_ONE_PLACE, "cancel", "extend")
_AT_THE_FIRE = ("attack", "exterior_water")
Lost = tuple[Clause, str, Sequence[Given]]
"""The clause that holds the detail, the question, and the orders that wait for the answer."""


def details_lost(turn: Turn, given: Sequence[Given], layout: Layout) -> Iterator[Lost]:
    yield from _sizes_lost(turn, given)
    yield from _places_lost(turn, given, layout)
    for each in given:
        if any(order.task == "relieve" and order.unit == order.target for order in each.orders):
            yield each.clause, "Which unit is to relieve which?", given


def _sizes_lost(turn: Turn, given: Sequence[Given]) -> Iterator[Lost]:
    with_hose = [each for each in given if TASKS[each.orders[0].task].pulls_line]
    sizes = {order.size for each in with_hose for order in each.orders}
    for clause in turn.said if with_hose else ():
        said = clause.values("size") or clause.values("size_said")
        of_another = clause.has("of_unit") or clause.value("task") == "supply"
        if said and sizes.isdisjoint(said) and clause.kind != "prohibition" and not of_another:
            yield clause, "Which size of line?", with_hose


def _places_lost(turn: Turn, given: Sequence[Given], layout: Layout) -> Iterator[Lost]:
    placed = [each for each in given if each.orders[0].task not in _NEED_NO_PLACE]
    reached = {name for each in given for order in each.orders for name in _reach(order, layout)}
    for clause in turn.said if placed else ():
        task = clause.value("task")
        if clause.kind != "order" or task in _NEED_NO_PLACE or clause.has("subject", "we"):
            continue
        if clause.value("act") == "leave":
            continue
        own = [each for each in placed if each.clause.said == clause.said]
        ruled_out = {_name(where, layout) for where in places_left_out(clause.tags, layout)}
        targets = [order.target or "" for each in own for order in each.orders]
        sides = {layout.ways[target].side for target in targets if target in layout.ways}
        if not ruled_out.isdisjoint({*targets, *sides} - {None, ""}):
            yield clause, "Where, then?", own
        for where in places_in(clause.tags, layout, task):
            place = _name(where, layout)
            if place and place not in reached and not _is_the_usual_way_in(place, layout):
                yield clause, f"What is to be done at {spoken(place)}?", ()


def _name(where: Where, layout: Layout) -> str | None:
    """None if it takes more than the place's own name to tell which it is."""
    names = [*filter(None, (where.room, where.spot)), *where.sides]
    qualified = where.dwelling or where.storey or where.family or where.anchor or where.inner
    if qualified or len(names) != 1 or (where.room and where.opening == "door"):
        return None
    if layout.kinds.get(names[0]) in ("roof", "post", "hydrant"):
        return None
    return None if is_on_the_way(where, layout) else names[0]


def _is_the_usual_way_in(place: str, layout: Layout) -> bool:
    way = layout.ways.get(place)
    return place == "side_a" or bool(way and (way.kind, way.side) == ("entrance", "side_a"))


def _reach(order: Order, layout: Layout) -> set[str | None]:
    """The places that an order's own place bears out."""
    target = order.target or (layout.fire_room if order.task in _AT_THE_FIRE else "")
    ways = [w for w in layout.ways.values() if target in (w.id, w.side, *w.rooms)]
    return {target, *(name for way in ways for name in (way.id, way.side, *way.rooms))}
