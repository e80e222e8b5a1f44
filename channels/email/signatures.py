"""Drops signatures, legal footers and a mail gateway's warnings. What might be the sender's own words stays."""

import re

from channels.email.quotes import LONGEST_MARK, trim

DELIMITER = re.compile(r"(?:-{2,}|_{2,}|—|–{1,2}|={5,})$")
DEVICE = re.compile(
    r"(?:(?:sent|envoyé|enviado|enviada|inviato|verzonden|verstuurd|gesendet|sendt|skickat|wysłane|wysłano|odesláno"
    r"|lähetetty|отправлено) (?:from|via|with|using|on|de|depuis|à partir de|avec|desde|do|da|dal|vanaf|met|von|mit|aus|fra|från|z|ze|с|из)\b"
    r"|von meinem|diese nachricht wurde von meinem|get|obtenir|télécharger?z?|obtener|obter|scarica|hent|hämta|pobierz)"
    r".{0,40}?\b(?:i(?:phone|pad|pod)|android|outlook|mail|gmail|samsung|galaxy|blackberry|huawei|xperia|windows|mobile?"
    r"|(?:smart)?phone|téléphone|móvil|celular|telefon\w*|tablet|handy|courrier|correo|proton|superhuman|spark|mailbox)\b[^?!]{0,100}$"
    r"|outlook (?:für|voor) (?:ios|android)\b|(?:发自我的|從我的).{0,20}$|.{0,20}から送信$|나의 .{0,20}에서 보냄$",
    re.I,
)
FAREWELL = re.compile(
    r"(?:(?:with |many |my )?(?:(?:very )?best|kind(?:est)?|warm(?:est)?)? ?(?:regards|wishes)|best|cheers|sincerely(?: yours)?"
    r"|yours(?: sincerely| truly| faithfully)?|all the best|thanks? (?:and|&) (?:best |kind )?regards|br|rgds"
    r"|(?:mit )?(?:freundliche[nm]?|beste[n]?|viele[n]?|liebe[n]?|herzliche[n]?|schöne[n]?) gr(?:ü|ue|u)(?:ß|ss)(?:en?)?|gru(?:ß|ss)|mfg|lg|vg"
    r"|(?:bien |très )?cordialement|bien à vous|(?:sincères |meilleures )?salutations|amicalement"
    r"|(?:un )?(?:cordial )?saludos?(?: cordiales)?|atentamente|atenciosamente|cumprimentos|(?:cordiali|distinti) saluti|saluti"
    r"|(?:met )?(?:vriendelijke )?groet(?:en)?|mvg|(?:med )?(?:venlig|vennlig) hilsen|(?:med )?vänlig[a]? hälsning(?:ar)?|mvh"
    r"|pozdrawiam|z poważaniem|s pozdravem|с уважением)[ ,.!]*$",
    re.I,
)
LEGAL = re.compile(
    r"\W*(?:disclaimer|confidentiality (?:notice|note|statement)|(?:legal|important) notice) ?[:\n-]"
    r"|\W*(?:\w+: )?(?:this (?:e-?mail|message|communication|transmission)|the (?:information|contents?) (?:\w+ ){0,2}(?:in|of) this)"
    r".{0,200}(?:confidential|privileged|intended (?:solely|only)|for viruses)"
    r"|\W*diese (?:e-?mail|nachricht).{0,100}vertraulich|\W*ce (?:message|courriel|e-?mail).{0,150}confidentiel"
    r"|\W*este (?:mensaje|correo).{0,150}confidencial|you (?:have )?received this (?:message|e-?mail) because",
    re.I,
)
WARNING = re.compile(
    r"\W*(?:caution|warning|attention|achtung|vorsicht|external(?: e-?mail)?|precaución)\W.{0,100}"
    r"(?:outside (?:of )?(?:the|your|our) |external (?:sender|source|e-?mail)|außerhalb|extérieur|extern)"
    r"|\W*you don['’]t often get e-?mail from|\W*this (?:e-?mail|message) originated from outside",
    re.I,
)
AFTERTHOUGHT = re.compile(
    r"\W*p\.? ?(?:p\.? ?)?[sd]\b|.*\b(?:order|bestell\w*|commande|pedido|ordine|invoice|tracking|refund)\b\D{0,15}\d{3}", re.I
)
SPEAKS = re.compile(
    r"\?(?:\s|$)|\b(?:i|my|me|please|ich|mein\w*|bitte|je|mon|ma|merci de|mi|por favor|not|no|don['’]t|but|also)\b(?![.:@])", re.I
)
LONGEST_SIGNATURE = 30


def strip(passage: list[str]) -> list[str]:
    lines = _without_notices(passage)
    for at in range(max(0, len(lines) - LONGEST_SIGNATURE), len(lines)):
        if _starts_signature(lines, at):
            return trim([*lines[:at], *_afterthoughts(lines[at + 1 :])])
    return trim(lines)


def _without_notices(lines: list[str]) -> list[str]:
    kept: list[str] = []
    skipping = False
    for at, line in enumerate(lines):
        if not line:
            skipping = False
        elif at == 0 or not lines[at - 1] or DELIMITER.match(lines[at - 1]):
            paragraph = " ".join(each[:LONGEST_MARK] for each in lines[at : at + 4])[:LONGEST_MARK]
            skipping = bool(WARNING.match(paragraph) or (kept and LEGAL.match(paragraph)))
        if not skipping and not (len(line) < LONGEST_MARK and DEVICE.match(line)):
            kept.append(line)
    return kept


def _starts_signature(lines: list[str], at: int) -> bool:
    line = lines[at]
    if line == "--":
        return True
    if not (DELIMITER.match(line) or (FAREWELL.match(line[:LONGEST_MARK]) and at)):
        return False
    rest = lines[at + 1 :]
    rest = rest[: len(rest) - len(_afterthoughts(rest))]
    return not any(len(each) > 120 or SPEAKS.search(each) for each in rest)


def _afterthoughts(signature: list[str]) -> list[str]:
    """A postscript or an order number under the name, with all that follows it."""
    start = next((at for at, line in enumerate(signature) if AFTERTHOUGHT.match(line[:LONGEST_MARK])), len(signature))
    return signature[start:]
