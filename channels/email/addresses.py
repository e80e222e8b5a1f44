"""Mail addresses."""

import re

ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,128}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,10}")
PUBLIC_PROVIDER = re.compile(
    r"(?:gmail|googlemail|outlook|hotmail|live|msn|yahoo|ymail|icloud|me|aol|gmx|web|mail|proton(?:mail)?|fastmail|zoho"
    r"|t-online|orange|free|btinternet|comcast|pm|hey|yandex|qq|163)(?:\.\w{2,3}){1,2}"
)


def is_address(text: str) -> bool:
    """One mailbox, with nothing in it that a header or an SMTP command would read as more. `=?` starts an encoded
    word, which mail libraries would turn into another address."""
    return ADDRESS.fullmatch(text) is not None and "=?" not in text


def domain(address: str) -> str:
    return address.rpartition("@")[2]


def is_public(domain: str) -> bool:
    """Anyone can have an address there."""
    return PUBLIC_PROVIDER.fullmatch(domain) is not None
