import pytest
from support import events, run

from fireground.radio.understanding.reading import radio_for


@pytest.fixture(scope="module")
def shared(begin):
    return begin()


@pytest.fixture
def exercise(shared, ranch):
    """One exercise serves every test, with its orders and its talk forgotten."""
    shared.order("all cancel")
    shared.radio = radio_for(ranch, scene=shared.scene)
    return shared


def say(exercise, *lines):
    """What the last line was understood as. Every line is taken."""
    for line in lines:
        transmission = exercise.radio.understand(line)
        exercise.take(transmission)
    return "; ".join([*map(str, transmission.orders), *(["?"] if transmission.question else [])])


def jobs(exercise, unit):
    return [str(job.order) for job in exercise.scene.crews[unit].jobs()]


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        (["Take the hydrant", "Engine 2"], "E2 supply hydrant"),
        (["Engine 9, take the hydrant", "correction, Engine 2"], "E2 supply hydrant"),
        (["Ladder 1, vent", "the kitchen window"], "L1 vent_window kitchen"),
        (["Ladder 1, vent the conservatory", "Ladder 1, the kitchen"], "L1 vent_window kitchen"),
        (["Ladder 1, VEIS the bedroom", "bedroom 3"], "L1 veis bedroom_3"),
        (["L1, on my order, vent", "side B"], "L1 vent_window side_b when word"),
        (["Ladder 1, the back door", "force it"], "L1 force_door back_door"),
        (["Engine 2, zorch the wibble", "take the hydrant"], "E2 supply hydrant"),
        (["Engine 2, protect the exposure", "Delta side"], "E2 protect_exposure side_d"),
        (["Rescue 1, take the bedroom window", "the back one"], "R1 vent_window bedroom_3"),
        (["Somebody get me a water supply", "Engine 2"], "E2 supply"),
        (["Engine 2, take the hydrant", "after that pull a second line"], "E2 stretch"),
        (["Engine 2, get the utilities", "disregard the ambulance"], "?"),
        # No question is open, so these are not answers.
        (["Engine 2, take the hydrant", "vent the roof"], "?"),
        (["Ladder 1, vent the roof if it wibbles", "the kitchen"], "?"),
    ],
)  # fmt: skip
def test_an_answer_completes_the_order_that_was_asked_about(exercise, lines, meant):
    assert say(exercise, *lines) == meant


def test_a_question_is_not_open_for_ever(begin):
    exercise = begin()
    say(exercise, "Take the hydrant")
    exercise.scene.ticks += 700
    assert say(exercise, "Engine 2") == "?"


@pytest.mark.parametrize(
    ("last", "ladder", "engine"),
    [
        ("Correction, the back door", ["L1 utilities", "L1 force_door back_door"], []),
        ("Ladder 1, make that the back door", ["L1 utilities", "L1 force_door back_door"], []),
        ("Correction, Engine 2", ["L1 utilities"], ["E2 force_door front_door"]),
        ("Correction, ladder side C", ["L1 utilities", "L1 ladder side_c"], []),
        ("Disregard", ["L1 utilities"], []),
        ("Ladder 1, disregard my last", ["L1 utilities"], []),
        ("Ladder 1, cancel the utilities", ["L1 force_door front_door"], []),
        ("Ladder 1, cancel force door", ["L1 utilities"], []),
        ("Ladder 1 disregard force the front door", ["L1 utilities"], []),
        ("Ladder 1, cancel secure the utilities", ["L1 force_door front_door"], []),
        ("Ladder 1, disregard secure the utilities", ["L1 force_door front_door"], []),
        ("Ladder 1 cancel force the back door", ["L1 force_door back_door"], []),
        ("Ladder 1, cancel, force the front door", ["L1 force_door front_door"], []),
        ("Ladder 1, do not force the door", ["L1 utilities"], []),
        ("Ladder 1, do not force the back door", ["L1 utilities", "L1 force_door front_door"], []),
        ("Ladder 1, stand down", [], []),
    ],
)
@pytest.mark.parametrize("given", ["Ladder 1, force the front door", "L1 force_door front_door"])
def test_a_correction_takes_back_one_order(exercise, given, last, ladder, engine):
    say(exercise, "Ladder 1, secure the utilities", given, last)
    assert (jobs(exercise, "L1"), jobs(exercise, "E2")) == (ladder, engine)


def test_units_and_places_are_known_by_what_was_said_and_what_is_being_done(exercise):
    assert say(exercise, "RIT, give me a PAR") == "?"
    assert say(exercise, "Rescue 1, you're RIT", "RIT, give me a PAR") == "R1 par"
    say(exercise, "Engine 1, stretch to the back door")
    assert say(exercise, "Ladder 1, force it") == "L1 force_door back_door"
    say(exercise, "Engine 1, attack the fire")
    assert say(exercise, "Fire attack from Command, CAN report") == "E1 report"
    say(exercise, "The neighbor says there is a child in bedroom 3")
    assert say(exercise, "Ladder 1, search that room") == "L1 search bedroom_3"


