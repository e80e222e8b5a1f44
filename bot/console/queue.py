"""The queue of cases, the search, and the switch that pauses the assistant."""

from functools import partial
from typing import get_args
from uuid import UUID

from starlette.datastructures import QueryParams
from starlette.responses import Response

from bot.console import lists
from bot.console.context import ROOT, PageContext, Pages
from core import staff, switches
from core.conversations import cases, viewers
from core.customers import directory

pages = Pages()
MOST_PEOPLE = 20


@pages.get("")
@pages.get("/")
def home(visit: PageContext) -> Response:
    return visit.go(f"{ROOT}/queue")


@pages.get("/queue")
def queue(visit: PageContext) -> Response:
    db, me, selection = visit.db, visit.person.id, lists.Selection.of(visit.query)
    return visit.show(
        "queue",
        selection=selection,
        sheet=visit.sheet(partial(lists.queue, db, selection, me)),
        sizes=lists.queue_sizes(db, me),
        tags=cases.tags_in_use(db),
        members=staff.everyone(db),
        viewers=viewers.besides(db, visit.person),
        URGENT=lists.URGENT,
    )


def came_from(visit: PageContext) -> lists.Selection:
    return lists.Selection.of(QueryParams(visit.text("back").partition("?")[2]))


def after(visit: PageContext, case_id: UUID | None) -> str:
    """The address of the next case in the list that this one was opened from, or of that list if it has no other.

    Urgent cases go first wherever they stand, and one that a colleague is looking at is passed over.
    """
    selection = came_from(visit)
    listed = lists.queue(visit.db, selection, visit.person.id, 200, 0) if selection.view != "resolved" else []
    place = next((at for at, case in enumerate(listed) if case.id == case_id), 0)
    taken = {case_id, *(viewer.case_id for viewer in viewers.besides(visit.db, visit.person))}
    free = [case for case in listed[place:] + listed[:place] if case.id not in taken and case.state != "snoozed"]
    urgent = [case for case in listed if case in free and (case.alarm or case.priority >= lists.URGENT)]
    return f"/cases/{(urgent or free)[0].id}?{selection.query}" if free else f"/queue?{selection.query}"


@pages.get("/search")
def search(visit: PageContext) -> Response:
    text = visit.query.get("q", "").strip()[:200]
    sheet = visit.sheet(partial(directory.mentions, visit.db, text), 20)
    people = directory.people(visit.db, text, MOST_PEOPLE + 1) if sheet.number == 1 else []
    excerpt = partial(_excerpt, directory.terms(text))
    more = len(people) > MOST_PEOPLE
    return visit.show("search", text=text, people=people[:MOST_PEOPLE], more=more, sheet=sheet, excerpt=excerpt)


def _excerpt(terms: list[str], text: str) -> str:
    """From a little before the first word that was searched for."""
    said = text.split()
    hits = (at for at, word in enumerate(said) if any(part.startswith(tuple(terms)) for part in directory.terms(word)))
    start = max(0, next(hits, 0) - 6)
    return ("… " if start else "") + " ".join(said[start : start + 40])


@pages.post("/assistant")
def switch(visit: PageContext) -> Response:
    which, on = visit.choice("switch", get_args(switches.Switch)), "on" in visit.form
    visit.db.transact(lambda tx: switches.turn(tx, visit.person, which, on))
    return visit.done("Done. It applies from the next message.")
