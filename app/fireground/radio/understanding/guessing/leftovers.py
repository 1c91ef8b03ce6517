"""Phrases that neither reading accounts for, but which cannot be an order of their own.

Officers often give an order, and then say more about it. Such a phrase is taken as a remark, or as
more of that order, only if it has no word for any other work. Anything else is still asked about.
"""

from collections.abc import Callable, Iterator, Sequence

from fireground.exercise.tasks.task import TASKS
from fireground.radio.understanding.guessing.filling import (
    PLACE_KEYS,
    is_harmless,
    is_unsafe,
    picked,
)
from fireground.radio.understanding.guessing.gists import Gist
from fireground.radio.understanding.guessing.topics import has_a_sign, topics_of
from fireground.radio.understanding.meaning.sorts_of_task import ROOM_TASKS
from fireground.radio.understanding.parsing.dividing import Span
from fireground.radio.understanding.parsing.matching import Chart
from fireground.radio.understanding.parsing.notation import Tags
from fireground.radio.understanding.parsing.words import UNIT

Judge = Callable[[int, int], Gist]
_ORDERS_NOTHING = ("unread", "remark", "courtesy", "fragment")
_MUST_BE_ASKED = ("second_condition", "place_lost")
_MOODS_OF_WORK = ("order", "forbid", "cancel", "say", "condition", "members", "leader", "unsure")
_ON_THE_WAY = ("enter", "fetch", "more", "charge", "wait")
"""Steps toward the work of an order, which add nothing to it."""
_OF_A_ROOM = ("room", "family", "ref")
_SURE_OF_A_REMARK, _SURE_OF_THE_SAME, _SURE_OF_WORK = 0.6, 0.5, 0.8
_GUESSED = ("guessed", "")


def with_leftovers_read(chart: Chart, spans: Sequence[Span], judge: Judge) -> list[Span]:
    kept: list[Span] = []
    for phrase in _phrases(chart, spans):
        unread = [span for span in phrase if span.kind == "unread"]
        if unread and not any(span.has(*_MUST_BE_ASKED) for span in unread):
            read = _Leftover(chart, spans, judge(phrase[0].start, phrase[-1].end)).read()
            phrase = [read] if read else phrase
        kept += phrase
    return kept


def _phrases(chart: Chart, spans: Sequence[Span]) -> Iterator[list[Span]]:
    """Runs of spans that order nothing and have no pause in them. Any other span stands alone."""
    phrase: list[Span] = []
    for span in spans:
        idle = all(each.kind in _ORDERS_NOTHING for each in (*phrase, span))
        if phrase and (chart.words[span.start].before or not idle):
            yield phrase
            phrase = []
        phrase.append(span)
    yield from filter(None, [phrase])


class _Leftover:
    """One such phrase, with the clauses on either side of it."""

    def __init__(self, chart: Chart, spans: Sequence[Span], gist: Gist) -> None:
        self._chart, self._spans, self._gist = chart, spans, gist
        self._words = range(gist.start, gist.end)
        acts = [span for span in spans if span.kind not in (*_ORDERS_NOTHING, "join")]
        self._before = next((span for span in reversed(acts) if span.end <= gist.start), None)
        after = next((span for span in acts if span.start >= gist.end), None)
        self._work = {topic for span in (self._before, after) if span for topic in topics_of(span)}
        self._parts = picked(chart, gist, "guessed_in_order")[0]

    def read(self) -> Span | None:
        start, end = self._gist.start, self._gist.end
        if self._runs_into_an_order():
            return None
        if more_rooms := self._more_rooms():
            return Span("order", start, end, (*more_rooms, _GUESSED))
        if self._only_tells():
            return Span("remark", start, end, (("finite", ""), _GUESSED))
        if not self._goes_on_with_the_work():
            return None
        if not (places := self._places()):
            return Span("remark", start, end, (("advice", ""), _GUESSED))
        follows = self._before is not None and self._before.kind == "order"
        return Span("order", start, end, (("task", "more"), *places, _GUESSED)) if follows else None

    def _more_rooms(self) -> Tags:
        """The same work again, as in "check the kitchen for victims, then the bathroom"."""
        gist, before = self._gist, self._before
        rooms = self._chart.match("rooms", gist.start).get(gist.end)
        if not (rooms and before and before.kind == "order" and before.has(*_OF_A_ROOM)):
            return ()
        between = [span.kind for span in self._spans if before.end <= span.start < gist.start]
        task = dict(reversed(before.tags)).get("task", "")
        return (("task", task), *rooms[1]) if between == ["join"] and task in ROOM_TASKS else ()

    def _begins(self, rule: str) -> bool:
        return bool(self._chart.match(rule, self._gist.start))

    def _holds(self, rule: str) -> bool:
        return any(self._chart.match(rule, at) for at in self._words)

    def _runs_into_an_order(self) -> bool:
        """With no pause between them, it may be part of that order."""
        gist, words = self._gist, self._chart.words
        return any(
            span.kind in ("order", "prohibition", "condition", "announcement")
            and (span.end == gist.start or span.start == gist.end)
            and not words[max(span.start, gist.start)].before
            for span in self._spans
        )

    def _places(self) -> Tags:
        placed = (part for part in self._parts if not PLACE_KEYS.isdisjoint(dict(part)))
        return tuple(tag for part in placed for tag in part)

    def _names_a_unit(self) -> bool:
        words = self._chart.words
        return self._holds("leftover_call") or any(words[at].text == UNIT for at in self._words)

    def _is_sure_of_work(self) -> bool:
        return self._gist.mood in _MOODS_OF_WORK and self._gist.sure_of_mood >= _SURE_OF_WORK

    def _only_tells(self) -> bool:
        gist, chart = self._gist, self._chart
        if self._begins("leftover_out") or not is_harmless(chart, gist):
            return False
        joins = [
            chart.words[s.start].text
            for s in self._spans
            if s.end == gist.start and s.kind == "join"
        ]
        if joins == ["so"] and self._begins("leftover_purpose"):
            return True
        is_aside = gist.mood in ("aside", "small")
        if self._begins("leftover_subject"):
            return is_aside or not self._is_sure_of_work()
        if self._begins("leftover_aim"):
            return is_aside
        if self._begins("verb") or joins or self._names_a_unit():
            return False
        return is_aside and gist.sure_of_mood >= _SURE_OF_A_REMARK

    def _goes_on_with_the_work(self) -> bool:
        """As "find the meter" does beside "shut off the gas", or "stage it" after a line."""
        gist = self._gist
        if self._names_a_unit() or gist.topic == "request" or self._work.isdisjoint(TASKS):
            return False
        topic = gist.topic if gist.topic in self._work else ""
        if (
            is_unsafe(self._parts, topic)
            or self._holds("place_word")
            or self._begins("leftover_out")
        ):
            return False
        details = {key for part in self._parts for key, _ in part}
        if "size" in details or ("opening" in details and not self._places()):
            return False
        if gist.mood in ("order", "say") and gist.sure >= _SURE_OF_THE_SAME:
            if topic or (gist.topic in _ON_THE_WAY and not self._places()):
                return True
            if gist.sure >= _SURE_OF_WORK:
                return False
        signs = {task for task in TASKS if has_a_sign(self._chart, task, gist.start + 1, gist.end)}
        refers_back = self._begins("leftover_of_it") and self._before is not None
        return signs <= {*self._work, "move", "report"} and (
            refers_back or self._begins("leftover_of_you")
        )
