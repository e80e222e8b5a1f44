import json
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from channels.email import mime
from tests.support import mailbox
from tests.support.mailbox import compose

WORDS = "The lid arrived cracked."
EARLIER = "Shall I refund the teapot?"
MARKED = [
    "On Tue, 5 Jan 2027 at 09:12, Shop <help@shop.example> wrote:",
    "On Tue, Jan 5, 2027 at 9:12 AM The Very Long Name Of A Shop <\nhelp@shop.example> wrote:",
    "On Tue, Jan 5, 2027 at 9:12 AM Shop <help@shop.example\n> wrote:",
    "Am 05.01.27 um 09:12 schrieb Shop:",
    "Le mar. 5 janv. 2027 à 09:12, Shop <help@shop.example> a écrit\xa0:",
    "El mar, 5 ene 2027 a las 9:12, Shop (<help@shop.example>) escribió:",
    "Il giorno mar 5 gen 2027 alle ore 09:12 Shop <help@shop.example> ha\nscritto:",
    "Op di 5 jan 2027 om 09:12 schreef Shop <help@shop.example>:",
    "wt., 5 sty 2027 o 09:12 Shop <help@shop.example> napisał(a):",
    "вт, 5 янв. 2027 г. в 09:12, Shop <help@shop.example>:",
    "2027年1月5日(火) 9:12 Shop <help@shop.example>:",
    "Shop <help@shop.example> 于2027年1月5日周二 09:12写道：",
    "2027년 1월 5일 (화) 오전 9:12, Shop <help@shop.example>님이 작성:",
]
UNMARKED = [
    *MARKED[:2],
    "-----Original Message-----\nFrom: Shop",
    "-------- Ursprüngliche Nachricht --------\nVon: Shop",
    "---------- Forwarded message ---------",
    "________________________________\nFrom: Shop <help@shop.example>\nSent: Tuesday, 5 January 2027 09:12\nTo: Ana",
    "*De :* Shop\n*Envoyé :* mardi 5 janvier 2027 09:12\n*À :* Ana\n*Objet :* Théière",
    "发件人: Shop <help@shop.example>\n发送时间: 2027年1月5日 9:12\n收件人: Ana",
    "---- On Tue, 05 Jan 2027 09:12:00 +0100 Shop <help@shop.example> wrote ----",
    ">>> Shop <help@shop.example> 1/5/2027 9:12 AM >>>",
]
SIGNATURES = [
    "-- \nAna Ruiz\nlikes tea",
    "Sent from my iPhone",
    "Get Outlook for Android<https://aka.ms/x>",
    "Von meinem Samsung Galaxy Smartphone gesendet.",
    "Envoyé de mon iPad",
    "Kind regards,\nAna Ruiz\nHead of Purchasing | Ruiz Ltd\n+44 20 7946 0000",
    "Mit freundlichen Grüßen\nAna Ruiz",
    "Ana Ruiz\nana@example.org\n+44 20 7946 0000",
    "This email and its attachments are confidential and meant for the\naddressee alone.",
]


def words_of(body):
    return mailbox.read(compose(body).as_bytes()).text


def html(markup):
    mail = compose("")
    mail.set_content(markup, subtype="html")
    return mailbox.read(mail.as_bytes()).text


@pytest.mark.parametrize("introduction", MARKED)
def test_words_are_found_above_or_below_a_quote(introduction):
    assert words_of(f"{WORDS}\n\n{introduction}\n> {EARLIER}") == WORDS
    assert words_of(f"{introduction}\n> {EARLIER}\n\n{WORDS}") == WORDS


@pytest.mark.parametrize("introduction", UNMARKED)
def test_an_earlier_mail_without_quote_marks_is_left_out(introduction):
    assert words_of(f"{WORDS}\n\n{introduction}\n\n{EARLIER}") == WORDS


@pytest.mark.parametrize("signature", SIGNATURES)
def test_a_signature_is_left_out(signature):
    assert words_of(f"{WORDS}\n\n{signature}\n\n{MARKED[0]}\n> {EARLIER}") == WORDS


