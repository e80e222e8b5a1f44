"""Tells what a sender has just written from the mail that they quote, by the marks that mail programs leave."""

import re
from collections.abc import Sequence

LONGEST_MARK = 400
"""No pattern is tried on a longer line, which keeps reading linear."""

WROTE = re.compile(
    r"\b(?:wrote|writes|sent|said|schrieb|schreibt|geschrieben|a\s+écrit|escribi[óo]|escrito|escreveu|scritto|escriure"
    r"|escrit|schreef|geschreven|skrev|skrifaði|kirjoitti|kirjutas|napisał|napisała?|pisze|napsal|napísal|napisao|írta"
    r"|a\s+scris|yazdı|rašė|rakstīja|написал|написала|написав|пише|пишет|написа|έγραψε|viết|menulis|כתב|كتب)\b"
    r"|写道|寫道|書きました|のメッセージ|のメール|작성|เขียนว่า|लिखा",
    re.I,
)
OPENING = re.compile(
    r"[-\s]*(?:on|at|am|le|el|em|il|op|den|på|dne|dnia|w dniu|pe|în|vào|pada|στις|in data|in a message|no dia)\s|在|\d|\w{2,4}\.?,? \d",
    re.I,
)
TIME = re.compile(r"\d[:.h]\d\d\b")
DATE = re.compile(r"\b(?:19|20)\d\d(?!\d)|\d\d?[./-]\d\d?[./-]\d\d")
ADDRESS = re.compile(r"[\w.+-]@[\w-]+\.\w")
ENDS_IN_ADDRESS = re.compile(r"@[\w.-]+ ?[>)\]]+ ?:?$")
QUOTING = re.compile(r"(?:quoting|zitat von|citando|citeren|цитирую)\b.*@.*:$", re.I)

EARLIER_WORDS = (
    r"original (?:message|e-?mail|nachricht)|original-?nachricht|reply message|forwarded (?:message|by .*)"
    r"|(?:ursprüngliche|weitergeleitete) (?:nachricht|mail|mitteilung)|(?:message|e-?mail|courriel) (?:d['’]origine|original|transféré|initial)"
    r"|mail original|mensaje (?:original|reenviado)|mensagem (?:original|encaminhada)|messaggio (?:originale|inoltrato)"
    r"|(?:oorspronkelijk|origineel|doorgestuurd) bericht|(?:oprindelig|videresendt) (?:meddelelse|besked|mail)|opprinnelig melding"
    r"|(?:ursprungligt|vidarebefordrat) meddelande|originalmeddelande|alkuperäinen viesti|(?:oryginalna|przekazana) wiadomość"
    r"|wiadomość oryginalna|původní (?:zpráva|e-mail)|eredeti üzenet|(?:исходное|пересылаемое|пересланное) сообщение"
    r"|原始邮件|原始郵件|回复的原邮件|元のメッセージ|원본 (?:메시지|메일)"
)
EARLIER = re.compile(
    rf"[-_=*]{{2,}} ?(?:{EARLIER_WORDS}) ?[-_=*]{{2,}}|(?:{EARLIER_WORDS})$"
    r"|(?:begin forwarded message|anfang der weitergeleiteten nachricht|début du message \w+|inicio del mensaje reenviado) ?:$"
    r"|\W*(?:please )?(?:reply|type your reply|write) above this line\W*$",
    re.I,
)
FROM = (
    "from|von|de|da|van|fra|från|frá|od|от|от кого|від|lähettäjä|feladó|kimden|de la|από|dari|từ|发件人|寄件者|寄件人|差出人|送信者"
    "|보낸 ?사람|מאת|من|จาก|expéditeur|absender|nadawca"
)
OTHER_FIELDS = (
    "sent|date|to|cc|subject|reply-to|gesendet|datum|an|betreff|envoyé|envoyé le|à|a|pour|objet|sujet|enviado|enviado el"
    "|enviada|enviada em|fecha|para|asunto|assunto|data|inviato|oggetto|verzonden|aan|onderwerp|sendt|dato|til|emne"
    "|skickat|till|ämne|wysłano|do|temat|odesláno|komu|předmět|отправлено|дата|кому|тема|lähetetty|vastaanottaja|aihe"
    "|küldve|címzett|tárgy|gönderildi|kime|konu|发送时间|日期|时间|收件人|主题|主旨|送信日時|日時|日付|宛先|件名|보낸 ?날짜|받는 ?사람|제목"
)
FIELD = re.compile(rf"\*{{0,2}}(?:({FROM})|{OTHER_FIELDS})\*{{0,2}} ?[:：]", re.I)
ANY_FIELD = re.compile(r"\*{0,2}\w[\w -]{0,20}[:：]")
RULE = re.compile(r"[-_=*—–\s]*$")
ANSWERS_BELOW = re.compile(
    r"\b(?:(?:answers?|repl(?:y|ies)|comments|responses?) (?:are |is )?(?:in ?-?line|below|in (?:red|blue|bold|caps))"
    r"|antworten (?:stehen |siehe )?(?:unten|im text)|réponses (?:sont )?(?:ci-dessous|dans le texte|en rouge)"
    r"|respuestas (?:están )?(?:abajo|entre líneas|en rojo))",
    re.I,
)


