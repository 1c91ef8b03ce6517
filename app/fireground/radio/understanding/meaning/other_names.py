"""What officers call the parts of a building, whatever its plan calls them."""

import re
from collections.abc import Iterator
from itertools import product

from fireground.radio.understanding.meaning.layout import Layout
from fireground.radio.understanding.vocabulary import Entry

_OVERHEAD = (
    "overhead door", "overhead garage door", "roll up door", "rollup door", "bay door", "big door",
)  # fmt: skip
_BULKHEAD = (
    "bulkhead", "bulkhead door", "bilco", "bilco door", "walkout", "walk out", "walkout door",
    "walk out door", "cellar door", "outside basement door", "exterior basement door",
)  # fmt: skip
_KINDS_OF_DWELLING = ("apartment", "apt", "unit", "flat", "townhouse", "house", "home", "number")
_NUMBERED = {"b": 2, "d": 4}
"""Some departments number the sides, clockwise from the street."""
_SPELT = {"a": "alpha", "b": "bravo", "c": "charlie", "d": "delta"}


def other_names(layout: Layout) -> Iterator[Entry]:
    """A name that would fit two doors is given to neither."""
    below = [
        way.id
        for way in layout.ways.values()
        if way.kind == "entrance" and way.rooms and layout.storeys[way.rooms[0]] == 0
    ]
    garage = () if "garage_door" in layout.kinds else ("garage door",)
    for doors, names in ((layout.overhead_doors, (*_OVERHEAD, *garage)), (below, _BULKHEAD)):
        if len(doors) == 1:
            yield from (Entry("places", doors[0], name) for name in names)
    for dwelling in layout.dwellings:
        yield from (Entry("dwellings", dwelling, name) for name in _called(dwelling))
    if layout.dwellings:
        yield from (Entry("dwelling_kinds", "", kind) for kind in _KINDS_OF_DWELLING[:5])
        yield from (Entry("neighbors", "", name) for name in ("exposure", "next door", "neighbor"))
    for side in "bd":
        for count, dwelling in enumerate(layout.dwellings_toward(f"side_{side}"), 1):
            for letter in (side, _SPELT[side]):
                names = (f"exposure {letter} {count}", f"{letter} {count} exposure")
                if count == 1:
                    names += (f"exposure {letter}", f"{letter} exposure", f"{letter} side exposure")
                yield from (Entry("dwellings", dwelling, name) for name in names)
            yield Entry("dwellings", dwelling, f"{_SPELT[side]} {count}")
        if beside := layout.dwellings_toward(f"side_{side}"):
            yield Entry("dwellings", beside[0], f"exposure {_NUMBERED[side]}")
            yield Entry("elsewhere", "", f"{_SPELT[side]} {len(beside) + 1}")


def _called(dwelling: str) -> Iterator[str]:
    """The dwelling apartment_2b is also "unit 2B", "apartment two Bravo" and "2B"."""
    parts = [p for p in re.findall(r"[a-z]+|\d+", dwelling) if p not in _KINDS_OF_DWELLING]
    for label in dict.fromkeys(filter(None, map(" ".join, product(*map(_ways_to_say, parts))))):
        yield from (f"{kind} {label}" for kind in _KINDS_OF_DWELLING)
        yield from (f"{label} {kind}" for kind in _KINDS_OF_DWELLING[:4] if label.isalpha())
        if len(parts) > 1 or (len(parts[0]) > 1 and parts[0].isdecimal()):
            yield label


def _ways_to_say(part: str) -> list[str]:
    """21 is also "twenty-one" and "two one", which come as "20 1" and "2 1"."""
    if not part.isdecimal():
        return [part, _SPELT.get(part, part)]
    ways = [part, " ".join(part), " ".join(part).replace("0", "oh")]
    if len(part) > 1:
        ways += [f"{part[:-2]} {part[-2:]}", f"{part[:-2]} {part[-2]}0 {part[-1]}"]
    return [way.strip() for way in ways]