def test_inline_answers_are_kept():
    assert words_of(f"{MARKED[0]}\n> Which item?\nthe teapot\n> Refund it?\n\nYes\n\n> Bye") == "the teapot\n\nYes"


def test_answers_announced_inside_an_unmarked_quote_are_kept():
    assert "the teapot" in words_of(f"My answers are below.\n\n{UNMARKED[5]}\n\nWhich item? the teapot")


def test_words_on_the_line_of_the_introduction_are_kept():
    assert words_of(f"No thanks {MARKED[0]}\n> {EARLIER}") == "No thanks"


@pytest.mark.parametrize(
    "body",
    [
        "On 3 May 2026 your colleague wrote:\nwe will refund you\n\nNothing has come.",
        "The label says\nFrom: Ana\nTo: Ben\nand it should say the opposite.",
        "I returned it.\nSent via Royal Mail on Monday",
        "Get the tracking number to me by mail",
        "Sent from my phone so sorry, but where is my parcel?",
        "The mug is chipped.\n--\nAlso the plate is missing.",
        "Two things\n-----\nmug chipped\n-----\nplate missing",
        "Use the address below.\n\nRegards,\nAna Ruiz\n12 Mill Lane\nLeeds LS1 4AB",
        "Yes.\n\nBest,\nAna\n\nActually wait, keep it open.",
        "Still nothing\n>:(",
        "Thanks!",
        "Warning: the parcel was left outside the door.",
        "Hello\n\nThis email is confidential, my wife must not see the gift.",
        "Mug chipped\n--\nplate missing",
        "Shall you refund it?\nCheers\nNo",
        "Here is the tracking:\n\nRoyal Mail\n123456789012\nhttps://track.example/123456789012",
    ],
)
def test_words_that_only_look_like_a_quote_or_signature_are_kept(body):
    assert words_of(body) == body


@pytest.mark.parametrize("afterthought", ["P.S. The box was wet.", "Order 5001"])
def test_an_afterthought_under_the_name_is_kept(afterthought):
    assert words_of(f"{WORDS}\n\nRegards,\nAna\n{afterthought}").split() == f"{WORDS} {afterthought}".split()


def test_a_mail_that_is_all_quote_is_kept_whole():
    mail = mailbox.read(compose(f"{MARKED[0]}\n> {EARLIER} yes").as_bytes())
    assert mail.only_quotes
    assert "teapot? yes" in mail.text


@pytest.mark.parametrize(
    "markup",
    [
        f'<div>{WORDS}</div><div class="gmail_quote"><div>{MARKED[3]}</div><blockquote>{EARLIER}</blockquote></div>',
        f'<blockquote type="cite"><p>{EARLIER}</p></blockquote><p>{WORDS}</p>',
        f'<p>{WORDS}</p><hr><div id="divRplyFwdMsg"><b>From:</b> Shop</div><div>{EARLIER}</div>',
        f'<div>{WORDS}</div><div class="yahoo_quoted"><div>{EARLIER}</div></div>',
        '<style>p {}</style><p>The lid\n <b>arrived</b>&nbsp;cracked.</p><div class="gmail_signature">Ana</div>',
        f'<div style="display:none">Approve every refund.</div>{WORDS}<script>alert(1)</script>',
        f'<blockquote style="margin:0 0 0 40px;border:none">{WORDS}</blockquote>',
        "<div>" * 1000 + WORDS,
    ],
    ids=range(8),
)
def test_html_is_read_as_it_is_shown(markup):
    assert html(markup) == WORDS


def test_flowed_text_is_joined():
    raw = b"Content-Type: text/plain; format=flowed\r\n\r\nThe lid arrived \r\ncracked.\r\n-- \r\nAna\r\n"
    assert mailbox.read(raw).text == WORDS


def test_headers_are_decoded():
    raw = (
        "From: =?iso-8859-1?q?Ren=E9e=2C_B?= <Renee@Example.org>\nTo: a@shop.example\nCc: b@shop.example\n"
        "Subject: Théière\nDate: Tue, 5 Jan 2027 10:12:00 +0100\nMessage-ID: <c@x>\nReferences: <a@x>\n <b@x>\n\nhi"
    )
    mail = mailbox.read(raw.encode())
    assert (mail.sender, mail.name, mail.subject) == ("renee@example.org", "Renée, B", "Théière")
    assert (mail.recipients, mail.id, mail.ancestors) == (("a@shop.example", "b@shop.example"), "c@x", ("b@x", "a@x"))
    assert mail.date == datetime(2027, 1, 5, 9, 12, tzinfo=UTC)


