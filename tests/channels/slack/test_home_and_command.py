import pytest

from channels.slack import home
from core import policy
from core.actions import ledger
from core.knowledge import articles
from tests.support import builders, tickets
from tests.support import ledger as actions
from tests.support.slack import APPROVER, COLLEAGUE


def test_home_lists_my_cases_the_queue_in_order_approvals_and_figures(desk, db):
    for name, priority, age in (("Later", 20, 1), ("Earlier", 20, 2), ("Urgent", 90, 0)):
        tickets.ticket(db, name=name, at=builders.days_ago(age), case={"priority": priority}, **tickets.UNANSWERED)
    desk.click(desk.escalation(email="mine@example.org"), "claim")
    desk.approval()

    words = desk.home().words

    in_order = (
        "My cases",
        "mine@example.org",
        "Approvals",
        "$200.00",
        "Queue",
        "Urgent",
        "Earlier",
        "Later",
        "Tickets",
    )
    assert sorted(in_order, key=words.index) == list(in_order)


def test_a_claim_from_home_redraws_it_and_a_long_queue_still_fits(desk, slack, db):
    for _ in range(home.SHOWN + 2):
        tickets.ticket(db, **tickets.UNANSWERED)
    tab = desk.home(COLLEAGUE)
    assert "More than" in tab.words and "You have no cases" in tab.words

    desk.click(tab, "claim", COLLEAGUE)

    assert f"*Claimed* by <@{COLLEAGUE}>" in slack.homes[COLLEAGUE].words
    assert "Colleague has this case already" in desk.click(tab, "claim").words


def test_a_returned_parcel_is_marked_as_arrived_from_home(desk, db):
    actions.grant(db, builders.add_order(db), "return")
    desk.work()

    desk.click(desk.home(COLLEAGUE), "return_arrived", COLLEAGUE)

    assert [action.kind for action in ledger.on_order(db, "5001")] == ["return", "refund"]


@pytest.mark.parametrize(
    "facts", [{}, {"staff": True, "is_restricted": True}, {"staff": True, "team_id": "T0OTHER"}], ids=str
)
def test_whoever_is_not_on_the_team_sees_and_changes_nothing(desk, slack, db, facts):
    builders.add_order(db)
    card = desk.escalation()
    other = slack.add_user("U0OTHER", "other@example.org", **facts)

    seen = [desk.home(other), *(desk.command(text, other) for text in ("customer ana", "order 5001", "pause", ""))]
    seen += filter(None, [desk.click(card, button, other) for button in ("claim", "history", "reply")])

    assert not any(fact in shown.words for shown in seen for fact in ("ana@", "5001", "human", "pause"))
    assert desk.case().state == "waiting" and not policy.current(db).paused


def test_the_command_finds_customers_orders_and_articles(desk, db, embedder):
    builders.add_order(db)
    builders.add_order(db, "6001", "quiet@example.org")
    desk.say("Hello", name="Ana Lima")
    desk.say("Hello", "anatole@example.org")
    secret = articles.Draft(id="goodwill", title="Goodwill", body="Offer a voucher for late parcels.", staff_only=True)
    articles.publish(db, embedder, secret, "test")

    assert "Linen apron" in desk.command("customer ANA@example.org", COLLEAGUE).words
    assert "Linen apron" in desk.command("Customer ana lima").words
    assert all(name in desk.command("customer ana").words for name in ("Ana Lima", "anatole@"))
    assert "6001" in desk.command("customer quiet@example.org").words
    assert "ana@example.org" in desk.command("order #5001").words
    assert "Offer a voucher" in desk.command("search voucher for a late parcel").words
    assert desk.command("order 9").words == "There is no order 9."
    assert "/throughline order NUMBER" in desk.command("what?").words


@pytest.mark.parametrize(
    ("hold", "free", "field", "value"),
    [
        ("pause", "resume", "paused", True),
        ("pause refunds", "resume refunds", "refunds_paused", True),
        ("pause order status", "resume order_status", "always_human", ("order_status",)),
        ("drafts on", "drafts off", "draft_only", True),
        ("drafts on return", "drafts off return", "draft_procedures", ("return",)),
    ],
)
def test_anyone_on_the_team_holds_the_agent_back_and_an_approver_frees_it(desk, slack, db, hold, free, field, value):
    desk.command(hold, COLLEAGUE)
    assert "Only an approver" in desk.command(free, COLLEAGUE).words
    assert getattr(policy.current(db), field) == value

    assert "The assistant is answering" in desk.command(free).words

    assert not getattr(policy.current(db), field)
    assert [post["text"].split()[0] for post in slack.posted()] == [f"<@{COLLEAGUE}>", f"<@{APPROVER}>"]


def test_a_misspelt_procedure_pauses_nothing(desk, db):
    assert "order_status" in desk.command("pause retruns").words
    assert policy.versions(db) == []
