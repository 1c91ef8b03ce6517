"""Leaving out the words that speech has and that mean nothing: false starts and filler."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from fireground.radio.understanding.parsing.words import Word

_HESITATIONS = frozenset(("uh", "uhh", "um", "umm", "er", "erm", "ah", "hmm"))
_LEAD_ON = frozenset((
    "the", "a", "an", "to", "your", "my", "our", "of", "and", "for", "with", "i", "am", "we",
    "are", "is", "be", "will", "would",
))  # fmt: skip
"""No clause ends with one of these."""
_LETTERED = frozenset(("side", "division", "exposure", "sector", "team"))
_SAID_TWICE = frozenset(("urgent", "mayday"))
_MOVING = frozenset(("go", "come", "get", "head", "pull", "move", "run", "swing", "back"))
_DIRECTIONS = frozenset(("in", "inside", "up", "over", "out", "outside", "down", "around"))
_FELLOWS = frozenset(("boys", "fellas", "fellows", "folks", "lads", "lot"))
_LONGEST_FALSE_START = 4
_BREAKS_OFF = re.compile(
    r"(the|an?|your|(?<!you )to) (stand ?by|(hang|hold) on|wait|never ?mind|disregard)\b"
    r"|the (engine|ladder|truck|rescue) \d"
)
_BROKEN_OFF = "broken_off"
"""It stands where an order was left unfinished. The grammar lists it as a word of doubt."""


def without_fillers(words: Sequence[Word]) -> list[Word]:
    fluent = _without_false_starts(_without_hesitations(_with_breaks_marked(words)))
    return [word for at, word in enumerate(fluent) if not _adds_nothing(fluent, at)]


def hesitates(words: Sequence[Word]) -> bool:
    return any(word.text in _HESITATIONS for word in words)


def _with_breaks_marked(words: Sequence[Word]) -> list[Word]:
    """In "take the, uh, stand by", what follows the pause is not the object of the verb."""
    marked = list(words)
    for at, (word, following) in enumerate(pairwise(words)):
        if not (at and (following.before or hesitates([following])) and _leads_on(words[: at + 1])):
            continue
        rest = [other.text for other in words[at:] if other.text not in _HESITATIONS]
        lead = f"{words[at - 1].text} "
        if _BREAKS_OFF.match(lead + " ".join(rest[:3]), len(lead)):
            marked[at] = replace(word, text=_BROKEN_OFF)
    return marked


def _without_hesitations(words: Sequence[Word]) -> list[Word]:
    """The pauses round one are kept, unless it comes where no clause could end."""
    kept: list[Word] = []
    pauses: list[str] = []
    for word in words:
        if word.text in _HESITATIONS:
            pauses.append(word.before)
            continue
        before = max([*pauses, word.before])
        if not kept or (pauses and _leads_on(kept)):
            before = ""
        kept.append(replace(word, before=before))
        pauses = []
    return kept


def _leads_on(words: Sequence[Word]) -> bool:
    is_a_letter = words[-1].text == "a" and any(
        word.text in _LETTERED or word.text.isdecimal() for word in words[-2:-1]
    )
    return words[-1].text in _LEAD_ON and not is_a_letter


def _without_false_starts(words: Sequence[Word]) -> list[Word]:
    """Of "to a, to a second alarm" and "advance, advance your line", the first try is dropped."""
    kept: list[Word] = []
    for at, word in enumerate(words):
        before = word.before
        for length in range(min(_LONGEST_FALSE_START, len(kept)), 0, -1):
            first, again = kept[-length:], words[at : at + length]
            if [w.text for w in first] == [w.text for w in again] and _is_cut_off(
                kept, first, word
            ):
                before = first[0].before
                del kept[-length:]
                break
        kept.append(replace(word, before=before))
    return kept


def _is_cut_off(said: Sequence[Word], last: Sequence[Word], following: Word) -> bool:
    """In "relieve Engine 1, Engine 1 come out", the words that are said twice are both meant."""
    one_word_alone = len(last) == 1 and last[0].before and following.before == ","
    is_a_verb = one_word_alone and last[0].text.isalpha() and last[0].text not in _SAID_TWICE
    return _leads_on(said) or bool(is_a_verb)


def _adds_nothing(words: Sequence[Word], at: int) -> bool:
    """As the "on" of "go on in" does, and the "boys" of "you boys"."""
    previous, word = words[at - 1].text if at else "", words[at]
    following = next((other.text for other in words[at + 1 : at + 2] if not other.before), "")
    if word.before:
        return False
    if word.text == "on":
        return previous in _MOVING and following in _DIRECTIONS
    return previous == "you" and word.text in _FELLOWS
