"""Keeps the team's channel in step with the records. Each handler reads afresh, so a repeat changes nothing."""

import time
from collections.abc import Callable
from datetime import datetime
from uuid import UUID

from channels.slack import blocks, cards, files, posts
from channels.slack.api import Json, Unavailable
from channels.slack.blocks import Card
from channels.slack.people import mentions
from channels.slack.posts import Post
from channels.slack.workspace import Workspace
from core import identities, team
from core.actions import grounds, ledger
from core.agent import briefing
from core.conversations import attachments, cases, messages
from core.conversations.cases import Case
from core.db.database import Tx
from core.db.jobs import Job
from core.errors import Later
from core.shops.actions import Action

Handler = Callable[[Workspace, Job], None]

HURRIED = 900
"""Behind approvals, and ahead of every new escalation."""
OUTAGE_PAUSE = 3


def in_order(handler: Handler, workspace: Workspace, job: Job) -> None:
    """In an outage the most pressing job keeps its place and tries again, while those behind it rest."""
    try:
        handler(workspace, job)
    except Unavailable as error:
        time.sleep(pause := min(error.seconds, OUTAGE_PAUSE))
        raise Later(error.seconds - pause, str(error)) from error


def hurry(tx: Tx, case_id: UUID | str) -> None:
    """Someone is looking at this case, so its news must not wait behind a backlog."""
    tx.run("UPDATE jobs SET priority = %s WHERE lane = %s AND priority < %s", [HURRIED, f"team:{case_id}", HURRIED])


def redraw(tx: Tx, case: Case) -> None:
    team.case_changed(tx, case.id, case.customer_id, HURRIED)
    hurry(tx, case.id)


def show(workspace: Workspace, where: Post, card: Card, *, broadcast: bool = False) -> Post:
    return posts.show(workspace, where, cards.for_practice(card) if workspace.practice else card, broadcast=broadcast)


def action_changed(workspace: Workspace, job: Job) -> None:
    action = ledger.get(workspace.db, job.payload["id"])
    if action is None:
        return
    case_link = posts.links(workspace.db, [f"case:{action.case_id}"]).get(f"case:{action.case_id}")
    shown = grounds.of(workspace.db, action)
    card = cards.approval(action, briefing.of_action(workspace.db, workspace.library, action), shown, case_link)
    place = posts.place(
        f"action:{action.id}", workspace.team_channel, customer_id=action.customer_id, about_case=action.case_id
    )
    post = show(workspace, place, card)
    if (
        action.state == "proposed"
        and shown.files
        and action.case_id
        and (case := cases.get(workspace.db, action.case_id))
    ):
        files.queue_sharing(workspace.db, case, shown.files, action.id)
    if action.state == "rejected" and action.author and action.author != action.decided_by:
        text = f"{cards.person(action.author, action.author_name)} Your refund was rejected. The customer is not told."
        posts.once(workspace, posts.under(post, f"rejected:{action.id}"), Card(text, [blocks.section(text)]))
    if action.chased and (action.state == "proposed" or action.is_task):
        where = posts.under(post, f"chase:{action.id}:{action.rule}:{action.chased}")
        posts.once(workspace, where, _reminder(workspace, action), broadcast=True)


def _reminder(workspace: Workspace, action: Action) -> Card:
    settings = workspace.settings
    people, words = (settings.slack_approvers, "This") if action.chased == 1 else (settings.leads, "For a lead: this")
    text = f"{mentions(people)} {words} has been waiting since {blocks.when(action.created_at)}.".strip()
    return Card(text, [blocks.section(text)])


def case_changed(workspace: Workspace, job: Job) -> None:
    case = cases.get(workspace.db, job.payload["id"])
    if case is None or case.escalated_at is None:
        return
    post = _show_case(workspace, case)
    # A redraw notifies nobody, and the card may be far up the channel by now.
    if case.state == "waiting" and case.escalated_at > post.attempted_at:
        text = f"This case needs a person again. {cards.case_standing(case)}"
        _nudge(workspace, post, case.escalated_at, text, blocks.button("Claim", "claim", case.id, "primary"))
    elif case.state == "owned" and (event := workspace.db.value(_JUST_HAPPENED, [case.customer_id, case.updated_at])):
        text = f"{cards.person(case.owner, case.owner_name)} {_NUDGES[event]}"
        _nudge(workspace, post, case.updated_at, text, blocks.button("Reply", "reply", case.id))


_NUDGES = {"case.woken": "The snooze is over.", "case.assigned": "This case was assigned to you."}
_JUST_HAPPENED = """SELECT event FROM audit WHERE chain = %s AND event IN ('case.woken', 'case.assigned') AND at >= %s
    LIMIT 1"""


def _nudge(workspace: Workspace, thread: Post, at: datetime, text: str, button: Json) -> None:
    where = posts.under(thread, f"nudge:{thread.about_case}:{at.timestamp()}")
    posts.once(workspace, where, Card(text, [blocks.section(text, button)]), broadcast=True)


def _show_case(workspace: Workspace, case: Case) -> Post:
    db = workspace.db
    if workspace.live_orders and not posts.get(db, f"case:{case.id}"):  # a hand-over may have needed no order
        customer = identities.get(db, case.customer_id)
        workspace.fetch_orders(customer.email if customer else None)
    sent = attachments.of_messages(db, [message.id for message in messages.of_case(db, case.id)])
    card = cards.escalation(case, briefing.of_case(db, workspace.library, case), sent)
    post = show(
        workspace,
        posts.place(f"case:{case.id}", workspace.team_channel, customer_id=case.customer_id, about_case=case.id),
        card,
    )
    files.queue_sharing(db, case, sent)
    return post


def message_changed(workspace: Workspace, job: Job) -> None:
    db = workspace.db
    message = messages.get(db, job.payload["id"])
    case = cases.get(db, message.case_id) if message and message.case_id else None
    if message is None or case is None:
        return
    thread = posts.get(db, f"case:{case.id}")
    if thread is None or thread.ts is None or thread.channel != workspace.team_channel:
        thread = _show_case(workspace, case)
    sent = attachments.of_messages(db, [message.id])
    posts.show(workspace, posts.under(thread, f"message:{message.id}"), cards.said(message, case, sent))
    files.queue_sharing(db, case, sent)
