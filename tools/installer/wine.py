"""A Windows of one's own under Wine, with a user and a screen that nothing else shares."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

_PATIENCE_S = 1800
# Wine's own C library lacks functions that NumPy calls. The rest would stop to ask a question,
# open this machine's browser, or add to its menus.
_LIBRARIES = "ucrtbase=n,b;mscoree,mshtml=;winedbg.exe,winebrowser.exe,winemenubuilder.exe=d"
_RANDOM_NUMBERS = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng=advapi32.SystemFunction036\n"


class FailedError(Exception):
    """A step of the build or of the trial went wrong."""


class Wine:
    """Runs Windows programs as `user`, with everything that they write kept in `folder`."""

    def __init__(self, folder: Path, user: str, display: str) -> None:
        self.drive = folder / "drive_c"
        self.home = self.drive / "users" / user
        # Nothing else is passed on, so that no setting of this machine's can help the product.
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": user,
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            "WINEPREFIX": str(folder),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _LIBRARIES,
        }

    def name(self, path: Path) -> str:
        """What Windows calls a path on its drive."""
        return str(PureWindowsPath("C:/", path.relative_to(self.drive)))

    def run(self, *command: str | Path) -> str:
        """Returns what it printed."""
        words = [self.name(word) if isinstance(word, Path) else word for word in command]
        done = subprocess.run(
            ["wine", *words],
            env=self.environment,
            cwd=self.drive,
            input=b"",
            capture_output=True,
            timeout=_PATIENCE_S,
        )
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace")[-3000:]
            raise FailedError(f"{' '.join(words)} ended with {done.returncode}:\n{said}")
        return done.stdout.decode(errors="replace")

    def start(self, *command: str) -> None:
        """Returns once it has ended, without waiting for what it leaves running."""
        quiet = subprocess.DEVNULL
        subprocess.run(
            ["wine", *command], env=self.environment, stdin=quiet, stdout=quiet, stderr=quiet
        ).check_returncode()

    def boot(self) -> None:
        self.drive.parent.mkdir(parents=True, exist_ok=True)
        # Wine's services would otherwise hold the first program's pipes open.
        subprocess.run(["wineserver", "--persistent"], env=self.environment, check=True)
        self.start("wineboot", "--init")
        self.start("winecfg", "/v", "win10")
        library = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        if not library.exists():
            # Windows has this library and Wine 8 has not. It is never put in the installer.
            (exports := self.drive / "random.def").write_text(_RANDOM_NUMBERS)
            link = ["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", str(library), str(exports)]
            subprocess.run(link, check=True)

    def shut_down(self) -> None:
        """Ends the programs of this Windows, and of no other."""
        subprocess.run(["wineserver", "--kill"], env=self.environment)
        subprocess.run(["wineserver", "--wait"], env=self.environment)


@contextmanager
def windows(folder: Path, user: str) -> Iterator[Wine]:
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen([*screen, "-noreset"], stdout=subprocess.PIPE, text=True) as display:
        assert display.stdout
        wine = Wine(folder, user, f":{display.stdout.readline().strip()}")
        try:
            wine.boot()
            yield wine
        finally:
            wine.shut_down()
            display.terminate()
