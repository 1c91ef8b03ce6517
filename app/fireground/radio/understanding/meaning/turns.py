"""A transmission as turns: each is those who are called, and all that is said to them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from fireground.radio.understanding.clauses import Clause

_SAYS_NOTHING = ("courtesy", "join")
_WANTS_AN_OBJECT = re.compile(r"\b(you (will( be)? \w+|are \w+ing)( out| in)?|waiting on)$")


@dataclass
class Turn:
    """What is said after one call. The first turn of a line may call no one."""

    address: Clause | None = None
    clauses: list[Clause] = field(default_factory=list)
    acknowledged: bool = False
    """Whether the call follows a word such as "copy", so that it answers the unit."""
    led_by: Clause | None = None
    """A condition that was said ahead of the call."""

    @property
    def to_crews(self) -> bool:
        return self.address is not None and not self.address.has("dispatch", "incoming")

    @property
    def said(self) -> list[Clause]:
        return [clause for clause in self.clauses if clause.kind not in _SAYS_NOTHING]


def turns_in(clauses: Sequence[Clause]) -> list[Turn]:
    turns = [Turn()]
    for at, clause in enumerate(clauses):
        last = turns[-1]
        following = next((c for c in clauses[at + 1 :] if c.kind not in _SAYS_NOTHING), None)
        if clause.kind != "address":
            last.clauses.append(clause)
        elif following and following.value("say") == "arrival_report" and clause.has("unit"):
            # In "Engine 1, on scene" it is the officer's own unit that speaks.
            continue
        elif last.to_crews and not last.said and (clause.has("caused") or _is_excepted(last)):
            # None of these calls Engine 1: "Ladder 1, get Engine 1 out", "all but Engine 1, out",
            # and "Ladder 1, while Engine 1 attacks, search".
            doubt = (("reversing", ""), ("names_unit", ""))
            last.clauses.append(Clause("unread", doubt, clause.words, clause.said, clause.before))
        elif clause.words[:1] == ("let",) and last.said and _is_excepted(last):
            # "Vent the roof, but let Engine 1 get water on it" puts the roof off.
            last.clauses.append(replace(clause, kind="unread", tags=(("reversing", ""),)))
        elif following and last.to_crews and _may_be_an_object(clauses[at - 1], clause, following):
            ends_it = following.before == "."
            tags = () if ends_it else (("names_unit", ""), ("object", ""))
            last.clauses.append(replace(clause, kind="remark" if ends_it else "unread", tags=tags))
        elif not following and last.said and last.said[-1].value("task") == "par" and last.address:
            # After a roll call for all, the first unit is asked for its answer.
            if not last.address.has("all"):
                turns.append(Turn(clause))
        elif _is_a_job_title(last, clause) and following:
            turns[-1] = Turn(clause)
        elif not last.address and last.said and _ends_a_sentence(following):
            # "Take the hydrant, Engine 2."
            last.address = clause
        elif _is_called_midway(
            last, clause, clauses[at + 1] if following else None
        ) or _is_named_again(last, clause):
            last.address = clause
        else:
            heard = not (last.address or last.said) and any(c.has("heard") for c in last.clauses)
            leading = _leading_condition(last) or _shared_condition(last, clauses[at:])
            turns.append(Turn(clause, leading, heard, next(iter(leading), None)))
    return [turn for turn in turns if turn.address or turn.clauses]


def _may_be_an_object(before: Clause, address: Clause, following: Clause) -> bool:
    """As Ladder 1 is in "you are blocking Ladder 1. Move up", with no pause ahead of it."""
    if address.before or before.kind not in ("remark", "unread") or address.has("all", "caused"):
        return False
    if following.before == ".":
        return True
    leaves = (
        following.value("task") in ("withdraw", "evacuate") or following.value("act") == "leave"
    )
    wants_one = _WANTS_AN_OBJECT.search(" ".join(before.words))
    return not leaves and bool(wants_one or (following.before and before.before))


def _is_excepted(turn: Turn) -> bool:
    return any(clause.words in (("but",), ("while",)) for clause in turn.clauses[-1:])


def _is_called_midway(turn: Turn, address: Clause, following: Clause | None) -> bool:
    """As in "Hit it from the yard, Engine 1, then go in"."""
    orders = [clause for clause in turn.said if clause.kind == "order"]
    if turn.address or not orders or any(clause.kind == "announcement" for clause in turn.said):
        return False
    # "Get out" is for everyone, and "we are stretching" is for no one.
    others = any(
        order.has("we", "ing", "subject", "all", "asked", "firefighter")
        or "evacuate" in order.values("task")
        or order.value("act") == "leave"
        for order in orders
    )
    return not others and following is not None and address.before == following.before == ","


def _is_a_job_title(turn: Turn, address: Clause) -> bool:
    """As "fire attack" is in "Fire attack, Engine 1, what do you need?"."""
    titles = [("fire", "attack")], [("attack",)], [("search",)], [("vent",)], [("ventilation",)]
    return not turn.address and address.has("unit") and [c.words for c in turn.clauses] in titles


def _is_named_again(turn: Turn, address: Clause) -> bool:
    """As in "Second due, Engine 2"."""
    by_role = turn.address is not None and turn.address.has("kind", "role")
    return by_role and not turn.clauses and address.has("unit")


def _ends_a_sentence(following: Clause | None) -> bool:
    return following is None or (following.kind == "address" and following.before == ".")


def _leading_condition(turn: Turn) -> list[Clause]:
    """Takes from a turn a condition that belongs to the next: "Once it's out, Ladder 1, vent"."""
    said = turn.said
    if not said or said[-1].kind != "condition":
        return []
    at = turn.clauses.index(said[-1])
    apart = said[-1].before == "." or (at > 0 and turn.clauses[at - 1].kind == "join")
    if apart or not any(clause.kind in ("order", "prohibition") for clause in said):
        return [_of_the_crew_before(turn.clauses.pop(at), turn)]
    return []


def _of_the_crew_before(condition: Clause, turn: Turn) -> Clause:
    """In "Engine 1, back out, and once you are out, Engine 2, flow", you is Engine 1."""
    units = turn.address.values("unit") if turn.address and turn.said else []
    if len(units) != 1 or not condition.has("own") or condition.before == ".":
        return condition
    return replace(condition, tags=(*condition.tags, ("whose", ""), ("unit", units[0])))


def _shared_condition(turn: Turn, rest: Sequence[Clause]) -> list[Clause]:
    """In "After knockdown, Truck 1 overhaul and Rescue 1 search", both wait."""
    address, condition = rest[0], turn.led_by
    if not condition or condition.has("own") or address.before == ".":
        return []
    joined = turn.clauses[-1].words == ("and",) and turn.clauses[-1].before != "."
    said = list(takewhile(lambda clause: clause.kind != "address", rest[1:]))
    has_its_own = any(c.kind == "condition" or "now" in c.words for c in said)
    has_its_own |= any(c.has("meanwhile") for c in (turn.clauses[-1], *said))
    awaited = not set(address.values("unit")).isdisjoint(condition.values("unit"))
    ordered = any(clause.kind == "order" for clause in said)
    shares = (joined or address.before == ",") and ordered and not (has_its_own or awaited)
    return [replace(condition)] if shares else []
