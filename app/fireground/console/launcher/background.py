"""Fireground's own commands, run in the background with a sign of life."""

import logging
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from PyQt5.QtCore import QProcess, QProcessEnvironment, QUrl
from PyQt5.QtGui import QDesktopServices
from PyQt5.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from fireground.console.notices import Notice
from fireground.errors import InputError, in_words
from fireground.processes import WHILE_PRESENT

_STEP = re.compile(r"^(?P<what>.+): (?P<done>\d+) of (?P<total>\d+)\s*\Z", re.MULTILINE)
_WARNING = re.compile(r"^Warning: (.+?)\r?$", re.MULTILINE)
_ENDED = re.compile(r"^(Passed|Failed), .*The record is ", re.MULTILINE)
_LONGEST_ENDING_MS = 60_000
_log = logging.getLogger(__name__)


class BackgroundCommands(QWidget):
    """Runs commands as processes of their own, and shows how they are getting on."""

    def __init__(self) -> None:
        super().__init__()
        self.words, self._busy = Notice(), QProgressBar()
        self._busy.setMaximumWidth(140)
        self._busy.hide()
        self.running: list[QProcess] = []
        self._present = TemporaryDirectory(prefix="fireground-")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self._busy)
        row.addWidget(self.words, stretch=1)

    def run(
        self,
        words: str,
        arguments: list[str],
        then: Callable[[], None] = lambda: None,
        gives_verdict: bool = False,
    ) -> QProcess:
        """A command that gives a verdict prints it, and exits 1 if it is a bad one."""
        process, heard = QProcess(self), bytearray()

        def listen() -> None:
            heard.extend(process.readAllStandardError().data())
            said = heard.decode(errors="replace")
            if _ENDED.search(said):
                self.words.say("The exercise has ended, and its debrief is being written.")
            elif step := _STEP.search(said):
                under_way = step["done"] != step["total"]
                self._busy.setRange(0, int(step["total"]) if under_way else 0)
                self._busy.setValue(int(step["done"]))
                self.words.say(f"{step['what']}. This is done once." if under_way else words)
            elif warnings := _WARNING.findall(said):
                self.words.say(" ".join([words, *warnings]), "warning")

        def finished(code: int) -> None:
            self.running.remove(process)
            self._busy.setVisible(bool(self.running))
            said = heard.decode(errors="replace").strip()
            printed = process.readAllStandardOutput().data().decode(errors="replace").strip()
            if gives_verdict and printed:
                self.words.say(" ".join(printed.splitlines()), "bad" if code else "good")
            elif code:
                _log.error("%s ended with %s:\n%s", arguments, code, said)
                # What else it printed is for the log. It may hold an instructor's join code.
                _, is_explained, why = said.rpartition("Error: ")
                self.words.say(why[-400:] if is_explained else "It stopped unexpectedly.", "bad")
            else:
                self.words.say("")
                then()
                if warnings := _WARNING.findall(said):
                    self.words.say(" ".join([self.words.text(), *warnings]).strip(), "warning")

        process.readyReadStandardError.connect(listen)
        process.finished.connect(finished)
        self.running.append(process)
        self.words.say(words)
        self._busy.setRange(0, 0)
        self._busy.show()
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert(WHILE_PRESENT, mkdtemp(dir=self._present.name))
        process.setProcessEnvironment(environment)
        process.start(sys.executable, ["-m", "fireground", *arguments])
        return process

    def attempt(self, action: Callable[[], object]) -> None:
        """Do something here and now, and show the reason if it cannot be done."""
        try:
            action()
        except (InputError, OSError) as error:
            self.words.say(in_words(error), "bad")

    def stop(self, process: QProcess) -> None:
        """As by Ctrl-C. It does not wait for the end."""
        shutil.rmtree(process.processEnvironment().value(WHILE_PRESENT), ignore_errors=True)

    def stop_all(self) -> None:
        """As by Ctrl-C, so that a host closes its windows, marks its record and debriefs it."""
        self._present.cleanup()
        for process in list(self.running):
            if not process.waitForFinished(_LONGEST_ENDING_MS):
                process.kill()

    def show_page(self, page: Path) -> None:
        self.words.say(f"The debrief is {page}")
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(page)))
