"""What can be checked of the Windows installer without Wine. `--try` checks the rest."""

import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from packaging.requirements import Requirement
from support import ROOT

from fireground.errors import InputError
from fireground.houses import archive
from fireground.radio.speech import voices
from fireground.review.record import database

pytest.importorskip("PyQt5.QtSvg", reason="needs Qt's system libraries", exc_type=ImportError)
TOOLS = ROOT / "tools"


@pytest.fixture
def installer(monkeypatch):
    monkeypatch.syspath_prepend(TOOLS)
    import installer.licences
    import installer.runtime

    return installer


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("")


def test_every_package_is_pinned():
    def lines(path):
        return [line for line in path.read_text().splitlines() if line[:1] not in ("#", "-")]

    wheels = lines(ROOT / "requirements.txt") + lines(TOOLS / "installer" / "requirements.txt")
    assert {each.operator for line in wheels for each in Requirement(line).specifier} == {"=="}
    assert all("==" in line for line in wheels)
    assert all(line.count("=") == 2 for line in lines(TOOLS / "installer" / "python.txt"))


def test_trimming_keeps_every_part_of_qt_that_the_program_imports(installer, tmp_path):
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "app").rglob("*.py"))
    used = set(re.findall(r"PyQt5\.Qt(\w+)", sources))
    kept = [name for part in used for name in (f"Qt{part}.pyd", f"Qt5/bin/Qt5{part}.dll")]
    unused = ["QtQml.pyd", "Qt5/bin/Qt5Qml.dll", "Qt5/bin/msvcp140.dll"]
    touch(qt := tmp_path / installer.runtime.PACKAGES / "PyQt5", *kept, *unused)
    touch(tmp_path, "Library/bin/sqlite3.dll", "lib/python3.11/clashes.py")
    installer.runtime.trim(tmp_path)
    assert sorted(path.relative_to(qt).as_posix() for path in qt.rglob("*.*")) == sorted(kept)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["Lib", "sqlite3.dll"]


def test_python_is_told_to_use_utf_8_and_nothing_in_it_moves(installer):
    def program(indent):
        return b"MZ<assembly a='b'>%b<windowsSettings></windowsSettings></assembly>\0end" % indent

    changed = installer.runtime.with_utf_8(roomy := program(b" " * 120))
    assert (len(changed), changed[:2], changed[-4:]) == (len(roomy), b"MZ", b"\0end")
    assert ElementTree.fromstring(changed[2:-4]).findtext("*/{*}activeCodePage") == "UTF-8"
    with pytest.raises(installer.runtime.FailedError, match="no room"):
        installer.runtime.with_utf_8(program(b" "))


def test_without_utf_8_the_voices_refuse_a_folder_with_accents():
    voices.require_readable(r"C:\Users\Lukasz", "cp1252")
    voices.require_readable(r"C:\Users\Łukasz", "cp65001")
    for name in ("Łukasz", "Örjan"):
        with pytest.raises(InputError, match=name):
            voices.require_readable(rf"C:\Users\{name}", "cp1252")


def test_a_package_with_no_licence_stops_the_build(installer, tmp_path):
    touch(tmp_path, "hose-1.dist-info/LICENSE")
    (tmp_path / "hose-1.dist-info" / "METADATA").write_text("Name: hose\nVersion: 1\n")
    (listed := tmp_path / "hose-1.dist-info" / "RECORD").write_text("hose-1.dist-info/LICENSE,,\n")
    assert installer.licences.copy_from_wheels(tmp_path, tmp_path / "a") == ["hose 1"]
    assert (tmp_path / "a" / "hose" / "1-LICENSE.txt").exists()
    listed.write_text("hose-1.dist-info/METADATA,,\n")
    with pytest.raises(installer.licences.FailedError, match="hose brings no licence"):
        installer.licences.copy_from_wheels(tmp_path, tmp_path / "b")


def test_it_opens_the_endings_that_the_program_writes():
    script = (TOOLS / "installer" / "fireground.nsi").read_text()
    for macro in ("Associate", "Dissociate"):
        assert set(re.findall(rf'{macro} "(\.\w+)"', script)) == {archive.SUFFIX, database.SUFFIX}


def test_a_shortcut_shows_and_logs_an_error_that_comes_before_any_window(tmp_path):
    (tmp_path / "PyQt5.py").write_text("raise ImportError('Qt5Core.dll is missing')")
    paths = os.pathsep.join([str(tmp_path), str(ROOT / "app")])
    done = subprocess.run(
        [sys.executable, "-m", "fireground.desktop"],
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        text=True,
    )
    said, log = done.stderr.strip().split("\n\nTo report it, send the file ")
    assert (done.returncode, said) == (1, "Something has gone wrong: Qt5Core.dll is missing")
    assert "Traceback" in (ROOT / log).read_text()
