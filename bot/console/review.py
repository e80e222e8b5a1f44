"""The daily sample of replies, which a lead marks right or wrong one at a time."""

from typing import get_args

from starlette.responses import Response

from bot.console.context import PageContext, Pages
from core.agent import turns
from core.conversations import messages
from core.learning import figures, reviews
from core.learning.accuracy import Mark

pages = Pages()
MORE, CONTEXT = 10, 6


@pages.get("/review", role="lead")
def show(visit: PageContext) -> Response:
    db = visit.db
    waiting = reviews.waiting(db)
    turn = turns.get(db, waiting[0].turn_id) if waiting else None
    said = [m for m in messages.of_case(db, turn.case_id) if m.role != "note"] if turn else []
    reply = next((n for n, message in enumerate(said) if turn and message.id == turn.reply_id), len(said))
    marked = [(review, turns.get(db, review.turn_id)) for review in reviews.marked(db, 8)]
    return visit.show(
        "review",
        left=len(waiting),
        turn=turn,
        said=said[: reply + 1][-CONTEXT:],
        accuracy=figures.recent(db, 30).accuracy,
        marked=[(review, messages.get(db, its.message_id)) for review, its in marked if its],
        more=MORE,
    )


@pages.post("/review/more", role="lead")
def draw(visit: PageContext) -> Response:
    drawn = reviews.draw_more(visit.db, MORE)
    return visit.done(f"Drew {drawn} at random." if drawn else "The last seven days have no other replies.")


@pages.post("/review/{turn:uuid}", role="lead")
def mark(visit: PageContext) -> Response:
    chosen: Mark = visit.choice("mark", get_args(Mark))
    visit.db.transact(lambda tx: reviews.mark(tx, visit.ids["turn"], visit.person, chosen, visit.text("note")))
    return visit.done("Marked right." if chosen == "right" else "Marked wrong, and flagged.")
