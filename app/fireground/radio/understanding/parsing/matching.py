"""Finding every way in which a rule can be read from a given word."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import assert_never

from fireground.radio.understanding.parsing.notation import (
    Choice,
    Named,
    Note,
    OneOf,
    Pattern,
    Peek,
    Repeat,
    Rules,
    Series,
    Tags,
    words_in,
)
from fireground.radio.understanding.parsing.words import UNIT, Word, is_gerund, stems

Found = dict[int, tuple[float, Tags]]
"""The cost and tags of the cheapest reading that ends before each word."""
_Matcher = Callable[["Chart", int], Found]
_Openers = tuple[frozenset[str], bool]
"""The words that a pattern can begin with, and whether it can be empty."""
_Part = tuple[_Matcher, frozenset[str] | None, bool]
"""A part of a series, the words that it must begin with, and whether it may be left out."""
_NUMBER, _UNKNOWN, _ANY = "#", "?", "*"


def _pause(chart: "Chart", at: int) -> bool:
    return at == len(chart.words) or bool(chart.words[at].before)


def _stands_for_is(words: Sequence[Word], at: int) -> bool:
    """As the s of "the meter's on side B" does."""
    following = words[at + 1].text if at + 1 < len(words) else ""
    return words[at].text == "s" and following in ("on", "in", "at", "off", "out", "by")


_KINDS_OF_WORD = {"unit": UNIT, "number": _NUMBER, "unknown": _UNKNOWN, "any": _ANY}
_TESTS: dict[str, Callable[["Chart", int], bool]] = {
    "start": lambda _, at: at == 0,
    "end": lambda chart, at: at == len(chart.words),
    "pause": _pause,
    "full_stop": lambda chart, at: at < len(chart.words) and chart.words[at].before == ".",
    "tight": lambda chart, at: at < len(chart.words) and not chart.words[at].before,
    "gerund": lambda chart, at: at < len(chart.words) and is_gerund(chart.words[at].text),
    "adverb": lambda chart, at: at < len(chart.words) and chart.words[at].text.endswith("ly"),
    "no_article": lambda chart, at: at not in chart.articles,
}
_NOT_IMPERATIVE = frozenset(("needs", "wants", "gets", "requests", "likes", "does", "has"))
_INFLECTED = 0.05
_PASSING = {"s": 0.4, "this": 0.05, "that": 0.05}
"""These have other uses, which are tried first."""
_MOST_REPEATED = 24
"""In words. It bounds the time that a line of nonsense can take."""
_PASSING_IDLE = 0.45
_NOTHING: Found = {}


class Chart:
    """One line, with what has been matched in it so far."""

    def __init__(self, words: Sequence[Word], grammar: "Grammar", unknown: Collection[int]) -> None:
        self.words: Sequence[Word] = words
        self.articles: set[int] = {at for at, w in enumerate(words) if w.text in grammar.articles}
        self._grammar = grammar
        self.matched: dict[tuple[str, int], Found] = {}
        self.readings: list[dict[str, tuple[int, float, Tags]]] = [{}]
        """What each word can be read as. An article can be passed over, to the word after it."""
        for at in reversed(range(len(words))):
            idle = words[at].text in grammar.idle and not _pause(self, at + 1)
            # Before a pause, the "that" of "scratch that" is no article.
            is_a_pronoun = words[at].text in _PASSING and _pause(self, at + 1)
            is_an_article = at in self.articles and not (is_a_pronoun or _stands_for_is(words, at))
            passes = idle or is_an_article
            later = self.readings[-1].items() if passes else ()
            extra = _PASSING_IDLE if idle else _PASSING.get(words[at].text, 0)
            passed = {word: (end, cost + extra, tags) for word, (end, cost, tags) in later}
            self.readings.append(passed | dict(self._readings(at, at in unknown)))
        self.readings.reverse()
        self.words_at = [grammar.listed.intersection(readings) for readings in self.readings]

    def match(self, rule: str, at: int) -> Found:
        return self._grammar.matcher(rule)(self, at)

    def has_rule(self, rule: str) -> bool:
        return rule in self._grammar.rules

    def _readings(self, at: int, unknown: bool) -> Iterator[tuple[str, tuple[int, float, Tags]]]:
        word = self.words[at]
        for stem, ending in stems(word.text):
            if ending != "ed" and word.text not in _NOT_IMPERATIVE and len(word.text) > 3:
                yield stem, (at + 1, _INFLECTED, (("ing", ""),) if ending == "ing" else ())
        yield word.text, (at + 1, 0, (("unit", word.sign),) if word.sign else ())
        unlisted = (("unlisted", str(at)),)
        yield _ANY, (at + 1, 0, unlisted)
        if word.text.isdecimal():
            yield _NUMBER, (at + 1, 0, (("number", word.text),))
        if unknown:
            yield _UNKNOWN, (at + 1, 0, unlisted)


class Grammar:
    """Rules, made ready to match. A rule must not begin with itself."""

    def __init__(self, rules: Rules, articles: Collection[str], idle: Collection[str]) -> None:
        """Articles may stand before any word. So may idle words, but at a cost."""
        self.idle = frozenset(idle)
        self.articles, self.rules = frozenset(articles), rules
        self.listed = frozenset((*words_in(rules), *_KINDS_OF_WORD.values()))
        self._matchers: dict[str, _Matcher] = {}
        self._openers_of: dict[str, _Openers] = {}
        for name in rules:
            self.matcher(name)

    def matcher(self, name: str) -> _Matcher:
        if name in self._matchers:
            return self._matchers[name]

        def remembering(chart: Chart, at: int) -> Found:
            if (found := chart.matched.get((name, at))) is None:
                found = chart.matched[name, at] = body(chart, at)
            return found

        self._matchers[name] = remembering
        body = self._choice(self.rules[name])
        return remembering

    def _compile(self, pattern: Pattern) -> _Matcher:
        match pattern:
            case OneOf(words):
                return _one_of(words)
            case Named(name) if name in _KINDS_OF_WORD:
                return _one_of(frozenset([_KINDS_OF_WORD[name]]))
            case Named(name) if name in _TESTS:
                test = _TESTS[name]
                return lambda chart, at: {at: (0, ())} if test(chart, at) else _NOTHING
            case Named(name):
                return self.matcher(name)
            case Note(tags, cost):
                return lambda _, at: {at: (cost, tags)}
            case Series(parts):
                costs = [part for part in parts if isinstance(part, Note) and not part.tags]
                others = [self._part(part) for part in parts if part not in costs]
                return _series(others, sum(note.cost for note in costs))
            case Choice(ways):
                return self._choice(ways)
            case Repeat(part):
                return _repeat(self._compile(part))
            case Peek(part, wanted):
                ahead = self._compile(part)
                return lambda chart, at: (
                    {at: (0, ())} if bool(ahead(chart, at)) == wanted else _NOTHING
                )
        assert_never(pattern)

    def _part(self, pattern: Pattern) -> _Part:
        """A part that cannot begin with the next word need not be tried."""
        inner = pattern.part if isinstance(pattern, Repeat) else pattern
        if isinstance(pattern, Choice) and pattern.ways[-1:] == (Note(),):
            inner = Choice(pattern.ways[:-1])
        words, can_be_empty = self._openers(inner)
        return self._compile(pattern), None if can_be_empty else words, inner is not pattern

    def _choice(self, ways: Sequence[Pattern]) -> _Matcher:
        """Only the ways that can begin with the next word are tried."""
        compiled = [self._compile(way) for way in ways]
        if len(compiled) == 1:
            return compiled[0]
        always: set[int] = set()
        by_word: dict[str, list[int]] = {}
        for number, way in enumerate(ways):
            words, can_be_empty = self._openers(way)
            if can_be_empty:
                always.add(number)
            for word in words:
                by_word.setdefault(word, []).append(number)

        to_try: dict[frozenset[str], list[_Matcher]] = {}

        def choice(chart: Chart, at: int) -> Found:
            words = chart.words_at[at]
            if (matchers := to_try.get(words)) is None:
                # In the order written, so that the first of two ways at one cost is always taken.
                numbers = always.union(*(by_word.get(word, ()) for word in words))
                matchers = to_try[words] = [compiled[number] for number in sorted(numbers)]
            found = _NOTHING
            for matcher in matchers:
                if more := matcher(chart, at):
                    found = _cheaper(found, more) if found else more
            return found

        return choice

    def _openers(self, pattern: Pattern) -> _Openers:
        match pattern:
            case OneOf(words):
                return words, False
            case Named(name) if name in _KINDS_OF_WORD:
                return frozenset([_KINDS_OF_WORD[name]]), False
            case Named(name) if name not in _TESTS:
                if name not in self._openers_of:
                    self._openers_of[name] = self._openers(Choice(tuple(self.rules[name])))
                return self._openers_of[name]
            case Series(parts):
                words = frozenset()
                for more, can_be_empty in map(self._openers, parts):
                    words = words | more if words else more
                    if not can_be_empty:
                        return words, False
                return words, True
            case Choice(ways):
                each = [self._openers(way) for way in ways]
                return frozenset().union(*(w for w, _ in each)), any(empty for _, empty in each)
            case Repeat(part):
                return self._openers(part)[0], True
        return frozenset(), True


def _one_of(words: frozenset[str]) -> _Matcher:
    def one_of(chart: Chart, at: int) -> Found:
        found: Found = {}
        for word, (end, cost, tags) in chart.readings[at].items():
            if word in words and (end not in found or cost < found[end][0]):
                found[end] = (cost, tags)
        return found

    return one_of


def _cheaper(found: Found, more: Found) -> Found:
    best = dict(found)
    for end, reading in more.items():
        if end not in best or reading[0] < best[end][0]:
            best[end] = reading
    return best


def _series(parts: Sequence[_Part], own_cost: float) -> _Matcher:
    def series(chart: Chart, at: int) -> Found:
        found: Found = {at: (own_cost, ())}
        words_at = chart.words_at
        for matcher, openers, optional in parts:
            further: Found = {}
            for middle, reading in found.items():
                if openers is not None and openers.isdisjoint(words_at[middle]):
                    if optional and (middle not in further or reading[0] < further[middle][0]):
                        further[middle] = reading
                    continue
                cost, tags = reading
                for end, (more, more_tags) in matcher(chart, middle).items():
                    if end not in further or cost + more < further[end][0]:
                        further[end] = (cost + more, tags + more_tags)
            if not further:
                return _NOTHING
            found = further
        return found

    return series


def _repeat(part: _Matcher) -> _Matcher:
    def repeat(chart: Chart, at: int) -> Found:
        found: Found = {at: (0, ())}
        waiting = {at}
        while waiting:
            waiting.remove(middle := min(waiting))
            cost, tags = found[middle]
            for end, (more, more_tags) in part(chart, middle).items():
                if middle < end <= at + _MOST_REPEATED and (
                    end not in found or cost + more < found[end][0]
                ):
                    found[end] = (cost + more, tags + more_tags)
                    waiting.add(end)
        return found

    return repeat
