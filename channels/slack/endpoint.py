"""`POST /slack/events`, for events, clicks and commands over HTTP."""

from fastapi import APIRouter, Request, Response
from slack_bolt import App, BoltRequest
from starlette.concurrency import run_in_threadpool

from channels import bodies

MAX_BODY = 2 * 1024 * 1024


def router(app: App) -> APIRouter:
    routes = APIRouter()

    # Bolt's own adapter would run the listeners on the event loop, and stall every other request.
    @routes.post("/slack/events")
    async def events(request: Request) -> Response:
        body = await bodies.body(request, MAX_BODY)
        try:
            parsed = BoltRequest(body=body.decode(), headers=dict(request.headers))
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
            return Response("This is not a request from Slack.", 400)
        answer = await run_in_threadpool(app.dispatch, parsed)
        return Response(answer.body, answer.status, answer.first_headers_without_set_cookie())

    return routes
