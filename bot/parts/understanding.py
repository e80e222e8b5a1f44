"""The planner, with the shop's own procedures."""

from pathlib import Path

from platformdirs import user_cache_path

from bot.service import Service
from core.errors import Refused
from core.nlu import procedures
from core.nlu.plan import Planner
from core.records import Record


class UnderstandingSettings(Record):
    procedures_dir: Path | None = None


def planner(service: Service) -> Planner:
    chosen = service.load(UnderstandingSettings).procedures_dir
    folder = (chosen or service.settings.throughline_home / "procedures").expanduser()
    if chosen and not folder.is_dir():
        raise Refused(f"PROCEDURES_DIR: {folder} is not a folder")
    known = procedures.load(folder if folder.is_dir() else None)
    return Planner(service.embedder, known, user_cache_path("throughline") / "understanding")
