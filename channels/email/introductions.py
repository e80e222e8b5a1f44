"""The lines with which mail programs introduce an earlier mail, in the languages that they speak."""

import re
from collections.abc import Sequence

LONGEST_MARK = 400
"""No pattern is tried on a longer line, which keeps reading linear."""

WROTE = re.compile(
    r"\b(?:wrote|writes|sent|said|schrieb|schreibt|geschrieben|a\s+écrit|escribi[óo]|escrito|escreveu|scritto"
    r"|escrit|escriure|napisana|schreef|geschreven|skrev|skrifaði|kirjoitti|kirjutas|napisała?|pisze|napsal|napísal"
    r"|napisao|írta"
    r"|a\s+scris|yazdı|rašė|rakstīja|написал|написала|написав|пише|пишет|написа|έγραψε|viết|menulis|כתב|كتب)\b"
    r"|写道|寫道|書きました|のメッセージ|のメール|작성|เขียนว่า|लिखा",
    re.I,
)
OPENING = re.compile(
    r"[-\s]*(?:on|at|am|le|el|em|il|op|den|på|dne|dnia|w dniu|pe|în|vào|pada|στις|in data|in a message|no dia)\s|在|\d"
    r"|\w{2,4}\.?,? \d",
    re.I,
)
SHORT_DATE = re.compile(r"\w+ \w+\.?, (?:\w+\.? \d|\d\d?\.? \w)")
NAMED_FIRST = re.compile(r"[^<.?!]{0,60}<\S+@\S+> ")
TIME = re.compile(r"\d[:.h]\d\d\b")
DATE = re.compile(r"\b(?:19|20)\d\d(?!\d)|\d\d?[./-]\d\d?[./-]\d\d")
NARRATION = re.compile(r"\b(?:i|we|your|my|ich|ihre?|votre|je|su|tu)\s", re.I)
"""In "On 3 May your colleague wrote:", it is the customer who speaks."""
GROUPWISE = re.compile(r">>> .*\d:\d\d.* >>>$")
WORDS_BEFORE = re.compile(r"(\D*?\S)\s+(?:On|Am|Le|El|Em|Op|Il|Den) (?:\w+\.?,? ){0,2}\d")
ADDRESS = re.compile(r"[\w.+-]@[\w-]+\.\w")
ENDS_IN_ADDRESS = re.compile(r"@[\w.-]+ ?[>)\]]+ ?:?$")
QUOTING = re.compile(r"(?:quoting|zitat von|citando|citeren|цитирую)\b.*@.*:$", re.I)

EARLIER_WORDS = (
    r"original (?:message|e-?mail|nachricht)|original-?nachricht|reply message|forwarded (?:message|by .*)"
    r"|(?:ursprüngliche|weitergeleitete) (?:nachricht|mail|mitteilung)"
    r"|(?:message|e-?mail|courriel) (?:d['’]origine|original|transféré|initial)"
    r"|mail original|mensaje (?:original|reenviado)|mensagem (?:original|encaminhada)|messaggio (?:originale|inoltrato)"
    r"|(?:oorspronkelijk|origineel|doorgestuurd) bericht|(?:oprindelig|videresendt) (?:meddelelse|besked|mail)"
    r"|opprinnelig melding"
    r"|(?:ursprungligt|vidarebefordrat) meddelande|originalmeddelande|alkuperäinen viesti"
    r"|(?:oryginalna|przekazana) wiadomość"
    r"|wiadomość oryginalna|původní (?:zpráva|e-mail)|eredeti üzenet|(?:исходное|пересылаемое|пересланное) сообщение"
    r"|原始邮件|原始郵件|回复的原邮件|元のメッセージ|원본 (?:메시지|메일)"
)
EARLIER = re.compile(
    rf"[-‐—_=*]{{2,}} ?(?:{EARLIER_WORDS}) ?[-‐—_=*]{{2,}}|(?:{EARLIER_WORDS})$"
    r"|(?:begin forwarded message|anfang der weitergeleiteten nachricht|début du message \w+"
    r"|inicio del mensaje reenviado) ?:$"
    r"|\W*(?:please )?(?:reply|type your reply|write) above this line\W*$",
    re.I,
)
FROM = (
    "from|von|de|da|van|fra|från|frá|od|от|от кого|від|lähettäjä|feladó|kimden|de la|από|dari|từ|发件人|寄件者|寄件人"
    "|差出人|送信者"
    "|보낸 ?사람|מאת|من|จาก|expéditeur|absender|nadawca"
)
OTHER_FIELDS = (
    "sent|date|to|cc|subject|reply-to|gesendet|datum|an|betreff|envoyé|envoyé le|à|a|pour|objet|sujet|enviado"
    "|enviado el"
    "|enviada|enviada em|fecha|para|asunto|assunto|data|inviato|oggetto|verzonden|aan|onderwerp|sendt|dato|til|emne"
    "|skickat|till|ämne|wysłano|do|temat|odesláno|komu|předmět|отправлено|дата|кому|тема|lähetetty|vastaanottaja|aihe"
    "|küldve|címzett|tárgy|gönderildi|kime|konu|发送时间|日期|时间|收件人|主题|主旨|送信日時|日時|日付|宛先|件名"
    "|보낸 ?날짜|받는 ?사람|제목"
)
RUN_TOGETHER = re.compile(rf"(?:{FROM}) ?:[^@]*@.*\b(?:{OTHER_FIELDS}) ?:.*\b(?:{OTHER_FIELDS}) ?:", re.I)
FIELD = re.compile(rf"\*{{0,2}}(?:({FROM})|{OTHER_FIELDS})\*{{0,2}} ?[:：]", re.I)
SENT = re.compile(r"\W*(?:sent|gesendet|envoyé|enviado|inviato|verzonden|sendt|skickat)\b", re.I)
RULE = re.compile(r"[-_=*—–]{3,}$")


