"""A shop of any size, a real `serve` on it, and clients that send it messages which no cache has seen."""

import http.client
import json
import random
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from bot import service
from bot.demo import sample
from core.knowledge.embeddings import literal
from tests.support.processes import Server, free_port

API_KEY = "bench-" + "k" * 30
OPENINGS = ["", "Hi, ", "Hello, ", "Hey, ", "Good morning, ", "Sorry to bother you, ", "Quick question: "]
REQUESTS = [
    "my order #{number} never arrived and I wrote to you last week, where is it?",
    "where is order {number}? I placed it {days} days ago",
    "could you send me the tracking details for order {number}?",
    "the kettle in order {delivered} arrived cracked, I would like a refund",
    "I would like to return order {delivered}, I have had it for {days} days",
    "has my refund for order {delivered} been sent yet?",
    "how long does delivery to {place} take?",
    "can I return something that I bought {days} days ago?",
]
PLACES = ["Canada", "Australia", "Germany", "Texas", "Ohio", "Japan", "Ireland", "Norway", "Alaska", "Mexico"]


def report(name, **figures):
    rounded = {key: round(value, 2) if isinstance(value, float) else value for key, value in figures.items()}
    print(json.dumps({"bench": name, **rounded}), flush=True)


@contextmanager
def sample_shop():
    with tempfile.TemporaryDirectory() as home, service.opened({"THROUGHLINE_HOME": home}) as shop:
        sample.load(shop)
        assert shop.agent  # trained before anything is timed
        yield shop


def populate(shop, first, last):
    """Customers first to last-1, each with three orders and a closed case of ten messages, five with vectors."""
    span = {"first": first, "last": last - 1}
    who = "FROM generate_series(%(first)s::int4, %(last)s::int4) c"
    customer, address = "md5('c' || c)::uuid", "'c' || c || '@example.org'"
    vector = literal(shop.embedder.embed(["The parcel was late and I was told to wait."])[0])
    handle, case, message = f"'email:' || {address}", "md5('k' || c)::uuid", "md5(c || 'm' || m)::uuid"
    then = "now() - interval '60 days'"
    statements = [
        f"INSERT INTO customers (id, email, crm, created_at) SELECT {customer}, {address}, '{{}}', now() {who}",
        f"INSERT INTO identities (handle, customer_id, origin_id) SELECT {handle}, {customer}, {customer} {who}",
        f"""INSERT INTO cases (id, customer_id, handle, channel, state, topic, category, priority, checkpoint, summary,
            confirmed, reopenings, repeated, opened_at, updated_at, resolved_at)
            SELECT {case}, {customer}, {handle}, 'import', 'resolved', 'order_status', 'delivery', 0, '{{}}',
            'Asked about a late parcel.', true, 0, false, {then}, {then}, {then} {who}""",
        f"""INSERT INTO messages
            (id, key, customer_id, handle, case_id, channel, role, text, proven, state, route, tokens, at)
            SELECT {message}, 'import:' || c || ' ' || m, {customer}, {handle}, {case}, 'import',
            CASE WHEN m %% 2 = 0 THEN 'customer' ELSE 'staff' END,
            'The parcel was late and the customer was told to wait three more days.', true, 'read', '{{}}', '[]',
            {then} + m * interval '1 minute' {who}, generate_series(0, 9) m""",
        f"""INSERT INTO memories (message_id, customer_id, model, embedding)
            SELECT {message}, {customer}, %(model)s, %(vector)s::vector {who}, generate_series(0, 9, 2) m""",
    ]
    with shop.db.connection() as connection:
        for statement in statements:
            connection.execute(statement, span | {"vector": vector, "model": shop.embedder.name})
        for n, days in enumerate(({"shipped": 2}, {"shipped": 6, "delivered": 3}, {"shipped": 90, "delivered": 87})):
            order = sample.order("1", "A Customer", "-", [["Enamel kettle" if n == 1 else "Steel flask", 1]], 8, **days)
            number = f"(1000000 + c * 3 + {n})::text"
            connection.execute(
                f"""INSERT INTO orders (number, email, placed_at, record) SELECT {number}, {address}, now(),
                %(order)s::jsonb || jsonb_build_object('number', {number}, 'email', {address}) {who}""",
                span | {"order": order.model_dump_json()},
            )
        connection.execute("VACUUM ANALYZE")
        connection.execute("CHECKPOINT")


@contextmanager
def serving(shop, *args, **more):
    """A real `throughline serve`, with the seconds it took to be ready."""
    env = {"DATABASE_URL": shop.database_url, "THROUGHLINE_HOME": shop.env["THROUGHLINE_HOME"], "API_KEY": API_KEY}
    folder = Path(shop.env["THROUGHLINE_HOME"])
    server = Server(env | {"PORT": str(free_port())} | more, folder, *args, command=[sys.executable, "-m", "bot"])
    began = time.perf_counter()
    server.start()
    server.ready_seconds = time.perf_counter() - began
    try:
        yield server
    finally:
        server.stop()


def memory_mb(server, field="VmRSS"):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def message(chance, customers):
    who = chance.randrange(customers)
    facts = {"number": 1000000 + who * 3, "delivered": 1000001 + who * 3, "days": chance.randint(2, 29)}
    text = chance.choice(OPENINGS) + chance.choice(REQUESTS).format(place=chance.choice(PLACES), **facts)
    return {"id": str(uuid4()), "email": f"c{who}@example.org", "text": text}


def turns(servers, customers, count, clients=1):
    """Times `count` turns, shared among clients that each keep one connection."""

    def client(n):
        chance, times = random.Random(f"{n} {count} {time.time()}"), []
        connection = http.client.HTTPConnection("127.0.0.1", int(servers[n % len(servers)].env["PORT"]))
        headers = {"Authorization": f"Bearer {API_KEY}", "Content-Type": "application/json"}
        for _ in range(count // clients):
            body = json.dumps(message(chance, customers)).encode()
            began = time.perf_counter()
            connection.request("POST", "/api/messages", body, headers)
            response = connection.getresponse()
            answer = response.read()
            times.append((time.perf_counter() - began) * 1000)
            assert response.status == 200 and json.loads(answer)["reason"] != "error", answer
        return times

    began = time.perf_counter()
    with ThreadPoolExecutor(clients) as threads:
        times = [each for theirs in threads.map(client, range(clients)) for each in theirs]
    rate = len(times) / (time.perf_counter() - began)
    return {"p50_ms": statistics.median(times), "p95_ms": statistics.quantiles(times, n=20)[-1], "turns_per_s": rate}
