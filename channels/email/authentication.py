"""Reads `Authentication-Results` (RFC 8601). Only the topmost is the shop's own server's; the rest are anyone's."""

import re
from email.message import Message
from itertools import dropwhile, takewhile

from channels.email import addresses, mime

MICROSOFT = "microsoft"
"""Microsoft 365 puts its server's name before its results, or no name at all."""
FASTMAIL = "fastmail"
"""Fastmail spreads its results over four headers, under the name of whichever server took the mail."""
HEADER = "authentication-results"
PIECE = re.compile(r'"[^"()\\]*"|[()]|[^"()\\]+|.')
RESULT = re.compile(r"\s*(spf|dkim|dmarc)\s*=\s*(\w+)")


def proves(mail: Message, sender: str, trusted: str) -> bool:
    """Whether the trusted server found that the mail comes from the domain of its one From address."""
    if (
        " ".join(mime.values(mail, "from")).lower().replace(sender, "").count("@")
        or len(mime.values(mail, "from")) != 1
    ):
        return False
    results = [(match[1], match[2], text) for text in _trusted(mail, trusted.lower()) if (match := RESULT.match(text))]
    domain = addresses.domain(sender)
    if verdicts := [(said, text) for method, said, text in results if method == "dmarc" and said != "none"]:
        return all(
            said in ("pass", "bestguesspass") and _named(text, "header.from") == domain for said, text in verdicts
        )
    return any(said == "pass" and _is_aligned(method, text, domain) for method, said, text in results)


def _trusted(mail: Message, trusted: str) -> list[str]:
    """The results that the trusted server wrote."""
    headers = [_without_comments(value.lower()).split(";") for value in mime.values(mail, HEADER)[:4]] or [[""]]
    name = next(iter(headers[0][0].split()), "")
    if trusted == MICROSOFT:
        return headers[0] if name == "mx.microsoft.com" or RESULT.match(headers[0][0]) else []
    if trusted == FASTMAIL and name.endswith(".messagingengine.com"):
        # Whatever the sender added stands below the server's own Received header.
        names = dropwhile(HEADER.__ne__, (key.lower() for key, _ in mail.raw_items()))
        own = headers[: len(list(takewhile(HEADER.__eq__, names)))]
        return [result for header in own if header[0].split()[:1] == [name] for result in header]
    return headers[0] if name == trusted else []


def _is_aligned(method: str, result: str, domain: str) -> bool:
    if method == "spf":
        return _named(result, "smtp.mailfrom") == domain
    signer = _named(result, "header.d") or _named(result, "header.i")
    return "." in signer and f".{domain}".endswith(f".{signer}")


def _named(result: str, name: str) -> str:
    return next(
        (addresses.domain(word.partition("=")[2]) for word in result.split() if word.startswith(f"{name}=")), ""
    )


def _without_comments(header: str) -> str:
    """Servers repeat the sender's own text in comments and quotes. If that could have broken out, nothing is left."""
    kept, depth = [], 0
    for piece in PIECE.findall(header[: mime.LONGEST_HEADER]):
        depth += (piece == "(") - (piece == ")")
        if depth < 0 or piece in ('"', "\\"):
            return ""
        if depth == 0 and piece != ")" and not piece.startswith('"'):
            kept.append(piece)
    return "" if depth else "".join(kept)
