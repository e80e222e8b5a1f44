"""What could not be read, answered or delivered, put where the team sees it."""

from channels.slack import blocks, news, posts
from channels.slack.blocks import Card, button
from channels.slack.presses import Buttons, Click
from channels.slack.workspace import Workspace
from core import audit, team
from core.conversations import inbox, messages
from core.db import jobs
from core.db.database import Tx
from core.db.jobs import Job
from core.errors import Refused
from core.team import Alert, Person


def raised(workspace: Workspace, job: Job) -> None:
    db, key = workspace.db, f"alert:{job.payload['id']}"
    alert = team.get_alert(db, job.payload["id"])
    if alert is None or (alert.cleared_at and not posts.get(db, key)):
        return
    thread = posts.get(db, f"case:{alert.case_id}")
    where = posts.place(key, workspace.team_channel, customer_id=alert.customer_id, about_case=alert.case_id)
    news.show(workspace, posts.under(thread, key) if thread else where, _card(alert), broadcast=True)


def _card(alert: Alert) -> Card:
    heading = ":white_check_mark: *Dealt with*" if alert.cleared_at else ":warning: *Needs attention*"
    open_to = [
        button("Let the assistant answer", "release", alert.id) if alert.key.startswith("held:") else None,
        button("Reply", "reply", alert.case_id) if alert.case_id else None,
        button("Dismiss", "dismiss", alert.id),
    ]
    history = button("Full history", "history", alert.customer_id) if alert.customer_id else None
    choices = blocks.buttons(*([] if alert.cleared_at else open_to), history)
    return Card(blocks.inline(alert.text, 300), [blocks.context(heading), *blocks.words(alert.text), *choices])


def _dismiss(tx: Tx, alert_id: str, person: Person) -> Alert:
    alert = team.get_alert(tx, alert_id)
    if alert is None:
        raise Refused("This alert no longer exists.")
    if alert.cleared_at is None:
        team.clear_alert(tx, alert.key)
    jobs.add(tx, team.ALERT_RAISED, {"id": alert.id}, lane=f"team:{alert.id}", priority=news.HURRIED)
    return alert


def _release(tx: Tx, alert_id: str, person: Person) -> None:
    """Only the latest, since a mail loop may have had hundreds held."""
    customer_id = _dismiss(tx, alert_id, person).customer_id
    held = [message for message in messages.timeline(tx, customer_id) if message.state == "held"] if customer_id else []
    if not held:
        raise Refused("No message of theirs is being held.")
    inbox.release(tx, held[-1])
    audit.append(tx, held[-1].customer_id, "message.released", person.id, held[-1].id)


def dismiss(click: Click) -> None:
    click.do(_dismiss)


def release(click: Click) -> None:
    click.do(_release)


BUTTONS: Buttons = {"dismiss": dismiss, "release": release}
