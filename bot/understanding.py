"""The flows, with the shop's own, and the local reader that starts them."""

from pathlib import Path

from platformdirs import user_cache_path

from bot import settings
from bot.settings import Environment
from core.dialogue import flow_files
from core.dialogue.flows import Flow
from core.errors import Refused
from core.knowledge.embeddings import Embedder
from core.nlu.local import LocalReader
from core.records import Record


class UnderstandingSettings(Record):
    procedures_dir: Path | None = None


def load(env: Environment, home: Path, embedder: Embedder) -> tuple[dict[str, Flow], LocalReader]:
    chosen = settings.load(UnderstandingSettings, env).procedures_dir
    folder = (chosen or home / "procedures").expanduser()
    if chosen and not folder.is_dir():
        raise Refused(f"PROCEDURES_DIR: {folder} is not a folder")
    flows = flow_files.load(folder if folder.is_dir() else None)
    return flows, LocalReader(embedder, flows, user_cache_path("throughline") / "understanding")
