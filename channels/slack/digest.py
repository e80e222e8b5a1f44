"""The daily digest, with a card in its thread for each draft article."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from channels.slack import blocks, cards, forms, news, phrases, posts
from channels.slack.api import Json
from channels.slack.blocks import Card, button, inline
from channels.slack.presses import Buttons, Click, Forms, Press, Submission
from channels.slack.workspace import Workspace
from core import money
from core.db import jobs
from core.db.database import Tx
from core.db.jobs import Job
from core.errors import Refused
from core.learning import digests, drafts
from core.learning.digests import Backlog, Digest
from core.learning.drafts import Draft
from core.learning.figures import Figures, Volume
from core.team import Person

DRAFT_CHANGED = "slack.draft"
LONGEST_SHOWN = 6000
"""A longer answer does not fit on a card, and is published from the editor, where all of it can be read."""


def ready(workspace: Workspace, job: Job) -> None:
    digest = digests.get(workspace.db, job.payload["id"])
    if digest is None:
        return
    post = news.show(workspace, posts.place(f"digest:{digest.id}", workspace.team_channel), _summary(digest))
    for draft in digests.drafts_of(workspace.db, digest):
        posts.show(workspace, posts.under(post, f"draft:{draft.id}:{digest.id}"), _draft_card(draft))


def queue_redraw(tx: Tx, draft_id: UUID | str) -> None:
    jobs.add(tx, DRAFT_CHANGED, {"id": draft_id}, lane=f"team:{draft_id}", priority=news.HURRIED)


def draft_changed(workspace: Workspace, job: Job) -> None:
    """A draft may be in several days' digests."""
    card = _draft_card(drafts.get(workspace.db, job.payload["id"]))
    for post in posts.starting(workspace.db, f"draft:{job.payload['id']}:"):
        posts.show(workspace, post.but(ts=None), card)


def figure_fields(figures: Figures) -> dict[str, str]:
    refunds = [f"{money.spoken(paid.amount, paid.currency)} in {paid.count}" for paid in figures.refunds]
    by_channel = ", ".join(f"{count} by {phrases.way(name)}" for name, count in figures.by_channel.items())
    return {
        "Tickets": f"{figures.tickets}" + (f" ({by_channel})" if by_channel else ""),
        "Escalated": _share(figures, figures.escalated),
        "Resolved by the assistant, confirmed": _share(figures, figures.confirmed),
        "Resolved by the assistant, assumed": _share(figures, figures.assumed),
        "Went quiet without an answer": _share(figures, figures.abandoned),
        "Resolved by staff": _share(figures, figures.by_staff),
        "Refunds": ", ".join(refunds) or "None",
    }


def _share(volume: Volume, count: int) -> str:
    return f"{count} ({volume.share(count):.0%})" if volume.tickets else "0"


def _summary(digest: Digest) -> Card:
    figures = digest.figures
    since = f"{figures.first:%d %B} to " if figures.first != figures.last else ""
    title = f"Digest for {since}{digest.day:%A %d %B}"
    waiting = {
        "Overdue promises": _backlog(digest.overdue_promises),
        "Overdue approvals": _backlog(digest.overdue_approvals),
        "Cases waiting": _backlog(digest.waiting_cases),
        "Standing alerts": str(digest.alerts),
        "Accuracy in seven days": digest.week_accuracy.in_words,
        "Replies to review in the console": str(digest.to_review),
        "Escalated in seven days": _share(digest.week, digest.week.escalated),
        "The seven days before": _share(digest.week_before, digest.week_before.escalated),
    }
    health = [
        f"{inline(each.name)} {':x: failing, last worked' if each.failing else 'worked'} {blocks.when(each.good_at)}"
        for each in digest.channels
    ]
    shown = len(digest.draft_ids)
    invitation = (
        f":books: *Drafts to decide:* {shown} of {digest.open_drafts}, in the thread." if shown else "No drafts today."
    )
    body = [blocks.header(title), blocks.fields(figure_fields(figures)), blocks.divider(), blocks.fields(waiting)]
    body += [blocks.section(invitation), blocks.context(*health, f"Audit checkpoint {inline(digest.checkpoint, 300)}")]
    return Card(f"{title}. Tickets: {figures.tickets}. Drafts: {shown}.", body)


