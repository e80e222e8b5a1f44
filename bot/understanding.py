"""The planner, with the shop's own procedures."""

from pathlib import Path

from platformdirs import user_cache_path

from bot import settings
from bot.settings import Environment
from core.errors import Refused
from core.knowledge.embeddings import Embedder
from core.nlu import procedures
from core.nlu.plan import Planner
from core.records import Record


class UnderstandingSettings(Record):
    procedures_dir: Path | None = None


def planner(env: Environment, home: Path, embedder: Embedder) -> Planner:
    chosen = settings.load(UnderstandingSettings, env).procedures_dir
    folder = (chosen or home / "procedures").expanduser()
    if chosen and not folder.is_dir():
        raise Refused(f"PROCEDURES_DIR: {folder} is not a folder")
    known = procedures.load(folder if folder.is_dir() else None)
    return Planner(embedder, known, user_cache_path("throughline") / "understanding")
