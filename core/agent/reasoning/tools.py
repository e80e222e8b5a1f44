"""What a model can ask for. No tool takes a customer, an amount or a cause: those come from the turn."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, ValidationError

from core.models.exchange import Call
from core.records import Record

Words = Annotated[str, Field(min_length=1, max_length=300, pattern=r"^[^\x00]*$")]


class Tool(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)


class SearchArticles(Tool):
    """Search the shop's help articles. Use their language, which is usually English."""

    query: Words


class GetOrder(Tool):
    """Look up one of this customer's orders."""

    number: Words


class SearchHistory(Tool):
    """Search what this customer and the shop wrote to each other before."""

    query: Words


class Goods(Tool):
    name: Words = Field(description="As the order lists it.")
    quantity: Annotated[int, Field(ge=1)] = 1


class StartRequest(Tool):
    """Have the shop's procedure report on an order, or propose an action on it. The procedure writes the reply, works
    out any amount, asks for what is missing and gets the customer's consent. Ends your turn."""

    kind: Literal[
        "order_status", "missing_order", "refund_status", "refund", "return", "cancel_order", "change_address"
    ]
    order: Words | None = Field(None, description="Its number. Leave it out unless it is clear which is meant.")
    items: Annotated[list[Goods], Field(max_length=50)] | None = Field(None, description="If only some are meant.")
    address: Words | None = Field(None, description="The new address, exactly as the customer wrote it.")


class Reply(Tool):
    """Send the customer an answer, or one question. Ends your turn."""

    text: Annotated[str, Field(min_length=1, pattern=r"^[^\x00]*$")]
    sources: list[str] | None = Field(None, description="The ids of the articles that the answer rests on.")


class HandOver(Tool):
    """Give the conversation to a person. Ends your turn."""

    reason: Literal[
        "no_answer",
        "off_topic",
        "human",
        "fury",
        "injury",
        "legal",
        "privacy",
        "billing_dispute",
        "subscription",
        "injection",
    ] = "no_answer"


ALL: dict[str, type[Tool]] = {
    "search_articles": SearchArticles,
    "get_order": GetOrder,
    "search_history": SearchHistory,
    "start_request": StartRequest,
    "reply": Reply,
    "hand_over": HandOver,
}


class Mistake(Exception):
    """A call that cannot be carried out. The message is what the model observes."""


def parse(call: Call) -> Tool:
    if call.tool not in ALL:
        raise Mistake(f"There is no such tool. The tools are {', '.join(ALL)}.")
    try:
        if isinstance(call.arguments, str):
            return ALL[call.tool].model_validate_json(call.arguments)
        return ALL[call.tool].model_validate(call.arguments)
    except ValidationError as error:
        first = error.errors()[0]
        raise Mistake(f"Bad arguments. {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
