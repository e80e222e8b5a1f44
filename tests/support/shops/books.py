"""What every stand-in shop shares: its own books, a loopback server, and ways to misbehave."""

import json
import time
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import RLock, Thread
from urllib.parse import parse_qsl, urlsplit

from tests.support.builders import days_ago

LATE_SECONDS = 3.5
_ids = count(100_001)


@dataclass
class Line:
    name: str
    quantity: int
    price: Decimal
    discount: Decimal = Decimal(0)
    tax: Decimal = Decimal(0)
    cancelled: int = 0
    id: int = field(default_factory=_ids.__next__)

    @property
    def sku(self):
        return f"SKU-{self.id}"

    @property
    def variants(self):
        """The id, SKU and name of what was bought, and of the product's other size."""
        return [(10 * self.id, self.sku, "Small"), (10 * self.id + 1, f"{self.sku}-L", "Large")]

    @property
    def paid(self):
        return self.price * self.quantity - self.discount + self.tax


@dataclass
class Refund:
    amount: Decimal
    note: str = ""
    status: str = "paid"  # or pending, or failed
    at: datetime = field(default_factory=lambda: days_ago(0))
    id: int = field(default_factory=_ids.__next__)


@dataclass
class Return:
    note: str
    units: dict
    arrived: bool = False
    exchange: dict | None = None
    processed: Counter = field(default_factory=Counter)
    released: bool = False
    refunds: list = field(default_factory=list)
    id: int = field(default_factory=_ids.__next__)


@dataclass
class Sale:
    number: str
    email: str
    lines: list
    status: str = "delivered"
    currency: str = "USD"
    shipping: Decimal = Decimal(0)
    placed_at: datetime = field(default_factory=lambda: days_ago(6))
    street: str = "4 Mill Lane"
    gateway: str = "card"  # or cash
    unpaid: bool = False
    refunds: list = field(default_factory=list)
    returns: list = field(default_factory=list)
    parcels: list = field(default_factory=list)
    """Of a split order: each parcel's units by position, and whether it has been delivered."""
    resent: list = field(default_factory=list)
    """For each parcel sent at no charge, its units by SKU."""
    note: str = ""
    id: int = field(default_factory=_ids.__next__)

    @property
    def total(self):
        return sum(line.paid for line in self.lines) + self.shipping

    @property
    def payouts(self):
        return [refund.amount for refund in self.refunds if refund.status != "failed"]

    @property
    def left(self):
        return self.total - sum(self.payouts)

    @property
    def sent(self):
        whole = {n: line.quantity - line.cancelled for n, line in enumerate(self.lines)}
        return self.parcels or (
            [(whole, self.status == "delivered")] if self.status in ("shipped", "delivered") else []
        )

    def unsent(self, line):
        return line.quantity - sum(units.get(self.lines.index(line), 0) for units, _ in self.sent)

    def line(self, line_id):
        return next(line for line in self.lines if str(line.id) == str(line_id).rpartition("/")[2])

    def refund_in_admin(self, amount):
        self.refunds.append(Refund(Decimal(amount)))


@dataclass
class Call:
    method: str
    path: str
    query: dict
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class StandIn:
    """`faults` holds what goes wrong with the next writes:

    429 and 503 come before the shop acts, as does "lost". "paid, no answer", "paid, late" and "paid, 502"
    come after.
    """

    scheme = "http"

    def __init__(self):
        self.sales, self.calls, self.writes, self.faults = {}, [], [], deque()
        self.down, self.read_only, self.new_refunds = False, False, "paid"
        self.products = []
        self.sold_out, self.dearer = set(), set()
        self.on_step = lambda step: None
        self._lock = RLock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.shop = self
        self.url = f"{self.scheme}://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def sell(self, number="5001", email="ana@example.org", items=(("Linen apron", 1, "24.00"),), **fields):
        """An item is a name, a quantity and a price, and then perhaps the line's discount and tax."""
        lines = [Line(name, quantity, *map(Decimal, prices)) for name, quantity, *prices in items]
        with self._lock:
            self.sales[number] = Sale(number, email, lines, **fields)
        return self.sales[number]

    def by_id(self, sale_id):
        return next((sale for sale in self.sales.values() if str(sale.id) == str(sale_id)), None)

    def pay(self, sale, amount, note):
        sale.refunds.append(Refund(Decimal(amount), note, self.new_refunds))
        return sale.refunds[-1]

    def variant(self, variant_id):
        """The sale whose line has this variant, the line, and the variant's SKU."""
        wanted = int(str(variant_id).rpartition("/")[2])
        found = (
            (s, n, sku) for s in list(self.sales.values()) for n in s.lines for v, sku, _ in n.variants if v == wanted
        )
        return next(found)

    def resend(self, units, note):
        """A new order at no charge. `units` is by variant id."""
        found = [(*self.variant(variant), count) for variant, count in units.items()]
        first = found[0][0]
        first.resent.append({sku: count for _, _, sku, count in found})
        items = [(line.name, count, "0") for _, line, _, count in found]
        return self.sell(f"R{next(_ids)}", first.email, items, status="paid", note=note)

    def next_fault(self, step):
        return self.faults.popleft() if step == "write" and self.faults else None

    def finish_jobs(self):
        """Let whatever the shop does in the background come to its end."""

    def throttled(self):
        return 429, {"error": "Too many requests"}

    def serve(self, call):
        """The status and body, or None to hang up."""
        step = self.step_of(call)
        self.calls.append(call)
        self.writes += [call] * (step == "write")
        self.on_step(step)
        fault = 503 if self.down else self.next_fault(step)
        if fault in (429, 503, "lost"):
            return self.throttled() if fault == 429 else (503, "<h1>Unavailable</h1>") if fault == 503 else None
        with self._lock:
            answer = self.answer(call)
        if step == "write":
            self.on_step("written")
        if fault == "paid, late":
            time.sleep(LATE_SECONDS)
        return {"paid, no answer": None, "paid, 502": (502, "<h1>Bad gateway</h1>")}.get(fault, answer)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        with suppress(OSError):  # a client that was killed
            raise


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        length, url = int(self.headers.get("Content-Length", 0)), urlsplit(self.path)
        body = self.rfile.read(length)
        call = Call(self.command, url.path, dict(parse_qsl(url.query)), self.headers, body)
        answer = self.server.shop.serve(call) if len(body) == length else None
        if answer is None:
            self.close_connection = True
            return
        status, content = answer
        text = (content if isinstance(content, str) else json.dumps(content, default=str)).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        if status == 302:
            self.send_header("Location", "/moved")
        if status == 429:
            self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(text)
        if self.server.shop.step_of(call) == "write":
            self.server.shop.on_step("answered")

    do_POST = do_PUT = do_GET

    def log_message(self, *_):
        pass
