"""The reference officer's eyes and ears: the only part of it that touches the exercise."""

import math
from dataclasses import replace

from fireground.drills.discovery import Discovery
from fireground.drills.officer.observation import Company, Observation, Sight, Way
from fireground.exercise.crews.sides import LIGHT_SMOKE_G_S, read_side
from fireground.exercise.places import side_of
from fireground.fire.playback.outflow import EAVES, ROOF
from fireground.fire.storage.frames import LUMINOUS_C
from fireground.radio.exercise import RadioExercise
from fireground.scenario.house import SIDES, House, Opening

_LOOKS_EVERY_S = 5


class Observer:
    """Stands at the command post, with the radio and the board."""

    def __init__(self, exercise: RadioExercise) -> None:
        self._exercise, scene = exercise, exercise.scene
        self._discovery, house = Discovery(scene), scene.house
        outer = (w for w in house.openings.values() if w.id in scene.places and w.exterior)
        self._outer = [way for way in outer if way.traits.closes_wall]
        self._ways = self._ways_as_known()
        self._sights: list[Sight] = []
        self._looked_s = -math.inf

    def observe(self) -> Observation:
        scene, house = self._exercise.scene, self._exercise.scene.house
        if self._discovery.update():
            self._ways = self._ways_as_known()
        if scene.t - self._looked_s >= _LOOKS_EVERY_S:
            self._look()
        units = scene.scenario.spec.units
        reported = house.rooms.keys() - self._discovery.unknown
        named = house.rooms.keys() & {way.room for way in self._ways}
        return Observation(
            storeys=max(house.storeys.values()),
            ways=self._ways,
            gaps_m=tuple(self._gaps_m().items()),
            companies=tuple((s, Company(u.kind, u.crew, u.on_call)) for s, u in units.items()),
            rooms=frozenset(reported | named),
            board=self._discovery.as_known(self._exercise.status()),
            heard=tuple(self._discovery.heard),
            sights=tuple(self._sights),
        )

    def _look(self) -> None:
        scene = self._exercise.scene
        self._looked_s, front = scene.t, read_side(scene, "side_a")
        above = filter(None, map(scene.conditions.outflows.get, (EAVES, ROOF)))
        heat_c = max((s.temperature_c for s in above if s.soot_g_s > LIGHT_SMOKE_G_S), default=0)
        sight = Sight(scene.t, front, heat_c > LUMINOUS_C)
        if not self._sights or replace(self._sights[-1], t=sight.t) != sight:
            self._sights.append(sight)

    def _ways_as_known(self) -> tuple[Way, ...]:
        house, unknown = self._exercise.scene.house, self._discovery.unknown
        return tuple(_as_seen(house, way, way.room not in unknown) for way in self._outer)

    def _gaps_m(self) -> dict[str, float]:
        scene, gaps = self._exercise.scene, {}
        walls = scene.house.footprint
        for side, outward in SIDES.items():
            for neighbour in scene.exposures.on(side)[:1]:
                axis = int(outward[1] != 0)
                low, high = (neighbour.spec.x_m, neighbour.spec.y_m)[axis]
                gaps[side] = max(low - walls.high[axis], walls.low[axis] - high)
        return gaps


def _as_seen(house: House, way: Opening, is_on_plan: bool) -> Way:
    is_known = is_on_plan or way.id.startswith(f"{way.room}_")
    return Way(
        id=way.id,
        is_door=not way.traits.glazed,
        side=side_of(way),
        storey=house.storey_of(way.room),
        needs_ladder=house.is_upstairs(way),
        room=way.room if is_known else f"behind {way.id}",
        along_m=float(way.bounds.centre[0]),
        width_m=float(way.bounds.size[1 - way.across]),
    )
