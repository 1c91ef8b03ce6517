"""Installing under Wine, and doing an officer's main job with what was installed."""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from fireground.houses import archive
from fireground.net.link import Address, Link
from fireground.net.messages import StatusMessage
from fireground.review.record import Record
from fireground.scenario.scenario import ScenarioFolder
from installer.desktop import Desktop, wait_for
from installer.wine import FailedError, Wine, windows

USER = "Łukasz Ö"
"""One letter of it is outside the Western code page, and it has a space."""
_LAUNCHER = _VIEW = "^Fireground$"
_CONSOLE = "^Fireground console"
_LIVE_SCENARIO, _PLAYED_S = "cape", 60
_SPEAK = (
    "import sys, soundfile; from fireground.radio.speech import sound, voices; "
    "soundfile.write(sys.argv[1], voices.speak(voices.load_voice('john'), sys.argv[2]), sound.RATE)"
)


def expect(holds: object, what: str) -> None:
    if not holds:
        raise FailedError(f"Under Wine it is not so that {what}.")


def on_linux(*arguments: str | Path) -> Any:
    command = [sys.executable, "-m", "fireground", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)


class Trial:
    """Each public method is one part of the job. It raises FailedError if that goes wrong."""

    def __init__(self, wine: Wine, installer: Path, out: Path) -> None:
        self._wine, self._screen, self._out = wine, Desktop(wine, out), out
        self._documents, local = wine.home / "Documents", wine.home / "AppData" / "Local"
        self._installer = Path(shutil.copy(installer, wine.home))
        self._program = local / "Programs" / "Fireground" / "fireground-runtime"
        self._records = local / "fireground" / "records"
        self._menu = wine.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
        self._from_linux = self._documents / "Łódź drill.fgrecord"
        self._exercise_windows: tuple[str, ...] = ()
        self.seconds: dict[str, float] = {}

    def install(self) -> None:
        with self._timed("install"):
            self._wine.run(self._installer, "/S")
        expect((self._menu / "Fireground.lnk").exists(), "the Start menu has Fireground")
        # Windows looks for a kind of file among the user's own too, and Wine only in the machine's.
        classes = (rf"{root}\Software\Classes" for root in ("HKCU", "HKLM"))
        self._wine.run("reg", "copy", *classes, "/s", "/f")

    def first_drill(self) -> None:
        """From the shortcut, with nothing changed in the launcher."""
        # Wine reads a shortcut's target in the code page, where Ł has become L. The second name
        # goes again afterwards, since it would hide that same fault in the product.
        (second_name := self._wine.home.with_name(USER.replace("Ł", "L"))).symlink_to(USER)
        with self._timed("shortcut_to_running_drill"):
            self._open(self._menu / "Fireground.lnk")
            launcher = self._screen.window(_LAUNCHER)
            view = self._start_exercise(launcher, "1-launcher")
        self._screen.photograph("2-first-drill")
        self._screen.press(view, "alt+F4")
        self._screen.press(view, "y")
        self._expect_debrief(self._newest_record(), "first-drill")
        self._screen.press(launcher, "F1")
        self._screen.window("^Fireground.+")
        self._screen.photograph("3-help")
        self._close(launcher)
        second_name.unlink()

    def live_fire(self) -> None:
        """From a scenario's file, and ended by closing the launcher while it runs."""
        compiled = self._kernels()
        archive.pack(ScenarioFolder(_LIVE_SCENARIO), file := self._documents / "Łódź.fgscenario")
        with self._timed("scenario_file_to_running_drill"):
            self._open(file)
            launcher = self._screen.window(_LAUNCHER)
            self._start_exercise(launcher, "4-scenario-file")
        with self._timed(f"{_PLAYED_S}_s_of_live_fire"):
            self._command_until(_PLAYED_S, "Engine 1, force the front door")
        self._screen.photograph("5-live-fire")
        self._screen.press(launcher, "alt+F4")
        question = self._screen.window("^Fireground$", besides=self._exercise_windows)
        with self._timed("closing_the_launcher_in_an_exercise"):
            self._screen.press(question, "alt+y")
            wait_for("every process to end", lambda: not self._screen.pythons())
        record = Record(self._newest_record())
        expect(record.options.scenario == _LIVE_SCENARIO, "the file's scenario was played")
        tasks = {entry.task for entry in record.log}
        expect({"stretch", "force_door"} <= tasks, f"both orders were taken: {tasks}")
        self._expect_debrief(record.path, "live-fire")
        expect(self._kernels() == compiled, "the solver ran without compiling")

    def spoken_order(self) -> None:
        """A crew's own voice says it, which shows that the voices work too."""
        wav, words = self._documents / "Łukasz.wav", "Engine 1, force the front door."
        self._wine.run(self._program / "python.exe", "-c", _SPEAK, wav, words)
        (heard,) = self._fireground("hear", "ranch", wav)["results"]
        orders = [(order["unit"], order["task"]) for order in heard["orders"]]
        expect(orders == [("E1", "force_door")], f"it was heard rightly, but as {heard}")

    def records_both_ways(self) -> None:
        orders = ScenarioFolder("ranch").path / "good.orders"
        flags = ("--fire=precomputed", f"--orders={orders}", f"--out={self._from_linux}")
        on_linux("simulate", "ranch", *flags)
        found = [self._fireground("replay", self._from_linux, "--verify")]
        found += [on_linux("replay", path, "--verify") for path in self._records.glob("*.fgrecord")]
        verdicts = [(each["verified"], each["rerun"]) for each in found]
        expect(verdicts == [(True, "same")] * 3, f"three records run again the same: {verdicts}")

    def record_on_double_click(self) -> None:
        """An upgrade is tried while it is open, and must change nothing."""
        self._open(self._from_linux)
        launcher = self._screen.window(_LAUNCHER)
        self._expect_debrief(self._from_linux, "from-linux")
        self._screen.photograph("6-record-file")
        (left_over := self._program / "left-over").touch()
        try:
            self._wine.run(self._installer, "/S")
        except FailedError:
            expect(left_over.exists(), "a refused upgrade changes nothing")
        else:
            expect(False, "an upgrade waits until Fireground is closed")
        self._close(launcher)

    def upgrade_and_remove(self) -> None:
        kept = {path: path.read_bytes() for path in self._records.iterdir()}
        (left_over := self._program / "left-over").touch()
        with self._timed("upgrade"):
            self._wine.run(self._installer, "/S")
        expect(not left_over.exists(), "an upgrade clears the earlier program away")
        found = self._fireground("doctor")
        expect(found["models"]["ok"] and found["graphics"]["ok"], f"doctor is content: {found}")
        self._wine.run(self._program.with_name("Uninstall.exe"), "/S")
        wait_for("the program to be removed", lambda: not self._program.parent.exists())
        expect(not list(self._menu.glob("Fireground*")), "the Start menu is cleared")
        left = self._wine.run("reg", "query", r"HKCU\Software", "/s")
        expect(
            ".fgrecord" not in left and "fireground-runtime" not in left, "the registry is clear"
        )
        expect(all(path.read_bytes() == kept[path] for path in kept), "the records are kept")

    @contextmanager
    def _timed(self, name: str) -> Iterator[None]:
        began = time.monotonic()
        yield
        self.seconds[name] = round(time.monotonic() - began, 1)

    def _open(self, path: Path) -> None:
        """As a double-click does."""
        self._wine.start("start", self._wine.name(path))

    def _close(self, launcher: str) -> None:
        wait_for("the launcher's work to end", lambda: len(self._screen.pythons()) == 1)
        self._screen.press(launcher, "alt+F4")
        for other in self._screen.windows("^Fireground.+"):
            self._screen.press(other, "alt+F4")
        wait_for("the launcher to close", lambda: not self._screen.pythons())

    def _fireground(self, *arguments: str | Path) -> Any:
        command = self._program / "command" / "fireground.cmd"
        return json.loads(self._wine.run("cmd", "/c", "call", command, *arguments, "--json"))

    def _start_exercise(self, launcher: str, picture: str) -> str:
        """Returns the view's window, once the clock runs."""
        self._screen.press(launcher, "shift")
        self._screen.photograph(picture)
        self._screen.press(launcher, "alt+s")
        console = self._screen.window(_CONSOLE)
        view = self._screen.window(_VIEW, besides=(launcher,))
        self._command_until(0)
        # A guided exercise holds its clock until it has had this.
        self._command_until(
            1, "On scene, house fire, smoke showing, stretching a line, taking command"
        )
        apart = self._screen.edges(view)[1] <= self._screen.edges(console)[0]
        expect(apart, "the view and the console stand side by side")
        self._exercise_windows = (launcher, view)
        return view

    def _command_until(self, second: float, order: str = "") -> None:
        """The order is typed at the console. The clock is watched as one more client."""
        if order:
            self._screen.type_line(self._screen.window(_CONSOLE), f"\r{order}")
        (console,) = (words for words in self._screen.pythons() if "console" in words)
        address = Address.parse(console[console.index("console") + 1])
        with closing(Link(address, "operator")) as link:
            wait_for(
                f"the clock to reach {second} s",
                lambda: any(isinstance(m, StatusMessage) and m.t >= second for m in link.news()),
            )

    def _newest_record(self) -> Path:
        return max(self._records.glob("*.fgrecord"), key=lambda path: path.stat().st_mtime)

    def _expect_debrief(self, record: Path, name: str) -> None:
        wait_for("the debrief", (page := record.with_suffix(".html")).exists)
        wait_for("its pictures", lambda: len(self._screen.pythons()) <= 1)
        expect(b"data:image/jpeg" in page.read_bytes(), "the debrief has its 3D pictures")
        shutil.copyfile(page, self._out / f"debrief-{name}.html")

    def _kernels(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self._program.glob("kernels/**/*.nbi")}


def try_installer(installer: Path, out: Path) -> dict[str, object]:
    with (
        TemporaryDirectory() as scratch,
        windows(Path(scratch), USER) as wine,
        subprocess.Popen(["openbox"], env=wine.environment, stderr=subprocess.DEVNULL) as manager,
    ):
        trial = Trial(wine, installer, out)
        try:
            for part in (
                trial.install,
                trial.first_drill,
                trial.live_fire,
                trial.spoken_order,
                trial.records_both_ways,
                trial.record_on_double_click,
                trial.upgrade_and_remove,
            ):
                print(part.__name__.replace("_", " "), file=sys.stderr)
                part()
        except (FailedError, subprocess.SubprocessError):
            Desktop(wine, out).photograph("failure")
            for log in wine.home.glob("AppData/Local/fireground/Logs/*"):
                shutil.copy(log, out)
            raise
        finally:
            manager.terminate()
    return {"user": USER, "seconds": trial.seconds, "load": psutil.getloadavg()[1]}
