import math

import numpy as np
import pytest

from fireground.fire.case.build import build_case
from fireground.radio.phrasing.log import LogEntry
from fireground.review.record.setting import Setting

pytest.importorskip("direct.showbase.ShowBase", reason="needs Panda3D", exc_type=ImportError)
from fireground.files import shipped
from fireground.scenario.scenario import ScenarioFolder
from fireground.view.apparatus.fleet import rigs
from fireground.view.audio import cues
from fireground.view.playback import Playback
from fireground.view.playhead import LAG_S, Playhead
from fireground.view.render.cameras import EYE_M
from fireground.view.render.detail import LEVELS, DetailAdjuster
from fireground.view.ui.sight import NAKED_EYE, Sight
from fireground.view.ui.viewer import Viewer
from fireground.view.ui.walker import Walker


def test_one_stops_at_a_shut_door_and_at_a_rig_and_walks_through_an_open_door(ranch, setting):
    walker, porch = Walker(setting, ranch.scenario.house, True), np.array([5.3, -1.0, 0])
    assert walker.step(porch, np.array([0, 3.0]))[1] < 0
    assert walker.step(porch, np.array([0, -90.0]))[1] == setting.yard.y_m[0]
    walker.update_obstacles(["front_door"], [("L1", setting.units["L1"].parks_m)])
    assert walker.step(porch, np.array([0, 3.0])) == pytest.approx((5.3, 2, 0))
    assert -12 < walker.step(porch, np.array([0, -90.0]))[1] < -11


def test_one_walks_up_the_stairs(cottage):
    house = cottage.scenario.house
    walker = Walker(Setting.of(cottage.scenario, build_case(cottage.scenario)), house, True)
    stair = next(opening for opening in house.openings.values() if opening.kind == "stair")
    foot, head = (np.array(stair.toward(s, 0.3)) for s in sorted(stair.spaces, key=house.floor_of))
    assert walker.step(np.append(foot, 0), head - foot)[2] == house.floors[1]


@pytest.mark.parametrize(("locked", "privileged"), [(True, False), (False, False), (True, True)])
def test_each_role_sees_only_what_it_may(ranch, setting, exercise, locked, privileged):
    house, status = ranch.scenario.house, exercise.status()
    viewer, eyes = Viewer(setting.model_copy(update={"locked": locked}), house, privileged), []
    status.open.append("front_door")
    for act in (
        lambda: viewer.walk(np.array([-1.7, 0]), status),
        lambda: viewer.walk(np.array([0, 13.0]), status),
        lambda: viewer.follow((5.3, 6, 0), 0, True),
        lambda: viewer.walk_on(1),
        lambda: viewer.jump("inside"),
        lambda: viewer.jump("overhead"),
        viewer.switch_orbit,
        viewer.switch_orbit,
        viewer.next_slice,
        viewer.switch_imager,
    ):
        act()
        eyes.append(viewer.view.eye)
    kept_out = [z == EYE_M and not house.footprint.covers(x, y) for x, y, z in eyes]
    assert all(kept_out) if locked and not privileged else not any(kept_out[1:6])
    assert viewer.sight == (Sight(lifted=1, thermal=True) if privileged else NAKED_EYE)


@pytest.mark.parametrize("name", ["ranch", "basement", "exposures", "garage"])
def test_a_candidate_gets_to_another_side_or_to_a_crew_only_at_a_walk(name):
    scenario = ScenarioFolder(name).scenario
    house, setting = scenario.house, Setting.of(scenario, build_case(scenario), True)
    viewer = Viewer(setting, house, False)

    def seconds_until(is_there, ask=lambda: None):
        for tenths in range(600):
            was = viewer.view.eye[:2]
            ask()
            viewer.walk_on(0.1)
            assert math.dist(was, viewer.view.eye[:2]) < 0.21
            assert not house.footprint.covers(*viewer.view.eye[:2])
            if is_there():
                return tenths / 10
        pytest.fail("The candidate never got there.")

    for side in ("side_c", "side_b", "side_d", "side_a"):
        viewer.jump(side)
        taken_s = seconds_until(lambda side=side: viewer.view == viewer.cameras[side])
        assert taken_s > (12 if side == "side_c" else 3)
    viewer.following, crew = "E1", house.on_ground(*viewer.cameras["side_c"].eye[:2])
    near = lambda: math.dist(viewer.view.eye[:2], crew[:2]) < 5.6  # noqa: E731
    assert seconds_until(near, lambda: viewer.follow(crew, 0, False)) > 8
    viewer.jump("side_a")
    viewer.turn(5, 0)
    stopped = viewer.view
    viewer.walk_on(1)
    assert viewer.view == stopped


