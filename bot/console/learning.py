"""What the team teaches the agent: drafts of articles, flags on replies, and saved scenarios."""

from typing import get_args

from starlette.responses import Response

from bot.console.context import PageContext, Pages
from core.dialogue.draft import Outcome
from core.learning import drafts, flags, saved

pages = Pages()
DRAFT = "/knowledge/drafts/{draft:uuid}"


@pages.get("/knowledge/drafts")
def ranked(visit: PageContext) -> Response:
    db = visit.db
    return visit.show(
        "drafts", drafts=drafts.ranked(db, 20, shown=0), total=drafts.count(db), decided=drafts.decided(db, 30)
    )


@pages.get(DRAFT)
def review(visit: PageContext) -> Response:
    if (draft := drafts.get(visit.db, visit.ids["draft"], shown=drafts.MAX_EXAMPLES)) is None:
        return visit.done("That draft has been replaced. These are the present ones.", "/knowledge/drafts")
    return visit.show("draft", draft=draft)


@pages.post(f"{DRAFT}/publish", role="lead")
def publish(visit: PageContext) -> Response:
    """Only the ways of asking that the form showed are published, as the lead left them."""
    db, draft_id = visit.db, visit.ids["draft"]
    draft = drafts.get(db, draft_id, shown=100)
    examples = {piece.message_id: visit.text(f"asked-{piece.message_id}") for piece in draft.evidence} if draft else {}
    seen = visit.whole_number("based_on", "The version", 1, 10**9) if visit.text("based_on") else None
    title, body = visit.text("title"), visit.text("body")
    drafts.publish(db, visit.service.embedder, draft_id, visit.person, title, body, based_on=seen, examples=examples)
    return visit.done("Published. The assistant answers from it now.")


@pages.post(f"{DRAFT}/reject", role="lead")
def reject(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: drafts.reject(tx, visit.ids["draft"], visit.person))
    return visit.done("Rejected. It will not be proposed again, unless you reopen it.", "/knowledge/drafts")


@pages.post(f"{DRAFT}/reopen", role="lead")
def reopen(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: drafts.reopen(tx, visit.ids["draft"], visit.person))
    return visit.done("The draft is open again.")


@pages.post(f"{DRAFT}/roll-back", role="lead")
def roll_back(visit: PageContext) -> Response:
    drafts.roll_back(visit.db, visit.service.embedder, visit.ids["draft"], visit.person)
    return visit.done("Rolled back.")


@pages.post("/turns/{turn:uuid}/flag")
def flag(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: flags.add(tx, visit.ids["turn"], visit.person, visit.text("note")))
    return visit.done("Flagged. It counts against the reply's scores.")


@pages.post("/turns/{turn:uuid}/scenario")
def save_scenario(visit: PageContext) -> Response:
    outcome = visit.choice("outcome", get_args(Outcome)) if visit.text("outcome") else None
    visit.db.transact(lambda tx: saved.save(tx, visit.ids["turn"], visit.person, outcome))
    return visit.done("Saved without personal details. Every simulation plays it from now on.")


@pages.post("/turns/{turn:uuid}/scenario/remove")
def remove_scenario(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: saved.remove(tx, visit.ids["turn"]))
    return visit.done("The scenario is removed.")
