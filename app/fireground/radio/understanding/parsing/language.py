"""The grammar, joined with one scenario's names and one department's vocabulary."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from fireground.exercise.tasks.task import orderable_tasks
from fireground.radio.understanding.parsing import notation
from fireground.radio.understanding.parsing.fillers import without_fillers
from fireground.radio.understanding.parsing.matching import Chart, Grammar
from fireground.radio.understanding.parsing.notation import Rules, Tags, words_in
from fireground.radio.understanding.parsing.words import CallSigns, Speller, Word, split, stems
from fireground.radio.understanding.vocabulary import Entry

_GRAMMAR_FILES = (
    "places", "calling", "orders", "engine_work", "truck_work", "search_and_rescue", "crew_work",
    "command", "facts", "remarks", "word_lists", "guessed", "signs",
)  # fmt: skip
_RULE_FOR_CUE = {
    "out": "cue_leave", "telling": "copula", "toward": "toward", "take": "assign",
    "give": "assign", "before": "reversing",
}  # fmt: skip
_RULE_FOR_TABLE = {
    "plain": "cue_plain", "wanting": "assign", "dwelling_kinds": "own_dwelling_kind",
    "neighbors": "own_neighbor",
}  # fmt: skip
_RULE_FOR_PART = {
    "building": "topic_word", "conditions": "topic_word", "actions": "investigating",
    "hedge": "reversing",
}  # fmt: skip
_CHOSEN_IN = {
    **dict.fromkeys(("offensive", "defensive"), "strategy"),
    **dict.fromkeys(("engine", "ladder", "rescue", "ambulance", "chief", "alarm"), "request"),
    **dict.fromkeys(
        ("primary_complete", "secondary_complete", "under_control", "loss_stopped"), "benchmark"
    ),
}
_RULE_AND_TAG_FOR_PLACE = {
    "side": ("own_side", "side"), "room": ("own_room", "room"), "roof": ("own_roof", "spot"),
    "door": ("own_door", "spot"), "entrance": ("own_door", "spot"), "post": ("own_spot", "spot"),
    "window": ("own_window", "spot"), "hydrant": ("own_hydrant", "spot"),
    "outdoors": ("own_spot", "spot"),
}  # fmt: skip
_UNLISTING = ("guessed_", "leftover_", "sign_of_", "place_word")
"""These rules only look for words. A word that no other rule has is still unknown."""
_OWN_WINS, _NAME_YIELDS = -0.3, 0.5
_NAMED_BEFORE = frozenset(("command", "street", "st", "avenue", "ave", "road", "drive", "lane"))


class Names(NamedTuple):
    """What one scenario calls things."""

    places: tuple[tuple[str, str], ...]
    """Each place's id and kind."""
    units: tuple[tuple[str, str], ...]
    """Each unit's call sign and name."""
    ordinary: tuple[str, ...] = ()
    """More words that are no slip for one of the grammar's."""


