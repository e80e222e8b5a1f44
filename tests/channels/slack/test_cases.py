from datetime import timedelta

import pytest

from core import policy
from core.actions import ledger
from core.conversations import desk as operations
from core.conversations import inbox, messages, outside, promises
from core.conversations.attachments import Upload
from core.learning import flags, saved
from core.records import now
from core.shops import orders
from tests.support import builders
from tests.support.slack import APPROVER, COLLEAGUE

HUMAN = "I want to speak to a human"


def said_by(desk, role):
    return [message for message in messages.timeline(desk.db, desk.case().customer_id) if message.role == role]


def test_the_card_tells_the_story_across_channels(desk, slack, db, ana):
    builders.add_order(db, status="shipped")
    desk.say("Where is my order 5001?")

    desk.dm(ana, HUMAN)

    (card,) = slack.posted()
    for fact in ("app · Customer: Where is my order 5001?", f"Slack · Customer: {HUMAN}", "asked for a person"):
        assert fact in card.words
    assert "Summary" in card.words and "reply_suggested" not in card.buttons and "Linen apron" in card.words
    assert {"claim", "reply", "snooze", "resolve", "hand_back"} <= set(card.buttons)


def test_the_card_and_a_look_up_show_orders_that_only_the_live_shop_had(make_desk, monkeypatch):
    def shop(db, address, numbers):
        return bool(builders.add_order(db, f"for-{address[:3]}", address))

    monkeypatch.setattr("bot.service.Service.live_orders", staticmethod(shop))
    monkeypatch.setattr("channels.slack.workspace.SHOP_PATIENCE", 60)
    desk = make_desk()

    assert "for-ana" in desk.escalation().words and "for-ben" in desk.command("customer ben@example.org").words


def test_a_claim_silences_the_agent_and_new_messages_reach_the_owner_in_the_thread(desk, slack):
    card = desk.escalation()

    desk.click(card, "claim", COLLEAGUE)

    assert desk.say("Where is my order?").text == ""
    (post,) = slack.posted(thread=card)
    assert "Where is my order?" in post.words and post["text"].startswith(f"<@{COLLEAGUE}>")
    assert f"*Claimed* by <@{COLLEAGUE}>" in card.words and slack.posted() == [card]


def test_a_claim_while_the_agent_is_mid_turn_silences_that_reply(desk, slack, monkeypatch):
    card = desk.escalation()
    reader, clicks = desk.service.agent.facilities.reader, ["claim"]
    read, replies = reader.read, said_by(desk, "agent")

    def read_while_someone_clicks(*args):
        if clicks:
            slack.click(card, clicks.pop(), COLLEAGUE)
        return read(*args)

    monkeypatch.setattr(reader, "read", read_while_someone_clicks)

    assert desk.say("Hello, where is my order?").text == ""
    assert said_by(desk, "agent") == replies


def test_the_second_to_claim_is_told_who_has_it_and_may_take_over(desk, slack):
    card = desk.escalation()
    case_id = card.buttons["claim"]
    desk.click(card, "claim", COLLEAGUE)

    desk.click(card, "claim", value=case_id)
    assert slack.told(APPROVER) == ["Colleague has this case already."]

    desk.click(card, "take_over")
    assert desk.case().owner == APPROVER


def test_a_reply_goes_out_once_on_the_customers_channel_and_shows_as_delivered(desk, slack, ana):
    desk.dm(ana, HUMAN)
    card = slack.posted()[0]
    form = desk.click(card, "reply", COLLEAGUE)
    assert "This goes to *Ana Lima* by Slack" in form.words

    for _ in range(2):
        assert desk.submit(form, COLLEAGUE, text="I am here, <!here> & listening") == {}

    assert [reply["text"] for reply in slack.replies_to(ana)[1:]] == [
        "I am here, &lt;!here&gt; &amp; listening\n\n— Colleague"
    ]
    assert ["Delivered" in post.words for post in slack.posted(thread=card)] == [True]


