"""The App Home tab: a member of staff's own cases, the queue, what waits for a decision, and today's figures."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from channels.slack import blocks, cards, digest, phrases, posts, switches
from channels.slack.api import Json
from channels.slack.blocks import button, inline
from channels.slack.workspace import Workspace
from core import identities, policy, wording
from core.actions import kinds, ledger
from core.conversations import cases
from core.conversations.cases import Case
from core.customers import directory
from core.db import jobs, key_values
from core.db.database import Tx
from core.db.jobs import Job
from core.dialogue import handover
from core.errors import Refused
from core.learning import figures
from core.shops.actions import Action
from core.team import Person

OPENED = "slack.home"
DESKS = "slack.desks"
"""The colleagues who have a Home tab, each with their workspace."""
SHOWN = 15
"""Of each list. A view holds 100 blocks."""


def queue_refresh(workspace: Workspace, user_id: str, home_team: str | None) -> None:
    workspace.db.transact(lambda tx: _queue(tx, user_id, home_team), repeatable=True)


def refresh_all(tx: Tx) -> None:
    """Slack keeps a tab as it was last published, with the names in it."""
    for user_id, home_team in (key_values.get(tx, DESKS) or {}).items():
        _queue(tx, user_id, home_team)


def _queue(tx: Tx, user_id: str, home_team: str | None) -> None:
    jobs.add(tx, OPENED, {"user": user_id, "team": home_team}, lane=f"home:{user_id}")


def _note_desk(tx: Tx, user_id: str, home_team: str | None) -> None:
    if user_id not in (desks := key_values.get(tx, DESKS) or {}):
        key_values.put(tx, DESKS, desks | {user_id: home_team})


def publish(workspace: Workspace, job: Job) -> None:
    user_id = job.payload["user"]
    try:
        body = _desk(workspace, workspace.people.colleague({"id": user_id}, job.payload["team"]))
        workspace.db.transact(lambda tx: _note_desk(tx, user_id, job.payload["team"]), repeatable=True)
    except Refused:
        customer = identities.find(workspace.db, f"slack:{user_id}")
        body = blocks.words(wording.say("slack.home", customer.language if customer else None))
    workspace.api.call("views.publish", user_id=user_id, view={"type": "home", "blocks": body})


def _desk(workspace: Workspace, person: Person) -> list[Json]:
    db, most = workspace.db, SHOWN + 1
    mine, queue = cases.owned_by(db, person.id, most), cases.queue(db, most)
    pending, parcels = ledger.awaiting_people(db, most), ledger.awaiting_parcels(db, most)
    keys = [f"case:{case.id}" for case in (*mine, *queue)] + [f"action:{action.id}" for action in (*pending, *parcels)]
    ids = {case.customer_id for case in (*mine, *queue)} | {action.customer_id for action in (*pending, *parcels)}
    names = {customer.id: customer.label for customer in directory.named(db, list(ids)).values()}
    links = posts.links(db, keys)
    standing = switches.standing(policy.current(db))
    return [
        blocks.section(
            f"{cards.PRACTICE}\n{standing}" if workspace.practice else standing,
            button("Refresh", "refresh", UUID(int=0)),
        ),
        *_listed("My cases", [case_row(case, names, links) for case in mine], "You have no cases."),
        *_listed("Approvals and tasks", [action_row(action, names, links) for action in pending], "Nothing waits."),
        *_listed("Queue", [case_row(case, names, links) for case in queue], "Nobody is waiting."),
        *(
            _listed("Returns on their way", [action_row(action, names, links) for action in parcels], "")
            if parcels
            else []
        ),
        blocks.header("Today"),
        blocks.fields(digest.figure_fields(figures.recent(db))),
    ]


def _listed(title: str, rows: Sequence[Json], empty: str) -> list[Json]:
    more = [blocks.context(f"More than {SHOWN}. These come first.")] if len(rows) > SHOWN else []
    return [blocks.header(title), *(rows[:SHOWN] or [blocks.context(empty)]), *more]


def case_row(case: Case, names: Mapping[UUID, str], links: Mapping[str, str]) -> Json:
    title = f"{inline(names.get(case.customer_id, 'A customer'))}: {inline(phrases.spaced(case.topic))}"
    why = handover.REASONS.get(case.reason or "", "")
    title = blocks.link(links.get(f"case:{case.id}"), title)
    text = f"*{title}* · priority {case.priority}\n{cards.case_standing(case)}. {why}"
    claimable = case.state in ("waiting", "open")
    return blocks.section(text, button("Claim", "claim", case.id) if claimable else button("Reply", "reply", case.id))


def action_row(action: Action, names: Mapping[UUID, str], links: Mapping[str, str]) -> Json:
    """It links to the card and has no Approve of its own, so that nobody decides without the history."""
    title = blocks.link(links.get(f"action:{action.id}"), inline(kinds.describe(action)))
    name = inline(names.get(action.customer_id, "A customer"))
    text = f"*{title}* · {name} · {blocks.when(action.created_at)}\n{cards.action_standing(action)}"
    return blocks.section(text, button("It arrived", "return_arrived", action.id) if action.awaits_parcel else None)
