"""Every registered route, as the signed-out, each role, and a form without its token."""

import re
from uuid import uuid4

import pytest

from bot.console import app
from core import staff
from tests.support.console import words

PUBLIC = {"/console/sign-in", "/console/enter/{token}", "/console/static/{name}"}
FOR_APPROVERS = r"/actions/.*/(approve|reject)$"
FOR_LEADS = (
    r"/(policy|privacy|audit|team|setup|review|backtest|jobs)\b|/(export|erase|new|edit|restore|unpublish|correct|end)$"
    r"|/drafts/.*/(publish|reject|reopen|roll-back)$"
    r"|^POST .*/(notices|\{article\})$"
)


def least_role(page):
    """Stated here apart from the routes, so that a route which names too low a role fails."""
    route = f"{page.method} {page.path}"
    return "lead" if re.search(FOR_LEADS, route) else "approver" if re.search(FOR_APPROVERS, route) else "agent"


def address(page):
    path = re.sub(r"\{\w+:uuid\}", str(uuid4()), page.path.removeprefix("/console"))
    return re.sub(r"\{\w+\}", "1", path)


def ask(person, page, **fields):
    data = fields if page.method == "POST" else None
    return person.http.request(page.method, address(page), data=data, follow_redirects=False)


def contents(db):
    tables = db.tuples("SELECT table_name FROM information_schema.tables WHERE table_schema = 'public'")
    return {table: db.value(f"SELECT count(*) FROM {table}") for (table,) in tables}


def test_every_route_but_sign_in_refuses_the_signed_out(staffer):
    stranger = staffer()
    assert {page.path for page in app.PAGES if page.role is None} == PUBLIC
    for page in app.PAGES:
        if page.path not in PUBLIC:
            response = ask(stranger, page)
            assert response.status_code == 303, page
            assert response.headers["location"].startswith("/console/sign-in?")


@pytest.mark.parametrize("role", staff.ROLES)
def test_every_route_admits_its_roles_and_no_lower_one(staffer, role):
    person = staffer(role)
    for page in app.PAGES:
        if page.path not in PUBLIC | {"/console/sign-out"}:
            status = ask(person, page, csrf=person.csrf).status_code
            allowed = staff.ROLES.index(role) >= staff.ROLES.index(least_role(page))
            assert status in ((200, 303, 404, 409) if allowed else (403,)), page


def test_every_form_needs_the_token_of_its_own_session(db, staffer):
    lead, other = staffer("lead"), staffer("lead")
    before = contents(db)
    for page in app.PAGES:
        for fields in ({}, {"csrf": other.csrf}, {"csrf": "é"}) if page.method == "POST" else ():
            response = ask(lead, page, **fields)
            assert response.status_code == 403, page
            assert "This form has expired" in words(response)
    assert contents(db) == before


def test_no_get_writes_and_every_answer_forbids_foreign_and_inline_code(db, staffer):
    lead = staffer("lead")
    before = contents(db)
    for page in app.PAGES:
        if page.method == "GET":
            headers = ask(lead, page).headers
            assert "default-src 'none'" in headers["content-security-policy"]
            assert "unsafe" not in headers["content-security-policy"]
            assert (headers["x-content-type-options"], headers["cache-control"]) == ("nosniff", "no-store")
    assert contents(db) == before


def test_an_oversized_form_is_refused(staffer):
    lead = staffer("lead")
    assert lead.post("/knowledge/new", body="x" * (app.MAX_FORM_BYTES + 1)).status_code == 413
    assert lead.post("/knowledge/new", body=["x"] * app.MAX_FIELDS).status_code == 413


def test_only_the_listed_assets_are_served(staffer):
    stranger = staffer()
    assert stranger.get("/static/console.css").headers["content-type"].startswith("text/css")
    assert stranger.get("/static/..%2Fpage.html").status_code == 404
