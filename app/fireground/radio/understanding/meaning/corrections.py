"""Putting right what an officer takes back in the same breath."""

from collections.abc import Sequence
from dataclasses import replace

from fireground.radio.understanding.clauses import Clause
from fireground.radio.understanding.parsing.words import UNIT

_SMALL = ("courtesy", "join")
_SMALL_LINES = frozenset(("crosslay", "preconnect", "speedlay"))
_PLACES = ("room", "family", "side", "spot", "storey", "dwelling", "elsewhere", "fire_room")
_OF_A_PLACE = (
    "at", "via", "from", "not", "spared", "way_out", "above", "below", "also", "corner", "number",
    "opening", "every", "inner_door", "corrected", "outdoors", "indoors",
)  # fmt: skip


def corrected(clauses: Sequence[Clause]) -> list[Clause]:
    """What follows "correction" replaces the last thing of its kind."""
    kept: list[Clause] = []
    waiting = list(clauses)
    while waiting:
        clause = waiting.pop(0)
        if (at := _earlier_order_named(clause, kept)) is not None:
            del kept[at : at + 1 + (kept[at + 1].kind == "condition")]
            continue
        if clause.has("weak") and _only_adds(waiting):
            continue
        if not (clause.kind == "correction" or _takes_back(clause, kept)):
            kept.append(clause)
            continue
        if clause.kind == "order" and (place := _place_after(clause)):
            waiting.insert(0, place)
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
            waiting[0] = as_a_place(waiting[0])
        if clause.kind == "order" and not (waiting and _amends(waiting[0], kept)):
            _drop_last_order(kept)
        elif _may_only_add(clause, kept, waiting) or not (waiting and _put_right(kept, waiting)):
            kept.append(replace(clause, kind="unread", tags=(("reversing", ""),)))
    return kept


def with_place(order: Clause, fragment: Clause) -> Clause:
    """The order, at the place that a fragment names and at no other."""
    # "The back one" is one of the bedrooms that were spoken of.
    picks_one = fragment.words[-1:] == ("1",) and not fragment.has("room", "family", "spot")
    family = [("family", name) for name in order.values("family")[-1:] if picks_one]
    return replace(order, tags=(*order.tags, ("corrected", ""), *fragment.tags, *family))


def as_a_place(clause: Clause) -> Clause:
    """As a correction or an answer, "to the back door" says where, and sends no one."""
    only_goes = clause.has("bare") and clause.values("task") == ["move"]
    only_a_room = clause.values("task") == ["same"] and not clause.has("likewise")
    return place_of(clause) if clause.kind == "order" and (only_goes or only_a_room) else clause


def place_of(order: Clause) -> Clause:
    tags = tuple(tag for tag in order.tags if tag[0] not in ("task", "act", "bare", "needs_cause"))
    return replace(order, kind="fragment", tags=tags)


def _only_adds(waiting: Sequence[Clause]) -> bool:
    """ "Actually, also check the bathroom" takes nothing back."""
    words = [word for clause in waiting[:1] for word in clause.words]
    return words[:1] == ["also"] or words[-1:] == ["too"] or words[-2:] == ["as", "well"]


def _may_only_add(correction: Clause, kept: Sequence[Clause], waiting: Sequence[Clause]) -> bool:
    """ "Actually", before other work for another crew, need not take back the order before it."""
    match [*kept[-1:], *waiting[:2]]:
        case [Clause("order") as old, Clause("address") as called, Clause("order") as new]:
            calls = [clause.values("unit") for clause in kept if clause.kind == "address"]
            another = calls[-1:] != [called.values("unit")]
            return correction.has("weak") and another and not _is_the_same_work(new, old)
    return False


def _earlier_order_named(cancel: Clause, kept: Sequence[Clause]) -> int | None:
    """Where the first order is, in "force the door and vent the roof, forget the door"."""
    if cancel.kind != "order" or cancel.value("task") != "cancel" or not cancel.has("about"):
        return None
    orders = _of_this_crew(kept)
    at = next((at for at in orders if _is_about(cancel, kept[at])), None)
    return None if at in orders[:1] else at


def _is_about(cancel: Clause, order: Clause) -> bool:
    named = {tag for tag in cancel.tags[1:] if tag[0] in ("task", "act", "opening", *_PLACES)}
    return bool(named) and named <= set(order.tags)


def _place_after(cancel: Clause) -> Clause | None:
    """The door, in "belay that, front door"."""
    if cancel.has("about") or not cancel.has(*_PLACES):
        return None
    return place_of(replace(cancel, tags=tuple(tag for tag in cancel.tags if tag[0] != "last")))


def _amends(new: Clause, kept: Sequence[Clause]) -> bool:
    """Whether what follows "scratch that" is the same order, with one part changed."""
    old = [kept[at] for at in _of_this_crew(kept)[:1]]
    same = new.kind == "order" and any(_is_the_same_work(new, order) for order in old)
    return same or new.kind in ("fragment", "address")


def _is_only_a_size(clause: Clause) -> bool:
    return clause.has("bare") and clause.has("size") and not clause.has(*_PLACES)


def _resized(old: Clause, new: Clause) -> Clause:
    others = tuple(tag for tag in old.tags if tag[0] != "size")
    return replace(old, tags=(*others, ("size", new.values("size")[0])))


def _is_the_same_work(new: Clause, old: Clause) -> bool:
    work = [(c.value("task"), c.value("act")) for c in (old, new)]
    other_opening = new.value("opening") not in (None, old.value("opening"))
    return work[0] == work[1] and not other_opening


