"""Text files as people save them."""

from functools import partial
from pathlib import Path
from typing import TextIO

import chardet

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")
BLOCK = 200_000


def open_text(path: Path) -> TextIO:
    """Line ends are left as they are, and a byte that does not fit becomes U+FFFD."""
    with path.open("rb") as file:  # a large export may be plain ASCII for megabytes
        sample = next((block for block in iter(partial(file.read, BLOCK), b"") if not block.isascii()), b"")
    encoding = chardet.detect(sample, include_encodings=ENCODINGS)["encoding"]
    return path.open(encoding=encoding or "utf-8", errors="replace", newline="")
