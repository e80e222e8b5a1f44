"""A member of staff at the console, over real HTTP, and a case for them to work on."""

import html
import re
from decimal import Decimal
from uuid import uuid4

import httpx
from playwright.sync_api import expect

from core import staff
from core.actions import ledger
from core.actions.autonomy import Verdict
from core.conversations import cases, inbox, messages, outside
from core.records import now
from core.shops import amounts
from core.shops.actions import Proposal
from tests.support import builders

PHONE = {"width": 360, "height": 740}
NAMES = {"agent": "Ada Agent", "approver": "Abe Approver", "lead": "Lea Lead"}


class Staffer:
    """Keeps cookies and sends the forms' token, as a browser would."""

    def __init__(self, url):
        self.http = httpx.Client(base_url=f"{url}/console", follow_redirects=True, trust_env=False, timeout=60)
        self.back = "/console/queue"

    def get(self, path, **params):
        response = self.http.get(path, params=params or None)
        if token := re.search(
            r'name="csrf" value="([^"]+)"><input type="hidden" name="back" value="([^"]+)"', response.text
        ):
            self.csrf, self.back = token[1], html.unescape(token[2])
        return response

    def read(self, path, **params):
        response = self.get(path, **params)
        assert response.status_code == 200, words(response)
        return words(response)

    def post(self, path, **fields):
        return self.http.post(path, data={"csrf": self.csrf, "back": self.back} | fields)

    def do(self, path, **fields):
        response = self.post(path, **fields)
        assert response.status_code == 200, words(response)
        return words(response)

    def enter(self, link):
        self.get(link)
        landed = self.post(link)
        self.get(str(landed.url))
        return landed


def words(response):
    """What a page says, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def invite(db, url, role, landing=None, name=None):
    mailbox = name.split()[0].lower() if name else role
    return staff.invite(db, url, f"{mailbox}@shop.example", name or NAMES[role], role, landing)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def notice(page, text):
    expect(page.locator(".toast")).to_contain_text(text)


def refresh(page):
    """What a page does by itself every few seconds."""
    page.evaluate("() => live.refresh()")


def writes(db, case, text):
    """The customer adds to a case that the team has."""
    incoming = builders.incoming(text, handle=case.handle, channel=case.channel)
    db.transact(lambda tx: outside.for_a_person(tx, incoming, (), "human"))


def said(db, case, role):
    return [message.text for message in messages.of_case(db, case.id) if message.role == role]


def waiting_case(
    db, text="Please let me talk to a person.", email="ana@example.org", uploads=(), priority=10, **fields
):
    def add(tx):
        message = inbox.receive(tx, builders.incoming(text, email, **{"name": "Ana Ruiz"} | fields), uploads)
        case = cases.Case(
            id=uuid4(),
            customer_id=message.customer_id,
            handle=message.handle,
            channel=message.channel,
            state="waiting",
            reason="human",
            priority=priority,
            opened_at=now(),
            updated_at=now(),
            escalated_at=now(),
        )
        cases.save(tx, case, None)
        messages.save(tx, message.but(case_id=case.id, state="read"))
        return case

    return db.transact(add)


def proposed_refund(db, case, number="5001", price="120.00"):
    order = builders.add_order(db, number, case.handle.partition(":")[2], items=(("Copper kettle", 1, price),))
    proposal = Proposal(
        kind="refund",
        order_number=number,
        amount=Decimal(price),
        currency="USD",
        lines=amounts.whole(order),
        cause="damaged",
    )
    action = ledger.entry(proposal, Verdict("propose_only", "order_limit"), case.customer_id, case.id)
    db.transact(lambda tx: ledger.add(tx, action))
    return action
