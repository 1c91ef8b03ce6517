import os
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from support import ROOT, Client, edit, fireground, needs_opengl, output

from fireground.cli import system
from fireground.cli.commands.play import play_in_windows
from fireground.cli.options import FireMode
from fireground.cli.runs import open_run
from fireground.errors import InputError
from fireground.fire.storage.tree import segment_path
from fireground.review.grades import flag_of
from fireground.review.record import Record
from fireground.scenario.scenario import ScenarioFolder


def test_simulate_prints_its_contract_and_ends_a_minute_after_the_last_order(tmp_path):
    (tmp_path / "a.orders").write_text("0:02 L1 size_up\n0:03 E1 attack\n")
    arguments = ("simulate", "ranch", "--orders", tmp_path / "a.orders", "--fire", "precomputed")
    result = output(*arguments, "--seed", 3, "--out", tmp_path / "a")
    accepted, refused = (e for e in result["events"] if e["kind"].startswith("order_"))
    assert (accepted["t"], accepted["unit"], accepted["target"]) == (2, "L1", None)
    assert refused["kind"] == "order_refused"
    done = next(event["t"] for event in result["events"] if event["kind"] == "task_done")
    assert result["end_s"] == pytest.approx(done + 60, abs=0.11)
    assert [second["t"] for second in result["series"]] == list(range(int(result["end_s"]) + 1))
    assert set(result["series"][0]["rooms"]["kitchen"]) == {
        "temperature_c",
        "oxygen_pct",
        "visibility_m",
    }
    assert result["segments"][1].items() >= {"start_s": 15, "source": "fds", "exact": True}.items()
    assert Record(tmp_path / "a").state_hash == result["state_hash"]
    assert output(*arguments, "--seed", 3)["state_hash"] == result["state_hash"]


def test_deck_writes_the_house_left_alone(tmp_path):
    assert fireground("deck", "ranch", "--cell", 0.4, "--out", tmp_path / "r.fds").returncode == 0
    deck = (tmp_path / "r.fds").read_text()
    for wanted in ("T_END=285", "IJK=39,26,11", "DT_PL3D=1.", "RESTART=.FALSE.", "&TAIL"):
        assert wanted in deck


def test_pack_then_inspect(public_data, tmp_path):
    output("pack", public_data / "plot3d_house", "--out", tmp_path / "door")
    found = output("inspect", tmp_path / "door")
    assert (found["shape"], found["cell_m"], found["times"][:2]) == (
        [81, 55, 19],
        0.2,
        [128, 129.01],
    )
    assert found["fields"]["soot"] == {"min": 0, "max": pytest.approx(0.0075, rel=0.1)}


def test_a_mistake_exits_2_with_a_message_and_no_traceback(unbaked, tree, tmp_path):
    line = edit(unbaked / "scenario.toml", "title", "titel")
    (tmp_path / "a.orders").write_text("\n0:05 E9 move side_a\n")
    (tmp_path / "cut.frames").write_bytes(
        segment_path(tree.path, tree.index.nodes[0]).read_bytes()[:-9]
    )
    mistakes = {
        ("simulate", unbaked): f"scenario.toml:{line}: titel: unknown key; did you mean title?",
        ("simulate", "--orders", "a.orders", "--out", "r"): "a.orders:2: There is no unit E9",
        ("simulate", "--orders", "b.orders"): "b.orders: No such file",
        ("simulate", "--until", "nan"): "--until takes",
        ("simulate", "--fire", "painted"): "precomputed",
        ("inspect", "cut.frames"): "cut.frames: offset ",
        ("snapshot", "a.orders"): "a.orders: this is not a sound Fireground record",
        ("snapshot", "r", "--size", "big"): "write WxH",
        ("pack", "."): "no .smv file",
        ("deck", "--cell", "nan"): "cell",
        ("deck", "--out", "a.orders/r.fds"): "a.orders",
        ("simulate", "caf\udce9"): "'caf\\udce9' does not fit this computer's text encoding",
        ("console", "nowhere"): "HOST:PORT",
    }
    for arguments, said in mistakes.items():
        done = fireground(*arguments, cwd=tmp_path)
        assert (done.returncode, done.stdout) == (2, ""), arguments
        assert said in done.stderr
        assert "Traceback" not in done.stderr
    assert not (tmp_path / "r").exists()


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_serve_keeps_every_acknowledged_order_however_it_ends(tmp_path, ending):
    command = [
        sys.executable,
        "-m",
        "fireground",
        "serve",
        "ranch",
        "--port",
        "0",
        "--out",
        tmp_path / "r",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        try:
            address, _, port = host.stdout.readline().strip().rpartition(":")
            assert address == "listening on 127.0.0.1"
            client = Client(int(port))
            client.send({"type": "order", "id": 1, "text": "E1 move side_c"})
            assert client.next("accepted")
        finally:
            getattr(host, ending)()
    assert "order_accepted" in [event.kind for event in Record(tmp_path / "r").events]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system packages")
def test_an_exercise_whose_windows_crash_is_unfinished_and_no_failure(monkeypatch, tmp_path):
    (tmp_path / "fireground.py").write_text("raise SystemExit('No OpenGL')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with pytest.raises(typer.Exit):
        play_in_windows(
            open_run(ScenarioFolder("ranch"), FireMode.PRECOMPUTED), tmp_path / "a.fgrecord", None
        )
    assert flag_of(Record(tmp_path / "a.fgrecord")) == "unfinished"


def test_a_missing_library_is_named_with_its_install_command():
    with pytest.raises(InputError, match=r"sudo apt-get install libabsent1$"):
        system.require({"libabsent.so.1": "libabsent1", "libabsent.so.1 libc.so.6": "libc6"})


def test_a_name_outside_the_pipes_code_page_is_printed(tmp_path):
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = fireground("debrief", "Łukasz/x.fgrecord", env=narrow, encoding="utf-8")
    assert "Łukasz" in done.stderr


@needs_opengl
def test_a_driver_too_old_for_the_shaders_is_refused_and_no_black_picture_is_written(tmp_path):
    old = os.environ | {"MESA_GL_VERSION_OVERRIDE": "3.2", "MESA_GLSL_VERSION_OVERRIDE": "150"}
    record = ROOT / "tests" / "released" / "1" / "exercise.fgrecord"
    done = fireground("snapshot", record, "--out", tmp_path / "a.png", env=old)
    if done.returncode == 0 and not list(Path("/usr/lib").glob("*/libEGL_mesa.so*")):
        pytest.skip("only Mesa can pretend to be an old driver")
    assert (done.returncode, "needs OpenGL 3.3" in done.stderr) == (2, True)
    assert not (tmp_path / "a.png").exists()


def test_help_loads_nothing_heavy():
    script = "import sys, fireground.cli; print({'numpy', 'panda3d', 'PyQt5'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
