"""What programs add to a person's words: "Sent from my phone", legal footers and a gateway's warnings."""

import re
from itertools import takewhile

from channels.email.introductions import LONGEST_MARK

RULE = re.compile(r"[-_=*—–~\s]*$")
SENT_FROM = (
    r"(?:(?:(?:this )?(?:message|e?-?mail)(?: was)? )?"
    r"(?:sent|envoyé|enviad[oa]|inviato|verzonden|verstuurd|gesendet|sendt|skickat|wysłan[eo]|odesláno|lähetetty"
    r"|отправлено) (?:from|via|with|using|de|depuis|à partir de|avec|desde|do|da|dal|dall|vanaf|met|von|mit|aus|fra"
    r"|från|ze?|с|из)\b|(?:diese nachricht wurde )?von meinem|provenance\W{1,2})"
)
PROGRAMS = (
    r"i(?:phone|pad|pod)|android|samsung|galaxy|blackberry|huawei|xperia|pixel|htc|nokia|motorola|xiaomi|windows"
    r"|(?:t-)?mobil\w*|wireless|(?:smart)?phone|device|téléphone|móvil|celular|cellulare|telefon\w*|tablet\w*|handy"
    r"|outlook|gmail|proton\w*|superhuman|spark|sparrow|airmail|mailbox|thunderbird|(?:type)?app|bluemail|k-9|yahoo"
    r"|aol|gmx|web\.de|mail\.ru|tuta\w*|почты"
)
DEVICE = re.compile(
    rf"\W{{0,4}}(?:{SENT_FROM}(?: [^\s,?]+){{0,3}}?[ '’]\[?(?:{PROGRAMS})\b\S*(?: \S+){{0,6}}"
    rf"|{SENT_FROM} \S+(?: \S+)? ?[<(\[]https?:\S+"
    r"|(?:get|obten\w+|télécharge\w|obter|baixar|scarica|hent|hämta|skaffa|pobierz|download|获取) (?:o )?"
    r"(?:outlook|bluemail|typeapp)\b.*|outlook (?:für|voor|for) (?:ios|android)\b.*"
    r"|(?:发自我的|從我的).{0,20}|.{0,20}から送信|나의 .{0,20}에서 보냄"
    r"|(?:via|from) (?:my )?(?:mobile|iphone|android)(?: phone| device)?\W*"
    r"|(?:(?:show|hide) quoted text|quoted text hidden)\W*|(?:cid|image): ?[^\]]+\]"
    r"|please consider the environment before printing.*)$",
    re.I,
)
APOLOGY = re.compile(r"[ ,.]*(?:please )?(?:excuse|forgive|pardon) (?:my |any |the )?(?:brevity|typos)\W*$", re.I)
LEGAL = re.compile(
    r"\W*(?:(?:disclaimer|confidentiality (?:notice|note|statement)|legal notice)\b"
    r"|(?:\w+: )?(?:this (?:e-?mail|message|communication|transmission)|the (?:information|contents?) .{0,30}\bthis)"
    r".{0,200}(?:confidential|privileged|intended (?:solely|only)|for viruses)"
    r"|if you are not the intended recipient|you (?:have )?received this (?:message|e-?mail) because"
    r"|diese (?:e-?mail|nachricht).{0,100}vertraulich|ce (?:message|courriel|e-?mail).{0,150}confidentiel"
    r"|este (?:mensaje|correo).{0,150}confidencial)",
    re.I,
)
WARNING = re.compile(
    r"\W*(?:(?:caution|warning|attention|achtung|vorsicht|external|precaución)\b.{0,40}"
    r"(?:e-?mail|message|nachricht|courriel|correo)\b.{0,40}(?:outside|extern|außerhalb|extérieur|fuera)"
    r"|you don['’]t often get e-?mail from|this (?:e-?mail|message) originated from outside)",
    re.I,
)
FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|[Ii]ch|[Jj]e)\s")
SPEAKS = re.compile(
    r"\?(?:\s|$)|^(?:yes|no|ja|nein|oui|non|sí)\W*$|\b(?:i|is|was|please|ich|bitte|je|merci de|por favor|not|nicht|pas"
    r"|don['’]t|but|aber|mais|pero|also|wait|cancel|refund|yesterday)\b(?![.:@-])",
    re.I,
)
"""Words that a sentence has, and a name or an advertisement for a phone has not."""


def strip(lines: list[str], begun: bool) -> list[str]:
    """A legal footer is one only once the mail has `begun`."""
    kept: list[str] = []
    skipping = False
    for at, line in enumerate(lines):
        if not line:
            skipping = False
        elif at == 0 or RULE.match(lines[at - 1]):
            paragraph = " ".join(each[:LONGEST_MARK] for each in takewhile(bool, lines[at : at + 4]))[:LONGEST_MARK]
            is_notice = WARNING.match(paragraph) or (begun and LEGAL.match(paragraph))
            skipping = bool(is_notice and not FIRST_PERSON.search(paragraph))
        if not skipping and not names_a_device(line):
            kept.append(line)
            begun = begun or bool(line)
    return kept


def names_a_device(line: str) -> bool:
    if len(line) > 160:
        return False
    line = APOLOGY.sub("", line)
    return bool(DEVICE.match(line)) and not SPEAKS.search(line, 1)
