"""Reading one line: who is told what, and what the officer says for themself."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from fireground.exercise.orders import ALL, COMMAND, Order
from fireground.exercise.tasks.task import TASKS
from fireground.radio.understanding.announcements import REPORTS, announced
from fireground.radio.understanding.clauses import Clause, UnclearError
from fireground.radio.understanding.meaning.assignments import Assignments
from fireground.radio.understanding.meaning.audit import Audit
from fireground.radio.understanding.meaning.conditions import governs_what_follows
from fireground.radio.understanding.meaning.context import Context
from fireground.radio.understanding.meaning.doubts import (
    NOT_UNDERSTOOD,
    held_back,
    question_about,
    question_about_remark,
)
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.outcome import Asked, Reading
from fireground.radio.understanding.meaning.references import with_references
from fireground.radio.understanding.meaning.report_content import (
    places_of,
)
from fireground.radio.understanding.meaning.reporting import (
    as_in_a_report,
    may_take_command,
    report_orders,
    reports_in,
)
from fireground.radio.understanding.meaning.sequence import in_working_order
from fireground.radio.understanding.meaning.steps import Step
from fireground.radio.understanding.meaning.subjects import (
    as_a_share,
    describes_strategy,
    give_to_someone,
    gives_the_door,
    repeats_a_fact,
    with_roster,
    with_the_same_work,
    with_them,
    with_whose_pump,
)
from fireground.radio.understanding.meaning.turns import Turn, turns_in
from fireground.radio.understanding.meaning.where import Where, places_in

_OF_NEIGHBOURS = frozenset(("exposure", "exposures", "next", "siding", "fence"))
_INQUIRING = frozenset(("do", "does", "did", "is", "are", "was", "has", "what", "where", "how"))
_NEIGHBOURS_SIDES = (("side_b",), ("side_d",))


class Line:
    """The reading of one transmission."""

    def __init__(
        self, clauses: Sequence[Clause], context: Context, layout: Layout, last_named: list[Where]
    ) -> None:
        self._context, self._layout, self.last_named = context, layout, last_named
        self._report = reports_in(clauses)
        clauses = with_references(clauses, context)
        self._clauses = as_in_a_report(clauses) if self._report else with_roster(clauses, context)
        self._reading, self._announcements = Reading(), list[Order]()
        self._assignments = Assignments(self._reading, context, layout)
        self._set_out = Step(Clause("order"))
        """Where a turn that held no order has put things, for the next crew that is called."""

    def read(self, text: str) -> Reading:
        reading, turns = self._reading, turns_in(self._clauses)
        held = held_back(turns, bool(self._report))
        for turn, following in zip(turns, [*turns[1:], None], strict=False):
            if following and following.to_crews and not following.clauses and turn.said:
                # "Engine 1, force the door, take the hydrant, Engine 2" may mean either unit.
                held |= (
                    {id(turn.said[-1])}
                    if following is turns[-1] and turn.said[-1].before
                    else set()
                )
            self._read_turn(turn, held, following is None)
        for turn in (turn for turn in turns if turn.to_crews):
            Audit(turn, reading, self._context, self._layout).apply()
        if unsure := may_take_command(self._report, self._clauses, self._announcements):
            reading.ask(unsure, "Are you taking command? Say so on its own.")
        announcements = [*self._reports(text), *self._announcements]
        once = [
            o
            for at, o in enumerate(announcements)
            if o not in announcements[:at] or o.task == "request"
        ]
        reading.orders = [*once, *reading.prohibitions, *reading.orders]
        return reading

    def _read_turn(self, turn: Turn, held: set[int], is_last: bool) -> None:
        reading, address = self._reading, turn.address
        if address and address.has("incoming"):
            reading.questions.append("That is a unit's message. What is the order?")
            reading.unread += [c.said for c in turn.said if c.kind != "remark"]
            return
        try:
            units, trouble = self._called(turn), None
        except UnclearError as question:
            units, trouble = (), str(question)
        only_called = address and address.said and not (turn.clauses or turn.acknowledged)
        if address and turn.to_crews and (trouble or only_called):
            reading.ask(address, trouble or f"What should {' and '.join(units)} do?")
        steps = self._steps(turn, units, held)
        if trouble:
            for step in steps:
                reading.ask(step.clause)
            reading.asked = Asked(None, turn.clauses) if steps else None
        else:
            self._assignments.make(in_working_order(steps), turn)
        self.last_named = next((s.places for s in reversed(steps) if s.is_placed), self.last_named)
        if units and is_last and not reading.asked and (reading.questions or not steps):
            reading.asked = Asked(address, [c for c in turn.said if c.kind == "fragment"])

    def _called(self, turn: Turn) -> tuple[str, ...]:
        address, context = turn.address, self._context
        if not (address and turn.to_crews):
            return ()
        rit = next((order.unit for order in self._reading.orders if order.task == "rit"), None)
        units = context.called(address, rit)
        tasks = [TASKS.get(clause.value("task") or "") for clause in turn.said]
        for_both = all(task and task.for_all_units for task in tasks)
        if address.has("listed") and units[1:] == (context.own_crew,) and not for_both:
            # "Engine 2, Engine 1" is how the first officer calls before command has a name.
            return units[:1]
        return units

    def _steps(self, turn: Turn, units: tuple[str, ...], held: set[int]) -> list[Step]:
        reading, layout = self._reading, self._layout
        steps: list[Step] = []
        coming, self._set_out = self._set_out, Step(Clause("order"))
        """It gathers what is said ahead of the next order."""
        ahead: list[Clause] = []
        has_orders = any(clause.kind == "order" for clause in turn.clauses)
        for at, clause in enumerate(turn.clauses):
            if id(clause) not in held and gives_the_door(clause, turn, units, self._context):
                clause = replace(clause, kind="order", tags=(("task", "force_door"),))
            if clause.kind == "fragment" and turn.said == [clause] and units:
                clause = as_a_share(clause, self._before(clause))
            if clause.words == ("go", "now") and units and not self._context.awaiting_word():
                clause = replace(clause, kind="order", tags=(("task", "move"),))
            if clause.before == "." and steps and steps[-1].condition is coming.condition:
                coming.condition = None
            if id(clause) in held and not self._always_stands(clause):
                reading.ask(clause)
            elif clause.kind in NOT_UNDERSTOOD:
                self._ask_about(clause, turn, units)
            elif clause.kind == "announcement":
                units = self._announce(clause, units)
            elif clause.kind == "join" and ahead and clause.words == ("and",):
                # "Doors and utilities" are two jobs.
                self._ask_what_to_do(ahead, units)
                ahead = []
            elif clause.kind == "join":
                coming.link = "then" if clause.has("then") else coming.link
            elif clause.kind == "fragment" and self._answers_a_mayday() and not has_orders:
                # "I have your mayday, Ladder 1, back bedroom" repeats where they are.
                coming.victim_at = places_in(clause.tags, layout)
            elif clause.kind == "fragment":
                ahead.append(clause)
            elif clause.kind == "remark":
                self._note(clause, coming, steps)
                if question := question_about_remark(clause, turn, self._context):
                    reading.ask(clause, question)
            elif clause.kind == "condition":
                side = governs_what_follows(turn.clauses, at)
                if side and (not coming.condition or (steps and steps[-1].condition)):
                    coming.condition = clause
                elif side is False and clause.has("wait") and steps and _is_done_at_once(steps[-1]):
                    continue
                elif side is False and steps and not steps[-1].condition:
                    steps[-1].condition = clause
                    steps[-1].notes.add("trailed")
                elif not (clause.has("wait") and side is None):
                    # One order cannot wait for two things.
                    for doubted in (c for c in turn.said if c.kind in ("order", "condition")):
                        reading.ask(doubted, "Which order waits, and for what?")
                    return []
            elif clause.kind in ("order", "prohibition"):
                tags = (*(tag for fragment in ahead for tag in fragment.tags), ("at", ""))
                earlier = self._before(clause)
                said = with_the_same_work(with_them(clause, earlier, units), earlier)
                said = with_whose_pump(said, earlier, units, self._context)
                step = replace(coming, clause=replace(said, tags=tags + said.tags))
                defensive = any(order.target == "defensive" for order in self._announcements)
                if defensive or self._context.is_defensive():
                    step.notes = step.notes | {"defensive"}
                if self._speaks_of_a_mayday() or self._context.in_trouble():
                    step.notes = step.notes | {"mayday"}
                step.last_named = step.last_named or self.last_named
                if self._is_for_someone(step, units, steps, turn, at):
                    step.begin(layout)
                    comes_first = clause.has("first") and steps and not clause.before
                    steps.insert(len(steps) - 1 if comes_first else len(steps), step)
                    coming.last_named = step.places if step.is_placed else coming.last_named
                    coming.just_named = step.places if step.is_placed else coming.just_named
                ahead, coming.link = [], ""
        self._ask_what_to_do(ahead, units)
        if not steps:
            self._set_out = replace(coming, condition=None, link="", notes=set())
        return steps

    def _ask_what_to_do(self, fragments: list[Clause], units: tuple[str, ...]) -> None:
        for fragment in fragments:
            self.last_named = places_in(fragment.tags, self._layout)
            who = (
                f"What should {' and '.join(units)}" if units else "Which unit, and what should it"
            )
            self._reading.ask(fragment, f"{who} do there?")

    def _answers_a_mayday(self) -> bool:
        return Order(COMMAND, "answer_mayday") in self._announcements

    def _speaks_of_a_mayday(self) -> bool:
        return self._answers_a_mayday() or any("mayday" in c.words for c in self._clauses)

    def _always_stands(self, clause: Clause) -> bool:
        say = clause.value("say")
        return say in REPORTS or (say == "take_command" and bool(self._report))

    def _before(self, clause: Clause) -> list[Clause]:
        at = next((n for n, other in enumerate(self._clauses) if other is clause), 0)
        return self._clauses[:at]

    def _ask_about(self, clause: Clause, turn: Turn, units: tuple[str, ...]) -> None:
        # A crew that is given an order in the same turn is not asked what it should do.
        idle = () if any(other.kind == "order" for other in turn.clauses) else units
        self._reading.ask(clause, question_about(clause, self._before(clause), idle))
        if clause.has("place_lost") and not clause.has("reversing"):
            self._reading.asked = Asked(turn.address, [replace(clause, kind="order")])

    def _announce(self, clause: Clause, units: tuple[str, ...]) -> tuple[str, ...]:
        """Returns who is being spoken to after it."""
        context = self._context
        try:
            if _only_asks(clause, self._before(clause)):
                raise UnclearError("That is a question. Is it an announcement?")
            made = announced(clause, units, context, bool(self._report))
        except UnclearError as question:
            self._reading.ask(clause, str(question))
            return units
        if clause.has("outside_agency"):
            self._reading.ask(clause, "Dispatch can send only fire and medical units. Any other?")
        if clause.has("ignored") and made == [Order(COMMAND, "transfer_command")]:
            # "Battalion 1 on scene, assuming command from Engine 1."
            callers = (sign for other in self._before(clause) for sign in other.after("caller"))
            made = [replace(made[0], target=next(map(context.known, callers), None))]
        handed = next((o for o in self._announcements if o.task == "transfer_command"), None)
        if handed and clause.value("say") == "take_command" and not self._report:
            # "Transfer of command, Battalion 1 will be command" says to whom.
            to = handed.target or next(map(context.known, clause.after("caller")), None)
            self._announcements[self._announcements.index(handed)] = replace(handed, target=to)
            return units
        if any(order.task == "strategy" for order in made):
            self._announcements = [o for o in self._announcements if o.task != "strategy"]
        self._announcements += [order for order in made if order not in self._announcements]
        if clause.value("say") == "answer_mayday" and not units:
            named = map(context.known, (*clause.after("helped"), *clause.after("caller")))
            return tuple(filter(None, named))[:1] or tuple(context.in_trouble()[:1])
        return units

    def _note(self, remark: Clause, coming: Step, steps: list[Step]) -> None:
        """A remark orders nothing, but it may say where an order next to it is to be done."""
        layout = self._layout
        named = [where for fact in remark.facts for where in places_in(fact, layout)]
        if len(whole := places_in(remark.tags, layout)) == 1 and whole[0].opening == "window":
            # "The third floor window on the Alpha side" is one place.
            named = whole
        fire = places_of(remark, ("burning", "fire"), layout)
        victim = places_of(remark, ("occupants",), layout)
        if remark.words[:2] in (("it", "is"), ("he", "is"), ("she", "is"), ("they", "are")):
            inside = [where for where in named if where.is_indoors or where.opening == "window"]
            fire, victim = (named, []) if remark.words[0] == "it" else ([], inside)
        if self._speaks_of_a_mayday() and not (fire or steps):
            victim = victim or [where for where in named if where.is_indoors]
        if "locked" in remark.words and "not" not in remark.words:
            coming.notes = coming.notes | {"locked"}
            for step in steps[-1:]:
                step.notes.add("locked")
        if remark.has("excepted"):
            for step in (coming, *steps[-1:]):
                step.notes = step.notes | {"not"}
                step.left_out = [*step.left_out, *places_in(remark.tags, layout)]
            return
        a_house = "house" in remark.words or ("neighbor", "s") in pairwise(remark.words)
        beside = a_house and any(w.sides in _NEIGHBOURS_SIDES for w in named)
        if beside or not _OF_NEIGHBOURS.isdisjoint(remark.words):
            coming.exposure_at = [where for where in named if where.sides] or [Where()]
        if not self._report:
            coming.fire_at, coming.victim_at = fire or coming.fire_at, victim or coming.victim_at
            for step in steps[-1:]:
                step.fire_at, step.victim_at = step.fire_at or fire, step.victim_at or victim
                doors = [where for where in named if where.opening == "door"]
                if step.task == "stretch" and not step.is_placed and "access" in remark.words:
                    step.places = doors
            coming.just_named = named[-1:] or coming.just_named
        coming.last_named = self.last_named = named[-1:] or coming.last_named or self.last_named

    def _is_for_someone(
        self, step: Step, units: tuple[str, ...], steps: list[Step], turn: Turn, at: int
    ) -> bool:
        last, earlier = steps[-1] if steps else None, turn.clauses[:at]
        heard = turn.acknowledged or any(clause.has("heard") for clause in earlier)
        try:
            if turn.address and any(c.has("caused") for c in self._before(turn.clauses[at])):
                # "I want Engine 1 attacking and Engine 2 laying in" orders both.
                step.clause = replace(step.clause, tags=(*step.clause.tags, ("aspect", "")))
            if not self._report and repeats_a_fact(step.clause, heard and not steps):
                return False
            to_no_crew = units == (ALL,) or not (units or self._report)
            if to_no_crew and describes_strategy(step.clause, earlier):
                return False
            return give_to_someone(
                step, units, last, earlier, self._context, bool(self._report), turn.acknowledged
            )
        except UnclearError as question:
            self._reading.ask(step.clause, str(question))
            return False

    def _reports(self, text: str) -> list[Order]:
        made = [*self._announcements, *self._reading.from_report]
        return report_orders(self._report, text, self._clauses, made, self._layout)


def _only_asks(announcement: Clause, earlier: Sequence[Clause]) -> bool:
    """ "Can I get an engine?" asks for one, and "do I have an engine coming?" does not."""
    say = announcement.value("say")
    openers = (announcement.words[0], *(c.words[0] for c in earlier[-1:] if c.kind != "address"))
    if say == "request":
        return not _INQUIRING.isdisjoint(openers[: 1 if announcement.before else 2])
    return announcement.has("asking") and say != "answer_mayday"


def _is_done_at_once(step: Step) -> bool:
    """In "control the door and wait for the line", the door is not to wait."""
    return step.task in ("close_door", "move", "stage") or step.clause.value("act") == "shut"
