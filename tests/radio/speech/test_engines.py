from contextlib import closing

import numpy as np

from fireground.radio.speech.calls import DISPATCH, Call, Rank
from fireground.radio.speech.hearing import choose


def test_each_speaker_has_a_voice_and_can_be_made_out_through_the_radio(speech_models, exercise):
    from fireground.radio.speech.engines import SpeechEngines

    with closing(SpeechEngines(exercise)) as engines:
        speakers = [DISPATCH, *exercise.scene.scenario.spec.units, "L1B"]
        assert len(set(map(engines.voice_of, speakers))) == len(speakers)
        call = Call("E1", "Engine 1", "force the front door.", Rank.ANSWER, 0)
        sound = np.concatenate([piece.result().sound for piece in engines.synthesize(call)])
        heard = choose(engines.recognise(sound).result(), exercise.radio.preview)
    assert "front door" in heard.words


def test_a_line_unlike_any_example_is_heard_to_its_end(speech_models, exercise):
    import onnxruntime

    from fireground.radio.speech.engines import SpeechEngines

    # The voice differs each time, and some of its readings are misheard; docs/voice.md says so.
    onnxruntime.set_seed(0)
    said = "my grandmother keeps her violin beside the window, and plays it every Sunday morning."
    with closing(SpeechEngines(exercise)) as engines:
        pieces = engines.synthesize(Call(DISPATCH, "Command", said, Rank.ANSWER, 0))
        sound = np.concatenate([piece.result().sound for piece in pieces])
        best = engines.recognise(sound).result()[0].text.lower()
    assert "grandmother" in best
    assert "morning" in best
