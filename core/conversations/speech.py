"""Speech to text with a Whisper model. It needs the `models` extra, which is imported for the first recording."""

from functools import cached_property
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
MAX_SECONDS = 300
SILENCE = 0.005
FORMATS = "aac,aiff,amr,asf,caf,flac,matroska,webm,mov,mp4,mp3,ogg,wav"
"""FFmpeg also plays playlists, with which a sender could make it open files and addresses."""


class Whisper:
    def __init__(self, model: str) -> None:
        self._model = model

    def __call__(self, recording: bytes) -> str:
        sound = _samples(recording)
        if sound is None or np.abs(sound).max() < SILENCE:  # Whisper hears words in silence
            return ""
        return str(self._pipeline(sound, return_timestamps=True)["text"]).strip()

    @cached_property
    def _pipeline(self) -> Any:
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        return transformers.pipeline("automatic-speech-recognition", self._model)


def _samples(recording: bytes) -> NDArray[np.float32] | None:
    import av

    resampler, pieces, count = av.AudioResampler("flt", "mono", RATE), [], 0
    try:
        with av.open(BytesIO(recording), "r", container_options={"format_whitelist": FORMATS}) as file:
            for frame in file.decode(file.streams.audio[0]) if file.streams.audio else ():
                for piece in resampler.resample(frame):
                    pieces.append(piece.to_ndarray()[0])
                    count += piece.samples
                if count > MAX_SECONDS * RATE:
                    return None
    except (av.FFmpegError, ValueError):
        return None
    return np.concatenate(pieces, dtype=np.float32) if pieces else None
