"""The team: who may sign in, and with what role."""

from starlette.responses import Response

from bot.console import signin
from bot.console.context import PageContext, Pages, found
from core import audit, staff
from core.conversations import desk
from core.db.database import Tx
from core.errors import Refused

pages = Pages()


@pages.get("/team", role="lead")
def show(visit: PageContext) -> Response:
    return visit.show("team", members=staff.everyone(visit.db), link=None)


@pages.post("/team", role="lead")
def add(visit: PageContext) -> Response:
    email, role = _colleague(visit), visit.choice("role", staff.ROLES)

    def store(tx: Tx) -> None:
        if known := staff.get(tx, email):
            raise Refused(f"{known.name} is already on the team, as {known.role}. Change their role in the list.")
        staff.add(tx, email, visit.text("name"), role, visit.person.id)

    visit.db.transact(store)
    return send_link(visit)


@pages.post("/team/role", role="lead")
def change_role(visit: PageContext) -> Response:
    email, role = _colleague(visit), visit.choice("role", staff.ROLES)
    visit.db.transact(lambda tx: staff.add(tx, found(staff.get(tx, email)).email, None, role, visit.person.id))
    return visit.done("Their role is changed, with immediate effect.")


@pages.post("/team/name", role="lead")
def rename(visit: PageContext) -> Response:
    visit.db.transact(lambda tx: staff.rename(tx, visit.person.id, visit.text("own_name")))
    return visit.done("Your name is saved.")


@pages.post("/team/link", role="lead")
def send_link(visit: PageContext) -> Response:
    """Without mail the lead passes the link on. They could also use it themselves, so it is on record."""
    email = _colleague(visit)
    if visit.service.agent.can_mail:
        visit.db.transact(lambda tx: staff.revoke_links(tx, email), repeatable=True)
        visit.db.transact(lambda tx: signin.mail_link(tx, visit, email))
        return visit.done(f"A sign-in link is on its way to {email}.")

    def issue(tx: Tx) -> str:
        audit.append(tx, audit.SHOP, "staff.link_shown", visit.person.id, {"who": email})
        return staff.new_link(tx, visit.service.settings.url, email)

    link = {"email": email, "url": visit.db.transact(issue), "minutes": staff.LINK_LIFETIME.seconds // 60}
    visit.path = "/console/team"  # where the page's other forms return to
    return visit.show("team", members=staff.everyone(visit.db), link=link)


@pages.post("/team/remove", role="lead")
def remove(visit: PageContext) -> Response:
    email = _colleague(visit)
    released = visit.db.transact(lambda tx: desk.remove_colleague(tx, email, visit.person.id))
    return visit.done(
        f"{email} is signed out and removed." + (" Their cases are back in the queue." if released else "")
    )


def _colleague(visit: PageContext) -> str:
    """Never oneself, so that a lead always remains."""
    email = staff.address(visit.text("email"))
    if email == visit.person.id:
        raise Refused("Ask another lead to change or remove your own account.")
    return email
