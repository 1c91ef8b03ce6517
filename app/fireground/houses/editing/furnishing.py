"""Usual furniture: its sizes, how it burns, and where to stand it in an empty room."""

import math
from dataclasses import dataclass
from typing import Any

from fireground.houses.checks.clearance import Floor
from fireground.houses.editing.names import fresh
from fireground.scenario.plan import FurnitureKind, Plan, PlanFurniture
from fireground.scenario.shapes import area, middle, overlap


@dataclass(frozen=True)
class UsualFurniture:
    """The usual size of one kind of furniture, and how it burns."""

    width_m: float
    depth_m: float
    height_m: float
    fuel: tuple[str, int, int, int] | None = None
    """Material, peak kW, seconds of growth and kilograms, near those of the shipped items."""


USUAL: dict[FurnitureKind, UsualFurniture] = {
    "sofa": UsualFurniture(2.0, 1.0, 0.85, ("upholstery", 2000, 125, 55)),
    "bed": UsualFurniture(1.6, 2.0, 0.55, ("upholstery", 1800, 150, 45)),
    "table": UsualFurniture(1.4, 0.8, 0.76, ("wood", 400, 180, 28)),
    "cabinet": UsualFurniture(1.2, 0.4, 0.85, ("wood", 400, 240, 35)),
    "counter": UsualFurniture(2.4, 0.6, 0.88, ("wood", 1000, 300, 90)),
    "shelves": UsualFurniture(1.2, 0.4, 1.6, ("wood", 500, 150, 50)),
    "appliance": UsualFurniture(0.8, 0.6, 0.88),
    "bath": UsualFurniture(1.8, 0.8, 0.55),
    "toilet": UsualFurniture(0.4, 0.6, 0.8),
    "stove": UsualFurniture(0.8, 0.6, 0.9, ("upholstery", 400, 60, 5)),
    "dryer": UsualFurniture(0.8, 0.6, 0.9, ("upholstery", 500, 120, 12)),
    "boxes": UsualFurniture(1.4, 1.0, 0.6, ("wood", 800, 120, 40)),
    "car": UsualFurniture(1.8, 4.4, 1.45, ("upholstery", 4000, 300, 200)),
    "bin": UsualFurniture(0.8, 0.8, 1.05, ("upholstery", 500, 60, 20)),
}
_BY_ROOM_USE: dict[str, tuple[FurnitureKind, ...]] = {
    "living": ("sofa", "sofa", "table", "shelves"),
    "bed": ("bed", "cabinet"),
    "kitchen": ("counter", "appliance", "table"),
    "dining": ("table", "cabinet"),
    "bath": ("bath",),
    "office": ("table", "shelves"),
    "study": ("table", "shelves"),
}
_SMALLEST_BEDROOM_M2 = 7


def fuel_of(item: PlanFurniture) -> dict[str, Any] | None:
    """A scenario's entry for it, scaled to its size."""
    usual = USUAL[item.kind]
    if not usual.fuel:
        return None
    material, peak_kw, growth_s, mass_kg = usual.fuel
    share = min(2.0, max(0.3, area(item.rect) / (usual.width_m * usual.depth_m)))
    return {
        "material": material,
        "peak_kw": int(round(peak_kw * math.sqrt(share), -1)),
        "growth_s": growth_s,
        "mass_kg": round(mass_kg * share),
    }


def furnished(plan: Plan, rooms: list[str]) -> Plan:
    """Each as its name suggests. Of those with no such name, the largest is a living room."""
    by_size = sorted(
        rooms, key=lambda name: (plan.rooms[name].storey != 1, -area(plan.rooms[name].rect))
    )
    lounge = next((name for name in by_size if "living" in name), by_size[0])
    for name in by_size:
        room = plan.rooms[name]
        roomy = (
            area(room.rect) >= _SMALLEST_BEDROOM_M2
            and min(room.x_m[1] - room.x_m[0], room.y_m[1] - room.y_m[0]) > 2.3
        )
        sleeps = roomy and name.startswith("room") and _is_private(plan, name)
        use = "living" if name == lounge else "bed" if sleeps else name
        for kind in next((suite for word, suite in _BY_ROOM_USE.items() if word in use), ()):
            if item := _against_a_wall(Floor(plan, name), kind):
                furniture = plan.furniture | {fresh(kind, plan.furniture): item}
                plan = plan.model_copy(update={"furniture": furniture})
    return plan


def _is_private(plan: Plan, name: str) -> bool:
    floor = Floor(plan, name)
    return len(floor.ways) < (3 if floor.windows and area(floor.inside) < 16 else 2)


def _against_a_wall(floor: Floor, kind: FurnitureKind) -> PlanFurniture | None:
    usual, choices = USUAL[kind], []
    for edge, faces in enumerate("dbca"):
        size = (usual.width_m, usual.depth_m)[:: 1 if faces in "ac" else -1]
        for rect in floor.places(*size):
            hides = usual.height_m > 0.9 and any(overlap(rect, pane) for pane in floor.windows)
            if abs(rect[edge] - floor.inside[edge]) < 0.01 and not hides:
                # Away from the doors, yet together, so that fire can pass from one to the next.
                doors = min((math.dist(middle(rect), middle(w)) for w in floor.ways), default=0)
                rest = min((math.dist(middle(rect), middle(t)) for t in floor.furniture), default=0)
                choices.append((2 * abs(rest - 2.2) - min(doors, 4), rect, faces))
    for _, rect, faces in sorted(choices):
        if floor.fits(rect):
            sizes = {"x_m": rect[:2], "y_m": rect[2:], "height_m": usual.height_m}
            return PlanFurniture.model_validate(
                {"kind": kind, "faces": faces, "storey": floor.storey, **sizes}
            )
    return None
