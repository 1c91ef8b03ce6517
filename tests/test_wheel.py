import json
import os
import subprocess
import sys

from support import ROOT, fireground

from fireground.cli import system


def test_the_wheel_plays_the_ranch_from_elsewhere_and_writes_nothing_beside_its_code(tmp_path):
    site, desk = tmp_path / "site", tmp_path / "my désk"
    desk.mkdir()
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    build = ["wheel", "--no-deps", "--no-index", "--no-build-isolation", "--wheel-dir", tmp_path]
    subprocess.run([*pip, *build, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run(
        [*pip, "install", "--no-deps", "--no-index", "--target", site, wheel], check=True
    )
    installed = sorted(site.rglob("*"))
    elsewhere = {"cwd": desk, "env": os.environ | {"PYTHONPATH": str(site)}}

    def run(*arguments):
        done = fireground(*arguments, "--json", **elsewhere)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    assert run("bake", "ranch", "--dry-run")["tree"].startswith(str(site))
    assert run("simulate", "ranch", "--until=5", "--out=a")["segments"][0]["source"] == "fds"
    run("debrief", "a")
    if not system.missing_packages(system.OFF_SCREEN):
        assert run("snapshot", "a", "--at=5", "--size=160x90", "--out=a.png")["splats"]
    assert sorted(site.rglob("*")) == installed
    manual = [ROOT / "README.md", ROOT / "LICENSE", *(ROOT / "docs").iterdir()]
    assert {site / "fireground" / path.relative_to(ROOT) for path in manual} <= set(installed)
