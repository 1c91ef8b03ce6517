"""Whether a line is an arrival report or a walk-round report, and the order that carries one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fireground.exercise.orders import COMMAND, Order
from fireground.radio.understanding.announcements import REPORTS, claims_in
from fireground.radio.understanding.clauses import Clause
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.report_content import parts_covered, with_content
from fireground.radio.understanding.parsing.words import is_gerund

_ARRIVAL, _WALK_ROUND = REPORTS
_OWN_WORK = re.compile(
    r"(we|were|i|(my|our|the) crew) ((are|am|is|will|be|going to|now|also) )*"
    r"(pull|stretch|lay|lead|advanc|attack|hit|knock|forc|search|vent|deploy|dropp?|flow|protect"
    r"|throw|catch|grab|darken|tak|putt?|runn?|mak|start|sett?|bring|gett?ing (a line|water))"
    r"(e|ing|ting|bing)?\b(?! (command|a look)\b)"
)


def reports_in(clauses: Sequence[Clause]) -> tuple[str, ...]:
    """Which reports the line gives. "Engine 2 on scene" alone is none."""
    said = {clause.value("say") for clause in clauses if not clause.has("asking")}
    if any(clause.has("incoming") for clause in clauses) and _ARRIVAL not in said:
        return ()
    facts = {key for clause in clauses for fact in clause.facts for key, _ in fact}
    building = not facts.isdisjoint(("building", "height", "construction", "part"))
    conditions = not facts.isdisjoint(("sign", "fire", "working"))
    if _ARRIVAL in said and (building or conditions or clauses[0].words[0] == COMMAND):
        return REPORTS if _WALK_ROUND in said else (_ARRIVAL,)
    if _WALK_ROUND in said:
        return (_WALK_ROUND,)
    declares = building and not said.isdisjoint(("strategy", "take_command"))
    declares &= not any(c.kind == "address" and not c.has("dispatch") for c in clauses)
    describes = declares and "working" in facts
    return (_ARRIVAL,) if (describes or facts & {"height", "construction"}) and conditions else ()


def as_in_a_report(clauses: Sequence[Clause]) -> list[Clause]:
    """Words with no verb describe the scene, and "everyone out" is said of the occupants."""
    kept: list[Clause] = []
    arrives, has_walked = (report in reports_in(clauses) for report in REPORTS)
    for clause in clauses:
        if clause.kind == "unread" and clause.has("plain_talk") and not clause.has("place_lost"):
            acts = is_gerund(clause.words[0]) or "will" in clause.words
            acts |= clause.has("takes_object") or _calls_another(kept)
            clause = clause if acts else replace(clause, kind="remark", tags=())
        if clause.kind == "remark" and _tells_of_own_work(clause):
            clause = replace(clause, kind="unread", tags=(), facts=())
        if clause.kind == "courtesy" and clause.has("command_name") and kept and arrives:
            # A report that ends "Elm Street Command" has taken command.
            clause = replace(
                clause, kind="announcement", tags=(("say", "take_command"), *clause.tags)
            )
        walked = has_walked and clause.value("task") == "size_up"
        if walked and not any(other.kind == "address" and other.has("unit") for other in kept):
            # The walk is what is being reported.
            clause = replace(clause, kind="remark", tags=())
        out = clause.has("bare") and clause.value("act") == "leave"
        if out and kept and kept[-1].words in (("everyone",), ("everybody",)):
            clause = replace(kept.pop(), kind="remark", tags=(), facts=((("occupants", "out"),),))
        kept.append(clause)
    return kept


def _tells_of_own_work(remark: Clause) -> bool:
    """A report's actions are orders, so one that was not understood must be asked about."""
    passed = remark.has("investigate", "undone", "advice")
    return not passed and bool(_OWN_WORK.match(" ".join(remark.words)))


def _calls_another(earlier: Sequence[Clause]) -> bool:
    """Whether they end by calling a crew, so that what follows is for it and describes nothing."""
    calls = (clause for clause in earlier[1:][-1:] if clause.kind == "address")
    return any(not call.has("dispatch", "incoming") for call in calls)


def may_take_command(
    names: Sequence[str], clauses: Sequence[Clause], announced: Sequence[Order]
) -> Clause | None:
    """The end of an arrival report, if it is the word "command" and nothing was made of it."""
    if _ARRIVAL not in names or any(order.task.endswith("_command") for order in announced):
        return None
    last = clauses[-1]
    return last if last.kind in ("courtesy", "remark") and last.words[-1] == COMMAND else None


def report_orders(
    names: Sequence[str],
    text: str,
    clauses: Sequence[Clause],
    made: Sequence[Order],
    layout: Layout,
) -> list[Order]:
    """`made` are the line's announcements, and the orders for the officer's own crew."""
    if not names:
        return []
    said = " ".join(text.split())
    actions = [order.task for order in made if order.unit != COMMAND]
    for clause in clauses:
        if clause.has("investigate"):
            actions.append("investigate")
        elif clause.has("in_person") and clause.value("task") == "size_up":
            actions.append("size_up")
    declared = {order.task: order.target for order in made if order.unit == COMMAND}
    claims = replace(
        with_content(claims_in(said), clauses, layout),
        actions=tuple(dict.fromkeys(actions)),
        strategy=declared.get("strategy"),
        takes_command="take_command" in declared,
        command_name=next(
            filter(None, (c.value("command_name") for c in clauses if c.kind == "announcement")),
            None,
        ),
    )
    covers = parts_covered(claims, clauses)
    return [Order(COMMAND, n, None, said, covers if n == _ARRIVAL else (), claims) for n in names]
