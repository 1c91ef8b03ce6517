"""What the reference officer does, most pressing first. It is model-written.

Each rule reads the worksheet, and yields the orders that it calls for now, the best first. No rule
remembers anything, so the officer can advise a trainee, or take over from one, at any moment.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from fireground.drills.officer import reports
from fireground.drills.officer.observation import Observation
from fireground.drills.officer.radio_log import last_s
from fireground.drills.officer.size_up import OVERHEAD_DOOR_M
from fireground.drills.officer.worksheet import (
    ENGINE,
    Worksheet,
    has_line,
    is_flowing,
    work_of,
)
from fireground.exercise import events
from fireground.exercise.orders import ALL, COMMAND, Order
from fireground.exercise.status import UnitStatus


@dataclass(frozen=True)
class Advice:
    """An order, and the reason for it."""

    order: Order
    why: str

    @property
    def words(self) -> str:
        return self.order.words or str(self.order)


Calls = Iterator[Advice]


def tell(unit: UnitStatus | str, task: str, target: str | None, why: str) -> Advice:
    return Advice(Order(unit if isinstance(unit, str) else unit.id, task, target), why)


def report(kind: str, words: str, why: str) -> Advice:
    return Advice(Order(COMMAND, kind, words=words), why)


def answer_a_mayday(w: Worksheet) -> Calls:
    if any(not mayday.answered for mayday in w.board.maydays):
        yield tell(COMMAND, "answer_mayday", None, "Answer a mayday before anything else.")
    called_s = max((mayday.since_s for mayday in w.board.maydays), default=None)
    if called_s is not None and not (w.doing("rescue") and last_s(w.given("rescue")) >= called_s):
        # The line on the fire is what keeps them alive, so it is the last to be taken.
        busy = sorted(w.crews, key=lambda unit: (is_flowing(unit), not unit.inside_s))
        for unit in (*w.doing("rit"), *w.free(), *busy):
            if unit.on_scene and w.strength(unit) > 1:
                yield tell(unit, "rescue", None, "Send a crew to the firefighter who is down.")


def stand_down_a_crew_that_had_a_casualty(w: Worksheet) -> Calls:
    for unit in w.had_a_casualty:
        if unit.line and not w.done("overhaul"):
            # The line is still needed, so its crew stays until another has taken it.
            for fresh in (u for u in w.hands(ENGINE) if not (u.line or w.doing("relieve"))):
                why = "That crew has had a member down. Have another take its line."
                yield tell(fresh, "relieve", unit.id, why)
        elif w.strength(unit):
            yield tell(unit, "rehab", None, "This crew has had a member down. Stand it down.")


def take_command(w: Worksheet) -> Calls:
    if not w.given("arrival_report"):
        why = "Give an arrival report: the building, what shows, and what you are doing."
        yield report("arrival_report", reports.on_arrival(w), why)
    elif not w.given("take_command"):
        yield tell(COMMAND, "take_command", None, "Take command.")


def risk_nothing_for_what_is_lost(w: Worksheet) -> Calls:
    if w.is_lost and w.board.strategy != "defensive":
        yield tell(COMMAND, "strategy", "defensive", "Fire has the structure, so go defensive.")
    going_in = w.doing("attack", "search", "veis", "overhaul")
    if w.is_lost and going_in:
        for unit in going_in if w.board.maydays else [ALL]:
            yield tell(unit, "evacuate", None, "Get everyone out from under burning timber.")
    if last_s(w.given("par")) < w.roll_call_due_s:
        yield tell(ALL, "par", None, "Call a PAR, to know where everyone is.")


def leave_no_one_inside_without_water(w: Worksheet) -> Calls:
    if not (w.has_water or w.is_under_control or w.is_anyone_to_save):
        for unit in w.doing("search"):
            yield tell(unit, "withdraw", None, "No line is charged. Bring this crew out.")


def heed_the_crews(w: Worksheet) -> Calls:
    reported = {victim.place for victim in w.board.victims}
    for doubt in w.heard(events.OrderQuestioned):
        for unit in w.doing(doubt.task):
            is_current = unit.id == doubt.unit and doubt.t >= unit.since_s and not unit.inside_s
            saves = doubt.danger == "no_door" and w.ways[str(doubt.target)].room in reported
            if is_current and not saves and not w.board.maydays:
                why = "The crew can see a danger that you cannot. Take the order back."
                yield tell(unit, "cancel", doubt.task, why)


def cover_the_neighbour_downwind(w: Worksheet) -> Calls:
    if w.threatened_downwind and not (w.given("protect_exposure") or w.water_on_fire):
        for unit in (*w.lines[:1], *w.free(ENGINE)):
            why = "The wind will lay the fire on the wall next door. The first line goes there."
            yield tell(unit, "protect_exposure", w.threatened_downwind, why)


def get_a_line_ready(w: Worksheet) -> Calls:
    if not w.lines and not w.is_under_control:
        for unit in w.free(ENGINE):
            yield tell(unit, "stretch", None, "Get a line ready while the house is still shut.")
    for unit in w.free(ENGINE):
        ends = [e for e in w.heard(events.TaskFailed) if e.unit == unit.id and e.t >= unit.since_s]
        if unit.line and any(end.cause.key == "because.out_of_hose" for end in ends):
            yield tell(unit, "extend", None, "The line is short. Add a length.")


def declare_the_strategy(w: Worksheet) -> Calls:
    if w.board.strategy != "offensive" and not w.may_be_lost:
        why = "The structure is sound. Declare an offensive strategy before anyone goes in."
        yield tell(COMMAND, "strategy", "offensive", why)


def rescue_whoever_is_known(w: Worksheet) -> Calls:
    sent = w.rooms_of("veis", "rescue")
    tended = sent | {unit.place for unit in w.inside if unit.task != "attack"}
    for victim in w.board.victims if w.board.strategy == "offensive" and not w.is_lost else ():
        if victim.state == "rescued" or victim.place in tended or victim.place not in w.seen.rooms:
            continue
        for unit in w.hands():
            if (victim.window or not w.is_knocked_down) and (window := w.window_of(victim.place)):
                why = "Someone is in that room. Go in by its window, and shut its door."
                yield tell(unit, "veis", window.id, why)
            elif w.has_a_way_in and (w.water_on_fire or victim.place != w.fire_room):
                yield tell(unit, "rescue", victim.place, "Someone is in that room. Go for them.")
        # A report that comes late may find every crew at work, and it outranks a search.
        if not w.hands() and victim.state == "reported":
            for unit in (u for u in w.doing("search") if work_of(u) == ["search"]):
                yield tell(unit, "cancel", "search", "This crew is needed for a rescue.")


def hit_it_from_the_yard(w: Worksheet) -> Calls:
    if w.is_knocked_down or w.is_lost or w.doing("exterior_water"):
        return
    for unit in filter(w.can_flow, w.free(ENGINE)):
        for place in w.unfought_outdoors:
            why = "There is fire outside. Put water on it, before it climbs."
            yield tell(unit, "exterior_water", place, why)
        if not unit.inside_s and (w.was_driven_out or not w.has_a_way_in):
            ways = list(filter(w.may_stream, w.burning))
            for way in [way for way in ways if way.room == w.fire_room] or ways:
                why = "Hit it from the yard. The quickest water buys time for everyone inside."
                yield tell(unit, "exterior_water", way.id, why)


def take_the_line_in(w: Worksheet) -> Calls:
    if w.is_under_control or w.is_lost or len(w.attackers) > w.is_losing:
        return
    outside = w.doing("exterior_water")
    nearest = sorted(w.free(ENGINE), key=lambda unit: not unit.inside_s)
    for unit in filter(w.can_flow, outside or nearest):
        if unit in outside and not w.has_done_its_work_outside(unit):
            continue
        has_looked = w.has_walked_round or w.t > 150
        # With no one else to force the door, the line crew forces its own.
        has_a_door = w.has_a_way_in or not (w.doing("force_door") or w.hands())
        if has_looked and has_a_door and w.may_go_in(unit):
            yield tell(unit, "attack", None, "Take the line in, and put the fire out.")
        if unit in outside and w.is_knocked_down and not (w.has_a_way_in or w.board.supplied):
            yield tell(unit, "shut_down", None, "It is knocked down. Save the water for inside.")


def follow_it_into_the_attic(w: Worksheet) -> Calls:
    if w.is_attic_unfought and w.found("knocked_down") and not (w.is_lost or w.doing("overhaul")):
        for unit in (u for u in (*w.attackers, *w.free(ENGINE)) if has_line(u) and w.may_go_in(u)):
            why = "The room is knocked down, but fire is overhead. Open up, and put water on it."
            yield tell(unit, "overhaul", w.found("fire_in_attic")[-1].target, why)


def follow_it_into_the_next_room(w: Worksheet) -> Calls:
    for room in w.unfought_rooms:
        for unit in (u for u in w.free(ENGINE) if w.can_flow(u) and w.may_go_in(u)):
            yield tell(unit, "attack", room, "There is fire in that room too. Take a line to it.")


def turn_back_to_a_fire_that_returns(w: Worksheet) -> Calls:
    is_back = w.found("knocked_down") and (w.is_attic_unfought or not w.is_knocked_down)
    is_in_hand = w.doing("attack", "overhaul") or any(map(has_line, w.free(ENGINE)))
    for unit in filter(has_line, w.doing("search")) if is_back and not is_in_hand else ():
        yield tell(unit, "cancel", "search", "The fire is back, and this crew has a line.")


def surround_a_lost_house(w: Worksheet) -> Calls:
    if not w.is_lost or w.is_knocked_down or w.board.maydays:
        return
    for unit in filter(w.can_flow, w.free(ENGINE)):
        for way in filter(w.may_stream, w.burning):
            if way.id not in w.places_of("exterior_water"):
                yield tell(unit, "exterior_water", way.id, "Put water on it from the yard.")


def make_teams(w: Worksheet) -> Calls:
    for unit in (u for u in w.free() if u.on_scene and w.strength(u) >= 4 and not w.is_lost):
        if len([u for u in w.crews if u.due_s <= w.t + 60]) == 1 and has_line(unit):
            yield tell(unit, "split", None, "Make two teams: two to go in, and two to stay out.")
        elif w.kind_of(unit) == "ladder" and not unit.line and not w.is_searched(1):
            yield tell(unit, "split", None, "Two teams cover more ground than one.")


def search_the_bedrooms_by_their_windows(w: Worksheet) -> Calls:
    # In a wind an open window draws the fire, and with few hands water saves more.
    # Over a basement fire, the floor under the sill cannot be trusted.
    if w.fire_room and w.fire_storey and w.first_alarm > 2 and not (w.windward or w.has_a_way_in):
        for window in filter(None, map(w.window_of, w.bedrooms_in_smoke)):
            for unit in (u for u in w.hands() if w.kind_of(u) == "ladder" and w.may_go_in(u)):
                why = "That bedroom is full of smoke. Go in by its window, shut its door, search."
                yield tell(unit, "veis", window.id, why)


def see_all_four_sides(w: Worksheet) -> Calls:
    if not w.has_walked_round and not w.doing("size_up"):
        for unit in sorted(w.hands(), key=lambda unit: unit.due_s):
            yield tell(unit, "size_up", None, "Have all four sides seen before anyone goes in.")
    if w.has_walked_round and not w.given("walk_round_report"):
        for words in reports.on_walking_round(w):
            yield report("walk_round_report", words, "Pass on what the walk-round found.")


def protect_the_neighbours(w: Worksheet) -> Calls:
    covered = w.places_of("protect_exposure")
    if w.is_knocked_down:
        covered |= {done.target for done in w.done("protect_exposure")}
    for side in (side for side in w.threatened if side not in covered):
        for unit in w.hands(ENGINE):
            yield tell(unit, "protect_exposure", side, "Put a line on the wall next door.")
    for unit in w.doing("protect_exposure"):
        if w.is_knocked_down and unit.target not in w.threatened and is_flowing(unit):
            yield tell(unit, "shut_down", None, "The neighbour is safe now. Save the water.")


def force_a_door_once_water_is_ready(w: Worksheet) -> Calls:
    is_ready = w.has_water or any(unit.step == "charging" for unit in w.lines)
    is_chosen = w.has_walked_round or w.fire_room
    is_in_hand = w.has_a_way_in or w.doing("force_door", "attack")
    # With water already flowing, a tank will not last while the last free crew forces a door.
    has_tried = w.given("supply") or any(e.task == "supply" for e in w.heard(events.OrderRefused))
    is_supply_first = any(map(is_flowing, w.crews)) and w.first_alarm > 2 and not has_tried
    if is_ready and is_chosen and not (is_in_hand or is_supply_first or w.may_be_lost):
        for door, unit in ((door, unit) for door in w.doors for unit in w.hands()):
            why = "A door is a vent. With water ready, it can be forced."
            yield tell(unit, "force_door", door.id, why)


def open_every_home(w: Worksheet) -> Calls:
    is_locked_out = any(search.cause.key == "because.unsearched" for search in w.failed("search"))
    street = [d for d in w.doors if d.side == "side_a" and d.width_m <= OVERHEAD_DOOR_M]
    opened = w.forced | set(w.board.open) | w.places_of("force_door")
    if w.has_a_way_in and w.water_on_fire and not (w.is_lost or w.is_searched(1)):
        for door in (d for d in (w.doors if is_locked_out else street) if d.id not in opened):
            for unit in w.hands():
                yield tell(unit, "force_door", door.id, "There may be another home behind it.")


def secure_a_supply(w: Worksheet) -> Calls:
    if w.board.supplied or w.doing("supply"):
        return
    if not w.is_hydrant_dead:
        has_engine = any(w.kind_of(u) == "engine" and u not in w.lines for u in w.doing("size_up"))
        for unit in (u for u in w.hands(ENGINE) if w.kind_of(u) == "engine" or not has_engine):
            yield tell(unit, "supply", None, "A tank lasts about three minutes. Take the hydrant.")
    elif not w.is_under_control:
        pumping = {unit.line.engine for unit in w.crews if unit.line}
        for unit in (u for u in w.hands(ENGINE) if u.tank_l and u.company not in pumping):
            yield tell(unit, "supply", None, "The hydrant is dead. Pass on this engine's tank.")


def call_for_help(w: Worksheet) -> Calls:
    has_one = any(w.kind_of(unit) == "ambulance" for unit in w.board.units)
    if w.on_call("ambulance") and not has_one:
        yield tell(COMMAND, "request", "ambulance", "Have an ambulance standing by.")
    trouble = w.is_lost or w.board.maydays or w.threatened or w.is_losing or w.is_hydrant_dead
    calls = (call for call in w.given("request") if call.t >= last_s(w.heard(events.Mayday)))
    asked = any(call.target in (*ENGINE, "alarm") for call in calls)
    if (trouble or w.first_alarm < 3) and not asked:
        for kind in w.on_call(*ENGINE):
            yield tell(COMMAND, "request", kind, "This needs more hands. Ask early.")


def stand_by_for_the_crews(w: Worksheet) -> Calls:
    # Until a door is being forced, the last free crew is kept for that.
    is_due = (w.has_a_way_in or w.doing("force_door")) and not (w.is_under_control or w.is_lost)
    why = "Name a rapid intervention team as crews go in."
    if is_used := bool(w.given("rit") and w.inside):
        why = "The rapid intervention team has been used, and crews are inside. Name another."
    if (is_used or (is_due and w.first_alarm > 3)) and not w.doing("rit"):
        for unit in sorted(w.hands(("rescue", "engine", "ladder")), key=lambda u: bool(u.inside_s)):
            yield tell(unit, "rit", None, why)


def watch_the_air(w: Worksheet) -> Calls:
    for unit in w.inside if not w.board.maydays else ():
        if unit.air_pct < 48 and "recycle" not in work_of(unit):
            yield tell(unit, "recycle", None, "Bring this crew out before its air alarm sounds.")


def back_up_the_first_line(w: Worksheet) -> Calls:
    is_wanted = not (w.is_knocked_down if w.is_lost else w.is_searched(1) or w.done("overhaul"))
    if len(w.lines) == 1 and w.first_alarm > 2 and (w.water_on_fire or w.attackers) and is_wanted:
        door = next((door.id for door in w.doors if door.id in w.forced), None)
        for unit in (u for u in w.hands(ENGINE) if w.kind_of(u) == "engine" or w.is_lost):
            yield tell(unit, "stretch", door, "A second line backs up the first.")


def check_for_hidden_fire(w: Worksheet) -> Calls:
    # With no one else to search, the line crew does that first.
    is_due = w.is_under_control and (w.is_searched(1) or w.doing("search"))
    if is_due and not (w.done("overhaul") or w.doing("overhaul")):
        for unit in (u for u in (*w.attackers, *w.free(ENGINE)) if has_line(u) and w.may_go_in(u)):
            yield tell(unit, "overhaul", None, "Open the ceiling, and look for more fire.")


def search_every_room(w: Worksheet) -> Calls:
    is_held = w.is_knocked_down and (w.has_water or w.is_under_control)
    is_covered = is_held or any(map(is_flowing, w.attackers))
    if not (w.has_a_way_in and is_covered) or w.is_search_ending or w.is_searched(2):
        return
    why = "Search every room, whether or not anyone is reported."
    if w.is_searched(1):
        why = "Search again, for whoever the first search missed."
    spare = w.attackers if w.is_under_control and not w.doing("search") else []
    is_short = len(w.doing("search")) < max(3, len(w.seen.rooms) / 4)
    for unit in (*w.hands(), *spare) if is_short else ():
        if w.may_go_in(unit) and "search" not in work_of(unit):
            for room in w.bedrooms_left[:1]:
                yield tell(unit, "search", room, "Search the bedrooms first. People sleep there.")
            yield tell(unit, "search", None, why)


def announce_benchmarks(w: Worksheet) -> Calls:
    reached = {
        "under_control": w.is_under_control,
        "primary_complete": w.is_searched(1),
        "secondary_complete": w.is_searched(2),
    }
    for name in (name for name, is_so in reached.items() if is_so and not w.has_said(name)):
        yield tell(COMMAND, "benchmark", name, "The crews' reports show it, so announce it.")


def ask_for_reports(w: Worksheet) -> Calls:
    asked = (u for u in w.inside if (u.task or u.line) and u.inside_s > 30 and not w.board.maydays)
    for unit in sorted(asked, key=lambda unit: not unit.line):
        if w.t - last_s(w.given("report")) > 90:
            yield tell(unit, "report", None, "Ask a crew inside for conditions, actions and needs.")


def give_a_second_way_out(w: Worksheet) -> Calls:
    ways_out = w.forced | w.board.ladders.keys()
    if len(ways_out) == 1 and w.has_a_way_in and w.is_knocked_down and not w.is_lost:
        for unit in w.hands() if not w.doing("force_door", "ladder", "vent_window") else ():
            why = "Give the crews inside a second way out."
            for door in (door for door in w.doors if door.id not in ways_out):
                yield tell(unit, "force_door", door.id, why)
            for window in (w.ways[name] for name in w.looks if name not in w.board.open):
                yield tell(unit, "ladder" if window.needs_ladder else "vent_window", window.id, why)


def shut_off_utilities(w: Worksheet) -> Calls:
    if (w.has_a_way_in or w.is_lost) and not (w.done("utilities") or w.doing("utilities")):
        for unit in w.hands():
            yield tell(unit, "utilities", None, "Have gas and power shut off.")


def clear_the_smoke(w: Worksheet) -> Calls:
    windows = [way for way in w.seen.ways if not way.is_door]
    outlets = [way for way in windows if way.room == w.fire_room] or windows
    if not w.is_under_control or w.is_lost or w.doing("vent_window", "fan"):
        return
    is_out = w.done("overhaul") or (w.is_ventilation_wanted and w.done("attack"))
    for unit in (u for u in w.hands() if not u.line or w.done("overhaul")):
        if not any(way.id in w.board.open for way in outlets):
            for way in outlets:
                yield tell(unit, "vent_window", way.id, "The fire is down, so let the smoke out.")
        elif is_out and not w.given("fan"):
            for door in (door for door in w.doors if door.id in w.forced):
                yield tell(unit, "fan", door.id, "The fire is out, so a fan can clear the smoke.")


def ventilate_for_crews_who_ask(w: Worksheet) -> Calls:
    # The first crew that is free searches. The next lets it see.
    if w.is_ventilation_wanted and (w.doing("search") or w.is_searched(1)):
        yield from clear_the_smoke(w)


def bring_out_whoever_is_idle(w: Worksheet) -> Calls:
    for unit in (u for u in w.free() if u.inside_s and w.t - u.since_s > 20):
        # A line stays to cover a search, until there is known to be no hidden fire.
        if w.done("overhaul") or not (unit.line and w.doing("search")):
            yield tell(unit, "withdraw", None, "This crew has finished. Bring it out.")


def keep_the_span_of_control(w: Worksheet) -> Calls:
    working = {order.unit for order in w.heard(events.TaskStarted)}
    alone = [unit for unit in w.crews if unit.id in working and not unit.division]
    if len({unit.company for unit in alone}) + len(w.board.command.divisions) > 5:
        trucks = [unit.id for unit in alone if w.kind_of(unit) != "engine" and unit.task != "rit"]
        engines = [unit.id for unit in alone if w.kind_of(unit) == "engine" and unit.task != "rit"]
        for group, units in (("attack_group", engines), ("search_group", trucks)):
            if units[1:]:
                order = Order(COMMAND, "assign_division", group, units=tuple(units[:5]))
                yield Advice(order, "More than five companies are too many to lead. Form a group.")


DOCTRINE: tuple[Callable[[Worksheet], Calls], ...] = (
    answer_a_mayday,
    take_command,
    risk_nothing_for_what_is_lost,
    leave_no_one_inside_without_water,
    heed_the_crews,
    stand_down_a_crew_that_had_a_casualty,
    cover_the_neighbour_downwind,
    get_a_line_ready,
    declare_the_strategy,
    rescue_whoever_is_known,
    make_teams,
    hit_it_from_the_yard,
    follow_it_into_the_attic,
    follow_it_into_the_next_room,
    take_the_line_in,
    turn_back_to_a_fire_that_returns,
    surround_a_lost_house,
    search_the_bedrooms_by_their_windows,
    see_all_four_sides,
    protect_the_neighbours,
    force_a_door_once_water_is_ready,
    secure_a_supply,
    call_for_help,
    stand_by_for_the_crews,
    watch_the_air,
    announce_benchmarks,
    back_up_the_first_line,
    check_for_hidden_fire,
    open_every_home,
    ventilate_for_crews_who_ask,
    search_every_room,
    ask_for_reports,
    give_a_second_way_out,
    shut_off_utilities,
    clear_the_smoke,
    bring_out_whoever_is_idle,
    keep_the_span_of_control,
)
NOT_DURING_A_MAYDAY = (
    stand_down_a_crew_that_had_a_casualty,
    announce_benchmarks,
    check_for_hidden_fire,
    shut_off_utilities,
    bring_out_whoever_is_idle,
    keep_the_span_of_control,
)


def advise(seen: Observation) -> Calls:
    """Every order that is called for now, the most pressing first."""
    worksheet = Worksheet(seen)
    put_off = NOT_DURING_A_MAYDAY if seen.board.maydays else ()
    for rule in (rule for rule in DOCTRINE if rule not in put_off):
        for call in rule(worksheet):
            if not (worksheet.is_futile(call.order) or worksheet.asks_too_much(call.order)):
                yield call
