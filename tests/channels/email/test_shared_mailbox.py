"""What a support address gets besides customers writing to it."""

import random
import struct

import pytest

from bot.parts.shops import read_mail
from channels.email import inspection, mixed_profiles, opening, records
from channels.email.settings import MailSettings
from core import identities, staff
from core.conversations import attachments, cases, desk, messages
from core.customers import privacy
from tests.support import builders
from tests.support.builders import COLLEAGUE
from tests.support.mailbox import SUPPORT, answer, compose, read

ANA, KIM = "ana@example.org", "kim@shop.example"
REQUEST = "The linen apron in order 5001 arrived torn. Please refund it."
TRUST = {"MAIL_TRUSTED_AUTH": "mx", "MAIL_TRUSTED_RELAYS": "192.0.2.0/24"}


@pytest.fixture
def shop(make_shop, db):
    builders.add_order(db)
    db.transact(lambda tx: staff.add(tx, KIM, "Kim", "lead"))
    return make_shop(**TRUST)


def vouched(address):
    return {"Authentication_Results": f"mx; dmarc=pass header.from={address.partition('@')[2]}"}


def case_of(shop, address=ANA):
    return cases.current(shop.db, identities.find(shop.db, f"email:{address}").id)


def story(shop, address=ANA):
    return [(message.role, message.text) for message in messages.of_case(shop.db, case_of(shop, address).id)]


def count(shop, table):
    return shop.db.value(f"SELECT count(*) FROM {table}")


@pytest.mark.parametrize("colleague", [KIM, "packer@shop.example", SUPPORT])
def test_a_colleagues_reply_joins_the_case_ends_the_offer_and_silences_the_agent(shop, colleague):
    offer = shop.exchange(asked := compose(REQUEST, **vouched(ANA)))
    by_hand = answer(asked, "A new one is in the post.", colleague, to=f"depot@carrier.example, {ANA}", Cc=SUPPORT)
    assert shop.exchange(by_hand) is None
    assert shop.exchange(answer(by_hand, "Yes, great!", ANA, to=colleague, Cc=SUPPORT, **vouched(ANA))) is None
    assert story(shop)[2:] == [("staff", "A new one is in the post."), ("customer", "Yes, great!")]
    shop.db.transact(lambda tx: desk.hand_back(tx, case_of(shop).id, COLLEAGUE))
    shop.exchange(answer(offer, "Yes"))
    assert count(shop, "actions") == 0


@pytest.mark.parametrize("proven", [True, False])
def test_only_a_proven_colleague_makes_a_promise(shop, proven):
    words = "We will refund $24 for order 5001 by Friday."
    mail = compose(words, KIM, "Your apron", ANA, Cc=SUPPORT, **vouched(KIM) if proven else {})
    assert [shop.exchange(mail), shop.exchange(mail)] == [None, None]
    assert ([reply.proven for reply in shop.replies()], count(shop, "promises")) == ([proven], int(proven))
    assert case_of(shop).owner == KIM


def test_a_colleagues_reply_counts_though_it_sounds_automatic(shop):
    shop.exchange(asked := compose(REQUEST))
    shop.exchange(answer(asked, "We have received your message, and will post another.", KIM, to=ANA, Cc=SUPPORT))
    assert case_of(shop).owner == KIM


def test_a_colleague_who_writes_to_the_shop_alone_is_answered(shop):
    assert shop.exchange(compose("Hello", KIM)).recipients == [KIM]


def test_a_colleagues_word_to_the_team_about_a_mail_is_a_note_that_takes_the_case(shop):
    shop.exchange(asked := compose(REQUEST))
    assert shop.exchange(answer(asked, "Leave this one to me.", KIM)) is None
    assert (story(shop)[-1], case_of(shop).owner) == (("note", "Leave this one to me."), KIM)


def test_sharing_a_public_providers_domain_makes_nobody_a_colleague(make_shop):
    shop = make_shop(SUPPORT_ADDRESS="pots@gmail.com")
    shop.take(compose("Look at this", "jo@gmail.com", "Re: Pots", "pots@gmail.com", Cc="sam@example.org"))
    assert ([message.handle for message in shop.received()], shop.replies()) == (["email:jo@gmail.com"], [])


@pytest.mark.parametrize("attached", [False, True])
def test_a_forward_opens_a_case_for_its_author_with_the_colleagues_words_as_a_note(shop, attached):
    inline = f"\n\n________\nFrom: Ana Lima <{ANA}>\nSent: 3 May 2026 10:12\nTo: {KIM}\nSubject: Apron\n\n{REQUEST}"
    mail = compose("She is a regular." + ("" if attached else inline), KIM, "FW: Apron")
    if attached:
        mail.add_attachment(compose(REQUEST, subject="Apron", to=KIM))
    assert shop.exchange(mail) is None
    (_, asked), (role, note) = story(shop)
    assert (asked, role, case_of(shop).state) == (REQUEST, "note", "waiting") and note.endswith("She is a regular.")
    shop.db.transact(lambda tx: desk.reply(tx, case_of(shop).id, COLLEAGUE, "On it."))
    shop.work()
    assert [(sent.recipients, sent["Subject"]) for sent in shop.mailbox.mails] == [([ANA], "Re: Apron")]


