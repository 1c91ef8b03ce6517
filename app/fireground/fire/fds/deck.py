"""A Case as FDS input.

FDS restarts only from a run with the same records in the same order. So every deck declares every
closure and nozzle, each on its own switch, and decks differ only in when the switches throw.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from fireground.fire.case.model import Box, Case, Faces, Inputs, beside
from fireground.fire.case.voxels import as_box
from fireground.fire.storage.branches import Node
from fireground.fire.storage.checkpoint import Ledger
from fireground.scenario.shapes import Point
from fireground.scenario.spec import SEGMENT_S

# Every run of a tree has this one name. FDS 6.10.1 cannot write boundary files after restarting
# from a run of another name (RESTART_CHID): it fails allocating PATCH.
CHID = "fire"
FUEL_GAS = "FURNISHINGS"
PLOT3D_DUMP = (
    "DT_PL3D=1., PLOT3D_QUANTITY(1:5)='HRRPUV','DENSITY','TEMPERATURE','VOLUME FRACTION',"
    "'VOLUME FRACTION', PLOT3D_SPEC_ID(2)='SOOT', PLOT3D_SPEC_ID(4)='OXYGEN', "
    "PLOT3D_SPEC_ID(5)='WATER VAPOR'"
)
# The order fixes the numbers in the names of the files that FDS writes.
SLICES = {"u": "U-VELOCITY", "v": "V-VELOCITY", "w": "W-VELOCITY", "unburnt_fuel": "MASS FRACTION"}

_ALREADY_S, _NEVER_S = -10.0, 100_000.0
_DROPS_A_SECOND = 1000
_PILOT_M = 0.4
_UNLIT = ((0.0, 0.0), (1.0, 0.0))


@dataclass(frozen=True)
class Run:
    """What sets one FDS run of a case apart from another."""

    until_s: float
    """Seconds since ignition, as are all times in a deck."""
    inputs: Inputs
    restart: bool = False
    glass_falls_s: Mapping[str, float] = field(default_factory=dict)
    releases: Mapping[str, Sequence[Point]] | None = None
    """Seconds and kilowatts of fuel from each item. With None, each burns as in the open air."""

    @classmethod
    def of(cls, node: Node, root: Node, before: Ledger) -> Self:
        """The run that computes a node of a tree, given the ledger of the node's parent."""
        return cls(
            until_s=node.start_s - root.start_s + SEGMENT_S,
            inputs=node.inputs,
            restart=node.parent is not None,
            glass_falls_s={n: pane.falls_s for n, pane in before.panes.items() if pane.falls_s},
        )


def deck_text(case: Case, run: Run) -> str:
    sections = (_setting, _materials, _house, _leaks, _fuel, _water, _switches, _outputs)
    blocks = ("\n".join(section(case, run)) for section in sections)
    return "\n\n".join(blocks) + "\n\n&TAIL /\n"


def _record(group: str, **values: object) -> str:
    given = (f"{key}={_literal(value)}" for key, value in values.items() if value is not None)
    return f"&{group} {', '.join(given)} /"


def _literal(value: object) -> str:
    if isinstance(value, tuple | list | np.ndarray):
        return ",".join(map(_literal, value))
    if isinstance(value, bool):
        return ".TRUE." if value else ".FALSE."
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return f"{round(value, 6) + 0.0:.7g}" if isinstance(value, float) else str(value)


def _xb(case: Case, box: Box) -> list[float]:
    return [float(edge) for edge in case.grid.position(np.reshape(box, (3, 2)).T).T.ravel()]


def _whole(case: Case) -> list[float]:
    nx, ny, nz = case.grid.cells
    return _xb(case, (0, nx, 0, ny, 0, nz))


