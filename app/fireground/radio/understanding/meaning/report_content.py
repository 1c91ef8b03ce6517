"""The content of an arrival report or a walk-round report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from fireground.exercise.claims import Claims, Showing, Sign
from fireground.exercise.orders import REPORT_PARTS
from fireground.radio.understanding.clauses import Clause
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.meaning.where import BELOW, Where, places_in
from fireground.scenario.house import SIDES


@dataclass
class _Topic:
    """Something that a report speaks of, and the places that it is given."""

    what: str
    """A sign, `burning` for a fire that is not said to show, `occupants` or `denied`."""
    heavy: bool | None = None
    places: list[Where] = field(default_factory=list)
    source: str | None = None


def with_content(claims: Claims, clauses: Sequence[Clause], layout: Layout) -> Claims:
    """Fills in what the remarks among these clauses assert."""
    remarks = [clause for clause in clauses if clause.kind == "remark"]
    facts = [dict(fact) for clause in remarks for fact in clause.facts]
    said: dict[str, Any] = {}
    for fact in facts:
        # "A wood frame apartment house" is not a house.
        if "building" in fact and said.get("building", "house") == "house":
            said["building"] = fact["building"]
        if "height" in fact and "height_storeys" not in said:
            said["height_storeys"] = int(fact["number"][:3]) + (0.5 if "half" in fact else 0.0)
        said |= {key: fact[key] for key in ("construction", "occupants") if key in fact}
        if "basement" in fact or fact.get("elsewhere") in BELOW or fact.get("room") in BELOW:
            said.setdefault("basement", "basement" not in fact)
    if any("low" in fact for fact in facts):
        said.setdefault("height_storeys", 1.0)
    topics = [topic for clause in remarks for topic in _topics(clause, layout)]
    fires = [where for topic in topics if topic.what == "burning" for where in topic.places]
    inside = [where for topic in topics if topic.what == "occupants" for where in topic.places]
    storeys = [storey for where in fires if (storey := _storey(where, layout)) is not None]
    return replace(
        claims,
        parsed=True,
        showing=tuple(dict.fromkeys(sign for topic in topics for sign in _signs(topic, layout))),
        working_fire=any("working" in fact for fact in facts),
        fire_in=tuple(filter(None, (w.room or w.elsewhere or w.family for w in fires))),
        fire_sides=tuple(dict.fromkeys(side for where in fires for side in where.sides)),
        fire_storey=next(iter(storeys), None),
        occupants_in=tuple(where.room for where in inside if where.room),
        **said,
    )


def parts_covered(claims: Claims, clauses: Sequence[Clause]) -> tuple[str, ...]:
    facts = [dict(fact) for clause in clauses for fact in (*clause.facts, clause.tags)]
    given = {fact.get("part") for fact in facts}
    if claims.building or claims.height_storeys or claims.construction:
        given.add("building")
    if claims.showing or claims.working_fire or claims.fire_in or claims.fire_sides:
        given.add("conditions")
    if claims.actions:
        given.add("actions")
    return tuple(part for part in REPORT_PARTS if part in given)


def places_of(clause: Clause, about: tuple[str, ...], layout: Layout) -> list[Where]:
    """Where a remark puts the fire, or the people inside."""
    return [w for topic in _topics(clause, layout) if topic.what in about for w in topic.places]


def _topics(clause: Clause, layout: Layout) -> list[_Topic]:
    """In "smoke and fire showing from side A", the side belongs to both."""
    topics: list[_Topic] = []
    current: list[_Topic] = []
    room: list[Where] = []
    heavy = None
    for tags in clause.facts:
        fact = dict(tags)
        heavy = fact["heavy"] == "yes" if "heavy" in fact else heavy
        if what := _subject(fact):
            shared = what in ("smoke", "fire", "burning") and not any(
                topic.places or topic.source or topic.what not in ("smoke", "burning")
                for topic in current
            )
            # "A kitchen fire" names its place first.
            topic = _Topic(what, heavy, room if what == "burning" else [])
            topic.what = "fire" if what == "burning" and heavy and "working" not in fact else what
            current = [*current, topic] if shared else [topic]
            topics.append(topic)
            heavy, room = None, []
        elif "seen" in fact:
            for topic in current:
                topic.what = "fire" if topic.what == "burning" else topic.what
        elif "not" in fact:
            for topic in current:
                topic.what = topic.what if topic.places else "denied"
        elif places := (
            [Where(sides=tuple(SIDES))] if "all_sides" in fact else places_in(tags, layout)
        ):
            room = [] if current else [where for where in places if where.room or where.elsewhere]
            for topic in current:
                topic.places = _with(topic.places, places[0])
        elif "source" in fact:
            for topic in current:
                topic.source = fact["source"]
        elif "building" in fact or "height" in fact or "basement" in fact:
            current = []
    for topic in topics:
        # "Heavy fire in the kitchen" says where it is, as well as that it can be seen.
        if topic.what == "fire" and (rooms := [w for w in topic.places if w.room or w.elsewhere]):
            topics.append(_Topic("burning", places=rooms))
    return topics


def _subject(fact: dict[str, str]) -> str | None:
    if "fire" in fact or "working" in fact:
        return "burning"
    if "occupants" in fact:
        return "occupants" if fact["occupants"] == "inside" else "denied"
    return "denied" if "denied" in fact else fact.get("sign")


def _with(places: list[Where], more: Where) -> list[Where]:
    """ "The kitchen, on side C" is one place, and "side A and side B" are two."""
    if not places or places[-1].filled_from(more) != more.filled_from(places[-1]):
        return [*places, more]
    return [*places[:-1], places[-1].filled_from(more)]


def _storey(where: Where, layout: Layout) -> int | None:
    if where.elsewhere in BELOW:
        return 0
    return (
        layout.storey(where.storey)
        if where.storey not in ("fire", "above", "all_above", "below") and where.storey
        else None
    )


def _signs(topic: _Topic, layout: Layout) -> Iterator[Showing]:
    signs: tuple[Sign, ...] = ("nothing", "smoke", "fire")
    for what in (sign for sign in signs if sign == topic.what):
        for where in topic.places or [Where()]:
            source = where.spot or where.room or where.elsewhere or topic.source
            way = layout.ways.get(where.spot or "")
            for side in where.sides or [way.side if way else None]:
                yield Showing(what, side, source, _storey(where, layout), topic.heavy)
