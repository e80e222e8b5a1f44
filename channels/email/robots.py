"""Tells mail that a machine sent from mail that a person wrote."""

import re
from email.message import Message
from typing import Literal

from channels.email import mailings, mime, quotes, reading, stock_phrases, threads
from channels.email.reading import Mail

Via = Literal["form", "group", "marketplace"] | None

BOUNCE = "it is a delivery report"
COMPLAINT = "it reports one of our mails as spam"
AWAY = "it is an automatic reply"
LIST = "it was sent to a mailing list"
BULK = "it is a newsletter or other bulk mail"
NOTICE = "it is an automatic notice"

DAEMON = re.compile(
    r"\bm(?:ail(?:er)?)?[-_. ]?daemon|^post_?master\b|^mail delivery (?:sub)?system|^mail delivery service", re.I
)
UNATTENDED = re.compile(
    r"(?:^|[-_.+])(?:no[-_.]?reply|do[-_.]?not[-_.]?reply|ne[-_.]?pas[-_.]?repondre|no[-_.]?responder"
    r"|auto[-_.]?(?:reply|responder|confirm|mailer)|nicht[-_.]?antworten|keine[-_.]?antwort|nao[-_.]?responda"
    r"|bounces?|notifications?|newsletters?)(?:$|[-_.+\d])|^(?:news|alerts?|notify|mailer|daemon|root|cron|nobody)$"
    r"|^(?:listserv|majordomo|mailman|sympa|dmarc.*)$"
)
BOUNCE_SUBJECT = re.compile(
    r"(?:undeliver(?:able|ed)(?: mail| message|:|$)|returned mail\b|mail delivery (?:failed|failure|status)"
    r"|failure notice"
    r"|delivery status notification|(?:message|mail) (?:delivery fail|not delivered|could not be delivered)"
    r"|mail system error"
    r"|unzustellbar:|non remis ?:|no se puede entregar:|onbestelbaar:|non recapitabile:)",
    re.I,
)
FAILURE = re.compile(r"\w@\w|\b[45]\d\d\b|\b[45]\.\d\.\d|\b(?:message|e-?mail|recipients?|mailbox)\b", re.I)
"""A bounce speaks of these, and a customer whose parcel came back does not."""
ABUSE_DESK = re.compile(
    r"(?:^|[-_.+])(?:abuse|fbl|feedback-?loop|scomp|complaints?)(?:[-_.+][^@]*)?@|[@.]spamcop\.net$"
)
ABUSE_SUBJECT = re.compile(
    r"(?:\[[^\]]{0,60}\] ?|fwd?: )?"
    r"(?:(?:e-?mail |spam |network )?(?:abuse|feedback[ -]loop|fbl) (?:report|complaint|notif)"
    r"|(?:spam|junk(?: e-?mail)?) (?:report|complaint)|e-?mail feedback report"
    r"|complaint about message from)|\[[^\]]{0,30}\(\d{1,3}(?:\.\d{1,3}){3}\)",
    re.I,
)
ABUSE_WORDS = re.compile(r"\b(?:spam|junk|unsolicited|abuse|feedback loop)\b", re.I)
EVIDENCE = re.compile(r"^\W{0,4}(?:received|message-id|return-path):|\b\d{1,3}(?:\.\d{1,3}){3}\b", re.I | re.M)
ABUSE_HEADERS = ("x-hmxmroriginalrecipient", "x-arf", "x-xarf", "feedback-type")
AWAY_SUBJECT = re.compile(
    r"\W*(?:auto(?:matic|mated)?[- ]?(?:reply|response|antwort|svar)|auto:|out of (?:the )?office(?: auto ?reply"
    r"| reply)? ?(?::|$|\W*re:)"
    r"|automatische antwort|abwesenheit(?:snotiz)?:|abwesenheitsnotiz|réponse automatique|respuesta automática"
    r"|resposta automática"
    r"|risposta automatica|automatisch antwoord|automatisk[t]? svar|odpowiedź automatyczna|автоматический ответ"
    r"|(?:abwesend|absente?|afwezig|ausente|fuera de la oficina|fuori ufficio) ?:"
    r"|автоответ|自动回复|自動返信|自動応答)",
    re.I,
)
AWAY_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-auto-reply", "x-autoreply-from", "x-vacation")
NOTICE_HEADERS = ("x-apple-unsubscribe", "x-boxtrapper", "x-cron-env")
LIST_HEADERS = (
    "list-post",
    "list-help",
    "mailing-list",
    "x-mailing-list",
    "x-mailman-version",
    "x-mlserver",
    "x-ml-name",
    "x-listserver",
    "x-original-sender",
)
"""Of lists to which people write. One may be the shop's own group, so its mail is not taken for spam."""
BULK_HEADERS = (
    "list-id",
    "list-unsubscribe",
    "x-campaign",
    "x-campaignid",
    "x-campaign-id",
    "x-rpcampaign",
    "x-mc-user",
    "x-mailjet-campaign",
    "x-mailgun-campaign-id",
    "x-sfmc-stack",
    "x-marketoid",
    "x-csa-complaints",
    "x-unsubscribe-web",
)
BULK_MAILER = re.compile(
    r"mailchimp|phplist|sendy|mailwizz|mautic|mailpoet|listmonk|sendinblue|cleverreach|acelle", re.I
)
LIST_PATH = re.compile(r"^<?owner-|-(?:owner|request|bounces)[+@]")
ENDS = 6000
"""The characters at each end of a body in which a mailing's header and footer are sought."""
SCRIPT_PATH = re.compile(r"<?(?:www-data|apache|httpd|nobody|root|daemon|mailer-daemon)(?:@|>|$)")
PROGRAM_HEADERS = ("user-agent", "x-mailer", "in-reply-to")
"""Webmail sends under the web server's account too, but names itself."""


