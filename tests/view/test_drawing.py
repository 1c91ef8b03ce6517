"""Made-up fires drawn in this process, with Mesa held to an OpenGL 3.3 core profile."""

import math
from dataclasses import replace
from functools import cache, partial
from types import SimpleNamespace

import numpy as np
import pytest
from support import needs_opengl, pixels

from fireground.errors import InputError
from fireground.exercise.status import PaneStatus
from fireground.fire.storage.frames import SOOT_EXTINCTION_M2_KG
from fireground.net.link import Lost
from fireground.net.messages import Error, SettingMessage, Welcome

pytest.importorskip("direct.showbase.ShowBase", reason="needs Panda3D", exc_type=ImportError)
from panda3d.core import MouseWatcher

from fireground.view import live
from fireground.view.live import LiveView
from fireground.view.playback import Playback
from fireground.view.render.cameras import Viewpoint
from fireground.view.render.detail import LEVELS
from fireground.view.smoke.splat_builder import SplatBuilder, SplatRequest
from fireground.view.stills import StillRenderer
from fireground.view.ui.overlay import PREPARING
from fireground.view.ui.sight import NAKED_EYE, Sight

pytestmark = needs_opengl
LIVING_ROOM = ((0.3, 0.3, 0), (6.4, 4.4, 2.4))


@pytest.fixture(scope="module")
def renderer(setting):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MESA_GL_VERSION_OVERRIDE", "3.3")
        patch.setenv("MESA_GLSL_VERSION_OVERRIDE", "330")
        made = StillRenderer(setting, (240, 136), "low")
    # A picture with no window has no keyboard, and a live view reads one.
    made.base.mouseWatcherNode = MouseWatcher()
    yield made
    made.close()


@pytest.fixture(scope="module")
def draw(renderer, vented):
    scene, engine = renderer.scene, renderer.base.graphicsEngine

    builder_for = cache(partial(SplatBuilder, scene.setting, scene.house))

    def drawn(frames, view, detail=LEVELS[2], sight=NAKED_EYE, culled=True, t=0, **panes):
        """The picture, and what the splats gathered: opacity, flame, grey and glow."""
        builder, request = builder_for(frames), SplatRequest(0, detail, sight)
        batch = builder.build(request, view.eye)
        if not culled:
            everything = builder.build(request._replace(sight=Sight(lifted=1)), view.eye)
            batch = replace(batch, far=everything.far, near=everything.near)
        scene.load_fire(batch)
        moment = Playback(vented).advance(0)
        status = moment.before.model_copy(update={"panes": panes})
        for _ in range(2):
            scene.show(moment._replace(before=status, t=t), view)
            engine.render_frame()
        gathered, shot = scene.passes.gathered, renderer.base.win.get_screenshot()
        engine.extract_texture_data(gathered, renderer.base.win.gsg)
        kind = {2: np.float16, 4: np.float32}[gathered.get_component_width()]
        layers = np.frombuffer(gathered.get_ram_image_as("ARGB"), kind)
        picture = np.frombuffer(shot.get_ram_image_as("RGB"), np.uint8).reshape(136, 240, 3)
        return picture[::-1] / 255, layers.reshape(gathered.get_y_size(), -1, 4).astype(float)

    return drawn


