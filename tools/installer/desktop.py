"""Working Wine's screen as a user would: finding windows, pressing keys, and looking."""

import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import psutil
from PIL import ImageGrab

from installer.wine import FailedError, Wine

T = TypeVar("T")
_PATIENCE_S, _GLANCE_S = 600, 0.25


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    give_up = time.monotonic() + _PATIENCE_S
    while not (found := look()):
        if time.monotonic() > give_up:
            raise FailedError(f"Waited {_PATIENCE_S} s in vain for {what}.")
        time.sleep(_GLANCE_S)
    return found


class Desktop:
    """The screen of one Windows. Its screenshots go to `pictures`."""

    def __init__(self, wine: Wine, pictures: Path) -> None:
        self._wine, self._pictures = wine, pictures
        pictures.mkdir(parents=True, exist_ok=True)

    def windows(self, title: str) -> list[str]:
        return self._xdotool("search", "--onlyvisible", "--name", title).split()

    def window(self, title: str, besides: tuple[str, ...] = ()) -> str:
        """Waits for one whose title fits the pattern."""
        return wait_for(
            f"a window called {title}",
            lambda: next((each for each in self.windows(title) if each not in besides), None),
        )

    def press(self, window: str, keys: str) -> None:
        self._xdotool("windowactivate", "--sync", window, "sleep", "0.5", "key", keys)

    def type_line(self, window: str, words: str) -> None:
        self._xdotool("windowactivate", "--sync", window, "sleep", "0.5", "type", f"{words}\r")

    def edges(self, window: str) -> tuple[int, int]:
        """Its left and its right, in pixels."""
        lines = self._xdotool("getwindowgeometry", "--shell", window).split()
        place = {name: int(value) for name, value in (line.split("=") for line in lines)}
        return place["X"], place["X"] + place["WIDTH"]

    def photograph(self, name: str) -> None:
        screen = ImageGrab.grab(xdisplay=self._wine.environment["DISPLAY"])
        screen.save(self._pictures / f"{name}.png")

    def pythons(self) -> list[list[str]]:
        """The command of each Python that runs in this Windows."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.name() in ("python.exe", "pythonw.exe") and (
                    process.environ().get("WINEPREFIX") == self._wine.environment["WINEPREFIX"]
                ):
                    found.append(process.cmdline())
        return found

    def _xdotool(self, *words: str) -> str:
        return subprocess.run(
            ["xdotool", *words],
            env=self._wine.environment,
            capture_output=True,
            text=True,
            timeout=_PATIENCE_S,
        ).stdout
