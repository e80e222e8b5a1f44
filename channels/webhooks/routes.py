"""`POST /webhooks/NAME`. A route exists only if its secret is set, and answers only after the event is stored."""

from collections.abc import Callable
from dataclasses import dataclass

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool

from channels import bodies
from channels.webhooks import events, signatures
from core import jsonl
from core.db.database import Database, Tx
from core.shops.settings import ShopSettings

MAX_BODY = 2 * 1024 * 1024
OUR_HEADER = "Throughline-Signature"


@dataclass(frozen=True)
class Hook:
    secret: str | None
    header: str
    is_signed: Callable[[str, str, bytes], bool]
    handle: Callable[[Tx, events.Headers, bytes], None]


def router(db: Database, settings: ShopSettings) -> APIRouter:
    shopify_secret = settings.shopify_webhook_secret or settings.shopify_client_secret
    hooks = {
        "shopify": Hook(shopify_secret, "X-Shopify-Hmac-SHA256", signatures.shopify, events.shopify),
        "stripe": Hook(settings.stripe_webhook_secret, "Stripe-Signature", signatures.timed, events.stripe),
        "shop": Hook(settings.shop_webhook_secret, OUR_HEADER, signatures.timed, events.shop),
        "crm": Hook(settings.crm_webhook_secret, OUR_HEADER, signatures.timed, events.crm),
    }
    routes = APIRouter()

    @routes.post("/webhooks/{name}")
    async def receive(name: str, request: Request) -> Response:
        hook = hooks.get(name)
        if hook is None or hook.secret is None:
            raise HTTPException(404, "There is no such webhook, or its secret is not set.")
        body = await bodies.body(request, MAX_BODY)
        if not hook.is_signed(hook.secret, request.headers.get(hook.header, ""), body):
            raise HTTPException(401, f"{hook.header} is missing, wrong or too old.")
        try:
            await run_in_threadpool(db.transact, lambda tx: hook.handle(tx, request.headers, body))
        except ValidationError as error:
            raise HTTPException(422, jsonl.problem(error)) from None
        return Response(status_code=204)

    return routes