def is_quoted(line: str) -> bool:
    return line.startswith(">")


def passages(body: str) -> list[list[str]]:
    """The sender's own runs of lines: above, between and below what they quote."""
    lines = [line.strip(" \t\xa0\ufeff\u200b\u200e\u200f\u202a\u202b\u202c") for line in body.split("\n")]
    found: list[list[str]] = [[]]
    at = 0
    while at < len(lines):
        if not lines[at]:
            found[-1].append("")
            at += 1
        elif is_quoted(lines[at]):
            found += [[]] if found[-1] else []
            at += 1
        elif length := _introduction(lines, at):
            at = _skip_blanks(lines, at + length)
            if not _is_marked(lines, at) and not _answers_below(found):
                break
            found.append([])
        else:
            found[-1].append(lines[at])
            at += 1
    return [trimmed for passage in found if (trimmed := trim(passage))]


def trim(lines: list[str]) -> list[str]:
    """Without blank lines and rules at either end."""
    filled = [at for at, line in enumerate(lines) if not RULE.match(line)]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def _skip_blanks(lines: Sequence[str], at: int) -> int:
    while at < len(lines) and not lines[at]:
        at += 1
    return at


def _is_marked(lines: Sequence[str], at: int) -> bool:
    """The earlier mail starts here with `>`, so that the sender's words can be told from it further down."""
    return at < len(lines) and is_quoted(lines[at])


def _answers_below(found: list[list[str]]) -> bool:
    return bool(ANSWERS_BELOW.search(" ".join(found[0][:10])[:LONGEST_MARK]))


def _introduction(lines: Sequence[str], at: int) -> int:
    """How many lines from here introduce an earlier mail."""
    if len(lines[at]) > LONGEST_MARK:
        return 0
    if EARLIER.match(lines[at]):
        return 1
    return _header_block(lines, at) or _attribution(lines, at)


def _header_block(lines: Sequence[str], at: int) -> int:
    """Outlook's `From:`, `Sent:`, `To:` and `Subject:`. A parcel's "From:" and "To:" have no address or time."""
    if not FIELD.match(lines[at]):
        return 0
    fields, length, others = [], 0, 0
    for count, line in enumerate(lines[at : at + 14], 1):
        if field := FIELD.match(line):
            fields.append(field)
            length, others = count, 0
        elif line and (others := others + 1) > 2:
            break
    block = " ".join(line[:LONGEST_MARK] for line in lines[at : at + length])
    evidence = len(fields) + bool(ADDRESS.search(block)) + bool(TIME.search(block) and DATE.search(block))
    return length if any(field[1] for field in fields) and len(fields) > 1 and evidence >= 4 else 0


def _attribution(lines: Sequence[str], at: int) -> int:
    """ "On Monday, Ana wrote:", in any language, and wrapped over up to three lines."""
    for length in (1, 2, 3):
        part = lines[at : at + length]
        if len(part) < length or not part[-1] or len(part[-1]) > LONGEST_MARK:
            break
        if length > 1 and not (OPENING.match(part[0]) and DATE.search(part[0])):
            break
        if length > 1 and OPENING.match(part[-1]) and DATE.search(part[-1]) and _attribution(lines, at + length - 1):
            break
        if _attributes(" ".join(part), lines, at + length):
            return length
    return 0


def _attributes(line: str, lines: Sequence[str], after: int) -> bool:
    colon = line.endswith((":", "："))
    if not colon and "@" not in line and not line.endswith(("--", "wrote")):
        return False
    marked = _is_marked(lines, _skip_blanks(lines, after))
    verb, address = bool(WROTE.search(line)), bool(ADDRESS.search(line))
    dated, timed = bool(DATE.search(line)), bool(TIME.search(line))
    if marked:
        return (colon and (verb or address or (dated and timed))) or (dated and (verb or bool(ENDS_IN_ADDRESS.search(line))))
    if verb and (colon or line.endswith("--")):
        return (dated and timed) or (address and (dated or "<" in line))
    return (dated and timed and bool(ENDS_IN_ADDRESS.search(line))) or bool(QUOTING.match(line))
