import json

import pytest

from channels.slack import files
from core import identities, team
from core.conversations import attachments, messages
from core.customers import linking
from tests.support import builders
from tests.support.slack import COLLEAGUE
from tests.support.slack_api import CHANNEL


def heard(db, user):
    customer = identities.find(db, f"slack:{user}")
    return [message for message in messages.timeline(db, customer.id) if message.role == "customer"] if customer else []


def test_a_member_is_known_by_their_address_and_told_that_it_is_automated(desk, slack, db, ana):
    builders.add_order(db, status="shipped")

    desk.dm(ana, "Where is my order?")

    (reply,) = slack.replies_to(ana)
    assert "5001" in reply["text"] and reply["text"].endswith("Automated assistant")
    customer = identities.find(db, "slack:U0ANA")
    assert customer.email == "ana@example.org" and messages.timeline(db, customer.id)[-1].state == "sent"


@pytest.mark.parametrize(
    "facts", [{"is_restricted": True}, {"team_id": "T0OTHER"}, {"is_stranger": True}, {"is_email_confirmed": False}]
)
def test_a_guests_or_outsiders_profile_address_proves_nothing(desk, slack, db, facts):
    builders.add_order(db, status="shipped")
    visitor = slack.add_user("U0VISITOR", "ana@example.org", **facts)

    desk.dm(visitor, "Where is my order?")

    assert "5001" not in slack.replies_to(visitor)[0]["text"]
    assert identities.find(db, "slack:U0VISITOR").email is None


def test_a_link_that_staff_undid_is_not_made_again(desk, db, ana):
    desk.dm(ana, "Hello")
    db.transact(lambda tx: linking.unlink(tx, "slack:U0ANA", "staff"))

    desk.dm(ana, "Hello again")

    assert identities.find(db, "slack:U0ANA").email is None


def test_a_mention_is_answered_once_and_in_private(desk, slack, db, ana):
    builders.add_order(db, status="shipped")

    asked = slack.mention(ana, "where is my order?")
    desk.work()

    assert ["5001" in reply["text"] for reply in slack.replies_to(ana)] == [True]
    assert slack.posted("C0GENERAL") == []
    assert [post["text"] for post in slack.posted("C0GENERAL", asked)] == ["I've answered you in a direct message."]


def test_when_the_direct_message_is_refused_the_channel_still_gets_no_details(desk, slack, db, ana):
    builders.add_order(db, status="shipped")
    slack.fail("chat.postMessage", "channel_not_found")

    asked = slack.mention(ana, "where is my order?")
    desk.work()

    assert ["Please send me a direct message" in post["text"] for post in slack.posted("C0GENERAL", asked)] == [True]
    assert "was not delivered" in slack.posted()[0].words


def test_retries_edits_and_bots_cause_no_second_reply(desk, slack, ana):
    event = slack.dm(ana, "Hello")
    slack.event(event)
    desk.work()
    slack.event(event)
    edit = {"subtype": "message_changed", "hidden": True, "message": event | {"text": "Hi"}, "ts": slack.new_ts()}
    slack.event({"type": "message", "channel": event["channel"], "channel_type": "im"} | edit)
    slack.dm(ana, "Posted by an integration", bot_id="B0OTHER")
    slack.event(dict(slack.replies_to(ana)[0], type="message", channel_type="im"))
    desk.work()

    assert len(slack.replies_to(ana)) == 1 and len(heard(desk.db, ana)) == 1


def test_the_team_channel_is_never_a_customer(desk, slack, db):
    card = desk.escalation()
    before = len(messages.timeline(db, desk.case().customer_id))

    slack.mention(COLLEAGUE, "where is my order?", CHANNEL)
    slack.event(slack.write(COLLEAGUE, CHANNEL, "She is trying it on", thread_ts=card["ts"]))
    desk.work()

    assert heard(db, COLLEAGUE) == [] and len(messages.timeline(db, desk.case().customer_id)) == before


def test_an_event_is_stored_before_it_is_acknowledged_even_while_slack_is_down(desk, slack, make_desk, ana):
    slack.down = True
    slack.dm(ana, "Hello")
    assert slack.calls == []

    slack.down = False
    make_desk().work()

    assert len(slack.replies_to(ana)) == 1


def test_an_event_that_cannot_be_stored_is_not_acknowledged(desk, slack, ana, monkeypatch):
    def unreachable(*args, **options):
        raise OSError("the database is away")

    monkeypatch.setattr(desk.db, "transact", unreachable)
    body = {"type": "event_callback", "event": slack.write(ana, "D0ANA", "Hello")}

    assert slack.post_signed(json.dumps(body)).status_code == 500


