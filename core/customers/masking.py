"""Card numbers are masked before anything is stored."""

import re

CANDIDATE = re.compile(r"(?<![\w-])[2-6](?:[ -]?\d){12,18}(?![\w-])")


def mask_cards(text: str) -> str:
    """Replace all but the last four digits of each card number with `*`, keeping the text's length."""
    return CANDIDATE.sub(_mask, text)


def _mask(match: re.Match[str]) -> str:
    number = match[0]
    if not _passes_luhn([int(character) for character in number if character.isdigit()]):
        return number
    return re.sub(r"\d", "*", number[:-4]) + number[-4:]


def _passes_luhn(digits: list[int]) -> bool:
    return (sum(digits[-1::-2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[-2::-2])) % 10 == 0
