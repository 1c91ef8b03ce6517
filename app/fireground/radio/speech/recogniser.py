"""From sound to its likeliest wordings: a beam search that leans toward what officers say."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireground.radio.speech.expected import (
    CLOSE,
    OPENING,
    Context,
    ExpectedWords,
    after,
    plain_words,
)
from fireground.radio.speech.hearing import Wording
from fireground.radio.speech.moonshine import END, START, Decoding, Moonshine
from fireground.radio.speech.sound import RATE, Sound, speech_in

# Scores are natural logarithms of chances.
_BEAM, _BEAM_DEPTH = 6, 9.0
_TOKENS_TRIED, _LEAST_TOKEN = 48, -14.0
_LEANING = 0.7
"""How much the expected words count for, against 1 for the sound."""
_WORD_CREDIT = 5.0
"""About what a word costs. Without it, leaving a word out would always pay."""
_MOST_GAINED, _MOST_LOST = 1.5, 8.0
"""By one word. Unbounded, a stock phrase would pay for itself, and a rare word never be heard."""
_SAID_AGAIN = 3.0
_ENDS_WITHIN = 1.5
"""Stopping saves the cost of all later words, so it is allowed only where the model would stop."""
_LETTERS_A_SECOND, _LETTERS_A_DIGIT, _LETTER_LACKING = 9, 4, 0.7
"""Slow speech has more letters than this in each loud second. Fewer mean that words were lost."""
_MOST_WORDINGS = 12
_TOKENS_A_SECOND, _SPARE_TOKENS = 8, 8


class _Detour(NamedTuple):
    """Another beginning for a reading, which came to the same last words."""

    text: str
    replaces: int
    """How many characters."""
    score: float
    strain: float
    """This and the score are differences from the reading's own."""


@dataclass(frozen=True)
class _Reading:
    text: str = ""
    words: tuple[str, ...] = ()
    context: Context = OPENING
    unfinished: str = ""
    """The word that is being spelt."""
    score: float = 0
    strain: float = 0
    row: int = 0
    token: int = START
    detours: tuple[_Detour, ...] = ()


