"""Writes replies and letters, as text and HTML."""

import re
from collections.abc import Sequence
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime
from functools import cache
from itertools import groupby
from uuid import UUID

from jinja2 import Environment, PackageLoader, StrictUndefined

from channels.email import threads
from channels.email.threads import Route
from core import wording
from core.conversations.attachments import Upload
from core.conversations.messages import Message
from core.letters import Letter
from core.records import Record, now

POLICY = policy.default.clone(cte_type="7bit")  # which every server passes


class Shop(Record):
    name: str
    address: str

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2]


def reply_id(message: Message, shop: Shop) -> str:
    return threads.our_id(message.id, shop.domain, next(iter(message.tokens), None))


def reply_subject(message: Message, shop: Shop, language: str | None) -> str:
    if message.route.get("thread") == str(message.id):  # it answers nothing
        return message.subject or shop.name
    topic = threads.topic(Route.model_validate(message.route).subject or message.subject or "")
    return f"Re: {topic}" if topic else wording.say("mail.subject", language, shop=shop.name)


def reply(message: Message, to: str, shop: Shop, language: str | None, files: Sequence[Upload] = ()) -> EmailMessage:
    route = Route.model_validate(message.route)
    mail = _headed(shop, to, reply_subject(message, shop, language), reply_id(message, shop))
    if copies := copies_of(message):
        mail["Cc"] = [Address("", *address.rsplit("@", 1)) for address in copies]
    if route.parent:
        mail.set_raw("In-Reply-To", f"<{route.parent}>")
    if route.references:
        mail.set_raw("References", "\n ".join(f"<{mail_id}>" for mail_id in route.references))
    if route.thread_index:
        mail.set_raw("Thread-Index", route.thread_index)
    signature, footer = "", []
    if message.role == "agent":
        mail.set_raw("Auto-Submitted", "auto-replied")
        footer.append(wording.say("mail.automated", language, shop=shop.name))
    else:
        signature = wording.say("mail.signature", language, author=message.signed_by or "", shop=shop.name)
    footer += [wording.say("mail.reference", language, token=threads.footer_token(t)) for t in message.tokens[:1]]
    _write(mail, shop, message.text, language, signature=signature, footer=footer)
    for file in files:
        kind = re.fullmatch(r"(image|audio|video|application)/([\w.+-]+)", file.media_type, re.ASCII)
        maintype, subtype = kind.groups() if kind else ("application", "octet-stream")
        mail.add_attachment(file.content, maintype, subtype, filename=one_line(file.name))
    return mail


def copies_of(message: Message) -> tuple[str, ...]:
    """Only a person's reply goes to anyone but the customer."""
    return Route.model_validate(message.route).cc if message.role == "staff" else ()


def letter(content: Letter, unique: UUID, shop: Shop) -> EmailMessage:
    mail = _headed(shop, content.to, content.subject, threads.our_id(unique, shop.domain))
    mail.set_raw("Auto-Submitted", "auto-generated")
    _write(mail, shop, content.text, None, html=content.html)
    return mail


def _headed(shop: Shop, to: str, subject: str, own_id: str) -> EmailMessage:
    mail = EmailMessage(POLICY)
    mail["From"] = Address(one_line(shop.name), *shop.address.rsplit("@", 1))
    mail["To"] = Address("", *to.rsplit("@", 1))
    mail["Subject"] = one_line(subject)
    mail.set_raw("Date", format_datetime(now()))
    mail.set_raw("Message-ID", f"<{own_id}>")
    mail.set_raw("X-Auto-Response-Suppress", "All")
    return mail


def one_line(text: str) -> str:
    """The library would decode an encoded word in the text, line breaks and all."""
    return " ".join(text.split()).replace("=?", "= ?")


def _write(
    mail: EmailMessage,
    shop: Shop,
    text: str,
    language: str | None,
    *,
    signature: str = "",
    footer: list[str] | None = None,
    html: str | None = None,
) -> None:
    facts = {"shop": shop.name, "signature": signature, "footer": footer or []}
    mail.set_content(_templates().get_template("mail.txt").render(text=text, **facts))
    page = _templates().get_template("mail.html")
    html = html or page.render(blocks=_blocks(text), language=language and wording.spoken(language), **facts)
    mail.add_alternative(html, subtype="html")


def _blocks(text: str) -> list[tuple[str, list[str]]]:
    """Paragraphs and lists, each as its HTML tag and its lines. A numbered line keeps its number, to be answered by."""
    return [
        (tag, [line.removeprefix("- ") for line in lines])
        for paragraph in re.split(r"\n\s*\n", text.strip())
        for tag, lines in groupby(paragraph.splitlines(), _tag)
    ]


def _tag(line: str) -> str:
    return "ul" if line.startswith("- ") else "ol" if re.match(r"[0-9]{1,2}\. ", line) else "p"


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader("templates", "mail"),
        autoescape=lambda name: name == "mail.html",
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
