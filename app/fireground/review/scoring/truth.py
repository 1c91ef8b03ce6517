"""What a report says, set beside what could be seen and known when it was given."""

from collections.abc import Iterator

from fireground.exercise.claims import Claims, Showing
from fireground.exercise.events import OrderAccepted, VictimReported
from fireground.exercise.places import side_of, spoken
from fireground.exercise.samples import SHOWING_EVERY_S
from fireground.radio.phrasing.wording import Wording
from fireground.review.scoring.lookups import first, when
from fireground.review.scoring.queries import RecordQueries
from fireground.review.scoring.rule import listed
from fireground.scenario.house import SIDES

_RECALLED_S = 30
"""A report tells of what was seen a little before it, and flames come and go."""
_SEEMS_ALIGHT_SHARE = 0.8
"""Of the hottest room's heat. From outside, a room this hot cannot be told from that one."""
_SMOKY_M = 3.0
_BELOW, _ABOVE = ("basement", "cellar"), ("attic",)


def untruths(run: RecordQueries, report: OrderAccepted, since_s: float | None = None) -> list[str]:
    """A sentence for each thing that is wrong. `since_s` is when the looking began."""
    claims = report.claims or Claims()
    if not claims.parsed:
        return list(_by_a_few_words(run, report, claims)) if since_s is None else []
    from_s = max(0, when(report) - _RECALLED_S if since_s is None else since_s)
    wrong = (
        _about_building(run, claims),
        _about_showing(run, claims, from_s, report.t, is_arrival=since_s is None),
        _about_fire(run, claims, from_s, report.t),
        _about_occupants(run, claims, report.t),
    )
    return list(filter(None, (next(each, None) for each in wrong)))


def says_anything(claims: Claims | None) -> bool:
    if claims is None:
        return False
    where = claims.fire_in or claims.fire_sides or claims.fire_storey is not None
    building = claims.height_storeys or claims.basement is not None
    return bool(where or building or claims.showing or claims.working_fire or claims.occupants)


