"""Tells mail that a machine sent from mail that a person wrote."""

import re
from email.message import Message
from typing import Literal

from channels.email import mime

Via = Literal["form", "group"] | None

BOUNCE = "it is a delivery report"
COMPLAINT = "it reports one of our mails as spam"
AWAY = "it is an automatic reply"
LIST = "it was sent to a mailing list or in bulk"
NOTICE = "it is an automatic notice"

DAEMON = re.compile(
    r"mail(?:er)?[-_. ]?daemon|^post_?master\b|^mail delivery (?:sub)?system|^mail delivery service", re.I
)
UNATTENDED = re.compile(
    r"(?:^|[-_.+])(?:no[-_.]?reply|do[-_.]?not[-_.]?reply|ne[-_.]?pas[-_.]?repondre|no[-_.]?responder"
    r"|auto[-_.]?(?:reply|responder)"
    r"|bounces?|notifications?|newsletters?)(?:$|[-_.+\d])|^(?:news|alerts?|notify|mailer|daemon|root|cron|nobody)$"
)
BOUNCE_SUBJECT = re.compile(
    r"(?:undeliver(?:able|ed)(?: mail| message|:|$)|returned mail\b|mail delivery (?:failed|failure|status)"
    r"|failure notice"
    r"|delivery status notification|(?:message|mail) (?:delivery fail|not delivered|could not be delivered)"
    r"|mail system error"
    r"|unzustellbar:|non remis ?:|no se puede entregar:|onbestelbaar:|non recapitabile:)",
    re.I,
)
AWAY_SUBJECT = re.compile(
    r"\W*(?:auto(?:matic|mated)?[- ]?(?:reply|response|antwort|svar)|auto:|out of (?:the )?office(?: auto ?reply"
    r"| reply)? ?(?::|$|\W*re:)"
    r"|automatische antwort|abwesenheit(?:snotiz)?:|abwesenheitsnotiz|réponse automatique|respuesta automática"
    r"|resposta automática"
    r"|risposta automatica|automatisch antwoord|automatisk[t]? svar|odpowiedź automatyczna|автоматический ответ"
    r"|автоответ|自动回复|自動返信|自動応答)",
    re.I,
)
SAYS_AUTOMATIC = re.compile(
    r"(?:^|[.!*] )\W{0,5}(?:this is an auto(?:mat(?:ed|ic)|matically generated|-generated)? ?-?(?:reply|response"
    r"|message|e-?mail|notification)"
    r"|this (?:message|e-?mail) (?:was|has been) (?:automatically (?:generated|created)|(?:generated|created"
    r"|sent) automatically)"
    r"|please do not (?:reply|respond) to this (?:e-?mail|message)|dies ist eine automatisch"
    r"|diese (?:e-?mail|nachricht) wurde automatisch"
    r"|ceci est une? (?:message|réponse|e-?mail) automatique|est[ea] es una? (?:mensaje|respuesta|correo) automátic)",
    re.I | re.M,
)
PASTED = re.compile(r"^(?:fwd?|wg|tr|rv):|\?\s|\bi (?:got|received)|[\"“]", re.I)
AWAY_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-auto-reply", "x-autoreply-from", "x-vacation")
LIST_HEADERS = (
    "list-id",
    "list-unsubscribe",
    "list-post",
    "list-help",
    "mailing-list",
    "x-mailing-list",
    "x-mailman-version",
    "x-mlserver",
    "x-ml-name",
    "x-listserver",
    "x-campaign",
    "x-campaignid",
    "x-mc-user",
)
LIST_PATH = re.compile(r"^<?owner-|-(?:owner|request|bounces)[+@]")
SCRIPT_PATH = re.compile(r"<?(?:www-data|apache|httpd|nobody|root|daemon|mailer-daemon)(?:@|>|$)")
PROGRAM_HEADERS = ("user-agent", "x-mailer", "in-reply-to")
"""Webmail sends under the web server's account too, but names itself."""


def why(mail: Message, sender: str, words: str, envelope_sender: str | None = None, via: Via = None) -> str | None:
    """Why the mail is taken for automatic. What the shop's own form or group adds to a person's mail is excused."""
    if report := _report(mail):
        return report
    subject, origin = mime.header(mail, "subject"), mime.header(mail, "from")
    if DAEMON.search(origin) or DAEMON.search(sender) or BOUNCE_SUBJECT.match(subject) or "x-failed-recipients" in mail:
        return BOUNCE
    precedence = (mime.header(mail, "precedence") or mime.header(mail, "x-precedence")).lower()
    submitted = re.sub(r"\([^()]*\)|;.*", "", mime.header(mail, "auto-submitted")).strip().lower()
    if submitted == "auto-replied" or precedence == "auto_reply" or AWAY_SUBJECT.match(subject):
        return AWAY
    if any(mime.header(mail, name).lower() not in ("", "no", "false") for name in AWAY_HEADERS):
        return AWAY
    if UNATTENDED.search(sender.partition("@")[0]):
        return NOTICE
    if via == "form":
        return None
    if submitted not in ("", "no") or _says_so(words, subject):
        return NOTICE
    path = (envelope_sender or mime.header(mail, "return-path")).lower()
    if path.replace(" ", "") == "<>":
        return NOTICE
    if via == "group":
        return None
    if precedence in ("bulk", "junk", "list") or LIST_PATH.search(path) or any(name in mail for name in LIST_HEADERS):
        return LIST
    return NOTICE if SCRIPT_PATH.match(path) and not any(name in mail for name in PROGRAM_HEADERS) else None


def _says_so(words: str, subject: str) -> bool:
    """Customers also paste and forward notices, but then they have written something first."""
    return bool(SAYS_AUTOMATIC.search(words[:300]) and not PASTED.search(f"{subject}\n{words[:300]}"))


def _report(mail: Message) -> str | None:
    """Only the mail's own parts count: a person may forward a bounce."""
    kinds = {part.get_content_type() for part in mime.leaves(mail)}
    if "message/feedback-report" in kinds:
        return COMPLAINT
    if "message/disposition-notification" in kinds:
        return NOTICE
    return BOUNCE if mail.get_content_type() == "multipart/report" or "message/delivery-status" in kinds else None
