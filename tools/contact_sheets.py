"""Pictures for judging the view by eye: python tools/contact_sheets.py FOLDER [SHEET...]

The sheets are `good` and `poor` (every camera at five moments of that exercise), `clips` (a strip
of frames of every clip), `animation` (docs/exercise.webp) and `covers` (each scenario's
picture.jpg, with fds_cases as the folder). By default, the first three.
"""

import math
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from fireground.cli.options import FireMode
from fireground.cli.runs import open_run
from fireground.files import shipped
from fireground.radio.script import read_orders_file
from fireground.review.record import Record
from fireground.review.simulation import simulate
from fireground.scenario.scenario import ScenarioFolder
from fireground.view.actors.clip_choice import Action
from fireground.view.actors.clips import CLIPS
from fireground.view.actors.figure import Figure
from fireground.view.playback import Playback
from fireground.view.render.cameras import Viewpoint, taking_in
from fireground.view.smoke.splat_builder import SplatBuilder, SplatRequest
from fireground.view.stills import StillRenderer
from fireground.view.ui.sight import NAKED_EYE, Sight

SIZE = (560, 315)
MOMENTS = {"good": (20, 100, 113, 135, 215), "poor": (10, 45, 70, 95, 145)}
TOOLS = {"chop": "axe", "force": "halligan", "saw": "saw", "pull_ceiling": "hook"}
TOOLS |= {"carry_tool": "axe", "carry_ladder": "ladder", "raise_ladder": "ladder"}
TOOLS |= dict.fromkeys(("pull_hose", "spray", "spray_low"), "nozzle")
TOOLS |= {"carry_fan": "fan", "sound_floor": "hook", "scan": "imager", "spread_cover": "cover"}
TOOLS |= {"radio": "radio", "rest": "bottle"}
ANIMATION = (
    ("good", 10, 3, Viewpoint.looking((11, -21, 5.5), (5, -6, 1.8))),
    ("poor", 125, 3.5, Viewpoint.looking((1.0, -8.5, 1.7), (3.8, 0, 2.9))),
    ("good", 112, 3, Viewpoint.looking((0.8, -6.0, 1.7), (5.5, 0, 2.1))),
)
"""Which exercise, from when, for how long, and from where."""
ANIMATION_RATE = 10
COVER_S = 20


def played(plan: str, folder: Path) -> Record:
    ranch, path = ScenarioFolder("ranch"), folder / f"{plan}.fgrecord"
    with open_run(ranch, FireMode.PRECOMPUTED) as run:
        orders = read_orders_file(ranch.path / f"{plan}.orders", run.exercise.radio.read)
        simulate(run.exercise, orders, path, run.options, max(MOMENTS[plan]) + 5)
    return Record(path)


def drawn(renderer: StillRenderer) -> Image.Image:
    renderer.base.graphicsEngine.render_frame()
    texels = renderer.base.win.get_screenshot().get_ram_image_as("RGB")
    return Image.frombytes("RGB", SIZE, bytes(texels)).transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def sheet(cells: Sequence[tuple[str, Image.Image]], columns: int) -> Image.Image:
    width, height = cells[0][1].size
    page = Image.new("RGB", (columns * width, math.ceil(len(cells) / columns) * height))
    for number, (caption, cell) in enumerate(cells):
        x, y = number % columns * width, number // columns * height
        page.paste(cell, (x, y))
        ImageDraw.Draw(page).text((x + 4, y + 2), caption, stroke_width=1, stroke_fill="black")
    return page


def cameras(renderer: StillRenderer, record: Record, plan: str) -> Image.Image:
    cells, scratch = [], record.path.with_suffix(".png")
    for camera in renderer.scene.cameras:
        for t in MOMENTS[plan]:
            sight = Sight(lifted=1) if camera == "plan" else NAKED_EYE
            renderer.take(record, t, camera, scratch, sight=sight)
            cells.append((f"{camera} {t} s", Image.open(scratch).copy()))
    return sheet(cells, len(MOMENTS[plan]))


