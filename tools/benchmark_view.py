"""Measure the figures in docs/view.md: python tools/benchmark_view.py [WIDTH HEIGHT QUALITY]

The fire is the ranch's baked one. Processor time counts every thread, the renderer's too, so on a
busy machine it says more than the clock does.
"""

import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from contact_sheets import played
from panda3d.core import MouseWatcher

from fireground.fire.case.model import Case
from fireground.fire.storage.frames import FLAME_KW_M3, SOOT_EXTINCTION_M2_KG, Frame, Frames
from fireground.review.record import Record
from fireground.view.display import ExerciseDisplay
from fireground.view.playback import Playback
from fireground.view.render.detail import Quality
from fireground.view.smoke.appearance import THINNEST_SMOKE_KG_M3, smoke
from fireground.view.smoke.splat_builder import SplatBuilder, SplatRequest
from fireground.view.stills import StillRenderer
from fireground.view.ui.overlay import Overlay
from fireground.view.ui.sight import NAKED_EYE

COUNTS = (1_055, 5_504, 10_591)
PLAYED_FROM_S, PLAYED_FOR_S = 105, 10
"""The fire is at its height then, and water goes on."""


class Finer:
    """The same frames with each cell cut into eight."""

    def __init__(self, frames: Frames) -> None:
        self._frames, self.seconds = frames, frames.seconds

    def frame(self, second: int) -> Frame:
        frame = self._frames.frame(second)
        doubled = frame.planes.repeat(2, 1).repeat(2, 2).repeat(2, 3)
        return Frame(frame.scales, doubled[:, :-1, :-1, :-1])

    @staticmethod
    def case(case: Case) -> Case:
        def cut(value: Any, key: str = "") -> Any:
            if key in ("box", "cells", "cell_m"):
                return [n / 2 if key == "cell_m" else 2 * n for n in value]
            if isinstance(value, dict):
                return {name: cut(item, name) for name, item in value.items()}
            return [cut(item) for item in value] if isinstance(value, list) else value

        return Case.model_validate(cut(case.model_dump(mode="json")))


def lit(frame: Frame) -> int:
    smoky = smoke(frame)[0] >= THINNEST_SMOKE_KG_M3 * SOOT_EXTINCTION_M2_KG
    return int((smoky | (frame.field("hrrpuv") >= FLAME_KW_M3)).sum())


def frame_costs(record: Record, size: tuple[int, int], quality: Quality) -> None:
    counts = {second: lit(record.timeline.frame(second)) for second in record.timeline.seconds[:-1]}
    print("lit voxels | second | camera | splats | ms | processor ms | no fire: ms | processor ms")
    seconds = [min((s for s in counts if counts[s] >= n), key=counts.__getitem__) for n in COUNTS]
    worst = max(counts, key=lambda s: (record.timeline.frame(s).field("hrrpuv") > 200).sum())
    for second, finer in [*((s, False) for s in (*seconds, worst)), (worst, True)]:
        setting = record.setting
        setting = setting.model_copy(update={"case": Finer.case(setting.case)} if finer else {})
        renderer, playback = StillRenderer(setting, size, quality), Playback(record)
        scene = renderer.scene
        builder = SplatBuilder(
            setting, scene.house, Finer(record.timeline) if finer else record.timeline
        )
        playback.seek(second)
        moment = playback.advance(0)
        for camera in ("side_a", "inside"):
            view = scene.cameras[camera]
            batch = builder.build(
                SplatRequest.at(second, moment.before, renderer.detail, NAKED_EYE), view.eye
            )
            costs: list[list[tuple[float, float]]] = [[], []]
            for which in (0, 1) * 5:
                scene.load_fire(
                    replace(batch, far=batch.far[:0], near=batch.near[:0]) if which else batch
                )
                clock, processor = time.perf_counter(), time.process_time()
                for _ in range(8):
                    scene.crews.show(*moment)
                    scene.show(moment, view)
                    renderer.base.graphicsEngine.render_frame()
                renderer.picture()
                costs[which].append((time.perf_counter() - clock, time.process_time() - processor))
            figures = (f"{ms:.0f}" for ms in 125 * np.median(costs, axis=1).ravel())
            print(
                batch.voxels_lit,
                second,
                camera,
                len(batch.far) + len(batch.near),
                *figures,
                sep=" | ",
            )
        renderer.close()


def playing(record: Record, size: tuple[int, int], quality: Quality) -> None:
    """The window's own code, with the thread that builds splats, drawn off screen."""
    renderer = StillRenderer(record.setting, size, quality)
    base, detail, playback = renderer.base, renderer.detail, Playback(record)
    renderer.close()
    base.mouseWatcherNode = MouseWatcher()
    sys.setswitchinterval(0.0005)
    display = ExerciseDisplay(base, Overlay(base), record.setting, record.timeline, detail, True)
    display.builder.read_through()
    print("Drawn by", base.win.gsg.driver_renderer, "with OpenGL", base.win.gsg.driver_version)
    house, eye = display.scene.house, display.viewer.view.eye

    def frame(wall_s: float) -> tuple[float, int]:
        """Python's processor time in ms, and how many seconds stale the fire is."""
        began = time.thread_time()
        display.draw(playback.advance(wall_s), wall_s, detail)
        spent, batch = time.thread_time() - began, display.scene.batch
        base.graphicsEngine.render_frame()
        return 1000 * spent, abs(int(playback.t) - batch.request.second) if batch else 1

    seeks, builder = [], SplatBuilder(record.setting, house, record.timeline, record.status_at)
    builder.read_through()
    for t in (30, 200, 90, 170, 10, 140, 215, 60, 120):
        began = time.thread_time()
        builder.build(SplatRequest.at(t, record.status_at(t), detail, NAKED_EYE), eye)
        seeks.append(1000 * (time.thread_time() - began))
    typical, worst = statistics.median(seeks[1:]), max(seeks[1:])
    print(f"The fire after a seek: median {typical:.0f} ms, worst {worst:.0f} (target 200)")
    playback.seek(110)
    while frame(0)[1]:
        pass
    for playback.speed in (1, 8):
        python = np.array([frame(1 / 20)[0] for _ in range(60)])
        print(
            f"At {playback.speed} times: Python median {np.median(python):.1f} ms, "
            f"95th centile {np.percentile(python, 95):.1f}, worst {python.max():.1f} (target 4)"
        )
    playback.speed = 1
    for camera in ("side_a", "inside"):
        display.viewer.jump(camera)
        playback.seek(PLAYED_FROM_S)
        while frame(0)[1]:
            pass
        ends = [time.perf_counter()] * 2
        while ends[-1] - ends[0] < PLAYED_FOR_S:
            frame(ends[-1] - ends[-2])
            ends.append(time.perf_counter())
        # Reading the picture back waits for whatever the driver still has to draw.
        renderer.picture()
        rate = (len(ends) - 2) / (time.perf_counter() - ends[0])
        slow_ms = 1000 * np.percentile(np.diff(ends[1:]), 99)
        print(f"Playing, from {camera}: {rate:.0f} frames a second, 99th centile {slow_ms:.1f} ms")
    display.close()


if __name__ == "__main__":
    width, height, grade = sys.argv[1:] or ("640", "360", "low")
    with tempfile.TemporaryDirectory() as folder:
        good = played("good", Path(folder))
        for measure in (frame_costs, playing):
            measure(good, (int(width), int(height)), "low" if grade == "low" else "high")
