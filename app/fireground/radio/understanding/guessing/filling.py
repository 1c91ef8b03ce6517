"""From a clause's gist to its tags. Its places, units and sizes are picked out by the grammar.

Each function returns None if a word that it cannot account for might change the clause.
"""

from collections.abc import Collection

from fireground.exercise.tasks.task import TASKS
from fireground.radio.understanding.guessing.features import classes
from fireground.radio.understanding.guessing.gists import Gist
from fireground.radio.understanding.guessing.network import Network
from fireground.radio.understanding.guessing.topics import has_a_sign
from fireground.radio.understanding.meaning.sorts_of_task import (
    AT_NO_ONE_PLACE,
    DOOR_TASKS,
    ROOM_TASKS,
)
from fireground.radio.understanding.parsing.dividing import is_punctuated
from fireground.radio.understanding.parsing.matching import Chart
from fireground.radio.understanding.parsing.notation import Tags
from fireground.radio.understanding.parsing.words import UNIT

PLACE_KEYS = frozenset(
    ("room", "family", "side", "spot", "storey", "elsewhere", "fire_room", "dwelling")
)
_TAGS_FOR_TOPIC: dict[str, Tags] = {
    "fan_off": (("task", "shut_down"), ("fan_off", "")),
    "come_here": (("task", "move"), ("spot_if_none", "command_post")),
    "enter": (("task", "enter"), ("indoors", "")),
    "more": (("task", "more"),),
    "cancel": (("task", "cancel"), ("last", "")),
    "vent": (("act", "vent"),),
}
_LESSER_VERBS = ("wait", "stay_outside", "fetch", "charge", "look")
_MAY_HOLD = {
    "not": ("search", "check_extension", "protect_exposure", "overhaul", "par", "report",
            "shut_down"),
    "question": ("par", "report"),
    "if": ("search", "check_extension", "par", "report"),
    "delay": ("rit", "wait", "stage", "rehab", "par", "report"),
    "undo": ("shut_down", "fan_off", "cancel", "stage", "attack"),
    "place": ("size_up", "protect_exposure", "spot", "stage", "supply", "rehab", "report", "par",
              "vent_roof", "check_extension"),
}  # fmt: skip
"""The tasks whose own wording has such words, as "make sure nobody is home" has."""
_BY_THE_STREET = ("supply", "stage", "spot")
"""A strange word after a preposition in these is most likely the name of a street."""
_NEVER_IMPLIED = ("par", "relieve", "spot", "fan", "rescue", "rit")
"""The network hears these in too much else, so they need a word for them."""
_HOLDING_BACK = frozenset(("keep", "keeping", "hold", "stop", "prevent", "block"))
_NO_BAR_TO_SMOKE = ("fan", "fan_off", "shut_down", "cancel", "vent", "vent_window", "vent_roof")
_MOST_STRANGE = 2
_BENCHMARKS = ("primary_complete", "secondary_complete", "under_control", "loss_stopped")
NAMED_OUTRIGHT = (*_BENCHMARKS, "offensive", "defensive", "request")
"""Announcements that are made only if the clause has the word for them."""
_CHOICES: dict[str, Tags] = {
    "alarm": (("say", "request"), ("choice", "alarm")),
    "both_complete": (
        ("say", "benchmark"), ("choice", "primary_complete"), ("choice", "secondary_complete"),
    ),
    **{name: (("say", "strategy"), ("choice", name)) for name in ("offensive", "defensive")},
    **{
        name: (("say", "benchmark"), ("choice", name))
        for name in _BENCHMARKS
    },
}  # fmt: skip


def picked(chart: Chart, gist: Gist, rule: str) -> tuple[list[Tags], list[int]]:
    """The tags of each match of the rule, from left to right, and where the other words are."""
    parts, others, at = [], [], gist.start
    while at < gist.end:
        found = chart.match(rule, at)
        end = max((end for end in found if end <= gist.end), default=at)
        if end > at:
            parts.append(found[end][1])
        else:
            others.append(at)
        at = max(end, at + 1)
    return parts, others


