"""The cards in the team's channel. They lay out records, and read nothing themselves."""

import re
from collections.abc import Sequence

from channels.slack import blocks, phrases
from channels.slack.api import Json
from channels.slack.blocks import Card, button, inline
from core import money
from core.actions import details, kinds
from core.actions.grounds import Grounds
from core.agent.briefing import Briefing
from core.conversations.attachments import Attachment
from core.conversations.cases import Case
from core.conversations.messages import Message
from core.customers.signals import Signals
from core.identities import Customer
from core.shops.actions import Action

PRACTICE = ":test_tube: *Practice.* This is the sample shop, and no real money moves."
DRAFT_BELOW = ":memo: The assistant's drafts are in the thread, with Send, Edit and Discard."
URGENT = 50
LONGEST_IN_THREAD = 6000
FATES = {
    "draft": ":memo: *Draft.* The customer has not seen this",
    "discarded": ":wastebasket: Not sent",
    "failed": ":x: *Not delivered*",
    "unknown": ":warning: *May not have been delivered*",
}


def for_practice(card: Card) -> Card:
    return Card(f"[Practice] {card.text}", [blocks.context(PRACTICE), *(card.blocks or [blocks.section(card.text)])])


def approval(action: Action, briefing: Briefing, grounds: Grounds, case_link: str | None) -> Card:
    title, order = kinds.describe(action), briefing.order
    standing = action_standing(action)
    facts = {
        "Customer": who(briefing.customer),
        "Record": _record(briefing.signals),
        "Amount": money.spoken(action.amount, action.currency) if action.amount else None,
        "Why a person is needed": inline(briefing.why, 300),
        **{heading: inline(text, 1500) for heading, text in details.of(action, order).items()},
    }
    reply = button("Write to the customer", "reply", action.case_id) if action.case_id else None
    unproven = ":warning: *The sender is not proven.* Money goes only to the order's original payment."
    body = [
        blocks.header(title),
        blocks.fields(facts),
        *([] if action.proven else [blocks.section(unproven)]),
        *blocks.titled("The customer said yes to", [grounds.offer or ""], blocks.SECTION),
        *blocks.titled("Files (photos are in the thread)", [", ".join(file.name for file in grounds.files)], 500),
        *_background(briefing, action),
        blocks.section(standing),
        *blocks.titled("Reason for rejecting" if action.state == "rejected" else "Note", [action.note or ""]),
        *blocks.buttons(*_decisions(action), reply, button("Full history", "history", action.customer_id)),
    ]
    if case_link:
        body.append(blocks.context(blocks.link(case_link, "Open the case")))
    return Card(f"{inline(title)}, {inline(briefing.customer.label)}: {standing}", body)


def action_standing(action: Action) -> str:
    by = person(action.decided_by, action.decided_by_name)
    if action.state == "proposed":
        return ":hourglass_flowing_sand: *Waiting for an approver*"
    if action.state == "rejected":
        return f":no_entry_sign: *Rejected* by {by}"
    if action.is_task and action.state == "unknown":
        return f":mag: *Look in the shop first:* this may have gone through already. Approved by {by}"
    if action.is_task:
        return f":raised_hand: *To do by hand* in the shop, then press Mark done. Approved by {by}"
    if action.awaits_parcel:
        return f":package: *Waiting for the parcel.* Approved by {by}"
    outcome = {
        "approved": ":arrows_counterclockwise: *Pending* at the shop",
        "unknown": ":warning: *Outcome unknown.* It is being looked up at the shop, so do not repeat it",
        "done": ":white_check_mark: *Done*",
        "failed": ":x: *Failed*",
    }
    return f"{outcome[action.state]}. Approved by {by}"


def _decisions(action: Action) -> list[Json | None]:
    if action.state == "proposed":
        as_shown = f"{action.id} {action.rule}"
        if action.kind == "refund" and action.amount is None:
            return [
                button("Set the amount", "change_amount", as_shown, "primary"),
                button("Reject", "reject", action.id, "danger"),
            ]
        change = button("Change amount", "change_amount", as_shown) if action.kind == "refund" else None
        approve, reject = (
            button("Approve", "approve", as_shown, "primary"),
            button("Reject", "reject", action.id, "danger"),
        )
        return [approve, change, reject]
    if action.state == "rejected" and not action.note:
        return [button("Add a reason", "give_reason", action.id)]
    if action.is_task:
        done, failed = button("Mark done", "mark_done", action.id), button("Could not do it", "mark_failed", action.id)
        return [done, failed]
    return [button("It arrived", "return_arrived", action.id) if action.awaits_parcel else None]


