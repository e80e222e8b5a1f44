"""The shop's rules: edit, see what would have gone differently, and only then save."""

from datetime import timedelta
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json
from starlette.datastructures import QueryParams
from starlette.responses import Response

from bot.console import lists, policy_form
from bot.console.context import PageContext, Pages
from core import policy
from core.actions import preview
from core.conversations import messages
from core.customers import privacy
from core.db.database import Tx
from core.errors import Refused
from core.policy import Policy
from core.records import now

pages = Pages()
EXAMPLES = 5


@pages.get("/policy", role="lead")
def edit(visit: PageContext) -> Response:
    return _form(visit, {})


@pages.post("/policy/edit", role="lead")
def keep_editing(visit: PageContext) -> Response:
    return _form(visit, _on_top_of(visit, visit.policy))


@pages.post("/policy/preview", role="lead")
def review(visit: PageContext) -> Response:
    """Only what was changed in the form counts, so an old form does not undo what a colleague has saved since."""
    base = policy_form.base(visit)
    return _preview(visit, policy.rebased(base, policy_form.read(visit, base), visit.policy))


@pages.post("/policy/pause", role="lead")
def pause(visit: PageContext) -> Response:
    """From the form, which is then shown again as it was typed."""
    paused = visit.text("pause") == "on"
    visit.policy = visit.db.transact(lambda tx: policy.change(tx, visit.person.id, paused=paused))
    visit.notice = f"The assistant is {'paused' if paused else 'answering again'}. Your other edits are not saved yet."
    typed = [(name, value) for name, value in visit.form.multi_items() if name != "paused"]
    return _form(visit, {}, QueryParams([*typed, ("paused", "on")] if paused else typed))


@pages.post("/policy/restore", role="lead")
def restore(visit: PageContext) -> Response:
    return _preview(visit, policy.differences(visit.policy, policy_form.base(visit)))


@pages.post("/policy", role="lead")
def save(visit: PageContext) -> Response:
    def store(tx: Tx) -> None:
        changes = _on_top_of(visit, latest := policy.current(tx))
        policy_form.changed(latest, changes)
        policy.change(tx, visit.person.id, **changes)

    visit.db.transact(store)
    return visit.done("Saved. It applies from the next message, in every process.", "/policy")


@pages.get("/policy/history", role="lead")
def history(visit: PageContext) -> Response:
    sheet = visit.sheet(partial(lists.policy_changes, visit.db), 20)
    return visit.show("policy_history", sheet=sheet, form=policy_form)


def _form(visit: PageContext, changes: dict[str, Any], typed: QueryParams | None = None) -> Response:
    latest = next(iter(policy.versions(visit.db, 1)), None)
    saved = latest.policy if latest else Policy()
    shown = policy_form.changed(saved, changes) if changes else saved
    visit.path = "/console/policy"  # where a refused form is shown again
    typed = visit.mishap.form if visit.mishap and visit.refused("/policy/preview") else typed
    handled = (name for name, one in visit.service.agent.flows.items() if not one.is_for_people)
    return visit.show(
        "policy",
        form=policy_form,
        values=typed or policy_form.filled(shown),
        version=typed.get("version") if typed else latest.version if latest else 0,
        rows=sum(name.startswith("currency") for name in typed) if typed else len(shown.limits) + 1,
        procedures=sorted({*handled, *shown.always_human, *shown.draft_procedures}),
        systems={name: name for name in shown.trusted_systems}
        | {n: shop.title for n, shop in visit.service.shops.items()},
    )


def _preview(visit: PageContext, changes: dict[str, Any]) -> Response:
    latest = next(iter(policy.versions(visit.db, 1)), None)
    before, visit.path = latest.policy if latest else Policy(), "/console/policy"
    after = policy_form.changed(before, changes)
    if not (changes := policy.differences(before, after)):
        return visit.done("Nothing was changed.", "/policy")
    kept_for = changes.get("retention_days")
    effect = preview.compare(visit.db, before, after)
    examples = [one.message_id for same in effect.differences.values() for one in same[:EXAMPLES] if one.message_id]
    return visit.show(
        "policy_preview",
        form=policy_form,
        before=before,
        after=after,
        version=latest.version if latest else 0,
        expiring=privacy.expiring(visit.db, now() - timedelta(kept_for)) if kept_for else None,
        changes=to_json(changes).decode(),
        not_replayed=[name for name in changes if name in preview.NOT_REPLAYED],
        preview=effect,
        examples=EXAMPLES,
        said={id: message.text for id in examples if (message := messages.get(visit.db, id))},
    )


def _on_top_of(visit: PageContext, latest: Policy) -> dict[str, Any]:
    """The changes that were previewed. A colleague may have saved others while the preview was open."""
    base = policy_form.base(visit) if visit.text("version") else latest
    return policy.rebased(base, policy_form.changed(base, _carried(visit)), latest)


def _carried(visit: PageContext) -> dict[str, Any]:
    try:
        changes = TypeAdapter(dict[str, Any]).validate_json(visit.text("changes"))
    except ValidationError:
        raise Refused("The changes could not be read. Make them again.") from None
    return {name: value for name, value in changes.items() if name in Policy.model_fields}
