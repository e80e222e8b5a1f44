"""Reads the shipped flows and a shop's own, and refuses a faulty file with its step and cause."""

import re
from collections.abc import Iterator, Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import ValidationError

from core.dialogue import expressions
from core.dialogue.flows import BUILT_IN_SLOTS, Flow, Step, one_a_line
from core.errors import Refused
from core.shops.actions import Kind

MAX_BYTES = 1_000_000
MOST_STEPS = 100
MIN_EXAMPLES = 3
_SHORTHANDS = ("reply", "answer", "hand_over")
_AS_SHIPPED = ("act", "report_order", "trace_order", "report_refund")
"""Values of `does` that leave a shipped flow's steps as they are."""
_FIXED = ("ask_for", "action", "template")


def load(folder: Path | None = None) -> dict[str, Flow]:
    """The shipped flows, with the overrides and additions in a shop's folder."""
    found = _files(files("kb") / "procedures")
    shipped = {name: _read(file, yaml.CBaseLoader) for name, file in found.items()}
    flows = {name: _build(found[name], name, fields) for name, fields in shipped.items()}
    own = _files(folder) if folder else {}
    for name, file in own.items():
        fields = _read(file, yaml.BaseLoader)  # the faster C loader crashes on deep nesting
        flow = _override(file, name, shipped[name], fields) if name in shipped else _add(file, name, fields)
        for other in flows.values():
            flows[other.name] = other.but(labels=tuple(label for label in other.labels if label not in flow.labels))
        flows[name] = flow
    for name, file in own.items():
        if fault := next(faults(flows[name], flows), None):
            raise Refused(f"{file}: {fault}")
    return flows


def faults(flow: Flow, flows: Mapping[str, Flow]) -> Iterator[str]:
    """What is wrong with the names that a flow uses."""
    if unknown := set(flow.covers).difference(flows):
        yield f"covers: there is no procedure called {min(unknown)}"
    known, is_identified, is_confirmed = set(expressions.GIVEN), False, False
    for number, step in enumerate(flow.steps, 1):
        is_identified |= bool(step.require or set(step.collect) & set(BUILT_IN_SLOTS)) and not step.condition
        is_confirmed |= bool(step.confirm)
        known |= set(step.collect)
        sources = [slot.source for slot in step.collect.values() if slot.source]
        write = flow.writes.get(step.act or "")
        if step.switch and step.switch not in flows:
            yield f"step {number}: switch: there is no procedure called {step.switch}"
        elif step.act and not write and (step.act == "call" or step.act not in get_args(Kind)):
            yield f"step {number}: act: {step.act} is no kind of action, and is not under `writes`"
        elif unknown := set(sources).difference(flow.reads):
            yield f"step {number}: from: {min(unknown)} is not under `reads`"
        elif (write or sources) and not is_identified:
            yield f"step {number}: the shop's API needs `require: identity` in an earlier step"
        elif write and not is_confirmed:
            yield f"step {number}: act: a write needs `confirm:` with the question to ask first"
        elif unknown := {name for text in _templates(flow, step) for name in expressions.names_in(text)} - known:
            yield f"step {number}: {min(unknown)} is not a slot that has been collected"


def _templates(flow: Flow, step: Step) -> Iterator[str]:
    slots = step.collect.values()
    tests = (step.condition, step.amount, *(slot.prefer for slot in slots))
    yield from (f"{{{{ {expression} }}}}" for expression in tests if expression)
    yield from (words for text in (*step.say, step.confirm, *(slot.ask for slot in slots)) for words in text.values())
    for read in (flow.reads[slot.source] for slot in slots if slot.source):
        yield from (read.url, read.label)
    if write := flow.writes.get(step.act or ""):
        yield from (write.url, write.label, *write.body.values())


