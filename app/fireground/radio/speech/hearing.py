"""Choosing among the wordings of one transmission, and asking when the choice is not safe."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from fireground.exercise.orders import COMMAND, MAX_ORDER_CHARACTERS, NO_ORDER, Order
from fireground.radio.speech.sound_alikes import put_right, respellings
from fireground.radio.understanding.meaning.outcome import Reading
from fireground.radio.understanding.reading import Radio

# Scores are natural logarithms of chances, as the recogniser's are.
_READ_WHOLE = 3.0
"""The credit for a wording that the radio reads with no question."""
_TOO_NEAR = 2.0
_RESPELT, _MOST_RESPELT = 1.0, 3
_MOST_STRAIN, _STRAIN_A_WORD = 12.0, 0.6
_NOTHING = "Nothing was heard. Hold the key down while you speak."
_BROKEN = "You were broken up. Say again?"
Read = Callable[[str], Reading]
"""It must remember nothing of the lines that it reads."""


class Wording(NamedTuple):
    """One thing that may have been said."""

    text: str
    score: float
    strain: float
    """How much worse its tokens fit the sound than those that the model would have chosen."""


class Heard(NamedTuple):
    """What one spoken transmission is taken to have said."""

    words: str
    doubt: str | None = None
    """The question to ask, if the words may be wrong. Then none of them is to be acted on."""


class _Candidate(NamedTuple):
    words: str
    score: float
    strain: float
    meaning: frozenset[Hashable]
    whole: bool


def choose(wordings: Sequence[Wording], read: Read) -> Heard:
    if not wordings:
        return Heard("", _NOTHING)
    candidates: list[_Candidate] = []
    for wording in wordings:
        if all(wording.score + _READ_WHOLE + _TOO_NEAR > each.score for each in candidates):
            candidates.append(_candidate(wording, read))
    best, *others = sorted(candidates, key=lambda candidate: -candidate.score)
    if best.meaning and best.strain > _MOST_STRAIN + _STRAIN_A_WORD * len(best.words.split()):
        return Heard(best.words, _BROKEN)
    strain = min(each.strain for each in candidates if each.meaning == best.meaning)
    for other in others:
        # A wording that makes less sense must have the sound clearly on its side.
        margin = _TOO_NEAR if other.whole or not best.whole else -_TOO_NEAR
        is_near = best.score - other.score < _TOO_NEAR and other.strain < strain + margin
        if is_near and _conflict(best, other):
            return Heard(best.words, _which(best.words, other.words))
    return Heard(best.words)


def hear_on_arrival(wordings: Sequence[Wording], radio: Radio) -> tuple[str, Reading]:
    """The words, and how they read as the first line of an exercise."""
    words, doubt = choose(wordings, radio.on_arrival)
    if doubt:
        return words, Reading(unread=[words] if words else [], questions=[doubt])
    return words, radio.on_arrival(words)


def _conflict(best: _Candidate, other: _Candidate) -> bool:
    """A wording that gets a question anyway is safe if all that it orders was surely said."""
    if not best.whole:
        return other.whole and not best.meaning <= other.meaning
    return other.meaning != best.meaning if other.whole else not other.meaning <= best.meaning


def _candidate(wording: Wording, read: Read) -> _Candidate:
    words = put_right(wording.text)[:MAX_ORDER_CHARACTERS]
    reading = read(words)
    # The recogniser's commas and stops are guesses, and the radio can do without them.
    bare = " ".join(re.sub(r"[,;:!?]|\.(?!\d)", " ", words).split())
    tries = [(bare, 0.0)] * (bare != words)
    tries += [(respelt, _RESPELT) for respelt in respellings(bare)[:_MOST_RESPELT]]
    credit = _credit_for(reading)
    for other, cost in tries:
        if reading.question and _credit_for(again := read(other)) - cost > credit:
            words, reading, credit = other, again, _credit_for(again) - cost
    meaning, whole = _meaning_of(reading.orders), not reading.question
    return _Candidate(words, wording.score + credit, wording.strain, meaning, whole)


def _credit_for(reading: Reading) -> float:
    """A line that is understood and holds no order has half, since almost anything may be one."""
    if reading.question == NO_ORDER:
        return _READ_WHOLE / 2
    return 0 if reading.question else _READ_WHOLE


def _meaning_of(orders: Sequence[Order]) -> frozenset[Order]:
    """What would be done, apart from the words and details of a report."""
    return frozenset(
        replace(order, words="", covers=(), claims=None, sender=COMMAND) for order in orders
    )


def _which(first: str, second: str) -> str:
    """Quotes only where the two differ, with a word on either side."""
    ours, theirs = (re.findall(r"[\w']+", words) for words in (first, second))

    def alike(one: Sequence[str], other: Sequence[str]) -> int:
        pairs = enumerate(zip(one, other, strict=False))
        return next(
            (at for at, (a, b) in pairs if a.lower() != b.lower()), min(map(len, (one, other)))
        )

    start = max(alike(ours, theirs) - 1, 0)
    end = max(alike(ours[start:][::-1], theirs[start:][::-1]) - 1, 0)
    one, other = (" ".join(words[start : len(words) - end]) for words in (ours, theirs))
    return f'Was that "{one}" or "{other}"? Say it all again.'
