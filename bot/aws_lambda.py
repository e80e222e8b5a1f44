"""The AWS Lambda entry point, `bot.aws_lambda.handler`, for HTTP requests and for a schedule.

Lambda freezes the process between invocations, so no work may go on after one has returned.
"""

import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import timedelta
from functools import cache, partial
from typing import Any

from mangum import Mangum
from mangum.types import LambdaContext

from bot import logs, service, web, wiring, worker
from bot.service import Service
from core.db import jobs, key_values

LONGEST_ROUND = 50.0
"""Seconds for which a scheduled invocation takes new work, so that those of a one-minute schedule do not pile up."""
SOON = timedelta(seconds=10)
"""A job that falls due within this is waited for, and not left to the next invocation."""
_lifetime = ExitStack()


def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    installation, adapter = _started()
    if event.get("detail-type") != "Scheduled Event":
        return adapter(event, context)
    # The other half of the time is for finishing what is in hand.
    return {"finished": _catch_up(installation, min(LONGEST_ROUND, context.get_remaining_time_in_millis() / 2000))}


@cache
def _started() -> tuple[Service, Mangum]:
    """In the first invocation, since Lambda allows the import only ten seconds."""
    with ExitStack() as stack:
        installation = stack.enter_context(service.opened())
        installation.is_frozen_between_requests = True
        logs.configure(installation.settings.log_level)
        adapter = Mangum(web.application(wiring.wire(installation)), lifespan="off")
        _lifetime.push(stack.pop_all())
    return installation, adapter


def _catch_up(installation: Service, seconds: float) -> bool:
    """Read the mailbox, and do the chores and jobs that are due. False if the time ran out first."""
    db, deadline = installation.db, time.monotonic() + seconds
    kinds = [kind for pool in installation.pools for kind in pool.handlers]
    lease = timedelta(seconds=installation.settings.job_lease_seconds)
    with worker.working(db, installation.pools, lease, abandon=False) as claimers:
        for poll in installation.polls:
            poll(seconds / 2)
        for chore in installation.chores:
            period = timedelta(seconds=0.9 * chore.seconds)  # a schedule is not exact
            is_due = partial(key_values.due, name=f"chore:{chore.name}", every=period)
            if time.monotonic() < deadline and db.transact(is_due):
                wiring.do(chore)
        return _wait(lambda: not any(each.is_busy for each in claimers) and not jobs.is_due(db, kinds, SOON), deadline)


def _wait(is_idle: Callable[[], bool], deadline: float) -> bool:
    """Idle twice in a row: a job that has just been claimed is for an instant neither due nor running."""
    in_a_row = 0
    while in_a_row < 2 and time.monotonic() < deadline:
        time.sleep(worker.POLL_SECONDS)
        in_a_row = in_a_row + 1 if is_idle() else 0
    return in_a_row == 2
