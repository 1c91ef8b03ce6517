"""Whom a clause tells to act, if it tells anyone: "Engine 1 is stretching" is only news."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from fireground.exercise.orders import ALL
from fireground.radio.understanding.clauses import Clause, UnclearError
from fireground.radio.understanding.meaning.context import Context
from fireground.radio.understanding.meaning.steps import Step
from fireground.radio.understanding.meaning.turns import Turn
from fireground.radio.understanding.parsing.notation import Tags
from fireground.radio.understanding.parsing.words import is_gerund

_POLITE = ("can", "could", "would", "will")
_ASSIGNING = frozenset(("will", "rit", "ric", "fast"))
_WAYS_TO_FIGHT = ("attack", "exterior_water", "master_stream")
_TITLES = (
    "attack", "supply", "stretch", "search", "rescue", "force_door", "vent_roof", "utilities",
    "protect_exposure", "salvage", "overhaul",
)  # fmt: skip
"""The tasks by whose names an officer calls the crews that have them."""
_SHARED_OUT = ("search", "salvage", "overhaul", "check_extension")
"""Work that an officer divides among crews, room by room."""
_ORDER_OR_FACT = "Is that an order, or what they have told you?"
_IS_IT_POSSIBLE = re.compile(r"(can|could) you (use|get to|make it|get in)\b")
_JUST_THE_DOOR = re.compile(r"(on |get |handle )?(the )?(doors?|entry)")
_HAS_IT = re.compile(r"you (have got|have|got) (a |an |good |water (on|in|flowing)\b)")
_MAY_REPEAT = re.compile(r"you (have|got|are) (?!(got )?to |going to |assigned |now |clear|good )")


def give_to_someone(
    step: Step,
    called: tuple[str, ...],
    last: Step | None,
    earlier: Sequence[Clause],
    context: Context,
    in_report: bool,
    answers: bool,
) -> bool:
    """Sets the step's units. Returns False if it only tells of work.

    `last` is the step before it in the turn, and `earlier` the clauses before it. `answers` is
    whether the unit was called with a word such as "copy".
    """
    clause = step.clause
    before = next((other for other in reversed(earlier) if other.kind != "join"), None)
    describes = in_report and not called and clause.words[0] == "no"
    if step.forbids and (describes or is_gerund(clause.words[0])):
        # "Waiting on the primary" forbids nothing, and nor does a report's "no water supply".
        return False
    read_back = before is not None and before.has("heard")
    if before and _shares_subject(clause, before):
        if not (last and last.clause.said == before.said):
            if before.has("subject", "we", "ing"):
                return False
        elif last.units != called:
            step.units, step.by_report = last.units, last.by_report
            return True
    subject = [context.known(sign) or sign for sign in clause.after("subject")]
    own = (context.own_crew,)
    ours = (not called or (called == own and _tells(clause))) and tuple(subject) in ((), own)
    leaves = clause.value("task") in ("withdraw", "evacuate") or clause.value("act") == "leave"
    if in_report and ours and not (clause.has("asked") or step.forbids):
        step.units, step.by_report = own, True
        # An officer who will "get out and look" is getting out of the cab.
        in_person = clause.has("in_person") and (clause.value("task") == "size_up" or leaves)
        return not in_person and (_tells(clause) or not clause.has("bare"))
    if subject and _is_a_relief(clause, subject[0], called, context):
        tags = (*clause.tags, ("helped", ""), ("unit", called[0]))
        step.units, step.clause = (context.sign(subject[0]),), replace(clause, tags=tags)
        return True
    if subject:
        # Said to another unit, it is news of what this one has been told already.
        titled = not in_report and _gives_a_title(clause, subject[0], context)
        if called or (_ASSIGNING.isdisjoint(clause.words) and not (titled or clause.has("holds"))):
            return False
        step.units = (context.sign(subject[0]),)
        return True
    if clause.has("we") and leaves and not {"everybody", "everyone"}.isdisjoint(clause.words):
        # "We are pulling everybody out" is how it is ordered.
        step.units = called or (ALL,)
        return True
    if clause.has("in_person") and clause.has("asked") and not _tells(clause):
        # "I will take a PAR of all companies" is the call for one.
        step.units = _named_in(clause, context, called)
        return True
    if clause.has("we") or _tells(clause):
        under_way = _tells(clause) or any(map(is_gerund, clause.words[2:3]))
        under_way = under_way and "going to" not in " ".join(clause.words)
        if (
            called == own
            and clause.has("we")
            and not (last or under_way or clause.has("in_person"))
        ):
            # The officer's own crew is the "we" of "Engine 1, we will hit it from the yard".
            step.units = own
            return True
        if last and clause.has("we"):
            # After an order, it gives the reason.
            return False
        if under_way and (clause.has("we") or read_back or not called):
            return False
        raise UnclearError("Is that an order? Say which unit is to do it.")
    asks_for_it = "please" in clause.words or "now" in clause.words
    if clause.has("bare") and ((clause.has("passive") and not asks_for_it) or read_back):
        return False
    if clause.has("bare") and answers and not last:
        raise UnclearError(_ORDER_OR_FACT)
    _check_is_an_order(clause, earlier)
    step.units = _named_in(clause, context, called)
    return True


def _gives_a_title(clause: Clause, unit: str, context: Context) -> bool:
    """As "Engine 1 is fire attack" does. "Engine 1 is attacking" only tells."""
    task, words = clause.value("task"), clause.words
    is_a_noun = clause.has("bare") or len(words) == 3
    tells = clause.has("ing", "passive", "asking", "needs_cause") or words[1] != "is"
    return task in _TITLES and is_a_noun and not (tells or context.has_had(unit, task))


def _is_a_relief(clause: Clause, unit: str, called: tuple[str, ...], context: Context) -> bool:
    """No crew comes unasked, so "Engine 2 will relieve you" sends one that has not been sent."""
    of_the_called = clause.value("task") == "relieve" and clause.has("you") and len(called) == 1
    foretold = not {"will", "going", "by"}.isdisjoint(clause.words)
    return of_the_called and foretold and not context.has_had(unit, "relieve")


def repeats_a_fact(clause: Clause, heard: bool) -> bool:
    """ "Copy, you have water on the fire" orders nothing. `heard` is whether it follows "copy"."""
    if clause.kind != "order":
        return False
    said = " ".join(clause.words)
    has_it = _HAS_IT.match(said)
    if has_it and heard and clause.value("task") in ("supply", "attack"):
        return True
    may_repeat = _MAY_REPEAT.match(said) and clause.value("task") != "rit"
    if has_it or (heard and may_repeat):
        raise UnclearError(_ORDER_OR_FACT)
    return False


def describes_strategy(clause: Clause, earlier: Sequence[Clause]) -> bool:
    """As "interior attack" does in "we are offensive, interior attack", said to no unit."""
    declared = any(other.value("say") == "strategy" for other in earlier)
    return declared and clause.has("bare", "we") and clause.value("task") in _WAYS_TO_FIGHT


def gives_the_door(clause: Clause, turn: Turn, called: tuple[str, ...], context: Context) -> bool:
    """In "Truck 1, entry and search", while the house is shut, the door is theirs to force."""
    if clause.kind not in ("fragment", "order", "unread") or not _JUST_THE_DOOR.fullmatch(
        " ".join(clause.words)
    ):
        return False
    trucks = bool(called) and all(context.is_a("ladder", unit) for unit in called)
    after = turn.clauses[turn.clauses.index(clause) + 1 :]
    alone = not after or after[0].kind == "join" or after[0].before == ","
    return trucks and alone and context.is_shut()


def with_roster(clauses: Sequence[Clause], context: Context) -> list[Clause]:
    """ "Engine 1 has attack, Truck 1 has search" gives out the work. One such alone may be news."""
    holding = [c for c in clauses if c.has("holds") and c.kind == "remark" and c.words[1] != "is"]
    if len(holding) < 2 or any(c.kind == "address" and not c.has("all") for c in clauses):
        return list(clauses)
    return [
        replace(clause, kind="order", tags=(("subject", ""), *_from_its_unit(clause)), facts=())
        if clause in holding
        and not context.has_had(context.known(clause.values("unit")[0]) or "", clause.value("task"))
        else clause
        for clause in clauses
    ]


def _from_its_unit(clause: Clause) -> Tags:
    at = [key for key, _ in clause.tags].index("unit")
    return (*clause.tags[at:], ("holds", ""))


def with_them(clause: Clause, earlier: Sequence[Clause], called: tuple[str, ...]) -> Clause:
    """In "relieve them", the unit is the last other one that the line has named."""
    if clause.value("task") != "relieve" or clause.has("helped"):
        return clause
    if {"them", "their"}.isdisjoint(clause.words):
        return clause
    named = [sign for other in earlier for sign in other.values("unit") if sign not in called]
    if not named:
        return clause
    return replace(clause, tags=(*clause.tags, ("helped", ""), ("unit", named[-1])))


def with_whose_pump(
    clause: Clause, earlier: Sequence[Clause], called: tuple[str, ...], context: Context
) -> Clause:
    """ "Their pump" is that of the last other engine named, and "my rig" is the officer's own."""
    if not (whose := clause.value("pump")):
        return clause
    named = [context.known(sign) for other in (*earlier, clause) for sign in other.values("unit")]
    others = [
        sign for sign in named if sign and sign not in called and context.is_a("engine", sign)
    ]
    engines = others[-1:] if whose == "their" else [context.own_crew]
    tags = tuple(tag for sign in engines for tag in (("engine", ""), ("unit", sign)))
    return clause if engines == list(called) else replace(clause, tags=(*clause.tags, *tags))


