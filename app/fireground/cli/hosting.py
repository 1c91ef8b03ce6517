"""Hosting an exercise into a record."""

import asyncio
import signal
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from fireground.cli.options import remark
from fireground.cli.runs import ExerciseRun
from fireground.cli.voice import VoiceOptions, speech_for
from fireground.net.exercise_host import ExerciseHost
from fireground.net.join_codes import JoinCodes
from fireground.net.messages import LOOPBACK
from fireground.net.server import Server
from fireground.review.record.folders import new_record
from fireground.review.record.recorder import Recorder
from fireground.review.scoring.sheet import Sheet, mark_exercise


def host_exercise(
    opening: AbstractContextManager[ExerciseRun],
    listen: str | None,
    port: int,
    record: Path | None,
    listening: Callable[[Server, int], None],
    voice: VoiceOptions | None = None,
    has_crashed: Callable[[], bool] = lambda: False,
) -> Path:
    """Until the host is told to stop, or the user presses Ctrl-C. Returns the record.

    If its windows crashed it is not marked, so that it cannot count against the candidate.
    """
    with (
        Server.listen(port, listen or LOOPBACK) as listener,
        opening as run,
        speech_for(run.exercise, voice) as speech,
    ):
        record = record or new_record(run.options.scenario)
        with Recorder(record, run.exercise, run.options) as recorder:
            run.catch_up(recorder)
            needs_codes = listen or run.options.closed
            join_codes = JoinCodes(time.monotonic, local_only=not listen) if needs_codes else None
            host = ExerciseHost(run.exercise, recorder, join_codes, run.guide, speech(recorder))
            server = Server(host)
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: server.stop())
            listening(server, listener.getsockname()[1])
            for role, code in join_codes.codes.items() if join_codes else ():
                remark(f"Join code for the {role}: {code}")
            asyncio.run(server.serve(listener))
            sheet = None if has_crashed() else Sheet(mark_exercise(recorder))
    record = recorder.path
    if sheet:
        remark(
            f"{'Passed' if sheet.passed else 'Failed'}, {sheet.percent:g}%. The record is {record}"
        )
    else:
        remark(f"A window failed, so the exercise is unfinished. Its record is {record}")
    return record
