import io
import shutil
import subprocess
import wave

import pytest

from core import team
from core.conversations import attachments, messages, speech, voice
from core.conversations.attachments import Upload
from tests.support import builders


def clip(content, name="clip.wav", media_type="audio/wav"):
    return Upload(name=name, media_type=media_type, content=content)


def receive(db, *uploads, text=""):
    return db.transact(lambda tx: voice.receive(tx, builders.incoming(text), uploads))


def flat(seconds, level=b"\0\0"):
    with io.BytesIO() as file:
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(level * 8000 * seconds)
        return file.getvalue()


def test_without_a_model_a_person_is_asked_to_listen(make_service, db, drain):
    message = receive(db, clip(b"sound"), text="Hello")
    drain(make_service(VOICE_MODEL="off"))
    assert messages.get(db, message.id).state == "read"
    assert any("Please listen" in alert.text for alert in team.standing_alerts(db))
    assert [file.name for file in attachments.of_messages(db, [message.id])] == ["clip.wav"]


def test_another_message_does_not_take_a_recording_into_its_turn_unheard(db, say):
    message = receive(db, clip(b"sound", "memo.m4a", "application/octet-stream"))
    say("Hello")
    assert messages.get(db, message.id).turn_id is None


def test_a_photo_does_not_wait(db):
    assert receive(db, clip(b"image", "box.png", "image/png")).state == "waiting"


@pytest.mark.models
@pytest.mark.parametrize("kind", ["silence", "not sound", "too long"])
def test_nothing_is_heard_in(kind):
    pytest.importorskip("av")
    recording = {"silence": flat(2), "not sound": b"hello", "too long": flat(speech.MAX_SECONDS + 5, b"\0\x40")}[kind]
    assert speech.Whisper("never loaded")(recording) == ""


@pytest.mark.models
def test_a_playlist_cannot_make_us_open_a_file(tmp_path, monkeypatch):
    pytest.importorskip("av")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.wav").write_bytes(flat(1, b"\0\x40"))
    assert speech.Whisper("never loaded")(b"ffconcat version 1.0\nfile private.wav\n") == ""


@pytest.mark.models
def test_a_spoken_question_is_answered_like_a_written_one(make_service, db, drain, monkeypatch):
    pytest.importorskip("av")
    pytest.importorskip("transformers")
    if not shutil.which("espeak-ng"):
        pytest.skip("espeak-ng is not installed")
    monkeypatch.undo()  # the first run downloads the model
    speak = ["espeak-ng", "-v", "en-us", "-s", "135", "--stdout", "Hello, where is my order? Please tell me."]
    message = receive(db, clip(subprocess.run(speak, capture_output=True, check=True).stdout))
    drain(make_service(VOICE_MODEL="openai/whisper-tiny"))
    heard = messages.get(db, message.id)
    assert "where is my order" in heard.text.lower()
    assert heard.state == "read"
