"""Making an exam: trying variants on the reference officer until enough of them are alike."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import tomlkit

from fireground.drills.exams.exam import EXAM_FILE, Exam, Variant
from fireground.drills.exams.trial import Files, Trial, sit, write_files
from fireground.drills.exams.variation import Variation, Variations, varied
from fireground.errors import InputError
from fireground.exercise.places import label
from fireground.files import replacing
from fireground.scenario.construction.finishes import COLOURS
from fireground.scenario.scenario import SCENARIO_FILE, Scenario, ScenarioFolder
from fireground.scenario.wavefront import mtl_text, obj_text

SPREAD_PCT = 5
"""The most by which the reference officer's marks on two variants may differ."""
WATER_SPREAD_S = 30
"""The same for its first water. Every variant has the one par time, so each must leave a candidate
about as much to spare."""
_TRIES_EACH, _SPARE_TRIES = 3, 4
_GLANCE_S = 0.5
"""A wait with no end would not notice that the launcher had asked this process to stop."""
_OWN_SETTINGS = ("rubric.toml", "operations.toml", "vocabulary.toml")


@dataclass(frozen=True)
class Tried:
    """One variation, and how it turned out."""

    variation: Variation
    trial: Trial


class Calibration:
    """The search for one exam's variants. Its result does not depend on who does the work."""

    def __init__(self, folder: ScenarioFolder, candidates: int, seed: int) -> None:
        self._folder, self._wanted, self._seed = folder, candidates, seed
        self._variations = Variations(folder.scenario, seed)
        self._fire_rooms = min(2, candidates, len(self._variations.seats))
        self._most = _TRIES_EACH * candidates + _SPARE_TRIES
        self.tried: list[Tried] = []
        self.chosen: list[Tried] = []

    @property
    def is_complete(self) -> bool:
        return len(self.chosen) == self._wanted and _rooms_in(self.chosen) >= self._fire_rooms

    def search(self, workers: Executor, advance: Callable[[int, int], None]) -> None:
        """`advance` is told how many have been tried, and how many have been begun.

        If the search is cut short, `chosen` holds the best of those that had been tried.
        """
        while not self.is_complete and (left := self._most - len(self.tried)):
            count = min(left, max(1, self._wanted - len(self.chosen)))
            round_ = [self._variations.propose() for _ in range(count)]
            sitting = {workers.submit(sit, self._files(v, "Exam variant")): v for v in round_}
            trials: dict[Future[Trial], Trial] = {}
            try:
                advance(len(self.tried), begun := len(self.tried) + count)
                while pending := sitting.keys() - trials.keys():
                    for future in wait(pending, _GLANCE_S, FIRST_COMPLETED).done:
                        trials[future] = _trial_of(future)
                        advance(len(self.tried) + len(trials), begun)
            finally:
                fresh = [Tried(v, trials[each]) for each, v in sitting.items() if each in trials]
                self.tried += fresh
                self.chosen = _most_alike(self.tried, self._wanted, self._fire_rooms)
            for misfit in (each for each in fresh if each not in self.chosen):
                self._variations.avoid(misfit.variation)

    def why_left_out(self) -> Counter[str]:
        """How many were not used, for each reason."""
        rules = self.chosen[0].trial.rules if self.chosen else frozenset()

        def why(trial: Trial) -> str:
            if trial.unfit:
                return f"The reference officer did not pass. {trial.unfit}"
            if trial.rules != rules:
                return (
                    f"These rules were not alike in play: {', '.join(sorted(trial.rules ^ rules))}."
                )
            if any(abs(trial.water_s - c.trial.water_s) > WATER_SPREAD_S for c in self.chosen):
                return "Water could be put on its fire much sooner or later than on the others."
            return "Its mark was too far from the others', or it was not needed."

        return Counter(why(each.trial) for each in self.tried if each not in self.chosen)

    def write(self, out: Path) -> Exam:
        """Until its own file is there, the folder is not taken for an exam."""
        scenario, variants = self._folder.scenario, {}
        for number, each in enumerate(self.chosen, start=1):
            name, variation = f"variant_{number:02}", each.variation
            room = scenario.house.furniture[variation.seat].place
            files = self._files(variation, f"Exam variant {number}: {label(room).lower()} fire")
            write_files({**files, **each.trial.fire}, out / name)
            variants[name] = Variant(
                fire_room=room,
                mirrored=variation.mirror,
                complication=variation.complication.kind if variation.complication else "",
                occupants={who: place for who, place, _ in variation.occupants},
                reference_percent=each.trial.percent,
                reference_deaths=each.trial.deaths,
                reference_water_s=round(each.trial.water_s),
            )
        exam = Exam(
            version=1,
            title=scenario.spec.title,
            seed=self._seed,
            ends_at_s=scenario.spec.judged_to_s,
            rules=tuple(sorted(self.chosen[0].trial.rules)),
            variants=variants,
        )
        with replacing(out / EXAM_FILE) as scratch:
            scratch.write_text(tomlkit.dumps(exam.model_dump(mode="json")), encoding="utf-8")
        return exam

    def _files(self, variation: Variation, title: str) -> Files:
        variant = varied(self._folder.scenario, variation)
        titled = replace(variant, spec=variant.spec.model_copy(update={"title": title}))
        own = (self._folder.path / name for name in _OWN_SETTINGS)
        return _as_files(titled) | {path.name: path.read_bytes() for path in own if path.exists()}


def _trial_of(future: Future[Trial]) -> Trial:
    if future.cancelled() or future.exception():
        cause = "it was cancelled" if future.cancelled() else repr(future.exception())
        raise InputError(f"A worker could not try a variant: {cause}.")
    return future.result()


def _as_files(scenario: Scenario) -> dict[str, bytes]:
    spec, parts = scenario.spec.model_dump(mode="json", exclude_none=True), scenario.house.parts
    spec["house"] |= {"file": "house.obj", "up": "y"}
    colours = {part.material: COLOURS[part.material] for part in parts if part.material in COLOURS}
    texts = {
        SCENARIO_FILE: tomlkit.dumps(spec),
        "house.obj": obj_text(parts, "house.mtl"),
        "house.mtl": mtl_text(colours),
    }
    return {name: text.encode() for name, text in texts.items()}


def _rooms_in(group: Sequence[Tried]) -> int:
    return len({each.variation.seat for each in group})


def _most_alike(tried: Sequence[Tried], wanted: int, fire_rooms: int) -> list[Tried]:
    """The largest set that was passed, under the same rules and with marks and times alike."""
    fit, groups = [each for each in tried if not each.trial.unfit], list[list[Tried]]()
    marks = dict.fromkeys((each.trial.rules, each.trial.percent) for each in fit)
    times = dict.fromkeys(each.trial.water_s for each in fit)
    for (rules, lowest), soonest_s in product(marks, times):
        group = [
            each
            for each in fit
            if each.trial.rules == rules
            and 0 <= round(each.trial.percent - lowest, 1) <= SPREAD_PCT
            and 0 <= each.trial.water_s - soonest_s <= WATER_SPREAD_S
        ]
        # Each fire room is dealt once before any is dealt again.
        seats = [each.variation.seat for each in group]
        turns = sorted(range(len(group)), key=lambda n: seats[:n].count(seats[n]))
        groups.append([group[n] for n in turns[:wanted]])
    return max(
        groups,
        key=lambda group: (_rooms_in(group) >= fire_rooms, len(group), _rooms_in(group)),
        default=[],
    )