def _override(file: Traversable, name: str, shipped: dict[str, Any], fields: dict[str, Any]) -> Flow:
    """Fields that the file leaves out stay as shipped."""
    if fields.get("action", name) != name:
        raise Refused(f"{file}: action: an override takes another action only by its own `steps`")
    fields = {key: value for key, value in fields.items() if key not in _FIXED}
    if fields.get("does") in _AS_SHIPPED:
        if "steps" not in shipped:
            raise Refused(f"{file}: does: an override can answer, reply or hand over, or else give `steps`")
        del fields["does"]
    if "does" not in shipped and fields.get("does", "reply") == "reply" and len(shipped["steps"]) == 1:
        fields.pop("does", None)  # small talk keeps its ending, in the shop's words if it gives any
        shipped = shipped | {"steps": [shipped["steps"][0] | ({"say": "{{ reply }}"} if "reply" in fields else {})]}
    replaced = ("does", "steps") if {"does", "steps"}.intersection(fields) else ()
    return _build(file, name, {key: value for key, value in shipped.items() if key not in replaced} | fields)


def _add(file: Traversable, name: str, fields: dict[str, Any]) -> Flow:
    if extra := set(_FIXED).intersection(fields):
        raise Refused(f"{file}: {min(extra)}: a new procedure says this under `steps`")
    examples = one_a_line(fields.get("examples", []))
    if not fields.get("labels") and len(examples) < MIN_EXAMPLES:
        raise Refused(f"{file}: give at least {MIN_EXAMPLES} `examples` of how customers ask for this")
    return _build(file, name, {"does": "reply"} | fields if "reply" in fields and "steps" not in fields else fields)


def _build(file: Traversable, name: str, fields: dict[str, Any]) -> Flow:
    fields = dict(fields)
    does = fields.pop("does", None)
    if does is not None or "steps" not in fields:
        if does not in _SHORTHANDS or "steps" in fields:
            raise Refused(f"{file}: does: give one of answer, reply or hand_over, or else `steps`")
        if does == "reply" and not fields.get("reply"):
            raise Refused(f"{file}: `does: reply` needs `reply:` with the words to say")
        words = {"say": "{{ reply }}"} if fields.get("reply") else {}
        fields["steps"] = [{"reply": words, "answer": {"answer": True}, "hand_over": words | {"hand_over": name}}[does]]
    if len(fields["steps"]) > MOST_STEPS:
        raise Refused(f"{file}: steps: there are more than {MOST_STEPS}")
    try:
        return Flow.model_validate(fields | {"name": name})
    except ValidationError as error:
        first = error.errors()[0]
        place = list(first["loc"])
        if place[:1] == ["steps"] and len(place) > 1:
            place[:2] = [f"step {int(place[1]) + 1}"]
        problem = "no such field" if first["type"] == "extra_forbidden" else first["msg"].removeprefix("Value error, ")
        raise Refused(": ".join([str(file), *(part for part in place if isinstance(part, str)), problem])) from None


def _files(folder: Traversable) -> dict[str, Traversable]:
    found: dict[str, Traversable] = {}
    for file in sorted(folder.iterdir(), key=str):
        match = re.fullmatch(r"([^.].*)\.ya?ml", file.name.lower())
        if match and (first := found.setdefault(match[1], file)) is not file:
            raise Refused(f"{file}: {first.name} has the same name")
    return found


def _read(file: Traversable, loader: Any) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            source = stream.read(MAX_BYTES + 1)
        if len(source) > MAX_BYTES:
            raise Refused(f"{file}: larger than {MAX_BYTES:,} bytes")
        # Every value is text: plain YAML would turn the example `no` into false.
        fields = yaml.load(source, loader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise Refused(f"{file}: {line}{error.problem}") from None
    except yaml.YAMLError:
        raise Refused(f"{file}: not UTF-8 text") from None
    except RecursionError:
        raise Refused(f"{file}: nested too deeply") from None
    except OSError as error:
        raise Refused(f"{file}: {error.strerror}") from None
    if not isinstance(fields, dict):
        raise Refused(f"{file}: expected fields such as `examples:` and `steps:`")
    return fields