def with_the_same_work(clause: Clause, earlier: Sequence[Clause]) -> Clause:
    """In "Ladder 1, search bedroom 1, Rescue 1, take bedroom 2", both are to search."""
    if clause.value("task") != "same":
        return clause
    orders = (c for c in reversed(earlier) if c.kind == "order" and c.value("task") != "same")
    last = next(orders, None)
    if last and clause.has("likewise"):
        return replace(clause, tags=last.tags, words=last.words)
    if not (last and last.has("room", "family", "storey", "dwelling", "ref")):
        return clause
    task = last.value("task")
    return replace(clause, tags=(("task", task), *clause.tags)) if task in _SHARED_OUT else clause


def as_a_share(place: Clause, earlier: Sequence[Clause]) -> Clause:
    """The same, with no verb at all: "Ladder 1, search bedroom 1, Rescue 1, bedroom 2"."""
    order = replace(place, kind="order", tags=(("task", "same"), *place.tags))
    shared = with_the_same_work(order, earlier)
    is_a_room = place.has("room", "family", "storey", "dwelling") and not place.has("opening")
    return shared if is_a_room and shared != order else place


def _shares_subject(clause: Clause, before: Clause) -> bool:
    if before.kind != "order" or clause.has("subject", "we") or clause.words[0] == "you":
        return False
    if before.has("you") and before.value("task") == "relieve":
        # What follows "you are relieved by Engine 2" is for the crew that is relieved.
        return False
    return clause.has("purpose", "bare", "ing") or not clause.before