def test_only_fresh_requests_with_the_right_signature_are_taken(desk, slack, ana):
    body = json.dumps({"type": "event_callback", "event": slack.write(ana, "D0ANA", "Hello")})

    assert slack.post_signed(body, secret="wrong").status_code == 401
    assert slack.post_signed(body, age=400).status_code == 401
    assert [slack.post_signed(bad).status_code for bad in ("{", "[]", " " * 3_000_000)] == [400, 400, 413]
    desk.work()
    assert heard(desk.db, ana) == []
    assert slack.post_signed('{"type": "url_verification", "challenge": "abc"}').json() == {"challenge": "abc"}


def test_slacks_markup_is_read_as_it_was_typed(desk, db, ana):
    desk.dm(
        ana,
        "<mailto:a@b.example|a@b.example>, order <tel:5551234567|5551234567>, R&amp;D &lt;3 <https://x.example/a|this>",
    )

    assert heard(db, ana)[0].text == "a@b.example, order 5551234567, R&D <3 this (https://x.example/a)"


def test_a_question_in_a_thread_is_answered_in_that_thread(desk, slack, ana):
    first = desk.dm(ana, "Hello")

    desk.dm(ana, "Where is my order?", thread_ts=first["ts"])

    assert len(slack.posted("D0ANA", first)) == 1


def test_a_photo_is_kept_also_when_the_event_only_names_it(desk, slack, db, ana):
    photo, other = slack.add_file("dent.png", b"first"), slack.add_file("box.png", b"second")
    withheld = {"id": other["id"], "file_access": "check_file_info"}

    desk.dm(ana, "It came like this", subtype="file_share", files=[photo, withheld])

    kept = attachments.of_messages(db, [heard(db, ana)[0].id])
    assert [attachments.content(db, file.id) for file in kept] == [b"second", b"first"]


def test_the_token_goes_only_to_slack_and_a_file_that_was_not_fetched_is_reported(desk, slack, db, ana):
    with type(slack)() as elsewhere:
        foreign = elsewhere.add_file("a.png", b"fetched with our token")
        moved = slack.add_file("b.png", b"", moved=foreign["url_private"])
        huge = slack.add_file("c.png", b"x", size=files.MAX_BYTES + 1)

        desk.dm(ana, "See these", subtype="file_share", files=[foreign, moved, huge])

    assert attachments.of_messages(db, [heard(db, ana)[0].id]) == []
    assert any("3 file(s)" in alert.text for alert in team.standing_alerts(db))


@pytest.mark.parametrize("fault", ["hang_up", "lost", 500, "internal_error"])
def test_a_reply_with_an_unknown_outcome_is_looked_for_and_arrives_once(desk, slack, ana, fault):
    slack.fail("chat.postMessage", fault)

    desk.dm(ana, "Hello")

    assert len(slack.replies_to(ana)) == 1
    assert "conversations.history" in dict(slack.calls)


def test_a_reply_that_cannot_be_looked_for_is_not_repeated_and_the_team_is_told(desk, slack, ana):
    slack.fail("chat.postMessage", "hang_up")
    slack.fail("conversations.history", "missing_scope")

    desk.dm(ana, "Hello")

    assert len(slack.replies_to(ana)) == 1 and "may not have been delivered" in slack.posted()[0].words


def test_a_pressed_option_is_the_customers_next_message_and_counts_once(desk, slack, db, ana):
    desk.dm(ana, "Hello")
    builders.offer_options(db, "Which one?", "Cups & <saucers>", "Tray")
    desk.work()
    card = slack.replies_to(ana)[-1]
    as_first_shown = type(card)(card)
    assert set(card.buttons) == {"option.0", "option.1"} and "1. Cups" not in json.dumps(card["blocks"])

    slack.click(as_first_shown, "option.1", slack.add_user("U0BEN", "ben@example.org"))
    slack.click(as_first_shown, "option.0", ana)
    slack.click(as_first_shown, "option.1", ana)
    desk.work()

    assert [message.text for message in heard(db, ana)] == ["Hello", "Cups & <saucers>"] and not heard(db, "U0BEN")
    assert not card.buttons and "✓ Cups" in card["text"]


def test_options_do_nothing_once_the_customer_has_written_something_else(desk, slack, db, ana):
    desk.dm(ana, "Hello")
    builders.offer_options(db, "Which one?", "A walnut serving board with two brass handles", "Tray")
    desk.work()
    card = slack.replies_to(ana)[-1]
    as_first_shown = type(card)(card)
    assert "1. A walnut serving board with two brass handles" in json.dumps(card["blocks"])

    desk.dm(ana, "Thanks")
    slack.click(as_first_shown, "option.1", ana)
    desk.work()

    assert [message.text for message in heard(db, ana)] == ["Hello", "Thanks"]
    assert not card.buttons and "2. Tray" in card["text"]


def test_a_photo_needs_no_caption(desk, slack, db, ana):
    desk.dm(ana, "", subtype="file_share", files=[slack.add_file("dent.png", b"pixels")])

    (message,) = heard(db, ana)
    assert (message.state, len(attachments.of_messages(db, [message.id]))) == ("read", 1)
