"""The back-test: start one, read its report, and mark its replies."""

from typing import get_args

from starlette.responses import Response

from bot.console.context import PageContext, Pages
from core.db.database import Tx
from core.errors import Refused
from core.importers import runs
from core.learning import backtest, drafts
from core.learning.accuracy import Mark

pages = Pages()


@pages.get("/backtest", role="lead")
def show(visit: PageContext) -> Response:
    db, view, topic = visit.db, visit.query.get("view", ""), visit.query.get("topic", "")
    run = next(iter(runs.latest(db, ["backtest"])), None)
    report = None if run and run.state == "running" else backtest.latest(db)
    return visit.show(
        "backtest",
        run=run,
        report=report,
        sheet=report
        and visit.sheet(lambda limit, offset: backtest.pairs(db, report.id, limit, offset, view, topic), 20),
        view=view,
        topic=topic,
        available=backtest.imported(db),
        usual=backtest.USUAL_SIZE,
        largest=backtest.LARGEST,
        drafts=drafts.count(db),
        has_model="LLM_MODELS" in visit.service.env,
    )


@pages.post("/backtest", role="lead")
def start(visit: PageContext) -> Response:
    size = visit.whole_number("size", "The number of conversations", 1, backtest.LARGEST)

    def queue(tx: Tx) -> None:
        if any(run.state == "running" for run in runs.latest(tx, ["backtest"])):
            raise Refused("A back-test is already running.")
        runs.start(tx, "backtest", "Back-test", visit.person.id, {"size": str(size), "model": visit.text("model")})

    visit.db.transact(queue)
    return visit.done("Started. Nothing is sent to anyone.", "/backtest")


@pages.post("/backtest/{case:uuid}", role="lead")
def mark(visit: PageContext) -> Response:
    chosen: Mark = visit.choice("mark", get_args(Mark))
    if backtest.mark(visit.db, visit.service.agent, visit.ids["case"], visit.person, chosen):
        return visit.done(f"Marked {chosen}, and saved as a scenario.")
    return visit.done(f"Marked {chosen}. It makes no scenario, since it goes another way without its personal details.")
