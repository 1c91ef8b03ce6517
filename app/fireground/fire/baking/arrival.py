"""The fire from ignition up to arrival, for a scenario that has no tree.

No one sees that fire, so only as much of it is kept as leaves its mark: one frame and the walls'
temperatures every 15 s, and the last few seconds whole.
"""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from fireground.fire.case.build import build_case
from fireground.fire.storage import codec
from fireground.fire.storage.branches import plan_nodes
from fireground.fire.storage.checkpoint import WALL_PLANES
from fireground.fire.storage.frame_file import FRAME_FILE_VERSION, FrameFile, frame_file_bytes
from fireground.fire.storage.key import builtin_key, folder_name
from fireground.fire.storage.tree import Tree, segment_path, sound_nodes, write_tree
from fireground.scenario.scenario import ScenarioFolder
from fireground.user_folders import user_folders

ARRIVAL_FOLDER = "arrival"
Progress = Callable[[int, int], None]
"""Takes the number of segments that are done, and the number that there are."""
_LAST_SECONDS = 6
"""The smoke at arrival is worked out from how the rooms have swelled over five seconds."""


class Arrival:
    """A scenario's fire up to arrival. There is no wind until then."""

    def __init__(self, folder: ScenarioFolder) -> None:
        self._case = build_case(folder.scenario)
        self._nodes = [node for node in plan_nodes(folder, self._case) if node.start_s < 0]
        self._key = builtin_key(self._case)
        self.shipped = folder.path / ARRIVAL_FOLDER
        name = f"{folder_name(self._key)}-{len(self._nodes)}"
        self.cached = user_folders().user_cache_path / "arrivals" / name

    def tree(self, progress: Progress) -> Tree:
        """The one in the scenario's folder if that is up to date, or else one from the cache."""
        if self.is_in(self.shipped):
            return Tree(self.shipped)
        if not self.is_in(self.cached):
            self.compute(self.cached, progress)
        return Tree(self.cached)

    def is_in(self, path: Path) -> bool:
        found = {name: stored.key for name, stored in sound_nodes(path, self._case).items()}
        return found == {node.id: self._key for node in self._nodes}

    def compute(self, path: Path, progress: Progress) -> None:
        from fireground.fire.baking.builtin import BuiltinBake
        from fireground.fire.solver.compiled import share_with_windows

        # Threads that have to share their cores spend most of their time waiting for each other.
        share_with_windows()
        with TemporaryDirectory() as scratch:
            whole, done = Path(scratch) / "whole", count(1)
            bake = BuiltinBake(self._case, self._nodes, Path(scratch), whole)
            progress(0, len(self._nodes))
            bake.compute(lambda _: progress(next(done), len(self._nodes)))
            bake.publish()
            files = {segment_path(path, node): segment_path(whole, node) for node in self._nodes}
            for node, file in zip(self._nodes, files.values(), strict=True):
                file.write_bytes(_thinned(FrameFile.open(file), is_last=node is self._nodes[-1]))
            keys = {node.id: self._key for node in self._nodes}
            write_tree(path, self._case, self._nodes, files, keys)


def _thinned(segment: FrameFile, is_last: bool) -> bytes:
    first_kept = len(segment) - (_LAST_SECONDS if is_last else 1)
    frames = [segment.packed_frame(n) if n >= first_kept else b"" for n in range(len(segment))]
    checkpoint = segment.checkpoint()
    assert checkpoint
    planes = checkpoint.cells.planes
    if not is_last:
        # The solver goes on from the last checkpoint's flow, and from every checkpoint's walls.
        for plane, (name, scale) in zip(planes, checkpoint.cells.scales.items(), strict=True):
            if name not in WALL_PLANES:
                plane[...] = np.abs(scale).argmin()
    packed = [*frames, codec.encode(planes, codec.THOROUGH)]
    return b"".join(frame_file_bytes(segment.header, packed, FRAME_FILE_VERSION))
