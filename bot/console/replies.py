"""Saved replies, and what can be inserted into a reply: one of those, or a passage of an article."""

from uuid import uuid4

from starlette.responses import Response

from bot.console.context import PageContext, Pages, found
from core.conversations import saved_replies
from core.conversations.saved_replies import SavedReply
from core.customers import directory
from core.text import words

pages = Pages()


@pages.get("/replies")
def show(visit: PageContext) -> Response:
    return visit.show("replies", replies=saved_replies.everything(visit.db), FIELDS=saved_replies.FIELDS)


@pages.post("/replies")
@pages.post("/replies/{reply:uuid}")
def save(visit: PageContext) -> Response:
    reply = SavedReply(id=visit.ids.get("reply") or uuid4(), title=visit.text("title"), text=visit.text("text"))
    visit.db.transact(lambda tx: saved_replies.save(tx, reply))
    return visit.done("Saved, for the whole team.")


@pages.post("/replies/{reply:uuid}/delete")
def delete(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: saved_replies.delete(tx, visit.ids["reply"]))
    return visit.done("Deleted.")


@pages.get("/customers/{customer:uuid}/snippets")
def snippets(visit: PageContext) -> Response:
    db, wanted = visit.db, visit.query.get("q", "").strip()[:200]
    customer = found(directory.named(db, [visit.ids["customer"]]).get(visit.ids["customer"]))
    values = saved_replies.values(db, customer, visit.query.get("order"), visit.person)
    saved = [
        (reply.title, reply.filled(values))
        for reply in saved_replies.everything(db)
        if all(word in words.fold(f"{reply.title} {reply.text}") for word in words.split(wanted))
    ]
    passages = visit.service.library.search(db, wanted, limit=4).passages if wanted else ()
    return visit.show("snippets", saved=saved, passages=passages, wanted=wanted)
