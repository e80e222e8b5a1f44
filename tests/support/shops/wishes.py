"""What the fault runs' customers ask for, and a stand-in model that reads those very sentences."""

import re
from decimal import Decimal

from core.knowledge import products
from core.knowledge.products import Product, Variant
from core.records import now
from tests.support import models

DROP = Decimal(3)
WISHES = {
    "refund": "One teapot in order {} arrived cracked. Could I have a refund?",
    "replace": "One teapot in order {} arrived cracked. Could you send me a new one?",
    "exchange": "Please exchange one teapot in order {} for the Large size.",
    "return": "I have changed my mind about one teapot in order {} and want to return it.",
    "cancel_items": "Please take one teapot off order {} and send the rest.",
    "price_drop": "One teapot in order {} is cheaper now. Can I have the difference back?",
    "call": "Please file a claim with the maker for order {}.",
}
"""By the kind of action that each leads to."""
STATUS = "Where is my order {}?"
ANSWERED = {"Do you ship to Canada?": "Canada", "How do I reset my password?": "password"}
"""Each with a word of the sample shop's answer."""
UNANSWERED = ("Is the glaze on your mugs made in Stoke?", "Would the kettle fit on a narrowboat stove?")
_SLOTS = {
    "refund": {"reason": "damaged"},
    "replace": {"reason": "damaged"},
    "exchange": {"reason": "unwanted", "variant": "Large"},
    "return": {"reason": "unwanted"},
}


def stock(db, sales, cheaper=()):
    """Puts each sale's teapot in the catalogue. It costs less by now in the sales that `cheaper` numbers."""

    def product(sale):
        line = sale.lines[0]
        price = line.price - (DROP if sale.number in cheaper else 0)
        sizes = [Variant(sku=sku, options=[size], price=price, in_stock=True) for _, sku, size in line.variants]
        return Product(handle=line.sku, title=line.name, currency=sale.currency, option_names=["Size"], variants=sizes)

    products.save(db, [product(sale) for sale in sales], now(), "lead")


def model_move(request):
    """As reader, critic and writer of briefs. To anything else it gives words that are no answer."""
    material = request.material
    if "drafts" in material:
        return {"verdicts": [{"sound": True}] * len(material["drafts"])}
    if "why" in material:
        return {"summary": "A person is needed."}
    if "message" not in material:
        return "I cannot say."
    return models.reading(*(each for line in material["message"].splitlines() for each in _commands(line, material)))


def _commands(said, material):
    number = "".join(re.findall(r"order (\d+)", said))
    for kind, wish in WISHES.items():
        if said == wish.format(number):
            line = re.findall(r"\[(L\d+)\] \d+ × Teapot", material.get("sources", {}).get(f"order {number}", ""))
            items = [{"lines": line, "count": 1}] if line else []
            yield models.start(kind, words=said, order=number, items=items, **_SLOTS.get(kind, {}))
    if said == STATUS.format(number):
        yield models.start("order_status", words=said, order=number)
    if said in ANSWERED:
        yield _answer(said, material.get("sources", {}))
    if said in UNANSWERED:
        yield {"do": "unknown", "words": said}
    if said.startswith(("Yes", "No ")):
        yield {"do": said.split()[0].lower()}
    if said == "Thank you":
        yield models.start("thanks", words=said)


def _answer(question, sources):
    """In the words of a source."""
    for name, text in sources.items():
        for sentence in re.findall(r"[A-Z][^.\n]*\.", text):
            if ANSWERED[question] in sentence:
                quotes = [{"source": name, "words": sentence}]
                return {"do": "answer", "words": question, "text": sentence, "quotes": quotes}
    return {"do": "unknown", "words": question}
