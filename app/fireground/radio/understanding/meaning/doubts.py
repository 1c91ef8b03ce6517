"""What to ask about a clause that was not understood, and what must wait for the answer."""

from collections.abc import Sequence

from fireground.radio.understanding.clauses import Clause
from fireground.radio.understanding.meaning.context import Context
from fireground.radio.understanding.meaning.sorts_of_task import AT_NO_ONE_PLACE
from fireground.radio.understanding.meaning.turns import Turn

NOT_UNDERSTOOD = ("unread", "question")
_ACTS = ("order", "prohibition", "announcement", "condition")
_QUOTED_WORDS, _SHORT = 4, 3
_BENCHMARKS = (
    (
        {"primary", "primaries", "secondary", "secondaries", "searches"},
        {"negative", "clear", "complete", "completed", "done", "finished", "wrapped", "empty"}
        | {"nothing", "nobody", "clean"},
    ),
    ({"under"}, {"control"}),
    ({"loss"}, {"stop", "stopped"}),
)
"""A remark that holds a word from each set of a pair may declare a benchmark."""
_NOT_YET = ("not", "when", "once", "if", "until", "before", "almost", "nearly", "will")


def held_back(turns: Sequence[Turn], is_report: bool) -> set[int]:
    """The ids of the clauses that something not understood could reverse, or give to another."""
    held: list[Clause] = []
    for number, turn in enumerate(turns):
        clauses = [clause for clause in turn.clauses if clause.kind != "courtesy"]
        for at, clause in enumerate(clauses):
            if clause.kind not in NOT_UNDERSTOOD:
                continue
            before, after = clauses[at - 1 : at], clauses[at + 1 :]
            joined = bool(before) and before[0].kind == "join"
            short = len(clause.words) <= _SHORT and not clause.has("imperative")
            # It may be the second half of a condition, or an exception.
            qualifies = joined and (
                before[0].words == ("but",) or (at > 1 and clauses[at - 2].kind == "condition")
            )
            if clause.has("reversing") or qualifies:
                # A report is long, and a doubt in it reaches only the clauses next to it.
                held += [*before, *after[:1]] if is_report and not turn.to_crews else clauses
                opens = joined or clause.before == "." or all(c.kind != "order" for c in clauses)
                if opens and clause.has("opens") and not after and number + 1 < len(turns):
                    held += turns[number + 1].clauses
            elif clause.kind == "unread":
                # It may call another unit, or say where the order before it is to be done.
                second = [*clause.words, ""][1]
                may_call = second.isdecimal() or (not second and clause.has("ends_unknown"))
                may_call = may_call and short and not joined
                may_call = may_call and bool(after) and after[0].kind != "join"
                # "Truck 1, outside team" does not call the whole company.
                may_call |= not at and not {"team", "half"}.isdisjoint(clause.words)
                if turn.to_crews and (clause.has("names_unit") or may_call):
                    held += [later for later in after if later.kind != "announcement"]
                # It may name what the "it" of a later order stands for.
                held += [later for later in after if later.has("ref") and _lacks_a_place(later)]
                # It may say what a crew is to go in for.
                led_to = clauses[max(at - 2, 0) : at] if joined else before
                held += [earlier for earlier in led_to if earlier.value("task") == "enter"]
                if (short or clause.has("detail")) and clause.before != ".":
                    held += [earlier for earlier in before if _lacks_a_place(earlier)]
    return {id(clause) for clause in held if clause.kind in _ACTS}


def _lacks_a_place(clause: Clause) -> bool:
    placed = clause.has("room", "side", "spot", "family", "dwelling")
    return clause.kind == "order" and not placed and clause.value("task") not in AT_NO_ONE_PLACE


def question_about_remark(remark: Clause, turn: Turn, context: Context) -> str | None:
    """The question for a remark that may have been meant as an assignment or a benchmark."""
    if remark.has("holds") and (turn.to_crews or not turn.address):
        unit = context.known(remark.values("unit")[0]) or remark.values("unit")[0]
        if not context.has_had(unit, remark.value("task")):
            return f"Is that an order for {unit}? Call it, and say what it is to do."
    words = set(remark.words)
    if words.isdisjoint(_NOT_YET) and any(words & a and words & b for a, b in _BENCHMARKS):
        return 'Is that a benchmark? Say it on its own, such as "primary complete".'
    return None


def question_about(clause: Clause, earlier: Sequence[Clause], units: Sequence[str]) -> str:
    """`earlier` is all of the line before it."""
    if clause.kind == "question":
        return "That is a question. Do you want a report, or is there an order?"
    if clause.has("object"):
        return f"Is the rest of that for {clause.said}? Call the unit, and say it again."
    if clause.has("second_condition"):
        return "An order can wait for only one thing. What is it to wait for?"
    first, second = [*clause.words, "", ""][:2]
    if not earlier and len(first) <= 2 and second.isdecimal():
        return f"There is no unit {first.upper()}{second}. Which unit?"
    unknown = clause.value("ends_unknown")
    if clause.has("place_lost") and unknown:
        return f"This house has no place called {unknown}. Where is that?"
    if clause.has("place_lost") and "side" in clause.words[-2:]:
        return "The sides are A to D. Where is that?"
    if units and earlier and earlier[-1].kind == "address":
        again = f'Say again after "{earlier[-1].said}". ' if second else ""
        return f"{again}What should {' and '.join(units)} do?"
    if heard := " ".join(c.said for c in earlier if c.kind != "join").split()[-_QUOTED_WORDS:]:
        return f'Say again after "{" ".join(heard)}"?'
    return "Say again: which unit, and what should it do?"
