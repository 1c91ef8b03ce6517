"""The last check of a turn's orders against its own words. A doubtful order becomes a question.

Each check looks for words that the orders do not bear out. None of them makes an order.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from fireground.exercise.orders import ALL, Order
from fireground.exercise.places import label, spoken
from fireground.radio.understanding.clauses import Clause
from fireground.radio.understanding.meaning.context import Context
from fireground.radio.understanding.meaning.corrections import place_of
from fireground.radio.understanding.meaning.details import details_lost
from fireground.radio.understanding.meaning.doors import inner_doors
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.outcome import Asked, Given, Reading
from fireground.radio.understanding.meaning.references import PEOPLE
from fireground.radio.understanding.meaning.rooms import one_of
from fireground.radio.understanding.meaning.sorts_of_task import (
    AT_NO_ONE_PLACE,
    DOOR_TASKS,
    WINDOW_TASKS,
)
from fireground.radio.understanding.meaning.steps import VENTING
from fireground.radio.understanding.meaning.turns import Turn
from fireground.radio.understanding.meaning.where import Where, places_in
from fireground.radio.understanding.parsing.fillers import hesitates
from fireground.radio.understanding.parsing.words import UNIT, split
from fireground.scenario.house import SIDES

_ALWAYS_STAND = ("withdraw", "evacuate")
"""No crew is kept inside over a doubt."""
_TEAMS = ("alpha", "bravo", "charlie", "delta")
_TOOLS = frozenset(("irons", "halligan", "axe", "saw", "saws", "chainsaw", "hook", "hooks", "pike"))
_PEOPLE = PEOPLE | {"trapped"}
_OF_ATTACK = frozenset((
    "attack", "attacking", "extinguish", "extinguishment", "suppress", "suppression", "knock",
    "knockdown", "hit", "darken", "out", "control", "water", "nozzle", "stream", "flow",
))  # fmt: skip
_ADVANCING = ("advance", "push", "continue")
_TIMES = frozenset(("minute", "minutes", "seconds"))
_KEEPS_A_DOOR = re.compile(r"\b(keep|hold|control) (the|that) (basement|cellar|garage) door\b")
_WILL = re.compile(rf"{UNIT} (will(?! be)|is going to) ")
_KIND_TAKES = re.compile(
    rf"(the )?(?P<who>truck|squad|rescue|{UNIT}(?= can))"
    r" ((can|will) (take|get|do|handle)|s got|has got|gets) "
)
_KIND_IS_TO = re.compile(
    r"(the )?(truck|ladder|tower|squad|rescue|engine)( company| crew)?"
    r" (can|could|will|should|is going to|is to|needs to) (?!be |need |have )"
)
_THE_BACK = re.compile(r"\bthe back\b(?![ -]?up)", re.IGNORECASE)
_OF_CONDITIONS = frozenset(("fire", "sign", "seen", "occupants", "not"))
_ONE_MOMENT = (("stand", "by", "1"), ("standby", "1"), ("wait", "1"), ("hold", "1"), ("wait",))
_NEEDS_WORK = re.compile(r"\bneeds? (\w+ing|to be \w+|\w+ed)\b")
_NEEDS_WATER = re.compile(
    r"\b((make|be) sure|only with|confirm|verify)( \S+){0,4} (water|charged|line|knocked)\b"
)
_CALL_THE_UNIT = "Is that an order? Call the unit, and say so."
_WHERE = "Where is that to be done?"
_ONE_OR_TWO = "Is that one place or two? Say where."
_WAITS_FOR_WHAT = "Is that to be done now? Say it as an order, or say what it waits for."


class Doubt(NamedTuple):
    """A clause to ask about, and the orders that wait for the answer."""

    clause: Clause
    question: str
    held: Sequence[Given] = ()
    lacks: Literal["place", "task"] | None = None
    """What, said on its own, completes the order."""


class Audit:
    """One turn, and the orders that were made of it."""

    def __init__(self, turn: Turn, reading: Reading, context: Context, layout: Layout) -> None:
        self._turn, self._reading, self._context, self._layout = turn, reading, context, layout
        self._given = [given for given in reading.given if given.address is turn.address]
        self._busy = {order.unit for order in reading.orders}

    def apply(self) -> None:
        reading = self._reading
        checks = (
            self._of_who,
            self._of_another_company,
            self._of_the_idle,
            self._of_the_rescuers,
            self._of_when,
            self._of_air,
            self._of_where,
            self._of_what,
            self._of_residents,
            self._of_water,
            self._of_the_attack,
            self._of_details,
        )
        for doubt in [doubt for check in checks for doubt in check()]:
            reading.ask(doubt.clause, doubt.question)
            reading.settled += [doubt.clause.said] * (doubt.clause.kind == "remark")
            for given in (given for given in doubt.held if given in reading.given):
                if all(order.task not in _ALWAYS_STAND for order in given.orders):
                    reading.ask(given.clause)
                    reading.given.remove(given)
                    reading.orders = [o for o in reading.orders if o not in given.orders]
            if doubt.lacks == "place":
                reading.asked = Asked(self._turn.address, [doubt.held[0].clause])
            elif doubt.lacks == "task":
                reading.asked = Asked(self._turn.address, [place_of(doubt.held[0].clause)])
            elif doubt.held and not reading.asked:
                reading.asked = Asked(self._turn.address, [])

    def _made_by(self, clauses: Sequence[Clause]) -> list[Given]:
        said = {clause.said for clause in clauses}
        return [given for given in self._given if given.clause.said in said]

    def _of_who(self) -> Iterator[Doubt]:
        for at, clause in enumerate(self._turn.said):
            words = clause.words
            if not at and clause.kind == "fragment" and len(words) == 1 and words[0] in _TEAMS:
                if not clause.before and self._given:
                    letter = words[0].title()
                    yield Doubt(
                        clause, f"Is that team {letter}, or the {letter} side?", self._given
                    )
            elif clause.kind == "remark" and self._given and _names_work_to_do(clause):
                yield Doubt(clause, "Is that an order? Say which unit is to do it.")
            elif clause.kind == "remark" and self._gives_work_by_kind(clause):
                yield Doubt(clause, _CALL_THE_UNIT)
            elif "respectively" in words:
                yield Doubt(clause, "Which unit is to do which?", self._given)
            elif self._may_assign(clause) and self._is_idle(unit := clause.value("unit") or ""):
                yield Doubt(clause, f"Is that an order for {unit}? Call it, and say so.")

    def _of_another_company(self) -> Iterator[Doubt]:
        """What "the truck can" do is not for the unit that was called before it."""
        clauses = self._turn.clauses
        for at, clause in enumerate(clauses):
            is_a_reason = at > 0 and clauses[at - 1].words == ("so",)
            if is_a_reason or not (said := _KIND_IS_TO.match(" ".join(clause.words))):
                continue
            rest = takewhile(lambda c: c.before != "." and "you" not in c.words, clauses[at + 1 :])
            held = self._made_by([clause, *rest])
            if held or (clause.kind == "remark" and self._kind_is_idle(said[2])):
                self._reading.settled.append(clause.said)
                yield Doubt(clause, _CALL_THE_UNIT, held)

    def _of_the_attack(self) -> Iterator[Doubt]:
        """A word for the strategy, or for a stream from outside, sends no crew in."""
        readied = {c.value("task") for c in self._turn.said if c.has("advice")}
        from_outside = not readied.isdisjoint(("master_stream", "exterior_water"))
        for given in self._given:
            order, words = given.orders[0], given.clause.words
            if order.task not in ("attack", "exterior_water"):
                continue
            if order.unit == ALL and not {"offensive", "defensive"}.isdisjoint(words):
                yield Doubt(given.clause, "Is that the strategy, or an order for all?", [given])
            elif (
                from_outside and order.task == "attack" and not (order.target or "attack" in words)
            ):
                yield Doubt(given.clause, "Flow what, and from where?", [given])

    def _of_the_rescuers(self) -> Iterator[Doubt]:
        """A crew that has called a mayday is not the one that is sent after it."""
        in_trouble = self._context.in_trouble()
        answered = any(("your", "mayday") in pairwise(c.words) for c in self._turn.said)
        for given in self._given:
            order, sent = given.orders[0], "go" in given.clause.words
            if order.task == "rescue" and sent and (answered or order.unit in in_trouble):
                question = f"{order.unit} has the mayday. Which unit is to go in for them?"
                yield Doubt(given.clause, question, [given])

    def _of_the_idle(self) -> Iterator[Doubt]:
        """Others were given work in this line, and this crew was only told of a door or a roof."""
        turn = self._turn
        told = all(
            c.kind == "remark" and not c.has("advice", "heard", "of_unit") for c in turn.said
        )
        if not (told and self._busy and turn.address) or turn.acknowledged:
            return
        idle = [unit for unit in turn.address.values("unit") if self._is_idle(unit)]
        for remark in turn.said if idle else ():
            if remark.has("opening") or "roof" in remark.words:
                yield Doubt(remark, f"What should {' and '.join(idle)} do?")

    def _is_idle(self, said: str) -> bool:
        unit = self._context.known(said)
        return bool(unit and unit not in self._busy and not self._context.orders_of(unit))

    def _gives_work_by_kind(self, remark: Clause) -> bool:
        """As "the truck can take the roof" may, if no truck has any."""
        is_a_reason = any(
            a.words == ("so",) and b is remark for a, b in pairwise(self._turn.clauses)
        )
        if is_a_reason or not (said := _KIND_TAKES.match(" ".join(remark.words))):
            return False
        if said["who"] == UNIT:
            return self._is_idle(remark.value("unit") or "")
        return self._kind_is_idle(said["who"])

    def _kind_is_idle(self, word: str) -> bool:
        kind = {"truck": "ladder", "tower": "ladder", "squad": "rescue"}.get(word, word)
        alike = [sign for sign in self._context.signs if self._context.is_a(kind, sign)]
        return all(map(self._is_idle, alike))

    def _may_assign(self, clause: Clause) -> bool:
        """One "Truck 1 will vent" after a comma is only the reason for an order."""
        words = " ".join(clause.words)
        if not (clause.has("task", "act", "opening", "spot") or "search" in clause.words):
            return False
        foretold = [c for c in self._turn.said if _WILL.match(" ".join(c.words))]
        stands_alone = clause in foretold and (clause.before == "." or len(foretold) > 1)
        return stands_alone or words.startswith(f"{UNIT} needs to ")

    def _of_when(self) -> Iterator[Doubt]:
        said = self._turn.said
        for at, clause in enumerate(said):
            words, following = clause.words, said[at + 1 :]
            if words in _ONE_MOMENT and at and clause.before:
                if held := _at_once(self._made_by(said[at - 1 : at])):
                    yield Doubt(clause, _WAITS_FOR_WHAT, held)
            elif clause.kind == "remark" and not clause.has("advice"):
                beside = _at_once(self._made_by(said[max(at - 1, 0) : at + 2]))
                if words[-1] != "first":
                    # A crew that has no water yet is a reason for a supply, but not for a vent.
                    early = "not" in words and not {"yet", "ready"}.isdisjoint(words)
                    beside = [g for g in beside if early and g.orders[0].task in (*VENTING, "fan")]
                if not _TIMES.isdisjoint(words) and self._is_followed_by_then(clause):
                    # "You have two more minutes, then come out."
                    beside = _at_once(self._made_by(following[:1]))
                if beside:
                    yield Doubt(clause, _WAITS_FOR_WHAT, beside)
            elif clause.kind == "order" and clause.value("task") == "wait" and following:
                readies = following[0].has("purpose") and following[0].words[0] == "to"
                later = _at_once(self._made_by(following))
                later = [g for g in later if g.orders[0].task not in ("rit", "report", "par")]
                if later and (readies or clause.has("awaiting")):
                    yield Doubt(clause, _WAITS_FOR_WHAT, later)

    def _of_air(self) -> Iterator[Doubt]:
        """An opening that is to follow water must not be made at once."""
        words = " ".join(word for clause in self._turn.said for word in clause.words)
        opens = [g for g in _at_once(self._given) if g.orders[0].task in (*VENTING, "fan")]
        if opens and _NEEDS_WATER.search(words):
            self._reading.settled += [clause.said for clause in self._turn.said]
            yield Doubt(opens[0].clause, _WAITS_FOR_WHAT, _at_once(self._given))

    def _is_followed_by_then(self, clause: Clause) -> bool:
        return any(a is clause and b.has("then") for a, b in pairwise(self._turn.clauses))

    def _of_where(self) -> Iterator[Doubt]:
        for given in self._given:
            if question := self._at_odds(given):
                yield Doubt(given.clause, question, [given])
            placed = given.clause.has("side", "spot", "room", "family", "unlisted")
            stray = given.clause.has("stray_place") and given.orders[0].task not in AT_NO_ONE_PLACE
            if stray or (_THE_BACK.search(given.clause.said) and not placed):
                yield Doubt(given.clause, _WHERE, [given], "place")
            if len(given.orders) > 1 and _may_correct_itself(given.clause):
                yield Doubt(given.clause, _ONE_OR_TWO, [given], "place")
            if doors := self._doors_that_fit(given):
                yield Doubt(given.clause, f"Which: {one_of(doors)}?", [given], "place")
            kinds = {self._layout.kinds.get(order.target or "") for order in given.orders}
            if kinds >= {"side", "room"} and not given.clause.has("also"):
                yield Doubt(given.clause, _ONE_OR_TWO, [given])
        for order, remark in pairwise(self._turn.said):
            if remark.kind != "remark" or remark.has("advice", "of_unit", "excepted"):
                continue
            if any(key in _OF_CONDITIONS for fact in remark.facts for key, _ in fact):
                continue
            named = [where for fact in remark.facts for where in places_in(fact, self._layout)]
            for given in self._made_by([order]):
                points = remark.words[:4] == ("it", "is", "the", "1") and not given.orders[0].target
                if points or any(_could_place(w, made) for w in named for made in given.orders):
                    yield Doubt(remark, _WHERE, [given], "place")

    def _doors_that_fit(self, given: Given) -> list[str]:
        """To "keep the basement door shut" is most often to guard the house, from inside it."""
        clause, outer = given.clause, self._layout.ways.get(given.orders[0].target or "")
        is_vague = _KEEPS_A_DOOR.search(" ".join(clause.words)) and not clause.has("corrected")
        if not (is_vague and outer and outer.kind == "entrance"):
            return []
        inner = inner_doors(Where(outer.rooms[0]), self._layout)
        return [*inner, outer.id] if inner else []

    def _at_odds(self, given: Given) -> str | None:
        """The question for "the Bravo side bathroom", if the bathroom is not on that side."""
        tags, task = given.clause.tags, given.orders[0].task
        links = ["at"] * ("on" in given.clause.words and task != "rescue")
        links += ["from"] * (task in WINDOW_TASKS)
        pairs = [(b[1], a[1]) for a, b in pairwise(tags) if (a[0], b[0]) == ("side", "room")]
        pairs += [
            (a[1], c[1])
            for a, b, c in zip(tags, tags[1:], tags[2:], strict=False)
            if (a[0], c[0]) == ("room", "side") and b[0] in links
        ]
        for (_, side), (_, spot) in pairwise(tags):
            if side in SIDES and self._layout.outdoors.get(spot, side) != side:
                return f"{label(spot)} is not on {spoken(side)}. Where is that?"
        for room, side in pairs:
            seen_from = self._layout.sides_of(room) - {None}
            if seen_from and side not in self._layout.walls_of(room):
                return f"{label(room)} is not on {spoken(side)}. Where is that?"
        return None

    def _of_what(self) -> Iterator[Doubt]:
        """A crew that is only sent somewhere may have been meant to work there."""
        remarks = [c for c in self._turn.said if c.kind == "remark"]
        someone = any(not _PEOPLE.isdisjoint(remark.words) for remark in remarks)
        for given in self._given[-1:]:
            order, words = given.orders[-1], given.clause.words
            if order.task != "move" and given.clause.value("task") != "move":
                continue
            if order.task not in ("move", "ladder"):
                continue
            indoors = self._layout.kinds.get(order.target or "") == "room"
            advances = words[0] in _ADVANCING and self._context.is_a("engine", order.unit)
            # To a truck company, to make a door may be to force it.
            makes = words[0] == "make" and "way" not in words and given.clause.has("opening")
            # In "you are RIT on the Alpha side", the short word is easily lost.
            lacks_work = words[:3] in (("you", "are", "on"), ("you", "are", "at"))
            if (
                makes
                or lacks_work
                or not _TOOLS.isdisjoint(words)
                or (indoors and (someone or advances))
            ):
                yield Doubt(given.clause, "Go there to do what?", [given], "task")

    def _of_details(self) -> Iterator[Doubt]:
        for clause, question, held in details_lost(self._turn, self._given, self._layout):
            self._reading.settled += [clause.said, *(given.clause.said for given in held)]
            yield Doubt(clause, question, held)

    def _of_residents(self) -> Iterator[Doubt]:
        """A crew inside that is told to evacuate a floor comes out, and the officer is told so."""
        for given in self._given if self._layout.dwellings else ():
            order, clause = given.orders[0], given.clause
            of_a_part = clause.words[0] == "evacuate" and clause.has("storey", "dwelling")
            if order.task == "evacuate" and order.unit in self._context.signs and of_a_part:
                self._reading.settled.append(clause.said)
                question = f"{order.unit} is coming out. If you meant the residents, say search."
                yield Doubt(clause, question)

    def _of_water(self) -> Iterator[Doubt]:
        """A company with no pump is seldom sent to the fire to put it out, unless it is told so."""
        for given in self._given:
            order, words = given.orders[0], given.clause.words
            no_pump = any(self._context.is_a(kind, order.unit) for kind in ("ladder", "rescue"))
            # To a truck company, to hit a room is to search it.
            of_fire = any("fire" in clause.words for clause in self._turn.said)
            of_fire = "fire" in words or (of_fire and not order.target)
            of_attack = _OF_ATTACK if of_fire else _OF_ATTACK - {"hit"}
            if no_pump and order.task == "attack" and of_attack.isdisjoint(words):
                question = f"Is {order.unit} to attack the fire, or to search?"
                yield Doubt(given.clause, question, [given], "task")


def _names_work_to_do(remark: Clause) -> bool:
    """As "the back door needs forcing too" does."""
    return not remark.has("of_unit") and bool(_NEEDS_WORK.search(" ".join(remark.words)))


def _may_correct_itself(clause: Clause) -> bool:
    """As "the kitchen, uh, living room window" may."""
    is_a_list = "and" in clause.words or clause.has("corrected", "every")
    return not is_a_list and hesitates(split(clause.said, {}))


def _at_once(some: list[Given]) -> list[Given]:
    return [given for given in some if not given.orders[0].when]


def _could_place(where: Where, order: Order) -> bool:
    """Whether an order that has no place could have been meant for this one."""
    if order.target or not where.is_named:
        return False
    room = bool(where.room or where.family or where.storey)
    if order.task in (*DOOR_TASKS, "stretch", "fan"):
        return where.opening == "door" or bool(where.sides and order.task in DOOR_TASKS)
    if order.task in ("vent_window", "veis", "ladder"):
        return where.opening != "door" and (room or bool(where.sides))
    return order.task in ("search", "rescue") and room
