import html
import re

from core.learning import drilldown, flags, judge
from core.records import now
from tests.support.builders import days_ago
from tests.support.tickets import LEAD, UNANSWERED, ticket

QUIET = {"state": "resolved", "resolved_by": "agent", "resolved_at": now()}


def cases_at(person, figure):
    page = person.get("/dashboard/cases", days="7", figure=figure)
    assert page.status_code == 200
    return set(re.findall(r'href="/console/cases/([\w-]+)"', page.text))


def test_each_figure_opens_the_cases_that_it_counts(db, staffer):
    assumed, poor = ticket(db, case=QUIET), ticket(db, case=QUIET | {"rating": 1, "channel": "chat"})
    quiet, handed = ticket(db, case=QUIET, outcome="asked", reason="suggested"), ticket(db, **UNANSWERED)
    ticket(db, at=days_ago(9), case=QUIET)
    db.transact(lambda tx: flags.add(tx, assumed.id, LEAD))
    judge.catch_up(db)
    agent = staffer("agent")
    wanted = {
        "all": [assumed, poor, quiet, handed],
        "resolved": [assumed],
        "flagged": [assumed],
        "rated_poorly": [poor],
        "channel:chat": [poor],
        "ending:abandoned": [quiet],
        "ending:open": [handed],
        "reason:no_answer": [handed],
        "resolution:new": [assumed, poor],
    }
    for figure, turns in wanted.items():
        assert cases_at(agent, figure) == {str(turn.case_id) for turn in turns}, figure
    links = re.findall(r'href="/console(/dashboard/cases[^"]+)"', agent.get("/dashboard", days="7").text)
    assert len(links) > 25
    assert {agent.get(html.unescape(link)).status_code for link in links} == {200}
    assert {agent.get("/dashboard/cases", figure=f"{kind}:<b>").status_code for kind in drilldown.KINDS} == {200}
    assert agent.get("/dashboard/cases", figure="nonsense").status_code == 404


def test_figures_stand_beside_the_period_before_and_under_what_to_fix(db, staffer):
    for days in (0, 8, 9, 10):
        ticket(db, at=days_ago(days), case=QUIET | {"rating": 2})
    page = staffer("lead").read("/dashboard", days="7")
    assert "Conversations 1 0 repeat issues was 3" in page
    assert "Fix first Read what was rated 1 or 2 1 conversation" in page
    assert "Reviewed accuracy Not checked" in page


def test_a_lead_reviews_a_sample_and_the_dashboard_shows_its_count(db, staffer):
    turn = ticket(db, "Is the lid glass?", reply="We post on Mondays.")
    lead = staffer("lead")
    assert "Nothing waits for review" in lead.read("/review")
    assert "Is the lid glass? Assistant We post on Mondays." in lead.do("/review/more")
    lead.do(f"/review/{turn.id}", mark="wrong", note="Not what was asked")
    assert "Reviewed accuracy 0% 0 of 1 right" in lead.read("/dashboard")
