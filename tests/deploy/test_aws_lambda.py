"""One warm function serves all of these, as it would on AWS."""

import hmac
import json
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from types import SimpleNamespace
from uuid import uuid4

import pytest
import trustme
from psycopg.conninfo import make_conninfo

from channels.slack.app import DEADLINE
from core import identities
from core.actions import ledger
from core.conversations import inbox
from core.db import key_values
from core.shops import practice
from tests.support import builders, console, harness
from tests.support import ledger as actions
from tests.support.aws_lambda import SCHEDULED, Function, http_api, rest_api
from tests.support.dovecot import PASSWORD, PROGRAM, Dovecot
from tests.support.mailbox import SUPPORT, Mailbox, compose, text_of
from tests.support.slack import Slack

URL, SECRET = "https://support.example", "a-long-enough-secret"
KEY = {"Authorization": "Bearer key"}
shapes = pytest.mark.parametrize("shape", [http_api, rest_api])


@pytest.fixture(scope="module")
def aws(_database, database_url, tmp_path_factory):
    db, folder = harness.emptied(_database), tmp_path_factory.mktemp("lambda")
    db.transact(practice.turn_on)
    with ExitStack() as stack:
        slack, mailbox = stack.enter_context(Slack()), stack.enter_context(Mailbox())
        env = slack.env | {"SUPPORT_ADDRESS": SUPPORT, "SMTP_URL": mailbox.env["SMTP_URL"]}
        env |= {"DATABASE_URL": make_conninfo(database_url, application_name="lambda"), "PUBLIC_URL": URL}
        env |= {"THROUGHLINE_HOME": str(folder / "home"), "API_KEY": "key", "CRM_WEBHOOK_SECRET": SECRET}
        dovecot = PROGRAM and stack.enter_context(Dovecot(trustme.CA().issue_cert("127.0.0.1")))
        if dovecot:
            env["IMAP_URL"] = f"imap://support:{PASSWORD}@127.0.0.1:{dovecot.port}"
        function = stack.enter_context(Function(env, folder))
        slack.connect(function.gateway(http_api, URL))
        yield SimpleNamespace(db=db, function=function, slack=slack, mailbox=mailbox, dovecot=dovecot)


def catch_up(aws):
    assert any(aws.function.invoke(SCHEDULED)["finished"] for _ in range(3))


def shopper(db):
    number = str(uuid4().int)[:6]
    return builders.add_order(db, number, f"c{number}@example.org", status="shipped", age=2)


@shapes
def test_the_api_answers_at_once(aws, shape):
    order, api = shopper(aws.db), aws.function.gateway(shape, URL)
    message = {"id": "1", "email": order.email, "text": "Where is my order?"}
    assert api.post("/api/messages", json=message).status_code == 401
    assert order.number in api.post("/api/messages", json=message, headers=KEY).text
    [reply] = api.get("/api/messages", params={"email": order.email}, headers=KEY).json()["messages"]
    assert order.number in reply["text"]


@shapes
def test_a_webhooks_signature_survives_the_gateway(aws, shape):
    email, at = shopper(aws.db).email, int(time.time())
    body = json.dumps({"email": email, "tier": "Größe"}, ensure_ascii=False).encode()
    signature = hmac.new(SECRET.encode(), f"{at}.".encode() + body, "sha256").hexdigest()
    headers = {"Throughline-Signature": f"t={at},v1={signature}"}
    assert aws.function.gateway(shape, URL).post("/webhooks/crm", content=body, headers=headers).status_code == 204
    assert identities.find(aws.db, f"email:{email}").crm.tier == "Größe"


@shapes
def test_a_lead_signs_in_to_the_console(aws, shape):
    lead = console.Staffer(URL)
    lead.http = aws.function.gateway(shape, f"{URL}/console")
    lead.enter(console.invite(aws.db, URL, "lead"))
    assert "Lea Lead" in lead.read("/queue")


def test_a_slow_approval_in_slack_ends_before_the_freeze_and_is_paid_on_the_schedule(aws):
    action = actions.ask(aws.db, builders.add_order(aws.db, items=[("Copper kettle", 1, "200.00")]))
    catch_up(aws)
    with ThreadPoolExecutor(1) as slack:
        with aws.db.rehearsal() as rival:  # holds the press up for longer than Slack waits
            rival.value("SELECT id FROM actions WHERE id = %s FOR UPDATE", [action.id])
            press = slack.submit(aws.slack.click, aws.slack.cards("approve")[-1], "approve")
            assert not wait([press], DEADLINE + 1).done
        press.result()
    assert ledger.get(aws.db, action.id).state == "approved"
    catch_up(aws)
    assert ledger.get(aws.db, action.id).state == "done"


def test_a_slack_message_is_answered_on_the_schedule(aws):
    order = shopper(aws.db)
    aws.slack.dm(user := aws.slack.add_user("U0BEN", order.email), "Where is my order?")
    assert not aws.slack.replies_to(user)
    catch_up(aws)
    [reply] = aws.slack.replies_to(user)
    assert order.number in reply.words


@pytest.mark.skipif(not PROGRAM, reason="Dovecot is not installed")
def test_mail_is_fetched_and_answered_once(aws):
    order = shopper(aws.db)
    catch_up(aws)  # what the mailbox holds at the first visit is old
    aws.dovecot.append("support", compose("Where is my order?", order.email))
    catch_up(aws)
    catch_up(aws)
    [reply] = aws.mailbox.to(order.email)
    assert order.number in text_of(reply)


def test_a_chore_is_done_only_once_in_its_period(aws):
    catch_up(aws)
    first = key_values.get(aws.db, "chore:retention")
    catch_up(aws)
    assert first and key_values.get(aws.db, "chore:retention") == first


def test_what_there_is_no_time_for_is_left_to_the_next_invocation(aws):
    orders = [shopper(aws.db) for _ in range(8)]
    aws.db.transact(lambda tx: [inbox.receive(tx, builders.incoming("Where is my order?", o.email)) for o in orders])
    assert aws.function.invoke(SCHEDULED, seconds=0) == {"finished": False}
    assert not aws.db.value("SELECT count(*) FROM jobs WHERE kind = %s AND claims > 0", [inbox.TURN])
    catch_up(aws)
    replies = "SELECT count(*) FROM messages WHERE role = 'agent' AND handle = %s"
    assert [aws.db.value(replies, [f"email:{order.email}"]) for order in orders] == [1] * 8


def test_connections_that_died_during_a_freeze_are_replaced(aws):
    if aws.db.cockroach:
        pytest.skip("ends sessions in PostgreSQL's way")
    api = aws.function.gateway(http_api, URL)
    assert api.get("/healthz").status_code == 200
    assert aws.db.tuples(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
        "WHERE application_name = 'lambda' AND datname = current_database()"
    )
    order = shopper(aws.db)
    message = {"id": "1", "email": order.email, "text": "Where is my order?"}
    assert order.number in api.post("/api/messages", json=message, headers=KEY).text
