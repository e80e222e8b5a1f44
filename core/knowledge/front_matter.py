"""The fields at the top of a Markdown file, in YAML, TOML or JSON, as site generators write them."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

import yaml
from pydantic import ValidationError, field_validator
from rapidfuzz import fuzz

from core.errors import Refused
from core.knowledge.articles import Draft
from core.records import Record, now

_YAML = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_TOML = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$", re.S | re.M)
_JSON = re.compile(r'\s*(\{\s*".*?^\})[ \t]*$', re.S | re.M)
_YES, _NO = {"true", "yes", "y", "on", "t", "1"}, {"false", "no", "n", "off", "f", "0"}
_HIDES = {"staff_only", "internal", "internal_only", "private", "draft", "hidden", "hide", "unlisted", "unpublished"}
_HIDES |= {"archived", "confidential", "secret", "headless"}
_SHOWS = {"published", "publish", "public", "visible", "live", "active", "enabled"}
_STATES = {"status", "state", "visibility", "access", "audience"}
_PUBLIC = {"", "published", "publish", "public", "live", "active", "visible", "all", "everyone", "external", "customer"}
_PUBLIC |= {"customers", "new", "updated", "current", "final"}


class FrontMatter(Record):
    title: str = ""
    questions: tuple[str, ...] = ()
    staff_only: bool = False
    url: str | None = None

    @field_validator("questions", mode="before")
    @classmethod
    def _one_or_many(cls, value: Any) -> Any:
        if isinstance(value, list):  # YAML reads the unquoted "Help: my lamp broke" as a mapping
            return [": ".join(*item.items()) if _is_one_pair(item) else item for item in value]
        return value.splitlines() if isinstance(value, str) else value


def _is_one_pair(item: object) -> bool:
    return isinstance(item, dict) and len(item) == 1 and all(isinstance(value, str) for value in item.values())


def split(text: str) -> tuple[FrontMatter, str]:
    """A text's front matter, and the rest."""
    if match := _YAML.match(text):
        return _read(_yaml(match[1])), text[match.end() :]
    if match := _TOML.match(text) or _JSON.match(text):
        try:
            fields = (tomllib if match.re is _TOML else json).loads(match[1])
        except ValueError as error:
            raise Refused(f"Its front matter is not valid: {error}.") from error
        return _read(fields), text[match.end() :]
    if opening := re.match(r"\s*(---|\+\+\+)\s+[\w -]+[:=]", text):
        raise Refused(f"Its front matter has no closing {opening[1]} line.")
    return FrontMatter(), text


def obeyed(draft: Draft) -> Draft:
    """An article that was stored with TOML or JSON front matter in its text, as that front matter wants it."""
    if not (_TOML.match(draft.body) or _JSON.match(draft.body)):
        return draft
    front, body = split(draft.body)
    return draft.but(title=front.title or draft.title, body=body, staff_only=draft.staff_only or front.staff_only)


def _yaml(text: str) -> dict[str, Any]:
    try:
        fields = yaml.load(text.expandtabs(2).replace("\xa0", " "), yaml.BaseLoader) or {}  # all values stay text
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise Refused(f"Its front matter is not valid YAML{f', near line {mark.line + 2}' if mark else ''}.") from error
    if not isinstance(fields, dict):
        raise Refused("Its front matter must be lines of the form name: value.")
    return fields


def _read(given: Mapping[str, Any]) -> FrontMatter:
    fields = {_name(name): value for name, value in given.items()}
    for name in fields:  # other tools' fields are ignored, but a misspelling of this one would publish a secret
        if name not in _HIDES and fuzz.ratio(name, "staff_only") > 65:
            raise Refused(f"Its front matter says {name}. Did you mean staff_only?")
    if str(fields.get("url", "")).startswith("/"):  # to a site generator it is a path
        del fields["url"]
    try:
        return FrontMatter.model_validate(fields | {"staff_only": _is_private(given)})
    except ValidationError as error:
        first = error.errors()[0]
        raise Refused(f"In its front matter, {first['loc'][0]}: {first['msg']}.") from None


def _name(written: str) -> str:
    return re.sub(r"[- ]|(?<=[a-z])(?=[A-Z])", "_", written).lower().removeprefix("is_")


def _is_private(fields: Mapping[str, Any]) -> bool:
    """One field that says so is enough, and a state that is not known to be public is not."""
    return any([_hides(_name(name), value) for name, value in fields.items()])  # noqa: C419 (a fault in any is raised)


def _hides(name: str, value: Any) -> bool:
    said, today = str(value).strip().lower(), f"{now():%Y-%m-%d}"
    if isinstance(value, dict):
        return name in ("params", "extra", "meta") and _is_private(value)
    if name in _STATES:
        return not any(str(each).strip().lower() in _PUBLIC for each in (value if isinstance(value, list) else [said]))
    if re.match(r"\d{4}-\d\d-\d\d", said):
        return said[:10] > today if name in ("published", "publish_date") else name == "expiry_date" and said < today
    if name in _HIDES and said not in _YES | _NO and not isinstance(value, list):
        raise Refused(f"In its front matter, {name}: Input should be a valid boolean, true or false.")
    return said in _YES if name in _HIDES else name in _SHOWS and said in _NO