def test_a_reply_that_fails_says_so_in_the_thread(desk, slack):
    card = desk.escalation(channel="email")

    desk.submit(desk.click(card, "reply"), text="Here I am")

    assert "*Not delivered*" in next(post for post in slack.posted(thread=card) if "Here I am" in post.words).words


def test_a_reply_is_held_back_once_if_the_customer_wrote_while_it_was_typed(desk):
    form = desk.click(desk.escalation(), "reply")
    desk.say("Never mind, I found it")

    again = desk.submit(form, text="I will send another")["view"]

    assert said_by(desk, "staff") == [] and "Never mind, I found it" in again.words
    assert desk.submit(again) == {}
    assert [message.text for message in said_by(desk, "staff")] == ["I will send another"]


def test_two_colleagues_do_not_both_answer_unawares(desk):
    card = desk.escalation()
    first, second = desk.click(card, "reply"), desk.click(card, "reply", COLLEAGUE)

    desk.submit(first, text="Mine")

    assert "got there first" in desk.submit(second, COLLEAGUE, text="Also mine")["view"].words
    assert len(said_by(desk, "staff")) == 1


def test_the_suggestion_is_filled_in_only_when_asked_for_and_a_blank_reply_is_refused(desk, db):
    card = desk.escalation()
    builders.add_ready_reply(db, "Hello Ana, what can I do for you?")
    desk.work()

    assert desk.submit(desk.click(card, "reply"), text=" ")["errors"] == {"text": "Write something first."}
    desk.submit(desk.click(card, "reply_suggested"))

    assert said_by(desk, "staff")[0].text == "Hello Ana, what can I do for you?"


def test_a_snoozed_case_calls_its_owner_when_it_wakes(desk, slack, db):
    card = desk.escalation()
    desk.submit(desk.click(card, "snooze", COLLEAGUE), COLLEAGUE, hours="4")
    assert "*Snoozed*" in card.words and desk.case().snoozed_until > now() + timedelta(hours=3)

    db.transact(lambda tx: tx.run("UPDATE cases SET snoozed_until = now()"))
    operations.tidy(db)
    desk.work()

    assert [post["text"] for post in slack.posted(thread=card)] == [f"<@{COLLEAGUE}> The snooze is over."]


def test_a_resolved_case_reopens_in_the_same_thread_and_is_brought_to_notice(desk, slack):
    card = desk.escalation()
    desk.click(card, "resolve")
    assert f"*Resolved* by <@{APPROVER}>" in card.words

    desk.say("Let me talk to a real person again please")

    assert slack.posted() == [card] and "Waiting for a person" in card.words
    loud = [post for post in slack.posted(thread=card) if post.get("reply_broadcast")]
    assert ["needs a person again" in post.words for post in loud] == [True]


def test_after_hand_back_the_agent_answers_again(desk, db):
    builders.add_order(db, status="shipped")
    card = desk.escalation()
    desk.submit(desk.click(card, "reply"), text="Here I am")

    desk.click(card, "hand_back")

    assert "With the assistant" in card.words and "5001" in desk.say("Where is my order?").text


@pytest.mark.parametrize(("person", "refunded"), [(APPROVER, 10), (COLLEAGUE, 0)])
def test_a_refund_from_the_thread_is_made_once_and_only_on_an_approvers_word(desk, slack, db, person, refunded):
    builders.add_order(db)
    builders.add_order(db, "6001", "ben@example.org")
    form = desk.click(desk.escalation(), "start_refund", person)
    assert "6001" not in form.words

    for _ in range(2):
        assert desk.submit(form, person, amount="10", reason="Late again") == {}

    assert len(ledger.on_order(db, "5001")) == 1 and orders.get(db, "5001").refunded == refunded
    assert bool(slack.cards("approve")) == (person == COLLEAGUE)


