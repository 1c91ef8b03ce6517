"""What bears out a topic of the network's: a clause of the grammar's, or a word for it."""

from fireground.radio.understanding.parsing.dividing import Span
from fireground.radio.understanding.parsing.matching import Chart

_VENTS = ("vent", "vent_window", "vent_roof")
_ALIKE = {
    "force": ("force_door",), "shut": ("close_door",), "cut": _VENTS, "vent": _VENTS,
    "open": ("open_door", "force_door", *_VENTS), "take": ("force_door",),
    "break": ("force_door", *_VENTS), "leave": ("withdraw", "evacuate"),
    "attack": ("exterior_water", "protect_exposure"), "shut_down": ("fan_off",),
    "stretch": ("protect_exposure", "supply"), "move": ("come_here", "ladder", "stage"),
    "search": ("veis",), "wait": ("move", "stage"), "enter": ("attack",),
}  # fmt: skip
"""The topics that each of the grammar's verbs and tasks can come to."""


def topics_of(span: Span) -> set[str]:
    if span.kind not in ("order", "prohibition", "announcement"):
        return set()
    named = {value for key, value in span.tags if key in ("task", "act", "say", "choice")}
    return named.union(*(_ALIKE.get(name, ()) for name in named))


def has_a_sign(chart: Chart, topic: str, start: int, end: int) -> bool:
    """Whether these words hold one that grammar/signs.txt lists for the topic."""
    rule = f"sign_of_{topic}"
    return chart.has_rule(rule) and any(chart.match(rule, at) for at in range(start, end))
