"""Splitting a line into words, whether it was typed with care, typed in haste or spoken."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from fireground.exercise.orders import TEAM_LETTERS

UNIT = "@"
"""The text of a word that is a call sign."""
_PIECE = re.compile(r"\d+(?:st|nd|rd|th)\b|[^\W\d_]+(?:['’][^\W\d_]+)?|\d+|&")
_PAUSE = re.compile(r"[,:(){}\[\]—–…]|\s-|-\s")
_STOP = re.compile(r"[.;!?\n]")
_SHORT_FORMS = {
    "youre": "you are", "theyre": "they are", "we're": "we are", "im": "i am", "its": "it is",
    "thats": "that is", "theres": "there is", "whats": "what is", "hows": "how is",
    "wheres": "where is", "whos": "who is", "hes": "he is", "shes": "she is", "lets": "let us",
    "youve": "you have", "weve": "we have", "ive": "i have", "theyve": "they have",
    "youll": "you will", "we'll": "we will", "ill": "i will", "theyll": "they will",
    "itll": "it will", "id": "i would", "we'd": "we would", "dont": "do not", "doesnt": "does not",
    "didnt": "did not", "isnt": "is not", "arent": "are not", "wasnt": "was not",
    "hasnt": "has not", "havent": "have not", "cant": "can not", "cannot": "can not",
    "couldnt": "could not", "wont": "will not", "gonna": "going to", "wanna": "want to",
    "wouldnt": "would not", "shouldnt": "should not", "mustnt": "must not", "aint": "is not",
    "neednt": "need not", "werent": "were not", "hadnt": "had not", "itd": "it would",
    "youd": "you would", "theyd": "they would", "thatd": "that would", "thatll": "that will",
    "he'll": "he will", "she'll": "she will", "heres": "here is", "tryna": "trying to",
    "gotta": "need to", "gimme": "give me", "lemme": "let me", "outta": "out of", "em": "them",
    "whatcha": "what do you", "ya": "you", "yall": "you", "u": "you", "ur": "your", "&": "and",
    "w": "with", "thru": "through", "til": "until", "till": "until", "pls": "please",
    "plz": "please", "cmd": "command", "1st": "first", "2nd": "second", "3rd": "third",
    "4th": "fourth", "storey": "story", "storeys": "story", "stories": "story", "sty": "story",
    "neighbour": "neighbor", "neighbours": "neighbors", "rm": "room", "div": "division",
    "ft": "foot", "feet": "foot", "fl": "floor", "ff": "firefighter", "vic": "victim",
}  # fmt: skip
_TEAMS = {word: word[0].upper() for word in (*TEAM_LETTERS.lower(), "bravo", "charlie", "delta")}
_COUNTED = frozenset(("victim", "victims", "occupant", "occupants", "foot", "footer", "more"))
_HOW_MANY = frozenset(("1", "a", "an", "another", "additional", "more", "extra"))
_SIDED = frozenset(("side", "exposure", "corner", "division", "a", "door"))
_VOWELS = frozenset("aeiouy")
_NEAR = "qwertyuiop asdfghjkl zxcvbnm sck sz"
"""Neighbours in this are neighbours on the keyboard, or in sound."""
_NOT_GERUNDS = ("thing", "ceiling", "building", "dwelling", "living", "dining", "during")
_SHORTEST_MENDED, _SHORT_WORD, _LONG_WORD = 4, 6, 9


@dataclass(frozen=True)
class Word:
    """One word of a line, in lower case, with numbers as digits."""

    text: str
    start: int
    end: int
    before: str = ""
    """The punctuation before it: nothing, a comma for a pause, or a full stop."""
    sign: str = ""
    """The call sign, if `text` is UNIT. It need not be one that the scenario has."""


def split(text: str, numbers: Mapping[str, str]) -> list[Word]:
    words: list[Word] = []
    last = 0
    # A fraction keeps its one place in the text, so that a clause can be quoted back.
    spaced = re.sub("[¼½¾]", " ", text)
    pieces = [(m.start(), m.end(), m[0]) for m in _PIECE.finditer(spaced)]
    pieces += [(m.start(), m.end(), m[0]) for m in re.finditer("[¼½¾]", text)]
    for start, end, piece in sorted(pieces):
        said = unicodedata.normalize("NFKC", piece).lower().replace("’", "'").replace("⁄", " ")
        gap, last = text[last:start], end
        # The point of "2.5" and of "C.A.N." is no full stop.
        inner = gap == "." and bool(words) and (said.isdigit() or len(said) == 1)
        before = "." if _STOP.search(gap) and not inner else "," if _PAUSE.search(gap) else ""
        bare = said.replace("'", "")
        full = _SHORT_FORMS.get(said) or _SHORT_FORMS.get(bare)
        for part in (full or re.sub("'s$", " s", said).replace("'", "")).split():
            words.append(Word(numbers.get(part, part), start, end, before if words else ""))
            before = ""
    return words


def is_gerund(word: str) -> bool:
    return any(ending == "ing" for _, ending in stems(word)) and not word.endswith(_NOT_GERUNDS)


def stems(word: str) -> Iterator[tuple[str, str]]:
    """What the word might be a form of, each with its ending."""
    for ending in ("ing", "ed", "s"):
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 1 and (ending == "s" or not _VOWELS.isdisjoint(stem)):
            yield stem, ending
            if ending == "s":
                yield stem.removesuffix("e"), ending
            else:
                yield stem + "e", ending
                if stem[-1] == stem[-2]:
                    yield stem[:-1], ending


class Speller:
    """Mends a slip of the finger, where it has only one likely meaning."""

    def __init__(self, meaningful: Collection[str], ordinary: Collection[str]) -> None:
        self._meaningful, self._listed = frozenset(meaningful), sorted(meaningful)
        self._known = self._meaningful.union(ordinary)

    def knows(self, word: str) -> bool:
        return word in self._known or any(stem in self._known for stem, _ in stems(word))

    def mend(self, word: str) -> list[str]:
        # Short words are all a slip apart, but one with no vowel is no word at all.
        shortest = _SHORTEST_MENDED - _VOWELS.isdisjoint(word)
        if self.knows(word) or not word.isalpha():
            return [word]
        slips = 1 if len(word) < _LONG_WORD else 2
        found = process.extract(
            word, self._listed, scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        near = [(match, far) for match, far, _ in found if _could_be_slip(word, match)]
        best = [match for match, far in near if far == near[0][1]]
        # A letter left out, or two changed round, is likelier than a wrong letter.
        likelier = [match for match in best if len(match) > len(word) or {*match} == {*word}]
        if len(word) < shortest:
            best = likelier = [match for match in best if match == word + word[-1]]
        for matches in (best, likelier):
            if len({match.removesuffix("s") for match in matches}) == 1:
                return [min(matches)]
        for cut in range(3, len(word) - 2) if not near else ():
            if {word[:cut], word[cut:]} <= self._meaningful:
                return [word[:cut], word[cut:]]
        return [word]


def _could_be_slip(typed: str, meant: str) -> bool:
    """In a short word a wrong letter must be near the right one: resort is not report."""
    if typed[0] != meant[0]:
        return False
    if len(typed) != len(meant) or len(typed) > _SHORT_WORD or sorted(typed) == sorted(meant):
        return True
    wrong = ((ours, theirs) for ours, theirs in zip(typed, meant, strict=True) if ours != theirs)
    return all(
        {ours, theirs} <= _VOWELS or ours + theirs in _NEAR or theirs + ours in _NEAR
        for ours, theirs in wrong
    )


class CallSigns:
    """Joins the words of each call sign into one."""

    def __init__(
        self,
        kinds: Mapping[str, str],
        names: Mapping[tuple[str, ...], str],
        sound_alikes: Mapping[str, str],
    ) -> None:
        """`kinds` gives the letters for a word such as truck, and `names` a unit's own name."""
        self._kinds, self._alikes = kinds, sound_alikes
        self._names = sorted(names.items(), key=lambda named: -len(named[0]))

    def join(self, words: Sequence[Word]) -> list[Word]:
        joined: list[Word] = []
        texts = [word.text for word in words]
        at, listing = 0, ""
        while at < len(words):
            sign, length = self._sign(words, texts, at, listing)
            if not sign:
                joined.append(words[at])
                listing = listing if texts[at] in ("and", "or") else ""
                at += 1
                continue
            if length > 1:
                is_a_list = texts[at] not in self._kinds or _ends_a_list(words, at + length)
                listing = sign.rstrip("0123456789") if is_a_list else ""
            team, more = _team(words, at + length)
            end = words[at + length + more - 1].end
            joined.append(replace(words[at], text=UNIT, end=end, sign=sign + team))
            at += length + more
        return joined

    def _sign(
        self, words: Sequence[Word], texts: list[str], at: int, listing: str
    ) -> tuple[str, int]:
        named = (each for each in self._names if tuple(texts[at : at + len(each[0])]) == each[0])
        name, sign = next(named, ((), ""))
        first, second, third = [*texts[at : at + 3], "", ""][:3]
        if (
            third in _COUNTED
            and not words[at + 2].before
            and texts[at - 1 : at] not in ([], ["to"])
        ):
            # "Rescue two victims" names no unit.
            return "", 0
        if sign and at and texts[at - 1] in _HOW_MANY and words[at + len(name) - 1].before:
            # "One more engine, one truck" names no Engine 1.
            return "", 0
        if sign:
            return sign, len(name)
        if listing and first.isdigit():
            # "Engines 1 and 2".
            return listing + first, 1
        letters = self._kinds.get(first) or self._kinds.get(first.removesuffix("s"))
        in_full = second in ("company", "squad", "ladder") and first in self._kinds
        if in_full and third.isdigit() and not (words[at + 1].before or words[at + 2].before):
            # "Engine Company 2", or "Rescue Squad 1".
            return self._kinds[first] + third, 3
        # "Ladders to the rear" does not call Ladder 2.
        number = self._alikes.get(second, second) if first in self._kinds else second
        if letters and number.isdigit() and not words[at + 1].before:
            return letters + number, 2
        return "", 0


