import base64
import json
import socket
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import Client, hosted, run_options

from fireground.errors import InputError
from fireground.net import server as limits
from fireground.net.exercise_host import Client as HostClient
from fireground.net.exercise_host import ExerciseHost
from fireground.net.link import Address
from fireground.net.server import Server
from fireground.review.record.recorder import Recorder


@pytest.fixture
def port(exercise, tmp_path):
    with hosted(exercise, tmp_path / "a.fgrecord", speed=5) as (_, bound):
        yield bound


def test_an_order_is_answered_under_its_id_and_everyone_hears_of_it(port):
    operator, trainee = Client(port), Client(port, "trainee")
    operator.send({"type": "order", "id": 7, "text": "E1 move side_c"})
    assert operator.next("accepted", "refused") == {"type": "accepted", "id": 7}
    event = trainee.next("event")
    heard = [event[key] for key in ("kind", "unit", "task", "target")]
    assert heard == ["order_accepted", "E1", "move", "side_c"]
    operator.send({"type": "order", "id": 8, "text": "E1 attack kitchen"})
    refusal = operator.next("accepted", "refused")
    assert (refusal["type"], refusal["id"]) == ("refused", 8)
    assert "no charged line" in refusal["reason"]


@pytest.mark.parametrize(
    "line",
    [b"{", b"\xff\xfe", b"[]", b'{"type":"dance"}', b'{"type":"order","id":1}', b"[" * 9000],
    ids=lambda line: repr(line[:24]),
)
def test_a_malformed_line_gets_error_and_the_exercise_goes_on(port, line):
    client = Client(port)
    client.send(line)
    assert client.next("error")["reason"]
    assert client.next("status")["t"] < client.next("status")["t"]
    client.send({"type": "order", "id": 1, "text": "E1 par"})
    assert client.next("accepted")["id"] == 1


def test_nothing_is_done_before_a_proper_hello(port):
    client = Client(port, role=None)
    client.send({"type": "order", "id": 1, "text": "E1 par"})
    assert "hello" in client.next("error", "accepted", "status")["reason"]
    client.send({"type": "hello", "protocol": 2, "role": "operator"})
    assert "protocol 1" in client.next("error", "welcome")["reason"]


@pytest.mark.parametrize(
    ("role", "answer"),
    [("instructor", "accepted"), ("operator", "refused"), ("trainee", "refused")],
)
def test_only_an_instructor_injects(exercise, port, role, answer):
    client = Client(port, role)
    client.send({"type": "inject", "id": 2, "kind": "hydrant_dead"})
    assert client.next("accepted", "refused")["type"] == answer
    assert exercise.scene.water.hydrant_dead == (answer == "accepted")


def test_frames_go_only_to_subscribers_and_a_second_ahead(exercise, port):
    console, view = Client(port), Client(port, "trainee")
    view.send({"type": "subscribe"})
    assert view.next("setting")["case"]["seat"] == "sofa"
    while (frame := view.next("frame"))["t"] < 3:
        pass
    assert view.next("status")["t"] < frame["t"]
    segment, number = exercise.fire.locate(frame["t"])
    assert base64.urlsafe_b64decode(frame["packed"]) == segment.frame_file.packed_frame(number)
    assert {console.next("status", "frame")["type"] for _ in range(8)} == {"status"}


def test_a_line_without_end_is_cut_off_and_no_one_else_notices(port):
    flooder, other = Client(port), Client(port)
    flooder.send(b"x" * (20 * limits.MAX_LINE_BYTES))
    assert "at most" in flooder.next("error")["reason"]
    assert flooder.next("welcome") is None
    other.send({"type": "order", "id": 1, "text": "E1 par"})
    assert other.next("accepted")


def test_the_host_listens_on_loopback_alone_and_names_a_port_in_use():
    with Server.listen(0) as listener:
        address, taken = listener.getsockname()
        assert address == "127.0.0.1"
        with pytest.raises(InputError, match=f"port {taken} .* another program is using it"):
            Server.listen(taken)


@pytest.mark.parametrize("text", ["", "host", "host:", "host:0", "host:99999", "host:²"])
def test_a_bad_address_is_explained(text):
    with pytest.raises(InputError, match="HOST:PORT"):
        Address.parse(text)


def test_a_class_is_given_the_hosts_address_and_not_that_of_the_desk(monkeypatch):
    def adapter(number, family=socket.AF_INET):
        return [SimpleNamespace(family=family, address=number)]

    adapters = {
        "own": adapter("127.0.0.1"),
        "unplugged": adapter("169.254.3.4"),
        "wireless": adapter("192.0.2.7") + adapter("fe80::1", socket.AF_INET6),
    }
    monkeypatch.setattr("psutil.net_if_addrs", lambda: adapters)
    monkeypatch.setattr("socket.gethostname", lambda: "station")
    assert list(map(str, Address().from_elsewhere())) == ["station:7411", "192.0.2.7:7411"]
    assert list(map(str, Address("training", 9).from_elsewhere())) == ["training:9"]


def test_every_message_gets_one_answer(exercise, tmp_path):
    values = st.none() | st.integers() | st.floats() | st.text(st.characters(), max_size=8)
    kinds = st.sampled_from(["hello", "order", "inject", "status"])
    keys = st.sampled_from(["id", "text", "kind", "role", "protocol"])
    with Recorder(tmp_path / "a.fgrecord", exercise, run_options()) as recorder:
        host = ExerciseHost(exercise, recorder)

        @given(kinds, st.dictionaries(keys, values))
        def answer(kind, fields):
            lines = []
            host.hear(
                HostClient(lines.append, "instructor"),
                json.dumps({"type": kind, **fields}).encode(),
            )
            assert [json.loads(line)["type"] for line in lines] in (["error"], ["refused"])

        answer()


def test_a_flood_is_cut_off_and_no_one_else_notices(port, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINES_A_MINUTE", 20)
    flooder, other = Client(port), Client(port)
    flooder.send(b'{"type":"order","id":1,"text":"E1 par"}\n' * 500)
    answers = iter(lambda: flooder.next("accepted", "error"), None)
    assert [answer["type"] for answer in answers] == ["accepted"] * 19 + ["error"]
    other.send({"type": "order", "id": 1, "text": "E1 par"})
    assert other.next("accepted")
