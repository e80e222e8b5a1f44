"""What goes to the spam list before the agent reads it."""

import pytest

from core import identities
from core.conversations import cases, desk, spam
from core.customers import privacy
from core.errors import Refused
from core.shops import orders
from core.shops.orders import ShopDown
from tests.support import builders
from tests.support.builders import COLLEAGUE
from tests.support.mailbox import answer, compose

ANA = "ana@example.org"
MARKED = {"X_Spam_Flag": "YES"}


def listed(shop):
    return [message.remark for message in spam.listed(shop.db, 10)]


@pytest.mark.parametrize(
    "fields",
    [
        {"X_Spam_Status": "Yes, score=9.1 required=5.0"},
        {"X_Spamd_Result": "default: True [16.20 / 15.00];"},
        {"X_Forefront_Antispam_Report": "CIP:192.0.2.1;CTRY:US;SCL:6;SFV:SPM;"},
        {"X_Gm_Spam": "1"},
        {"X_Spam_Flag": "NO", "x_spam_flag": "YES"},
        {"subject": "***SPAM*** Hello"},
        {"List_Unsubscribe": "<https://news.example/stop>", "sender": "no-reply@news.example"},
    ],
    ids=str,
)
def test_marked_and_bulk_mail_is_listed_with_no_reply_alert_or_case(shop, fields):
    assert shop.exchange(compose("Hello", **fields)) is None
    assert (len(listed(shop)), shop.alerts(), cases.queue(shop.db)) == (1, "", [])


@pytest.mark.parametrize(
    "fields",
    [
        {"X_Spam_Status": "No, score=1.0 tests=BAYES_00"},
        {"X_Forefront_Antispam_Report": "SCL:1;SFV:NSPM;"},
        {"subject": "Re: [SPAM] Your order"},
    ],
    ids=str,
)
def test_what_the_filter_let_through_is_answered(shop, fields):
    assert shop.exchange(compose("Hello", **fields))


@pytest.mark.parametrize("group", [{"List_Post": "<mailto:team@shop.example>"}, {"Precedence": "list"}])
def test_mail_through_a_group_that_is_not_configured_raises_an_alert(shop, group):
    shop.take(compose("Hello", **group, List_Unsubscribe="<mailto:x@shop.example>"))
    assert listed(shop) == [] and "mailing list" in shop.alerts()


def test_an_answer_to_our_own_reply_is_not_spam(shop):
    assert shop.take(answer(shop.exchange(compose("Hello")), "Do you sell aprons?", **MARKED)).state == "waiting"


@pytest.mark.parametrize("is_down", [False, True])
def test_a_connected_shop_is_asked_whether_the_sender_has_an_order(shop, is_down):
    def live_orders(db, address, numbers):
        if is_down:
            raise ShopDown("no answer")
        db.transact(lambda tx: orders.save(tx, builders.order(email=address)))

    shop.intake.live_orders = live_orders
    assert shop.take(compose("Hello", **MARKED)).state == "waiting"


def test_a_blocked_sender_is_listed_until_they_order_and_cannot_be_blocked_after(shop):
    shop.exchange(compose("Hello"))
    shop.db.transact(lambda tx: spam.block(tx, ANA, COLLEAGUE))
    assert shop.exchange(compose("Hello again")) is None and listed(shop) == ["its sender is blocked"]
    builders.add_order(shop.db)
    assert shop.exchange(compose("Where is my order?"))
    with pytest.raises(Refused, match="has an order"):
        shop.db.transact(lambda tx: spam.block(tx, ANA, COLLEAGUE))


def test_a_released_mail_waits_for_a_person_who_answers_in_its_thread(shop):
    held = shop.take(mail := compose("Do you sell aprons?", **MARKED))
    shop.db.transact(lambda tx: spam.block(tx, ANA, COLLEAGUE))
    case = shop.db.transact(lambda tx: spam.release(tx, held.id, COLLEAGUE))
    shop.work()
    assert (cases.queue(shop.db), listed(shop), spam.blocked(shop.db, 10), shop.mailbox.mails) == ([case], [], [], [])
    shop.db.transact(lambda tx: desk.reply(tx, case.id, COLLEAGUE, "We do."))
    shop.work()
    assert shop.mailbox.mails[0]["In-Reply-To"] == mail["Message-ID"]


def test_erasure_removes_a_block(shop):
    shop.take(compose("Hello", **MARKED))
    shop.db.transact(lambda tx: spam.block(tx, ANA, COLLEAGUE))
    shop.db.transact(lambda tx: privacy.erase(tx, identities.find(tx, f"email:{ANA}").id, "test"))
    assert spam.blocked(shop.db, 10) == []
