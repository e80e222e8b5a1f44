"""Signing in by a one-time link, and out again."""

from starlette.background import BackgroundTask
from starlette.responses import Response

from bot.console import rendering
from bot.console.context import ROOT, SESSION_COOKIE, PageContext, Pages, local
from core import letters, staff
from core.db.database import Tx

pages = Pages()


@pages.get("/sign-in", role=None)
def ask(visit: PageContext) -> Response:
    landing = local(visit.query.get("next"))
    return visit.go(landing) if visit.member else visit.show("sign_in", landing=landing)


@pages.post("/sign-in", role=None)
def request_link(visit: PageContext) -> Response:
    """The answer is sent before the address is looked up, so neither its words nor its timing tell who is staff."""
    email, landing = staff.address(visit.text("email")), local(visit.text("next"))
    visit.console.attempts.count(visit.address, email)
    response = visit.show("link_sent", email=email, minutes=staff.LINK_LIFETIME.seconds // 60)
    response.background = BackgroundTask(visit.db.transact, lambda tx: mail_link(tx, visit, email, landing))
    return response


def mail_link(tx: Tx, visit: PageContext, email: str, landing: str | None = None) -> None:
    if visit.service.agent.can_mail and (member := staff.get(tx, email)):
        url = staff.link(tx, visit.service.settings.url, email, landing)
        text = rendering.render("link_mail.txt", member=member, url=url, minutes=staff.LINK_LIFETIME.seconds // 60)
        letters.send(tx, letters.Letter(to=email, subject="Sign in to the support console", text=text))


@pages.get("/enter/{token}", role=None)
def greet(visit: PageContext) -> Response:
    """Only the button uses the link up, so a mail scanner that opens it does no harm."""
    invited = staff.invited(visit.db, visit.ids["token"])
    if invited is None and visit.member:
        return visit.go(f"{ROOT}/")
    return visit.show("enter", 200 if invited else 410, invited=invited)


@pages.post("/enter/{token}", role=None)
def enter(visit: PageContext) -> Response:
    if not staff.invited(visit.db, visit.ids["token"]):  # a flood of wrong links must not lock out a right one
        visit.console.attempts.count(visit.address)
    session = visit.db.transact(lambda tx: staff.sign_in(tx, visit.ids["token"]))
    response = visit.go(local(session.landing))
    visit.set_cookie(response, SESSION_COOKIE, session.token, staff.SESSION_LIFETIME.total_seconds())
    return response


@pages.post("/sign-out")
def leave(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: staff.sign_out(tx, visit.cookie))
    return visit.done("You are signed out.", "/sign-in")