def _by_a_few_words(run: RecordQueries, report: OrderAccepted, claims: Claims) -> Iterator[str]:
    """All that older records hold."""
    sides = run.samples[int(report.t) // SHOWING_EVERY_S * SHOWING_EVERY_S].sides
    front, storeys = sides["side_a"], len(run.house.floors)
    if claims.storeys and storeys not in claims.storeys:
        yield f"The report had the number of storeys wrong: the house has {storeys}."
    if (
        (claims.nothing_showing and front.most != "nothing")
        or (claims.fire_showing and all(side.most != "fire" for side in sides.values()))
        or (front.most == "fire" and not claims.speaks_of_fire)
    ):
        showing = Wording({}).words(front.phrase())
        yield f"The report had the conditions wrong: there was {showing}."


def _storey_of(run: RecordQueries, room: str) -> int:
    floors = run.house.floors
    return 1 + floors.index(run.house.floor_of(room)) - floors.index(run.house.ground_floor_m)


def _about_building(run: RecordQueries, claims: Claims) -> Iterator[str]:
    storeys = [_storey_of(run, room) for room in run.house.rooms]
    height = claims.height_storeys
    # Some count a basement that shows, and a storey and a half may be called one or two.
    if height and all(abs(height - true) > 0.5 for true in (max(storeys), len(run.house.floors))):
        yield f"The report had the number of storeys wrong: the house has {max(storeys)}."
    if claims.basement is not None and claims.basement != (min(storeys) < 1):
        has = "has none" if claims.basement else "has one"
        yield f"The report was wrong about a basement: the house {has}."
    if claims.building == "commercial":
        yield "The report called a dwelling a commercial building."


def _about_showing(
    run: RecordQueries, claims: Claims, from_s: float, to_s: float, is_arrival: bool
) -> Iterator[str]:
    looks = [s.sides for s in run.samples[max(0, int(from_s) - SHOWING_EVERY_S) : int(to_s) + 1]]
    seen = {side: {look[side].most for look in looks if look} for side in SIDES}

    def was_seen(sign: Showing) -> bool:
        side = sign.side or ("side_a" if sign.what == "nothing" else None)
        # What leaves at the eaves is not kept, and goes with whatever leaves the walls.
        is_on_wall = side in seen and sign.source not in ("eaves", "roof")
        shown = seen[side] if side and is_on_wall else set().union(*seen.values())
        if sign.what == "smoke":
            rooms = run.samples[int(to_s)].rooms.values()
            behind_glass = any(air.visibility_m < _SMOKY_M for air in rooms)
            return bool(shown - {"nothing"}) or (behind_glass and not is_on_wall)
        if sign.what == "nothing" and sign.side in seen:
            # It is true of that wall, though smoke from another stands over it.
            shown = shown | {"nothing" for look in looks if look and look[sign.side].rising_from}
        return sign.what in shown or (sign.what == "fire" and _glows(run, sign.side, to_s))

    for sign in (sign for sign in claims.showing if not was_seen(sign)):
        where = f" on {spoken(sign.side)}" if sign.side else ""
        truth = "smoke or fire was" if sign.what == "nothing" else "none was"
        yield f"The report had {sign.what} showing{where}, when {truth}."
    of_fire = claims.speaks_of_fire or claims.working_fire or claims.fire_in or claims.fire_sides
    told = of_fire or any(sign.what == "fire" for sign in claims.showing)
    if is_arrival and seen["side_a"] == {"fire"} and not told:
        yield "The report did not speak of the fire that was showing at the front."


def _glows(run: RecordQueries, side: str | None, t: float) -> bool:
    """Whether a room in full flame could be seen through its glass, or the timbers are alight."""
    if run.samples[int(t)].unsafe:
        return True
    windows = (w for w in run.house.openings.values() if w.exterior and w.traits.glazed)
    rooms = {window.room for window in windows if side in (None, side_of(window))}
    return not rooms.isdisjoint(run.samples[int(t)].deadly)


def _about_fire(run: RecordQueries, claims: Claims, from_s: float, to_s: float) -> Iterator[str]:
    house, alight = run.house, {run.fire_room}
    for sample in run.samples[int(from_s) : int(to_s) + 1]:
        heat = {room: air.temperature_c for room, air in sample.rooms.items()}
        hottest = max(heat.values())
        alight |= {*sample.deadly, *(r for r in heat if heat[r] >= _SEEMS_ALIGHT_SHARE * hottest)}
    storeys = {_storey_of(run, room) for room in alight}
    truth = f"It was in {spoken(run.fire_place)}."
    if claims.fire_storey is not None and claims.fire_storey not in storeys:
        where = "in a basement" if claims.fire_storey < 1 else f"on floor {claims.fire_storey}"
        yield f"The report put the fire {where}. {truth}"
    for part in claims.fire_in:
        # "A bedroom" stands for any of bedroom_1, bedroom_2 and so on.
        named = {room for room in house.rooms if part in (room, room.rpartition("_")[0])}
        in_attic = part in _ABOVE and (
            run.samples[int(to_s)].unsafe or first(run.warnings, 0, to_s)
        )
        is_true = part == run.fire_place or named & alight
        if not (is_true or in_attic or (part in _BELOW and min(storeys) < 1)):
            yield f"The report put the fire in {spoken(part)}. {truth}"
    sides = {side for room in alight for side in _sides_of(run, room)}
    if sides and claims.fire_sides and sides.isdisjoint(claims.fire_sides):
        yield f"The report put the fire on {listed(map(spoken, claims.fire_sides))}. {truth}"


def _sides_of(run: RecordQueries, room: str) -> set[str]:
    """Those whose wall it lies against."""
    inner, outer = run.house.rooms[room], run.house.footprint
    gaps = {
        "side_a": inner.low[1] - outer.low[1],
        "side_b": inner.low[0] - outer.low[0],
        "side_c": outer.high[1] - inner.high[1],
        "side_d": outer.high[0] - inner.high[0],
    }
    ways = (w for w in run.house.openings.values() if w.exterior and not w.traits.in_roof)
    facing = {side_of(way) for way in ways if way.room == room}
    return facing | {side for side, gap_m in gaps.items() if gap_m < 1}


def _about_occupants(run: RecordQueries, claims: Claims, t: float) -> Iterator[str]:
    if claims.occupants != "out":
        return
    if first(run.events(VictimReported), 0, t) and run.known_rescue(t):
        yield "The report had everyone out, when someone had been reported inside."
    elif run.record.spec.occupants and run.unsearched(t):
        yield "The report had everyone out, which no one had said and no search had shown."
