"""The queue of cases, and the search for a customer."""

from functools import partial

from starlette.responses import Response

from bot.console import lists
from bot.console.context import ROOT, PageContext, Pages

pages = Pages()


@pages.get("")
@pages.get("/")
def home(visit: PageContext) -> Response:
    return visit.go(f"{ROOT}/queue")


@pages.get("/queue")
def queue(visit: PageContext) -> Response:
    view, me = visit.query.get("view"), visit.person.id
    view = view if view and view in lists.VIEWS else "waiting"
    sheet = visit.sheet(partial(lists.queue, visit.db, view, me))
    return visit.show("queue", view=view, sheet=sheet, sizes=lists.queue_sizes(visit.db, me))


@pages.get("/search")
def search(visit: PageContext) -> Response:
    text = visit.query.get("q", "").strip()[:200]
    sheet = visit.sheet(partial(lists.search, visit.db, text)) if text else None
    return visit.show("search", text=text, sheet=sheet)
