"""Automatic mail that only its words give away."""

import re

from channels.email import threads
from channels.email.reading import Mail

SAYS_AUTOMATIC = re.compile(
    r"(?:^|[.!*] )\W{0,5}(?:this is an? (?:auto(?:mat(?:ed|ic))?|(?:automatically|auto|system|computer)[- ]generated)"
    r" ?-?(?:reply|response|message|e-?mail|notification|notice)"
    r"|this (?:message|e-?mail) (?:was|has been) (?:automatically (?:generated|created)|(?:generated|created"
    r"|sent) automatically)"
    r"|please do not (?:reply|respond) to this (?:e-?mail|message)|dies ist eine automatisch"
    r"|diese (?:e-?mail|nachricht) wurde automatisch|ceci est une? (?:message|réponse|e-?mail) automatique"
    r"|(?:est[ea] (?:es|é)|quest[oa] è) u[nm]a? \S+ autom[aá]tic|dit is een automatisch)",
    re.I | re.M,
)
PASTED = re.compile(rf"^{threads.FORWARD_PREFIX.pattern}|\?\s|\bi (?:got|received)|[\"“]", re.I)
NOTICE_SUBJECT = re.compile(
    r"(?:read|not read|gelesen|nicht gelesen|lu|leído) ?: |(?:read|return|delivery) receipt\b"
    r"|report domain: |dmarc\b.{0,20}\breport|cron <|aws notification|amazon ses .{0,30}notification",
    re.I,
)
AWAY = re.compile(
    r"\b(?:out of (?:the )?office|away from (?:the office|my desk)|on (?:\w+ )?(?:holiday|vacation|leave)"
    r"|no longer (?:works?|employed|with)|has left the|nicht im büro|abwesend|im urlaub|absente?|en congés?"
    r"|fuera de la oficina|de vacaciones|de férias|fuori ufficio|in ferie|afwezig)\b",
    re.I,
)
UNATTENDED = re.compile(
    r"\b(?:(?:limited|no|intermittent) access to|in my absence|urgent\b.{0,60}\b(?:contact|call|e-?mail|reach)"
    r"|not (?:be )?(?:forwarded|read|monitored)|in dringenden fällen|nicht weitergeleitet|en cas d.urgence"
    r"|à mon retour|a mi (?:regreso|vuelta)|asuntos urgentes)",
    re.I | re.S,
)
THANKS = re.compile(
    r"\bthank(?:s| you) for (?:your (?:e-?mail|message|[ei]nquiry)|contacting|getting in touch|reaching out)", re.I
)
WILL_ANSWER = re.compile(r"(?:\bwill|.ll|\baim to) (?:respond|reply|answer|get back to you|be in touch)\b", re.I)
ACKNOWLEDGES = re.compile(
    r"\b(?:we(?:.ve| have)? received your (?:message|e-?mail|request|[ei]nquiry|ticket)"
    r"|your (?:support )?(?:request|ticket|case|message|[ei]nquiry)\b.{0,30}"
    r"\b(?:has been|was) (?:received|created|opened|logged|closed|solved)"
    r"|(?:ticket|case) has been (?:created|opened|logged)|wir haben ihre (?:anfrage|nachricht) erhalten"
    r"|nous avons bien reçu votre (?:demande|message)|hemos recibido [st]u (?:solicitud|mensaje|consulta))",
    re.I,
)
CHALLENGES = re.compile(
    r"\b(?:verify|confirm|prove) (?:that )?you(?: are|.re) (?:a |an |not a )?(?:real|human|robot)"
    r"|\b(?:approved|allowed|trusted) senders?\b.{0,200}https?:",
    re.I | re.S,
)
"""A filter that wants an answer before it lets a mail through."""
REFUSES = re.compile(
    r"\W*your (?:message|e-?mail|mail) to \S+@\S+ (?:was|has been|could) "
    r"(?:not (?:be )?delivered|blocked|rejected|quarantined)",
    re.I,
)
SHOPPING = re.compile(
    r"\?(?:\s|$)|\b(?:order|parcel|package|deliver|refund|cancel|arrived|broken|damaged"
    r"|bestell|paket|commande|colis|pedido|paquete)",
    re.I,
)
"""Customers say that they are away, or quote an acknowledgement, but then they also want something."""


def are_in(mail: Mail) -> bool:
    return _says_so(mail.text, mail.subject) or _is_routine(mail) or REFUSES.match(mail.text[:300]) is not None


def _says_so(words: str, subject: str) -> bool:
    """Customers also paste and forward notices, but then they have written something first."""
    return bool(SAYS_AUTOMATIC.search(words[:300]) and not PASTED.search(f"{subject}\n{words[:300]}"))


def _is_routine(mail: Mail) -> bool:
    """A receipt, an away notice or a help desk's acknowledgement. Each may repeat the subject that it answers."""
    words = mail.text[:1500]
    if threads.FORWARD_PREFIX.match(mail.subject) or SHOPPING.search(
        words.replace(mail.subject.rpartition(": ")[2], "")
    ):
        return False
    is_away = AWAY.search(words) and (UNATTENDED.search(words) or WILL_ANSWER.search(words))
    is_put_off = THANKS.search(words) and WILL_ANSWER.search(words) and re.search(r"\bdays?\b|\bhours\b", words)
    is_stock = ACKNOWLEDGES.search(words) or CHALLENGES.search(words) or NOTICE_SUBJECT.match(mail.subject)
    return bool(is_away or is_put_off or is_stock)
