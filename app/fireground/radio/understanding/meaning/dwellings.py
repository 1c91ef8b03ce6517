"""Which dwellings are meant by "the apartment above" or "the unit on the left"."""

from dataclasses import replace

from fireground.radio.understanding.clauses import UnclearError
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.rooms import landmark, one_of
from fireground.radio.understanding.meaning.sorts_of_task import ROOM_TASKS
from fireground.radio.understanding.meaning.where import Where


def in_dwellings(where: Where, task: str, layout: Layout) -> list[Where]:
    """The place, in each dwelling that it describes."""
    found, across = list(layout.dwellings), [s for s in where.sides if s in ("side_b", "side_d")]
    if (
        found
        and across
        and task in ROOM_TASKS
        and where == Where(sides=where.sides, storey=where.storey)
    ):
        # "Search the third floor, Delta side."
        where = replace(where, dwelling="any" if where.storey else None)
    if where.dwelling not in ("any", "beside"):
        return [where]
    if where.dwelling == "beside" or (across and not (where.storey or where.anchor)):
        toward = across or ["side_b", "side_d"]
        found = [name for side in toward for name in layout.dwellings_toward(side)[:1]]
    elif across:
        found = [
            name
            for name in found
            if any(across[0] in layout.walls_of(room) for room in layout.dwellings[name])
        ]
    elif not (where.storey or where.anchor or where.every):
        return [replace(where, dwelling="fire")]
    rooms = set(layout.rooms_at(where.storey) if where.storey else layout.storeys)
    if where.anchor:
        rooms &= {*layout.stacked(landmark(where.anchor, layout), where.rise)}
    found = [name for name in found if not rooms.isdisjoint(layout.dwellings[name])]
    if not found:
        raise UnclearError("This building has no such apartment. Where is that?")
    if len(found) > 1 and not where.every:
        raise UnclearError(f"Which: {one_of(found)}?")
    sides = tuple(side for side in where.sides if side not in across)
    return [
        replace(where, dwelling=n, sides=sides, every=False, rise=0, anchor=None) for n in found
    ]
