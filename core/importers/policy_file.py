"""The policy as a YAML file."""

from functools import partial
from pathlib import Path
from typing import Any

import yaml

from core import policy
from core.db.database import Database, Tx
from core.errors import Refused
from core.policy import Policy

LARGEST_FILE = 200_000


class _Loader(yaml.SafeLoader):
    """Leaves values as text for the policy's own types to read. YAML would take 17:00 for 1020 and `no` for false."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith(":null")]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        fields, seen = super().construct_mapping(node, deep), set()
        for key, _ in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
            seen.add(key.value)
        return fields


def load(db: Database, path: Path, author: str) -> list[str]:
    """Store the file's fields as a new version, and name those that changed."""
    try:
        return db.transact(partial(_store, given=_read(path), author=author))
    except policy.Invalid as invalid:
        raise Refused(f"{path.name}: {invalid}. Nothing was changed.") from None


def dump(rules: Policy) -> str:
    return yaml.safe_dump(rules.model_dump(mode="json"), sort_keys=False, allow_unicode=True, default_flow_style=None)


def _read(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        source = file.read(LARGEST_FILE + 1)
    if len(source) > LARGEST_FILE:
        raise Refused(f"{path.name} is larger than {LARGEST_FILE:,} bytes, so it is no policy.")
    try:
        fields = yaml.load(source, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Refused(f"{path.name}, line {line}: {error.problem}. Nothing was changed.") from None
    except yaml.YAMLError:
        raise Refused(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        fields = None
    if not isinstance(fields, dict) or not fields:
        raise Refused(f"{path.name} holds no fields, such as `return_days: 30`. `export policy` shows them all.")
    return fields


def _store(tx: Tx, given: dict[str, Any], author: str) -> list[str]:
    before = policy.current(tx)
    changes = dict(given)
    if before.hours and isinstance(hours := given.get("hours"), dict):
        changes["hours"] = dict(before.hours) | hours
    if isinstance(limits := given.get("limits"), dict):
        changes["limits"] = {
            currency: dict(before.limits.get(currency, {})) | amounts if isinstance(amounts, dict) else amounts
            for currency, amounts in limits.items()
        }
    changes = policy.differences(before, policy.revised(before, changes))
    policy.change(tx, author, **changes)
    return list(changes)
