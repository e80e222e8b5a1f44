import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Event

import httpx
import pytest
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families

from bot import doctor, web, wiring, worker
from bot.parts import knowledge, operations
from core import health, policy, team
from core.actions import ledger
from core.db import jobs
from tests.support import builders
from tests.support.processes import Server, free_port, wait_until
from tests.support.shops.plain import PlainStandIn

TOKEN = "the-token-of-the-scraper"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def bury(db):
    """A job that has failed for the last time."""
    db.transact(lambda tx: jobs.add(tx, "test", {"text": "Your code is 123456"}))
    [job] = db.transact(lambda tx: jobs.claim(tx, ["test"], 1, timedelta(minutes=1)))
    worker.run(db, worker.WorkerPool("test", {"test": lambda job: 1 / 0}, attempts=1), job)
    return str(job.id)


def samples(response):
    families = text_string_to_metric_families(response.text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def test_doctor_fails_with_a_fix_until_everything_is_in_order(db, throughline, tmp_path):
    done = throughline("doctor", check=False)
    assert done.returncode == 1 and "FAIL  Articles" in done.stdout and "Fix: Without articles" in done.stdout

    (tmp_path / "returns.md").write_text("# Returns\n\nWithin 30 days.")
    throughline("import", "kb", "returns.md")
    throughline("staff", "add", "lea@shop.example", "--role", "lead")
    found = [json.loads(line) for line in throughline("doctor", "--json", check=False).stdout.splitlines()]
    assert {each["subject"] for each in found if not each["ok"]} <= {"Database TLS"}  # which DATABASE_URL may lack
    assert {"Database", "Article search", "Similar cases", "History search"} <= {each["subject"] for each in found}


def test_doctor_reports_dead_letters_and_a_queue_that_nobody_works_on(service):
    bury(service.db)
    service.db.transact(lambda tx: jobs.add(tx, "other", {}, delay=timedelta(hours=-2)))
    failed = {each.subject: each.detail for each in operations.checks(service) if not each.ok}
    assert "2 hours" in failed["Queue"] and failed["Dead letters"] == "1 of kind test."


def test_a_check_that_breaks_stops_no_other(service, monkeypatch):
    monkeypatch.setattr(knowledge, "checks", lambda service: 1 / 0)
    wiring.attach_checks(service)
    found = {each.subject: each for each in doctor.findings(service)}
    assert "ZeroDivisionError" in found["Knowledge"].detail and not found["Knowledge"].ok
    assert "Console" in found


def test_dead_letters_are_listed_without_their_payload_and_a_retry_clears_the_alert(db, throughline):
    first, second = bury(db), bury(db)
    listed = throughline("dead-letters", "list", "--json").stdout
    assert [json.loads(line)["id"] for line in listed.splitlines()] == [second, first]
    assert "ZeroDivisionError" in listed and "123456" not in listed

    throughline("dead-letters", "retry", first)
    assert [alert.key for alert in team.standing_alerts(db)] == [f"dead:{second}"]
    assert first in throughline("dead-letters", "retry", first, check=False).stderr
    throughline("dead-letters", "retry", "--all")
    assert jobs.dead_letters(db) == [] and team.standing_alerts(db) == [] and jobs.is_due(db, ["test"])


def test_metrics_are_off_by_default_and_need_their_token(make_service):
    assert TestClient(web.application(make_service())).get("/metrics").status_code == 404
    client = TestClient(web.application(make_service(METRICS_TOKEN=TOKEN)))
    assert client.get("/metrics").status_code == 401
    assert client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}x"}).status_code == 401


def test_metrics_count_turns_and_show_the_queue_the_team_and_the_channels(make_service, db):
    service = make_service(METRICS_TOKEN=TOKEN)
    service.agent.respond(db, builders.incoming("I want to talk to a person"))
    bury(db)
    db.transact(lambda tx: jobs.add(tx, "late", {}, delay=timedelta(minutes=-2)))
    health.report(db, "Slack", "invalid_auth")
    scraped = samples(TestClient(web.application(service)).get("/metrics", headers=BEARER))
    assert scraped["throughline_turn_seconds_count", "api", "escalated"] == 1
    assert scraped["throughline_turn_seconds_sum", "api", "escalated"] > 0
    assert scraped["throughline_jobs_due", "late"] == scraped["throughline_dead_letters", "test"] == 1
    assert scraped["throughline_job_lag_seconds", "late"] >= 120
    assert scraped[("throughline_waiting_cases",)] == scraped[("throughline_database_up",)] == 1
    assert scraped[("throughline_open_approvals",)] == scraped["throughline_channel_up", "Slack"] == 0


def test_a_worker_serves_its_metrics_and_nothing_of_the_web_role(serve):
    server = serve("--role", "worker", METRICS_TOKEN=TOKEN)
    assert samples(httpx.get(f"{server.url}/metrics", headers=BEARER))[("throughline_database_up",)] == 1
    assert httpx.get(f"{server.url}/console").status_code == httpx.get(f"{server.url}/chat").status_code == 404


def test_a_process_stays_alive_without_its_database_and_finds_it_again(tmp_path):
    env = {"THROUGHLINE_HOME": str(tmp_path), "PORT": str(free_port())}
    server, pid_file = Server(env, tmp_path, "--role", "web").start(), tmp_path / "postgres" / "postmaster.pid"
    try:
        os.kill(int(pid_file.read_text().split()[0]), signal.SIGQUIT)
        wait_until(lambda: not pid_file.exists())
        assert httpx.get(f"{server.url}/livez").status_code == 200
        restarter = Server(env | {"PORT": str(free_port())}, tmp_path, "--role", "worker").start()
        wait_until(lambda: httpx.get(f"{server.url}/healthz", timeout=60).status_code == 200)
        restarter.stop()
    finally:
        server.stop()


@pytest.mark.parametrize("held_at", ["search", "write"], ids=["turn", "job"])
def test_sigterm_finishes_what_is_in_hand(db, serve, held_at):
    reached, release = Event(), Event()
    with PlainStandIn() as shop, ThreadPoolExecutor(1) as customer:
        sale = shop.sell()
        db.transact(lambda tx: policy.change(tx, "lead", trusted_systems=[shop.name]))
        server = serve(**shop.env, API_KEY=TOKEN, SHOP_TIMEOUT_SECONDS="60")
        shop.on_step = lambda step: step == held_at and (reached.set(), release.wait(60))

        def say(text):
            message = {"id": text, "email": sale.email, "text": text}
            return httpx.post(f"{server.url}/api/messages", json=message, headers=BEARER, timeout=60).json()

        offered = customer.submit(say, "The apron in order 5001 arrived torn. Please refund it.")
        if held_at == "write":
            customer.submit(say, "Yes please")
        assert reached.wait(60)
        server.process.terminate()
        wait_until(lambda: not _listens(server))
        release.set()
        assert server.process.wait(60) == 0
    assert offered.result()["outcome"] == "asked"
    assert [action.state for action in ledger.on_order(db, "5001")] == ["done"] * (held_at == "write")


def _listens(server):
    with suppress(httpx.TransportError):
        return httpx.get(f"{server.url}/livez").is_success
    return False
