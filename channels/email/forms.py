"""Contact forms and the shop's own notices: mail that a web site sends about a customer."""

import re
from email.message import Message

from bs4 import BeautifulSoup

from channels.email import addresses, markup, mime, reading
from channels.email.reading import Mail

SITE = re.compile(
    r"^(?:wordpress|woocommerce)@"
    r"|^(?:mailer|no-?reply|store\+\d+)@(?:\w+\.)?shopify(?:email)?\.com$"
    r"|@(?:[\w-]+\.)?(?:squarespace\.info|wixforms\.com|wix-forms\.com|wixsiteautomations\.com)$|@crm\.wix\.com$"
)
"""The addresses from which shop and site platforms write to their own merchants."""
SITE_MAILER = re.compile(r"PHP|WPMailSMTP|FluentSMTP|Post SMTP|Drupal", re.I)
_LABEL = (
    r"message body|body|(?:your |comment or )?message|comments?|(?:ihre |deine )?nachricht|kommentar|mensaje|comentario"
    r"|commentaire|votre message"
)
MESSAGE = re.compile(rf"^[ *]*(?:{_LABEL})[ *]*(?::|$)", re.I | re.M)
DETAIL = re.compile(
    r"^[ *]*(?:subject|betreff|asunto|objet|order|bestell|pedido|commande)[^:\n]{0,20}:\s{0,4}.{1,200}", re.I | re.M
)
ADDRESS_FIELD = re.compile(
    r"^[ *]*(?:(?:your )?e-?mail(?:[ -]ad+resse?)?|from|von|correo(?: electrónico)?|courriel)[ *]*(?::|$)"
    rf"\s{{0,6}}(?:[^<>@\n]{{0,80}}<)?({addresses.ADDRESS.pattern})",
    re.I | re.M,
)
NAME_FIELD = re.compile(r"^[ *]*(?:(?:your |full )?name|nombre|nom)[ *]*(?::|$)\s{0,6}([^\n:@]{1,100})$", re.I | re.M)
FOOTER = re.compile(r"^\W*(?:sent (?:via form submission )?from |this e-?mail was sent from )", re.I | re.M)
ORDER_NOTICE = re.compile(
    r"\[.{1,100}\] ?:? ?(?:(?:you.ve got a )?new (?:customer )?order|order #?\w*\d|neue bestellung|nouvelle commande"
    r"|nuevo pedido)",
    re.I,
)


def author(parsed: Message, mail: Mail, is_site: bool, is_inside: bool) -> list[tuple[str, str]]:
    """The names and addresses that may be those of whoever filled in the form, likeliest first.

    A sender that is not known as the shop's site needs a Reply-To, which from outside the shop's domain must be the
    address in the form.
    """
    label = MESSAGE.search(mail.body)
    if label is None or mail.ancestors:
        return []
    typed = [address.lower() for address in ADDRESS_FIELD.findall(mail.body[: label.start()] or mail.body)[:1]]
    name = next(iter(NAME_FIELD.findall(mail.body[: label.start()])), "").strip()
    reply_to = [(given or name, address) for given, address in mime.mailboxes(parsed, "reply-to")]
    if is_site:
        return [*reply_to, *((name, address) for address in typed if addresses.is_address(address))]
    return [
        (given, address) for given, address in reply_to if address != mail.sender and (is_inside or address in typed)
    ]


def typed(parsed: Message, mail: Mail) -> Mail:
    """Without the form's own wording. Its subject and ids mean nothing to the customer, who never saw them."""
    text = mail.body
    if label := MESSAGE.search(text):
        words = _field(parsed) or text[label.end() :].strip()
        if (footer := FOOTER.search(words)) and footer.start():
            words = words[: footer.start()].strip()
        text = "\n\n".join([*DETAIL.findall(text[: label.start()]), reading.new_words(words) or words])
    return mail.but(text=text, only_quotes=False, subject="", in_reply_to=(), references=())


def _field(parsed: Message) -> str:
    """In HTML, the message ends with the smallest element that holds its label and anything more."""
    for part in mime.body_parts(parsed, "text/html")[:1]:
        page = mime.text(part)[:200_000] if part.get_content_type() == "text/html" else ""
        label = BeautifulSoup(page, "lxml").find(string=lambda text: bool(text and MESSAGE.match(text.strip())))
        for element in label.parents if label else ():
            text = markup.to_text(str(element))
            if (found := MESSAGE.search(text)) and (words := text[found.end() :].strip()):
                return words
    return ""
