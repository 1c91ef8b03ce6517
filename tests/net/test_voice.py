import base64
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest
from scripted_speech import ScriptedEngines, ToneMicrophone, tone
from support import Joined, run_options

from fireground.cli.voice import voice_options
from fireground.net import handset
from fireground.net import messages as say
from fireground.net.exercise_host import ExerciseHost
from fireground.net.server import MAX_LINE_BYTES
from fireground.net.voice_traffic import VoiceTraffic
from fireground.radio.script import TimedOrder
from fireground.radio.speech import models
from fireground.radio.speech.sound import RATE, as_pcm, from_opus
from fireground.review.debrief.page import write_debrief
from fireground.review.record.folders import department_file
from fireground.review.record.recorder import Recorder
from fireground.review.scoring.queries import RecordQueries
from fireground.review.scoring.sheet import mark_exercise
from fireground.review.verification import verify

HYDRANT = "Engine 2, catch the hydrant"


class Spoken:
    """A host with a view and a console on one machine."""

    def __init__(self, exercise, recorder, keep_audio=True, **options):
        self.exercise, self.recorder, self.engines = exercise, recorder, ScriptedEngines()
        voice = VoiceTraffic(exercise, recorder, self.engines, keep_audio)
        self.host, self.now = ExerciseHost(exercise, recorder, voice=voice, **options), 100
        self.view, self.console = Joined(self.host, "trainee"), Joined(self.host, "operator")

    def send(self, part, who=None, seconds=0.5, **flags):
        talk = say.Talk(part=part, pcm=as_pcm(tone(seconds)), **flags)
        self.host.hear((who or self.view).client, say.as_line(talk))

    def say(self, *wordings, lasts_s=0):
        self.engines.lines.append(wordings)
        self.send(0)
        self.go_on(lasts_s)
        self.send(1, over=True)
        self.host.attend_to_voice(self.now)
        return self.console.last("heard")

    def correct(self, heard, text):
        before = len(self.console.heard)
        self.console.ask("correct", utterance=heard["utterance"], text=text)
        return self.console.heard[before].get("reason")

    def go_on(self, seconds):
        for _ in range(10 * seconds):
            self.now += 0.1
            self.host.tick()
            self.host.attend_to_voice(self.now)

    def orders(self, sign):
        return [str(job.order) for job in self.exercise.scene.crews[sign].jobs()]

    def end(self):
        record = mark_exercise(self.recorder)
        self.recorder.commit()
        return record


@pytest.fixture
def spoken(exercise, tmp_path):
    with Recorder(tmp_path / "a.fgrecord", exercise, run_options()) as recorder:
        yield lambda **options: Spoken(exercise, recorder, **options)


def test_a_spoken_order_is_shown_read_back_on_one_loudspeaker_and_counts_from_key_down(spoken):
    radio = spoken()
    radio.view.client.subscribed = False
    elsewhere = Joined(radio.host, "trainee", peer="b")
    for client in (radio.view, radio.console, elsewhere):
        client.ask("listen")
    radio.go_on(4)
    assert radio.say(HYDRANT, lasts_s=2)["words"] == radio.view.last("heard")["words"] == HYDRANT
    assert radio.engines.sounds[0] == pytest.approx(np.tile(tone(0.5), 2), abs=1e-4)
    assert (radio.console.last("event")["began_s"], radio.exercise.scene.t) == (4, 6)
    for client in (radio.console, elsewhere):
        assert client.last("speech")["words"].startswith("Engine 2, copy, supply")
    assert "speech" not in {message["type"] for message in radio.view.heard}


@pytest.mark.parametrize(("mode", "named"), [("practice", True), ("assessment", False)])
def test_crews_say_no_more_aloud_than_a_candidate_may_know(exercise, tmp_path, mode, named):
    with Recorder(tmp_path / "a", exercise, run_options(mode=mode)) as recorder:
        radio = Spoken(exercise, recorder)
        radio.console.ask("listen")
        radio.say("Engine 1, stretch a line to the front door and attack the fire")
        radio.go_on(6)
        radio.say("Engine 1, cancel")
        radio.console.ask("order", text="E1 attack")
        radio.console.ask("order", text="E1 salvage side_a")
        radio.go_on(8)
    said = " ".join(m["words"] for m in radio.console.heard if m["type"] == "speech")
    assert ("bedroom" in said or "living room" in said) == named, said


