"""A baked tree on disk: its index, the Case it was computed for, and its segments."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, Self, TypeVar

from pydantic import Field, ValidationError, model_validator

from fireground.errors import InputError
from fireground.files import read_text, replacing
from fireground.fire.case.build import build_case
from fireground.fire.case.model import Case, Stored
from fireground.fire.storage import key
from fireground.fire.storage.branches import Node
from fireground.fire.storage.frame_file import FrameFile
from fireground.fire.storage.key import Key
from fireground.fire.storage.scales import FIELDS
from fireground.scenario.scenario import ScenarioFolder
from fireground.scenario.spec import SEGMENT_S

TREE_FOLDER = "fire"
RESAMPLED = ", resampled"
"""What follows the program's name in a segment that was made from a user's own run."""
_MAX_INDEX_MB = 50
S = TypeVar("S", bound=Stored)


class Index(Stored):
    """The contents of `tree.json`."""

    version: Literal[1, 2]
    case_sha256: str
    program: str
    nodes: tuple[Node, ...] = Field(min_length=1)
    keys: dict[str, Key] = {}
    """By node. Format 1 has none."""

    @model_validator(mode="after")
    def _one_root_and_parents_first(self) -> Self:
        starts = {self.nodes[0].id: self.nodes[0].start_s}
        for node in self.nodes[1:]:
            if node.id in starts or starts.get(node.parent or "") != node.start_s - SEGMENT_S:
                raise ValueError(f"{node.id} does not follow on from an earlier node")
            starts[node.id] = node.start_s
        if self.nodes[0].parent is not None:
            raise ValueError("the first node must be the root")
        if self.version > 1 and self.keys.keys() != starts.keys():
            raise ValueError("each node must have one key")
        return self


class Tree:
    """A scenario's stored fire: segments of 15 seconds that branch where crews might act."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.index = read_stored(path / "tree.json", Index)
        self._baked_case = read_stored(path / "case.json", Case)
        self.case = self._baked_case
        """What the solver goes on with: the stored case, until `match` finds today's."""
        if self.index.version == 1:
            found = self.case.digest()
        else:
            found = _json_sha256(read_text(path / "case.json", _MAX_INDEX_MB))
        if found != self.index.case_sha256:
            raise InputError(f"{path / 'case.json'}: this is not the case that was baked.")

    @classmethod
    def of(cls, folder: ScenarioFolder) -> Self:
        """The scenario's tree, provided that it was baked for the scenario as it now stands."""
        bake = f"fireground bake {folder.path} --engine builtin"
        if not (folder.path / TREE_FOLDER / "tree.json").is_file():
            raise InputError(f"{folder.path} has no fire data yet. Compute it with: {bake}")
        if not (tree := cls(folder.path / TREE_FOLDER)).match(folder):
            raise InputError(
                f"{tree.path} was baked for another version of this house or its fire. "
                f"Undo the change, or compute it again with: {bake}"
            )
        return tree

    def match(self, folder: ScenarioFolder) -> bool:
        """Take up the scenario's case if this is its house and its fire, and say whether it is."""
        today = build_case(folder.scenario, self.case.grid.cell_m[0])
        ignition = -folder.scenario.spec.fire.burning_before_arrival_s
        if self.index.nodes[0].start_s != ignition or not key.is_same_house(
            self._baked_case, today
        ):
            return False
        self.case = today
        return True

    def load(self, node: Node) -> FrameFile:
        frame_file = FrameFile.open(segment_path(self.path, node))
        header = frame_file.header
        whole = (
            len(frame_file) == SEGMENT_S and header.hrr_kw and header.scales.keys() >= FIELDS.keys()
        )
        unknown = header.broken.keys() - self.case.closures - self.case.ceilings.keys()
        if not (whole and header.checkpoint) or header.grid != self.case.grid or unknown:
            raise InputError(f"{frame_file.name}: offset 0: this is not a segment of this tree.")
        return frame_file

    @cached_property
    def keys(self) -> dict[str, Key]:
        """What each node was computed with."""
        return self.index.keys if self.index.version > 1 else self._format_1_keys()

    def outdated_notice(self) -> str | None:
        """What to tell a user if today's engines would compute any of it differently."""
        is_fds = {"decks" in each for each in self.keys.values() if each}
        today = {
            fds: key.fds_key(self.case) if fds else key.builtin_key(self.case) for fds in is_fds
        }
        stale = [each for each in self.keys.values() if each and each != today["decks" in each]]
        if not stale:
            return None
        changes = dict.fromkeys(
            words for each in stale for words in key.differences(each, today["decks" in each])
        )
        engine = "fds" if any("decks" in each for each in stale) else "builtin"
        return (
            f"{self.path}: {len(stale)} of its {len(self.keys)} segments were computed before a "
            f"change to {' and to '.join(changes) or 'Fireground'}. They play as they were stored. "
            "To compute them again: "
            f"fireground bake {self.path.parent} --engine {engine} --recompute"
        )

    def _format_1_keys(self) -> dict[str, Key]:
        case, headers = self._baked_case, {}
        for node in self.index.nodes:
            with suppress(InputError):
                headers[node.id] = self.load(node).header
        computed = {n: each for n, each in headers.items() if not each.program.endswith(RESAMPLED)}
        by_engine = {
            "fds": {"decks": key.FORMAT_1_DECKS},
            "builtin": {"solver": key.FORMAT_1_SOLVER, "case": key.case_digest(case)},
        }
        return {node.id: {} for node in self.index.nodes} | {
            name: by_engine[header.source] | {"breaches": key.FORMAT_1_BREACHES}
            for name, header in computed.items()
        }


