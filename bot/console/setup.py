"""The way from the demo to a real shop. The page reads only settings; `doctor`'s checks run when asked for."""

from starlette.responses import Response

from bot import doctor
from bot.console.context import PageContext, Pages
from core import staff
from core.health import Finding
from core.knowledge import articles
from core.policy import Policy

pages = Pages()


@pages.get("/setup", role="lead")
def checklist(visit: PageContext) -> Response:
    return _show(visit, None)


@pages.post("/setup", role="lead")
def check(visit: PageContext) -> Response:
    return _show(visit, sorted(doctor.findings(visit.service), key=lambda finding: finding.ok))


def _show(visit: PageContext, findings: list[Finding] | None) -> Response:
    service, env = visit.service, visit.service.env
    steps = {
        "name": visit.policy.shop_name != Policy().shop_name,
        "articles": articles.count(visit.db) > 0,
        "mail": "SMTP_URL" in env and ("IMAP_URL" in env or "SMTP_LISTEN" in env),
        "shop": bool(service.shops) or visit.db.value("SELECT 1 FROM orders LIMIT 1") is not None,
        "team": len(staff.everyone(visit.db)) > 1,
        "slack": "SLACK_BOT_TOKEN" in env and "SLACK_TEAM_CHANNEL" in env,
        "chat": "CHAT_ORIGINS" in env,
        "autonomy": bool(service.shops) and set(service.shops) <= set(visit.policy.trusted_systems),
    }
    # What a practice home holds is the sample's, and does not come along.
    done = {"home", *(step for step, holds in steps.items() if holds)} if not service.practice else set()
    return visit.show("setup", done=done, findings=findings)
