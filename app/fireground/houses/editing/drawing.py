"""A scenario while it is being drawn: its values, the way back from each change, and its folder."""

import shutil
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from pydantic import ValidationError

from fireground.errors import InputError
from fireground.files import read_text, shipped
from fireground.houses.checks.faults import plan_faults
from fireground.houses.checks.omissions import OMISSIONS_FILE
from fireground.houses.editing.cell_size import live_cell_m
from fireground.houses.editing.documents import PLAN_HEADING, merge, plan_values
from fireground.houses.editing.names import fresh
from fireground.houses.editing.saving import load_plan, require_unused, save_scenario
from fireground.houses.editing.starter import TEMPLATE, surroundings
from fireground.scenario.plan import PLAN_FILE, Plan
from fireground.scenario.scenario import SCENARIO_FILE, ScenarioFolder
from fireground.scenario.shapes import Rect
from fireground.scenario.spec import SCENARIO_VERSION, ScenarioSpec
from fireground.settings import SettingsFile, in_plain_words

Values = dict[str, Any]
USUAL_HOUSE: Rect = (0.1, 12.1, 0.1, 8.1)
_IN_PLAN = ("rooms", "openings", "stairs", "furniture", "decks", "fences", "pictures")
_MOST_STEPS = 200
_ANY_FUEL = {"any": {"material": "wood", "peak_kw": 1, "growth_s": 1, "mass_kg": 1}}
"""It stands in for the fuel of a house that has none yet, so that all else can be checked."""


class Thing(NamedTuple):
    """One item of a drawing, known by its table and its name."""

    table: str
    name: str


class State(NamedTuple):
    """The values of a drawing's two files, at one step of its history."""

    plan: Values
    spec: Values


