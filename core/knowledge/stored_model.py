"""Which model the database's vectors belong to."""

from core.db import key_values
from core.db.database import Reader, Tx
from core.errors import Refused
from core.knowledge.embeddings import DEFAULT_MODEL, MiniLM
from core.records import Record

MARK = "knowledge.model"


class StoredModel(Record):
    """The defaults describe a new database."""

    name: str = DEFAULT_MODEL
    dimensions: int | None = MiniLM.dimensions
    """Of the vector columns. None while they are being replaced."""
    complete: bool = True
    """Every vector has been made again since the model changed."""


def get(db: Reader) -> StoredModel:
    return StoredModel.model_validate(key_values.get(db, MARK) or {})


def put(tx: Tx, model: StoredModel) -> None:
    key_values.put(tx, MARK, model)


def mismatch(db: Reader, name: str) -> str | None:
    """Why a process that runs this model cannot use the stored vectors, if it cannot."""
    stored = get(db).name
    if stored == name:
        return None
    return f"The stored vectors are made by {stored}, but this process runs {name}. Restart it with the same model."


def require(db: Reader, name: str) -> None:
    if problem := mismatch(db, name):
        raise Refused(problem)
