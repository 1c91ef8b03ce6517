"""What an officer in the yard can read from one side of the house."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel

from fireground.exercise.phrases import Phrase, reporting
from fireground.exercise.places import place_at, side_of
from fireground.exercise.scene import Scene
from fireground.fire.playback.outflow import EAVES, ROOF
from fireground.fire.storage.frames import FLAME_KW_M3, LUMINOUS_C
from fireground.scenario.house import OUTSIDE, SIDES, Opening

HEAVY_SMOKE_G_S, LIGHT_SMOKE_G_S = 1.0, 0.01
"""Of soot, from one side. The first is about what a door gives with a room alight behind it."""
_EAVES_SEEN = 0.5
"""The share of the attic's smoke that can be seen from any one side."""
_BLACKENED_C, _WARM_C = 200, 60
_SEE_IN_M = 3.0
_PLAINLY_HOTTER = 1.15
"""The rise in one room's heat, over that in the next hottest, which an officer could tell apart."""


class Showing(BaseModel):
    """What comes from the doors and windows of one side."""

    most: Literal["nothing", "light_smoke", "heavy_smoke", "fire"]
    fire_from: tuple[str, ...] = ()
    rising_from: str | None = None
    """Seen from the street: another side, whose smoke stands over the roof."""

    def phrase(self) -> Phrase:
        shown = reporting("showing", most=self.most, fire_from=self.fire_from)
        if self.rising_from:
            return reporting("smoke_rising", showing=shown, side=self.rising_from)
        return shown


def showing(scene: Scene, side: str) -> Showing:
    ways = (way.id for way in _openings_on(scene, side) if _shows_flame(scene, way))
    if fire := (*_alight_outdoors(scene, side), *ways):
        return Showing(most="fire", fire_from=fire)
    soot = sum(_smoke_on(scene, side).values())
    if side == "side_a" and soot <= HEAVY_SMOKE_G_S:
        others = {other: sum(_smoke_on(scene, other).values()) for other in SIDES}
        if others[worst := max(others, key=others.__getitem__)] > HEAVY_SMOKE_G_S + soot:
            return Showing(most="heavy_smoke", rising_from=worst)
    if soot > LIGHT_SMOKE_G_S:
        return Showing(most="heavy_smoke" if soot > HEAVY_SMOKE_G_S else "light_smoke")
    return Showing(most="nothing")


def seen_from(scene: Scene, side: str) -> tuple[Phrase, ...]:
    harmed = (n.as_seen() for n in scene.exposures.on(side) if n.state != "sound")
    return (showing(scene, side).phrase(), *harmed)


def read_side(scene: Scene, side: str) -> tuple[Phrase, ...]:
    """What comes out and from where, what can be seen through the glass, and the neighbours."""
    shown, ways = showing(scene, side), _openings_on(scene, side)
    first, *neighbours = seen_from(scene, side)
    if shown.most in ("light_smoke", "heavy_smoke") and not shown.rising_from:
        smoke = _smoke_on(scene, side)
        eaves_g_s = smoke.pop(EAVES)
        worst = max(smoke, key=smoke.__getitem__, default=None)
        if worst and smoke[worst] > LIGHT_SMOKE_G_S:
            first = reporting(
                "smoke_from", showing=first, place=worst, open=scene.openings.is_open(worst)
            )
        # The roof line looks the same from every side, so it is reported from the front alone.
        if side == "side_a" and eaves_g_s > max([LIGHT_SMOKE_G_S, *smoke.values()]):
            first = reporting("smoke_at_eaves", showing=first)
    looks: dict[str, list[str]] = {}
    for way in (way for way in ways if way.traits.glazed and way.id not in shown.fire_from):
        looks.setdefault(_through_glass(scene, way), []).append(way.id)
    windows = (
        reporting("windows", look=look, places=tuple(names)) for look, names in looks.items()
    )
    return (first, *windows, *neighbours)


def plainly_alight(scene: Scene, side: str) -> set[str]:
    """The rooms and outdoor places that anyone who looks at this side can tell are burning."""
    rooms = (
        way.room
        for way in _openings_on(scene, side)
        if _shows_flame(scene, way)
        or (way.traits.glazed and _through_glass(scene, way) in ("glow", "hot"))
    )
    return {*rooms, *_alight_outdoors(scene, side)}


