"""From what a user asks for to the code of a drill."""

import json
import zlib

from fireground.drills.generator.choices import Building, Difficulty, Lesson
from fireground.drills.generator.code import HOUSE_MARKS, DrillCode
from fireground.drills.generator.dice import Dice
from fireground.drills.generator.origin import close_sides
from fireground.scenario.scenario import Scenario, ScenarioFolder


def code_for(
    seed: int,
    building: Building | None = None,
    lesson: Lesson | None = None,
    difficulty: Difficulty | None = None,
    own: ScenarioFolder | None = None,
) -> DrillCode:
    """Whatever was not asked for is left to the seed."""
    lessons = [each for each in Lesson if not own or can_teach(own.scenario, each)]
    usual = (Difficulty.EASY, Difficulty.NORMAL, Difficulty.NORMAL, Difficulty.HARD)
    difficulty = difficulty or Dice(seed, "difficulty").pick(usual)
    kind = mark_of(own.scenario) if own else building or _any_building(seed, difficulty)
    return DrillCode(seed, kind, lesson or Dice(seed, "lesson").pick(lessons), difficulty)


def _any_building(seed: int, difficulty: Difficulty) -> Building:
    """An apartment house, with its many homes and companies, is never an easy drill."""
    kind = Dice(seed, "building").pick(list(Building))
    if kind is Building.APARTMENTS and difficulty is Difficulty.EASY:
        return Dice(seed, "easy building").pick([each for each in Building if each is not kind])
    return kind


def can_teach(own: Scenario, lesson: Lesson) -> bool:
    return lesson is not Lesson.EXPOSURES or bool(close_sides(own) or own.house.dwellings)


def mark_of(own: Scenario) -> int:
    """It changes with what a drill keeps of a house, so that a code cannot give another drill."""
    house, kept = own.house, {"fuel", "units", "neighbours", "yard"}
    parts = {"rooms": house.rooms} | {
        "openings": {name: way.bounds for name, way in house.openings.items()},
        "furniture": {name: item.bounds for name, item in house.furniture.items()},
    }
    shapes = {
        f"{kind} {name}": [round(1000 * edge) for edge in (*box.low, *box.high)]
        for kind, boxes in parts.items()
        for name, box in boxes.items()
    }
    facts = [shapes, own.spec.model_dump(mode="json", include=kept, exclude_defaults=True)]
    return zlib.crc32(json.dumps(facts, sort_keys=True).encode()) % HOUSE_MARKS
