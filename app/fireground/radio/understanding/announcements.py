"""What a line on the radio says for the officer themself."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fireground.exercise.claims import Claims
from fireground.exercise.orders import COMMAND, DIVISIONS, Order
from fireground.radio.understanding.clauses import Clause, UnclearError
from fireground.radio.understanding.meaning.context import Context, division_in

REPORTS = ("arrival_report", "walk_round_report")
_STOREYS = {1: r"(single|one|1)[ -]?stor", 2: r"(two|2)[ -]?stor", 3: r"(three|3)[ -]?stor"}
_FIRE_SHOWING = r"(?<!no )(fire showing|flames|fully involved)"
_IMPERATIVES = ("take", "assume", "establish")


def announced(
    clause: Clause, called: tuple[str, ...], context: Context, in_report: bool
) -> list[Order]:
    """`called` are the units that are being spoken to. A report is left to the caller."""
    say, crews = clause.value("say") or "", tuple(u for u in called if u in context.signs)
    one = crews[0] if len(crews) == 1 else None
    match say:
        case "arrival_report" | "walk_round_report":
            return []
        case "take_command":
            caller = next(filter(None, map(context.known, clause.after("caller"))), None)
            told = caller or one
            # The officer may be the chief, but not one who takes command from someone else.
            is_officer = context.is_a("chief", told) and "now" not in clause.words
            relieves = caller and not in_report and not is_officer
            if told not in (None, context.own_crew) and (relieves or _is_imperative(clause)):
                return [Order(COMMAND, "transfer_command", told)]
        case "transfer_command":
            named = clause.after("to")
            if clause.has("ignored"):
                # The newcomer who speaks may be no unit of this scenario.
                return [Order(COMMAND, say, next(map(context.known, named), None))]
            return [Order(COMMAND, say, context.sign(named[0]) if named else one)]
        case "assign_division":
            if clause.has("joins"):
                formed = next((name for name in called if name in DIVISIONS), None)
                if not formed:
                    raise UnclearError("To which division?")
                clause = replace(clause, tags=(*clause.tags, ("division", formed)))
            return [_division(clause, crews, context)]
        case "strategy" if crews and not {"we", "were", "is", "strategy"} & {*clause.words}:
            if clause.words[0] == "go":
                raise UnclearError('Say "we are defensive" for the whole fire, or give it a task.')
            # "Engine 1, defensive, flow water from side D" says how, and declares nothing.
            if len(clause.words) == 1 and not in_report:
                return []
        case "benchmark" if crews and clause.has("finding"):
            return []
        case "request" if crews and clause.has("guessed", "the_second"):
            raise UnclearError("Is that a request to dispatch, or an order?")
        case "request":
            return list(_requests(clause, context))
        case "give_word":
            if not context.awaiting_word():
                raise UnclearError("No order is waiting for your word. Do what?")
            return [Order(COMMAND, say, one)]
    return [Order(COMMAND, say, choice) for choice in clause.values("choice")] or [
        Order(COMMAND, say)
    ]


def _is_imperative(clause: Clause) -> bool:
    return any(word in _IMPERATIVES for word in clause.words[:2])


def _division(clause: Clause, crews: tuple[str, ...], context: Context) -> Order:
    members = [context.sign(sign) for sign in clause.values("unit")]
    if clause.after("caller"):
        del members[0]
    members = [*map(context.sign, clause.after("leader")), *members]
    division = division_in(clause)
    if division not in DIVISIONS or not (crews or members or "you" not in clause.words):
        raise UnclearError("Which unit is to lead it?")
    return Order(
        COMMAND, "assign_division", division, units=tuple(dict.fromkeys((*crews, *members)))
    )


def _requests(clause: Clause, context: Context) -> Iterator[Order]:
    """No more of a kind are asked for than there are, since a refusal would stop the rest."""
    count = 1
    for key, value in clause.tags:
        if key == "number":
            count = int(value[:3])
        elif key == "choice":
            yield from [Order(COMMAND, "request", value)] * max(
                1, min(count, context.on_call(value))
            )
            count = 1
    for sign in clause.after("wanted"):
        if not (kind := context.kind_of(sign)):
            raise UnclearError(f"{sign} is not on call. What do you need?")
        yield Order(COMMAND, "request", kind)


def claims_in(report: str) -> Claims:
    """The four oldest claims. Format 1 records are marked by them, so this must not change."""
    said = report.lower()
    return Claims(
        storeys=tuple(count for count, pattern in _STOREYS.items() if re.search(pattern, said)),
        nothing_showing="nothing" in said,
        fire_showing=bool(re.search(_FIRE_SHOWING, said)),
        speaks_of_fire=bool(re.search("fire|flame|involved", said)),
    )