def _ends_a_list(words: Sequence[Word], at: int) -> bool:
    """Whether "2 and 3" or "and 2" comes next, as it does not in "Engine 1 and 2 lines"."""
    opens_the_line = at == 2
    while words[at:] and words[at].text.isdecimal() and words[at].before == ",":
        at += 1
    match words[at : at + 3]:
        case [link, number, following]:
            is_a_call = bool(following.before) or (opens_the_line and not _is_plural(following))
            return link.text == "and" and number.text.isdecimal() and is_a_call
    return False


def _is_plural(word: Word) -> bool:
    return word.text.endswith("s") or word.text in ("men", "people", "more")


def _team(words: Sequence[Word], at: int) -> tuple[str, int]:
    """The B of "L1B", "Ladder 1 Bravo," or "Ladder 1 team B", but not of "Ladder 1, B side"."""
    first, second = [*(word.text for word in words[at : at + 2]), "", ""][:2]
    if first == "team" and second in _TEAMS:
        return _TEAMS[second], 2
    if first in _TEAMS and second == "team" and not words[at].before:
        return _TEAMS[first], 2
    ends_call = at + 1 < len(words) and not words[at].before and words[at + 1].before == ","
    if ends_call and first in ("alpha", *_TEAMS):
        # The half that stays with the officer keeps the company's own call sign.
        return _TEAMS.get(first, ""), 1
    if len(first) == 1 and first in _TEAMS:
        attached = words[at].start == words[at - 1].end
        if attached or not (words[at].before or second in _SIDED):
            return _TEAMS[first], 1
    return "", 0
