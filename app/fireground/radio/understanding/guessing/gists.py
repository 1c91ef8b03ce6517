"""The network's division of a line into clauses, each with its gist."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fireground.radio.understanding.guessing.features import pause_feature, word_features
from fireground.radio.understanding.guessing.network import Floats, Labels, Network
from fireground.radio.understanding.parsing.dividing import is_punctuated
from fireground.radio.understanding.parsing.matching import Chart
from fireground.radio.understanding.parsing.words import UNIT

_IDLE = ("aside", "small")
_WITH_A_TOPIC = ("order", "forbid", "cancel", "ready", "telling", "third", "say", "condition")
_A_ROOM = "kitchen"
"""It stands in for a room's name that only this house has."""
_ONE_WORD_SHARE = 0.5
_SURE_OF_A_HALF = 0.8


class Gist(NamedTuple):
    """What a run of words is for, in the network's view."""

    start: int
    end: int
    mood: str
    """Such as order, forbid, condition, say, aside, or unsure for what must be asked about."""
    topic: str
    """The task, the announcement or the event. It is `other` for work that has no task."""
    sure: float
    """From 0 to 1."""
    sure_of_mood: float


class Gists:
    """What the network makes of one line."""

    def __init__(self, chart: Chart, network: Network) -> None:
        self._chart, self._network = chart, network
        punctuated = is_punctuated(chart)
        texts = (
            _A_ROOM if network.is_strange(word.text) and chart.match("room", at) else word.text
            for at, word in enumerate(chart.words)
        )
        self._features = [
            (pause_feature(word.before, punctuated), *word_features(text))
            for word, text in zip(chart.words, texts, strict=True)
        ]

    @cached_property
    def _labels(self) -> Labels:
        return self._network.label(self._features)

    def of(self, start: int, end: int) -> Gist:
        """The gist of any run of words, whether or not the network takes it for one clause."""
        return _gist(start, end, self._labels, self._network)

    def clauses(self) -> list[Gist]:
        chart, words = self._chart, self._chart.words
        if not words:
            return []
        begins = (at for at in range(1, len(words)) if self._labels.begins[at] > 0.5)
        gists: list[Gist] = []
        for start, end in pairwise([0, *begins, len(words)]):
            gist, last = self.of(start, end), gists[-1] if gists else None
            same = last and gist.topic and (last.mood, last.topic) == (gist.mood, gist.topic)
            if same and not words[start].before and not chart.match("join", start):
                gist = self.of(gists.pop().start, end)
            gists.append(gist)
        gists = [part for gist in gists for part in self._parted(gist)]
        return [_borne_out(gist, gists) for gist in gists]

    def _parted(self, gist: Gist) -> list[Gist]:
        """An order with "and" and a second verb is two, if that verb is for other work."""
        for at in range(gist.start + 2, gist.end - 2) if gist.mood == "order" else ():
            if self._chart.words[at].text == "and" and self._chart.match("verb", at + 1):
                first, second = self._alone(gist.start, at), self._alone(at + 1, gist.end)
                if first.topic != second.topic and min(first.sure, second.sure) > _SURE_OF_A_HALF:
                    return [first, Gist(at, at + 1, "small", "", 1, 1), second]
        return [gist]

    def _alone(self, start: int, end: int) -> Gist:
        """As the words would be read after a call, with nothing else in the line."""
        pause = pause_feature(",", True)
        said = [(pause, *self._features[start][1:]), *self._features[start + 1 : end]]
        labels = self._network.label([(pause_feature("", True), *word_features(UNIT)), *said])
        return _gist(1, 1 + len(said), labels, self._network)._replace(start=start, end=end)


def _borne_out(gist: Gist, gists: Sequence[Gist]) -> Gist:
    """In "the roof is yours, make your cut", the surer clause bears out the other."""
    beside = (other for other in gists if other.start == gist.end or other.end == gist.start)
    same = [other.sure for other in beside if (other.mood, other.topic) == (gist.mood, gist.topic)]
    return gist._replace(sure=max([gist.sure, *same])) if gist.topic else gist


def _gist(start: int, end: int, labels: Labels, network: Network) -> Gist:
    moods = labels.moods[start:end]
    mood = network.moods[int(moods.mean(axis=0).argmax())]
    each = _chance(moods, network.moods, _IDLE if mood in _IDLE else (mood,))
    harmless = each if mood in _IDLE else _chance(moods, network.moods, {mood, *_IDLE, "detail"})
    # One word that seems to belong to another kind of clause is enough for doubt.
    sure = float(min(np.median(each), 1 - _ONE_WORD_SHARE * (1 - harmless.min())))
    if mood not in _WITH_A_TOPIC:
        return Gist(start, end, mood, "", sure, sure)
    topics = network.topic(labels.states[start:end])
    topic = network.topics[int(topics.argmax())]
    return Gist(start, end, mood, topic, min(sure, float(topics.max())), sure)


def _chance(chances: Floats, names: Sequence[str], some: Collection[str]) -> Floats:
    return chances[:, [names.index(name) for name in some]].sum(axis=1)