@pytest.mark.parametrize("speed", [1, 8])
def test_the_picture_runs_smoothly_a_moment_behind_the_host_and_never_ahead(exercise, speed):
    playhead, times, status = Playhead(), [], exercise.status()
    for frame in range(300):
        while frame < 240 and status.t <= frame / 30 * speed:
            playhead.statuses.append(status := status.model_copy(update={"t": status.t + 0.1}))
        before, after, t, _ = playhead.advance(1 / 30)
        assert before.t <= t <= after.t
        times.append(t)
    assert np.diff(times[170:240]) == pytest.approx(speed / 30, rel=0.12)
    assert times[239] == pytest.approx(speed * (8 - LAG_S), abs=0.15 * speed)
    assert max(times) <= status.t
    assert times[-1] == pytest.approx(status.t, abs=0.1 * speed)


def test_a_replay_seeks_changes_speed_and_stops_at_its_end(vented):
    playback = Playback(vented)
    playback.seek(50.2)
    before, after, t, elapsed_s = playback.advance(0.1)
    assert (before.t, t, after.t, elapsed_s) == (50, 50.2, 50.5, np.inf)
    playback.shift(9)
    assert playback.advance(1).t == 58.2
    assert playback.advance(60).t == vented.end_s
    assert playback.paused
    playback.toggle()
    assert playback.advance(1).t == 0


def test_detail_settles_at_the_most_that_holds_the_frame_rate():
    costs_s = (0.01, 0.02, 0.028, 0.07, 0.3)
    for start in (0, len(LEVELS) - 1):
        adjuster, levels = DetailAdjuster(start, 0.05), []
        for _ in range(4000):
            adjuster.note(costs_s[adjuster.level])
            levels.append(adjuster.level)
        assert levels[2000:].count(2) > 1950


@pytest.mark.parametrize("listed", [True, False], ids=["format 2", "format 1"])
def test_a_rig_drives_in_with_its_siren_and_stops_where_it_parks(ranch, setting, vented, listed):
    statuses = {t: vented.status_at(t) for t in (20, 47, 52, 57)}
    if not listed:
        statuses = {
            t: status.model_copy(update={"apparatus": []}) for t, status in statuses.items()
        }
    seen = {t: rigs(setting.units, status, status, t) for t, status in statuses.items()}
    assert "R1" not in seen[20]
    assert abs(seen[47]["R1"].at[0] + 6) > abs(seen[52]["R1"].at[0] + 6) > 0
    assert seen[57]["R1"][:2] == ((-6, -17, 0), False)
    for t, wailing in ((52, True), (57, False)):
        heard = cues.lasting(statuses[t], ranch.scenario.house, seen[t], ((0, 0, 0), 0))
        assert ("R1 siren" in heard) == wailing


def test_sounds_come_from_their_cause_and_each_has_a_file(ranch, vented):
    house, status = ranch.scenario.house, vented.status_at(110)
    crew = status.units[0]
    crew.low_air, crew.line.aim, crew.members[0].pose = True, (0, 0, 0), "saw"
    small, big = (cues.lasting(status, house, {}, ((1, 2, 1), kw)) for kw in (100, 3000))
    assert 0 < small["fire"].volume < big["fire"].volume / 3
    order = LogEntry(t=0, kind="order_accepted", text="", task="evacuate")
    glass, horn = filter(None, (cues.sudden(e, house, {}) for e in (*vented.log, order)))
    assert glass.at[:2] == pytest.approx((2.4, 0.1))
    names = {cue.sound for cue in (*big.values(), glass, horn)}
    assert names == {"fire", "saw", "water", "low_air", "glass", "horn"}
    assert all((shipped("assets") / "sounds" / f"{name}.wav").is_file() for name in names)


@pytest.mark.parametrize("wall_x", [-7.0, -2.0])
def test_no_camera_stands_in_the_house_next_door(ranch, setting, wall_x):
    lot = setting.neighbours["west"].model_copy(update={"x_m": (-19, wall_x)})
    crowded = setting.model_copy(update={"neighbours": {"west": lot}})
    x, y, _ = Viewer(crowded, ranch.scenario.house, False).cameras["side_b"].eye
    assert wall_x < x < 0
    assert (y < 0) == (wall_x > -5)