def _setting(case: Case, run: Run) -> Iterator[str]:
    yield _record("HEAD", CHID=CHID, TITLE="Written by Fireground")
    yield _record("TIME", T_END=run.until_s, WALL_INCREMENT=4)
    # The User's Guide gives CHECK_VN as off in this mode, but 6.10.1 leaves it on.
    yield _record(
        "MISC", SIMULATION_MODE="SVLES", CHECK_VN=False, TMPA=case.ambient_c, RESTART=run.restart
    )
    yield _record(
        "RADI", NUMBER_RADIATION_ANGLES=24, ANGLE_INCREMENT=4, TIME_STEP_INCREMENT=6, NMIEANG=7
    )
    yield _record("MESH", IJK=case.grid.cells, XB=_whole(case))
    for side in ("XMIN", "XMAX", "YMIN", "YMAX", "ZMAX"):
        yield _record("VENT", MB=side, SURF_ID="OPEN")


def _materials(case: Case, run: Run) -> Iterator[str]:
    for name, surface in case.surfaces.items():
        yield _record(
            "MATL",
            ID=name,
            CONDUCTIVITY=surface.conductivity_w_m_k,
            DENSITY=surface.density_kg_m3,
            SPECIFIC_HEAT=surface.specific_heat_kj_kg_k,
        )
        yield _record("SURF", ID=name, DEFAULT=name == "gypsum", **_layer(case, name))


def _layer(case: Case, surface: str) -> dict[str, object]:
    return {"MATL_ID": surface, "THICKNESS": case.surfaces[surface].thickness_m, "BACKING": "VOID"}


def _house(case: Case, run: Run) -> Iterator[str]:
    for block in case.blocks:
        yield _record("OBST", XB=_xb(case, block.box), SURF_ID=block.surface)
    for name, closure in case.closures.items():
        for block in closure.blocks:
            yield _record("OBST", XB=_xb(case, block.box), SURF_ID=block.surface, CTRL_ID=name)


def _leaks(case: Case, run: Run) -> Iterator[str]:
    for number, leak in enumerate(case.leaks, start=1):
        ends = (beside(leak.box, 2 * leak.across + end) for end in (0, 1))
        yield from _leak(case, f"leak {number}", leak.area_m2, *ends)
    every = [end for crack in case.cracks for end in crack.ends]
    shares = (
        end and _share(end, every[:n].count(end), every.count(end)) for n, end in enumerate(every)
    )
    for number, crack in enumerate(case.cracks, start=1):
        yield from _leak(case, f"crack {number}", crack.area_m2, next(shares), next(shares))


