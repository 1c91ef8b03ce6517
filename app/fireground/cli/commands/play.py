import subprocess
import sys
import threading
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fireground.cli import options, system
from fireground.cli.options import FireMode, Quality, RunMode, remark
from fireground.errors import InputError

if TYPE_CHECKING:
    from fireground.cli.runs import ExerciseRun
    from fireground.cli.voice import VoiceOptions
    from fireground.net.server import Server


def play(
    scenario: Annotated[
        str | None,
        typer.Argument(help="A shipped scenario's name, or a folder. Default: choose in a window."),
    ] = None,
    out: options.RecordPath = None,
    seed: options.Seed = 0,
    fire: options.Fire = FireMode.AUTO,
    quality: options.LiveQuality = None,
    mode: options.Mode = RunMode.PRACTICE,
    candidate: options.Candidate = "",
    wind: options.Wind = None,
    time_of_day: options.Light = None,
    department: options.DepartmentFile = None,
    instructor: Annotated[
        bool, typer.Option("--instructor", help="Give this console the instructor's desk.")
    ] = False,
    listen: options.Listen = None,
    earlier: options.From = None,
    at: options.At = None,
    closed: options.Closed = False,
    voice: options.Voice = False,
    until: options.EndsAt = None,
    commander: Annotated[
        options.Commander | None,
        typer.Option(help="With --from: watch the reference officer go on from there."),
    ] = None,
) -> None:
    """Open the 3D view and the console on a new exercise. Closing either ends it."""
    if commander and not earlier:
        raise InputError("--commander shows how to go on from a record, so it needs --from.")
    system.require_screen()
    system.require(system.VIEW, system.CONSOLE)
    if not (scenario or earlier):
        from fireground.console.app import run_launcher

        run_launcher()
        return
    from fireground.cli.drive import Drive
    from fireground.cli.runs import arranged, open_run, reopen_run
    from fireground.cli.voice import voice_options
    from fireground.review.record import Record

    if earlier:
        opening = reopen_run(Record(earlier), at, fire, until, shown=bool(commander))
    else:
        folder = arranged(scenario or "", wind, time_of_day, department)
        drive = Drive(folder, is_assessment=mode is RunMode.ASSESSMENT)
        opening = open_run(folder, fire, seed, mode.value, candidate, closed, drive, until)
    play_in_windows(opening, out, quality, instructor, listen, voice_options(voice, department))


def play_in_windows(
    opening: AbstractContextManager["ExerciseRun"],
    out: Path | None,
    quality: Quality | None,
    instructor: bool = False,
    listen: str | None = None,
    voice: "VoiceOptions | None" = None,
) -> None:
    from fireground.cli.hosting import host_exercise
    from fireground.net.messages import DEFAULT_PORT, LOOPBACK, Role

    windows: list[subprocess.Popen[bytes]] = []
    crashed = threading.Event()

    def watch(
        server: "Server", name: str, joining: list[str], window: subprocess.Popen[bytes]
    ) -> None:
        failed = window.wait() != 0 and not server.stopping
        if failed and server.host.exercise.scene.ticks:
            # A crash must not cost the exercise, as a window closed on purpose does.
            remark(f"The {name} has failed. Reopen it with: fireground {name} {' '.join(joining)}")
            if any(other.poll() is None for other in windows):
                return
        if failed:
            crashed.set()
        server.stop()

    def open_windows(server: "Server", port: int) -> None:
        def is_ready() -> bool:
            """The fire waits until both windows have joined, and the trainee can see it."""
            joined = [client for client in server.host.clients if client.role]
            return len(joined) >= len(windows) and any(client.has_drawn for client in joined)

        server.ready = is_ready
        address = f"{LOOPBACK if listen in (None, '0.0.0.0') else listen}:{port}"
        roles: dict[str, Role] = {
            "view": "instructor" if listen else "trainee",
            "console": "instructor" if instructor or listen else "operator",
        }
        if listen:
            server.host.hold_for_class()
        for name, role in roles.items():
            joining = [address, "--role", role] if role == "instructor" else [address]
            joining += ["--code", codes.codes[role]] if (codes := server.host.join_codes) else []
            command = [sys.executable, "-m", "fireground", name, *joining]
            command += ["--quality", quality] if quality and name == "view" else []
            # With no console, Windows hands on standard error only if some stream is named.
            windows.append(window := subprocess.Popen(command, stdin=subprocess.DEVNULL))
            threading.Thread(
                target=watch, args=(server, name, joining, window), daemon=True
            ).start()

    try:
        port = DEFAULT_PORT if listen else 0
        record = host_exercise(opening, listen, port, out, open_windows, voice, crashed.is_set)
    finally:
        for window in windows:
            window.terminate()
            window.wait()
    if crashed.is_set():
        raise typer.Exit(1)
    from fireground.cli.commands.debrief import debrief

    debrief(record)
