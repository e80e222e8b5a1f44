"""A shop's own API, as its flows call it. It ignores the idempotency key, as a careless one would."""

from tests.support.shops.books import StandIn


class OwnApiStandIn(StandIn):
    """`pages` maps a path to its status and body. `accepted` holds each write that took effect."""

    def __init__(self):
        super().__init__()
        self.pages, self.accepted = {}, []
        self.env = {"FLOW_API_HOSTS": self.url, "FLOW_API_HEADERS": f"{self.url}=X-Api-Key: right"}

    def step_of(self, call):
        return "search" if call.method == "GET" else "write"

    def answer(self, call):
        if call.headers["X-Api-Key"] != "right":
            return 401, {}
        if call.path in self.pages or call.method == "GET":
            return self.pages.get(call.path, (404, {}))
        self.accepted.append(call)
        return 200, ""