def test_a_crew_told_to_go_on_is_not_given_the_work_twice(exercise):
    say(exercise, "E1 stretch side_a", "E1 exterior_water living_room", "L1 vent_window kitchen")
    assert say(exercise, "Engine 1, keep water on the fire") == "E1 report"
    assert say(exercise, "Ladder 1, continue venting") == "L1 report"
    assert jobs(exercise, "L1") == ["L1 vent_window kitchen"]


def test_a_crew_sent_to_the_roof_to_cut_takes_a_ladder(exercise):
    assert (
        say(exercise, "Ladder 1, go to the roof and open it up")
        == "L1 ladder roof; L1 vent_roof roof"
    )


ARRIVAL = "On scene, one-story ranch, smoke showing, stretching a line, taking command"


@pytest.mark.parametrize(
    "again", ["E1 stretch front_door", "E1 stretch side_a", "Engine 1, pull a line"]
)
def test_an_order_for_work_that_the_arrival_report_began_does_not_double_it(begin, again):
    exercise = run(begin(), [(0, ARRIVAL), (2, again)], 4)
    assert jobs(exercise, "E1") == ["E1 stretch"]
    assert len(events(exercise, "task_started", task="stretch")) == 1
    assert not events(exercise, "order_refused")
    (answer,) = (entry.text for entry in exercise.log if entry.kind == "order_confirmed")
    assert answer.startswith("Engine 1: copy, stretch")
    assert not events(exercise, "order_accepted", task="report")


def test_an_order_for_that_work_at_another_place_moves_it(exercise):
    say(exercise, ARRIVAL.replace("a line", "a line for fire attack"), "E1 stretch back_door")
    assert jobs(exercise, "E1") == ["E1 stretch back_door", "E1 attack"]


def test_a_whole_arrival_report_is_taken_though_the_doors_are_locked(exercise):
    said = ARRIVAL.replace("a line", "a line for fire attack and primary search")
    assert exercise.order(said) is None
    assert jobs(exercise, "E1") == ["E1 stretch", "E1 attack", "E1 search when done attack"]


def test_checking_a_line_leaves_the_dialogue_as_it_was(exercise):
    say(exercise, "Take the hydrant")
    exercise.radio.read("Ladder 1, force the front door")
    assert say(exercise, "Engine 2") == "E2 supply hydrant"


@pytest.mark.parametrize(
    "given", ["Ladder 1, force the back door", "L1, on my word force the back door"]
)
@pytest.mark.parametrize("door", ["the door", "the rear door"])
def test_an_order_that_is_put_off_keeps_its_place_and_is_not_doubled(exercise, given, door):
    say(exercise, given, *[f"Ladder 1, do not force {door} until I give the word"] * 2)
    assert jobs(exercise, "L1") == ["L1 force_door back_door when word"]


def test_putting_off_one_order_leaves_the_others_for_that_task(exercise):
    say(exercise, "L1 force_door front_door", "L1 force_door back_door")
    say(exercise, "Ladder 1, don't force the back door until I say so")
    assert jobs(exercise, "L1") == ["L1 force_door front_door", "L1 force_door back_door when word"]


def test_who_has_a_job_is_news_only_if_they_have_it(exercise):
    said = "Rescue 1, Engine 2 has the hydrant, get the utilities"
    assert say(exercise, said) == "R1 utilities; ?"
    assert say(exercise, "E2 supply", "R1 cancel", said) == "R1 utilities"


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        (["Ladder 1, vent the kitchen on my order", "Ladder 1, go ahead"], "command give_word L1"),
        (["Ladder 1, vent the kitchen on my order", "Ladder 1, take it"], "command give_word L1"),
        (["Ladder 1, vent the kitchen on my order", "Engine 1, go ahead"], "?"),
        (
            ["Ladder 1, vent the kitchen on my order", "Ladder 1, vent the kitchen now"],
            "L1 cancel vent_window; L1 vent_window kitchen",
        ),
        (["Rescue 1, search bedroom 3", "and bedroom 2"], "R1 search bedroom_2"),
        (["Rescue 1, search bedroom 3", "Ladder 1, take bedroom 1"], "L1 search bedroom_1"),
        (["Engine 1, go to rehab", "Engine 2, same thing"], "E2 rehab"),
        (["Rescue 1, hit the bathroom", "search"], "R1 search bathroom"),
        (["Engine 2, stretch a line to the shed", "to the back door"], "E2 stretch back_door"),
        (
            ["Engine 2, take the hydrant", "Engine 2, belay that. Engine 1, take the hydrant"],
            "E2 cancel supply; E1 supply hydrant",
        ),
    ],
)
def test_a_short_line_goes_on_from_the_one_before(exercise, lines, meant):
    assert say(exercise, *lines) == meant


def test_taking_back_a_refused_order_leaves_the_earlier_ones(exercise):
    say(exercise, "Ladder 1, force the front door", "Ladder 1, cut the roof", "Ladder 1, disregard")
    assert jobs(exercise, "L1") == ["L1 force_door front_door"]
