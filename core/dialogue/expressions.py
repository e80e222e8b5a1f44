"""The conditions and words in a flow's file, which are Jinja in a sandbox."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, meta
from jinja2.sandbox import ImmutableSandboxedEnvironment

from core import wording
from core.records import Record
from core.shops import calls

GIVEN = frozenset(
    {
        "order",
        "items",
        "goods",
        "reason",
        "address",
        "variant",
        "request",
        "customer",
        "policy",
        "zone",
        "reply",
        "row",
        "quoted",
        "denied",
    }
)
"""The names that the engine gives a flow, besides its own slots."""
_MACRO = re.compile(r"[a-z_]+\.[a-z_]+")
_SOLE = re.compile(r"\{\{([^{}]*)\}\}")


def checked(expression: str) -> str:
    checked_text(f"{{{{ {expression} }}}}")
    return expression


def checked_text(text: str) -> str:
    if _MACRO.fullmatch(text) and not wording.has(text):
        raise ValueError(f"there is no sentence called {text}")
    try:
        _template(text, "en")
    except TemplateSyntaxError as error:
        raise ValueError(error.message) from None
    return text


def names_in(text: str) -> set[str]:
    return meta.find_undeclared_variables(_sandbox("en").parse(text))


def value(expression: str, variables: Mapping[str, Any]) -> Any:
    return _expression(expression)(variables)


def words(text: str, locale: str, variables: Mapping[str, Any]) -> str:
    if _MACRO.fullmatch(text):
        return wording.say_with(text, locale, variables)
    return _template(text, locale).render(variables).strip()


def field(text: str, variables: Mapping[str, Any]) -> Any:
    """A value of a request's body. One that is only a number or a truth value stays so."""
    sole = value(match[1], variables) if (match := _SOLE.fullmatch(text)) else None
    return sole if isinstance(sole, int) else _template(text, "en").render(variables)


def url(text: str, variables: Mapping[str, Any]) -> str:
    """The URL's values are named plainly, as in `{{ subscription.id }}`, and each stays within its own part."""
    known = {name: each.model_dump() if isinstance(each, Record) else each for name, each in variables.items()}
    return calls.fill_url(text, known)


@cache
def _expression(expression: str) -> Callable[..., Any]:
    return _sandbox("en").compile_expression(expression, undefined_to_none=False)


@cache
def _template(text: str, locale: str) -> Template:
    return _sandbox(locale).from_string(text)


@cache
def _sandbox(locale: str) -> ImmutableSandboxedEnvironment:
    sandbox = ImmutableSandboxedEnvironment(undefined=StrictUndefined)
    sandbox.filters.update(wording.filters(locale))
    return sandbox
