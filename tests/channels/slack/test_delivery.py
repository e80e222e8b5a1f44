from contextlib import ExitStack
from datetime import timedelta

import pytest

from bot import worker
from core import health, team
from core.db import jobs
from tests.support import builders, ledger, tickets
from tests.support.processes import free_port, wait_until
from tests.support.slack import Slack
from tests.support.slack_api import BOT, CHANNEL

LEASE = timedelta(minutes=1)


def escalate(db, count):
    for _ in range(count):
        turn = tickets.ticket(db, **tickets.UNANSWERED)
        db.transact(lambda tx, turn=turn: team.case_changed(tx, turn.case_id, turn.customer_id, 50))


def working(service):
    return worker.working(service.db, [pool for pool in service.pools if pool.name == "slack-team"], LEASE)


def is_quiet(db):
    return not db.value("SELECT count(*) FROM jobs WHERE kind = ANY(%s)", [list(team.NEWS)])


def test_two_workers_post_a_burst_through_faults_once_each_and_approvals_first(db, make_service):
    escalate(db, 40)
    ledger.ask(db, builders.add_order(db, items=[("Kettle", 1, "200.00")]))

    with Slack(speed=20) as slack, ExitStack() as workers:
        slack.fail("chat.postMessage", None, None, None, None, "hang_up", None, 503, "lost", None, 429, "hang_up")
        for service in [make_service(**slack.env) for _ in range(2)]:
            workers.enter_context(working(service))
        wait_until(lambda: is_quiet(db))

    cards = slack.posted()
    assert len(cards) == len({card["metadata"]["event_payload"]["key"] for card in cards}) == 41
    assert slack.limited == ["chat.postMessage"], "only the 429 that the test made"
    assert cards.index(slack.cards("approve")[0]) < 5


@pytest.mark.parametrize("outage", ["down", "not_in_channel"])
def test_an_outage_delays_cards_loses_none_and_shows_in_the_channels_health(desk, slack, db, outage):
    slack.down = outage == "down"
    slack.members[CHANNEL] -= {BOT} if outage == "not_in_channel" else set()
    escalate(db, 3)

    with working(desk.service):
        wait_until(lambda: db.value("SELECT sum(claims) FROM jobs") > 60)  # far more tries than a job may fail
        assert slack.posted() == [] and jobs.dead_letters(db) == []
        wait_until(lambda: health.channels(db)[0].failing)
        slack.down = False
        slack.members[CHANNEL].add(BOT)
        wait_until(lambda: is_quiet(db))

    assert len(slack.posted()) == 3 and not health.channels(db)[0].failing


def test_a_post_that_never_left_needs_no_looking_for(slack, make_desk, db):
    unreachable = make_desk(SLACK_API_URL=f"http://127.0.0.1:{free_port()}/api/")
    escalate(db, 1)
    with working(unreachable.service):
        wait_until(lambda: any(channel.failing for channel in health.channels(db)))

    make_desk().work()

    assert len(slack.posted()) == 1 and "conversations.history" not in dict(slack.calls)


def test_a_lost_card_is_found_beyond_the_first_page_of_history(desk, slack, db, monkeypatch):
    post = slack._chat_postMessage

    def post_amid_chatter(**arguments):
        post(**arguments)
        for _ in range(450):
            slack.write("U0COLLEAGUE", CHANNEL, "chatter")

    monkeypatch.setattr(slack, "_chat_postMessage", post_amid_chatter)
    slack.fail("chat.postMessage", "hang_up")

    card = desk.escalation()
    desk.click(card, "claim")

    assert slack.posted() == [card] and "*Claimed*" in card.words


def test_what_someone_clicks_is_redrawn_ahead_of_a_backlog(desk, slack, db):
    card = desk.escalation()
    escalate(db, 3)
    slack.calls.clear()

    slack.click(card, "claim")
    (first,) = db.transact(lambda tx: jobs.claim(tx, team.NEWS, 1, LEASE))

    assert first.payload["id"] == str(desk.case().id)


def test_a_card_that_someone_deleted_comes_back_when_its_case_changes(desk, slack):
    card = desk.escalation()
    slack.messages.remove(card)

    desk.click(card, "claim")

    assert ["*Claimed*" in card.words for card in slack.posted()] == [True]


def test_an_open_case_follows_the_team_to_a_new_channel(desk, slack, make_desk):
    desk.escalation()
    slack.members["C0NEW"] = {BOT}

    make_desk(SLACK_TEAM_CHANNEL="C0NEW").say("Is anyone there?")

    (card,) = slack.posted("C0NEW")
    assert "Is anyone there?" in slack.posted("C0NEW", card)[0].words and slack.posted() == []
