"""What one transmission owes to those before it: answers, corrections and "the same again"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fireground.exercise.orders import ALL, COMMAND, Order
from fireground.exercise.scene import Scene
from fireground.exercise.tasks.task import TASKS
from fireground.radio.understanding.clauses import Clause, UnclearError
from fireground.radio.understanding.meaning.context import Context
from fireground.radio.understanding.meaning.corrections import as_a_place, with_place
from fireground.radio.understanding.meaning.outcome import Asked, Given, Reading
from fireground.radio.understanding.meaning.subjects import with_the_same_work
from fireground.radio.understanding.meaning.where import Where

ANSWER_WITHIN_S = 60
"""After this long, words that would have answered a question are read as they stand."""
SAME_WORK_WITHIN_S = 90
"""For so long after a report, an order for work that it announced is that same work."""
_GO = re.compile(
    r"(ok |okay |all right |alright )?"
    r"(now|(go( go)*|go ahead|proceed|you are (good|clear) to go"
    r"|you have (got )?(a|the) green light"
    r"|(go ahead (and )?)?(take|do|hit|cut|start|open|vent|force|pop) it( up)?)( now)?)"
)
_CANCEL_RUNS_ON = re.compile(
    r"\b(cancel|disregard|belay) +(?!(and|then|that|this|it|my|your|the|last|all|everything)\b)\w",
    re.IGNORECASE,
)
_THE_WORD = Clause("announcement", (("say", "give_word"),), ("now",))


class Dialogue:
    """The officer's last transmissions in one exercise."""

    def __init__(self, scene: Scene, context: Context) -> None:
        self._scene, self._context = scene, context
        self._asked: Asked | None = None
        self._asked_s = self._reported_s = 0.0
        self._given: list[Given] = []
        """The last for each unit, the latest at the end."""
        self._just_ordered = False
        """Whether the last transmission gave work to just one crew."""
        self._from_report: list[Order] = []
        self.last_named: list[Where] = []

    def completed(self, clauses: Sequence[Clause]) -> tuple[list[Clause], list[Order]]:
        """The line with what it leaves unsaid, and the orders that take an earlier one back."""
        said = [c for c in clauses if c.kind != "courtesy"]
        address = said.pop(0) if said and said[0].kind == "address" else None
        if self._gives_the_word(address, clauses):
            return [*filter(None, [address]), _THE_WORD], []
        asked = self._open_question()
        answer = [clause for clause in clauses if clause.kind not in ("courtesy", "correction")]
        if asked and not asked.address and [clause.kind for clause in answer] == ["address"]:
            return [*answer, *asked.clauses], []
        last = self._last_to(address)
        if said and said[0].kind == "correction":
            if asked and (not address or self._is_same(address, asked.address)):
                del said[0]
            elif last and last.address and len(said) > 1:
                starts_afresh = said[1].kind in ("order", "address") and len(said) > 2
                if said[1].kind in ("announcement", "remark") or (
                    said[0].has("weak") and (starts_afresh or said[1].kind == "order")
                ):
                    return list(clauses), []
                return [last.address, last.clause, *said], self._taking_back(last)
        if not said:
            return list(clauses), []
        if said[0].kind == "order" and said[0].value("task") == "cancel" and said[0].has("last"):
            if last and last.address and (undoing := self._taking_back(last)):
                goes_on = said[1:] and said[1].kind != "address"
                return [address or last.address, *said[1:]] if goes_on else said[1:], undoing
            if last and not said[1:] and self._was_refused(last):
                # There is nothing to take back, and the crew's earlier orders are to stand.
                return [], []
            if last and last.address and not address:
                return [last.address, *said], []
        if asked and asked.address and (not address or self._is_same(address, asked.address)):
            orders = [clause for clause in asked.clauses if clause.kind == "order"]
            if orders and (place := as_a_place(said[0])).kind == "fragment":
                placed = with_place(orders[-1], place)
                return [asked.address, *asked.clauses[:-1], placed, *said[1:]], []
            if said[0].kind in ("order", "prohibition", "condition", "fragment"):
                places = [c for c in map(as_a_place, asked.clauses) if c.kind == "fragment"]
                return [asked.address, *places, *said], []
        return self._more_of_the_same(address, said) or list(clauses), []

    def with_cancel_resolved(self, text: str, orders: list[Order]) -> list[Order]:
        """ "Cancel force door" orders that work, unless the crew has it. Then it is to stop."""
        if not (orders[1:] and orders[0].task == "cancel" and _CANCEL_RUNS_ON.search(text)):
            return orders
        *before, work = orders
        jobs = [job for job in self._context.orders_of(work.unit) if job.task == work.task]
        same = self._context.same_orders(work, anywhere=True)
        says_more = any(
            o.unit != work.unit or (o.task != "cancel" and o not in jobs) for o in before
        )
        is_changed = work.when or all(work.size not in (None, job.size) for job in same)
        if says_more or is_changed:
            return orders
        # Cancelling a task drops every order for it, so the others are given again.
        return [Order(work.unit, "cancel", work.task), *(job for job in jobs if job not in same)]

    def without_repeats(self, orders: Sequence[Order]) -> list[Order]:
        """An order for work that a report has just announced confirms it, or changes it."""
        kept: list[Order] = []
        recent = self._scene.t - self._reported_s <= SAME_WORK_WITHIN_S
        for order in orders:
            jobs = self._context.orders_of(order.unit)
            same = (o for o in self._from_report if (o.unit, o.task) == (order.unit, order.task))
            announced = next((o for o in same if o in jobs), None) if recent else None
            if not announced or order.when:
                kept += self._without_waiting(order) or [order]
                continue
            self._from_report.remove(announced)
            if self._context.has_job(order, anywhere=True) and order.size in (None, announced.size):
                kept.append(replace(order, confirms=True))
            else:
                changed = [order if job == announced else job for job in jobs]
                kept += [Order(order.unit, "cancel"), *changed]
        return kept

    def remember(self, reading: Reading, last_named: list[Where]) -> None:
        self._asked, self._asked_s, self.last_named = reading.asked, self._scene.t, last_named
        units_told = {order.unit for order in reading.orders}
        self._just_ordered = bool(reading.given) and len(units_told) == 1 and not reading.asked
        if reading.from_report:
            self._from_report, self._reported_s = list(reading.from_report), self._scene.t
        for given in reading.given:
            units = _units(given)
            if COMMAND not in units and given.orders[0].task != "cancel":
                self._given = [*(old for old in self._given if _units(old) != units), given]

    def _without_waiting(self, order: Order) -> list[Order]:
        """An order that waits, given again with no condition, is to be done now."""
        context = self._context
        if order.when or not (held := context.held_orders(order.unit)):
            return []
        same = [job for job in context.same_orders(order, anywhere=True) if job in held]
        # Cancelling a task drops every order for it, so the others are given again.
        jobs = [job for job in context.orders_of(order.unit) if job.task == order.task]
        again = [replace(job, when=None) if job in same else job for job in jobs]
        return [Order(order.unit, "cancel", order.task), *again] if len(same) == 1 else []

    def _open_question(self) -> Asked | None:
        if self._scene.t - self._asked_s > ANSWER_WITHIN_S:
            return None
        if self._asked or not self._given:
            return self._asked
        # A crew that refuses an order for want of a place has asked for one.
        last = self._given[-1]
        return Asked(last.address, [last.clause]) if self._was_refused(last) else None

    def _was_refused(self, given: Given) -> bool:
        """Whether that is the last thing that happened to any order."""
        taken = (e for e in reversed(self._scene.events) if e.kind.startswith("order_"))
        event = next(taken, None)
        return bool(event and event.kind == "order_refused" and event.task == given.orders[0].task)

    def _gives_the_word(self, address: Clause | None, clauses: Sequence[Clause]) -> bool:
        """To a crew that waits for it, "go ahead" or "take it" is the word."""
        waits = not self._called(address).isdisjoint(self._context.awaiting_word())
        words = " ".join(word for c in clauses if c is not address for word in c.words)
        asks = any(clause.has("asking") for clause in clauses)
        return waits and not asks and bool(_GO.fullmatch(words))

    def _more_of_the_same(self, address: Clause | None, said: list[Clause]) -> list[Clause]:
        """ "And bedroom 2", "Rescue 1, same thing" or "after that, vent", just after an order."""
        if self._scene.t - self._asked_s > ANSWER_WITHIN_S or not self._given:
            return []
        last = self._last_to(address)
        match said:
            case [Clause("join") as join, Clause("order") as order, *_] if (
                join.has("then") and self._just_ordered and not address and last and last.address
            ) and not order.has("we", "subject", "all"):
                return [last.address, *said]
            case [Clause("join"), Clause("fragment") as place] if last and last.address:
                return [last.address, with_place(last.clause, place)]
            case [Clause("order") as order] if address:
                same = with_the_same_work(order, [self._given[-1].clause])
                return [address, same] if same != order else []
        return []

    def _called(self, address: Clause | None) -> set[str]:
        try:
            return set(self._context.called(address)) if address else set()
        except UnclearError:
            return set()

    def _is_same(self, address: Clause, other: Clause | None) -> bool:
        return self._called(address) == self._called(other)

    def _last_to(self, address: Clause | None) -> Given | None:
        called = self._called(address)
        return next((g for g in reversed(self._given) if not address or _units(g) == called), None)

    def _taking_back(self, given: Given) -> list[Order]:
        """Cancelling a task drops every order for it, so the others are given again."""
        undoing: list[Order] = []
        for unit, task in dict.fromkeys((order.unit, order.task) for order in given.orders):
            jobs = self._context.orders_of(unit)
            if not TASKS[task].by_radio and (unit == ALL or any(o in jobs for o in given.orders)):
                others = [job for job in jobs if job.task == task and job not in given.orders]
                undoing += [Order(unit, "cancel", task), *others]
        return undoing


def _units(given: Given) -> set[str]:
    return {order.unit for order in given.orders}