def _tells(clause: Clause) -> bool:
    """ "Stretching a line" tells, and "start stretching a line" orders."""
    ordered = clause.has("aspect", "going_on", "purpose")
    leads = clause.has("subject", "we") or any(map(is_gerund, clause.words[:1]))
    return clause.kind == "order" and clause.has("ing") and leads and not ordered


def _check_is_an_order(clause: Clause, earlier: Sequence[Clause]) -> None:
    may_ask = clause.words[0] in _POLITE or clause.value("task") in ("par", "report")
    if clause.has("asking") and (not may_ask or _IS_IT_POSSIBLE.match(" ".join(clause.words))):
        raise UnclearError("That is a question. Is it an order?")
    joined = len(earlier) > 1 and earlier[-1].words == ("and",) and not earlier[-1].before
    if joined and earlier[-2].has("of_unit") and "you" not in clause.words:
        # In "Ladder 1 will look round and vent", it may still be Ladder 1 that is meant.
        raise UnclearError("Which unit?")


def _named_in(clause: Clause, context: Context, called: tuple[str, ...]) -> tuple[str, ...]:
    if clause.has("asked"):
        return context.called(replace(clause, tags=clause.tags[clause.tags.index(("asked", "")) :]))
    if not called and clause.has("firefighter"):
        with suppress(UnclearError):
            return context.called(Clause("address", (("role", "rit"),)))
    return (ALL,) if clause.has("all") and not called else called
