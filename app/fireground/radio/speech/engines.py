"""The loaded models of one exercise, each on a thread of its own so that the clock never waits."""

import re
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from itertools import cycle

from fireground.radio.exercise import RadioExercise
from fireground.radio.speech import models
from fireground.radio.speech.calls import (
    DISPATCH,
    DISPATCH_COPIES,
    TO_COMMAND,
    Call,
    Rank,
    as_said,
)
from fireground.radio.speech.channel import Piece
from fireground.radio.speech.expected import expected_in
from fireground.radio.speech.filters import over_the_radio
from fireground.radio.speech.hearing import Wording
from fireground.radio.speech.moonshine import Moonshine
from fireground.radio.speech.recogniser import Recogniser
from fireground.radio.speech.sound import Sound
from fireground.radio.speech.voices import Voice, load_voice, speak

_DISPATCHER = Voice("ljspeech", 1.0, 1.15)
_CREWS = (
    Voice("john", 1.0, 1.2),
    Voice("ljspeech", 0.86, 1.25),
    Voice("john", 0.88, 1.15),
    Voice("john", 1.13, 1.3),
    Voice("ljspeech", 1.1, 1.3),
    Voice("john", 0.94, 1.35),
    Voice("ljspeech", 0.78, 1.15),
    Voice("john", 0.82, 1.25),
    Voice("john", 1.07, 1.1),
    Voice("ljspeech", 0.93, 1.35),
    Voice("john", 1.2, 1.2),
)
_TEAM_PITCH = {"B": 1.08, "C": 0.92, "D": 1.15}
_URGENT_PITCH = 1.08
"""Any higher, or any faster than a crew speaks already, and a mask blurs the word "mayday"."""
_PHRASES_KEPT = 200
_CLAUSE_END = re.compile(r"(?<=[.?;])\s+")


class SpeechEngines:
    """Recognises the officer's words, and speaks for the crews and dispatch."""

    def __init__(self, exercise: RadioExercise) -> None:
        scenario = exercise.scene.scenario
        self._recogniser = Recogniser(Moonshine(), expected_in(scenario, exercise.radio.vocabulary))
        self._pipers = {name: load_voice(name) for name in models.VOICES}
        units = scenario.spec.units
        first_due = sorted(units, key=lambda sign: (units[sign].on_call, units[sign].arrives_s))
        self._voices = dict(zip(first_due, cycle(_CREWS), strict=False)) | {DISPATCH: _DISPATCHER}
        self._hearing, self._speaking = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._clean = lru_cache(_PHRASES_KEPT)(self._speak)
        stock = [(DISPATCH, DISPATCH_COPIES), (DISPATCH, TO_COMMAND)]
        for speaker, words in (*stock, *((sign, units[sign].name) for sign in first_due)):
            self._speaking.submit(self._clean, self.voice_of(speaker), f"{as_said(words)},")

    def recognise(self, sound: Sound) -> Future[list[Wording]]:
        return self._hearing.submit(self._recogniser.wordings, sound)

    def synthesize(self, call: Call) -> list[Future[Piece]]:
        """A clause at a time, so that the first is on the air while the next is made."""
        clauses = [f"{call.opening},", *filter(None, _CLAUSE_END.split(call.rest))]
        return [
            self._speaking.submit(self._piece, call, words, last=number == len(clauses))
            for number, words in enumerate(clauses, start=1)
        ]

    def voice_of(self, speaker: str) -> Voice:
        if speaker in self._voices:
            return self._voices[speaker]
        company = self._voices[speaker[:-1]]
        return company._replace(pitch=company.pitch * _TEAM_PITCH[speaker[-1]])

    def close(self) -> None:
        for thread in (self._hearing, self._speaking):
            thread.shutdown(cancel_futures=True)

    def _piece(self, call: Call, words: str, last: bool) -> Piece:
        voice, urgent = self.voice_of(call.speaker), call.rank is Rank.EMERGENCY
        if urgent:
            voice = voice._replace(pitch=voice.pitch * _URGENT_PITCH)
        sound = over_the_radio(self._clean(voice, words), call.masked, urgent, last)
        return Piece(call.speaker, words, sound)

    def _speak(self, voice: Voice, words: str) -> Sound:
        return speak(self._pipers[voice.model], words, voice.pitch, voice.pace)
