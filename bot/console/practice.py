"""In a practice home, ways to talk to the agent as one of the sample's customers."""

from starlette.responses import Response

from bot.console.context import Missing, PageContext, Pages
from bot.demo import sample
from bot.parts import chat
from channels.webchat import visitors
from core.shops import orders

pages = Pages()


@pages.get("/practice")
def show(visit: PageContext) -> Response:
    secret = chat.token_secret(visit.service)
    if not visit.service.practice or not secret:
        raise Missing
    people = [
        (name, orders.of_address(visit.db, email), visitors.shop_token(secret, email, name))
        for email, name in sample.names().items()
    ]
    return visit.show("practice", people=people)
