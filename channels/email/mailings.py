"""Newsletters and notices that carry no header to say so. People show any one of these signs, so it takes several."""

import re
from email.message import Message

from channels.email import addresses
from channels.email.reading import Mail

OPT_OUT = re.compile(
    r"\bto (?:unsubscribe|opt[ -]out|stop receiving|be removed)\b|\b(?:unsubscribe|opt[ -]out) (?:here|at|now|from th)"
    r"|(?:^|[|·•.?] ?)\W{0,3}(?:unsubscribe|opt[ -]out|abmelden|se désinscrire|se désabonner|darse de baja|uitschrijven"
    r"|afmelden|disiscriviti)\s*(?:$|[|·•:<(\[]|https?:)"
    r"|\b(?:manage|update|change) (?:your )?(?:e-?mail |notification |subscription )?preferences"
    r"|\b(?:no longer|don.t|do not|rather not) (?:wish |want )?(?:to )?(?:receive|get) (?:these|our|further|such)"
    r"|\breply (?:with )?\W?(?:stop|remove|unsubscribe)\b|\b(?:newsletter|hier) (?:abbestellen|abmelden)"
    r"|\bpour (?:vous désinscrire|vous désabonner|ne plus recevoir)|\bpara (?:darte|darse) de baja|配信停止|退订",
    re.I | re.M,
)
FOOTER = tuple(
    re.compile(pattern, re.I | re.M)
    for pattern in (
        r"\b(?:view|read|open) (?:this |it )?(?:e-?mail |message |newsletter )?(?:in (?:your |a )?(?:web )?browser"
        r"|online\W*$|as a web ?page)|trouble viewing|not displaying correctly|im browser (?:ansehen|anzeigen|öffnen)"
        r"|(?:voir|consulter) la version en ligne|ver en (?:el|tu) navegador",
        r"\byou(?:.re| are| have|.ve)? (?:receiv(?:ed|ing)|getting|got) this\b|\bthis (?:e-?mail|message) was sent to\b"
        r"|\bsie erhalten diese|\bvous recevez ce|\brecibes? este",
        r"©|\(c\) ?20\d\d|\ball rights reserved|\balle rechte vorbehalten|\btous droits réservés",
        r"\b(?:do not|don.t) (?:reply|respond)(?: directly)?(?: to this|\W*$)"
        r"|\b(?:mailbox|inbox|address|replies)\b.{0,30}"
        r"\b(?:not (?:monitored|read)|unmonitored|cannot (?:accept|receive))"
        r"|\bunmonitored (?:mailbox|inbox|address)|\bnicht auf diese e-?mail|\bne pas répondre|\bno responda",
        r"\b(?:automated|automatically (?:generated|sent|created)|(?:generated|sent|created|produced) automatically"
        r"|(?:auto|system|computer)[- ]generated)\b",
    )
)
ROLE = re.compile(
    r"(?:^|[-_.+])(?:offers?|deals|promo(?:tions?)?|marketing|campaigns?|updates?|digest|events|webinars?|community"
    r"|rewards|billing|invoices?|receipts?|statements?|reports?|security|system|tracking|monitor(?:ing)?|status|surveys?"
    r"|feedback|reminders?|bot|robot|automated|automation)(?:$|[-_.+\d])[^@]*$"
)
MAILING_HOST = re.compile(r"(?:e|em|email|emails|mailer|mailing|news|newsletter|info|marketing|go|send)\d*\.[\w-]+\.\w")
SERVICE_HEADERS = (
    "x-sg-eid",
    "x-mailgun-sid",
    "x-ses-outgoing",
    "x-mandrill-user",
    "x-pm-message-id",
    "x-mj-mid",
    "x-msfbl",
    "x-report-abuse",
    "x-complaints-to",
    "feedback-id",
)
"""Added by services that send mail for programs, and by a few that also do so for people."""
SERVICE_PATH = re.compile(r"\bbounces?\b|^<?(?!srs\d|prvs=|btv1=)[^@]*=[^@]*@")
"""A return address that names the recipient, so that bounces can be counted. Forwarding servers write `=` too."""
PERSONAL_HEADERS = ("user-agent", "thread-index")
PERSONAL = re.compile(r"\b(?:I|[Mm]y|[Ii]ch|[Mm]eine?|[Jj]e|[Mm]on|[Mm]i)\b(?![.-])|\b(?i:we ordered|our order)")
ASKS = re.compile(r"\?(?:\s|$)|\bplease (?:send|cancel|refund|advise|quote|confirm|supply)\b", re.I)
FIELD = re.compile(r"^\w[\w ]{1,24}: \S", re.M)


def is_one(parsed: Message, mail: Mail, own_text: str, path: str) -> bool:
    """`own_text` is the body without what it quotes. Some companies put a mailing's footer under all their mail."""
    local, _, domain = mail.sender.rpartition("@")
    if addresses.is_public(domain):
        return False
    signs = (
        *(pattern.search(own_text) for pattern in (OPT_OUT, *FOOTER)),
        len(FIELD.findall(own_text)) > max(1, len(own_text.split("\n")) / 2),
        ROLE.search(local) or MAILING_HOST.match(domain),
        (mail.name or "").lower().partition(" ")[0] in domain.split(".")[:-1],  # signed by a brand, not a person
        any(name in parsed for name in SERVICE_HEADERS) or SERVICE_PATH.search(path),
        "to" in parsed and not mail.recipients,
    )
    is_personal = PERSONAL.search(own_text[:400]) or any(name in parsed for name in PERSONAL_HEADERS)
    return sum(map(bool, signs)) >= 2 + (2 if is_personal else 0) + bool(ASKS.search(own_text[:1000]))