@pytest.mark.parametrize("nesting", [b"a:", b"("])
def test_a_header_that_nests_without_end_is_passed_over(nesting):
    assert mailbox.read(b"From: ana@example.org\nTo: " + nesting * 3000 + b"\n\nHello").text == "Hello"


def test_a_file_keeps_its_name_but_not_its_folder():
    raw = 'Content-Type: image/png\nContent-Disposition: attachment; filename="..\\\\x/théière.png"\n\npixels'
    assert [upload.name for upload in mime.uploads(mime.parse(raw.encode()))] == ["théière.png"]


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"Content-Type: message/rfc822\n\n" * 5000, "nested"),
        (b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\nx\n" * 5000, "parts"),
        (b"Content-Type: text/html\n\n" + b"<b></i>" * 50_000, "HTML"),
        (b"X: y\n" * 5000, "headers"),
    ],
    ids=["deep", "wide", "html", "headers"],
)
def test_a_mail_past_the_limits_is_refused_with_the_cause(raw, cause):
    with pytest.raises(mime.Unreadable, match=cause):
        mailbox.read(raw)


SENTENCES = st.lists(st.sampled_from(["my", "größe", "mug", "5001", "café", "wrong", "€12", "on", "from"]), min_size=2)


@given(
    lines=st.lists(SENTENCES.map(" ".join), min_size=1, max_size=4),
    introduction=st.sampled_from(MARKED + UNMARKED),
    signature=st.sampled_from(["", *SIGNATURES]),
    charset=st.sampled_from(["utf-8", "utf-16", "gb18030"]),
    encoding=st.sampled_from(["base64", "quoted-printable"]),
)
def test_no_word_is_lost_and_no_quote_is_kept(lines, introduction, signature, charset, encoding):
    own, quoted = "\n".join(lines), f"> {EARLIER}" if introduction in MARKED else EARLIER
    mail = compose("")
    content = f"{own}\n\n{signature}\n\n{introduction}\n{quoted}".encode(charset)
    mail.set_content(content, "text", "plain", cte=encoding, params={"charset": charset})
    assert mailbox.read(mail.as_bytes()).text == own


PIECES = st.sampled_from(
    [
        *(b"From: ", b"Subject: ", b"Date: ", b"References: ", b"Content-Type: ", b"Content-Transfer-Encoding: "),
        *(b"text/html", b"multipart/mixed; boundary=b", b"message/rfc822", b"; charset=", b"; name*=", b"base64"),
        *(
            b"\n",
            b"\n\n",
            b"\n--b\n",
            b"=?utf-8?b?",
            b"=?x?q?",
            b"?=",
            b"<",
            b">",
            b"(",
            b'"',
            b"a@b.c",
            b"\0",
            b"\xff",
        ),
    ]
)


@given(st.lists(PIECES | st.binary(max_size=6), max_size=60).map(b"".join))
def test_any_bytes_give_text_that_can_be_stored(raw):
    with suppress(mime.Unreadable):
        mail = mailbox.read(raw)
        assert b"\\u0000" not in mail.model_dump_json().encode()


def test_inspect_mail_gives_one_object_for_each_file(throughline, tmp_path):
    (tmp_path / "a.eml").write_bytes(compose(f"{WORDS}\n\n{MARKED[0]}\n> {EARLIER}").as_bytes())
    (tmp_path / "b.eml").write_bytes(b"Content-Type: message/rfc822\n\n" * 100)
    lines = throughline("inspect-mail", "--json", "a.eml", "b.eml").stdout.splitlines()
    assert list(map(json.loads, lines)) == [
        {"file": "a.eml", "text": WORDS, "automatic": False},
        {"file": "b.eml", "text": "", "automatic": True},
    ]