def test_half_a_transmission_is_never_acted_on(spoken):
    radio = spoken()
    radio.send(0)
    radio.send(0, radio.console)
    assert "in use" in radio.console.last("heard")["answer"]
    radio.send(2, over=True)
    radio.send(0, over=True, broken=True)
    radio.send(0)
    radio.go_on(6)
    assert not radio.view.last("status")["keyed"]
    radio.send(1, over=True)
    for part in range(32):
        radio.send(part, seconds=1)
    answers = [message["answer"] for message in radio.view.heard if message["type"] == "heard"]
    assert ["did not reach" in answer for answer in answers] == [True, True, True, False]
    assert "at most 30 seconds" in answers[-1]
    assert not radio.engines.sounds


def test_a_host_without_voice_says_so(exercise, tmp_path):
    with Recorder(tmp_path / "a", exercise, run_options()) as recorder:
        client = Joined(ExerciseHost(exercise, recorder), "operator")
        assert client.greeting["voice"] is False
        assert "without voice" in client.ask("talk", part=0)["answer"]
        assert "without voice" in client.ask("correct", utterance=1, text="E1 par")["reason"]


def test_the_record_keeps_the_voice_under_its_signature_and_the_debrief_plays_it(spoken, tmp_path):
    radio = spoken()
    radio.correct(radio.say("Engine 1, catch the hydrant"), f"{HYDRANT}")
    radio.say("<b>Pass the salt")
    assert radio.say()["utterance"] is None
    radio.go_on(1)
    record = radio.end()
    assert [len(from_opus(each.opus)) for each in record.recordings] == [RATE, RATE]
    assert len(record.recordings[0].opus) < len(as_pcm(tone(1))) / 8
    assert verify(record.path).as_json().items() >= {"verified": True, "rerun": "same"}.items()
    write_debrief([record], tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text()
    assert f"data:audio/ogg;base64,{base64.b64encode(record.recordings[1].opus).decode()}" in page
    assert f"<del>Engine 1, catch the hydrant</del> <b>Corrected:</b> {HYDRANT}" in page
    assert "<b>Pass" not in page
    with closing(sqlite3.connect(record.path)) as db, db:
        db.execute("DELETE FROM audio WHERE utterance = 1")
    assert verify(record.path).integrity.alterations == ["audio"]


def test_a_department_can_keep_voices_out_of_records(spoken, tmp_path, monkeypatch):
    monkeypatch.setattr(models, "missing", list)
    assert voice_options(True, None).keep_audio
    department_file().parent.mkdir(parents=True, exist_ok=True)
    department_file().write_text("version = 1\nkeep_audio = false\n")
    (tmp_path / "other.toml").write_text("version = 1\n")
    radio = spoken(keep_audio=voice_options(True, tmp_path / "other.toml").keep_audio)
    radio.say(HYDRANT)
    record = radio.end()
    assert (record.recordings, record.transmissions[0].words) == ([], HYDRANT)


def test_being_asked_to_say_again_costs_neither_marks_nor_time(spoken):
    radio = spoken()
    assert "Was that" in radio.say(HYDRANT, "Engine 1, catch the hydrant")["answer"]
    assert radio.orders("E1") == radio.orders("E2") == []
    radio.go_on(3)
    radio.say(HYDRANT)
    assert radio.console.last("event")["began_s"] == 0
    radio.go_on(1)
    radio.say("Ladder 1, force the front door")
    assert radio.exercise.log[-1].began_s == 4
    assert radio.end().marks["orders_clear"].share == 1


def test_an_impossible_order_that_was_heard_right_still_costs(spoken):
    radio = spoken()
    assert radio.say("Ladder 1, attack the fire in the kitchen")["answer"]
    assert radio.end().marks["orders_clear"].share == 0


@pytest.mark.parametrize(("line", "share"), [("Copy, Ladder 1", 1), ("Ladder 1, levitate", 0)])
def test_a_typed_line_costs_only_if_it_was_not_understood(spoken, line, share):
    radio = spoken()
    assert radio.exercise.order("Ladder 1, force the front door") is None
    assert radio.exercise.order(line)
    radio.go_on(1)
    assert radio.end().marks["orders_clear"].share == share


def test_a_correction_takes_back_the_wrong_work_and_gives_back_what_it_displaced(spoken):
    radio = spoken()
    radio.say("Ladder 1, force the front door and secure the utilities")
    before = radio.orders("L1")
    radio.go_on(2)
    heard = radio.say("Ladder 1, back out")
    radio.go_on(1)
    assert radio.orders("L1") != before
    assert radio.correct(heard, "Ladder 1, give me a report") is None
    assert radio.orders("L1") == before
    assert "once" in radio.correct(heard, HYDRANT)
    radio.go_on(1)
    record = radio.end()
    run = RecordQueries(record)
    assert (run.orders("withdraw", "cancel"), run.orders("report")[0].began_s) == ([], 2)
    assert record.marks["orders_clear"].share == 1


def test_what_was_heard_right_stands_and_the_rest_keeps_its_turn(spoken):
    radio = spoken()
    line = "Send me an ambulance. Ladder 1, force the {} door and secure the utilities"
    assert radio.correct(radio.say(line.format("back")), line.format("front")) is None
    assert radio.orders("L1") == ["L1 force_door front_door", "L1 utilities"]
    run = RecordQueries(radio.end())
    marked = run.orders("request", "force_door", "utilities")
    assert [order.target for order in marked] == ["ambulance", "front_door", None]


@pytest.mark.parametrize(("said", "share"), [(None, 0), ("", None), ("we are defensive", None)])
def test_a_misheard_order_does_not_fail_the_exercise_once_it_is_corrected(spoken, said, share):
    radio = spoken()
    radio.say("All units, we are going defensive")
    radio.say("Ladder 1, force the back door")
    heard = radio.say("Ladder 1, search the kitchen")
    radio.go_on(1)
    assert said is None or radio.correct(heard, said) is None
    assert radio.end().marks["entry_when_defensive"].share == share


def test_a_misheard_strategy_is_put_back_and_only_sound_corrections_are_taken(spoken):
    radio = spoken()
    radio.say("We are going offensive")
    heard = radio.say("We are going defensive")
    assert "not clear" in radio.correct(heard, "Pass the salt")
    refused = radio.view.ask("correct", utterance=heard["utterance"], text="")
    assert "Only an operator" in refused["reason"]
    assert radio.exercise.scene.command.strategy == "defensive"
    assert radio.correct(heard, "") is None
    assert radio.exercise.scene.command.strategy == "offensive"


def test_the_guide_says_what_to_say_and_saying_it_starts_the_clock(spoken):
    radio = spoken(guide=[TimedOrder(0, "L1 rit side_a", "Two out.")])
    words = "Ladder 1, stand by as RIT at side Alpha."
    assert radio.view.last("status")["hint"] == f"Two out. Hold Space and say: “{words}”"
    assert radio.host.is_held()
    radio.say(words)
    assert not radio.host.is_held()


def test_the_longest_part_that_a_window_sends_fits_on_a_line():
    assert len(say.as_line(say.Talk(part=10**6, pcm=as_pcm(tone(1))))) < MAX_LINE_BYTES


@pytest.mark.parametrize("frame_s", [0.02, 1.5])
def test_a_slow_window_loses_neither_end_of_a_transmission(monkeypatch, frame_s):
    clock, microphone, sent = SimpleNamespace(now=0), ToneMicrophone(), []
    monkeypatch.setattr(handset, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(handset, "Microphone", lambda: microphone)
    monkeypatch.setattr(handset, "Loudspeaker", lambda: None)
    link = SimpleNamespace(send=lambda message: sent.append((clock.now, message)))
    radio = handset.Handset(link, frames_late=1)
    radio.handle(say.Welcome.model_construct(voice=True))
    for clock.now in np.arange(0, 20, frame_s):
        radio.update(5.01 < clock.now - frame_s < 9.01)
    (first_at, first), *_, (last_at, last) = sent[1:]
    assert first_at - microphone.from_s_ago < 5.01
    assert 9.01 + handset.TAIL_S <= last_at < 9.01 + handset.TAIL_S + 3 * frame_s
    assert (first.part, last.part, last.over) == (0, len(sent) - 2, True)
