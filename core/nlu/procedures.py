"""Procedures: how the agent recognises a request, and what it does about it."""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BeforeValidator, ConfigDict, ValidationError, model_validator

from core.errors import Refused
from core.records import Record
from core.shops.actions import Kind
from core.text.words import LANGUAGES

MAX_BYTES = 1_000_000
MIN_EXAMPLES = 3

Intent = Literal[
    "order_status",
    "missing_order",
    "refund",
    "refund_status",
    "return",
    "cancel_order",
    "change_address",
    "question",
    "human",
    "privacy",
    "chat",
    "other",
]


def _one_a_line(examples: Any) -> Any:
    return [line.strip() for line in examples.splitlines() if line.strip()] if isinstance(examples, str) else examples


class Procedure(Record):
    model_config = ConfigDict(extra="forbid")

    name: str
    intent: Intent
    category: str
    """For the team: billing, account, technical, delivery, product or other."""
    does: Literal["report_order", "trace_order", "report_refund", "act", "answer", "reply", "hand_over"]
    ask_for: tuple[Literal["order", "items", "cause", "address"], ...] = ()
    requires: tuple[Literal["not_cancelled", "not_shipped", "delivered", "in_return_window", "money_left"], ...] = ()
    action: Kind | None = None
    template: str | None = None
    """A macro in `templates/replies`: what `reply` and `hand_over` say, or the offer that `act` makes."""
    reply: Annotated[dict[str, str], BeforeValidator(lambda v: {"en": v} if isinstance(v, str) else v)] = {}  # noqa: RUF012
    """A shop's own words by language, in place of the template."""
    covers: tuple[str, ...] = ()
    """Procedures that are part of the same matter: "cancel it and refund me" is only a cancellation."""
    examples: Annotated[tuple[str, ...], BeforeValidator(_one_a_line)] = ()
    is_own: bool = False
    """The shop added it."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.does == "reply" and not (self.reply or self.template):
            raise ValueError("`does: reply` needs `reply:` with the words to say")
        if self.reply and not self.reply.get("en", "").strip():
            raise ValueError("`reply` needs words under `en`, which other languages fall back on")
        if unknown := set(self.reply).difference(LANGUAGES):
            raise ValueError(f"`reply` has {min(unknown)}, but the languages are {', '.join(LANGUAGES)}")
        if len(self.examples) < MIN_EXAMPLES:
            raise ValueError(f"give at least {MIN_EXAMPLES} `examples` of how customers ask for this")
        return self


def load(folder: Path | None = None) -> dict[str, Procedure]:
    """The shipped procedures, with the overrides and additions in a shop's folder."""
    procedures = {
        name: _build(file, name, _read(file, yaml.CBaseLoader))
        for name, file in _files(files("kb") / "procedures").items()
    }
    own = _files(folder) if folder else {}
    for name, file in own.items():
        fields = _read(file, yaml.BaseLoader)  # the faster C loader crashes on deep nesting
        procedures[name] = _override(file, procedures[name], fields) if name in procedures else _add(file, name, fields)
    for name, file in own.items():
        if unknown := set(procedures[name].covers).difference(procedures):
            raise Refused(f"{file}: covers: there is no procedure called {min(unknown)}")
    return procedures


def _override(file: Traversable, shipped: Procedure, fields: dict[str, Any]) -> Procedure:
    """Fields that the file leaves out stay as shipped, and its examples join the shipped ones."""
    examples = _one_a_line(fields.get("examples") or [])
    more = {"examples": [*shipped.examples, *examples] if isinstance(examples, list) else examples}
    procedure = _build(file, shipped.name, shipped.model_dump() | fields | more)
    if procedure.action != shipped.action or procedure.does not in (shipped.does, "answer", "reply", "hand_over"):
        raise Refused(f"{file}: an override can answer, reply or hand over, but cannot take another action")
    if procedure.does == shipped.does and (dropped := set(shipped.ask_for).difference(procedure.ask_for)):
        raise Refused(f"{file}: ask_for: this procedure cannot work without `{min(dropped)}`")
    if procedure.does == "reply" != shipped.does and not procedure.reply:
        raise Refused(f"{file}: `does: reply` needs `reply:` with the words to say")
    if procedure.template != shipped.template:
        raise Refused(f"{file}: template: give your own words under `reply` instead")
    return (
        procedure
        if procedure.does == shipped.does
        else procedure.but(template=None, action=None, ask_for=(), requires=())
    )


def _add(file: Traversable, name: str, fields: dict[str, Any]) -> Procedure:
    defaults = {"intent": "question", "category": "other", "does": "reply" if "reply" in fields else None}
    if (defaults | fields)["does"] not in ("answer", "reply", "hand_over"):
        raise Refused(f"{file}: does: a new procedure needs one of answer, reply or hand_over")
    if extra := {"action", "template", "ask_for", "requires"}.intersection(fields):
        raise Refused(f"{file}: {min(extra)}: only shipped procedures have this")
    return _build(file, name, defaults | fields | {"is_own": True})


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
        raise Refused(f"{file}: expected fields such as `does:` and `examples:`")
    return fields


def _build(file: Traversable, name: str, fields: dict[str, Any]) -> Procedure:
    try:
        return Procedure.model_validate(fields | {"name": name})
    except ValidationError as error:
        first = error.errors()[0]
        field = f"{first['loc'][0]}: " if first["loc"] else ""
        problem = "no such field" if first["type"] == "extra_forbidden" else first["msg"].removeprefix("Value error, ")
        raise Refused(f"{file}: {field}{problem}") from None
