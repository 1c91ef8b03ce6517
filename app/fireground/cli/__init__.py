"""The `fireground` command. Each command imports what is heavy only when it runs."""

import sys

import typer

from fireground.cli.commands.bake import bake
from fireground.cli.commands.check import check
from fireground.cli.commands.city import city
from fireground.cli.commands.console import console
from fireground.cli.commands.debrief import debrief
from fireground.cli.commands.deck import deck
from fireground.cli.commands.demo import demo
from fireground.cli.commands.doctor import doctor
from fireground.cli.commands.drill import drill
from fireground.cli.commands.exam import exam
from fireground.cli.commands.grades import grades
from fireground.cli.commands.hear import hear
from fireground.cli.commands.inspect import inspect
from fireground.cli.commands.models import models
from fireground.cli.commands.new import new
from fireground.cli.commands.order import order
from fireground.cli.commands.pack import pack
from fireground.cli.commands.play import play
from fireground.cli.commands.rank import rank
from fireground.cli.commands.rate import rate
from fireground.cli.commands.replay import replay
from fireground.cli.commands.serve import serve
from fireground.cli.commands.simulate import simulate
from fireground.cli.commands.snapshot import snapshot
from fireground.cli.commands.solve import solve
from fireground.cli.commands.view import view
from fireground.errors import InputError, in_words
from fireground.processes import end_with_launcher, write_utf_8

app = typer.Typer(
    help="Learn to command a house fire. Start with: fireground play",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    play,
    demo,
    doctor,
    serve,
    view,
    console,
    simulate,
    snapshot,
    replay,
    debrief,
    rate,
    grades,
    exam,
    rank,
    order,
    hear,
    models,
    new,
    check,
    drill,
    city,
    deck,
    bake,
    solve,
    pack,
    inspect,
):
    app.command()(command)


def main() -> None:
    write_utf_8()
    end_with_launcher()
    try:
        # Names go into records and pages, which are UTF-8: fail before anything is half written.
        for word in sys.argv[1:]:
            word.encode()
        app(prog_name="fireground")
    except UnicodeEncodeError as error:
        problem = (
            f"{error.object[:200]!a} does not fit this computer's text encoding. "
            "Rename it, or use a UTF-8 locale."
        )
    except (InputError, OSError) as error:
        problem = in_words(error)
    print(f"Error: {problem}", file=sys.stderr)
    sys.exit(2)