def escalation(case: Case, briefing: Briefing, files: Sequence[Attachment]) -> Card:
    customer = briefing.customer
    title = f"{customer.label}: {phrases.spaced(case.topic if case.topic != 'other' else 'needs a person')}"
    facts = {
        "Customer": who(customer),
        "Record": _record(briefing.signals),
        "Why a person is needed": inline(briefing.why, 300),
        "Priority": f":rotating_light: {case.priority}, urgent" if case.priority >= URGENT else str(case.priority),
        "Came by": phrases.way(case.channel),
        "Tags": inline(", ".join(case.tags), 400) or None,
    }
    standing, suggested = case_standing(case), blocks.titled("Suggested reply", [briefing.suggested_reply or ""], 800)
    body = [
        blocks.header(title),
        blocks.fields(facts),
        *blocks.titled("Summary", [briefing.summary], 800),
        *_background(briefing),
        *blocks.titled("Files", [", ".join(file.name for file in files)], 500),
        *blocks.titled("Similar cases", [_similar(briefing)]),
        *blocks.titled(
            "The assistant would have offered", [kinds.describe(briefing.suggestion)] if briefing.suggestion else []
        ),
        *([blocks.context(DRAFT_BELOW)] if case.reason == "draft" else suggested),
        blocks.section(standing),
        *blocks.buttons(*_case_buttons(case, bool(briefing.suggested_reply))),
        *blocks.buttons(
            button("Start a refund", "start_refund", case.id),
            button("Record a promise", "record_promise", case.id),
            button("Assign", "assign", case.id) if case.state != "resolved" else None,
            button("Tags", "tags", case.id),
            button("Add a note", "note", case.id),
            button("Full history", "history", case.customer_id),
            button("Spam", "spam", case.id) if case.state != "resolved" else None,
        ),
    ]
    return Card(f"{inline(title, 200)}. {inline(briefing.why, 300)} {standing}", body)


def case_standing(case: Case) -> str:
    owner = person(case.owner, case.owner_name)
    if case.state == "waiting":
        return (
            f":hourglass_flowing_sand: *Waiting for a person* since {blocks.when(case.escalated_at or case.opened_at)}"
        )
    if case.state == "snoozed" and case.snoozed_until:
        return f":zzz: *Snoozed* by {owner} until {blocks.when(case.snoozed_until)}"
    if case.is_spam:
        return f":no_entry_sign: *Moved to Spam* by {person(case.resolved_by, None)}. The console can undo this"
    if case.state == "resolved":
        rating = f", rated {case.rating} of 5" if case.rating else ""
        return f":white_check_mark: *Resolved* by {person(case.resolved_by, None)}{rating}"
    if case.state == "open":
        return ":robot_face: *With the assistant*" + (", reopened by the customer" if case.reopenings else "")
    alarm = f":rotating_light: *New alarm: {phrases.spaced(case.alarm)}.* " if case.alarm else ""
    return f"{alarm}:bust_in_silhouette: *Claimed* by {owner}. The assistant is silent"


def _case_buttons(case: Case, has_suggestion: bool) -> list[Json | None]:
    if case.state == "resolved":
        return [button("Reply", "reply", case.id)]
    return [
        button("Take over", "take_over", case.id) if case.with_person else button("Claim", "claim", case.id, "primary"),
        button("Reply", "reply", case.id, "primary" if case.with_person else None),
        button("Use suggestion", "reply_suggested", case.id) if has_suggestion and case.reason != "draft" else None,
        button("Saved reply", "saved_reply", case.id),
        button("Snooze", "snooze", case.id),
        button("Resolve", "resolve", case.id),
        button("Hand back", "hand_back", case.id) if case.state != "open" else None,
    ]


