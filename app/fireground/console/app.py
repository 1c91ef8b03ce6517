"""Running the console and the launcher, each as a program of its own."""

import signal
import sys
from pathlib import Path
from types import TracebackType

import PyQt5
from PyQt5.QtCore import QProcess, Qt
from PyQt5.QtGui import QIcon
from PyQt5.QtWidgets import QApplication, QMessageBox

from fireground.error_log import log_failure, start_log
from fireground.files import shipped
from fireground.net.link import Link


def run_console(link: Link) -> None:
    from fireground.console.window import Console

    app, console = application(), Console(link)
    if screen := app.primaryScreen():
        # Down the right-hand edge; the view takes the rest.
        room = screen.availableGeometry()
        console.resize(console.width(), min(room.height() - 32, 1000))
        console.move(room.right() - console.width(), room.top())
    console.show()
    app.exec()


def run_launcher(file: Path | None = None) -> None:
    from fireground.console.launcher.window import Launcher

    app = application()
    _show_and_log_errors()
    launcher = Launcher()
    launcher.show()
    if file:
        launcher.open_file(file)
    # The solver takes a minute to compile the first time, while the user is choosing a scenario.
    compiling = QProcess()
    compiling.start(sys.executable, ["-m", "fireground.fire.baking.compiling", "--idle"])
    app.exec()
    compiling.kill()
    compiling.waitForFinished()


def _show_and_log_errors() -> None:
    """Someone who started the launcher from a shortcut has no terminal to see them in."""
    start_log()

    def show(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        box = QMessageBox(QMessageBox.Critical, "Fireground", log_failure(error))
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()

    sys.excepthook = show


def application() -> QApplication:
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_EnableHighDpiScaling)
    # Qt would round a scaling of 150% up to 200%, and the console would not fit the screen.
    QApplication.setHighDpiScaleFactorRoundingPolicy(
        Qt.HighDpiScaleFactorRoundingPolicy.PassThrough
    )
    # On Windows, PyQt loses its own way to the plugins if the path is outside the code page.
    QApplication.addLibraryPath(str(Path(PyQt5.__file__).parent / "Qt5" / "plugins"))
    app = QApplication(["fireground"])
    # The style sheet was drawn for this style. Windows' own leaves white boxes in it.
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(shipped("assets") / "icon.svg")))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app
