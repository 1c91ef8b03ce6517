"""What a line on the radio orders. docs/radio.md describes how it is read."""

from collections.abc import Callable, Sequence
from copy import copy, deepcopy
from typing import NamedTuple

from fireground.exercise.orders import (
    COMMAND,
    MAX_ORDER_CHARACTERS,
    NO_ORDER,
    Order,
    Transmission,
)
from fireground.exercise.scene import Scene
from fireground.exercise.source import Source
from fireground.radio.plain import plain_order
from fireground.radio.understanding.clauses import Clause, UnclearError
from fireground.radio.understanding.dialogue import Dialogue
from fireground.radio.understanding.guessing.network import shipped_network
from fireground.radio.understanding.guessing.second_reading import SecondReading
from fireground.radio.understanding.meaning.context import Context
from fireground.radio.understanding.meaning.corrections import corrected
from fireground.radio.understanding.meaning.doubts import NOT_UNDERSTOOD
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.line import Line
from fireground.radio.understanding.meaning.other_names import other_names
from fireground.radio.understanding.meaning.outcome import Given, Reading
from fireground.radio.understanding.meaning.where import Where, places_in
from fireground.radio.understanding.parsing.dividing import (
    clauses_of,
    divide,
    with_second_conditions,
)
from fireground.radio.understanding.parsing.language import Language, Names, language_for
from fireground.radio.understanding.parsing.notation import Tags
from fireground.radio.understanding.unfound_fire import without_guessing
from fireground.radio.understanding.vocabulary import Vocabulary
from fireground.scenario.scenario import Scenario


class _Attempt(NamedTuple):
    clauses: list[Clause]
    reading: Reading
    undoing: list[Order]
    last_named: list[Where]


