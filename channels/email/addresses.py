"""Mail addresses."""

import re

ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,128}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,10}")


def is_address(text: str) -> bool:
    """One mailbox, with nothing in it that a header or an SMTP command would read as more. `=?` starts an encoded
    word, which mail libraries would turn into another address."""
    return ADDRESS.fullmatch(text) is not None and "=?" not in text


def domain(address: str) -> str:
    return address.rpartition("@")[2]