def _flat(parts: list[Tags], without: Collection[str] = ()) -> Tags:
    return tuple(tag for part in parts for tag in part if tag[0] not in without)


def _values(parts: list[Tags], key: str) -> list[str]:
    return [value for name, value in _flat(parts) if name == key]


def order_tags(
    chart: Chart, gist: Gist, network: Network, allowed: Collection[str] = ()
) -> Tags | None:
    """`allowed` are the kinds of unsafe word that the clause's mood accounts for."""
    # The network may give an order the topic of an announcement, or of an event.
    is_work = gist.topic in TASKS or gist.topic in (*_TAGS_FOR_TOPIC, *_LESSER_VERBS)
    if not is_work or (details := detail_tags(chart, gist, network, allowed)) is None:
        return None
    if gist.topic == "withdraw" and ("all", "") in details:
        return (("act", "leave"), *details)
    return (*_TAGS_FOR_TOPIC.get(gist.topic, (("task", gist.topic),)), *details)


def detail_tags(
    chart: Chart, gist: Gist, network: Network, allowed: Collection[str] = ()
) -> Tags | None:
    task = gist.topic
    parts, others = picked(chart, gist, "guessed_in_order")
    if (
        is_unsafe(parts, task, allowed)
        or (_values(parts, "anyone") and task not in _MAY_HOLD["not"] and "not" not in allowed)
        or not _places_fit(task, parts)
        or _is_too_strange(chart, gist, others, network)
        or _says_too_little(chart, gist, parts, others)
        or _may_be_other_work(chart, gist)
        or _may_call_a_unit(chart, gist)
        # "Finish the kitchen then come out" is two orders.
        or "then" in _words(chart, gist)[2:-1]
    ):
        return None
    unwanted = ["unsafe", "ing", "number"] if not _values(parts, "family") else ["unsafe", "ing"]
    unwanted += ["all"] * (task not in ("withdraw", "evacuate", "par"))
    unwanted += ["ref"] * (task in ("check_extension", "search") and "it" in _words(chart, gist))
    tags = _flat([part for part in parts if not _is_passed(part)], unwanted)
    if task in ("par", "report"):
        return tuple(("asked", "") if tag == ("engine", "") else tag for tag in tags)
    if task in ("relieve", "rescue"):
        return tuple(("helped", "") if tag == ("engine", "") else tag for tag in tags)
    return tags


def is_unsafe(parts: list[Tags], task: str, allowed: Collection[str] = ()) -> bool:
    """Whether a word that was picked out could reverse, delay or relocate such an order."""
    unsafe = (kind for kind in _values(parts, "unsafe") if kind not in allowed)
    return any(task not in _MAY_HOLD.get(kind, ()) for kind in unsafe)


def _is_passed(part: Tags) -> bool:
    return any(key == "unsafe" for key, _ in part)


def _words(chart: Chart, gist: Gist) -> list[str]:
    return [word.text for word in chart.words[gist.start : gist.end]]


def _is_too_strange(chart: Chart, gist: Gist, others: list[int], network: Network) -> bool:
    """A word never met in such an order may be its verb, or describe a thing.

    It may not be the thing, or describe a place, and there may be only two of them.
    """
    texts = [word.text for word in chart.words]
    placed = gist.topic not in AT_NO_ONE_PLACE
    if placed and any("w_room" in classes().get(texts[at], ()) for at in others):
        return True
    if placed and any(chart.match("place_word", at) for at in others):
        return True
    if gist.start in others and texts[gist.start].isdecimal() and len(texts[gist.start]) == 1:
        # It may be the rest of a call sign, misheard.
        return True
    strange = [at for at in others if network.is_strange(texts[at], gist.topic)]
    for at in strange:
        led = any(
            chart.match("toward", n) or texts[n] in ("from", "off") for n in range(gist.start, at)
        )
        if at == gist.start or texts[at].endswith("ly") or (led and gist.topic in _BY_THE_STREET):
            continue
        if gist.topic in _BY_THE_STREET and at - 1 in chart.articles:
            # "Feed the sprinkler connection."
            return True
        is_last = at + 1 == gist.end or chart.match("guessed_after_a_thing", at + 1)
        describes = chart.match("guessed_state", at)
        if (
            is_last
            and not describes
            and (placed or {at - 1, at - 2} & chart.articles or chart.match("toward", at - 1))
        ):
            return True
        # "The security door on Alpha" is placed without its strange word.
        has_a_place = any(chart.match("guessed_placing", n) for n in range(at + 2, gist.end))
        if not is_last and placed and chart.match("guessed_described", at + 1) and not has_a_place:
            return True
    return len(strange) > _MOST_STRANGE


