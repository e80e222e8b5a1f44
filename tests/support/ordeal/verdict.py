"""What became of every acknowledged message, judged at the far end of each channel and in the shop's books."""

from collections import Counter

from channels.slack import blocks
from core import audit_check
from core.actions import ledger
from core.agent import turns
from core.conversations import cases, messages

PAID = ("refund", "return", "cancel_items")


class Verdict:
    def __init__(self, stage, customers):
        self._stage, self._db = stage, stage.db
        self.counts, self.breaches = Counter(), []
        for customer in customers:
            self._judge_messages(customer)
            self._judge_actions(customer)
        self.counts["held_for_the_shop"] = self._db.value("SELECT count(*) FROM turns WHERE reason = 'shop_down'")
        report = audit_check.verify(self._db)
        self.counts["audit_entries"] = report.entries
        self.counts["dead_letters"] = self._db.value("SELECT count(*) FROM jobs WHERE dead")
        self._require(not report.fault, "audit", report.fault)
        left = self._db.tuples("SELECT kind, error FROM jobs WHERE NOT dead LIMIT 5")
        self._require(not left, "queue never emptied", left)

    def _require(self, holds, rule, detail):
        if not holds:
            self.breaches.append(f"{rule}: {detail}")
        return holds

    def _judge_messages(self, customer):
        times, places, seen = [], {}, _Seen(self._stage, customer)
        for sent in customer.sent:
            self.counts["acknowledged"] += 1
            stored = customer.stored(sent)
            if not self._require(len(stored) == 1, "lost or stored twice", sent):
                continue
            message = stored[0]
            turn = turns.get(self._db, message.turn_id) if message.state == "read" else None
            reply = messages.get(self._db, turn.reply_id) if turn and turn.reply_id else None
            if turn:
                times.append(turn.at)
                self.counts[f"read_by_{turn.trace.usage.path}"] += 1
            if reply and (place := seen.place_of(reply)) is not None:
                places.setdefault(reply.channel, []).append(place)
            self._require(turn is None or turn.reason != "error", "turn failed", sent)
            if reply and seen.place_of(reply) is not None:
                self.counts["answered"] += 1
            elif self._require(self._is_before_a_person(message, reply), "unanswered", (sent, message.state)):
                self.counts["before_a_person"] += 1
        self._require(times == sorted(times), "answered out of order", customer.address)
        self._require(all(each == sorted(each) for each in places.values()), "delivered out of order", customer.address)
        self.counts.update(mails_sent_twice=seen.mails_twice, slack_posts_twice=seen.slack_twice)

    def _is_before_a_person(self, message, reply):
        key = f"undelivered:{reply.id}" if reply else f"held:{message.customer_id}"
        if self._db.value("SELECT 1 FROM alerts WHERE key = %s AND cleared_at IS NULL", [key]):
            return True
        case = cases.get(self._db, message.case_id) if message.case_id and not reply else None
        return case is not None and (case.state == "waiting" or case.with_person)

    def _judge_actions(self, customer):
        """However often it was asked for and approved, the one teapot is paid back or sent again at most once."""
        sale = customer.sale
        actions = ledger.on_order(self._db, sale.number)
        granted = [action for action in actions if action.kind not in ("return", "exchange")]
        done, tasks = sum(action.state == "done" for action in granted), sum(action.is_task for action in granted)
        happened = len(sale.payouts) + len(sale.resent)
        self.counts.update({f"done_{customer.wish}": happened, "actions_left_to_a_person": tasks})
        self._require(happened <= 1, "action repeated", sale.number)
        self._require(done <= happened <= done + tasks, "ledger and shop differ", sale.number)
        self._require(all(action.is_task for action in granted if action.under_way), "action stuck", sale.number)
        self._require(not (sale.resent if customer.wish in PAID else sale.payouts), "not asked for", sale.number)
        self._require(set(sale.payouts) <= {sale.lines[0].price}, "wrong amount", sale.number)


class _Seen:
    """What one customer can read on each channel, in the order in which it came."""

    def __init__(self, stage, customer):
        replica, self._customer = stage.replicas[0], customer
        self._mails = [mail["Message-ID"] for mail in stage.mailbox.to(customer.address)]
        self.mails_twice = len(self._mails) - len(set(self._mails))
        self._ids = {"api": customer.api(replica, "GET", params={"email": customer.address}).json()["messages"]}
        with customer.chatting(replica) as guest:
            self._ids["chat"] = guest.replies
        self._posts = stage.slack.replies_to(customer.user)
        sql = "SELECT count(*) FROM messages WHERE handle = %s AND role = 'agent'"
        self.slack_twice = max(0, len(self._posts) - stage.db.value(sql, [f"slack:{customer.user}"]))
        self._db = stage.db

    def place_of(self, reply):
        if reply.channel == "email":
            copies = self._customer.mail_of(reply.id)
            return self._mails.index(copies[0]["Message-ID"]) if copies else None
        if reply.channel == "slack":
            ts = self._db.value("SELECT ts FROM slack_posts WHERE key = %s", [f"reply:{reply.id}"])
            shown = [post["ts"] == ts and blocks.escape(reply.text, 39_000) in post["text"] for post in self._posts]
        else:
            shown = [line["id"] == str(reply.id) for line in self._ids[reply.channel]]
        return shown.index(True) if any(shown) else None
