"""Turns over the chat socket while one `serve` process holds 2,000 open chats, each with a conversation in it."""

import asyncio
import json
import os
import random
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path
from uuid import uuid4

from websockets.asyncio.client import connect

from bot import service as services
from bot.demo import sample
from channels.webchat.visitors import shop_token
from tests.support import builders
from tests.support.chat import SECRET
from tests.support.processes import Server, free_port

SOCKETS = int(sys.argv[1]) if sys.argv[1:] else 2000
TURNS_PER_SECOND, SECONDS = 10, 20
ASKS = ("Where is order {}?", "Has order {} been delivered yet?", "How long do I have to return order {}?")


class Customer:
    def __init__(self, url, number):
        self.url, self.number, self.email = url, str(100_000 + number), f"customer{number}@example.org"

    async def arrive(self):
        self.socket = await connect(f"ws{self.url[4:]}/chat/socket", origin=self.url, proxy=None, open_timeout=120)
        await self.socket.send(json.dumps({"token": shop_token(SECRET, self.email)}))
        while json.loads(await self.socket.recv())["type"] != "view":
            pass

    async def ask(self, wording):
        """Milliseconds from sending a message to having its reply."""
        started = time.perf_counter()
        await self.socket.send(json.dumps({"type": "say", "id": str(uuid4()), "text": wording.format(self.number)}))
        replies = []
        while not replies:
            frame = json.loads(await self.socket.recv())
            replies = [message["id"] for message in frame.get("messages", ()) if message["role"] == "agent"]
        taken = time.perf_counter() - started
        await self.socket.send(json.dumps({"type": "seen", "ids": replies}))
        return taken * 1000


def usage(pid):
    """A process's CPU seconds and resident megabytes, from Linux's /proc."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), int(
        fields[21]
    ) * resource.getpagesize() >> 20


async def measure(server, customers):
    chance, pid, started = random.Random(0), server.process.pid, time.perf_counter()
    await asyncio.gather(*(customer.arrive() for customer in customers))
    connecting = time.perf_counter() - started
    await customers[0].ask(ASKS[0])
    await asyncio.sleep(2)
    before, _ = usage(pid)
    await asyncio.sleep(5)
    idle, _ = usage(pid)
    turns = []
    for customer in chance.sample(customers, min(len(customers), TURNS_PER_SECOND * SECONDS)):
        turns.append(asyncio.create_task(customer.ask(chance.choice(ASKS))))
        await asyncio.sleep(chance.expovariate(TURNS_PER_SECOND))
    times = await asyncio.gather(*turns)
    busy, megabytes = usage(pid)
    still_open = sum(customer.socket.close_code is None for customer in customers)
    await asyncio.gather(*(customer.socket.close() for customer in customers))
    return {
        "open_sockets": still_open,
        "turns": len(times),
        "turns_per_second": TURNS_PER_SECOND,
        "median_ms": round(statistics.median(times), 1),
        "p95_ms": round(statistics.quantiles(times, n=20)[-1], 1),
        "all_connect_seconds": round(connecting, 1),
        "idle_cpu_percent": round((idle - before) / 5 * 100, 1),
        "cpu_ms_per_turn": round((busy - idle) / len(times) * 1000, 1),
        "memory_mb": megabytes,
    }


def prepare(service, customers):
    sample.load(service)
    for customer in customers:
        builders.add_order(service.db, customer.number, customer.email)
        service.agent.respond(service.db, builders.incoming("Hello", customer.email, "chat"))

    def as_if_seen(tx):
        tx.run("UPDATE messages SET state = 'sent' WHERE state = 'queued'")
        tx.run("DELETE FROM jobs")

    service.db.transact(as_if_seen)


def main():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, SOCKETS + 1000), most))
    with tempfile.TemporaryDirectory() as home, services.opened({"THROUGHLINE_HOME": home}) as service:
        # Every socket comes from one address here.
        env = {
            "THROUGHLINE_HOME": home,
            "PORT": str(free_port()),
            "CHAT_SECRET": SECRET,
            "CHAT_IP_PER_MINUTE": "100000",
        }
        server = Server(env, Path(home), command=[sys.executable, "-m", "bot"])
        customers = [Customer(server.url, number) for number in range(SOCKETS)]
        prepare(service, customers)
        server.start()
        try:
            print(json.dumps(asyncio.run(measure(server, customers))))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
