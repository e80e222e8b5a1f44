"""Drops signatures, legal footers and a mail gateway's warnings. What might be the sender's own words stays."""

import re
from itertools import dropwhile, takewhile

from channels.email.introductions import LONGEST_MARK
from channels.email.quotes import MAX_OWN_LINES

RULE = re.compile(r"[-_=*—–~\s]*$")
SENT_FROM = (
    r"(?:(?:message|mail|email|this message was|this email was) )?(?:sent|envoyé|enviad[oa]|inviato|verzonden|verstuurd|gesendet|sendt|skickat|wysłan[eo]|odesláno|lähetetty"
    r"|отправлено) (?:from|via|with|using|on|by|de|depuis|à partir de|avec|desde|do|da|dal|dall|vanaf|met|von|mit|aus|fra|från|ze?|с|из)\b"
)
PROGRAMS = (
    r"i(?:phone|pad|pod)|android|outlook|gmail|samsung|galaxy|blackberry|huawei|xperia|pixel|windows|mobil\w*|wireless|(?:smart)?phone"
    r"|téléphone|móvil|celular|cellulare|telefon\w*|tablet\w*|handy|proton\w*|superhuman|spark|sparrow|airmail|mailbox|thunderbird"
    r"|\w+app|bluemail|k-9|yahoo|aol|gmx|web\.de|mail\.ru|tuta\w*|почты"
)
LINK = r"(?: ?[<(\[]?https?:\S+| [<(\[]\S+)?"
DEVICE = re.compile(
    rf"\W{{0,4}}(?:(?:{SENT_FROM}|(?:diese nachricht wurde )?von meinem)(?: [^\s,?]+){{0,3}}?[ '’](?:{PROGRAMS})\b"
    rf"[^\s?]*(?: [^\s?]+){{0,6}}|{SENT_FROM} [^\s?]+(?: \S+)? ?[<(\[]https?:\S+"
    rf"|(?:get|obtenir|téléchargez?r?|obtener|obter|baixar|scarica|hent|hämta|skaffa|pobierz|download) (?:o )?(?:outlook|bluemail|typeapp)\b.*"
    rf"|outlook (?:für|voor|for) (?:ios|android)(?: \w+)?{LINK}|(?:发自我的|從我的).{{0,20}}|.{{0,20}}から送信|나의 .{{0,20}}에서 보냄"
    r"|(?:via|from) (?:my )?(?:mobile|iphone|android)(?: phone| device)?\W*|\W*(?:(?:show|hide) quoted text|quoted text hidden)\W*)$",
    re.I,
)
THANKS = re.compile(
    r"(?:many )?(?:thanks?(?: you)?(?: again| in advance)?|(?:vielen )?danke?|merci|(?:muchas )?gracias)[ ,.!]*$", re.I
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
DASHED_NAME = re.compile(r"(?:--|—) ?[A-Z][a-z]+(?: [A-Z][\w.]+)?$")
NAME = re.compile(r"\*?[A-ZÀ-Þ][^\W\d]+(?: [A-ZÀ-Þ][^\s\d]*){1,2}$")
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
    r"\W*p\.? ?(?:p\.? ?)?[sd]\b|.*\b(?:order|bestell\w*|commande|pedido|ordine|invoice|tracking|refund)\b\D{0,15}\d{3}",
    re.I,
)
CONTACT = re.compile(r"https?:|www\.|\w@\w|\w\.(?:com|org|net)\b|\d[\d ()./-]{7}\d")
SPEAKS = re.compile(
    r"\?(?:\s|$)|\b(?:i|is|was|please|ich|bitte|je|merci de|por favor|not|nicht|pas|don['’]t|but|aber|mais|pero|also|wait|cancel|refund)\b(?![.:@-])",
    re.I,
)
POINTS_DOWN = re.compile(
    r"ad+res+e?\b|direcci|anschrift|\bbelow\b|\bunten\b|ci-dessous|\babajo\b|\bdetails\b|\bfollow", re.I
)
LONGEST_SIGNATURE = 30


def strip(passage: list[str], after_quote: bool) -> list[str]:
    lines = _without_notices(passage, after_quote) if len(passage) < 2 * MAX_OWN_LINES else passage
    for at in range(max(0, len(lines) - LONGEST_SIGNATURE), len(lines)):
        if (start := _signature_start(lines, at, after_quote)) is not None:
            return _trim([*lines[:start], *_afterthoughts(lines[start:])])
    return _trim(lines)


def _trim(lines: list[str]) -> list[str]:
    """Without blank lines and rules at either end."""
    from_end = list(dropwhile(RULE.match, reversed(lines)))
    return list(dropwhile(RULE.match, reversed(from_end)))


def _without_notices(lines: list[str], after_quote: bool) -> list[str]:
    kept: list[str] = []
    skipping, begun = False, after_quote
    for at, line in enumerate(lines):
        if not line:
            skipping = False
        elif at == 0 or RULE.match(lines[at - 1]):
            paragraph = " ".join(each[:LONGEST_MARK] for each in takewhile(bool, lines[at : at + 4]))[:LONGEST_MARK]
            skipping = bool(WARNING.match(paragraph) or (begun and LEGAL.match(paragraph)))
        if not skipping and not (len(line) < 160 and DEVICE.match(line) and not SPEAKS.search(line)):
            kept.append(line)
            begun = begun or bool(line)
    return kept


def _signature_start(lines: list[str], at: int, after_quote: bool) -> int | None:
    line = lines[at][:LONGEST_MARK]
    is_rule, is_first = bool(line and RULE.match(line)), not any(lines[:at])
    is_name = bool(NAME.match(line)) and at > 1 and not lines[at - 1] and not lines[at - 2].endswith(":")
    signs_off = FAREWELL.match(line) or THANKS.match(line) or DASHED_NAME.match(line)
    if not (is_rule or is_name or signs_off):
        return None
    rest = lines[at + 1 :]
    rest = [each[:LONGEST_MARK] for each in rest[: len(rest) - len(_afterthoughts(rest))] if not RULE.match(each)]
    if is_first and not after_quote:
        return None
    if line == "--":  # the standard mark, though people also type it between two thoughts
        return at if is_first or not any(SPEAKS.search(each) for each in rest[:2]) else None
    if POINTS_DOWN.search(" ".join(lines[max(0, at - 8) : at])) and any(re.search(r"\d", each) for each in rest):
        return None
    has_contact = any(map(CONTACT.search, rest))
    if is_rule:
        mostly_card = sum(map(_is_card_line, rest)) * 3 >= len(rest) * 2 and not any(map(SPEAKS.search, rest))
        return at if has_contact and (is_first or mostly_card) else None
    if not all(map(_is_card_line, rest)):
        return None
    if not signs_off:
        return at if sum(bool(CONTACT.search(each)) for each in rest) > 1 else None
    if THANKS.match(line):  # these may be all that the sender has to say
        return at + 1 if len(rest) > 1 else None
    return at


def _is_card_line(line: str) -> bool:
    """A name, a title, a firm or a way to reach it, as on a business card."""
    words = re.findall(r"[^\W\d]{4,}", line)
    is_name = len(line.split()) <= 2 or sum(word[0].islower() for word in words) * 2 < len(words)
    return bool(len(line) < 120 and not SPEAKS.search(line) and (is_name or not words or CONTACT.search(line)))


def _afterthoughts(signature: list[str]) -> list[str]:
    """A postscript or an order number under the name, with all that follows it."""
    start = next((at for at, line in enumerate(signature) if AFTERTHOUGHT.match(line[:LONGEST_MARK])), len(signature))
    return signature[start:]
