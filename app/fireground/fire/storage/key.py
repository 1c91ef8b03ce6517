"""Keys: digests of everything that decides a computed fire, and of nothing else.

Two questions are kept apart. Stored fire for another house, or other fuel, is wrong and is never
played. Stored fire for this house that today's engine would compute differently is only outdated.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from fireground.fire.case.breaches import warm_panes
from fireground.fire.case.leaks import total_leak_m2
from fireground.fire.case.model import Case, Ceiling, Closure, Inputs
from fireground.fire.fds.deck import Run, deck_text
from fireground.fire.storage.checkpoint import PaneState
from fireground.fire.storage.source_digest import digest, source_digest
from fireground.scenario.spec import SEGMENT_S

Key = dict[str, str]
"""For each thing that a segment depends on, a digest of it. A user's own run depends on none."""

DESCRIPTIONS = {
    "solver": "the built-in solver",
    "case": "the figures for materials, fuels and leaks",
    "breaches": "the rule for when glass and ceilings fail",
    "decks": "the input written for FDS",
}
FORMAT_1_SOLVER, FORMAT_1_DECKS, FORMAT_1_BREACHES = "format 1", "format 1", "95be50476abcf96b"
"""What computed every tree of format 1, which had no keys. The solver and decks have changed."""

_SOLVER_FOLDER = Path(__file__).parents[1] / "solver"
_INSTRUMENTS = {"detectors.py", "pace.py", "probes.py"}
"""The solver's files that only measure it."""
_ASSUMED = {"reaction", "surfaces", "burners", "heat_kj_kg", "ignites_at_c", "leaks", "cracks"}
"""The fields of a Case whose figures are Fireground's, and not the scenario's."""
_FURNACE_S = 900


def builtin_key(case: Case) -> Key:
    return {"solver": solver_digest(), "case": case_digest(case), "breaches": breach_digest(case)}


def fds_key(case: Case) -> Key:
    return {"decks": deck_digest(case), "breaches": breach_digest(case)}


def folder_name(key: Key) -> str:
    return digest(sorted(key.items()))


def differences(stored: Key, today: Key) -> list[str]:
    """What has changed since a segment was computed, in words."""
    return [
        words
        for part, words in DESCRIPTIONS.items()
        if part in stored and stored[part] != today.get(part)
    ]


def is_same_house(stored: object, today: object) -> bool:
    """Whether two cases agree in all that a scenario decides.

    A field that was added to Case after the first was stored says nothing against it.
    """
    if isinstance(stored, Case) and isinstance(today, Case) and not _leak_alike(stored, today):
        return False
    if isinstance(stored, BaseModel) and type(stored) is type(today):
        fields = stored.model_fields_set - _ASSUMED
        return all(is_same_house(getattr(stored, name), getattr(today, name)) for name in fields)
    if isinstance(stored, Mapping) and isinstance(today, Mapping):
        same_names = stored.keys() == today.keys()
        return same_names and all(is_same_house(stored[name], today[name]) for name in stored)
    if isinstance(stored, tuple) and isinstance(today, tuple):
        return len(stored) == len(today) and all(map(is_same_house, stored, today))
    return stored == today


def _leak_alike(stored: Case, today: Case) -> bool:
    """How much a house leaks is the scenario's to say, and where is Fireground's."""
    return math.isclose(total_leak_m2(stored), total_leak_m2(today), rel_tol=0.02, abs_tol=1e-3)


@cache
def solver_digest() -> str:
    """Taken from the solver's source, so that there is no version number to forget."""
    paths = (path for path in _SOLVER_FOLDER.rglob("*.py") if path.name not in _INSTRUMENTS)
    return source_digest(path.read_text(encoding="utf-8") for path in paths)


def case_digest(case: Case) -> str:
    # Defaults are left out, so that a field added to Case changes no key until it is used.
    fields = _without_unused_surfaces(case).model_dump(mode="json", exclude_defaults=True)
    return digest(json.dumps(fields, sort_keys=True), case.reaction.radiative_fraction)


def deck_digest(case: Case) -> str:
    """Of two decks that between them hold every kind of record, and of what times the glass."""
    busy = Inputs.of(list(case.closures)[::2], case.streams)
    releases = {case.seat: ((float(SEGMENT_S), 1.0), (2.0 * SEGMENT_S, 2.0))}
    runs = (
        Run(SEGMENT_S, Inputs()),
        Run(2 * SEGMENT_S, busy, True, dict.fromkeys(case.closures, SEGMENT_S + 1.0), releases),
    )
    used = _without_unused_surfaces(case)
    lines = (line for run in runs for line in deck_text(used, run).splitlines())
    records = [line for line in lines if line.startswith("&") and not line.startswith("&HEAD")]
    glazing = [closure.glass_node for closure in case.closures.values()]
    return digest(records, glazing, float(case.glass_fails_at_c))


def breach_digest(case: Case) -> str:
    """Of how one pane and one ceiling warm and fall beside gas that grows steadily hotter."""
    corner = (0, 0, 0)
    specimens = {
        "closures": {"pane": Closure(blocks=(), open_at_start=False, glass_node=corner)},
        "ceilings": {"ceiling": Ceiling(box=(0, 1, 0, 1, 0, 1), node=corner)},
    }
    # The case's own figures are part of the house, and are compared with it.
    furnace = case.model_copy(update={**specimens, "ambient_c": 20.0, "glass_fails_at_c": 450.0})
    panes: dict[str, PaneState] = {}
    for second in range(1, _FURNACE_S):
        gas = np.broadcast_to(np.float32(300 + second / 2), case.grid.nodes)
        panes = warm_panes(furnace, panes, gas, float(second))
    return digest([(pane.temperature_c, pane.falls_s) for _, pane in sorted(panes.items())])


def _without_unused_surfaces(case: Case) -> Case:
    """A surface is in use if its name is a value anywhere in the rest of the case."""
    rest = case.model_dump_json(exclude={"surfaces"})
    used = {
        name: surface
        for name, surface in sorted(case.surfaces.items())
        if json.dumps(name, ensure_ascii=False) in rest
    }
    return case.model_copy(update={"surfaces": used})