def _says_too_little(chart: Chart, gist: Gist, parts: list[Tags], others: list[int]) -> bool:
    """ "Water" and "get the door" could each be three tasks, and "searched it" is only news."""
    first, *rest = _words(chart, gist)
    is_news = first.endswith("ed") and not first.endswith("eed")
    runs_on = is_punctuated(chart) and not chart.words[gist.start].before
    is_news |= runs_on and first in ("have", "has", "is", "are")
    # No crew is assigned to its air: "you are on your last bottle" gives a reason.
    is_news |= gist.topic == "swap_air" and [first, *rest[:2]] == ["you", "are", "on"]
    just_a_place = not rest and not PLACE_KEYS.isdisjoint(dict(_flat(parts)))
    just_a_door = gist.topic in DOOR_TASKS and len(parts) == 1 and bool(_values(parts, "opening"))
    just_a_door &= all(chart.match("guessed_any_work", at) for at in others)
    vague = gist.mood == "order" and (
        is_news or just_a_door or just_a_place or (first == "water" and not rest)
    )
    return vague or bool(chart.match("guessed_cut_off", gist.end - 1))


def _may_be_other_work(chart: Chart, gist: Gist) -> bool:
    words = _words(chart, gist)
    if gist.mood != "order":
        return False
    if words[0] == "confirm" and gist.topic not in _MAY_HOLD["question"]:
        # "Confirm that you are laying in" asks, and orders nothing.
        return True
    if gist.topic in _NO_BAR_TO_SMOKE and "smoke" in words and not _HOLDING_BACK.isdisjoint(words):
        # Smoke is kept out with a door, and a fan would spread it.
        return not any(chart.match("fan_work", at) for at in range(gist.start, gist.end))
    if gist.topic == "protect_exposure":
        # In a row of houses, a crew may be sent into the exposure.
        attached = any(chart.match("dwelling", at) for at in range(gist.start, gist.end))
        return attached and not {"into", "in", "out"}.isdisjoint(words)
    vague = any(chart.match("guessed_vague", at) for at in range(gist.start, gist.end))
    if gist.topic in _NEVER_IMPLIED or (vague and gist.topic in TASKS):
        return not has_a_sign(chart, gist.topic, gist.start, gist.end)
    # To look for a hydrant is not to take it.
    return (words[0], gist.topic) == ("look", "supply")


def _places_fit(task: str, parts: list[Tags]) -> bool:
    places = [dict(part) for part in parts if not PLACE_KEYS.isdisjoint(dict(part))]
    rooms = [part for part in places if "room" in part or "family" in part]
    openings = set(_values(parts, "opening"))
    if task == "attack" and any("from" in room for room in rooms):
        # "Keep it out of the hall" does not send them to the hall.
        return False
    if task != "protect_exposure" and _values(parts, "neighbor"):
        return False
    on_the_roof = "roof" in _values(parts, "spot")
    if task in ("search", "salvage") and on_the_roof:
        return False
    if task in DOOR_TASKS and ("window" in openings or on_the_roof):
        return False
    if task == "extend" and places:
        return False
    if task == "vent_roof" and any("at" in room and "above" not in room for room in rooms):
        # Work "in the hallway" is not done from the roof.
        return False
    if task == "fan" and "window" in openings:
        return False
    if task == "vent_window" and "door" in openings:
        return False
    several = len([room for room in rooms if "via" not in room]) > 1
    return not (several and task in (*ROOM_TASKS, *DOOR_TASKS, "vent_window", "veis", "move"))


