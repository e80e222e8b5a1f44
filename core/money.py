"""Amounts are decimals with a currency, never floats."""

from decimal import ROUND_DOWN, Decimal

from babel.numbers import format_currency, get_currency_precision

ZERO = Decimal(0)


def rounded(amount: Decimal, currency: str) -> Decimal:
    """Cut to the currency's smallest unit. Always down, so that shares never add up to more than the whole."""
    return amount.quantize(Decimal(1).scaleb(-get_currency_precision(currency)), ROUND_DOWN)


def plain(amount: Decimal, currency: str) -> str:
    """For programs: "18.00", or "1800" in yen."""
    return f"{rounded(amount, currency):f}"


def spoken(amount: Decimal, currency: str, language: str = "en") -> str:
    """For people: "$18.00", or "18,00 €" in German."""
    return format_currency(amount, currency, locale=language)