def middle(image, share):
    rows, columns = image.shape[:2]
    tall, wide = (max(1, round(side * share / 2)) for side in (rows, columns))
    return image[rows // 2 - tall : rows // 2 + tall, columns // 2 - wide : columns // 2 + wide]


@pytest.mark.parametrize("detail", LEVELS)
@pytest.mark.parametrize("soot", [2.5e-5, 1.4e-4])
def test_a_slab_of_smoke_is_as_opaque_as_beer_lambert_says(box_of_gas, draw, detail, soot):
    # Four layers of nodes, each standing for 0.2 m, seen face on between two windows.
    frames = box_of_gas((0, -1.2, 0), (14, -0.6, 4), soot=soot)
    depth = SOOT_EXTINCTION_M2_KG * frames.frame(0).field("soot").max() * 0.8
    # Billows are thicker and thinner than the mean, so several are let drift by.
    seen = [
        draw(frames, Viewpoint((5.6, -9, 1.6), 0, 0), detail, t=t)[1] for t in (0, 2.8, 5.6, 8.4)
    ]
    assert np.mean([middle(layers, 0.2)[..., 0] for layers in seen]) == pytest.approx(
        -math.expm1(-depth), rel=0.1
    )


@pytest.mark.parametrize("soot", [3e-5, 1e-3])
def test_inside_one_sees_as_far_as_the_soot_allows(box_of_gas, draw, soot):
    frames = box_of_gas(*LIVING_ROOM, soot=soot)
    depth = SOOT_EXTINCTION_M2_KG * frames.frame(0).field("soot").max() * 4.3
    _, layers = draw(frames, Viewpoint((4.5, 2.4, 1.4), 90, 0))
    assert middle(layers, 0.1)[..., 0].mean() == pytest.approx(-math.expm1(-depth), rel=0.12)


def test_flame_shows_through_a_window_and_never_through_a_wall(box_of_gas, draw):
    frames = box_of_gas(*LIVING_ROOM, hrrpuv=900)
    _, window = draw(frames, Viewpoint((2.4, -3, 1.4), 0, 0))
    assert middle(window, 0.1)[..., 1].mean() > 0.3
    for view in (
        Viewpoint((-2, 1, 1.4), -90, 0),
        Viewpoint.looking((7.4, 2.4, 1.4), (6.5, 1, 1.4)),
    ):
        assert draw(frames, view, culled=False)[1][..., 1].max() == 0


def test_a_stain_darkens_the_glass_and_cracks_show_on_it(box_of_gas, draw):
    frames, view = box_of_gas(*LIVING_ROOM, soot=1e-3), Viewpoint((2.4, -1.5, 1.5), 0, 0)
    marks = (PaneStatus(stained=s, cracked=c) for s, c in ((0, 0), (1, 0), (1, 1)))
    clean, stained, cracked = (
        middle(draw(frames, view, living_room_window=pane)[1], 0.4)[..., 2].mean() for pane in marks
    )
    assert min(clean, cracked) > 1.5 * stained


def test_the_imager_and_the_slice_show_which_room_is_hot(renderer, box_of_gas, draw):
    frames, plan = (
        box_of_gas(*LIVING_ROOM, temperature=600, soot=2e-3),
        renderer.scene.cameras["plan"],
    )
    for sight in (Sight(1, thermal=True), Sight(1, slice="temperature")):
        picture, _ = draw(frames, plan, sight=sight)
        hot = picture[..., 0] > picture[..., 2] + 0.5
        assert hot[70:90, 90:112].mean() > 0.8
        assert hot[50:90, 125:160].mean() < 0.02


def test_crews_and_their_line_are_drawn(renderer, vented, tmp_path):
    x, y, _ = vented.status_at(100).units[0].members[0].at
    view, shares = Viewpoint.looking((x - 4, y, 1.5), (x, y, 0.8)), []
    for t in (0, 100):
        renderer.take(vented, t, view, tmp_path / "a.png")
        red, green, blue = middle(pixels(tmp_path / "a.png"), 0.5).transpose(2, 0, 1)
        shares.append(((red > 0.6) & (green > 0.65) & (blue < 0.3)).mean())
    assert shares[0] < 0.001 < 0.004 < shares[1]


def test_a_refused_code_is_explained_on_screen_as_plain_text(renderer):
    news = [Error(reason="Wrong \1code."), Error(reason="Send hello first."), Lost()]
    link = SimpleNamespace(address="the host", news=lambda: news)
    view = LiveView(SimpleNamespace(base=renderer.base, close=None), link)
    view.frame(0.1)
    assert view.overlay.notice.node.node().get_text() == "Wrong  code."
    view.overlay.notice.say("")


def test_a_notice_is_on_the_screen_before_the_slow_building_of_the_scene(
    renderer, setting, monkeypatch
):
    seen, news = [], [SettingMessage(**dict(setting))]
    window = SimpleNamespace(base=renderer.base, close=None, detail=LEVELS[0])
    view = LiveView(window, SimpleNamespace(address="the host", news=lambda: news))
    engine, words = renderer.base.graphicsEngine, view.overlay.notice.node.node()
    monkeypatch.setattr(live, "ExerciseDisplay", lambda *_: seen.append("built"))
    drawing = SimpleNamespace(
        render_frame=lambda: seen.append(words.get_text()), flip_frame=engine.flip_frame
    )
    monkeypatch.setattr(renderer.base, "graphicsEngine", drawing)
    view.frame(0.1)
    view.overlay.notice.say("")
    assert seen == [PREPARING, "built"]


def test_closing_asks_first_while_there_is_an_exercise(renderer, vented, tmp_path):
    news, closed, send = [Welcome.model_construct(role="trainee")], [], renderer.base.messenger.send
    window = SimpleNamespace(base=renderer.base, close=lambda: closed.append(True))
    view = LiveView(window, SimpleNamespace(address="the host", news=lambda: news))
    view.frame(0.1)
    view.overlay.notice.say("")
    view.leaving.ask()
    renderer.take(vented, 0, "overhead", tmp_path / "a.png")
    assert np.median(middle(pixels(tmp_path / "a.png"), 0.2).max(axis=2)) < 0.2
    for key in ("n", "y"):
        send(key)
    assert view.leaving.node.is_hidden()
    assert not closed
    view.leaving.ask()
    for key in ("y", "n"):
        send(key)
    assert len(closed) == 1
    news[:] = [Lost()]
    view.frame(0.1)
    view.overlay.notice.say("")
    view.leaving.ask()
    assert len(closed) == 2


def test_a_picture_of_no_such_moment_or_camera_is_explained(renderer, vented, tmp_path):
    for t, camera, said in ((9999, "side_a", "runs from 0 to"), (0, "sidea", r"side_a\?")):
        with pytest.raises(InputError, match=said):
            renderer.take(vented, t, camera, tmp_path / "a.png")