def _may_call_a_unit(chart: Chart, gist: Gist) -> bool:
    first, *rest = chart.words[gist.start : gist.end]
    leads = first.text == UNIT and gist.mood not in ("telling", "third")
    return leads or any(word.text == UNIT and word.before for word in rest)


def condition_tags(chart: Chart, gist: Gist, after_a_ban: bool) -> Tags | None:
    parts, _ = picked(chart, gist, "guessed_in_condition")
    words = _words(chart, gist)
    if gist.topic == "other" or _values(parts, "unsafe") or len(_values(parts, "unit")) > 1:
        return None
    if gist.topic == "water" and words[-1] in ("open", "opened", "forced") and "it" in words:
        return None
    tags: Tags = (("when", gist.topic), *_flat(parts, ("ing",)))
    if gist.topic == "open" and not (_values(parts, "opening") or _values(parts, "spot")):
        tags += (("opening", "door"),)
    if gist.topic == "done":
        tags += _flat(picked(chart, gist, "guessed_finished")[0])
    if "until" in words and (after_a_ban or words[0] == "until"):
        return (("until", ""), *tags)
    if words[0] == "before" or after_a_ban:
        return None
    return (("wait", ""), *tags) if {"wait", "hold", "stand"} & {*words[:2]} else tags


def announcement_tags(chart: Chart, gist: Gist) -> Tags | None:
    topic = gist.topic
    rule = "guessed_in_request" if topic == "request" else "guessed_in_announcement"
    parts, _ = picked(chart, gist, rule)
    if _values(parts, "unsafe"):
        return None
    units, said = _values(parts, "unit"), _values(parts, "said")
    tags: Tags = _CHOICES.get(topic, (("say", topic),))
    match topic:
        case "request":
            return (*tags, *_flat(parts)) if _values(parts, "choice") or units else None
        case "offensive" | "defensive" if set(said) != {topic}:
            return None
        case _ if topic in _BENCHMARKS and topic not in said:
            return None
        case "primary_complete" | "secondary_complete":
            return (*tags, ("finding", ""))
        case "take_command":
            named = [("named", "")] if _values(parts, "named") else []
            return (*tags, *named, *_marked("caller", units[:1]))
        case "transfer_command":
            to = [dict(part)["unit"] for part in parts if "to" in dict(part)]
            others = [dict(part)["unit"] for part in parts if [*dict(part)] == ["unit"]]
            # "Battalion 1 is here, and he is taking over."
            others = others or [word.sign for word in chart.words[: gist.start] if word.sign][-1:]
            takes = {"taking", "takes", "take", "taken", "assuming", "has"} & {*_words(chart, gist)}
            return (*tags, *_marked("to", to or (others if takes else [])))
        case "assign_division":
            return (*tags, *_flat(parts))
        case "answer_mayday" if set(_words(chart, gist)) == {"mayday"}:
            return None
        case "answer_mayday" if chart.match("guessed_mayday_over", gist.end - 1):
            return None
        case "answer_mayday":
            return (*tags, *_marked("helped", units[:1]))
    return tags


def _marked(marker: str, units: list[str]) -> Tags:
    return tuple(tag for unit in units for tag in ((marker, ""), ("unit", unit)))


def is_harmless(chart: Chart, gist: Gist) -> bool:
    """Whether a remark holds no word that could qualify an order beside it."""
    parts, _ = picked(chart, gist, "guessed_in_remark")
    return not (chart.match("guessed_qualifier", gist.start) or _values(parts, "unsafe"))