class Drawing:
    """A scenario open in the editor, with its history of changes.

    It holds plain values, since a house that is half drawn is not yet a scenario.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = self._origin = folder
        self._is_new = folder is None
        self.pictures: dict[str, Path] = {}
        """Where each picture's file is now."""
        self._saved = State({}, tomllib.loads(TEMPLATE))
        if folder is None:
            spec = deepcopy(self._saved.spec) | {"title": "My house"} | surroundings(USUAL_HOUSE)
            self.state = State({"version": 1, "roof_shape": "gable", "ridge": "along"}, spec)
        else:
            if not (folder / PLAN_FILE).is_file():
                raise InputError(
                    f"{folder} has no {PLAN_FILE} to edit. "
                    "Make one from its house with: fireground new DIR --house FILE"
                )
            file = SettingsFile(folder / SCENARIO_FILE, ScenarioSpec, SCENARIO_VERSION)
            spec = file.value.model_dump(mode="json", exclude_unset=True)
            self._saved = State(plan_values(load_plan(folder)), spec)
            self.state = deepcopy(self._saved)
            self.pictures = {p["file"]: folder / p["file"] for p in self.table("pictures").values()}
            if shipped("fds_cases").resolve() in folder.resolve().parents:
                self.folder = None
        for key in (*_IN_PLAN, "fuel", "occupants", "neighbours", "house"):
            self.table(key)
        self._kept = deepcopy(self.state)
        self._undone: list[State] = []
        self._done: list[State] = []
        self._in_step = False

    @property
    def unsaved(self) -> bool:
        return self.state != self._kept

    @property
    def plan(self) -> Plan:
        if not self.table("rooms"):
            raise InputError("Draw a room first.")
        return Plan.model_validate(self.state.plan)

    def table(self, key: str) -> Values:
        values = self.state.plan if key in _IN_PLAN else self.state.spec
        return values.setdefault(key, {})

    def values(self, thing: Thing) -> Values:
        return self.table(thing.table)[thing.name]

    def add(self, table: str, wanted: str, values: Values) -> Thing:
        name = fresh(wanted, self.names())
        self.table(table)[name] = values
        return Thing(table, name)

    def names(self) -> set[str]:
        return {name for key in (*_IN_PLAN, "occupants", "neighbours") for name in self.table(key)}

    @contextmanager
    def step(self) -> Iterator[None]:
        """One change that can be undone. One that would spoil the plan is refused whole.

        Steps within a step are part of it.
        """
        if self._in_step:
            yield
            return
        before, self._in_step = deepcopy(self.state), True
        try:
            yield
            self._check()
            self._follow_size(before)
        except ValidationError as error:
            self.state, first = before, error.errors()[0]
            keys = [key for key in first["loc"] if isinstance(key, str) and key != "[key]"]
            raise InputError(": ".join([*keys[-1:], in_plain_words(first)])) from None
        except InputError:
            self.state = before
            raise
        finally:
            self._in_step = False
        if self.state != before:
            self._done, self._undone = [*self._done[-_MOST_STEPS:], before], []

    def undo(self) -> None:
        self._restore(self._done, self._undone)

    def redo(self) -> None:
        self._restore(self._undone, self._done)

    def save(self, new_folder: Path | None = None) -> ScenarioFolder:
        """Only what was changed here is written, into the files as they now are."""
        if not (folder := new_folder or self.folder):
            raise InputError("Choose a folder to save it in.")
        plan, origin = plan_values(self.plan), self._origin
        if self.state.spec["fire"]["seat"] not in self.table("fuel"):
            raise InputError("Nothing is on fire yet: place a sofa, a bed or a table.")
        texts = []
        for name, blank, before, after in zip(
            (PLAN_FILE, SCENARIO_FILE),
            (PLAN_HEADING, TEMPLATE),
            self._saved,
            (plan, self.state.spec),
            strict=True,
        ):
            try:
                document = tomlkit.parse(read_text(origin / name) if origin else blank)
            except tomlkit.exceptions.ParseError as error:
                raise InputError(f"{origin}/{name}:{error.line}: {error}") from None
            merge(document, before, after)
            texts.append(document.as_string())
        used = {picture["file"] for picture in self.table("pictures").values()}
        copies = {name: path for name, path in self.pictures.items() if name in used}
        if folder != origin:
            require_unused(folder)
            # The picture is marked from this list, so it has to be there first.
            if origin and (origin / OMISSIONS_FILE).is_file():
                copies[OMISSIONS_FILE] = origin / OMISSIONS_FILE
        saved = save_scenario(folder, texts[0], texts[1], copies)
        for path in origin.iterdir() if origin and folder != origin else ():
            if path.is_file() and not (folder / path.name).exists():
                shutil.copyfile(path, folder / path.name)
        self.folder = self._origin = folder
        self.pictures |= {name: folder / name for name in copies if name in used}
        self._saved, self._kept = State(plan, deepcopy(self.state.spec)), deepcopy(self.state)
        return saved

    def _follow_size(self, before: State) -> None:
        """The fire's cells grow with a new house, unless someone has chosen another size."""
        if self._is_new and self.state.plan != before.plan and self.table("rooms"):
            drawn = Plan.model_validate(before.plan) if before.plan.get("rooms") else None
            usual = live_cell_m(drawn) if drawn else self._saved.spec["fire"].get("cell_m")
            if self.table("fire").get("cell_m") == usual:
                self.table("fire")["cell_m"] = live_cell_m(self.plan)

    def _restore(self, source: list[State], target: list[State]) -> None:
        if source:
            target.append(self.state)
            self.state = source.pop()

    def _check(self) -> None:
        spec = self.state.spec
        unlit = {"fuel": _ANY_FUEL, "fire": spec["fire"] | {"seat": "any"}}
        ScenarioSpec.model_validate(spec if spec["fire"]["seat"] else spec | unlit)
        for keys, problem in plan_faults(self.plan) if self.table("rooms") else ():
            raise InputError(f"{keys[-1]}: {problem}")
