"""One spelling for what customers type, and the word lists in `kb/signals` that are matched against it."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

LANGUAGES = ("en", "es", "fr", "de")
"""Those in which the agent has wording."""

_MARKS = re.compile("[\u0300-\u036f\u200b-\u200f\u2060\ufe0f\ufeff\u00ad'’‘`]")
_WORD = re.compile(r"[^\W_]+")


def fold(text: str) -> str:
    """Lower case, without accents, apostrophes or invisible characters: "Don't" and "dont" are one word."""
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")
    return _MARKS.sub("", unicodedata.normalize("NFKD", text.replace("´", "")).casefold())


def split(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def plain(text: str) -> str:
    """The folded words, with one space between them and no punctuation."""
    return " ".join(split(text))


def lines(block: str) -> list[str]:
    return [line.strip() for line in block.splitlines() if line.strip()]


@cache
def signals(name: str) -> dict[str, Any]:
    source = (files("kb") / "signals" / f"{name}.yaml").read_text(encoding="utf-8")
    loaded: dict[str, Any] = yaml.load(source, yaml.CSafeLoader)
    return loaded


def either(name: str) -> str:
    """`either("answers.yes")` is a group that matches any line of that list."""
    file, _, key = name.partition(".")
    return f"(?:{'|'.join(lines(signals(file)[key]))})"


@cache
def pattern(name: str) -> re.Pattern[str]:
    """Finds a line of the list as whole words of folded text."""
    return re.compile(rf"(?<!\w)(?=\S){either(name)}(?!\w)")
