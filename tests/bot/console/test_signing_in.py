import json
import re
from datetime import timedelta
from uuid import uuid4

import pytest

from core import letters, staff
from tests.support.console import invite, words
from tests.support.mailbox import text_of
from tests.support.processes import wait_until


def letters_queued(db):
    return db.value("SELECT count(*) FROM jobs WHERE kind = %s", [letters.SEND])


def test_a_mailed_link_returns_to_the_page_that_was_asked_for(mailbox, db, service, site, staffer, drain):
    invite(db, site, "lead")
    person = staffer()
    landing = re.search(r'name="next" value="([^"]+)"', person.get("/policy/history?page=1").text)[1]
    person.do("/sign-in", email=" Lead@Shop.example ", next=landing)
    wait_until(lambda: letters_queued(db))
    drain(service)
    link = re.search(r"http\S+", text_of(mailbox.wait(1, to="lead@shop.example")))[0]
    assert str(staffer().enter(link).url) == f"{site}/console/policy/history?page=1"


def test_staff_and_strangers_get_the_same_answers_and_limits(mailbox, db, site, staffer):
    invite(db, site, "lead")
    person = staffer()
    person.get("/sign-in")

    def answers(email):
        responses = [person.post("/sign-in", email=email) for _ in range(6)]
        return [(response.status_code, words(response).replace(email, "")) for response in responses]

    stranger, member = answers("nobody@shop.example"), answers("lead@shop.example")
    assert stranger == member
    assert "Too many attempts" in member[-1][1]
    wait_until(lambda: letters_queued(db) == 5)
    assert db.tuples("SELECT DISTINCT payload->>'to' FROM jobs") == [("lead@shop.example",)]


def test_a_link_survives_a_mail_scanner_and_then_works_once(db, site, staffer):
    link, first, second = invite(db, site, "agent"), staffer(), staffer()
    scanner = staffer()
    assert scanner.get(link).status_code == 200
    assert "/sign-in" in str(scanner.get("/queue").url)
    second.get(link)
    assert first.enter(link).url.path == "/console/queue"
    assert "already used" in words(second.post(link))
    assert "/sign-in" in str(second.get("/queue").url)


def test_wrong_links_are_limited_without_locking_out_a_right_one(db, site, staffer):
    link, person = invite(db, site, "agent"), staffer()
    person.get(link)
    answers = [words(person.post(f"/enter/{uuid4()}")) for _ in range(40)]
    assert "Too many attempts" in answers[-1]
    assert person.enter(link).url.path == "/console/queue"


def test_links_and_sessions_expire(db, site, staffer):
    agent = staffer("agent")
    assert staffer().get(staff.invite(db, site, "new@shop.example", lifetime=timedelta())).status_code == 410
    db.transact(lambda tx: tx.run("UPDATE staff_tokens SET expires_at = expires_at - %s", [staff.SESSION_LIFETIME]))
    assert agent.get("/queue").url.path == "/console/sign-in"


def test_a_link_is_no_session_and_neither_is_stored(db, site, staffer):
    session = staffer("agent").http.cookies["throughline_session"]
    token = invite(db, site, "lead").rpartition("/")[2]
    assert staff.signed_in(db, token) is None
    assert not {session, token} & {digest for (digest,) in db.tuples("SELECT digest FROM staff_tokens")}


def test_signing_out_ends_the_session_on_the_server(db, staffer):
    agent = staffer("agent")
    session = agent.http.cookies["throughline_session"]
    assert "You are signed out" in agent.do("/sign-out")
    assert staff.signed_in(db, session) is None


@pytest.mark.parametrize(
    "landing", ["//elsewhere.example", "https://elsewhere.example", "/console/../x", "/console\\x"]
)
def test_sign_in_never_leads_out_of_the_console(db, site, staffer, landing):
    link, person = invite(db, site, "agent", landing), staffer()
    person.get(link)
    person.http.follow_redirects = False
    assert person.post(link).headers["location"] == "/console/"


def test_behind_https_the_cookie_is_secure(env, request):
    env["PUBLIC_URL"] = "https://support.shop.example"
    person = request.getfixturevalue("staffer")()
    cookie = person.http.get(f"http://127.0.0.1:{env['PORT']}/console/sign-in").headers["set-cookie"]
    assert {"HttpOnly", "Secure", "SameSite=lax", "Path=/console"} <= set(cookie.split("; "))


def test_a_lead_adds_promotes_and_removes_a_colleague_with_effect_at_once(staffer):
    lead, colleague = staffer("lead"), staffer()
    page = lead.do("/team", email="Cy@shop.example", name="Cy", role="agent")
    colleague.enter(re.search(r"http\S+", page)[0])
    assert colleague.get("/policy").status_code == 403
    lead.do("/team/role", email="cy@shop.example", role="lead")
    assert colleague.get("/policy").status_code == 200
    lead.do("/team/remove", email="cy@shop.example")
    assert colleague.get("/queue").url.path == "/console/sign-in"
    assert "Ask another lead" in words(lead.post("/team/remove", email="lead@shop.example"))


def test_the_commands_add_list_link_and_remove(db, throughline):
    first = throughline("staff", "add", "Ida@shop.example", "--name", "Ida").stdout.strip()
    assert staff.invited(db, first.rpartition("/")[2]).role == "lead"
    throughline("staff", "add", "jo@shop.example")
    throughline("staff", "remove", "ida@shop.example")
    [left] = map(json.loads, throughline("staff", "list", "--json").stdout.splitlines())
    assert (left["email"], left["role"]) == ("jo@shop.example", "agent")
    assert "is not a member of staff" in throughline("staff", "link", "ida@shop.example", check=False).stderr
