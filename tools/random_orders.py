"""Give crews random orders, and check every tick: python tools/random_orders.py --help

It stops at the first crash, crew that is stuck unheard, hose beyond its length, or other broken
rule. The scenario needs baked fire. tests/exercise/test_invariants.py runs a little of the same.
"""

import math
import random
import time
from collections import Counter
from typing import get_args

import typer

from fireground.exercise import events
from fireground.exercise.command.announcements import ANNOUNCEMENTS
from fireground.exercise.crews.crew import Crew
from fireground.exercise.crews.driving import fan_bounds
from fireground.exercise.navigation.paths import length
from fireground.exercise.operations import TICKS_A_SECOND
from fireground.exercise.orders import ALL, COMMAND, DIVISIONS, Awaited, Order, When
from fireground.exercise.scene import Scene
from fireground.exercise.tasks.task import TASKS, orderable_tasks
from fireground.exercise.world.people import Firefighter
from fireground.fire.playback.source import Fire
from fireground.fire.storage.tree import Tree
from fireground.radio.exercise import RadioExercise
from fireground.scenario.injects import Inject
from fireground.scenario.scenario import ScenarioFolder
from fireground.scenario.shapes import Point3

ORDERS_A_ROUND, ORDERS_S, AFTER_S = 1000, 400, 130
FIRST_WORD_S, NEXT_WORD_S = 60, 125
LONGEST_STRIDE_M = 0.151
OPENING = ("L1 force_door back_door", "E1 stretch", "E2 supply")
"""Without a way in and water, most random orders would only be refused."""
SURPRISES = ("mayday", "hose_bursts", "victim_reported", "window_fails", "collapse", "hydrant_dead")


def random_order(scene: Scene, chance: random.Random) -> Order:
    signs = [*scene.scenario.spec.units, "L1B"]
    name = chance.choice([*orderable_tasks(), *orderable_tasks(), *ANNOUNCEMENTS])
    if kind := ANNOUNCEMENTS.get(name):
        units = tuple(chance.sample(signs, min(kind.most_units, chance.randrange(3))))
        if kind.choices:
            return Order(COMMAND, name, chance.choice(kind.choices), units=units)
        return Order(COMMAND, name, units[0] if units else None)
    task = TASKS[name]
    # Orders that end others' work go mostly to the idle, or nothing would ever be finished.
    if (task.interrupts or task.cuts_in or name == "cancel") and chance.random() < 0.9:
        idle = [crew.id for crew in scene.crews.values() if not crew.queue()]
        if not idle:
            return Order(chance.choice(signs), "report")
        unit = chance.choice(idle)
    else:
        unit = chance.choice(
            [*scene.crews, *scene.crews, *signs, ALL, *scene.command.divisions, DIVISIONS[0]]
        )
    places = [place.id for place in scene.places.values() if place.kind in task.done_at]
    others = signs if task.done_to_a_unit else list(orderable_tasks()) if name == "cancel" else []
    targets = [*places, *others, chance.choice(list(scene.places))]
    return Order(
        unit,
        name,
        chance.choice(targets) if chance.random() < 0.7 else None,
        when=random_condition(scene, chance, signs) if chance.random() < 0.1 else None,
        size="2.5" if task.pulls_line and chance.random() < 0.3 else None,
        engine=chance.choice(signs) if task.pulls_line and chance.random() < 0.1 else None,
    )


def random_condition(scene: Scene, chance: random.Random, signs: list[str]) -> When:
    kind: Awaited = chance.choice(get_args(Awaited))
    if kind == "open":
        return When(kind, place=chance.choice([None, *sorted(scene.openings.entrances)]))
    unit = None if kind in ("word", "knocked_down") else chance.choice([None, *signs])
    return When(kind, unit, task=chance.choice([None, "stretch"]) if kind == "done" else None)


