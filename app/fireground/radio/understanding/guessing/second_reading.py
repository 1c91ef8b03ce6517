"""Where the network's reading of a line takes the place of the grammar's.

The two are compared stretch by stretch, a stretch being what lies between two words at which both
begin a clause. The grammar's reading stands unless it led to a question, or passed over as a remark
what the network takes for an order.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from fireground.exercise.tasks.task import TASKS
from fireground.radio.understanding.clauses import Kind
from fireground.radio.understanding.guessing.filling import (
    NAMED_OUTRIGHT,
    PLACE_KEYS,
    announcement_tags,
    condition_tags,
    detail_tags,
    is_harmless,
    order_tags,
    picked,
)
from fireground.radio.understanding.guessing.gists import Gist, Gists
from fireground.radio.understanding.guessing.leftovers import with_leftovers_read
from fireground.radio.understanding.guessing.network import Network
from fireground.radio.understanding.guessing.topics import has_a_sign, topics_of
from fireground.radio.understanding.meaning.sorts_of_task import AT_NO_ONE_PLACE
from fireground.radio.understanding.parsing.dividing import Span, is_punctuated
from fireground.radio.understanding.parsing.matching import Chart
from fireground.radio.understanding.parsing.notation import Tags
from fireground.radio.understanding.parsing.words import UNIT

SURE = 0.9
"""How sure the network must be of a clause for it to be acted on, or passed over."""
_SURE_WITH_A_SIGN = 0.75
"""The same, where the clause holds a word for that work."""
_SURE_TO_OVERRULE = 0.95
_SURE_OF_AN_ORDER = 0.98
_SURE_TO_CONTEST = 0.99
_SURE_IN_A_REPORT = 0.6
_REPORTS = ("arrival_report", "walk_round_report")
_NO_TASK = ("wait", "stay_outside", "fetch", "charge", "more")
"""To pass over one of these loses no order."""
_LEAVING = ("withdraw", "evacuate")
"""No crew is kept inside on a guess."""
_PURPOSE = ("to", "for", "by")
_GUESSED = ("guessed", "")


class SecondReading:
    """One line, as the network would mend the grammar's division of it."""

    def __init__(self, chart: Chart, network: Network) -> None:
        self._chart, self._network = chart, network
        self._judge = Gists(chart, network)
        self._gists = self._judge.clauses()
        self._is_report = any(gist.topic in _REPORTS for gist in self._gists)

    def mend(self, spans: Sequence[Span], asked_about: Collection[Span]) -> list[Span]:
        mended: list[Span] = []
        for ours, gists in self._stretches(spans):
            disputed = [s for g in gists for s in self._disputed(ours, g) if not _is_settled(s)]
            in_doubt = any(s in asked_about or ("when", "other") in s.tags for s in ours)
            settled = any(_is_settled(span) for span in ours)
            again = self._read(gists, mended) if (disputed or in_doubt) and not settled else None
            if again is not None:
                mended = again
            else:
                mended += [Span("unread", s.start, s.end) if s in disputed else s for s in ours]
        mended = with_leftovers_read(self._chart, mended, self._judge.of)
        return [self._checked(self._uncontested(span), mended) for span in mended]

    def _uncontested(self, span: Span) -> Span:
        """An order is left unread if the network is all but certain that it is for other work."""
        if span.kind != "order" or span.has("guessed", "dwelling") or _is_settled(span):
            # The network does not know this building's dwellings.
            return span
        task = dict(reversed(span.tags)).get("task")
        if task not in TASKS or task == "move" or span.has("vague_lay"):
            # The clauses round it have yet to settle what work it is.
            return span
        for gist in self._gists:
            whole = (gist.start, gist.end, gist.mood) == (span.start, span.end, "order")
            from_outside = (task, gist.topic) == ("attack", "exterior_water")
            if whole and from_outside and gist.sure >= _SURE_OF_AN_ORDER and span.has("vague"):
                # The words that the grammar passed over may say where the crew is to stand.
                return span._replace(tags=(*span.tags, ("outdoors", "")))
            # A line is stretched for an attack, so those two do not disagree.
            leads_to_it = (task, gist.topic) == ("stretch", "attack")
            differs = gist.topic not in _NO_TASK and not (leads_to_it or _agree(span, gist))
            if whole and differs and gist.sure >= _SURE_TO_CONTEST and task not in _LEAVING:
                return Span("unread", span.start, span.end)
        return span

    def _stretches(self, spans: Sequence[Span]) -> Iterator[tuple[list[Span], list[Gist]]]:
        shared = {span.start for span in spans} & {gist.start for gist in self._gists}
        for start, end in pairwise([*sorted(shared), len(self._chart.words)]):
            yield (
                [span for span in spans if start <= span.start < end],
                [gist for gist in self._gists if start <= gist.start < end],
            )

    def _disputed(self, spans: list[Span], gist: Gist) -> list[Span]:
        """The spans in which the grammar may have lost an order, or made one that was not meant."""
        under = [span for span in spans if span.start < gist.end and gist.start < span.end]
        remarks, orders = ([s for s in under if s.kind == kind] for kind in ("remark", "order"))
        # "Watch the attack" and "Engine 1 needs that door" name work, and the grammar knows it.
        remarks = [span for span in remarks if not span.has("advice", "of_unit")]
        sure = gist.sure >= _SURE_TO_OVERRULE
        if gist.mood == "address":
            # The grammar may have taken a call to another unit for a detail of an order.
            return [span for span in orders if sure and _has_unlisted(span, gist)]
        no_verb = [span for span in orders if span.has("bare") and span.start >= gist.start]
        if no_verb and gist.mood == "say" and gist.sure_of_mood >= _SURE_TO_OVERRULE:
            return no_verb
        if gist.mood in ("forbid", "unsure", "ready", "aside"):
            inside = (span for span in orders if gist.start <= span.start and span.end <= gist.end)
            told = (span for span in inside if sure and not span.has("we", "subject", "readied"))
            if gist.mood != "aside":
                return list(told)
            # A report has rules of its own for words with no verb.
            return [
                span
                for span in told
                if _is_loose(span, gist) or self._may_describe(span)
                if not (span.has("bare") and (self._is_report or ("act", "leave") in span.tags))
            ]
        acts = gist.mood in ("order", "say", "cancel", "members") and gist.topic not in _NO_TASK
        acts |= gist.mood == "telling" and self._is_report and sure
        if not acts or any(_agree(span, gist) for span in under):
            return []
        if gist.mood == "say" and announcement_tags(self._chart, gist) is None:
            return []
        if gist.topic in _REPORTS:
            return (
                remarks + [span for span in under if ("when", "now") in span.tags] if sure else []
            )
        if gist.mood == "say" and all(span.has("we") for span in orders):
            # "We are going surround and drown" orders no one, so it is no more than a remark.
            remarks, orders = remarks + orders, []
        if orders:
            no_task = gist.topic == "other" and gist.sure >= _SURE_OF_AN_ORDER
            doubted = (span for span in orders if no_task or _is_loose(span, gist))
            return list(doubted) if sure else []
        # That there is an order is enough for a question, even if it cannot be told which.
        return (
            remarks
            if sure or (gist.mood == "order" and gist.sure_of_mood >= _SURE_OF_AN_ORDER)
            else []
        )

    def _may_describe(self, order: Span) -> bool:
        """As "you are feeding it" does, after an order to stop the fan."""
        words = [word.text for word in self._chart.words[order.start : order.start + 2]]
        return words == ["you", "are"] and order.has("ing")

    def _read(self, gists: list[Gist], earlier: list[Span]) -> list[Span] | None:
        """The earlier spans and these, if every one of these can be read."""
        spans = list(earlier)
        for gist in gists:
            last = next((span for span in reversed(spans) if span.kind != "join"), None)
            if (
                gist.mood in ("detail", "members", "leader")
                and last
                and last is spans[-1]
                and last.kind in ("order", "remark", "announcement")
            ):
                span = self._added_to(spans.pop(), gist)
            else:
                span = self._span(gist, last)
            if span is None:
                return None
            spans.append(span)
        return spans

    def _span(self, gist: Gist, last: Span | None) -> Span | None:
        chart, mood = self._chart, gist.mood
        if mood in ("address", "small"):
            known = self._by_grammar(gist, "address", "join", "correction", "courtesy")
            called = chart.match("guessed_address", gist.start).get(gist.end)
            if not known and called and mood == "address" and gist.sure >= SURE:
                return Span("address", gist.start, gist.end, called[1])
            return known
        if mood == "order" and last and last.kind == "order" and self._runs_on(gist, last):
            return None
        if (
            mood == "order"
            and last
            and last.kind == "prohibition"
            and self._is_banned_too(gist, last)
        ):
            return None
        same = self._by_grammar(gist, "order") if mood in ("order", "telling") else None
        if same and _agree(same, gist) and not same.has("vague"):
            return same
        if gist.sure < self._must_be(gist, last) and not self._only_describes(gist):
            return self._by_grammar(gist, "courtesy") if mood == "aside" else None
        if mood in ("forbid", "cancel") and gist.topic in ("evacuate", "withdraw"):
            # No crew is kept inside on a guess.
            return None
        following = next((other for other in self._gists if other.start == gist.end), None)
        if mood == "ready":
            # "Be ready to vent on my order" is an order that waits.
            mood = "order" if following and following.mood == "condition" else "aside"
        kind: Kind = "order"
        tags: Tags | None = None
        match mood:
            case "aside" if last and self._is_its_object(gist, last):
                return None
            case "aside":
                if known := self._by_grammar(gist, "courtesy", "remark"):
                    return known
                kind, tags = "remark", (("finite", ""),) if is_harmless(chart, gist) else None
            case "detail" if (tags := detail_tags(chart, gist, self._network)) is not None:
                kind = "remark" if PLACE_KEYS.isdisjoint(dict(tags)) else "fragment"
            case "say":
                kind, tags = "announcement", announcement_tags(chart, gist)
            case "condition":
                banned = last is not None and last.kind == "prohibition"
                kind, tags = "condition", condition_tags(chart, gist, banned)
            case "forbid" if picked(chart, gist, "guessed_ban")[0]:
                kind = "prohibition"
                tags = order_tags(chart, gist, self._network, ("not", "undo", "delay"))
            case "cancel" if about := order_tags(chart, gist, self._network, ("not", "undo")):
                tags = (("task", "cancel"), ("about", ""), *about)
            case "order" | "telling" | "third":
                tags = self._order(gist, mood, last)
        return None if tags is None else Span(kind, gist.start, gist.end, (*tags, _GUESSED))

    def _is_in_a_mayday(self, gist: Gist) -> bool:
        """Whether it follows the answer to one, with no call between but that to the same crew."""
        earlier = [other for other in self._gists if other.end <= gist.start]
        at = next((n for n, g in enumerate(earlier) if g.topic == "answer_mayday"), None)
        return at is not None and all(other.mood != "address" for other in earlier[at + 2 :])

    def _must_be(self, gist: Gist, last: Span | None) -> float:
        """How sure the network must be, given what the words themselves bear out."""
        if gist.mood == "say" and gist.topic in NAMED_OUTRIGHT:
            return _SURE_WITH_A_SIGN
        if gist.mood != "order" or gist.topic not in TASKS:
            return SURE
        if self._is_in_a_mayday(gist):
            # What is said to a crew in trouble is most often what they have just reported.
            return _SURE_TO_OVERRULE
        if has_a_sign(self._chart, gist.topic, gist.start, gist.end):
            pauses = any(word.before for word in self._chart.words[gist.start + 1 : gist.end])
            return SURE if pauses else _SURE_WITH_A_SIGN
        # After an order, words that name no work most often say more about it.
        adds_work = last and last.kind == "order" and gist.topic not in topics_of(last)
        return _SURE_TO_CONTEST if adds_work else SURE

    def _only_describes(self, gist: Gist) -> bool:
        """A report is mostly description, so less is asked of a remark there that names no one."""
        words = {word.text for word in self._chart.words[gist.start : gist.end]}
        no_one = words.isdisjoint((UNIT, "we", "i", "you", "me", "will"))
        return (
            self._is_report and gist.mood == "aside" and no_one and gist.sure >= _SURE_IN_A_REPORT
        )

    def _is_its_object(self, gist: Gist, last: Span) -> bool:
        """Whether a remark may be what a lone verb before it is to be done to."""
        is_lone = last.kind == "order" and (last.start, last.end) == (gist.start - 1, gist.start)
        return is_lone and not self._chart.words[gist.start].before

    def _runs_on(self, gist: Gist, last: Span) -> bool:
        """Whether it may be only the end of the order before it."""
        first, chart = self._chart.words[gist.start], self._chart
        linked = first.before or first.text in ("and", "then", *_PURPOSE) or last.end < gist.start
        commands = chart.match("verb", gist.start) and first.text not in ("want", "need")
        return not linked and (is_punctuated(chart) or not commands)

    def _is_banned_too(self, gist: Gist, ban: Span) -> bool:
        """It may be, in "do not go in and open up"."""
        between = self._chart.words[ban.end : gist.start + 1]
        return not any(word.before or word.text in ("but", "just", "instead") for word in between)

    def _order(self, gist: Gist, mood: str, last: Span | None) -> Tags | None:
        words = self._chart.words[gist.start : gist.end]
        allowed = ("delay",) if gist.mood == "ready" else ()
        if (tags := order_tags(self._chart, gist, self._network, allowed)) is None:
            return None
        if mood == "order":
            purpose = last and last.kind == "order" and words[0].text in _PURPOSE
            return (*tags, ("purpose", "")) if purpose else tags
        who: Tags = (("subject", ""), ("unit", words[0].sign))
        if mood == "telling" and self._is_report:
            return (*tags, *(who if words[0].text == UNIT else [("we", "")]), ("ing", ""))
        assigns = words[0].text == UNIT and words[1:2] and words[1].text == "will"
        return (*who, *tags) if mood == "third" and assigns else None

    def _added_to(self, last: Span, gist: Gist) -> Span | None:
        """The span before, with a detail that follows it."""
        longer = last._replace(end=gist.end)
        if gist.sure < SURE:
            return None
        if gist.mood != "detail":
            words = self._chart.words[gist.start : gist.end]
            units = tuple(("unit", word.sign) for word in words if word.sign)
            if ("say", "assign_division") not in last.tags:
                return None
            first, *rest = last.tags
            return longer._replace(
                tags=(first, *units, *rest) if gist.mood == "leader" else last.tags + units
            )
        if last.kind == "remark":
            return longer if is_harmless(self._chart, gist) else None
        task = dict(reversed(last.tags)).get("task", "")
        tags = detail_tags(self._chart, gist._replace(topic=task), self._network)
        two_rooms = tags and last.has("room") and "room" in dict(tags)
        if last.kind != "order" or tags is None or two_rooms:
            return None
        return longer._replace(tags=(*last.tags, *tags, _GUESSED))

    def _by_grammar(self, gist: Gist, *kinds: Kind) -> Span | None:
        for kind in kinds:
            if found := self._chart.match(kind, gist.start).get(gist.end):
                return Span(kind, gist.start, gist.end, found[1])
        return None

    def _checked(self, span: Span, spans: list[Span]) -> Span:
        """A guessed remark that names a place may say where the order before it is to be done."""
        if span.kind != "remark" or not span.has("guessed") or self._is_report:
            return span
        gist = Gist(span.start, span.end, "aside", "", 1, 1)
        facts = {key for fact in picked(self._chart, gist, "fact")[0] for key, _ in fact}
        if facts.isdisjoint(PLACE_KEYS) or not facts.isdisjoint(("fire", "occupants")):
            return span
        for order in (other for other in spans if other.end == span.start):
            tags = dict(order.tags)
            placed = not PLACE_KEYS.isdisjoint(tags) or tags.get("task") in AT_NO_ONE_PLACE
            if order.kind == "order" and not placed:
                return Span("unread", span.start, span.end, (("detail", ""),))
        return span


def _is_settled(span: Span) -> bool:
    """A department's own phrase wins, and so does what the grammar leaves to the context."""
    return (
        span.has("department", "second_condition", "likewise")
        or ("task", "clear_neighbor") in span.tags
    )


def _agree(span: Span, gist: Gist) -> bool:
    """Whether the grammar found the same work there, or work that the context may make the same."""
    if span.kind == "announcement" or gist.mood in ("say", "members"):
        return span.kind == "announcement" and gist.topic != "other"
    return gist.topic in topics_of(span)


def _is_loose(order: Span, gist: Gist) -> bool:
    """Whether the grammar let words pass there that no rule lists, or found no verb."""
    no_verb = order.has("bare") and (gist.start, gist.end) != (order.start, order.end)
    return no_verb or _has_unlisted(order, gist)


def _has_unlisted(span: Span, gist: Gist) -> bool:
    return any(gist.start <= int(at) < gist.end for key, at in span.tags if key == "unlisted")
