"""A place as it was said, gathered from a clause's tags."""

from dataclasses import dataclass, fields, replace
from itertools import takewhile

from fireground.exercise.places import spoken
from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.parsing.notation import Tags

BELOW = ("basement", "cellar")
_LEAVES_FROM = ("search", "move", "withdraw", "stretch", "stage", "spot")
_ROLES = ("at", "via", "from", "not", "spared", "way_out")
_SINGLE = ("room", "sides", "spot", "storey", "dwelling")
_INDOORS = ("room", "family", "dwelling", "storey")
_RISES = {"above": 1, "below": -1}


@dataclass(frozen=True)
class Where:
    """One place, in the parts that were said of it."""

    room: str | None = None
    sides: tuple[str, ...] = ()
    opening: str | None = None
    """door or window."""
    spot: str | None = None
    """The id of a door, a window, the roof, the hydrant or the command post."""
    storey: str | None = None
    family: str | None = None
    """A kind of room, such as bedroom, when it is not said which."""
    every: bool = False
    elsewhere: str | None = None
    """A place that this house does not have."""
    dwelling: str | None = None
    """Its name, or `fire`, or `any` or `beside` for one that the other parts must pick out."""
    inner: bool = False
    """Of a door: that it is between two rooms."""
    rise: int = 0
    """1 if the place is above its anchor, and -1 if it is below."""
    anchor: "Where | None" = None

    def filled_from(self, other: "Where") -> "Where":
        parts = {f.name: getattr(self, f.name) or getattr(other, f.name) for f in fields(self)}
        return Where(**parts)

    @property
    def is_indoors(self) -> bool:
        parts = (self.room, self.family, self.elsewhere, self.storey, self.dwelling, self.anchor)
        return any(parts)

    @property
    def is_named(self) -> bool:
        """Whether it says more than "the door" or "the window"."""
        return replace(self, opening=None) != Where()


def places_in(tags: Tags, layout: Layout, task: str | None = None) -> list[Where]:
    """One for each place in a list. "The kitchen window, side C" is one place."""
    found, role, corner = [Where()], "at", False
    for at, (key, value) in enumerate(tags):
        if key in _ROLES:
            passed_through = role == "via" and key == "at" and found[-1].opening is None
            if passed_through and any(name in _INDOORS for name, _ in tags[at:]):
                # "Down the hall to the kitchen."
                found[-1] = replace(found[-1], room=None, family=None)
            role = key
        elif key in _RISES:
            # What follows, as far as the next preposition, is only the landmark.
            end = next((n for n in range(at + 1, len(tags)) if tags[n][0] in _ROLES), len(tags))
            anchor = next(iter(places_in(tags[at + 1 : end], layout)), Where(family="fire"))
            found[-1] = replace(found[-1], rise=_RISES[key], anchor=anchor)
            role = "not"
        elif key == "corner":
            corner = True
        elif key == "also" and value != "pause":
            found.append(Where())
        elif key == "corrected":
            found, role = [Where(opening=found[-1].opening)], "at"
        elif role in ("not", "spared", "way_out") or (role == "from" and task in _LEAVES_FROM):
            continue
        elif part := _part(key, value, tags[at + 1 : at + 2], layout):
            last = found[-1]
            twice = any(getattr(last, name) and getattr(part, name) for name in _SINGLE)
            twice |= bool(last.room and part.family and part.family != "fire")
            if role == "from" and last.room and (part.room or part.family):
                continue
            # "The Charlie-Delta bedroom" is at a corner.
            if part.sides and (corner or (at and tags[at - 1][0] == "side")):
                found[-1] = replace(last, sides=(*last.sides, *part.sides))
            elif twice and last.filled_from(part) != part.filled_from(last):
                found.append(part)
            else:
                found[-1] = last.filled_from(part)
    return [where for where in found if where != Where()]


def places_left_out(tags: Tags, layout: Layout) -> list[Where]:
    """The bathroom, in "search everything but the bathroom"."""
    if ("not", "") not in tags:
        return []
    after = tags[tags.index(("not", "")) + 1 :]
    return places_in(tuple(takewhile(lambda tag: tag[0] not in _ROLES, after)), layout)


def _part(key: str, value: str, following: Tags, layout: Layout) -> Where | None:
    match key:
        case "family" if following and following[0][0] == "number":
            room = f"{value}_{following[0][1]}"
            if room not in layout.storeys and layout.rooms_called(room):
                return Where(family=room)
            return Where(room) if room in layout.storeys else Where(elsewhere=spoken(room))
        case "elsewhere" if value in BELOW and layout.rooms_on(0):
            return Where(storey="0")
        case "elsewhere" if layout.rooms_called(value):
            return Where(family=value)
        case "fire_room":
            return Where(family="fire")
        case "side":
            return Where(sides=(value,))
        case "every":
            return Where(every=True)
        case "inner_door":
            return Where(inner=True)
        case "room" | "opening" | "spot" | "storey" | "family" | "elsewhere" | "dwelling":
            return replace(Where(), **{key: value})  # type: ignore[arg-type]
    return None