def test_a_promise_is_recorded_and_shown_but_not_sent(desk, db):
    builders.add_order(db)
    builders.add_order(db, "6001", "ben@example.org")
    card = desk.escalation()
    form, words = desk.click(card, "record_promise"), {"text": "A new apron this week", "kind": "replacement"}

    assert set(desk.submit(form, **words, due="2020-01-01")["errors"]) == {"due"}
    assert set(desk.submit(form, **words, order="6001")["errors"]) == {"order"}
    desk.submit(form, **words, order="#5001")

    made = [p for p in promises.of_customer(db, desk.case().customer_id) if p.made_by == "Approver"]
    assert [(promise.kind, promise.order_number) for promise in made] == [("replacement", "5001")]
    assert "A new apron this week" in card.words and said_by(desk, "staff") == []


@pytest.mark.parametrize("fault", [None, "hang_up"])
def test_photos_go_in_the_thread_once_and_programs_are_only_named(desk, slack, db, fault):
    photo = Upload(name="dent.png", media_type="image/png", content=b"photo")
    program = Upload(name="invoice.exe", media_type="application/octet-stream", content=b"MZ")
    slack.fail("files.completeUploadExternal", fault)
    db.transact(lambda tx: inbox.receive(tx, builders.incoming(HUMAN), [photo, program]))
    desk.work()
    (card,) = slack.posted()

    desk.click(card, "claim")

    assert [(file["content"], file["thread_ts"]) for file in slack.files.values()] == [(b"photo", card["ts"])]
    assert "invoice.exe" in card.words


@pytest.fixture
def draft(desk, slack, db, ana):
    builders.add_order(db, status="shipped")
    db.transact(lambda tx: policy.change(tx, "test", draft_only=True))
    desk.dm(ana, "Where is my order?")
    assert slack.replies_to(ana) == []
    return slack.cards("send_draft")[0]


def test_a_draft_reaches_the_customer_once_when_it_is_sent(desk, slack, ana, draft):
    draft_id = draft.buttons["send_draft"]

    for _ in range(2):
        desk.click(draft, "send_draft", COLLEAGUE, value=draft_id)

    assert ["5001" in reply["text"] for reply in slack.replies_to(ana)] == [True]
    assert "send_draft" not in draft.buttons and "already sent" in slack.told(COLLEAGUE)[0]


def test_an_edited_draft_goes_out_in_the_editors_name(desk, slack, ana, draft):
    form = desk.click(draft, "edit_draft")
    assert "5001" in form.words

    desk.submit(form, text="It is on its way.")

    assert [reply["text"] for reply in slack.replies_to(ana)] == ["It is on its way.\n\n— Approver"]


def test_a_discarded_draft_is_never_sent_and_the_case_still_waits(desk, slack, ana, draft):
    desk.click(draft, "discard_draft")

    assert slack.replies_to(ana) == [] and "Discarded by Approver" in draft.words and desk.case().state == "waiting"


def test_one_click_flags_a_reply_which_can_be_explained_and_kept_as_a_scenario(desk, db, draft):
    form = desk.click(draft, "flag", COLLEAGUE)
    assert [flag.note for flag in flags.latest(db)] == [None]

    desk.click(form, "save_scenario", COLLEAGUE)
    desk.submit(form, COLLEAGUE, note="Wrong carrier")

    assert [flag.note for flag in flags.latest(db)] == ["Wrong carrier"] and saved.get(db, draft.buttons["flag"])


def test_a_held_message_can_be_read_and_released_from_its_alert(desk, slack, db):
    db.transact(lambda tx: inbox.receive(tx, builders.incoming("Hello there"), hold="it looks automatic"))
    desk.work()
    (alert,) = slack.posted()
    assert "Hello there" in desk.click(alert, "history").words

    desk.click(alert, "release")

    assert len(said_by(desk, "agent")) == 1 and "Dealt with" in alert.words


def test_a_colleagues_unproven_mail_is_marked_in_the_cases_thread(desk, slack, db):
    said = builders.incoming("It ships on Monday.", channel="email", proven=False)
    db.transact(lambda tx: outside.replied(tx, said, builders.COLLEAGUE))
    desk.work()
    assert "Sender not proven" in str(slack.posted(thread=slack.posted()[0]))
