"""Automatic mail that only its words give away."""

import re

from channels.email import threads
from channels.email.reading import Mail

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
PASTED = re.compile(rf"^{threads.FORWARD_PREFIX.pattern}|\?\s|\bi (?:got|received)|[\"“]", re.I)
NOTICE_SUBJECT = re.compile(
    r"(?:read|not read|gelesen|nicht gelesen|lu|leído) ?: "
    r"|(?:read|return|delivery) receipt\b|report domain: |cron <|aws notification|amazon ses .{0,30}notification",
    re.I,
)
AWAY_WORDS = re.compile(
    r"\b(?:out of (?:the )?office|away from (?:the office|my desk)|on (?:annual|parental|maternity|paternity) leave"
    r"|on (?:holiday|vacation|leave)|no longer (?:works?|employed|with)|nicht im büro|abwesend|absente?\b|en congés?"
    r"|fuera de la oficina|fuori ufficio|afwezig)",
    re.I,
)
AWAY_ADVICE = re.compile(
    r"\b(?:(?:limited|no|intermittent) access to|in my absence|urgent\b.{0,60}\b(?:contact|call|e-?mail|reach)"
    r"|(?:respond|reply|answer|get back)\b.{0,40}\b(?:my return|I return|I(?:.m| am) back)|not be (?:forwarded|read)"
    r"|in dringenden fällen|nicht weitergeleitet|en cas d.urgence|à mon retour"
    r"|a mi (?:regreso|vuelta)|asuntos urgentes)",
    re.I | re.S,
)
ACKNOWLEDGES = re.compile(
    r"\b(?:we(?:.ve| have)? received your (?:message|e-?mail|request|[ei]nquiry|ticket)"
    r"|your (?:support )?(?:request|ticket|case|message|[ei]nquiry)\b.{0,30}"
    r"\bhas been (?:received|created|opened|logged)"
    r"|(?:ticket|case) has been (?:created|opened|logged)|(?:reply|type) above this line|your reply above this line"
    r"|verify that you are (?:a )?(?:human|real person)|wir haben ihre (?:anfrage|nachricht) erhalten"
    r"|nous avons bien reçu votre (?:demande|message)|hemos recibido [st]u (?:solicitud|mensaje|consulta))",
    re.I,
)
SHOPPING = re.compile(
    r"\?(?:\s|$)|\b(?:order|parcel|package|deliver|refund|cancel|arrived|broken|damaged"
    r"|bestell|paket|commande|colis|pedido|paquete)",
    re.I,
)
"""Customers say that they are away, or quote an acknowledgement, but then they also want something."""


def are_in(mail: Mail) -> bool:
    return _says_so(mail.text, mail.subject) or _is_routine(mail)


def _is_routine(mail: Mail) -> bool:
    """A receipt, an away notice or a help desk's acknowledgement, by its words alone."""
    words = mail.text[:1500]
    is_away = AWAY_WORDS.search(words) and AWAY_ADVICE.search(words)
    is_routine = is_away or ACKNOWLEDGES.search(words) or NOTICE_SUBJECT.match(mail.subject)
    is_a_persons = SHOPPING.search(words.replace(threads.topic(mail.subject.rpartition(": ")[2]), ""))
    return bool(is_routine and not is_a_persons and not threads.FORWARD_PREFIX.match(mail.subject))


def _says_so(words: str, subject: str) -> bool:
    """Customers also paste and forward notices, but then they have written something first."""
    return bool(SAYS_AUTOMATIC.search(words[:300]) and not PASTED.search(f"{subject}\n{words[:300]}"))
