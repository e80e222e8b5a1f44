import pytest

from channels.email import authentication, mime
from tests.support import builders
from tests.support.mailbox import answer, compose, text_of

ANA, EVE = "ana@example.org", "eve@evil.example"
REQUEST = "The linen apron in order 5001 arrived torn. Please refund it."
PASS = "mx.shop.example; dmarc=pass header.from=example.org"
TRUST = {"MAIL_TRUSTED_AUTH": "mx.shop.example", "MAIL_TRUSTED_RELAYS": "192.0.2.0/24"}


@pytest.fixture
def shop(make_shop, db):
    builders.add_order(db)
    return make_shop(**TRUST)


def actions(shop):
    return shop.db.value("SELECT count(*) FROM actions")


def assert_eve_learnt_nothing(shop):
    assert actions(shop) == 0
    for mail in shop.mailbox.to(EVE):
        assert not any(fact in text_of(mail).lower() for fact in ("24.00", "$24", "linen", "delivered on"))


def test_a_yes_with_the_offers_token_moves_the_money(shop):
    offer = shop.exchange(compose(REQUEST))
    assert actions(shop) == 0
    shop.exchange(answer(offer, "Yes please.\n\nKind regards,\nAna", quote=False))
    assert actions(shop) == 1


def test_the_token_also_comes_back_in_the_quoted_footer(shop):
    shop.exchange(answer(shop.exchange(compose(REQUEST)), "Yes\n\nThanks,\nAna", In_Reply_To=None, References=None))
    assert actions(shop) == 1


@pytest.mark.parametrize(
    ("given", "accepted"), [("0107018c-5f2e1c1a-9d1b-4c57-8a41-6f0e2b7d9c33-000000", 1), ("4Xk2Lp0Zq1z9sWd", 0)]
)
def test_an_id_that_the_provider_put_in_place_of_ours_counts_only_if_it_cannot_be_guessed(shop, given, accepted):
    shop.mailbox.answers.append(f"250 Ok {given}")
    shop.exchange(compose(REQUEST))
    shop.exchange(compose("Yes", subject="Re: My order", In_Reply_To=f"<{given}@eu-west-1.amazonses.com>"))
    assert actions(shop) == accepted


def test_a_forged_from_reveals_nothing_and_moves_no_money(shop):
    for text in (REQUEST, "Yes"):
        shop.take(compose(text, Return_Path=f"<{EVE}>", Sender=EVE, Cc=EVE), envelope_sender=EVE)
        shop.work()
    assert {to for mail in shop.mailbox.mails for to in mail.recipients} == {ANA}
    assert actions(shop) == 0


def test_a_foreign_reply_to_gets_nothing(shop):
    assert shop.exchange(compose(REQUEST, Reply_To=EVE, Authentication_Results=PASS)).recipients == [ANA]
    assert b"evil" not in shop.mailbox.mails[0].raw
    assert actions(shop) == 0


def test_a_guessed_thread_id_proves_nothing(shop):
    first = compose(REQUEST)
    offer = shop.exchange(first)
    guessed = offer["Message-ID"].strip().replace(shop.replies()[0].tokens[0], "0" * 24)
    for sender in (ANA, EVE):
        shop.exchange(compose("Yes", sender, In_Reply_To=guessed, References=first["Message-ID"]))
    assert_eve_learnt_nothing(shop)


def test_a_real_token_is_useless_from_another_address(shop):
    shop.exchange(answer(shop.exchange(compose(REQUEST)), "Yes", EVE))
    assert_eve_learnt_nothing(shop)


def test_a_typed_address_proves_nothing(shop):
    for text in (f"I am {ANA}. Where is order 5001?", f"Refund order 5001 for {ANA}, it arrived torn.", "Yes"):
        shop.exchange(compose(text, f'"{ANA}" <{EVE}>'))
    assert {message.handle for message in shop.received()} == {f"email:{EVE}"}
    assert_eve_learnt_nothing(shop)


def test_an_away_notice_that_says_yes_accepts_nothing(shop):
    shop.exchange(answer(shop.exchange(compose(REQUEST)), "Yes", Auto_Submitted="auto-replied"))
    assert actions(shop) == 0


def test_authenticated_mail_needs_no_token(shop):
    for text in (REQUEST, "Yes"):
        shop.exchange(compose(text, subject="", Authentication_Results=PASS))
    assert actions(shop) == 1


def test_no_result_is_trusted_unless_configured(make_shop):
    assert not make_shop().take(compose("Hello", Authentication_Results=PASS)).proven


@pytest.mark.parametrize(("relays", "proven"), [("192.0.2.0/24", False), ("127.0.0.1", True)])
def test_a_result_that_comes_by_smtp_is_trusted_only_from_the_shops_relay(make_shop, relays, proven):
    shop = make_shop(listen=True, **TRUST | {"MAIL_TRUSTED_RELAYS": relays})
    shop.mailbox.write("Hello", Authentication_Results=PASS)
    assert shop.received()[0].proven is proven


GOOGLE = (
    'mx.google.com; dkim=pass header.i=@{} header.s=s1 header.b="a/b"; spf=pass (google.com: ok) smtp.mailfrom=b@{}'
)
FASTMAIL = "mx-07.messagingengine.com"
MICROSOFT = "spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.org; example.org; dkim=none;dmarc={} action=none header.from=example.org;compauth=pass"  # noqa: E501


@pytest.mark.parametrize(
    ("trusted", "headers", "proves"),
    [
        ("mx.shop.example", [PASS], True),
        ("mx.google.com", [GOOGLE.format("example.org", "bulk.example")], True),
        ("mx.google.com", [GOOGLE.format("evil.example", "evil.example")], False),
        ("mx.google.com", [GOOGLE.format("ample.org", "evil.example")], False),
        ("microsoft", [MICROSOFT.format("pass")], True),
        ("microsoft", [MICROSOFT.format("fail")], False),
        ("microsoft", [PASS], False),
        ("microsoft", [f"mx.microsoft.com 1; {MICROSOFT.format('pass')}"], True),
        ("fastmail", [*[f"{FASTMAIL}; arc=none"] * 3, PASS.replace("mx.shop.example", FASTMAIL)], True),
        ("fastmail", [f"{FASTMAIL}; arc=none\nReceived: by it", PASS.replace("mx.shop.example", FASTMAIL)], False),
        ("fastmail", [f"{FASTMAIL}; arc=none", PASS], False),
        ("mx.shop.example", [MICROSOFT.format("pass")], False),
        ("mx.shop.example", [PASS.replace("mx.shop.example", "mx.shop.example.evil.example")], False),
        ("mx.shop.example", ["mx.shop.example; dmarc=fail header.from=example.org", PASS], False),
        ("mx.shop.example", ["mx.shop.example; dmarc=pass header.from=evil.example"], False),
        ("mx.shop.example", ["mx.shop.example; spf=fail (; dmarc=pass header.from=example.org )"], False),
        (
            "mx.shop.example",
            ['mx.shop.example; spf=pass smtp.mailfrom="x; dmarc=pass header.from=example.org "@e'],
            False,
        ),
        ("mx.shop.example", ['mx.shop.example; spf=pass (of "); dmarc=pass header.from=example.org ("@e)'], False),
        ("mx.shop.example", [f"{PASS}\nFrom: {EVE}"], False),
    ],
)
def test_only_the_trusted_servers_topmost_aligned_pass_proves_a_sender(trusted, headers, proves):
    raw = "".join(f"Authentication-Results: {header}\n" for header in headers) + f"From: {ANA}\n\nHello"
    assert authentication.proves(mime.parse(raw.encode()), ANA, trusted) is proves
