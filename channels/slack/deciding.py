"""The approval card's buttons."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import partial

from channels.slack import blocks, forms, phrases
from channels.slack.api import Json
from channels.slack.presses import Buttons, Click, Forms, Press, Submission
from core import money
from core.actions import approvals, kinds, ledger
from core.errors import Refused
from core.shops import amounts, orders
from core.shops.actions import Action


def approve(press: Press, seen: str | None, amount: Decimal | None = None) -> None:
    _for_approver(press)
    press.workspace.refresh_order(press.subject)
    press.do(approvals.approve, amount, seen)


def open_amount(click: Click) -> None:
    db, action = click.workspace.db, _for_approver(click)
    order = orders.get(db, action.order_number)
    if action.state != "proposed" or order is None or action.kind != "refund":
        raise Refused("This can no longer be changed.")
    left = money.spoken(amounts.left(order, ledger.on_order(db, order.number)), order.currency)
    body = [
        *blocks.words(phrases.order(order)),
        forms.line(
            "amount",
            f"Amount in {action.currency}",
            money.plain(action.amount, action.currency) if action.amount else "",
            hint=f"Up to {left}.",
        ),
    ]
    click.open(forms.form("change_amount", action.id, "Change the amount", "Approve", body, seen=click.seen))


def approve_amount(submission: Submission) -> None:
    amount = forms.amount(submission["amount"])
    if amount is None:
        raise Refused("Write an amount.")
    approve(submission, submission.carried.get("seen"), amount)


def reject(click: Click) -> None:
    action = click.do(approvals.reject)
    with suppress(Refused):  # the decision stands, and the card offers the form again
        click.open(_reason_form(action))


def open_reason(click: Click) -> None:
    click.open(_reason_form(_for_approver(click)))


def _reason_form(action: Action) -> Json:
    body = [
        *blocks.words(f"Rejected: {kinds.describe(action)}."),
        *forms.text("reason", "Why? Only the team sees this."),
    ]
    return forms.form("give_reason", action.id, "Reason for rejecting", "Save", body)


def _with_reason(operation: Callable[..., Action], submission: Submission) -> None:
    submission.do(operation, submission["reason"])


def open_failure(click: Click) -> None:
    body = [
        *forms.text("reason", "Why not? Only the team sees this."),
        blocks.context("Say so only if no money moved."),
    ]
    click.open(forms.form("mark_failed", click.subject, "It could not be done", "Mark as failed", body))


def _for_approver(press: Press) -> Action:
    if not press.person.may_approve:
        raise Refused("Only an approver can decide this.")
    action = ledger.get(press.workspace.db, press.subject)
    if action is None:
        raise Refused("This request no longer exists.")
    return action


BUTTONS: Buttons = {
    "approve": lambda click: approve(click, click.seen),
    "change_amount": open_amount,
    "reject": reject,
    "give_reason": open_reason,
    "mark_done": lambda click: click.do(approvals.mark_done),
    "mark_failed": open_failure,
    "return_arrived": lambda click: click.do(approvals.return_arrived),
}
FORMS: Forms = {
    "change_amount": approve_amount,
    "give_reason": partial(_with_reason, approvals.give_reason),
    "mark_failed": partial(_with_reason, approvals.mark_failed),
}
