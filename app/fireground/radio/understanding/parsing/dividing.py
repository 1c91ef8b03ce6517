"""Dividing a line into clauses, so that every word belongs to one.

Speech has no punctuation, so the division is the one that costs least. A clause that runs straight
into words which no rule accounts for is not trusted either.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, get_args

from fireground.radio.understanding.clauses import Clause, Kind
from fireground.radio.understanding.parsing.matching import Chart
from fireground.radio.understanding.parsing.notation import Tags
from fireground.radio.understanding.parsing.words import UNIT

_RULES: tuple[Kind, ...] = get_args(Kind)[:-1]
_COST = {"join": 0.4, "courtesy": 0.8, "remark": 1.15, "unread": 6}
_WORTH_TRYING = 2
_CROSSING = {"": 0, ",": 0.7, ".": 1.5}
_ONE_WORD_ORDERS = frozenset((
    "par", "rit", "utilities", "overhaul", "salvage", "search", "primary", "secondary", "withdraw",
    "evacuate", "recycle", "rehab", "report", "disregard", "cancel",
))  # fmt: skip
"""Any other lone word straight after a clause, such as the line of "gas line", is left over."""
_UNFINISHED = frozenset((
    "to", "of", "for", "with", "and", "or", "is", "are", "was", "be", "not", "will", "can", "may",
    "might", "has", "have", "says", "said", "reports", "wants", "needs", "the", "a", "behind",
    "tell", "let", "from", "by", "about", "than", "like", "going", "no", "any",
    "almost", "nearly", "team",
))  # fmt: skip
_OF_A_SUBJECT = frozenset(("will", "is", "has", "was", "had", "s", "did", "already"))


class Span(NamedTuple):
    """A clause, as the places of its words in the line."""

    kind: Kind
    start: int
    end: int
    tags: Tags = ()

    def has(self, *keys: str) -> bool:
        return any(name in keys for name, _ in self.tags)


def divide(chart: Chart) -> list[Span]:
    return with_second_conditions(chart, _with_doubts(chart, _cheapest(chart)))


def clauses_of(text: str, chart: Chart, spans: Sequence[Span]) -> list[Clause]:
    return [_clause(text, chart, span) for span in spans]


def _cheapest(chart: Chart) -> list[Span]:
    words = chart.words
    crossed = [0, *accumulate(_CROSSING[word.before] for word in words)]
    best: list[dict[str, tuple[float, tuple[Span, ...]]]] = [{} for _ in range(len(words) + 1)]
    best[0]["start"] = (0, ())
    least = [math.inf] * len(best)
    for at in range(len(words)):
        # There is no need to go on from here if a later word has been reached for less.
        if not best[at] or (at and min(least[at + 1 :]) + _WORTH_TRYING < least[at]):
            continue
        for span, cost in _spans_from(chart, at):
            cost += _COST.get(span.kind, 1) + crossed[span.end] - crossed[at + 1]
            state = _state_after(span)
            for previous, (so_far, spans) in best[at].items():
                known = best[span.end].get(state)
                if (not known or so_far + cost < known[0] - 1e-9) and _may_follow(
                    chart, previous, span
                ):
                    best[span.end][state] = (so_far + cost, (*spans, span))
                    least[span.end] = min(least[span.end], so_far + cost)
    return list(min(best[-1].values(), key=lambda reading: reading[0])[1])


def _spans_from(chart: Chart, at: int) -> Iterator[tuple[Span, float]]:
    for kind in _RULES:
        for end, (cost, tags) in chart.match(kind, at).items():
            runs_on = end < len(chart.words) and not chart.words[end].before
            if end > at and not (kind == "remark" and runs_on and _is_unfinished(chart, end - 1)):
                yield Span(kind, at, end, tags), cost
    yield Span("unread", at, at + 1), 0


def _state_after(span: Span) -> str:
    if span.has("bare") and span.end == span.start + 1:
        return "word"
    return "list" if span.kind == "address" and span.has("listed") else span.kind


def _is_unfinished(chart: Chart, last: int) -> bool:
    """ "We may have to go" does not end a clause, so the "defensive" after it declares nothing."""
    word = chart.words[last].text
    after_to = last > 0 and chart.words[last - 1].text in ("to", "not")
    return word in _UNFINISHED or (after_to and bool(chart.match("verb", last)))


def _may_follow(chart: Chart, previous: str, span: Span) -> bool:
    first = chart.words[span.start]
    if previous == "list":
        # In "Ladder 1, Rescue 1 already did it", Rescue 1 is spoken of.
        if span.kind == "remark" and not first.before and span.has("finite"):
            return False
        previous = "address"
    if previous == "word":
        # In "primary access is the front door", primary is no order.
        noun = span.kind == "remark" or span.has("bare")
        noun |= span.kind == "order" and is_punctuated(chart) and not span.has("purpose")
        if noun and not first.before and span.start not in chart.articles:
            return False
        previous = "order"
    runs_on = not first.before and previous in ("order", "prohibition", "remark", "question")
    match span.kind:
        case "order" if span.has("purpose") or span.has("later"):
            return previous == "order" or (previous == "condition" and span.has("purpose"))
        case "order" if span.start in chart.articles and first.text not in ("your", "my", "this"):
            if span.has("bare") and span.has("size") and (previous == "correction" or first.before):
                return True
            return previous in ("join", "address") and (previous == "join" or span.has("bare"))
        case "order" if span.has("needs_cause"):
            return previous == "address"
        case "order" if previous == "condition" and span.has("bare") and not first.before:
            # In "once you have the water supply, go in", the supply is no order.
            return not is_punctuated(chart)
        case "order" if runs_on:
            if span.has("bare") and is_punctuated(chart):
                return False
            lone = span.end - span.start == 1 and first.text not in _ONE_WORD_ORDERS
            return not (
                lone or previous == "question" or (span.has("bare") and previous != "order")
            )
        case "announcement" if runs_on:
            return not (span.has("bare") or previous == "question" or is_punctuated(chart))
        case "remark" if span.has("leads_in"):
            return previous == "address"
        case "remark" if span.has("reason"):
            return previous == "order"
        case "remark" if runs_on and previous != "remark":
            return (span.has("finite") or span.has("person")) and not span.has("that")
        case "address" if span.has("role_alone"):
            return previous not in ("address", "join")
        case "courtesy" if span.has("caller"):
            return not runs_on
        case "fragment":
            # A line may be only "and bedroom 2".
            is_all = previous == "join" and span.start <= 2 and span.end == len(chart.words)
            return is_all or previous in ("start", "address", "correction", "courtesy")
    return True


def is_punctuated(chart: Chart) -> bool:
    """Whoever puts in commas would have put one between two clauses."""
    return any(word.before for word in chart.words)


def _with_doubts(chart: Chart, spans: Sequence[Span]) -> list[Span]:
    """Words that are left over take with them the clause on either side that they run into."""
    doubted = [span.kind == "unread" for span in spans]
    for at, (span, following) in enumerate(pairwise(spans), 1):
        # "I do not think" and "we need the fan" are no remark and order.
        runs_on = (span.kind, following.kind) == ("remark", "order") and not following.has(
            "purpose"
        )
        if runs_on and not chart.words[following.start].before:
            doubted[at] |= any(chart.match("opinion", n) for n in range(span.start, span.end))
    for at, span in enumerate(spans):
        # One word is too little to stand between left-over words and the next clause.
        if not (span.kind == "unread" or (doubted[at] and span.end == span.start + 1)):
            continue
        if at and not chart.words[span.start].before and _can_be_changed(spans[at - 1]):
            doubted[at - 1] = True
        if at > 1 and spans[at - 1].kind == "address" and not chart.words[span.start].before:
            # In "Engine 3 will get it", Engine 3 is spoken of, and what follows is not for it.
            doubted[at - 1] |= chart.words[span.start].text in _OF_A_SUBJECT
        if at + 1 < len(spans) and not chart.words[span.end].before:
            following = spans[at + 1]
            doubted[at + 1] |= _can_be_changed(following)
            if following.kind == "remark" and not following.has("finite"):
                doubted[at + 1] = following.end - following.start <= 2
            if following.kind == "address":
                # In "shadow Engine 1 on the search", Engine 1 is not being called.
                alone = not at or spans[at - 1].kind in ("address", "join")
                then = spans[at + 2] if at + 2 < len(spans) else span
                ordered = then.kind in ("order", "prohibition", "condition") and not then.has(
                    "bare"
                )
                unfinished = chart.words[span.start].text in (*_UNFINISHED, "on", "at", "into")
                doubted[at + 1] = alone or unfinished or not ordered
    joined: list[Span] = []
    for span, doubt in zip(spans, doubted, strict=True):
        if not doubt:
            joined.append(span)
        elif joined and joined[-1].kind == "unread" and not chart.words[span.start].before:
            joined[-1] = joined[-1]._replace(end=span.end)
        else:
            joined.append(Span("unread", span.start, span.end, _lacking_a_place(chart, span)))
    return joined


def with_second_conditions(chart: Chart, spans: Sequence[Span]) -> list[Span]:
    """In "when they have water and the door is forced", the door is no news. It is left unread."""
    kept: list[Span] = []
    for span, following in zip(spans, [*spans[1:], None], strict=False):
        if kept and span.start < kept[-1].end:
            kept[-1] = kept[-1]._replace(end=max(span.end, kept[-1].end))
            continue
        joined = [earlier.kind for earlier in kept[-2:]] == ["condition", "join"]
        if joined and not kept[-1].has("then") and chart.words[kept[-1].start].before != ".":
            events = chart.match("event", span.start)
            states = span.kind == "remark" and not chart.match("caution", span.start)
            states |= span.has("subject") or ("say", "benchmark") in span.tags
            states |= bool(chart.match("your_state", span.start))
            if (
                span.kind == "address"
                and following
                and following.kind in ("unread", "announcement")
            ):
                states |= not chart.words[following.start].before
            if events or states or span.kind == "unread":
                trails = len(kept) > 2 and kept[-3].kind in ("order", "prohibition")
                leads = not trails or chart.words[kept[-2].start].before == "."
                tags = (("second_condition", ""), ("reversing", ""))
                end = max([span.end, *events])
                span = Span("unread", span.start, end, (*tags, ("opens", "")) if leads else tags)
        kept.append(span)
    return kept


def _lacking_a_place(chart: Chart, span: Span) -> Tags:
    """The tags of an order that runs into a place with no name here. An answer may complete it."""
    if span.kind == "order" and chart.match("strange_place", span.end):
        return (*span.tags, ("place_lost", ""))
    return ()


def _can_be_changed(span: Span) -> bool:
    if span.kind == "announcement":
        return span.tags[0][1] not in ("arrival_report", "walk_round_report", "emergency_traffic")
    return span.kind in ("order", "prohibition", "condition", "fragment")


def _clause(text: str, chart: Chart, span: Span) -> Clause:
    words, tags = chart.words[span.start : span.end], span.tags
    if span.kind in ("unread", "question"):
        if any(chart.match("reversing", at) for at in range(span.start, span.end)):
            tags += (("reversing", ""),)
        if chart.match("reversing", span.start):
            tags += (("opens", ""),)
        if any(word.text == UNIT for word in words):
            tags += (("names_unit", ""),)
        if all(chart.match("plain_talk", at) for at in range(span.start, span.end)):
            tags += (("plain_talk", ""),)
        if span.start + 1 in chart.articles and not chart.match("not_a_verb", span.start):
            tags += (("takes_object", ""),)
        if chart.match("verb", span.start):
            tags += (("imperative", ""),)
        if chart.match("toward", span.start) or span.start in chart.articles:
            tags += (("detail", ""),)
        if chart.match("unknown_word", span.end - 1):
            tags += (("ends_unknown", text[words[-1].start : words[-1].end]),)
    passed = (int(at) for key, at in span.tags if key == "unlisted")
    if span.kind == "order" and any(chart.match("place_word", at) for at in passed):
        tags += (("stray_place", ""),)
    if span.kind in ("order", "remark"):
        sizes = (chart.match("size_of_hose", at).values() for at in range(span.start, span.end))
        tags += tuple(("size_said", dict(t)["size"]) for found in sizes for _, t in found)
    if span.has("named"):
        tags += (("command_name", _name(text, chart, span)),)
    if text[words[-1].end :].lstrip().startswith("?"):
        tags += (("asking", ""),)
    return Clause(
        span.kind,
        tags,
        tuple(word.text for word in words),
        text[words[0].start : words[-1].end],
        words[0].before,
        tuple(_facts(chart, span)) if span.kind in ("remark", "unread") else (),
    )


def _name(text: str, chart: Chart, span: Span) -> str:
    at, end = next(
        (at, max(ends))
        for at in range(span.start, span.end)
        if at not in chart.articles and not chart.match("idle", at)
        if (ends := [end for end in chart.match("street", at) if end <= span.end])
    )
    return " ".join(text[chart.words[at].start : chart.words[end - 1].end].lower().split())


def _facts(chart: Chart, span: Span) -> Iterator[Tags]:
    at = span.start
    while at < span.end:
        if at > span.start and chart.words[at].before and not chart.match("goes_on", at):
            yield (("denied", ""),)
        found = chart.match("fact", at)
        end = max((end for end in found if end <= span.end), default=at)
        if end > at:
            yield found[end][1]
        at = max(end, at + 1)
