"""Customers who keep sending a message, to any replica, until one acknowledges it."""

import random
import smtplib
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import httpx
import psycopg
from websockets.exceptions import WebSocketException

from channels.webchat.visitors import shop_token
from core.actions import approvals, ledger
from core.conversations import messages
from core.errors import Refused
from tests.support import builders, chat, mailbox
from tests.support.ordeal.stage import API_KEY
from tests.support.shops import wishes

CHANNELS = ("email", "slack", "api", "chat")
MESSAGES_EACH = 8
PATIENCE_SECONDS = 180
UNACKNOWLEDGED = (OSError, AssertionError, smtplib.SMTPException, httpx.HTTPError, WebSocketException)
WISHES = ("refund", "replace", "exchange", "return", "cancel_items")


@dataclass
class Sent:
    channel: str
    key: str
    """The sender's own id for it."""


class Customer:
    def __init__(self, stage, number, seed, api):
        self.stage, self.chance, self._api = stage, random.Random(f"{seed} {number}"), api
        self.address, self.user = f"buyer{number}@customers.example", f"U0BUYER{number}"
        self.wish, items = WISHES[number % len(WISHES)], (("Teapot", 1, "12.00"), ("Enamel kettle", 1, "60.00"))
        status = "paid" if self.wish == "cancel_items" else "delivered"
        self.sale = stage.shop.sell(str(70000 + number), self.address, items, status=status)
        self.channels = CHANNELS[number % 4], CHANNELS[(number + self.chance.randint(1, 3)) % 4]
        self.sent, self.tries = [], 0
        stage.slack.add_user(self.user, self.address, "Bea Buyer")

    def live(self, take_turn):
        """Asks without waiting, asks for an action, and asks for it again on another channel."""
        first, second = self.channels
        claim = wishes.WISHES[self.wish].format(self.sale.number)
        bursts = [
            (first, [wishes.STATUS.format(self.sale.number), self.chance.choice([*wishes.ANSWERED])]),
            (first, [claim]),
            (first, ["Yes please"]),
            (second, [claim]),
            (second, ["Yes please"]),
            (first, [self.chance.choice(wishes.UNANSWERED), "Thank you"]),
        ]
        last_mail = None
        for channel, texts in bursts:
            for text in texts:
                take_turn()
                self._send(channel, text, last_mail)
            last_mail = self._await_reply() or last_mail
            self.be_served()

    def be_served(self):
        """The team approves all that it can, second claims included. It opens each return, and the parcel comes."""
        with suppress(psycopg.OperationalError):
            for action in ledger.on_order(self.stage.db, self.sale.number):
                steps = [approvals.approve] * (action.state == "proposed")
                steps += [approvals.mark_done, approvals.return_arrived] * (action.kind in ("return", "exchange"))
                for step in steps:
                    with suppress(Refused):
                        self.stage.db.transact(partial(step, action_id=action.id, person=builders.APPROVER))

    def stored(self, sent):
        """The product's record of a message, in a list that should have one member."""
        sql = f"""SELECT {messages.COLUMNS} FROM messages WHERE customer_id IN (
            SELECT customer_id FROM identities WHERE handle = ANY(%(handles)s)) AND role = 'customer' AND (
            key LIKE %(key)s OR id IN (SELECT message_id FROM mails WHERE address = %(to)s AND mail_id LIKE %(id)s))"""
        params = {"handles": [f"email:{self.address}", f"slack:{self.user}"], "to": self.address}
        params |= {"key": f"{sent.channel}:%{sent.key}", "id": f"%{sent.key}%"}
        return self.stage.db.rows(messages.Message, sql, params)

    @contextmanager
    def chatting(self, replica):
        guest = chat.Guest(replica.url, token=shop_token(chat.SECRET, self.address))
        with guest.socket:
            yield guest

    def api(self, replica, method, **options):
        headers = {"Authorization": f"Bearer {API_KEY}"}
        return self._api.request(method, f"{replica.url}/api/messages", headers=headers, **options).raise_for_status()

    def mail_of(self, reply_id):
        """Each copy of a reply that reached the customer's mailbox."""
        mail_id = self.stage.db.value("SELECT mail_id FROM mails WHERE key = %s", [str(reply_id)])
        return [mail for mail in self.stage.mailbox.to(self.address) if mail_id and mail_id in mail["Message-ID"]]

    def _send(self, channel, text, last_mail):
        name = f"{self.sale.number}-{len(self.sent)}"
        key, deliver = getattr(self, f"_by_{channel}")(name, text, last_mail)
        deadline = time.monotonic() + PATIENCE_SECONDS
        for _ in range(2 if self.chance.random() < 0.1 else 1):  # some acknowledgements get lost
            while not self._try(deliver):
                assert time.monotonic() < deadline, f"no replica took message {name} by {channel}"
                time.sleep(0.2)
        self.sent.append(Sent(channel, key))

    def _try(self, deliver):
        self.tries += 1
        with suppress(*UNACKNOWLEDGED):
            deliver(random.choice(self.stage.replicas))
            return True
        return False

    def _by_api(self, name, text, last_mail):
        return name, lambda replica: self.api(replica, "POST", json={"id": name, "email": self.address, "text": text})

    def _by_chat(self, name, text, last_mail):
        def deliver(replica):
            with self.chatting(replica) as guest:
                guest.tell(type="seen", ids=[line["id"] for line in guest.replies])
                assert guest.write(text, id=name)["type"] == "stored"

        return name, deliver

    def _by_slack(self, name, text, last_mail):
        event = self.stage.slack.write(self.user, f"D{self.user[1:]}", text)
        return event["ts"], lambda replica: replica.slack.event(event)

    def _by_email(self, name, text, last_mail):
        mail_id = f"{name}@customers.example"
        if last_mail:
            mail = mailbox.answer(last_mail, text, self.address, Message_ID=f"<{mail_id}>")
        else:
            mail = mailbox.compose(text, self.address, Message_ID=f"<{mail_id}>")
        return mail_id, lambda replica: replica.mailbox.deliver(mail)

    def _await_reply(self):
        """The mail that answers the last message, if that went by mail. One who waits in vain goes on."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(psycopg.OperationalError):
                for message in self.stored(self.sent[-1]):
                    if message.state != "waiting":
                        reply_id = self.stage.db.value("SELECT reply_id FROM turns WHERE id = %s", [message.turn_id])
                        if message.channel != "email" or reply_id is None:
                            return None
                        if copies := self.mail_of(reply_id):
                            return copies[0]
            time.sleep(0.2)
        return None
