"""Speaking words aloud, with Piper."""

import json
import locale
import sys
from typing import NamedTuple

import numpy as np
from piper import PiperConfig, PiperVoice, SynthesisConfig
from piper.phonemize_espeak import ESPEAK_DATA_DIR

from fireground.errors import InputError
from fireground.radio.speech import models
from fireground.radio.speech.moonshine import session
from fireground.radio.speech.sound import Sound, resampled


class Voice(NamedTuple):
    """One speaker: a model, with a pitch and a pace as multiples of its own."""

    model: str
    pitch: float = 1
    pace: float = 1


def speak(piper: PiperVoice, words: str, pitch: float = 1, pace: float = 1) -> Sound:
    """Playing a slower reading faster raises the whole voice, as a smaller throat would."""
    settings = SynthesisConfig(length_scale=piper.config.length_scale * pitch / pace)
    sentences = [chunk.audio_float_array for chunk in piper.synthesize(words, settings)]
    sound = np.concatenate([np.zeros(0, np.float32), *sentences])
    return resampled(sound, piper.config.sample_rate * pitch)


def require_readable(folder: str, code_page: str) -> None:
    """eSpeak ends the whole process if Windows cannot find its folder by a name in UTF-8."""
    if folder.encode(code_page, errors="replace") != folder.encode():
        raise InputError(
            f"The crews' voices cannot be read from {folder}, because of the accents in that "
            "name. Put Fireground in a folder with none, or use its installer on Windows 10 of "
            "May 2019 or later."
        )


def load_voice(name: str) -> PiperVoice:
    if sys.platform == "win32":
        require_readable(str(ESPEAK_DATA_DIR), locale.getencoding())
    models.require(models.VOICES[name])
    model, settings = models.VOICES[name]
    try:
        config = PiperConfig.from_dict(json.loads(settings.path.read_bytes()))
    except (ValueError, LookupError) as error:
        raise models.damaged(settings) from error
    return PiperVoice(session(model), config)
