"""The code and assets/phrases.toml must agree, since nothing else would notice in time."""

import ast

from jinja2 import meta
from support import ROOT

from fireground.exercise import events
from fireground.exercise.command.announcements import ANNOUNCEMENTS
from fireground.exercise.orders import DIVISIONS
from fireground.exercise.phrases import reporting
from fireground.exercise.tasks.task import TASKS
from fireground.radio.phrasing.phrasebook import phrasebook
from fireground.radio.phrasing.wording import Wording, templates
from fireground.scenario.spec import UnitSpec

SECTIONS = {name: name for name in ("doing", "because", "needing", "reporting")}
SECTIONS |= {"UnableError": "because", "RefusalError": "refusal"}


def needed_by(key):
    return meta.find_undeclared_variables(templates().parse(phrasebook().template(key)))


def names_in(argument):
    if isinstance(argument, ast.IfExp):
        return [*names_in(argument.body), *names_in(argument.orelse)]
    return [argument.value] if isinstance(argument, ast.Constant) else []


def phrases_in_the_code():
    for path in (ROOT / "app" / "fireground").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            section = isinstance(call, ast.Call) and SECTIONS.get(getattr(call.func, "id", ""))
            for name in names_in(call.args[0]) if section and call.args else ():
                yield f"{section}.{name}", {fact.arg for fact in call.keywords}


def test_every_phrase_in_the_code_has_words_and_is_given_its_facts_and_none_is_left_over():
    used = list(phrases_in_the_code())
    for key, facts in used:
        assert needed_by(key) <= facts, key
    written = {f"{s}.{name}" for s in SECTIONS.values() for name in getattr(phrasebook(), s)}
    assert written == {key for key, _ in used}


def test_every_kind_of_event_is_in_the_union_and_has_words():
    models = [
        m for m in vars(events).values() if isinstance(m, type) and issubclass(m, events.Event)
    ]
    concrete = {model for model in models if model.model_fields["kind"].annotation is not str}
    assert concrete == set(events.EVENT_KINDS.values())
    assert events.EVENT_KINDS.keys() == phrasebook().event.keys()
    for kind, model in events.EVENT_KINDS.items():
        assert needed_by(f"event.{kind}") <= {*model.model_fields, "reason"}, kind


def test_every_task_and_announcement_has_a_label_and_no_two_share_a_key():
    book = phrasebook()
    assert (book.tasks.keys(), book.announcements.keys()) == (set(TASKS), set(ANNOUNCEMENTS))
    for name, words in book.announcements.items():
        assert tuple(words.choices or book.divisions) == (ANNOUNCEMENTS[name].choices or DIVISIONS)
    keys = [words.key for words in book.tasks.values() if words.key]
    assert len(keys) == len(set(keys))


def test_a_walk_round_counts_clear_windows_but_names_every_smoky_one():
    windows = tuple(f"bedroom_{number}_window" for number in (1, 2, 3))
    clear, smoky = (reporting("windows", look=look, places=windows) for look in ("clear", "smoke"))
    assert Wording({}).words(clear) == "clear behind 3 windows"
    assert Wording({}).words(smoky).count("bedroom") == 3


def test_users_names_stay_text():
    unit = UnitSpec(name="{{ 7 * 7 }} <b>", kind="engine", parks_m=(0, 0))
    said = Wording({"E1": unit}).words(reporting("firefighter", unit="E1B"))
    assert said == "a firefighter of {{ 7 * 7 }} <b> team B"
