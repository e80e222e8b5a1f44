"""Two web servers with a notifier each, as two processes have, on one database and a real Redis."""

from datetime import timedelta
from threading import Event

import pytest

from bot import service as services
from bot import wiring, worker
from bot.parts import chat
from channels.webchat import feed
from core import limits
from core.conversations import desk
from core.db import database, jobs, relay
from core.errors import Refused
from core.limits import Bucket
from tests.support.builders import COLLEAGUE
from tests.support.chat import Redis
from tests.support.processes import wait_until

ANA = "ana@example.org"
HOUR = timedelta(hours=1)


@pytest.fixture
def redis(stack):
    return stack.enter_context(Redis())


@pytest.fixture
def other_db(database_url, redis, stack):
    other = stack.enter_context(database.connect(database_url))
    stack.enter_context(relay.relaying(other.notifier, redis.url))
    return other


def wait_for_listeners(redis, count=2):
    wait_until(lambda: redis.call("PUBSUB NUMSUB", relay.CHANNEL)[0][1] == count)


def test_a_reply_from_another_process_arrives_without_polling_even_after_redis_restarts(
    redis, other_db, start, guest, case_of, monkeypatch
):
    monkeypatch.setattr(feed, "POLL_SECONDS", 3600)
    ana = guest(start(REDIS_URL=redis.url), ANA)
    ana.ask("Hello")
    case = case_of(ANA)
    for text in ("Before", "After"):
        wait_for_listeners(redis)
        other_db.transact(lambda tx, text=text: desk.reply(tx, case.id, COLLEAGUE, text))
        ana.until(lambda text=text: ana.texts[-1] == text)
        redis.stop()
        redis.start()


def test_while_redis_is_down_the_chat_works_by_polling_and_doctor_says_so(redis, other_db, start, guest, case_of):
    service = start(REDIS_URL=redis.url)
    assert all(finding.ok for finding in chat.checks(service))
    redis.stop()
    ana = guest(service, ANA)
    ana.ask("Hello")
    case = case_of(ANA)
    other_db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, "Polled"))
    ana.until(lambda: ana.texts[-1] == "Polled")
    assert [finding.subject for finding in chat.checks(service) if not finding.ok] == ["Redis"]


def test_a_worker_wakes_for_another_processs_job(redis, other_db, make_service, stack, monkeypatch):
    monkeypatch.setattr(worker, "POLL_SECONDS", 3600)
    service, done = make_service(REDIS_URL=redis.url), Event()
    service.pools[:], service.chores[:] = [worker.WorkerPool("test", {"test": lambda job: done.set()})], []
    stack.enter_context(wiring.running(service, ["worker"]))
    wait_for_listeners(redis)
    other_db.transact(lambda tx: jobs.add(tx, "test", {}))
    assert done.wait(60)


def test_buckets_are_shared_fall_back_and_are_shared_again(redis, monkeypatch):
    monkeypatch.setattr(limits, "REDIS_TIMEOUT", 30)
    monkeypatch.setattr(limits, "REDIS_REST", 0)
    here, there = (Bucket("test", 1, HOUR, redis.url) for _ in range(2))
    assert here.take(ANA) == 0 < there.take(ANA)
    assert b"ana" not in b"".join(redis.call("KEYS", "*"))
    redis.stop()
    assert here.take("ben") == there.take("ben") == 0 < here.take("ben")
    assert here.take(ANA) > 0
    redis.start()
    assert here.take("cy") == 0 < there.take("cy")


@pytest.mark.parametrize(
    "setting", [{"REDIS_URL": "localhost:6379"}, {"CHAT_SECRET": "short"}, {"CHAT_ORIGINS": "shop.example"}]
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(Refused, match=f"^{next(iter(setting))}: "):
        services.settings.load(chat.ChatSettings, setting)