def signs_of_fire(scene: Scene, side: str) -> dict[str, float]:
    """By opening, how hot it seems. A thermal imager reads a door as well as a window."""
    ambient_c = scene.case.ambient_c
    return {
        way.id: scene.conditions.mean(way.room, "temperature") - ambient_c
        for way in _openings_on(scene, side)
    }


def where_fire_seems(scene: Scene, signs: dict[str, float]) -> Phrase:
    """From the walls alone, so a fire in a room with no window is put in the wrong one, or none."""
    for side in SIDES:
        if outdoors := _alight_outdoors(scene, side):
            return reporting("seat_outdoors", place=outdoors[0], side=side)
    ways = scene.house.openings
    ranked = sorted(signs, key=lambda name: -signs[name])
    if not ranked or signs[ranked[0]] < _WARM_C - scene.case.ambient_c:
        return reporting("seat_unknown")
    hottest = ways[ranked[0]]
    alike = (ways[n].room for n in ranked if signs[n] * _PLAINLY_HOTTER > signs[hottest.id])
    return reporting(
        "seat",
        rooms=tuple(dict.fromkeys(alike))[:2],
        side=side_of(hottest),
        upstairs=scene.house.is_upstairs(hottest),
    )


def _openings_on(scene: Scene, side: str) -> list[Opening]:
    outer = (
        way for way in scene.house.openings.values() if way.traits.closes_wall and way.exterior
    )
    return [way for way in outer if side_of(way) == side]


def _smoke_on(scene: Scene, side: str) -> dict[str, float]:
    """The grams of soot a second from each door and window of a side, and from the eaves."""
    leaving = {name: each.soot_g_s for name, each in scene.conditions.outflows.items()}
    ways = {way.id: leaving.get(way.id, 0.0) for way in _openings_on(scene, side)}
    # Hot smoke from a gable's vent rises over the roof, where it is seen from every side.
    gables = (way.id for way in scene.house.openings.values() if not way.traits.serves_rooms)
    hot = (
        n for n in gables if n in leaving and scene.conditions.outflows[n].temperature_c > _WARM_C
    )
    return ways | {EAVES: _EAVES_SEEN * sum(leaving.get(n, 0.0) for n in (EAVES, ROOF, *hot))}


def _alight_outdoors(scene: Scene, side: str) -> tuple[str, ...]:
    """The porches, decks and things in the yard that are burning on this side."""
    return tuple(
        place
        for place, items in scene.scenario.outdoor_fuel().items()
        if place_at(scene.house, scene.places[place].spot) == side
        and any(_has_flame(scene, f.bounds.low, np.add(f.bounds.high, (0, 0, 1))) for f in items)
    )


def _shows_flame(scene: Scene, way: Opening) -> bool:
    low, high = np.array(way.bounds.low), np.add(way.bounds.high, (0, 0, 0.4))
    near_and_far = [way.toward(OUTSIDE, out)[way.across] for out in (0.1, 0.7)]
    low[way.across], high[way.across] = sorted(near_and_far)
    return _has_flame(scene, low, high, by_glow=scene.openings.is_open(way.id))


def _has_flame(scene: Scene, low: ArrayLike, high: ArrayLike, by_glow: bool = False) -> bool:
    """`by_glow` counts gas that is hot enough for the view to draw it as flame."""
    grid, frame = scene.case.grid, scene.conditions.frame
    first, last = np.ceil(grid.index(low)).clip(0).astype(int), grid.index(high).astype(int)
    outside = tuple(map(slice, first, last + 1))
    burns = frame.field("hrrpuv", outside).max(initial=0) > FLAME_KW_M3
    glows = frame.field("temperature", outside).max(initial=0) > LUMINOUS_C
    return bool(burns or (by_glow and glows))


def _through_glass(scene: Scene, window: Opening) -> str:
    air, alight = scene.conditions.room(window.room), scene.conditions.flame_in(window.room)
    if alight and air.temperature_c > _WARM_C:
        return "glow"
    if air.temperature_c > _BLACKENED_C:
        return "hot"
    if air.visibility_m > _SEE_IN_M:
        return "clear"
    return "warm" if air.temperature_c > _WARM_C else "smoke"