def length(lines: Sequence[str], at: int) -> int:
    """How many lines from here introduce an earlier mail."""
    line = lines[at]
    if len(line) > LONGEST_MARK:
        return 0
    if EARLIER.match(line) or GROUPWISE.match(line) or RUN_TOGETHER.match(line) or _is_notes_header(lines, at):
        return 1
    return 0 if line.startswith(">") else _header_block(lines, at) or _attribution(lines, at)


def words_before(line: str) -> str:
    """What the sender typed on the line of "On Monday, Ana wrote:"."""
    return match[1] if (match := WORDS_BEFORE.match(line)) else ""


def is_marked(lines: Sequence[str], at: int) -> bool:
    """The next text starts with `>`, so that the sender's words can be told from it further down."""
    line = next(filter(None, lines[at : at + 5]), "")
    return line.startswith(">") and not WROTE.fullmatch(line[:30].strip("> :"))


def _is_notes_header(lines: Sequence[str], at: int) -> bool:
    """Lotus Notes names the sender, then the time, then "To" and "Subject" on lines of their own."""
    if not ENDS_IN_ADDRESS.search(lines[at]):
        return False
    below = lines[at + 1 : at + 16]
    return "To" in below and "Subject" in below and bool(TIME.search(below[0][:LONGEST_MARK]))


def _header_block(lines: Sequence[str], at: int) -> int:
    """Outlook's `From:`, `Sent:`, `To:` and `Subject:`. A parcel's "From:" and "To:" have no address or time."""
    if not FIELD.match(lines[at]):
        return 0
    fields, count, others = [], 0, 0
    for number, line in enumerate(lines[at : at + 14], 1):
        if field := FIELD.match(line):
            fields.append(field)
            count, others = number, 0
        elif line and (others := others + 1) > 2:
            break
    block = " ".join(line[:LONGEST_MARK] for line in lines[at : at + count])
    traced = bool(ADDRESS.search(block)) + bool(TIME.search(block) and DATE.search(block))
    set_off = any(map(RULE.match, lines[max(0, at - 2) : at])) or is_marked(lines, at + count)
    says_sent = len(fields) > 1 and traced and any(SENT.match(field.string) for field in fields)
    is_block = says_sent or len(fields) + traced + 2 * (set_off and (traced > 0 or len(fields) > 2)) >= 4
    return count if is_block and (traced == 2 or any(field[1] for field in fields)) else 0


def _attribution(lines: Sequence[str], at: int) -> int:
    """The line "On Monday, Ana wrote:", which may be wrapped."""
    first = lines[at]
    stamped = DATE.search(first) or TIME.search(first) or SHORT_DATE.match(first)
    wraps = first == "On" or (stamped and (OPENING.match(first) or NAMED_FIRST.match(first)))
    for count in range(1, 6 if wraps else 2):
        part = lines[at : at + count]
        last = part[-1]
        if len(part) < count or len(last) > LONGEST_MARK or (last.startswith("> ") and not WROTE.match(last, 2)):
            break
        if count > 1 and first != "On" and OPENING.match(last) and DATE.search(last):  # that line starts one of its own
            break
        if count > 2 and not part[-2] and not (last.startswith("<") or WROTE.match(last)):
            break
        if last and _attributes(" ".join(part), lines, at + count):
            return count
    return 0


def _attributes(line: str, lines: Sequence[str], after: int) -> bool:
    closed = line.endswith((":", "：", "--"))
    if not (closed or "@" in line or line.endswith(("wrote", "작성"))):
        return False
    verb, address, ends_in_address = WROTE.search(line), ADDRESS.search(line), ENDS_IN_ADDRESS.search(line)
    dated, timed = DATE.search(line), TIME.search(line)
    if is_marked(lines, after):
        stamped = dated and timed
        narrated = NARRATION.search(line) and not (address or stamped)
        return bool((closed and (verb or address or stamped) and not narrated) or (dated and (verb or ends_in_address)))
    if verb and closed:
        opens = OPENING.match(line) and (dated or timed) and not NARRATION.search(line)
        return bool(opens or (dated and timed) or (address and (dated or "<" in line)) or line.startswith("--"))
    ends_in_verb = verb and verb.end() == len(line)
    starts_with_date = dated and line[0].isdigit()
    return bool(
        (dated and timed and (ends_in_address or ends_in_verb))
        or (starts_with_date and ends_in_address)
        or QUOTING.match(line)
    )
