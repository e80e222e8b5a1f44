import json
import subprocess
import sys

from tests.support.processes import process_env

PROGRAM = """
import logging, threading, warnings
import httpx, psycopg, structlog
from bot import logs

logs.configure({level!r})
log, private = structlog.get_logger(), "?".join(["ana@example.org", "token=hunter2"])
{steps}
"""


def logged(steps, level="debug"):
    program = PROGRAM.format(steps=steps, level=level)
    done = subprocess.run([sys.executable, "-c", program], env=process_env({}), capture_output=True, text=True)
    assert "ana@" not in done.stderr and "hunter2" not in done.stderr and not done.stdout
    return [json.loads(line) for line in done.stderr.splitlines()]


def test_a_librarys_record_keeps_its_own_words_and_loses_what_was_put_into_them():
    template, interpolated, warning = logged("""
logging.getLogger("uvicorn.error").error("Cannot reach %s", private)
logging.getLogger("slack_bolt").warning(f"Cannot reach {private}")
logging.getLogger("httpx").info("HTTP Request: %s", private)
logging.getLogger("psycopg").warning("error ignored terminating %r: %s", "pipeline", "pipeline aborted")
warnings.warn(private)
""")
    assert (template["level"], template["logger"], template["text"]) == ("error", "uvicorn.error", "Cannot reach %s")
    assert interpolated["text"] is None and interpolated["at"].endswith("<module>")
    assert warning["logger"] == "py.warnings"


def test_an_error_is_logged_by_type_code_and_place_with_its_causes():
    [record] = logged("""
try:
    try:
        httpx.Response(503, request=httpx.Request("GET", f"https://shop.example/{private}")).raise_for_status()
    except httpx.HTTPError as error:
        raise RuntimeError("the shop is down") from error
except RuntimeError:
    log.warning("job.failed", exc_info=True)
""")
    ours, cause = record["errors"]
    assert (ours["type"], ours["text"]) == ("RuntimeError", "the shop is down")
    assert (cause["type"], cause["status_code"]) == ("httpx.HTTPStatusError", 503)
    assert cause["stack"][-1].endswith("raise_for_status")


def test_a_thread_that_dies_and_a_crash_are_logged_like_any_error_and_ready_at_any_level():
    steps = """
logs.ready("http://127.0.0.1:8000", ["web"])
thread = threading.Thread(target=int, args=[private])
thread.start()
thread.join()
{}[private]
"""
    assert [record["event"] for record in logged(steps, "error")] == ["ready", "thread.died", "crashed"]
