import json

import pytest

from bot import wiring, worker
from channels.slack import socket_mode
from core import health, team
from core.actions import ledger
from core.db import jobs, key_values
from core.shops import practice
from tests.support import builders
from tests.support import ledger as actions
from tests.support.processes import wait_until
from tests.support.slack import Slack
from tests.support.slack_api import BOT


@pytest.fixture
def slack():
    with Slack(socket_mode=True) as slack:
        yield slack


def test_messages_clicks_forms_and_commands_work_without_a_public_address(slack, make_service, db, ana):
    db.transact(practice.turn_on)
    action = actions.ask(db, builders.add_order(db, items=[("Kettle", 1, "200.00")]))
    service = make_service(**slack.env)
    assert "/slack/events" not in [route.path for router in service.routers for route in router.routes]

    with wiring.running(service, ["worker", "slack"]):
        form = slack.click(slack.wait_for_card("approve"), "change_amount")
        assert "Only $200.00" in slack.submit(form, amount="300")["errors"]["amount"]
        assert slack.submit(form, amount="80") == {}
        wait_until(lambda: ledger.get(db, action.id).state == "done")
        assert "$80.00" in slack.command("order 5001").words

        first = slack.sockets[0]
        first.send(json.dumps({"type": "disconnect", "reason": "refresh_requested"}))
        wait_until(lambda: slack.sockets and first not in slack.sockets)
        slack.dm(ana, "Where is my order?")
        assert "5001" in wait_until(lambda: slack.replies_to(ana))[0]["text"]


def test_what_was_written_while_we_were_away_is_answered_once(slack, make_service, db, ana):
    ben = slack.add_user("U0BEN", "ben@example.org")
    with wiring.running(make_service(**slack.env), ["worker", "slack"]):
        slack.dm(ana, "Hello")
        wait_until(lambda: slack.replies_to(ana) and key_values.get(db, socket_mode.HEARD))
    slack.write(ana, "D0ANA", "Where is my order?")
    slack.write(ben, "C0GENERAL", f"<@{BOT}> hello")
    slack.write(ana, "C0GENERAL", "Lunch, anyone?")

    with wiring.running(make_service(**slack.env), ["worker", "slack"]):
        wait_until(lambda: slack.replies_to(ben) and not db.value("SELECT count(*) FROM jobs"))

    assert (len(slack.replies_to(ana)), len(slack.replies_to(ben))) == (2, 1)


def test_a_reply_in_an_old_thread_of_a_direct_message_is_fetched_too(slack, make_service, db, ana):
    first = slack.write(ana, "D0ANA", "Hello", ts="1600000000.000100")
    slack.write(ana, "D0ANA", "Where is my order?", thread_ts=first["ts"])
    db.transact(lambda tx: jobs.add(tx, socket_mode.CATCH_UP, {"since": 1_700_000_000, "channel": "D0ANA"}))

    worker.drain(db, make_service(**slack.env).pools)

    assert db.tuples("SELECT text FROM messages WHERE role = 'customer'") == [("Where is my order?",)]


def test_a_deaf_connection_raises_an_alarm_and_is_tried_again(slack, make_service, db):
    slack.down = True
    service = make_service(**slack.env)
    watch = next(chore.run for chore in service.chores if chore.name == "slack-socket")

    with wiring.running(service, ["slack"]):
        wait_until(lambda: any(channel.failing for channel in health.channels(db)))
        db.transact(lambda tx: tx.run("UPDATE channel_health SET good_at = now() - INTERVAL '10 minutes'"))
        watch()
        assert ["Socket Mode has not worked" in alert.text for alert in team.standing_alerts(db)] == [True]

        slack.down = False
        wait_until(lambda: slack.sockets and not any(channel.failing for channel in health.channels(db)))
        watch()

    assert team.standing_alerts(db) == []
