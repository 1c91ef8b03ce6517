"""Clauses whose meaning lies in what the line has said before them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fireground.radio.understanding.clauses import Clause
from fireground.radio.understanding.meaning.context import Context

_OF_AN_OPENING = ("opening", "spot", "side", "room", "family", "storey", "dwelling", "fire_room")
_OPENED_BY = {
    "force_door": ("opening", "door"),
    "open_door": ("opening", "door"),
    "vent_window": ("opening", "window"),
    "vent_roof": ("spot", "roof"),
}
_LOOKS_FOR_SOMEONE = re.compile(r"\b(find|locate|for) (him|her|them)\b")
_A_FIREFIGHTER = re.compile(r"\b(firefighter|fireman|member|mayday|of (our|my) (guys?|own|crew))\b")
_IN_TROUBLE = frozenset(("missing", "lost", "down", "trapped", "unaccounted", "mayday"))
PEOPLE = frozenset((
    "kid", "kids", "child", "children", "baby", "victim", "victims", "occupant", "occupants",
    "someone", "somebody", "woman", "man", "girl", "boy",
))  # fmt: skip
_HEARS = (("i", "hear", "you"), ("i", "copy"), ("go", "ahead"))


def with_references(clauses: Sequence[Clause], context: Context) -> list[Clause]:
    read: list[Clause] = []
    for clause in _with_the_mayday_answered(clauses):
        if clause.kind == "condition" and clause.value("when") == "open" and clause.has("ref"):
            clause = _with_what_is_opened(clause, read)
        elif _looks_for_someone(clause) and _is_of_a_firefighter(read, context):
            clause = replace(clause, tags=(("task", "rescue"), *clause.tags))
        read.append(clause)
    return read


def _with_what_is_opened(condition: Clause, earlier: Sequence[Clause]) -> Clause:
    """In "Ladder 1, take the door. Engine 1, once it is open, go in", it is that door."""
    for clause in reversed(earlier):
        named = [tag for tag in clause.tags if tag[0] in _OF_AN_OPENING]
        if not (clause.has("opening") or ("spot", "roof") in named):
            if not (implied := _OPENED_BY.get(clause.value("task") or "")):
                continue
            named.append(implied)
        return replace(condition, tags=(("when", "open"), *named))
    return condition


def _looks_for_someone(clause: Clause) -> bool:
    searches = clause.kind == "order" and clause.value("task") == "search"
    return searches and bool(_LOOKS_FOR_SOMEONE.search(" ".join(clause.words)))


def _is_of_a_firefighter(earlier: Sequence[Clause], context: Context) -> bool:
    """Whether the last person spoken of is a firefighter in trouble, who needs a rescue."""
    words = {word for clause in earlier for word in clause.words}
    for clause in reversed(earlier):
        if _A_FIREFIGHTER.search(" ".join(clause.words)):
            return not _IN_TROUBLE.isdisjoint(words)
        if not PEOPLE.isdisjoint(clause.words):
            return False
    return bool(context.in_trouble())


def _with_the_mayday_answered(clauses: Sequence[Clause]) -> list[Clause]:
    """In a mayday, "Firefighter Diaz, I hear you, tell me where you are" is the answer to it."""
    for at, name in enumerate(clauses):
        by_name = name.kind == "remark" and len(name.words) == 2 and name.has("unlisted")
        in_a_mayday = any("mayday" in clause.words for clause in clauses[:at])
        if not (by_name and name.words[0] == "firefighter" and in_a_mayday):
            continue
        end = at + 1
        while end < len(clauses) and (clauses[end].kind == "courtesy" or _asks(clauses[end])):
            end += 1
        if any(clause.words in _HEARS or _asks(clause) for clause in clauses[at:end]):
            answer = replace(name, kind="announcement", tags=(("say", "answer_mayday"),), facts=())
            return [*clauses[:at], answer, *clauses[end:]]
    return list(clauses)


def _asks(clause: Clause) -> bool:
    return clause.kind == "order" and clause.value("task") == "report" and not clause.has("asked")
