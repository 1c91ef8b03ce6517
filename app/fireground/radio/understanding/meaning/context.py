"""What the officer can take for granted: who is here, and what each unit is doing."""

from collections.abc import Collection

from fireground.exercise.orders import ALL, TEAM_LETTERS, Order, When
from fireground.exercise.scene import Scene
from fireground.exercise.tasks.steps.casualties import wanted
from fireground.exercise.tasks.steps.doors import staying_glazed, staying_locked
from fireground.exercise.tasks.task import TASKS
from fireground.exercise.world.people import Occupant
from fireground.radio.understanding.clauses import Clause, UnclearError
from fireground.scenario.scenario import Scenario

_LETTERS = {"engine": "E", "ladder": "L", "rescue": "R", "ambulance": "M", "chief": "B"}
_WORK_OF = {
    "attack_group": ("attack", "exterior_water"),
    "search_group": ("search", "veis"),
    "rescue_group": ("rescue",),
    "vent_group": ("vent_window", "vent_roof", "fan"),
    "water_group": ("supply",),
    "roof_division": ("vent_roof",),
}


class Context:
    """The fireground as it stands; or, with no scene, as it stands on arrival."""

    def __init__(self, scenario: Scenario, callable_: Collection[str], scene: Scene | None) -> None:
        self.scene, self._specs = scene, scenario.spec.units
        self._callable = callable_
        self.signs = {sign + team for sign in callable_ for team in ("", *TEAM_LETTERS)}
        sent = {sign: unit for sign, unit in self._specs.items() if not unit.on_call}
        self._sent = list(sent)
        self.own_crew = min(sent, key=lambda s: (sent[s].arrives_s, sent[s].kind != "engine"))
        """The crew that the first officer came with."""
        # "Truck 1" is the ladder company numbered 1, whatever letters the scenario gives it.
        self._by_kind = {
            _LETTERS[unit.kind] + sign[len(sign.rstrip("0123456789")) :]: sign
            for sign, unit in self._specs.items()
        }

    def known(self, said: str) -> str | None:
        sign = said if said in self.signs else self._by_kind.get(said)
        return sign if sign in self.signs else None

    def sign(self, said: str) -> str:
        if sign := self.known(said):
            return sign
        raise UnclearError(f"There is no unit {said}. Which of {', '.join(self._present())}?")

    def kind_of(self, said: str) -> str | None:
        """The kind of a unit that has yet to be sent for."""
        sign = said if said in self._specs else self._by_kind.get(said)
        return self._specs[sign].kind if sign and sign not in self._present() else None

    def is_a(self, kind: str, sign: str | None) -> bool:
        return sign in self._specs and self._specs[sign].kind == kind

    def on_call(self, kind: str) -> int:
        return sum(self.kind_of(sign) == kind for sign in self._specs)

    def called(self, clause: Clause, rit: str | None = None) -> tuple[str, ...]:
        """The units, or the division, that a clause names. `rit` was assigned in the same line."""
        if clause.has("unnamed"):
            raise UnclearError("Which unit?")
        if clause.has("due"):
            return tuple(self._due())
        if clause.has("all"):
            return (ALL,)
        if clause.has("role"):
            if not (team := [rit] if rit else self.doing("rit") or self._last_rit()):
                raise UnclearError("No one has been made RIT. Which unit?")
            return (team[0],)
        if (division := division_in(clause)) == "rescue_group" and clause.words[-1] == "rescue":
            # With no such group at work, "Command to Rescue" calls the rescue company.
            squads = tuple(sign for sign in self._present() if self.is_a("rescue", sign))
            formed = self.scene and division in self.scene.command.divisions
            if len(squads) == 1 and not (formed or self.doing("rescue")):
                return squads
        if division:
            return self._working_as(division)
        if letters := clause.value("kind"):
            alike = [s for s in self._present() if _LETTERS[self._specs[s].kind] == letters]
            if clause.has("next") and "first" not in clause.words:
                free = (s for s in alike if s != self.own_crew and not self.orders_of(s))
                alike = sorted(free, key=lambda sign: self._specs[sign].arrives_s)[:1]
            elif not alike and letters == _LETTERS["chief"]:
                # "Chief" is the only one that there is, even before it has come.
                alike = [s for s in self._callable if _LETTERS[self._specs[s].kind] == letters]
            if len(alike) != (2 if clause.has("both") else 1):
                raise UnclearError("Which unit?")
            return tuple(alike)
        signs, callers = clause.values("unit"), clause.after("caller")
        signs = signs[1:] if clause.has("caller_first") else signs[: len(signs) - len(callers)]
        return tuple(dict.fromkeys(map(self.sign, signs)))

    def orders_of(self, unit: str) -> list[Order]:
        crew = self.scene.crews.get(unit) if self.scene else None
        return [job.order for job in crew.jobs()] if crew else []

    def has_job(self, order: Order, anywhere: bool = False) -> bool:
        """Whether the unit already has this work, at the place that the order comes down to."""
        return bool(self.same_orders(order, anywhere))

    def same_orders(self, order: Order, anywhere: bool = False) -> list[Order]:
        """Those that the unit has for this work. With `anywhere`, no place means any place."""
        if not (self.scene and (crew := self.scene.crews.get(order.unit))):
            return []
        jobs = [job for job in crew.jobs() if job.order.task == order.task]
        if not jobs or (anywhere and not order.target):
            return [job.order for job in jobs]
        task, named = TASKS[order.task], self.scene.places.get(order.target or "")
        meant = {order.target, *(place.id for place in task.implied(self.scene, order.target))}
        if not named:
            meant |= {task.default, task.usual_target(self.scene)}
        return [job.order for job in jobs if job.place in meant or job.order.target == order.target]

    def doing(self, *tasks: str) -> list[str]:
        units = self.scene.crews if self.scene else ()
        return [u for u in units if any(order.task in tasks for order in self.orders_of(u))]

    def has_had(self, unit: str, task: str | None) -> bool:
        """Whether the unit has this work, or has finished it."""
        crew = self.scene.crews.get(unit) if self.scene else None
        return bool(crew and task and (task in crew.finished or unit in self.doing(task)))

    def lacks_roof_ladder(self) -> bool:
        if not (scene := self.scene):
            return False
        ladders = {*scene.openings.ladders, *(job.place for job in scene.ordered("ladder"))}
        return not ladders - scene.openings.windows

    def held_orders(self, unit: str) -> list[Order]:
        """Those that have yet to see what they wait for."""
        crew = self.scene.crews.get(unit) if self.scene else None
        return [job.order for job in crew.held] if crew else []

    def awaiting_word(self) -> set[str]:
        """The units that have an order which waits for the officer's word."""
        units = self.scene.crews if self.scene else ()
        return {u for u in units for order in self.held_orders(u) if order.when == When("word")}

    def is_locked_up(self) -> bool:
        if not (scene := self.scene):
            return False
        openings = scene.openings
        return not (
            openings.entrances - staying_locked(scene) or openings.windows - staying_glazed(scene)
        )

    def is_shut(self) -> bool:
        """Whether no way in has been made yet, as none has on arrival."""
        return self.scene is None or self.is_locked_up()

    def running_fan(self) -> str | None:
        fans = self.scene.openings.fans if self.scene else {}
        return next((door for door, running in fans.items() if running), None)

    def is_defensive(self) -> bool:
        return self.scene is not None and self.scene.command.strategy == "defensive"

    def inside(self) -> list[str]:
        crews = self.scene.crews.values() if self.scene else ()
        return [crew.id for crew in crews if crew.inside_s]

    def in_trouble(self) -> list[str]:
        crews = self.scene.crews.values() if self.scene else ()
        return [crew.id for crew in crews if any(m.rescued_s is None for m in crew.down)]

    def victims_rooms(self) -> list[str]:
        """Where people have been reported or found, which need not be where they are."""
        people = wanted(self.scene) if self.scene else []
        rooms = (
            p.reported_in if isinstance(p, Occupant) and not p.found else p.space for p in people
        )
        return list(filter(None, rooms))

    def _present(self) -> list[str]:
        return [s for s in self.scene.crews if s in self._specs] if self.scene else self._sent

    def _due(self) -> list[str]:
        if self.scene:
            due = [crew.id for crew in self.scene.crews.values() if not crew.on_scene]
        else:
            due = [sign for sign in self._sent if self._specs[sign].arrives_s]
        if not due:
            raise UnclearError("No unit is on its way. Which unit?")
        return due

    def _last_rit(self) -> list[str]:
        """A team that has gone in for someone is still called RIT."""
        events = reversed(self.scene.events if self.scene else [])
        return [event.unit for event in events if event.kind == "rit_ready"]

    def _working_as(self, division: str) -> tuple[str, ...]:
        """An officer calls "fire attack" whether or not a group of that name was formed."""
        if not self.scene or division in self.scene.command.divisions:
            return (division,)
        if division == "division_1":
            return tuple(self.inside()) or (division,)
        return tuple(self.doing(*_WORK_OF.get(division, ()))) or (division,)


def division_in(clause: Clause) -> str | None:
    if clause.has("lettered"):
        return f"division_{clause.values('side')[0][-1]}"
    return clause.value("division")
