"""The fireground as it stands at this tick. Tasks read it and change it."""

import random
from collections.abc import Iterator

from fireground.exercise.command.post import CommandPost
from fireground.exercise.crews.crew import Crew, Job
from fireground.exercise.events import AnyEvent
from fireground.exercise.navigation.ground import Ground
from fireground.exercise.navigation.paths import Router
from fireground.exercise.navigation.street import Street
from fireground.exercise.operations import TICKS_A_SECOND, Operations
from fireground.exercise.places import find_places
from fireground.exercise.world.apparatus import Apparatus
from fireground.exercise.world.building import Building
from fireground.exercise.world.conditions import Conditions
from fireground.exercise.world.exposures import Exposures
from fireground.exercise.world.glazing import Glazing
from fireground.exercise.world.openings import Openings
from fireground.exercise.world.people import Firefighter, Occupant, Person
from fireground.exercise.world.water import Hose, Pump, Water
from fireground.fire.case.attic import all_streams
from fireground.fire.case.model import Case
from fireground.fire.case.streams import stream_rooms
from fireground.fire.storage.frames import Frame
from fireground.scenario.scenario import Scenario


class Scene:
    """Everything on the fireground, gathered from parts that each keep their own state."""

    def __init__(
        self, scenario: Scenario, operations: Operations, case: Case, frame: Frame, seed: int
    ) -> None:
        self.scenario, self.house, self.operations = scenario, scenario.house, operations
        self.case, self.streams, self.seed = case, all_streams(case), seed
        self._wetted = stream_rooms(self.house)
        self.ground, self.places = Ground(scenario), find_places(scenario)
        self.router = Router(self.ground)
        self.street = Street(scenario.spec.yard, operations.driving.staging_m)

        self.ticks = 0
        self.events: list[AnyEvent] = []
        self.wind_m_s = scenario.spec.fire.wind_m_s
        self.conditions = Conditions(case, self.house, frame)
        self.openings = Openings(scenario, self.tell)
        self.building = Building(self.house, case.seat, operations.damage)
        self.glazing = Glazing(case)
        self.exposures = Exposures(scenario.spec.neighbours, self.house, case, seed)
        self.occupants: list[Occupant] = []
        self.away: list[Occupant] = []
        """Those who are not at home, though a bystander will say that they are."""
        self.command = CommandPost()
        units = scenario.spec.units
        self.apparatus = {sign: Apparatus(sign, u.kind, u.parks_m) for sign, u in units.items()}
        self.water = Water(operations.water, units)
        self.crews: dict[str, Crew] = {}
        """Every unit that has been sent, and their teams."""
        for sign, unit in units.items():
            if not unit.on_call:
                self.send_for(sign)

    @property
    def t(self) -> float:
        return self.ticks / TICKS_A_SECOND

    @property
    def changes(self) -> int:
        """Counts the changes that could spoil a route, or open one."""
        return self.openings.changes + self.building.changes

    def chance(self, *about: object) -> random.Random:
        """Each matter has dice of its own, so one order more or less changes no other luck."""
        return random.Random(repr((self.seed + self.scenario.spec.luck, *about)))

    def tell(self, event: AnyEvent) -> None:
        self.events.append(event.model_copy(update={"t": self.t}))

    def mention(self, event: AnyEvent) -> None:
        """Tell something routine, which waits while the channel is for emergency traffic."""
        if self.t < self.command.clear_until_s:
            self.command.unsaid.append(event)
        else:
            self.tell(event)

    def clear_channel(self) -> None:
        self.command.clear_until_s = self.t + self.operations.radio.emergency_s

    def pump_of(self, crew: Crew) -> Pump:
        """The one that it draws on, or would."""
        pumps, outlet = self.water.pumps, crew.master_stream or crew.line
        return pumps[outlet.engine] if outlet else pumps.get(crew.company, self.water.attack_pump)

    def lines_from(self, engine: str) -> list[Hose]:
        held = (crew.line for crew in self.crews.values() if crew.line)
        return [line for line in (*held, *self.water.loose) if line.engine == engine]

    def wetted_by(self, crew: Crew) -> str | None:
        """The room that its water is going into, or the attic."""
        return self._wetted.get(crew.nozzle.stream or "") if crew.nozzle else None

    def send_for(self, sign: str) -> None:
        unit = self.scenario.spec.units[sign]
        self.crews[sign] = Crew(sign, self.apparatus[sign], unit, self.t + unit.arrives_s)

    def ordered(self, *tasks: str) -> Iterator[Job]:
        """Every unit's unfinished orders for these tasks."""
        return (j for crew in self.crews.values() for j in crew.jobs() if j.order.task in tasks)

    def firefighters_down(self) -> list[Firefighter]:
        """Those not yet rescued."""
        return [m for crew in self.crews.values() for m in crew.down if m.rescued_s is None]

    def reported(self) -> list[Occupant]:
        """Those said to be inside, truly or not, whom no one has brought out."""
        return [o for o in (*self.occupants, *self.away) if o.reported_in and o.rescued_s is None]

    def casualties(self) -> list[Person]:
        """Everyone who needs help or has had it, known to the officer or not."""
        return [*(m for crew in self.crews.values() for m in crew.down), *self.occupants]
