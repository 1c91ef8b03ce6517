"""Putting right what an officer takes back in the same breath."""

from collections.abc import Sequence
from dataclasses import replace

from fireground.radio.understanding.clauses import Clause

_SMALL = ("courtesy", "join")


def corrected(clauses: Sequence[Clause]) -> list[Clause]:
    """What follows "correction" replaces the last thing of its kind."""
    kept: list[Clause] = []
    waiting = list(clauses)
    while waiting:
        clause = waiting.pop(0)
        if not (clause.kind == "correction" or _takes_back(clause, kept)):
            kept.append(clause)
            continue
        while waiting and waiting[0].kind in ("correction", *_SMALL):
            del waiting[0]
        if clause.kind == "correction" and waiting and _takes_back(waiting[0], kept):
            # "No, scratch that."
            continue
        if _calls_twice(waiting):
            del waiting[0]
        while kept and kept[-1].kind in _SMALL:
            kept.pop()
        if waiting and kept and kept[-1].kind in ("order", "condition"):
            waiting[0] = _in_full(as_a_place(waiting[0]), kept[-1])
        if clause.kind == "order" and not (waiting and waiting[0].kind in ("fragment", "address")):
            _drop_last_order(kept)
        elif not (waiting and _put_right(kept, waiting)):
            kept.append(replace(clause, kind="unread", tags=(("reversing", ""),)))
    return kept


def with_place(order: Clause, fragment: Clause) -> Clause:
    """The order, at the place that a fragment names and at no other."""
    return replace(order, tags=(*order.tags, ("corrected", ""), *fragment.tags))


def as_a_place(clause: Clause) -> Clause:
    """As a correction or an answer, "to the back door" says where, and sends no one."""
    only_goes = clause.has("bare") and clause.values("task") == ["move"]
    only_a_room = clause.values("task") == ["same"] and not clause.has("likewise")
    return place_of(clause) if clause.kind == "order" and (only_goes or only_a_room) else clause


def place_of(order: Clause) -> Clause:
    tags = tuple(tag for tag in order.tags if tag[0] not in ("task", "act", "bare", "needs_cause"))
    return replace(order, kind="fragment", tags=tags)


def _in_full(new: Clause, old: Clause) -> Clause:
    """A line of another size is for the same work as the one that it replaces."""
    only_a_size = new.has("bare") and new.has("size") and not new.has("at", "via", "from")
    if not (only_a_size and old.kind == "order" and old.has("size", "hose")):
        return new
    others = tuple(tag for tag in old.tags if tag[0] != "size")
    return replace(old, tags=(*others, ("size", new.values("size")[0])))


def _takes_back(clause: Clause, kept: Sequence[Clause]) -> bool:
    """ "Vent the kitchen, scratch that" cancels only what was just said."""
    said = [earlier for earlier in kept if earlier.kind not in _SMALL]
    plain_cancel = clause.kind == "order" and clause.values("task") == ["cancel"]
    return plain_cancel and bool(said) and said[-1].kind == "order" and not _cancels(said[-1])


def _calls_twice(clauses: Sequence[Clause]) -> bool:
    """ "I mean Ladder 1. Ladder 1, force the door" begins afresh."""
    called = [clause.values("unit") for clause in clauses[:2] if clause.kind == "address"]
    return len(called) == 2 and called[0] == called[1]


def _cancels(clause: Clause) -> bool:
    return clause.value("task") in ("cancel", "wait")


def _put_right(kept: list[Clause], waiting: list[Clause]) -> bool:
    """Returns False if it cannot be told what is being corrected."""
    new, last = waiting[0], kept[-1].kind if kept else None
    order, address = (_last(kept, kind) for kind in ("order", "address"))
    said_again = len(waiting) > 1 and waiting[1].kind in ("order", "prohibition", "condition")
    match new.kind:
        case "address" if last == "address":
            kept.pop()
        case "address" if said_again or not kept:
            _drop_last_order(kept)
            if kept and kept[-1].kind == "address":
                kept.pop()
        case "address" if address is not None:
            kept[address] = waiting.pop(0)
            return not waiting or waiting[0].kind != "fragment" or _put_right(kept, waiting)
        case "fragment" if order is not None and last in ("order", "condition"):
            kept[order] = with_place(kept[order], waiting.pop(0))
        case "order" | "prohibition" | "condition" if last in ("order", "condition"):
            if new.kind == "condition" and not said_again:
                return last == "condition" and bool(kept.pop())
            _drop_last_order(kept)
        case _ if last == new.kind:
            kept.pop()
        case _:
            return last in (None, "address", "remark")
    return True


def _last(clauses: Sequence[Clause], kind: str) -> int | None:
    return max((at for at, clause in enumerate(clauses) if clause.kind == kind), default=None)


def _drop_last_order(kept: list[Clause]) -> None:
    if (
        kept
        and kept[-1].kind in ("order", "condition")
        and (at := _last(kept, "order")) is not None
    ):
        del kept[at:]