def _background(briefing: Briefing, *shown: Action) -> list[Json]:
    orders, passage = [briefing.order] if briefing.order else briefing.orders[:3], briefing.passage
    earlier = details.refunded_elsewhere(orders, [*briefing.actions, *shown])
    earlier += map(phrases.action, briefing.actions[:5])
    return [
        *blocks.titled("Order" if briefing.order else "Recent orders", map(phrases.order, orders), 900),
        *blocks.titled("Promises", map(phrases.promise, briefing.promises), 900),
        *blocks.titled("Earlier refunds and requests", earlier or ["None"]),
        *blocks.titled("The story so far", phrases.story(briefing.story[-10:]), blocks.SECTION),
        *(blocks.titled(f"Policy: {inline(passage.title)}", [passage.text], 700) if passage else []),
    ]


def _record(signals: Signals) -> str:
    spent = f", worth {money.spoken(signals.lifetime_value, signals.currency)}" if signals.orders else ""
    return (
        f"Orders: {signals.orders}{spent}. Refunded: {signals.refunds}\n"
        f"Contacts about this: {signals.contacts}. Risk of leaving: {signals.churn_risk}"
    )


def _similar(briefing: Briefing) -> str:
    if not briefing.similar:
        return ""
    usual = briefing.usual_resolution
    return f"{len(briefing.similar)} resolved before" + (f", usually by: {phrases.spaced(usual)}" if usual else "")


def caption(message: Message) -> list[str]:
    """Who said it and how, then how far it got if that needs saying."""
    way = phrases.way(message.channel)
    direction = {"customer": f"by {way}", "note": "to the team"}.get(message.role, f"to the customer by {way}")
    fate = FATES.get(message.state)
    if message.role == "staff" and not fate:
        fate = ":white_check_mark: Delivered" if message.state == "sent" else ":outbox_tray: Sending"
    if message.role == "staff" and not message.proven:
        fate = ":warning: Sender not proven"
    remark = inline(message.remark, 300) if message.remark and fate else None
    if message.role == "customer" and (copied := message.route.get("copied")):
        direction += f", also to {inline(', '.join(copied), 300)}"
    return list(filter(None, [f"*{inline(phrases.speaker(message))}* {direction}", fate, remark]))


def said(message: Message, case: Case, files: Sequence[Attachment]) -> Card:
    """A message in its case's thread."""
    heading, *fate = caption(message)
    subject = message.subject if message.role == "customer" else None
    body = [
        blocks.context(heading, *fate),
        *blocks.words("\n".join(filter(None, [subject, message.text])), LONGEST_IN_THREAD),
        *blocks.titled("Files", [", ".join(file.name for file in files)], 500),
        *blocks.buttons(*_message_buttons(message, case)),
    ]
    is_for_owner = case.with_person and (message.role == "customer" or message.state == "draft")
    wakes = f"{person(case.owner, case.owner_name)} " if is_for_owner else ""
    return Card(f"{wakes}{heading}: {inline(message.text, 300)}", body)


def _message_buttons(message: Message, case: Case) -> list[Json | None]:
    flag = button("Flag", "flag", message.turn_id) if message.role == "agent" and message.turn_id else None
    whole = button("Read all of it", "history", case.customer_id) if len(message.text) > LONGEST_IN_THREAD else None
    if message.state == "draft":
        send, discard = (
            button("Send", "send_draft", message.id, "primary"),
            button("Discard", "discard_draft", message.id, "danger"),
        )
        return [send, button("Edit", "edit_draft", message.id), discard, flag, whole]
    return [button("Reply", "reply", case.id) if message.role == "customer" else flag, whole]


def who(customer: Customer) -> str:
    address = inline(customer.email) if customer.email else "identity not proven"
    crm = [customer.crm.tier, customer.crm.risk and f"{customer.crm.risk} risk"]
    return "\n".join(
        filter(None, [customer.name and inline(customer.name), address, inline(", ".join(filter(None, crm)))])
    )


def person(person_id: str | None, name: str | None) -> str:
    """Someone who acted in the console has no Slack id."""
    if person_id and re.fullmatch(r"[UW][A-Z0-9_]+", person_id):
        return f"<@{person_id}>"
    return inline(name or ("the assistant" if person_id == "agent" else person_id) or "nobody")