class Recogniser:
    """Hears sound as words. It reads no state of the exercise, so any one thread may use it."""

    def __init__(self, model: Moonshine, expected: ExpectedWords) -> None:
        self._model, self._expected = model, expected
        self._before_digits = [token for token, piece in model.pieces.items() if piece == " "]

    def wordings(self, sound: Sound) -> list[Wording]:
        """The likeliest first. There are none if no one spoke."""
        speech, loud_s = speech_in(sound)
        if not loud_s:
            return []
        decoding, beam = Decoding(self._model, speech), [_Reading()]
        ended: list[_Reading] = []
        for _ in range(_SPARE_TOKENS + _TOKENS_A_SECOND * len(speech) // RATE):
            chances = decoding.step([each.row for each in beam], [each.token for each in beam])
            if not beam[0].text:
                chances = self._without_a_list(chances)
            grown = [
                longer
                for row, reading in enumerate(beam)
                for longer in self._grown(reading, row, chances[row])
            ]
            ended += (_ended(each, loud_s) for each in grown if each.token == END and each.words)
            best = max(ended, key=lambda each: each.score, default=None)
            beam = _best_of([each for each in grown if each.token != END and _may_beat(each, best)])
            if not beam:
                break
        return _wordings_of(ended)

    def _without_a_list(self, chances: NDArray[np.float32]) -> NDArray[np.float32]:
        """The model may begin "1.", as a list does, and leave no chance for the call sign."""
        others = np.delete(chances[0], self._before_digits)
        chances[0, self._before_digits] = chances[0, self._before_digits].clip(max=others.max())
        return chances - others.max()

    def _grown(self, reading: _Reading, row: int, chances: NDArray[np.float32]) -> list[_Reading]:
        tokens = np.flatnonzero(chances > _LEAST_TOKEN)
        tokens = tokens[np.argsort(-chances[tokens])[:_TOKENS_TRIED]]
        best, grown = float(chances[tokens[0]]), []
        for token, fit in zip(tokens.tolist(), chances[tokens].tolist(), strict=True):
            piece = f" {CLOSE} " if token == END else self._model.pieces.get(token)
            if piece is None or (token == END and fit < best - _ENDS_WITHIN):
                continue
            words, context, unfinished, gain = self._spelt(reading, piece.lower())
            grown.append(
                _Reading(
                    reading.text + ("" if token == END else piece),
                    words[:-1] if token == END else words,
                    context,
                    unfinished,
                    reading.score + fit + _LEANING * gain,
                    reading.strain + best - fit,
                    row,
                    token,
                    reading.detours,
                )
            )
        return grown

    def _spelt(self, reading: _Reading, piece: str) -> tuple[tuple[str, ...], Context, str, float]:
        """The words, context and unfinished word after this piece, and how expected it was."""
        words, context, word = reading.words, reading.context, reading.unfinished
        gain = -self._worth(context, word)
        for letter in piece:
            in_word = letter.isalnum() or letter == CLOSE or (letter == "'" and word.isalpha())
            if word and not (in_word and letter.isdigit() == word.isdigit()):
                gain += self._worth(context, f"{word} ")
                words, context, word = (*words, word), after(context, word), ""
                gain -= _SAID_AGAIN * _repeats_itself(words)
            if in_word:
                word += letter
        return words, context, word, gain + self._worth(context, word)

    def _worth(self, context: Context, beginning: str) -> float:
        """What it adds to a reading that this word, or one that begins so, comes next."""
        if not beginning:
            return 0
        credit = 0 if beginning.startswith(CLOSE) else _WORD_CREDIT
        worth = self._expected.log_chance(context, beginning) + credit
        return min(max(worth, -_MOST_LOST), _MOST_GAINED)


def _may_beat(reading: _Reading, ended: _Reading | None) -> bool:
    """One that ended early may have skipped words. Then it fits the sound worse than the rest."""
    if not ended or reading.score > ended.score - _BEAM_DEPTH / 2:
        return True
    return reading.strain < ended.strain - _BEAM_DEPTH / 2


def _repeats_itself(words: tuple[str, ...]) -> bool:
    """Whether the last three words came earlier too. A lost recogniser goes round and round."""
    return any(words[at : at + 3] == words[-3:] for at in range(len(words) - 3))


def _ended(reading: _Reading, loud_s: float) -> _Reading:
    letters = sum(len(word) * (_LETTERS_A_DIGIT if word.isdigit() else 1) for word in reading.words)
    cost = _LETTER_LACKING * max(0, _LETTERS_A_SECOND * loud_s - letters)
    return replace(reading, score=reading.score - cost, strain=reading.strain + cost)


def _best_of(readings: list[_Reading]) -> list[_Reading]:
    """Of readings that end alike, one goes on and carries the others as detours."""
    readings.sort(key=lambda reading: -reading.score)
    kept: dict[tuple[object, ...], _Reading] = {}
    for reading in readings:
        if reading.score < readings[0].score - _BEAM_DEPTH:
            break
        ending = (reading.words[-2:], reading.unfinished)
        if not (better := kept.get(ending)):
            if len(kept) < _BEAM:
                kept[ending] = reading
        elif reading.words != better.words:
            detour = _Detour(
                reading.text,
                len(better.text),
                reading.score - better.score,
                reading.strain - better.strain,
            )
            kept[ending] = replace(better, detours=(*better.detours, detour))
    # The reading that follows the sound alone always goes on, in case the line is an unusual one.
    plainest = min(readings, key=lambda reading: reading.strain, default=None)
    best = list(kept.values())
    return best if not plainest or any(r.text == plainest.text for r in best) else [*best, plainest]


def _wordings_of(ended: list[_Reading]) -> list[Wording]:
    found = [Wording(each.text, each.score, each.strain) for each in ended]
    found += [
        Wording(
            way.text + each.text[way.replaces :], each.score + way.score, each.strain + way.strain
        )
        for each in ended
        for way in each.detours
    ]
    found.sort(key=lambda wording: -wording.score)
    distinct: dict[tuple[str, ...], Wording] = {}
    for wording in found:
        if len(distinct) == _MOST_WORDINGS or wording.score < found[0].score - _BEAM_DEPTH:
            break
        distinct.setdefault(plain_words(wording.text), wording._replace(text=wording.text.strip()))
    return list(distinct.values())