class Watcher:
    """Checks the rules of the world after each tick. It trusts none of the crews' own timers."""

    def __init__(self, exercise: RadioExercise) -> None:
        self._exercise, self._scene = exercise, exercise.scene
        self._were: dict[Firefighter, Point3] = {}
        self._still: dict[Crew, tuple[object, float]] = {}
        self._spoke_s: dict[str, float] = {}
        self._heard = 0
        self._air = (0, 0.0)

    def check(self) -> None:
        self._check_people()
        self._check_hose()
        self._check_air()
        if self._scene.ticks % TICKS_A_SECOND == 0:
            self._check_water()
            self._check_silence()

    def _check_people(self) -> None:
        scene, were, self._were = self._scene, self._were, {}
        for crew in (crew for crew in scene.crews.values() if not crew.aboard):
            for member in crew.members:
                self._were[member] = member.at
                stride = math.dist(were.get(member, member.at), member.at)
                assert stride <= LONGEST_STRIDE_M, f"{crew.id} jumped {stride:.2f} m"
                if stride and not (member.aloft or member.climbing):
                    cell = scene.ground.cell_at(member.at)
                    # Apparatus claims its place before it gets there, and people then walk off it.
                    in_street = member.at[1] < scene.scenario.spec.yard.command_post_m[1] + 2
                    # So does a fan that is set down at someone's feet.
                    fans = map(fan_bounds, scene.openings.fan_spots.values())
                    off_a_fan = any(fan.covers(*were[member][:2]) for fan in fans)
                    is_clear = in_street or off_a_fan or not scene.ground.blocked[cell]
                    assert is_clear, f"{crew.id} is in a wall"
                    door = scene.ground.thresholds.get(cell, "")
                    is_shut = door in scene.case.closures and not scene.openings.is_open(door)
                    assert not is_shut, f"{crew.id} walked through {door}"

    def _check_hose(self) -> None:
        scene = self._scene
        for line in (crew.line for crew in scene.crews.values() if crew.line and crew.line.carrier):
            assert length(line.path) <= line.length_m, "a line is longer than its hose"
        if scene.ticks % (10 * TICKS_A_SECOND) == 0:
            status = self._exercise.status()
            shown = [*(u.line for u in status.units), *(a.supply for a in status.apparatus)]
            for hose in filter(None, [*shown, *status.loose_lines]):
                assert length(hose.path) <= (hose.length_m or 0), "a hose is drawn too long"

    def _check_air(self) -> None:
        """Only a unit that arrives brings more."""
        crews, full_l = self._scene.crews.values(), self._scene.operations.air.cylinder_l
        arrived = len({crew.company for crew in crews if crew.on_scene})
        litres = sum(c.spare_cylinders * full_l + sum(m.air_l for m in c.members) for c in crews)
        assert arrived > self._air[0] or litres <= self._air[1] + 1e-6, "air came from nowhere"
        self._air = (arrived, litres)

    def _check_water(self) -> None:
        water = self._scene.water
        tanks_l = [pump.tank_l for pump in water.pumps.values()]
        full_l = sum(pump.full_l for pump in water.pumps.values())
        assert min(tanks_l) >= 0
        assert math.isclose(sum(tanks_l) + water.flowed_l - water.drawn_l, full_l), "water leaked"

    def _check_silence(self) -> None:
        scene = self._scene
        for event in (*scene.events[self._heard :], *scene.command.unsaid):
            if isinstance(event, events.HeldUp):
                self._spoke_s[event.unit] = scene.t
        self._heard = len(scene.events)
        for crew in scene.crews.values():
            state = (crew.job, crew.progress, crew.apparatus.at, [m.at for m in crew.members])
            at_work = crew.nozzle or (crew.task and TASKS[crew.task].stands_by and not crew.needs)
            is_waiting = crew.members and (crew.job or crew.inside_s) and not at_work
            if not is_waiting or crew not in self._still or self._still[crew][0] != state:
                self._still[crew] = (state, scene.t)
            since_s, spoke_s = self._still[crew][1], self._spoke_s.get(crew.id, -math.inf)
            due_s = spoke_s + NEXT_WORD_S if spoke_s >= since_s else since_s + FIRST_WORD_S
            assert scene.t <= due_s, f"{crew.id} is stuck unheard, at {crew.activity.key}"


def play_round(exercise: RadioExercise, seed: int, count: int, orders_s: int = ORDERS_S) -> None:
    """Raises AssertionError if a rule is broken."""
    scene, chance, watcher = exercise.scene, random.Random(seed), Watcher(exercise)
    due = Counter(chance.choices(range(orders_s * TICKS_A_SECOND), k=count))
    surprises = {
        chance.randrange(orders_s * TICKS_A_SECOND): kind for kind in chance.sample(SURPRISES, 3)
    }
    for text in OPENING:
        exercise.order(text)
    while scene.t < orders_s + AFTER_S:
        for _ in range(due[scene.ticks]):
            order = random_order(scene, chance)
            # Hashing the state is slow, so only some refusals are checked for side effects.
            before = exercise.state.now() if chance.random() < 0.05 else None
            # By way of its words, so that the plain form is tried too.
            heard = exercise.radio.understand(str(order))
            if exercise.transmit(heard) and before and len(heard.orders) < 2:
                after = exercise.state.now()
                assert before | {"events": after["events"]} == after, f"{order} changed something"
        if kind := surprises.get(scene.ticks):
            exercise.inject(Inject(kind=kind))
        exercise.tick()
        watcher.check()
    assert all(entry.text for entry in exercise.log)


def main(count: int = 20_000, scenario: str = "ranch", first_seed: int = 0) -> None:
    folder, began = ScenarioFolder(scenario), time.process_time()
    tree, kinds, done = Tree.of(folder), Counter[str](), Counter[str]()
    for seed in range(first_seed, first_seed + math.ceil(count / ORDERS_A_ROUND)):
        exercise = RadioExercise(folder, Fire(tree, folder.scenario.house, solve=False), seed)
        print(f"Seed {seed}", end="\r", flush=True)
        play_round(exercise, seed, min(count, ORDERS_A_ROUND))
        kinds.update(event.kind for event in exercise.events)
        done.update(e.task for e in exercise.events if isinstance(e, events.TaskDone))
    print(
        f"{count:,} orders broke no rule, in {time.process_time() - began:.0f} s of processor time."
    )
    print("Events:", ", ".join(f"{kind} {times}" for kind, times in kinds.most_common()))
    print("Tasks done:", ", ".join(f"{task} {times}" for task, times in done.most_common()))


if __name__ == "__main__":
    typer.run(main)
