from email import message_from_bytes, policy

import pytest

from bot.parts import privacy
from channels.email import records
from core.conversations import attachments
from tests.support.mailbox import SUPPORT, answer, compose

CARD = "4111 1111 1111 1111"
GROUP = {"List_Id": "<care.shop.example>", "Precedence": "list", "to": "care@shop.example"}


def test_a_second_delivery_gets_no_second_reply_whatever_was_added_on_the_way(shop):
    raw = compose("Hello").as_bytes()
    assert shop.exchange(raw)
    assert shop.exchange(b"Received: by another.example\n" + raw.replace(b"\r\n", b"\n")) is None
    assert len(shop.received()) == 1


def test_a_reused_message_id_suppresses_nothing(shop):
    for text, sender in [
        ("Hello", "eve@example.org"),
        ("Hello", "ana@example.org"),
        ("Other words", "ana@example.org"),
    ]:
        shop.take(compose(text, sender, Message_ID="<same@example.org>"))
    assert len(shop.received()) == 3


def test_erased_mail_does_not_come_back(shop):
    mail = compose("Hello")
    shop.exchange(mail)
    privacy.erase(shop.service, shop.received()[0].customer_id, "lead")
    assert shop.take(mail) is None
    assert shop.db.value("SELECT count(*) FROM mails") == 0


def test_the_original_and_its_files_are_kept(shop):
    mail = compose("See the photo.\n\n> earlier words")
    mail.add_attachment(b"\x89PNG\0\xff", "image", "png", filename="lid.png")
    raw = mail.as_bytes()
    message = shop.take(raw)
    (file,) = attachments.of_messages(shop.db, [message.id])
    assert (message.text, file.name, attachments.content(shop.db, file.id)) == (
        "See the photo.",
        "lid.png",
        b"\x89PNG\0\xff",
    )
    assert records.original(shop.db, message.id) == raw


@pytest.mark.parametrize("encoding", ["8bit", "base64", "quoted-printable"])
def test_card_numbers_are_masked_everywhere_in_the_original(shop, encoding):
    mail = compose("", subject=f"Carte é {CARD}")
    mail.set_content(f"{'é' * 11} {CARD}", cte=encoding)
    mail.add_alternative("<p><b>4111</b>&nbsp;1111 <i>1111</i> 1111</p>", subtype="html", cte=encoding)
    mail.add_attachment(CARD, filename="card.txt", cte=encoding)
    mail.add_attachment(compose(CARD))
    mail.add_attachment(b"pixels", "image", "png", filename="lid.png")
    message = shop.take(mail)
    kept = message_from_bytes(records.original(shop.db, message.id), policy=policy.default)
    texts = [part.get_content() for part in kept.walk() if part.get_content_maintype() == "text"]
    files = [attachments.content(shop.db, file.id) for file in attachments.of_messages(shop.db, [message.id])]
    assert len(texts) == 4
    assert all("****" in text and "4111" not in text for text in [*texts, kept["Subject"], message.text])
    assert b"pixels" in files
    assert "4111 " not in f"{files} {message.route} {message.subject}"


def test_the_subject_is_part_of_the_first_request_only(shop):
    reply = shop.exchange(compose("Sent from my iPhone", subject="Cancel my order"))
    shop.take(answer(reply, "Keep it after all."))
    shop.take(answer(reply, "See above.", subject="Where is order 5002?"))
    assert [message.subject for message in shop.received()] == ["Cancel my order", None, "Where is order 5002?"]
    assert shop.received()[0].text == ""


def test_a_thread_is_found_by_any_of_its_references(shop):
    first = compose("Hello")
    shop.take(first)
    shop.take(compose("More", In_Reply_To="<unknown@x>", References=f"<a@x> {first['Message-ID']} <unknown@x>"))
    assert len({message.route["thread"] for message in shop.received()}) == 1


def test_a_part_of_an_id_or_another_sender_joins_no_thread(shop):
    shop.take(compose("Hello", Message_ID="<1234@example.org>"))
    shop.take(compose("More", In_Reply_To="<234@example.org>"))
    shop.take(compose("More", "eve@example.org", In_Reply_To="<1234@example.org>"))
    assert len({message.route["thread"] for message in shop.received()}) == 3


def test_a_reply_that_is_all_quote_goes_to_a_person(shop):
    assert shop.exchange(answer(shop.exchange(compose("Hello")), "")) is None
    assert "no new words" in shop.alerts()


def test_a_contact_form_is_filed_under_the_typed_address_unproven(make_shop):
    shop = make_shop(MAIL_FORM_SENDERS="no-reply@forms.example", MAIL_TRUSTED_AUTH="mx", MAIL_TRUSTED_RELAYS="::1")
    body = "You have a new message.\n\nName:\nAna\n\nOrder number:\n5001\n\nBody:\nWhere is my parcel?"
    headers = {
        "Reply_To": "Ana <ana@example.org>",
        "Authentication_Results": "mx; dmarc=pass header.from=forms.example",
    }
    reply = shop.exchange(compose(body, "no-reply@forms.example", "New message", **headers))
    (message,) = shop.received()
    assert (message.handle, message.proven) == ("email:ana@example.org", False)
    assert message.text == "Order number:\n5001\n\nWhere is my parcel?"
    assert reply.recipients == ["ana@example.org"]


@pytest.mark.parametrize(
    "author", [{}, {"sender": "'Ana' via Care <care@shop.example>", "X_Original_From": "Ana <ana@example.org>"}]
)
def test_the_shops_own_group_is_no_mailing_list(make_shop, author):
    shop = make_shop(MAIL_ALIASES="care@shop.example")
    assert shop.exchange(compose("Hello", **GROUP | author)).recipients == ["ana@example.org"]


def test_another_group_is(shop):
    assert shop.exchange(compose("Hello", **GROUP)) is None


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"From: ana@example.org\n" + b"Content-Type: message/rfc822\n\n" * 100, "could not be read"),
        (b"\0\xff\xfe", "no sender"),
        (b"From: ana@example.org\n\n", "empty"),
        (compose("Hello", SUPPORT, Reply_To="ana@example.org").as_bytes(), "MAIL_FORM_SENDERS"),
    ],
    ids=["nested", "noise", "empty", "unlisted form"],
)
def test_what_cannot_be_answered_is_kept_and_shown(shop, raw, cause):
    assert shop.exchange(raw) is None
    assert records.original(shop.db, shop.received()[0].id) == raw
    assert cause in shop.alerts()


def test_mail_over_the_limit_that_cannot_wait_is_held(make_shop):
    shop = make_shop(MAIL_PER_SENDER_PER_HOUR="1")
    assert [shop.take(compose(text)).state for text in ("One", "Two")] == ["waiting", "held"]


@pytest.mark.parametrize("in_reply", [False, True])
def test_a_photo_needs_neither_words_nor_a_subject(shop, in_reply):
    mail = answer(shop.exchange(compose("Hello")), "") if in_reply else compose("", subject=None)
    mail.add_attachment(b"\x89PNG\0\xff", "image", "png", filename="lid.png")
    message = shop.take(mail)
    assert (message.text, message.state, len(attachments.of_messages(shop.db, [message.id]))) == ("", "waiting", 1)