def why(parsed: Message, mail: Mail, sender: str, envelope_sender: str | None = None, via: Via = None) -> str | None:
    """Why the mail is taken for automatic. What a form, group or marketplace adds to a person's mail is excused."""
    if report := _report(parsed) or _informal_report(parsed, mail, sender):
        return report
    precedence = (mime.header(parsed, "precedence") or mime.header(parsed, "x-precedence")).lower()
    submitted = re.sub(r"\([^()]*\)|;.*", "", mime.header(parsed, "auto-submitted")).strip().lower()
    if submitted == "auto-replied" or precedence == "auto_reply" or AWAY_SUBJECT.match(mail.subject):
        return AWAY
    if any(mime.header(parsed, name).lower() not in ("", "no", "false") for name in AWAY_HEADERS):
        return AWAY
    path = (envelope_sender or mime.header(parsed, "return-path")).lower()
    if via is None and (mailing := _mailing(parsed, mail, path, precedence)):
        return mailing
    if is_unattended(sender):
        return NOTICE
    if via in ("form", "marketplace"):
        return None
    if submitted not in ("", "no") or path.replace(" ", "") == "<>" or any(name in parsed for name in NOTICE_HEADERS):
        return NOTICE
    if stock_phrases.are_in(mail):
        return NOTICE
    is_script = via is None and SCRIPT_PATH.match(path) and not any(name in parsed for name in PROGRAM_HEADERS)
    return NOTICE if is_script else None


def is_unattended(address: str) -> bool:
    return UNATTENDED.search(address.partition("@")[0]) is not None


def _mailing(parsed: Message, mail: Mail, path: str, precedence: str) -> str | None:
    if precedence == "list" or any(name in parsed for name in LIST_HEADERS):
        return LIST
    if any(name in parsed for name in BULK_HEADERS) or BULK_MAILER.search(mime.header(parsed, "x-mailer")):
        return BULK
    if precedence in ("bulk", "junk"):
        return BULK
    if LIST_PATH.search(path):
        return LIST
    is_passed_on = (
        mail.ancestors or threads.FORWARD_PREFIX.match(mail.subject) or threads.topic(mail.subject) != mail.subject
    )
    passages = [] if is_passed_on else quotes.passages(reading.ends(mail.body, ENDS))
    own_text = "\n".join(line for passage in passages for line in passage)
    if own_text and mailings.is_one(parsed, mail, own_text, path):
        return BULK if mailings.OPT_OUT.search(own_text) else NOTICE
    return None


def _report(mail: Message) -> str | None:
    """Only the mail's own parts count: a person may forward a bounce."""
    kinds = {part.get_content_type() for part in mime.leaves(mail)}
    if "message/feedback-report" in kinds:
        return COMPLAINT
    if "message/disposition-notification" in kinds or any(map(_is_from_calendar, mime.leaves(mail))):
        return NOTICE
    return BOUNCE if mail.get_content_type() == "multipart/report" or "message/delivery-status" in kinds else None


def _is_from_calendar(part: Message) -> bool:
    """An invitation or an answer to one (RFC 6047), and not a file that someone has attached."""
    return part.get_content_type() == "text/calendar" and bool(part.get_param("method")) and not part.get_filename()


def _informal_report(parsed: Message, mail: Mail, sender: str) -> str | None:
    """A complaint or a bounce in its sender's own format."""
    encloses = any(part.get_content_type() in ("message/rfc822", "text/rfc822-headers") for part in mime.leaves(parsed))
    words = f"{mail.subject}\n{mail.body[:ENDS]}"
    from_abuse_desk = ABUSE_DESK.search(sender) and (encloses or ABUSE_WORDS.search(words))
    says_so = ABUSE_SUBJECT.match(mail.subject) and (encloses or EVIDENCE.search(words))
    if from_abuse_desk or says_so or any(name in parsed for name in ABUSE_HEADERS):
        return COMPLAINT
    from_daemon = DAEMON.search(mime.header(parsed, "from")) or DAEMON.search(sender)
    if "x-failed-recipients" in parsed or (from_daemon and ("user-agent" not in parsed or FAILURE.search(words))):
        return BOUNCE
    return BOUNCE if BOUNCE_SUBJECT.match(mail.subject) and (encloses or FAILURE.search(mail.body[:ENDS])) else None