def _in_full(new: Clause, old: Clause) -> Clause:
    """An order that is said again with one part changed keeps its other parts."""
    same = _is_the_same_work(new, old)
    if same and not new.has("bare", "size", "engine", "pump", *_PLACES) and not _is_a_line(new):
        # With the old place it would be the same order, so the place is what is taken back.
        return new
    kept: list[tuple[str, str]] = []
    of_the_same_place = same or new.has("ref") or new.value("task") == "veis"
    if of_the_same_place and not new.has(*_PLACES, "whole", "outdoors", "indoors"):
        kept += [tag for tag in old.tags if tag[0] in (*_PLACES, *_OF_A_PLACE)]
    if same and not new.has("size") and _SMALL_LINES.isdisjoint(new.words):
        kept += [("size", size) for size in old.values("size")]
    if same and not new.has("engine", "pump"):
        kept += [tag for sign in old.after("engine") for tag in (("engine", ""), ("unit", sign))]
    return replace(new, tags=(*new.tags, *kept))


def _of_this_crew(kept: Sequence[Clause]) -> list[int]:
    """Where the orders since the last call are, the latest first."""
    called = _last(kept, "address") or 0
    return [at for at in reversed(range(called, len(kept))) if kept[at].kind == "order"]


def _sort_of_place(clause: Clause) -> str | None:
    return clause.value("opening") or ("room" if clause.has("room", "family") else None)


def _put_place_right(kept: list[Clause], place: Clause, latest: int) -> bool:
    """A door replaces the last door, even if an order for a room has come between."""
    sort = _sort_of_place(place)
    alike = (at for at in _of_this_crew(kept) if sort and _sort_of_place(kept[at]) == sort)
    at = next(alike, latest)
    listed = kept[at].tags[_after_the_last(kept[at], "corrected") :]
    if ("also", "") in listed and not place.has("also"):
        # It may replace the whole list, or only the last of it.
        return False
    kept[at] = with_place(kept[at], place)
    return True


def _after_the_last(clause: Clause, key: str) -> int:
    return max((at + 1 for at, tag in enumerate(clause.tags) if tag[0] == key), default=0)


def _put_order_right(kept: list[Clause], waiting: list[Clause]) -> None:
    new, orders = waiting[0], _of_this_crew(kept)
    hoses = [at for at in orders if kept[at].has("size", "hose") or _flows(kept[at])]
    if hoses and _is_only_a_size(new):
        at = next((at for at in hoses if kept[at].has("size", "hose")), hoses[0])
        kept[at] = _resized(kept[at], waiting.pop(0))
        return
    if orders and new.kind == "order":
        old, conditions = kept[orders[0]], kept[orders[0] + 1 :]
        waiting[0] = _in_full(new, old)
        has_its_own = "now" in new.words or any(c.kind == "condition" for c in waiting[1:2])
        if _is_the_same_work(new, old) and not has_its_own:
            waiting[1:1] = [clause for clause in conditions if clause.kind == "condition"]
    _drop_last_order(kept)


def _is_a_line(order: Clause) -> bool:
    return order.value("task") == "stretch"


def _flows(order: Clause) -> bool:
    return order.value("task") in ("stretch", "attack", "exterior_water", "protect_exposure")


def _takes_back(clause: Clause, kept: Sequence[Clause]) -> bool:
    """ "Vent the kitchen, scratch that" cancels only what was just said."""
    said = [earlier for earlier in kept if earlier.kind not in _SMALL]
    plain_cancel = clause.kind == "order" and clause.values("task") == ["cancel"]
    if not (plain_cancel and said and said[-1].kind == "order"):
        return False
    of_other_work = clause.has("about") and not _is_about(clause, said[-1])
    return not (of_other_work or _cancels(said[-1]))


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
        case "address" if _is_no_new_call(kept[-1], waiting):
            del waiting[0]
            return False
        case "address" if address is not None:
            kept[address] = waiting.pop(0)
            return not waiting or waiting[0].kind != "fragment" or _put_right(kept, waiting)
        case "fragment" if order is not None and last in ("order", "condition"):
            return _put_place_right(kept, waiting.pop(0), order)
        case "order" | "prohibition" | "condition" if last in ("order", "condition"):
            if new.kind == "condition" and not said_again:
                return last == "condition" and bool(kept.pop())
            _put_order_right(kept, waiting)
        case "announcement" if last == new.kind and _drops_a_request(kept[-1], new):
            del waiting[0]
            return False
        case _ if last == new.kind:
            kept.pop()
        case _:
            return last in (None, "address", "remark")
    return True


def _is_no_new_call(last: Clause, waiting: Sequence[Clause]) -> bool:
    """In "relieve Engine 1, I mean Ladder 1", it need not be the call that is put right."""
    address, *rest = waiting
    is_spoken_of = any(c.kind in ("unread", "remark") and not c.before for c in rest[:1])
    letters = {sign[0] for sign in address.values("unit")}
    named = last.words[-1:] == (UNIT,) or any(sign[0] in letters for sign in last.values("unit"))
    return is_spoken_of or (named and last.kind in ("order", "condition"))


def _drops_a_request(old: Clause, new: Clause) -> bool:
    """One kind of unit may replace all that were asked for, or only the last of them."""
    return old.value("say") == "request" and len(old.values("choice")) > len(new.values("choice"))


def _last(clauses: Sequence[Clause], kind: str) -> int | None:
    return max((at for at, clause in enumerate(clauses) if clause.kind == kind), default=None)


def _drop_last_order(kept: list[Clause]) -> None:
    if (
        kept
        and kept[-1].kind in ("order", "condition")
        and (at := _last(kept, "order")) is not None
    ):
        del kept[at:]