def _share(faces: Faces, which: int, among: int) -> Faces:
    """FDS allows a face only one leak, so cracks that lead to one strip each get a part of it."""
    box = list(faces.box)
    low = 2 * int(np.diff(box)[::2].argmax())
    if (length := box[low + 1] - box[low]) >= among:
        box[low : low + 2] = (box[low] + length * n // among for n in (which, which + 1))
    return Faces(box=as_box(box), side=faces.side)


def _leak(case: Case, name: str, area_m2: float, *ends: Faces | None) -> Iterator[str]:
    vents = []
    for label, faces in zip(("low", "high"), ends, strict=True):
        vents.append(f"{name} {label}" if faces else "AMBIENT")
        if faces:
            plane = list(faces.box)
            plane[faces.side ^ 1] = plane[faces.side]
            yield _record("VENT", ID=vents[-1], XB=_xb(case, as_box(plane)), SURF_ID="gypsum")
    yield _record(
        "HVAC", ID=name, TYPE_ID="LEAK", VENT_ID=vents[0], VENT2_ID=vents[1], AREA=area_m2
    )


def _fuel(case: Case, run: Run) -> Iterator[str]:
    seat = np.array([_xb(case, block.box) for block in case.fuels[case.seat].blocks])
    pilot = np.column_stack([seat[:, ::2].min(axis=0), seat[:, 1::2].max(axis=0)])
    gas, wet = case.reaction, bool(run.inputs.streams)
    yield _record(
        "REAC",
        FUEL=FUEL_GAS,
        **gas.atoms,
        HEAT_OF_COMBUSTION=gas.heat_kj_kg,
        SOOT_YIELD=gas.soot_yield,
        CO_YIELD=gas.co_yield,
        AUTO_IGNITION_TEMPERATURE=gas.auto_ignition_in_spray_c if wet else gas.auto_ignition_c,
        # Until it is wet, the seat of the fire smoulders and lights whatever air reaches it.
        AIT_EXCLUSION_ZONE=None if wet else (pilot + np.array([-_PILOT_M, _PILOT_M])).ravel(),
    )
    for name, fuel in case.fuels.items():
        burning, material = f"burning {name}", fuel.blocks[0].surface
        peak = max(kw for _, kw in fuel.curve_s_kw)
        curve: Sequence[Point] = fuel.curve_s_kw
        rules = {
            "IGNITION_TEMPERATURE": None if name == case.seat else fuel.ignites_at_c,
            "E_COEFFICIENT": 0.5,
        }
        if run.releases is not None:
            curve, rules = run.releases.get(name, _UNLIT), {}
        yield _record(
            "SURF",
            ID=burning,
            **_layer(case, material),
            HRRPUA=peak / fuel.area_m2,
            RAMP_Q=burning,
            **rules,
        )
        for seconds, kw in curve:
            yield _record("RAMP", ID=burning, T=seconds, F=kw / peak)
        for block in fuel.blocks:
            yield _record("OBST", XB=_xb(case, block.box), SURF_IDS=(burning, material, material))


def _water(case: Case, run: Run) -> Iterator[str]:
    yield _record("SPEC", ID="WATER VAPOR")
    yield _record("PART", ID="drops", SPEC_ID="WATER VAPOR", DIAMETER=1000.0, AGE=5.0)
    for name, stream in case.streams.items():
        yield _record(
            "PROP",
            ID=name,
            PART_ID="drops",
            FLOW_RATE=stream.l_per_min / len(stream.aims_m),
            PARTICLE_VELOCITY=14.0,
            SPRAY_ANGLE=(0.0, 15.0),
            PARTICLES_PER_SECOND=_DROPS_A_SECOND // len(stream.aims_m),
            OFFSET=0.1,
        )
        for number, aim in enumerate(stream.aims_m, start=1):
            yield _record(
                "DEVC",
                ID=f"{name} {number}",
                XYZ=stream.nozzle_m,
                ORIENTATION=np.subtract(aim, stream.nozzle_m),
                PROP_ID=name,
                QUANTITY="CONTROL",
                CTRL_ID=name,
                LATCH=False,
                OUTPUT=False,
            )


def _switches(case: Case, run: Run) -> Iterator[str]:
    corner = case.grid.position((1, 1, 1))
    yield _record("DEVC", ID="fire clock", QUANTITY="TIME", XYZ=corner)
    for name, closure in case.closures.items():
        moved = (name in run.inputs.open) != closure.open_at_start
        throws = _ALREADY_S if moved else run.glass_falls_s.get(name, _NEVER_S)
        yield from _switch(name, not closure.open_at_start, throws)
    for name in case.streams:
        yield from _switch(name, False, _ALREADY_S if name in run.inputs.streams else _NEVER_S)


def _switch(name: str, at_rest: bool, throws_s: float) -> Iterator[str]:
    # A ramp, unlike a timer's set point, can be taken back in a later run: doors shut again.
    ramp = f"switch {name}"
    yield _record(
        "CTRL",
        ID=name,
        FUNCTION_TYPE="CUSTOM",
        INPUT_ID="fire clock",
        RAMP_ID=ramp,
        INITIAL_STATE=at_rest,
        LATCH=False,
    )
    yield _record("RAMP", ID=ramp, T=throws_s - 1, F=-1)
    yield _record("RAMP", ID=ramp, T=throws_s + 1, F=1)


def _outputs(case: Case, run: Run) -> Iterator[str]:
    yield (
        f"&DUMP {PLOT3D_DUMP}, WRITE_XYZ=.TRUE., DT_HRR=1., DT_BNDF={SEGMENT_S}., "
        f"DT_SL3D={SEGMENT_S}., DT_RESTART={SEGMENT_S}., DT_PART=1E6, SMOKE3D=.FALSE. /"
    )
    for plane, quantity in SLICES.items():
        gas = FUEL_GAS if plane == "unburnt_fuel" else None
        yield _record("SLCF", XB=_whole(case), QUANTITY=quantity, SPEC_ID=gas, CELL_CENTERED=True)
    yield _record("BNDF", QUANTITY="WALL TEMPERATURE", CELL_CENTERED=True)
