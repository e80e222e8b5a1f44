"""`import orders` on files of growing size: its time, and its peak memory."""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bot import service
from tests.bench import load
from tests.support.processes import process_env

COLUMNS = ["Name", "Email", "Financial Status", "Fulfillment Status", "Fulfilled at", "Currency", "Shipping", "Total"]
COLUMNS += ["Refunded Amount", "Created at", "Lineitem quantity", "Lineitem name", "Lineitem price"]
UNUSED = [f"Other {n}" for n in range(66)]  # Shopify's export has 79 columns


def orders(count):
    chance = random.Random(1)
    for number in range(count):
        items = [
            {"name": f"Item {chance.randrange(900)}-{n}", "quantity": chance.randint(1, 3), "price": f"{n + 9}.50"}
            for n in range(chance.randint(1, 3))
        ]
        at = time.strftime("%Y-%m-%d %H:%M:%S -0500", time.gmtime(1_750_000_000 + 300 * number))
        total = f"{sum(item['quantity'] * float(item['price']) for item in items) + 5:.2f}"
        yield str(number + 1000), f"c{chance.randrange(count)}@example.org", total, at, items


def write_csv(file, count):
    writer = csv.writer(file)
    writer.writerow(COLUMNS + UNUSED)
    for number, email, total, at, items in orders(count):
        for n, item in enumerate(items):
            facts = [""] * 7 if n else ["paid", "fulfilled", at, "USD", "5.00", total, "0.00"]
            writer.writerow(
                [f"#{number}", email, *facts, at, item["quantity"], item["name"], item["price"]] + [""] * 66
            )


def write_jsonl(file, count):
    for number, email, total, at, items in orders(count):
        facts = {"number": number, "email": email, "status": "paid", "currency": "USD", "total": total}
        print(json.dumps(facts | {"items": items, "placed_at": at.replace(" -", "-")}), file=file)


def measure(url, path):
    call, began = [sys.executable, "-m", "bot", "import", "orders", path], time.perf_counter()
    with subprocess.Popen(call, env=process_env({"DATABASE_URL": url}), stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    seconds, cpu = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
    return {"seconds": seconds, "cpu_seconds": cpu, "peak_mb": usage.ru_maxrss / 1024}


def main():
    with tempfile.TemporaryDirectory() as home, service.opened({"THROUGHLINE_HOME": home}) as shop:
        for form, write in (("csv", write_csv), ("jsonl", write_jsonl)):
            for count in (10_000, 100_000):
                with (path := Path(home, f"orders.{form}")).open("w", newline="") as file:
                    write(file, count)
                shop.db.transact(lambda tx: tx.run("TRUNCATE orders"))
                figures = measure(shop.database_url, path)
                assert shop.db.value("SELECT count(*) FROM orders") == count
                load.report("import orders", form=form, orders=count, file_mb=path.stat().st_size / 2**20, **figures)
        load.report("import orders again", form=form, orders=count, **measure(shop.database_url, path))


if __name__ == "__main__":
    main()
