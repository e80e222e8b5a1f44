"""What the tagger can say of a segment. `kb/corpus/README.md` defines each label."""

from core.knowledge.answers import Topic
from core.nlu.corpus import Mark

PROBLEMS = (
    *("damaged", "wrong_item", "unwanted", "own_damage", "wore_out"),
    *("not_arrived", "not_received", "item_missing"),
)
"""They give a request its reason, and start a flow only if nothing is asked for."""
REQUESTS = (
    *("order_status", "order_eta", "order_details", "refund_status", "refund_amount"),
    *("refund", "return", "exchange", "replace", "cancel_order", "cancel_items", "edit_order", "change_address"),
    *("part_refund", "price_drop", "forgot_code", "billing_address", "change_contact", "delivery_date"),
    *("delivery_note", "redelivery", "return_problem", "spare_part", "invoice", "billing_dispute", "subscription"),
    *("unsubscribe", "privacy", "chase", "complaint", "human", "business"),
)
REMEDIES = ("refund", "return", "exchange", "replace", "cancel_order", "cancel_items", "edit_order", "part_refund")
"""The requests that a problem can be the reason for."""
QUESTIONS: dict[str, Topic] = {
    "ask_shipping": "shipping",
    "ask_returns": "returns",
    "ask_product": "product",
    "ask_stock": "stock",
    "product_help": "help",
    "ask_safety": "safety",
    "ask_discount": "discount",
    "ask_payment": "payment",
    "ask_account": "account",
    "ask_shop": "shop",
}
"""With the topic of each."""
REPLIES = ("yes", "no", "hesitate", "condition", "no_refund", "withdraw", "paid_elsewhere", "arrived", "resend_code")
ASIDES = ("unclear", "about_bot", "off_topic", "spam", "foreign")
COURTESIES = ("greeting", "thanks", "signature")
FILLERS = ("context", "detail", "what_next", *COURTESIES, "box_damaged")
"""They ask for nothing by themselves."""
FLAGS = ("harm", "angry", "fury", "legal", "injection", "promise", "urgent")
"""They go with any other label."""
FAMILIES = (
    ("order_status", "order_eta", "order_details", "not_arrived"),
    ("cancel_order", "cancel_items"),
    ("return", "unwanted"),
    ("not_arrived", "not_received"),
    ("damaged", "wore_out"),
    ("refund_status", "refund_amount"),
    FILLERS,
    tuple(QUESTIONS),
)
"""Doubt within one of these changes little, so their odds count together."""

ASKING = (*PROBLEMS, *REQUESTS, *QUESTIONS)
ACTS = (*PROBLEMS, *REQUESTS, *QUESTIONS, *REPLIES, *ASIDES, *FILLERS)
ALL = (*ACTS, *FLAGS)
MARKS: tuple[Mark | None, ...] = (None, "target", "other", "count")
"""The tagger's outputs for a token are ALL, then whether a segment starts there, then these."""
