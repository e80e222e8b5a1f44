"""What went wrong or needs a look: alerts, jobs that gave up, flagged replies."""

from functools import partial

from starlette.responses import Response

from bot import worker
from bot.console.context import PageContext, Pages, found
from core import audit, team
from core.db import jobs
from core.db.database import Tx
from core.errors import Refused
from core.learning import flags

pages = Pages()


@pages.get("/attention")
def show(visit: PageContext) -> Response:
    db = visit.db
    sheet = visit.sheet(partial(team.standing_alerts, db))
    return visit.show("attention", sheet=sheet, dead=jobs.dead_letters(db, 40), flags=flags.latest(db, 10))


@pages.post("/alerts/{alert:uuid}/clear")
def clear(visit: PageContext) -> Response:
    def dismiss(tx: Tx) -> None:
        alert = found(team.get_alert(tx, visit.ids["alert"]))
        if alert.cleared_at is None:  # otherwise its key may by now be a newer alert's
            team.clear_alert(tx, alert.key)
            audit.append(tx, audit.SHOP, "alert.dismissed", visit.person.id, {"id": alert.id})

    visit.db.transact(dismiss)
    return visit.done("Dismissed.")


@pages.post("/jobs/{job:uuid}/retry", role="lead")
def retry(visit: PageContext) -> Response:
    if not visit.db.transact(lambda tx: worker.revive(tx, visit.ids["job"])):
        raise Refused("This job is already being tried again.")
    return visit.done("It will be tried again now.")
