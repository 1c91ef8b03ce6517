import hashlib
import math

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from scripted_speech import tone
from support import fireground, output

from fireground.errors import InputError
from fireground.radio.speech import models, sound
from fireground.radio.speech.expected import OPENING, ExpectedWords, after
from fireground.radio.speech.hearing import Wording, choose
from fireground.radio.speech.sound import RATE
from fireground.radio.understanding.reading import radio_for


@pytest.fixture(scope="module")
def chosen(ranch):
    read = radio_for(ranch).on_arrival
    return lambda *said, strain=0: choose([Wording(*each, strain) for each in said], read)


def test_a_wording_that_the_radio_reads_beats_a_slightly_likelier_one_that_it_cannot(chosen):
    heard = chosen(("Leather 1, vent the roof", 0), ("Ladder 1, vent the roof", -0.5))
    assert heard == ("Ladder 1, vent the roof", None)


def test_two_orders_that_sound_alike_get_a_question_and_a_clear_winner_does_not(chosen):
    one, two = "Engine 1, catch the hydrant", "Engine 2, catch the hydrant"
    assert '"Engine 1 catch" or "Engine 2 catch"' in chosen((one, 0), (two, -1)).doubt
    assert chosen((one, 0), (two, -5)) == (one, None)
    assert chosen((one, 0), ("Engine 1, catch a hydrant", -0.1)) == (one, None)


def test_an_order_that_is_near_only_because_it_is_usual_gets_no_question(ranch):
    said = Wording("All units, we are defensive", 0, 0)
    read = radio_for(ranch).on_arrival
    assert choose([said, Wording("All units, we are offensive", -1, 6)], read).doubt is None
    assert choose([said, Wording("All units, we are offensive", -1, 1)], read).doubt


def test_a_word_that_sounds_alike_is_respelt_only_if_the_line_makes_no_sense_without(chosen):
    assert chosen(("Engine to, catch the hydrant", 0)) == ("Engine 2 catch the hydrant", None)
    plain = "Ladder 1, throw a ladder to the roof"
    assert chosen((plain, 0)) == (plain, None)


@pytest.mark.parametrize("word", ["pair", "power"])
def test_a_roll_call_is_not_taken_for_a_split_or_for_the_utilities(chosen, word):
    assert chosen((f"Ladder 1, give me a {word}.", 0)).words == "Ladder 1, give me a PAR."
    assert "power" in chosen(("Ladder 1, kill the power", 0)).words


def test_an_order_that_fits_the_sound_badly_is_not_acted_on(chosen):
    assert "broken up" in chosen(("All units, evacuate", 0), strain=30).doubt
    assert "Nothing was heard" in chosen().doubt


def test_a_preview_leaves_the_talk_as_it_was(exercise):
    assert exercise.order("Engine 2, catch the hydrant") is None
    assert exercise.radio.preview("Ladder 1, force the front door").orders
    assert [str(order) for order in exercise.radio.preview("Disregard").orders] == [
        "E2 cancel supply"
    ]


@pytest.mark.parametrize(("said", "other"), [("alpha", "delta"), ("1", "two")])
def test_the_examples_favour_no_side_and_no_number(said, other):
    expected, context = ExpectedWords([f"go to {said}"] * 5), after(after(OPENING, "go"), "to")
    chances = [expected.log_chance(context, f"{word} ") for word in (said, other, "lunch")]
    assert chances[0] == pytest.approx(chances[1], abs=1e-3)
    assert chances[1] > chances[2] + math.log(100)


@pytest.mark.parametrize("zeros_s", [0, 1])
def test_noise_alone_is_not_speech_even_after_a_dead_microphone(zeros_s):
    noise = np.random.default_rng(0).normal(0, 0.05, 2 * RATE).astype("f4")
    assert sound.speech_in(np.pad(noise, (zeros_s * RATE, 0)))[1] == 0
    noise[RATE : RATE + RATE // 2] += tone(0.5)
    assert sound.speech_in(np.pad(noise, (zeros_s * RATE, 0)))[1] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("rate", "kind", "channels"),
    [(8000, "PCM_U8", (1,)), (44100, "PCM_24", (0, 1)), (48000, "FLOAT", (1, -1))],
)
def test_any_wav_gives_the_same_sound(tmp_path, rate, kind, channels):
    soundfile.write(tmp_path / "a.wav", np.outer(tone(1, rate), channels), rate, kind)
    assert sound.read_sound(tmp_path / "a.wav") == pytest.approx(tone(1), abs=0.02)


@given(st.lists(st.floats(-1, 1, width=32), max_size=50))
def test_samples_survive_the_wire(samples):
    assert sound.from_pcm(sound.as_pcm(np.array(samples, "f4"))) == pytest.approx(samples, abs=1e-4)


def test_what_is_not_one_transmission_is_refused_before_any_model_is_fetched(tmp_path):
    (tmp_path / "words.wav").write_text("Engine 1")
    soundfile.write(tmp_path / "long.wav", tone(31), RATE)
    with pytest.raises(InputError, match="at most 30 seconds"):
        sound.read_sound(tmp_path / "long.wav")
    done = fireground("hear", "ranch", tmp_path / "words.wav")
    assert (done.returncode, "not a sound file" in done.stderr) == (2, True)
    assert not models.models_folder().exists()


def test_models_come_from_a_folder_in_any_arrangement_and_only_if_sound(tmp_path):
    file = models.ModelFile("a/b", "c", "onnx/m.onnx", 4, hashlib.sha256(b"good").hexdigest())
    (stick := tmp_path / "stick" / "deep").mkdir(parents=True)
    with pytest.raises(InputError, match=r"has no m\.onnx"):
        models.install([file], stick.parent, print)
    (stick / "M.ONNX").write_bytes(b"evil")
    with pytest.raises(InputError, match="damaged"):
        models.install([file], stick.parent, print)
    assert models.missing([file]) == [file]
    (stick / "M.ONNX").write_bytes(b"good")
    models.install([file], stick.parent, print)
    assert file.path.read_bytes() == b"good"


def test_an_installers_folder_is_used_where_it_lies(tmp_path, monkeypatch):
    monkeypatch.delenv(models.FOLDER_VARIABLE)
    monkeypatch.setattr("sys.prefix", str(tmp_path))
    assert models.models_folder() != tmp_path / "speech-models"
    (tmp_path / "speech-models").mkdir()
    assert models.models_folder() == tmp_path / "speech-models"


def test_hear_reads_a_spoken_order_and_makes_nothing_of_silence(speech_models, tmp_path):
    from fireground.radio.speech.voices import load_voice, speak

    said = speak(load_voice("ljspeech"), "Ladder 1, force the front door.")
    soundfile.write(tmp_path / "a.wav", said, RATE)
    soundfile.write(tmp_path / "b.wav", said[:0], RATE)
    order, silence = output("hear", "ranch", tmp_path / "a.wav", tmp_path / "b.wav")["results"]
    assert "front door" in order["heard"]
    assert order["orders"] == [
        {"unit": "L1", "task": "force_door", "target": "front_door", "when": None}
    ]
    assert (silence["heard"], silence["orders"], bool(silence["question"])) == ("", [], True)
