"""Hints in practice, and the guide that takes a newcomer through the model answer."""

from collections.abc import Callable, Sequence

from fireground.exercise.events import OrderAccepted
from fireground.exercise.orders import COMMAND, Order
from fireground.exercise.places import label
from fireground.radio.exercise import RadioExercise
from fireground.radio.phrasing.phrasebook import phrasebook
from fireground.radio.phrasing.sayings import to_say
from fireground.radio.script import TimedOrder
from fireground.radio.understanding.clauses import UnclearError

GUIDED_S = 200
NO_ORDER_DUE = "No order is due. Watch the fire, and listen to the crews."


class Coach:
    """Says what to do next: from a file of orders if it has one, and else as it is advised."""

    def __init__(
        self,
        exercise: RadioExercise,
        advice: Callable[[], tuple[TimedOrder, Order] | None],
        guide: Sequence[TimedOrder] = (),
        guided: bool = False,
        by_voice: bool = False,
    ) -> None:
        self._exercise, self._advice, self._guided = exercise, advice, guided or bool(guide)
        self._improvises = guided and not guide
        self._steps = [
            (step, exercise.radio.read(step.text)[0]) for step in guide if step.second <= GUIDED_S
        ]
        self._heard, self._by_voice = 0, by_voice
        self._worded: dict[str, str] = {}

    def is_waiting(self) -> bool:
        """Whether the guide's next order is due. The clock stands until it is given."""
        if self._improvises:
            step = self._advice() if self._exercise.scene.t <= GUIDED_S else None
            self._steps = [step] if step else []
            return bool(step)
        for event in self._exercise.events[self._heard :]:
            if isinstance(event, OrderAccepted):
                like = [
                    s for s in self._steps if (s[1].unit, s[1].task) == (event.unit, event.task)
                ]
                self._steps = [step for step in self._steps if step not in like[:1]]
        self._heard = len(self._exercise.events)
        # What has become impossible is not waited for.
        while self._is_due() and self._exercise.objection(self._steps[0][1]):
            del self._steps[0]
        return self._is_due()

    def hint(self) -> str:
        if self.is_waiting():
            step, order = self._steps[0]
            words = self._by_voice and to_say(step.text, order, self._exercise.wording)
            how = f"Hold Space and say: “{words}”" if words else _how(order, step.text)
            return f"{step.note} {how}".strip()
        if self._steps or (self._improvises and self._exercise.scene.t <= GUIDED_S):
            return "Watch the fire and the board. The clock will stop for your next order."
        advised = self._advice()
        advice = f"{advised[0].note} {self._for_instance(*advised)}" if advised else NO_ORDER_DUE
        return (f"You have command from here. {advice}" if self._guided else advice).strip()

    def _is_due(self) -> bool:
        return bool(self._steps) and self._steps[0][0].second <= self._exercise.scene.t

    def _for_instance(self, step: TimedOrder, order: Order) -> str:
        """A reason such as "Someone is in that room" needs its order. A report is left unworded."""
        if order.words:
            return ""
        if step.text not in self._worded:
            words = to_say(step.text, order, self._exercise.wording)
            self._worded[step.text] = words if words and self._means(words, order) else step.text
        return f"“{self._worded[step.text]}”"

    def _means(self, words: str, order: Order) -> bool:
        """Whether the radio takes these words for that order, and for nothing else."""
        try:
            read = self._exercise.radio.read(words)
        except UnclearError:
            return False
        return list(map(str, read)) == [str(order)]


def _how(order: Order, text: str) -> str:
    if order.words or order.units:
        return f"On the console, press Enter and type: {text}"
    clicks = ("Cmd" if order.unit == COMMAND else order.unit, phrasebook().label(order.task))
    place = f", then {label(order.target)} if it is offered" if order.target else ""
    return f"Click {', then '.join(clicks)}{place}."