def clips(renderer: StillRenderer, record: Record, frames: int = 5) -> Image.Image:
    """On the lawn behind the house, from the figure's right and a little ahead."""
    scene, cells, (x, y) = renderer.scene, [], (7.0, 14.0)
    figure = Figure(scene.passes.world, "firefighter", (0.92, 0.76, 0.1), 0)
    scene.show(Playback(record).advance(0), Viewpoint.looking((x + 1.2, y - 3, 1.2), (x, y, 0.95)))
    for name, clip in CLIPS.items():
        for frame in range(frames):
            t = frame / frames * clip.seconds
            figure.show(Action(name, TOOLS.get(name)), (x, y, 0), 0, t, math.inf)
            cells.append((name, drawn(renderer).crop((180, 25, 380, 280))))
    figure.root.remove_node()
    return sheet(cells, 3 * frames)


def animation(renderer: StillRenderer, records: dict[str, Record]) -> list[Image.Image]:
    scene, frames = renderer.scene, []
    for plan, start_s, length_s, view in ANIMATION:
        playback = Playback(record := records[plan])
        builder = SplatBuilder(scene.setting, scene.house, record.timeline, record.status_at)
        playback.seek(start_s)
        for _ in range(round(length_s * ANIMATION_RATE)):
            moment = playback.advance(1 / ANIMATION_RATE)
            request = SplatRequest.at(moment.t, moment.before, renderer.detail, NAKED_EYE)
            scene.load_fire(builder.build(request, view.eye))
            scene.crews.show(*moment)
            scene.show(moment, view)
            frames.append(drawn(renderer))
    return frames


def covers(out: Path, scratch: Path) -> None:
    """What the officer sees soon after pulling up, with nothing done."""
    for orders in sorted(shipped("fds_cases").glob("*/good.orders")):
        name, path = orders.parent.name, scratch / orders.parent.name
        with open_run(ScenarioFolder(name), FireMode.AUTO) as run:
            simulate(run.exercise, [], path, run.options, COVER_S + 1)
        record = Record(path)
        renderer = StillRenderer(record.setting, SIZE, "high")
        house = renderer.scene.house
        (x, y, _), front = house.footprint.centre, house.footprint.low[1]
        # Crews wait at the kerb, and would fill the picture.
        eye = (x - 7, max(front - 9.5, max(record.setting.yard.street_y_m) + 2.5), 1.9)
        view = taking_in(house, Viewpoint.looking(eye, (x, y, 3.4)))
        renderer.take(record, COVER_S, view, path.with_suffix(".png"))
        (out / name).mkdir(exist_ok=True)
        drawn(renderer).save(out / name / "picture.jpg", quality=88)
        renderer.close()


def main(out: Path, wanted: Sequence[str], scratch: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    records = {plan: played(plan, scratch) for plan in MOMENTS if set(wanted) - {"covers"}}
    for name in wanted:
        if name == "covers":
            covers(out, scratch)
            continue
        light = {"time_of_day": "dusk" if name == "animation" else "day"}
        renderer = StillRenderer(records["good"].setting.model_copy(update=light), SIZE, "high")
        if name == "animation":
            first, *rest = animation(renderer, records)
            path, lasting_ms = out / "exercise.webp", 1000 // ANIMATION_RATE
            first.save(path, save_all=True, append_images=rest, duration=lasting_ms, quality=72)
        elif name == "clips":
            clips(renderer, records["good"]).save(out / "clips.png")
        else:
            cameras(renderer, records[name], name).save(out / f"{name}.png")
        renderer.close()


if __name__ == "__main__":
    if len(sys.argv) < 2 or set(sys.argv[2:]) - {*MOMENTS, "clips", "animation", "covers"}:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), sys.argv[2:] or [*MOMENTS, "clips"], Path(folder))
