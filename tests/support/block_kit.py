"""Slack's documented limits on blocks and views. A breach raises `Invalid`."""

import json
import re


class Invalid(Exception):
    pass


def need(condition, what):
    if not condition:
        raise Invalid(what)


def sized(value, most, what, least=1):
    need(isinstance(value, str) and least <= len(value.encode("utf-16-le")) // 2 <= most, f"length of {what}")


def text(thing, most, plain_only=False):
    need(thing.get("type") in (("plain_text",) if plain_only else ("plain_text", "mrkdwn")), "type of text")
    need(set(thing) <= {"type", "text", "emoji" if thing["type"] == "plain_text" else "verbatim"}, "field of text")
    sized(thing.get("text"), most, "text")


def element(thing):
    sized(thing.get("action_id"), 255, "action_id")
    match thing.get("type"):
        case "button":
            text(thing["text"], 75, plain_only=True)
            sized(thing.get("value", "-"), 2000, "value")
            need(thing.get("style", "primary") in ("primary", "danger"), "style")
        case "plain_text_input":
            need(thing.get("max_length", 1) <= 3000, "max_length")
            sized(thing.get("initial_value", "-"), thing.get("max_length", 3000), "initial_value")
        case "static_select":
            need(1 <= len(thing["options"]) <= 100, "number of options")
            need(thing.get("initial_option", thing["options"][0]) in thing["options"], "initial_option")
            for option in thing["options"]:
                text(option["text"], 75, plain_only=True)
                sized(option["value"], 150, "option value")
        case "users_select":
            sized(thing["action_id"], 255, "action_id")
        case "datepicker":
            need(re.fullmatch(r"\d{4}-\d\d-\d\d", thing.get("initial_date", "2000-01-01")), "initial_date")
        case other:
            raise Invalid(f"element {other}")


def block(thing):
    sized(thing.get("block_id", "-"), 255, "block_id")
    match thing.get("type"):
        case "header":
            text(thing["text"], 150, plain_only=True)
        case "section":
            need("text" in thing or thing.get("fields"), "empty section")
            need(len(thing.get("fields", ())) <= 10, "number of fields")
            for field in thing.get("fields", ()):
                text(field, 2000)
            if "text" in thing:
                text(thing["text"], 3000)
            if "accessory" in thing:
                element(thing["accessory"])
        case "context":
            need(1 <= len(thing["elements"]) <= 10, "number of context elements")
            for part in thing["elements"]:
                text(part, 3000)
        case "actions":
            need(1 <= len(thing["elements"]) <= 25, "number of actions")
            need(len({part["action_id"] for part in thing["elements"]}) == len(thing["elements"]), "repeated action_id")
            for part in thing["elements"]:
                element(part)
        case "input":
            text(thing["label"], 2000, plain_only=True)
            element(thing["element"])
        case other:
            need(other == "divider", f"block {other}")


def blocks(things, most=50):
    need(len(things) <= most, "number of blocks")
    ids = [thing["block_id"] for thing in things if "block_id" in thing]
    need(len(ids) == len(set(ids)), "repeated block_id")
    for thing in things:
        block(thing)


def view(thing):
    blocks(thing["blocks"], 100)
    need(len(json.dumps(thing, ensure_ascii=False).encode()) <= 250_000, "size of view")
    sized(thing.get("private_metadata", ""), 3000, "private_metadata", least=0)
    sized(thing.get("callback_id", ""), 255, "callback_id", least=0)
    if thing["type"] == "modal":
        need("submit" in thing or all(part["type"] != "input" for part in thing["blocks"]), "inputs without submit")
        for label in ("title", *({"submit", "close"} & set(thing))):
            text(thing[label], 24, plain_only=True)


def parts(thing):
    """Every object inside, at any depth."""
    if isinstance(thing, dict):
        yield thing
    for inner in thing.values() if isinstance(thing, dict) else thing if isinstance(thing, list) else ():
        yield from parts(inner)