def test_mail_with_the_shop_only_in_copy_gets_no_reply_and_is_no_consent(shop):
    offer = shop.exchange(compose(REQUEST))
    assert shop.exchange(answer(offer, "Yes please", to="sam@example.net", Cc=SUPPORT)) is None
    assert count(shop, "actions") == 0 and "only in copy" in shop.alerts()


@pytest.mark.parametrize(
    ("subject", "sender", "reason"),
    [
        ("Re: My order - hold off", ANA, "subject_changed"),
        ("Re: My order", "ana@work.example", "other_address"),
        ("AW: [EXTERNAL] Re: My order", ANA, None),
    ],
)
def test_a_yes_under_a_new_subject_or_from_another_address_goes_to_a_person(shop, subject, sender, reason):
    shop.exchange(answer(shop.exchange(compose(REQUEST)), "Yes please", sender, subject=subject))
    assert (count(shop, "actions"), case_of(shop, sender).reason) == (int(not reason), reason)


@pytest.mark.parametrize(("picked", "copied"), [("sam", 1), ("eve", 0)])
def test_people_in_copy_get_only_a_persons_reply(shop, picked, copied):
    assert shop.exchange(compose("Where is my order?", Cc="sam@example.net")).recipients == [ANA]
    copy = [f"{picked}@example.net"]
    shop.db.transact(lambda tx: desk.reply(tx, case_of(shop).id, COLLEAGUE, "It is next door.", copy=copy))
    shop.work()
    assert shop.mailbox.mails[-1].recipients == [ANA, *["sam@example.net"] * copied]


def html(markup, *args, **fields):
    mail = compose("", *args, **fields)
    mail.set_content(markup, subtype="html")
    return mail