class Radio:
    """Reads lines for one scenario's units and places."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        scenario: Scenario,
        with_on_call: bool = True,
        scene: Scene | None = None,
    ) -> None:
        """With a scene, `understand` follows the exercise and the talk so far."""
        self.vocabulary, self._layout = vocabulary, Layout(scenario)
        units = scenario.spec.units
        signs = [sign for sign, unit in units.items() if with_on_call or not unit.on_call]
        self._on_arrival = Context(scenario, signs, None)
        self._scene, self._now = scene, Context(scenario, signs, scene)
        self._dialogue = Dialogue(scene, self._now) if scene else None
        self.fire_may_be_in: Callable[[], Sequence[str]] = tuple
        """An assessment sets it, to give the rooms while the fire has yet to be found."""
        names = Names(
            tuple(self._layout.kinds.items()),
            tuple((sign, unit.name) for sign, unit in units.items()),
            tuple(shipped_network().features),
        )
        self._language: Language = language_for(
            (*vocabulary.entries(), *other_names(self._layout)), names
        )

    def understand(self, text: str, began_s: float | None = None) -> Transmission:
        """The next transmission of the exercise. It may answer or correct the one before."""
        reading = self._read(text, self._now, self._dialogue)
        return Transmission(text, tuple(reading.orders), reading.question, began_s)

    def preview(self, text: str) -> Reading:
        """How `understand` would read a line now. Nothing is remembered of it."""
        shared = {id(part): part for part in (self._now, self._scene)}
        return self._read(text, self._now, deepcopy(self._dialogue, shared))

    def on_arrival(self, text: str) -> Reading:
        """How a line reads as the first of an exercise. Nothing is remembered of it."""
        return self._read(text, self._on_arrival, None)

    def read(self, text: str) -> list[Order]:
        """At least one order, as on arrival. Raises UnclearError if any of it needs a question."""
        reading = self.on_arrival(text)
        if reading.question:
            raise UnclearError(reading.question)
        return reading.orders

    def clauses(self, text: str) -> list[Clause]:
        """How a line is divided on arrival. A clause that the network read is tagged `guessed`."""
        return self._best(text, self._on_arrival, None).clauses

    def _best(self, text: str, context: Context, dialogue: Dialogue | None) -> _Attempt:
        chart = self._language.chart(text)
        spans = divide(chart)
        first = self._attempt(text, clauses_of(text, chart, spans), context, dialogue)
        paired = zip(spans, first.clauses, strict=True)
        asked_about = [
            span
            for span, clause in paired
            if clause.kind in NOT_UNDERSTOOD or clause.said in first.reading.unread
            if clause.said not in first.reading.settled
        ]
        mended = SecondReading(chart, shipped_network()).mend(spans, asked_about)
        if mended == spans:
            return first
        clauses = clauses_of(text, chart, with_second_conditions(chart, mended))
        second = self._attempt(text, clauses, context, dialogue)
        # If it helps with nothing, the grammar's question is the more exact.
        no_better = second.reading.unread and second.reading.orders == first.reading.orders
        return first if asked_about and no_better else second

    def _attempt(
        self, text: str, clauses: list[Clause], context: Context, dialogue: Dialogue | None
    ) -> _Attempt:
        whole, undoing = dialogue.completed(clauses) if dialogue else (clauses, [])
        line = Line(
            corrected(whole), context, self._layout, dialogue.last_named if dialogue else []
        )
        return _Attempt(clauses, line.read(text), undoing, line.last_named)

    def _supposing(self, room: str) -> "Radio":
        radio = copy(self)
        radio._layout = copy(self._layout)
        radio._layout.fire_room = room
        return radio

    def _read(self, text: str, context: Context, dialogue: Dialogue | None) -> Reading:
        if len(text) > MAX_ORDER_CHARACTERS:
            too_long = f"An order is at most {MAX_ORDER_CHARACTERS} characters long."
            return Reading(unread=[text], questions=[too_long])
        named = dialogue.last_named if dialogue else []
        undoing: list[Order] = []
        radios = list(map(self._supposing, self.fire_may_be_in() if dialogue else ()))
        tries: list[_Attempt] = []
        if order := plain_order(text, context.signs, self._layout.kinds):
            reading, named = self._plain(order, named)
        elif radios:
            clauses = radios[0]._best(text, context, dialogue).clauses
            tries = [radio._attempt(text, clauses, context, dialogue) for radio in radios]
            _, reading, undoing, named = min(tries, key=lambda each: bool(each.reading.question))
        else:
            _, reading, undoing, named = self._best(text, context, dialogue)
        if radios and self._scene:
            without_guessing(reading, [each.reading for each in tries], self._scene)
        if dialogue:
            orders = [*undoing, *dialogue.without_repeats(reading.orders)]
            reading.orders = dialogue.with_cancel_resolved(text, orders)
            # A crew that is told to do what it is doing answers with how that is going.
            answering = {order.unit for order in reading.orders}
            busy = (order.unit for order in reading.under_way if order.unit not in answering)
            reading.orders += [Order(unit, "report") for unit in dict.fromkeys(busy)]
        if not reading.questions and (reading.unread or not reading.orders):
            reading.questions.append("Say again?" if reading.unread else NO_ORDER)
        if dialogue:
            dialogue.remember(reading, named)
        return reading

    def _plain(self, order: Order, named: list[Where]) -> tuple[Reading, list[Where]]:
        """A button's order can be corrected, or its place referred to, as a spoken one can."""
        reading = Reading([order])
        if order.unit == COMMAND:
            return reading, named
        called = ("unit" if order.unit in self._now.signs else "division", order.unit)
        address = Clause("address", (("all", "") if order.unit == "all" else called,))
        clause = Clause("order", (("task", order.task), *self._tags(order.target)), (order.task,))
        reading.given.append(Given(address, clause, [order]))
        return reading, places_in(clause.tags, self._layout) or named

    def _tags(self, place: str | None) -> Tags:
        kind = self._layout.kinds.get(place or "")
        if not (place and kind):
            return ()
        if kind in ("room", "side"):
            return ((kind, place),)
        opening = {"entrance": "door", "door": "door", "window": "window"}.get(kind)
        return (("spot", place), ("opening", opening)) if opening else (("spot", place),)


def radio_for(folder: Source, with_on_call: bool = True, scene: Scene | None = None) -> Radio:
    vocabulary = folder.settings("vocabulary.toml", Vocabulary)
    return Radio(vocabulary, folder.scenario, with_on_call, scene)
