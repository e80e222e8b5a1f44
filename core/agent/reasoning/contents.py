"""What a process keeps of the articles and the catalogue for its prompts and checks, until either changes."""

from core.agent.reasoning import checks
from core.db import key_values
from core.db.database import Reader
from core.knowledge import articles, products

MOST_TITLES = 60
"""Of more articles or products, none is listed."""


class Contents:
    def __init__(self) -> None:
        self._staff_only: tuple[str, frozenset[int]] | None = None
        self._titles: tuple[object, list[str], list[str]] | None = None

    def staff_only(self, db: Reader) -> frozenset[int]:
        """A model is never shown these articles. This is in case their text reaches it some other way."""
        revision, held = articles.revision(db), self._staff_only
        if held is None or held[0] != revision:
            held = self._staff_only = revision, checks.runs(articles.staff_only_bodies(db))
        return held[1]

    def titles(self, db: Reader) -> tuple[list[str], list[str]]:
        """Of the public articles and of the products, so that a model knows what a search could find."""
        revision, held = (articles.revision(db), key_values.get(db, products.REVISION)), self._titles
        if held is None or held[0] != revision:
            pages = [article.title for article in articles.page(db, limit=MOST_TITLES + 1)]
            held = self._titles = revision, _if_few(pages), _if_few(products.titles(db, MOST_TITLES + 1))
        return held[1], held[2]


def _if_few(titles: list[str]) -> list[str]:
    return [" ".join(title.split())[:60] for title in titles] if len(titles) <= MOST_TITLES else []
