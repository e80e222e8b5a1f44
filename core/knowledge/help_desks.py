"""Articles in the JSON that Zendesk's Help Center and Freshdesk's Solutions give."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.errors import Refused
from core.knowledge.articles import Draft
from core.text import html

MAX_FILE = 200 * 2**20
FRESHDESK_PUBLISHED, FRESHDESK_FOR_ALL = 2, 1
Json = dict[str, Any]


def read(path: Path) -> Iterator[tuple[Draft, str | None]]:
    """Each article, with a remark if it is withheld only because nothing says who may read it."""
    objects = list(_objects(_load(path), None))
    folders = _folders(path.parent) if any("folder_id" in each for each, _ in objects) else {}
    known = False
    for each, visibility in objects:
        if each.keys() >= {"id", "title", "body", "draft"}:
            yield _zendesk(each), None
        elif each.keys() >= {"id", "title", "description", "folder_id", "status"}:
            visibility = visibility or folders.get(each["folder_id"])
            unknown = (
                "Freshdesk keeps who may read an article on its folder. Save the folders beside it, as folders.json."
            )
            yield _freshdesk(each, visibility), None if visibility else f"Imported for staff only. {unknown}"
        elif not each.keys() >= {"id", "name", "description"}:  # folders and categories hold no text
            continue
        known = True
    if not known:
        raise Refused("It holds no articles of Zendesk's Help Center or Freshdesk's Solutions.")


def _zendesk(article: Json) -> Draft:
    restricted = article["draft"] or article.get("user_segment_id") or article.get("user_segment_ids")
    return Draft(
        id="-".join(["zendesk", str(article["id"]), *filter(None, [article.get("locale")])]),
        title=str(article["title"]),
        body=html.to_markdown(str(article["body"] or "")),
        staff_only=bool(restricted),
        url=article.get("html_url"),
    )


def _freshdesk(article: Json, visibility: int | None) -> Draft:
    return Draft(
        id=f"freshdesk-{article['id']}",
        title=str(article["title"]),
        body=html.to_markdown(str(article["description"] or "")),
        staff_only=article["status"] != FRESHDESK_PUBLISHED or visibility != FRESHDESK_FOR_ALL,
    )


def _folders(beside: Path) -> Mapping[int, int]:
    found: dict[int, int] = {}
    for file in sorted(beside.glob("*[Ff]older*.json")):
        with suppress(Refused):
            for folder, visibility in _objects(_load(file), None):
                if folder.keys() >= {"id", "name"}:  # the higher number is the narrower audience
                    found[folder["id"]] = max(found.get(folder["id"], 0), visibility or FRESHDESK_FOR_ALL)
    return found


def _objects(value: Any, visibility: int | None) -> Iterator[tuple[Json, int | None]]:
    """Every object however it is wrapped, with the visibility of the folder around it."""
    if isinstance(value, dict):
        visibility = value["visibility"] if isinstance(value.get("visibility"), int) else visibility
        yield value, visibility
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from _objects(each, visibility)


def _load(path: Path) -> Any:
    try:
        if path.stat().st_size > MAX_FILE:
            raise Refused(f"Larger than {MAX_FILE // 2**20} MB. Split it up.")
        return json.loads(path.read_bytes())
    except OSError as error:
        raise Refused(f"Cannot be opened: {error.strerror or error}.") from error
    except (ValueError, RecursionError) as error:
        raise Refused(f"Not valid JSON: {error}.") from error
