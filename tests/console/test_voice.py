from types import SimpleNamespace

import pytest
from scripted_speech import ScriptedEngines, ToneMicrophone, tone
from support import PATIENCE_S, hosted

from fireground.errors import InputError
from fireground.net.link import Address, Link
from fireground.net.voice_traffic import VoiceTraffic

window = pytest.importorskip(
    "fireground.console.window", reason="needs Qt's system libraries", exc_type=ImportError
)
from PyQt5.QtCore import Qt  # noqa: E402

from fireground.console.launcher import microphone  # noqa: E402
from fireground.console.launcher.microphone import level_fault  # noqa: E402
from fireground.console.launcher.window import Launcher  # noqa: E402


def absent():
    raise InputError("No such device.")


@pytest.fixture
def seated(qtbot, exercise, tmp_path, monkeypatch):
    engines, consoles = ScriptedEngines(), []

    def opened(microphone):
        monkeypatch.setattr("fireground.net.handset.Microphone", microphone)
        monkeypatch.setattr("fireground.net.handset.Loudspeaker", absent)
        consoles.append(console := window.Console(Link(Address(port=port), "operator")))
        console.show()
        wait(console.voice.isVisible)
        return console, engines, wait

    def wait(until):
        qtbot.waitUntil(until, timeout=1000 * PATIENCE_S)

    def voice(recorder):
        return VoiceTraffic(exercise, recorder, engines)

    with hosted(exercise, tmp_path / "a.fgrecord", voice=voice) as (_, port):
        yield opened
        for console in consoles:
            console.leave()


def test_space_talks_but_not_while_typing_and_a_mishearing_is_corrected(seated, qtbot, exercise):
    console, engines, wait = seated(ToneMicrophone)
    engines.lines.append(["Engine 1, catch the hydrant"])
    qtbot.keyPress(console.switch, Qt.Key_Space)
    wait(lambda: "ON THE AIR" in console.voice.words.text())
    qtbot.keyRelease(console.switch, Qt.Key_Space)
    wait(lambda: "Heard: “Engine 1, catch" in console.voice.words.text())
    assert not console.switch.isChecked()
    qtbot.mouseClick(console.voice.correct, Qt.LeftButton)
    assert console.typed.text() == "Engine 1, catch the hydrant"
    console.typed.selectAll()
    qtbot.keyClicks(console.typed, "Engine 2, catch the hydrant")
    qtbot.keyClick(console.typed, Qt.Key_Return)
    wait(lambda: "Engine 2: copy, supply" in console.log.toPlainText())
    assert (len(engines.sounds), exercise.scene.crews["E1"].jobs()) == (1, [])


def test_a_press_that_falls_between_two_polls_is_not_lost(seated, qtbot):
    console, engines, wait = seated(ToneMicrophone)
    engines.lines.append(["Engine 2, catch the hydrant"])
    qtbot.keyClick(console, Qt.Key_Space)
    wait(lambda: "Engine 2: copy, supply" in console.log.toPlainText())


def test_with_no_microphone_the_console_says_so_and_takes_typed_orders(seated, qtbot):
    console, engines, wait = seated(absent)
    qtbot.keyClick(console, Qt.Key_Space)
    wait(lambda: "can still be typed" in console.voice.words.text())
    qtbot.keyClicks(console.typed, "E2 supply")
    qtbot.keyClick(console.typed, Qt.Key_Return)
    wait(lambda: "Engine 2: copy, supply" in console.log.toPlainText())
    assert not engines.sounds


def test_the_launcher_starts_no_spoken_exercise_before_the_models_are_there(qtbot, monkeypatch):
    monkeypatch.setattr("fireground.console.launcher.microphone.Microphone", absent)
    qtbot.addWidget(launcher := Launcher())
    assert "--voice" not in launcher.start.flags()
    launcher.start.voice.setChecked(True)
    launcher.start.start.click()
    check = launcher.microphone
    assert "--voice" in launcher.start.flags()
    assert (check.isVisible(), check.go.isEnabled(), launcher.commands.running) == (True, False, [])
    assert "194 MB" in check.models.text()
    assert check.device.text() == "No such device."
    check.reject()


@pytest.mark.parametrize(("gain", "word"), [(0, "silence"), (0.01, "quiet"), (9, "distorted")])
def test_the_microphone_check_names_a_bad_level(gain, word):
    assert word in level_fault((gain * tone(1)).clip(-1, 1))
    assert level_fault(tone(1)) is None


def test_the_microphone_check_goes_on_listening_while_a_held_key_repeats(qtbot, monkeypatch):
    lengths = []
    monkeypatch.setattr(microphone, "level_fault", lambda sound: lengths.append(len(sound)) or "-")
    qtbot.addWidget(launcher := Launcher())
    check = launcher.microphone
    check._microphone = SimpleNamespace(take=lambda: tone(1), close=lambda: None)
    for _ in range(3):
        check.talk.pressed.emit()
        check._listen()
        check.talk.released.emit()
    qtbot.waitUntil(lambda: bool(lengths), timeout=1000 * PATIENCE_S)
    assert lengths[0] > 3 * len(tone(1))
