"""The seeded fault run: `python -m tests.bench.refund_faults [--shop NAME] [--requests N] [--seed N] [--remedies]`."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from bot import service
from tests.bench import load
from tests.support.shops.desk import STAND_INS
from tests.support.shops.fault_run import Run
from tests.support.shops.own_api import OwnApiStandIn
from tests.support.shops.remedy_run import RemedyRun
from tests.support.slack import Slack


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--shop", choices=STAND_INS, default="woocommerce")
    parser.add_argument("--requests", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--remedies", action="store_true", help="run the actions other than plain refunds")
    asked, began = parser.parse_args(), time.perf_counter()
    with (
        tempfile.TemporaryDirectory() as home,
        service.opened({"THROUGHLINE_HOME": home}) as installation,
        STAND_INS[asked.shop]() as shop,
        OwnApiStandIn() as own_api,
        Slack() as slack,
    ):
        env = {"DATABASE_URL": installation.database_url, "THROUGHLINE_HOME": home}
        run, shops = (RemedyRun, (shop, own_api)) if asked.remedies else (Run, (shop,))
        result = run(installation.db, env, Path(home), *shops, slack, asked.requests, asked.seed, 2).play()
    load.report("refund faults", **vars(asked), **result, seconds=time.perf_counter() - began)
    sys.exit(any(result["wrong"].values()))


if __name__ == "__main__":
    main()