class Language:
    """Turns a line into words, ready to be matched against the rules."""

    def __init__(self, entries: Sequence[Entry], names: Names) -> None:
        def table(name: str) -> dict[str, str]:
            return {entry.phrase: entry.key for entry in entries if entry.table == name}

        self._numbers, self._alikes = table("numbers"), table("sound_alikes")
        prefixes = [sign.rstrip("0123456789").lower() for sign, _ in names.units]
        kinds = {key: key for key in (*table("units").values(), *prefixes)} | table("units")
        kinds = {word: letters.upper() for word, letters in kinds.items()}
        named = {self._words(name): sign for sign, name in names.units}
        named |= {("battalion", "chief", *n[1:]): s for n, s in named.items() if "battalion" in n}
        self._call_signs = CallSigns(kinds, {n: s for n, s in named.items() if n}, self._alikes)

        rules = {name: list(ways) for name, ways in _shipped_rules().items()}
        for rule, text, tags, cost in self._additions(entries, names, kinds):
            if words := self._words(text):
                said = [word for word in words[1:-1] if word not in table("articles")]
                said = [words[0], *said, words[-1]] if len(words) > 1 else list(words)
                rules[rule].append(notation.phrase(said, tags, cost))
        ordinary = {*words_in({"": rules.pop("ordinary")}), *words_in(rules), *names.ordinary}
        meaningful = set(words_in({n: r for n, r in rules.items() if not n.startswith(_UNLISTING)}))
        self._meaningful = meaningful.union(self._numbers, table("articles"), kinds)
        self._speller = Speller(self._meaningful, ordinary.union(self._alikes))
        # The s of "Engine 1's line" is passed over as an article is.
        self._grammar = Grammar(
            rules, (*table("articles"), "s"), set(words_in({"": rules["idle"]}))
        )

    def chart(self, text: str) -> Chart:
        fluent = without_fillers(split(text, self._numbers))
        words = self._call_signs.join(list(self._mended(fluent)))
        unknown = {at for at, word in enumerate(words) if self._is_unknown(word.text)}
        return Chart(words, self._grammar, unknown)

    def _is_unknown(self, word: str) -> bool:
        forms = (word, *(stem for stem, _ in stems(word)))
        return word.isalpha() and self._meaningful.isdisjoint(forms)

    def _mended(self, words: Sequence[Word]) -> Iterator[Word]:
        for at, word in enumerate(words):
            following = words[at + 1].text if at + 1 < len(words) else ""
            if word.text in self._alikes and at and words[at - 1].text in ("bedroom", "division"):
                yield replace(word, text=self._alikes[word.text])
            elif following in _NAMED_BEFORE:
                yield word
            else:
                for number, text in enumerate(self._speller.mend(word.text)):
                    before = "" if number else word.before
                    yield replace(word, text=self._numbers.get(text, text), before=before)

    def _words(self, text: str) -> tuple[str, ...]:
        return tuple(word.text for word in without_fillers(split(text, self._numbers)))

    @staticmethod
    def _additions(
        entries: Sequence[Entry], names: Names, kinds: dict[str, str]
    ) -> Iterator[tuple[str, str, Tags, float]]:
        """Each is a rule's name, a phrase, its tags and its cost."""
        places = dict(names.places)
        for name in orderable_tasks():
            yield "own_task_verb", name, (("task", name),), _NAME_YIELDS
        for word, letters in kinds.items():
            if len(word) > 3:
                yield "own_kind", word, (("kind", letters),), 0
        own_names = (Entry("places", place, place) for place in places)
        for table, key, text, own in (*own_names, *entries):
            cost = _OWN_WINS if own else 0
            whose: Tags = (("department", ""),) if own else ()
            if table == "places" and key in places:
                rule, tag = _RULE_AND_TAG_FOR_PLACE[places[key]]
                room, _, last = key.rpartition("_")
                # The grammar puts "side B" and "kitchen window" together from their parts.
                in_parts = rule == "own_side" or (room in places and last in ("door", "window"))
                if text != key or not in_parts:
                    yield rule, text, ((tag, key),), cost
            elif table == "dwellings":
                yield "own_dwelling", text, (("dwelling", key),), cost
            elif table == "elsewhere" and text.replace(" ", "_") not in places:
                yield "own_elsewhere", text, (("elsewhere", text),), cost
            elif table == "tasks":
                tags = (("task", key), *whose)
                yield "own_task", text, tags, cost
                yield "own_task_verb", text, tags, cost
            elif table == "cues":
                yield _RULE_FOR_CUE.get(key, f"cue_{key}"), text, whose, cost
            elif table == "command" and key in _RULE_FOR_PART:
                yield _RULE_FOR_PART[key], text, (("part", key),), cost
                yield "fact", text, (("part", key),), cost
            elif table == "command":
                say = _CHOSEN_IN.get(key, "arrival_report" if key == "arrival" else key)
                choice = (("choice", key),) if key in _CHOSEN_IN else ()
                yield "own_announcement", text, (("say", say), *choice, *whose), cost
            elif table in _RULE_FOR_TABLE:
                yield _RULE_FOR_TABLE[table], text, (), cost


@lru_cache(maxsize=8)
def language_for(entries: tuple[Entry, ...], names: Names) -> Language:
    return Language(entries, names)


@cache
def _shipped_rules() -> Rules:
    folder = files("fireground.radio.understanding") / "grammar"
    text = "\n".join((folder / f"{n}.txt").read_text(encoding="utf-8") for n in _GRAMMAR_FILES)
    rules = notation.read_rules(text)
    for pattern in list(notation.patterns_in(rules)):
        if isinstance(pattern, notation.Named) and pattern.name.startswith(("own_", "cue_")):
            rules.setdefault(pattern.name, [])
    return rules
