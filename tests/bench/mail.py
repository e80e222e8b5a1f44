"""Reading time from 1 KB to 10 MB, intake over SMTP, and the time from a mail's 250 to its reply."""

import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from channels.email import mime, originals, reading
from tests.bench import load
from tests.support.mailbox import SUPPORT, Mailbox, compose

CUSTOMERS = 3000
LINE = "The kettle in order 5001 came on 12 May with a cracked lid, and the box was wet.\n"


def sized(kind, size):
    mail, lines = compose(LINE), size // len(LINE)
    if kind == "text":
        mail.set_content(LINE * lines)
    elif kind == "quotes":
        mail.set_content(f"{LINE}\nOn 5 Jan 2027, at 09:12, Shop <{SUPPORT}> wrote:\n" + f"> {LINE}" * lines)
    elif kind == "html":
        mail.set_content(f"<div>{LINE}</div>" * lines, subtype="html")
    else:
        mail.add_attachment(random.Random(0).randbytes(size * 3 // 4), "image", "jpeg", filename="lid.jpg")
    return mail.as_bytes()


def reading_ms(raw):
    """Processor time for all that intake does before the database."""
    repeats, began = max(1, 200_000 // len(raw)), time.process_time()
    for _ in range(repeats):
        parsed = mime.parse(raw)
        originals.mask(parsed)
        reading.understand(parsed)
        mime.uploads(parsed)
    return (time.process_time() - began) * 1000 / repeats


def request(customer):
    chance = random.Random(customer)
    facts = {"number": 1000000 + customer * 3, "delivered": 1000001 + customer * 3, "days": chance.randint(2, 29)}
    text = chance.choice(load.REQUESTS).format(place=chance.choice(load.PLACES), **facts)
    return compose(f"Hello,\n\n{text}\n\nKind regards,\nAna\n", f"c{customer}@example.org", "A question")


def latency(mailbox, customers):
    times = []
    for customer in customers:
        count = len(mailbox.mails)
        mailbox.deliver(request(customer))
        accepted = time.perf_counter()
        while len(mailbox.mails) == count:
            assert time.perf_counter() - accepted < 60, "no reply came"
            time.sleep(0.002)
        times.append((time.perf_counter() - accepted) * 1000)
    return {"p50_ms": statistics.median(times), "p95_ms": statistics.quantiles(times, n=20)[-1]}


def intake(mailbox, customers, clients=4):
    """Each mail comes on a connection of its own, as from separate senders."""
    mails = [(request(customer).as_bytes(), f"c{customer}@example.org") for customer in customers]
    began = time.perf_counter()
    with ThreadPoolExecutor(clients) as threads:
        list(threads.map(lambda mail: mailbox.deliver(*mail), mails))
    return {"mails": len(mails), "clients": clients, "mails_per_s": len(mails) / (time.perf_counter() - began)}


def memory(mailbox, server, customers):
    """What mails of 20 MB, one after another, add to the process at its peak and for good."""
    before = load.memory_mb(server)
    Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")  # forgets the peak so far
    for customer in customers:
        mail, count = request(customer), len(mailbox.mails)
        mail.add_attachment(random.Random(customer).randbytes(20 * 10**6 * 57 // 78), "image", "jpeg", filename="a.jpg")
        mailbox.deliver(mail)
        mailbox.wait(count + 1)
    return {"before_mb": before, "peak_mb": load.memory_mb(server, "VmHWM"), "after_mb": load.memory_mb(server)}


def main():
    for kind in ("text", "quotes", "html", "attachment"):
        sizes = {"1kb": 10**3, "100kb": 10**5, "1mb": 10**6, "10mb": 10**7}
        load.report(
            "mail reading", kind=kind, **{f"{name}_ms": reading_ms(sized(kind, n)) for name, n in sizes.items()}
        )
    with load.sample_shop() as shop, Mailbox() as mailbox:
        load.populate(shop, 0, CUSTOMERS)
        with load.serving(shop, **mailbox.env) as server:
            latency(mailbox, range(10))
            load.report("mail accepted to reply sent", **latency(mailbox, range(10, 160)))
            load.report("mail of 20 MB", **memory(mailbox, server, range(160, 165)))
            load.report("mail intake", serve="all roles", **intake(mailbox, range(200, 1000)))
        with load.serving(shop, "--role", "mail", **mailbox.env):
            load.report("mail intake", serve="--role mail", **intake(mailbox, range(1000, 2500)))


if __name__ == "__main__":
    main()