WORDS = "Has my apron left yet?"
FORMS = {
    "Shopify": html(
        f"<p>From your store.</p><div><b>Email:</b><pre>{ANA}</pre></div><div><b>Comment:</b><pre>{WORDS}</pre></div>"
        "<p>Change these notices in your settings.</p>",
        "mailer@shopify.com",
        Reply_To=ANA,
    ),
    "Squarespace": html(
        f"<p><b>Email:</b> {ANA}</p><p><b>Message:</b> {WORDS}</p><a href='https://x.example'>Manage them</a>",
        "form-submission@squarespace.info",
    ),
    "Wix": compose(f"Name: Ana\nEmail: {ANA}\nMessage: {WORDS}", "no-reply@crm.wix.com", Reply_To="r+1@wixforms.com"),
    "WordPress": compose(
        f"From: Ana <{ANA}>\n\nMessage Body:\n{WORDS}\n\n-- \nThis e-mail was sent from a contact form on our site",
        "wordpress@shop.example",
    ),
    "as the shop": html(
        f"<table><tr><td>Email</td></tr><tr><td>{ANA}</td></tr></table>"
        f"<table><tr><td>Comment or Message</td></tr><tr><td>{WORDS}</td></tr></table><p>Powered by forms</p>",
        SUPPORT,
    ),
    "a plugin": compose(f"Email: {ANA}\nMessage: {WORDS}", "email@shop.example", X_Mailer="PHPMailer 6.9.1"),
    "the site's owner": compose(f"Name: Ana\nMessage: {WORDS}", "owner@shop.example", Reply_To=ANA),
    "a named service": compose(f"Email: {ANA}\nMessage: {WORDS}", "submissions@forms.example", Reply_To=ANA),
    "another service": compose(f"E-mail: {ANA}\nMessage:\n{WORDS}", "noreply@forms.example", Reply_To=ANA),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_contact_form_is_filed_under_its_author_with_no_setting(shop, form):
    assert shop.exchange(FORMS[form]).recipients == [ANA]
    assert [(said.handle, said.text, said.proven) for said in shop.received()] == [(f"email:{ANA}", WORDS, False)]
    assert read_mail(FORMS[form].as_bytes(), shop.intake.settings).sender == ANA


@pytest.mark.parametrize(
    ("listed", "sender"),
    [(None, "wordpress@shop.example"), ("wordpress@shop.example",) * 2, (None, "orders@shop.example")],
)
def test_the_shops_own_notice_of_an_order_is_answered_to_nobody(make_shop, listed, sender):
    shop = make_shop(MAIL_FORM_SENDERS=listed)
    notice = compose("1 x Apron\nMessage: Happy birthday", sender, "[Pots]: New order #9", Reply_To=ANA)
    assert shop.exchange(notice) is None and identities.find(shop.db, f"email:{ANA}") is None


def test_a_blind_copy_of_what_the_shop_sends_a_customer_is_not_answered(shop):
    assert shop.exchange(compose("Your parcel has left.", "dispatch@shop.example", "On its way", ANA)) is None


def test_forms_that_were_filed_under_their_site_are_named_and_split(make_shop, throughline):
    site, writers = "web@shop.example", ["bo@example.org", "cy@example.org"]
    forms = [compose(f"Hello from {writer[:2]}", site, Reply_To=writer) for writer in writers]
    before = make_shop()
    assert [before.exchange(form).recipients for form in forms] == [[site], [site]]

    shop = make_shop(MAIL_FORM_SENDERS=site)
    assert mixed_profiles.find(shop.db, shop.intake.settings) == [site]
    assert "authors: 2" in throughline("split-profile", site, MAIL_FORM_SENDERS=site).stdout
    assert mixed_profiles.find(shop.db, shop.intake.settings) == []
    assert [shop.exchange(form) for form in forms] == [None, None]
    assert [story(shop, writer) for writer in writers] == [[("customer", f"Hello from {w[:2]}")] for w in writers]

    shop.db.transact(lambda tx: privacy.erase(tx, privacy.find(shop.db, site), "test"))
    shop.db.transact(lambda tx: desk.reply(tx, case_of(shop, writers[0]).id, COLLEAGUE, "Sorry for the wait."))
    shop.work()
    assert shop.mailbox.mails[-1].recipients == writers[:1] and count(shop, "memories") == 3


@pytest.mark.parametrize(
    ("mail", "verdict"),
    [
        (compose("Hello", KIM), "written by a person"),
        (compose("Sorted.", KIM, "Re: Apron", ANA, Cc=SUPPORT), "a colleague's word"),
        (compose(f"From: {ANA}\nSubject: Apron\n\nHello", KIM, "Fwd: Apron"), f"a case for {ANA}"),
        (compose("Hello", X_Spam_Flag="YES"), "spam list"),
        (compose("Hello", "a1@members.ebay.com"), "goes to a person"),
        (FORMS["Wix"], "in a contact form"),
    ],
)
def test_inspection_says_what_intake_would_do(mail, verdict):
    settings = MailSettings(support_address=SUPPORT)
    assert verdict in inspection.verdict(opening.opened(mail.as_bytes(), settings, opening.Arrival()), settings)


def test_a_marketplaces_relay_gets_one_hand_over(shop):
    relay = "abc123@marketplace.amazon.de"
    assert [shop.exchange(compose(text, relay, Precedence="bulk")) for text in ("Where is it?", "Hello?")] == [
        None,
        None,
    ]
    assert [(case.reason, case.handle) for case in cases.queue(shop.db)] == [("marketplace", f"email:{relay}")]


def winmail(*attributes):
    """MS-OXTNEF: a signature and a key, then each attribute's level, id, length, data and checksum."""
    packed = (
        struct.pack("<BII", level, name, len(data)) + data + struct.pack("<H", sum(data) % 2**16)
        for level, name, data in attributes
    )
    return struct.pack("<IH", 0x223E9F78, 1) + b"".join(packed)


def test_the_words_and_files_inside_winmail_dat_are_read_and_a_broken_one_is_kept(shop):
    body, photo = (1, 0x2800C, "Café lid\0".encode("cp1252")), b"\x89PNG\0\xff"
    file = [(2, 0x69002, bytes(14)), (2, 0x18010, b"lid.png\0"), (2, 0x6800F, photo)]
    for packet, text, kept in [(winmail(body, *file), "Café lid", photo), (b"junk", "", b"junk")]:
        mail = compose("")
        mail.add_attachment(packet, "application", "ms-tnef", filename="winmail.dat")
        message = shop.take(mail)
        (stored,) = attachments.of_messages(shop.db, [message.id])
        assert (message.text, attachments.content(shop.db, stored.id)) == (text, kept)


@pytest.mark.parametrize(
    ("label", "codec", "word"), [("iso-8859-8-i", "iso8859-8", "תודה"), ("windows-874", "cp874", "ขอบคุณ")]
)
def test_a_charset_that_only_browsers_name_so_is_decoded(label, codec, word):
    assert read(f"Content-Type: text/plain; charset={label}\n\n{word}".encode(codec)).text == word


def test_a_mail_too_large_for_one_statement_is_stored_whole(shop):
    mail, photos = compose("See these"), random.Random(1).randbytes(17 * 2**20)
    mail.add_attachment(photos, "image", "jpeg", filename="all.jpg")
    message = shop.take(raw := mail.as_bytes())
    (stored,) = attachments.of_messages(shop.db, [message.id])
    assert attachments.content(shop.db, stored.id) == photos and records.original(shop.db, message.id) == raw