def _backlog(backlog: Backlog) -> str:
    return f"{backlog.count}, since {blocks.when(backlog.oldest)}" if backlog.oldest else "None"


def _draft_card(draft: Draft | None) -> Card:
    if draft is None:
        return Card("A draft was replaced.", [blocks.section("This draft has been replaced by a newer one.")])
    kind = "New article" if draft.kind == "new" else "Change to an article"
    writer = {
        "staff": "from staff's answers",
        "model": "worded by a model",
        "customers": "picked by customers",
        None: "nobody has answered this yet",
    }
    asked = [f"• {phrases.brief(piece.question, 250)}" for piece in draft.evidence]
    published = draft.state == "published"
    body = [
        blocks.header(draft.title),
        blocks.context(kind, writer[draft.written_by], f"tickets it would have saved: {draft.tickets}"),
        *blocks.titled("Customers asked", asked or [draft.question]),
        *blocks.titled(
            "As published" if published else "Answer", [draft.body if published else draft.answer], LONGEST_SHOWN
        ),
    ]
    if draft.state == "open":
        publish = (
            button("Publish", "publish", draft.id, "primary")
            if draft.ready and len(draft.answer) <= LONGEST_SHOWN
            else None
        )
        body += blocks.buttons(
            publish, button("Edit", "edit_article", draft.id), button("Reject", "reject_article", draft.id, "danger")
        )
    else:
        decision = (
            f"*{phrases.spaced(draft.state).capitalize()}* by {cards.person(draft.decided_by, draft.decided_by_name)}"
        )
        body.append(blocks.section(decision, button("Roll back", "roll_back", draft.id) if published else None))
    return Card(f"{kind}: {inline(draft.title)}", body)


def _lead(press: Press) -> Person:
    if not press.person.is_lead:
        raise Refused("Only a lead can decide a draft.")
    return press.person


def _decide(press: Press, decision: Callable[[Person], object]) -> None:
    lead = _lead(press)
    try:
        decision(lead)
    finally:  # a refusal means that the card was out of date
        press.workspace.db.transact(lambda tx: queue_redraw(tx, press.subject), repeatable=True)


def publish(press: Press, title: str | None = None, body: str | None = None, based_on: int | None = None) -> None:
    """Of the customers' questions, only the few that a card shows become ways of asking."""
    db, embedder = press.workspace.db, press.workspace.library.embedder
    draft = drafts.get(db, press.subject)
    shown = {piece.message_id: piece.example for piece in draft.evidence} if draft else {}
    store = partial(drafts.publish, db, embedder, press.subject, based_on=based_on, examples=shown)
    _decide(press, lambda lead: store(lead, title, body))


def reject(click: Click) -> None:
    _decide(click, lambda lead: click.workspace.db.transact(lambda tx: drafts.reject(tx, click.subject, lead)))


def roll_back(click: Click) -> None:
    db, embedder = click.workspace.db, click.workspace.library.embedder
    _decide(click, lambda lead: drafts.roll_back(db, embedder, click.subject, lead))


def open_editor(click: Click) -> None:
    _lead(click)
    draft = drafts.get(click.workspace.db, click.subject)
    if draft is None or draft.state != "open":
        raise Refused("This draft was already decided or replaced.")
    if len(draft.body) > forms.LONGEST_TEXT:
        raise Refused("This article is too long to edit in Slack. Edit the draft in the console.")
    title = forms.line("title", "Title", blocks.cut(" ".join(draft.title.split()), 300))
    body: list[Json] = [title, *forms.text("body", "Article, in Markdown", draft.body)]
    click.open(forms.form("edit_article", draft.id, "Edit the article", "Publish", body, based_on=draft.based_on))


def publish_edited(submission: Submission) -> None:
    publish(submission, submission["title"], submission["body"], submission.carried.get("based_on"))


BUTTONS: Buttons = {"publish": publish, "edit_article": open_editor, "reject_article": reject, "roll_back": roll_back}
FORMS: Forms = {"edit_article": publish_edited}
