"""The console's operations, as Slack offers them."""

from uuid import uuid4

import pytest

from core import policy, team
from core.actions import ledger
from core.conversations import inbox, messages, outside, saved_replies, spam
from core.conversations.attachments import Upload
from core.conversations.desk import reply
from tests.support import builders
from tests.support.slack import APPROVER, COLLEAGUE

TORN = "The apron from order 5001 arrived torn. Please refund it."


def test_resolve_first_shows_what_the_customer_has_added(desk):
    card = desk.escalation()
    desk.click(card, "claim")
    desk.say("The lid has cut my thumb")

    form = desk.click(card, "resolve")
    assert "cut my thumb" in form.words and desk.case().state == "owned"
    desk.say("It is still bleeding")
    again = desk.submit(form)["view"]

    assert "still bleeding" in again.words and desk.case().state == "owned"
    assert desk.submit(again) == {} and desk.case().state == "resolved"


def test_a_case_is_tagged_noted_and_assigned_to_someone_on_the_team(desk, slack, ana):
    card = desk.escalation()

    desk.submit(desk.click(card, "tags"), tags="Courier, trade")
    desk.submit(desk.click(card, "tags"), tags="trade")
    desk.submit(desk.click(card, "note"), text="Rang the depot")
    assert set(desk.submit(desk.click(card, "assign"), to=ana)["errors"]) == {"to"}
    desk.submit(desk.click(card, "assign"), to=COLLEAGUE)

    assert (desk.case().tags, desk.case().owner) == (("trade",), COLLEAGUE) and "trade" in card.words
    note, nudge = slack.posted(thread=card)
    assert "Rang the depot" in note.words and nudge["text"] == f"<@{COLLEAGUE}> This case was assigned to you."
    assert "Rang the depot" in desk.command("messages DEPOT").words


def test_a_saved_reply_is_filled_in_before_it_is_sent(desk, db):
    builders.add_order(db, name="Ana Ruiz")
    saved = saved_replies.SavedReply(id=uuid4(), title="Checking", text="{first_name}, I am checking order {order}.")
    db.transact(lambda tx: saved_replies.save(tx, saved))

    desk.submit(desk.submit(desk.click(desk.escalation(), "saved_reply"), reply=str(saved.id))["view"])

    assert messages.of_case(db, desk.case().id)[-1].text == "Ana, I am checking order 5001."


def test_an_approval_shows_the_offer_that_was_accepted_and_the_photo(desk, slack, db):
    builders.add_order(db, items=(("Linen apron", 1, "240.00"),))
    photo = Upload(name="tear.png", media_type="image/png", content=b"photo")
    db.transact(lambda tx: inbox.receive(tx, builders.incoming(TORN), [photo]))
    desk.work()
    offer = messages.of_case(db, desk.case().id)[-1]

    desk.say("Yes please")

    [card] = slack.cards("approve")
    assert all(line in card.words for line in offer.prompt.splitlines()) and "tear.png" in card.words
    assert [(file["content"], file["thread_ts"]) for file in slack.files.values()] == [(b"photo", card["ts"])]


def test_an_edited_offer_is_kept_only_on_purpose(desk, slack, db):
    builders.add_order(db)
    db.transact(lambda tx: policy.change(tx, "test", draft_only=True))
    draft = desk.say(TORN).reply
    form = desk.click(slack.posted(thread=slack.posted()[0])[-1], "edit_draft")
    text = draft.text.replace("$24.00", "the full $24.00")

    assert "Choose what a yes should do" in desk.submit(form, text=text)["errors"]["offer"]
    assert desk.submit(form, text=text, offer="keep") == {}
    desk.say("Yes please")

    assert [action.amount for action in ledger.on_order(db, "5001")] == [24]


@pytest.mark.parametrize("typed", ["10234", "#10234", "uk10234", "UK-10234"])
def test_an_order_is_found_without_its_prefix(desk, db, typed):
    builders.add_order(db, "UK10234")
    builders.add_order(db, "UK110234", "bo@example.org")
    assert "Order UK10234" in desk.command(f"order {typed}").words


@pytest.mark.parametrize("fault", ["lost", "hang_up"])
@pytest.mark.parametrize("earlier", [0, 1])
def test_a_staff_reply_of_unknown_fate_is_in_the_thread_once_though_slack_hides_it(desk, slack, db, fault, earlier):
    card = desk.escalation()
    desk.click(card, "claim", APPROVER)
    for _ in range(earlier):
        desk.say("Are you there?")
    slack.fail("chat.postMessage", fault)

    db.transact(lambda tx: reply(tx, desk.case().id, builders.COLLEAGUE, "It ships on Friday."))
    desk.work()

    assert ["on Friday" in post.words for post in slack.posted(thread=card)] == [False] * earlier + [True]
    assert team.standing_alerts(db) == []


def test_a_thread_post_that_a_colleagues_words_hide_is_reported_and_not_repeated(desk, slack, db, monkeypatch):
    card, post = desk.escalation(), slack._chat_postMessage

    def post_and_be_answered(**arguments):
        answer = post(**arguments)
        slack.write(APPROVER, card["channel"], "I will look", thread_ts=card["ts"])
        return answer

    desk.click(card, "claim", APPROVER)
    monkeypatch.setattr(slack, "_chat_postMessage", post_and_be_answered)
    slack.fail("chat.postMessage", "hang_up")

    desk.say("Are you there?")

    assert sum("Are you there?" in post.words for post in slack.posted(thread=card)) == 1
    assert ["did not confirm" in alert.text for alert in team.standing_alerts(db)] == [True]


def test_spam_closes_the_case_and_lists_its_messages(desk, db):
    card = desk.escalation()
    desk.click(card, "spam")
    assert "Moved to Spam" in card.words and [each.case_id for each in spam.listed(db, 10)] == [desk.case().id]


@pytest.mark.parametrize(("choice", "copied"), [("all", ["sam@example.net"]), ("customer", None)])
def test_a_reply_can_go_to_those_in_copy(desk, db, choice, copied):
    card = desk.escalation()
    said = builders.incoming("Sam is in copy.", handle=desk.case().handle, route={"copied": ["sam@example.net"]})
    db.transact(lambda tx: outside.for_a_person(tx, said, (), "human"))
    form = desk.click(card, "reply")
    assert "sam@example.net" in form.words
    desk.submit(form, text="Hello both", copy=choice)
    assert messages.of_case(db, desk.case().id)[-1].route.get("cc") == copied
