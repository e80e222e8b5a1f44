"""First-run downloads and training, done once before the tests, which make no DNS look-ups."""

import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec

from bot import service

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
MODELS = ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "openai/whisper-tiny")


def browser_path():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def main():
    with tempfile.TemporaryDirectory() as home, service.opened({"THROUGHLINE_HOME": home}) as installation:
        assert installation.agent
    if not browser_path():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    if find_spec("sentence_transformers"):
        from huggingface_hub import snapshot_download

        for model in MODELS:
            snapshot_download(model, allow_patterns=["*.json", "*.txt", "*.model", "model.safetensors"])


if __name__ == "__main__":
    main()