class StoredNode(NamedTuple):
    """Which engine computed a node that is on disk, and with what."""

    source: str
    key: Key


def sound_nodes(path: Path, case: Case) -> dict[str, StoredNode]:
    """The nodes there that are for this house, and whole from the root."""
    found: dict[str, StoredNode] = {}
    with suppress(InputError):
        tree = Tree(path)
        for node in tree.index.nodes if key.is_same_house(tree.case, case) else ():
            if node.parent is None or node.parent in found:
                with suppress(InputError):
                    found[node.id] = StoredNode(tree.load(node).header.source, tree.keys[node.id])
    return found


def segment_path(tree: Path, node: Node) -> Path:
    return tree / "segments" / f"{node.id}.frames"


def deck_path(tree: Path, node: Node) -> Path:
    return tree / "decks" / f"{node.id}.fds"


def write_tree(
    path: Path,
    case: Case,
    nodes: Sequence[Node],
    files: Mapping[Path, Path],
    keys: Mapping[str, Key] | None = None,
) -> None:
    """Fill each path in `files` from the one beside it, index them, and drop an older tree's."""
    stale = {*path.glob("segments/*.frames"), *path.glob("decks/*.fds")} - files.keys()
    # Without an index, a tree that is half replaced is taken for no tree at all.
    (path / "tree.json").unlink(missing_ok=True)
    for target, source in files.items():
        with replacing(target) as scratch:
            scratch.write_bytes(source.read_bytes())
    programs = (FrameFile.open(segment_path(path, node)).header.program for node in nodes)
    index = Index(
        version=2,
        case_sha256=_json_sha256(case_json := case.model_dump_json()),
        program=" and ".join(dict.fromkeys(programs)),
        nodes=tuple(nodes),
        keys={node.id: keys[node.id] if keys else {} for node in nodes},
    )
    for name, text in (("case.json", case_json), ("tree.json", index.model_dump_json(indent=1))):
        with replacing(path / name) as scratch:
            scratch.write_text(text + "\n", encoding="utf-8", newline="\n")
    for leftover in stale:
        leftover.unlink()


def read_stored(path: Path, model: type[S]) -> S:
    try:
        return model.model_validate_json(read_text(path, _MAX_INDEX_MB))
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("version",) and first["type"] == "literal_error":
            raise InputError(f"{path}: this file is from a newer release of Fireground.") from None
        where = "".join(f"{name}: " for name in first["loc"])
        raise InputError(f"{path}: the file is damaged: {where}{first['msg']}.") from None


def _json_sha256(text: str) -> str:
    """Of what the text says, so that neither its layout nor a later Case changes the answer."""
    return hashlib.sha256(json.dumps(json.loads(text), sort_keys=True).encode()).hexdigest()
