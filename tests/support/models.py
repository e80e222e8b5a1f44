"""A loopback server that speaks Bedrock's Converse, Gemini's generateContent and OpenAI's Chat Completions."""

import json
import threading
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NAMES = {
    "bedrock": "bedrock:us.meta.llama3-3-70b-instruct-v1:0",
    "google": "google:gemini-3-flash",
    "openai": "openai:local",
}
READ, WRITTEN = 700, 40
"""The tokens that every answer reports."""
HANG, HANG_UP, GARBAGE, CUT_OFF, ODD_END = (object() for _ in range(5))
SOUND, UNSOUND = '{"sound": true}', '{"sound": false, "problem": "The articles do not say so."}'

_AWS_ERRORS = {
    400: "ValidationException",
    403: "AccessDeniedException",
    424: "ModelErrorException",
    429: "ThrottlingException",
}


@dataclass
class Use:
    tool: str
    arguments: object


def use(tool, **arguments):
    return Use(tool, arguments)


@dataclass
class Request:
    provider: str
    path: str
    headers: object
    body: dict

    @property
    def texts(self):
        """The instructions and the text."""
        body = self.body
        if self.provider == "bedrock":
            return body["system"][0]["text"], body["messages"][0]["content"][0]["text"]
        if self.provider == "google":
            return body["systemInstruction"]["parts"][0]["text"], body["contents"][0]["parts"][0]["text"]
        return tuple(message["content"] for message in body["messages"])

    @property
    def material(self):
        return json.loads(self.texts[1])


class ModelServer:
    """`will(move, ...)` queues what a provider does next: a text, a `use`, an HTTP status or one of the faults above.

    With nothing queued, `otherwise(request)` gives the move.
    """

    def __init__(self, otherwise=lambda request: 500):
        self.otherwise, self.requests = otherwise, []
        self._moves, self._closing = defaultdict(deque), threading.Event()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.models = self
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def env(self, *providers, **more):
        url = f"http://127.0.0.1:{self._server.server_port}"
        return {
            "LLM_MODELS": ",".join(NAMES[provider] for provider in providers or ["openai"]),
            "LLM_CHAT_SECONDS": "120",
            "OPENAI_BASE_URL": f"{url}/v1",
            "OPENAI_API_KEY": "dummy-openai",
            "GOOGLE_GEMINI_BASE_URL": url,
            "GOOGLE_API_KEY": "dummy-google",
            "AWS_ENDPOINT_URL_BEDROCK_RUNTIME": url,
            "AWS_REGION": "us-east-1",
            "AWS_ACCESS_KEY_ID": "dummy-aws",
            "AWS_SECRET_ACCESS_KEY": "dummy",
            "AWS_EC2_METADATA_DISABLED": "true",
        } | more

    def will(self, *moves, provider="openai"):
        self._moves[provider].extend(moves)

    def answer(self, request):
        """The status, headers and body, or None to hang up."""
        self.requests.append(request)
        queued = self._moves[request.provider]
        move = queued.popleft() if queued else self.otherwise(request)
        if move is HANG:
            self._closing.wait()
        if move is HANG or move is HANG_UP:
            return None
        if move is GARBAGE:
            return 200, {}, "<html>A proxy's sign-in page</html>"
        if isinstance(move, int):
            kind = {"x-amzn-ErrorType": _AWS_ERRORS.get(move, "ServiceUnavailableException")}
            return (
                move,
                kind,
                json.dumps({"message": "No.", "error": {"code": move, "message": "No.", "status": "ERROR"}}),
            )
        return (
            200,
            {},
            json.dumps({"bedrock": _converse, "google": _gemini, "openai": _completion}[request.provider](move)),
        )


def _ending(move, usual, cut_off, odd):
    return ("We ship to", cut_off) if move is CUT_OFF else ("Fine.", odd) if move is ODD_END else (move, usual)


def _converse(move):
    text, reason = _ending(move, "end_turn", "max_tokens", "a_reason_from_the_future")
    block = {"text": text}
    if isinstance(move, Use):
        block, reason = {"toolUse": {"toolUseId": "t1", "name": move.tool, "input": move.arguments}}, "tool_use"
    return {
        "output": {"message": {"role": "assistant", "content": [block]}},
        "stopReason": reason,
        "usage": {"inputTokens": READ, "outputTokens": WRITTEN, "totalTokens": READ + WRITTEN},
        "metrics": {"latencyMs": 1},
    }


def _gemini(move):
    text, reason = _ending(move, "STOP", "MAX_TOKENS", "MALFORMED_FUNCTION_CALL")
    part = {"text": text}
    if isinstance(move, Use):
        part = {"functionCall": {"name": move.tool, "args": move.arguments}, "thoughtSignature": "c2lnbmVk"}
    return {
        "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": reason}],
        "usageMetadata": {"promptTokenCount": READ, "candidatesTokenCount": WRITTEN, "totalTokenCount": READ + WRITTEN},
        "modelVersion": "gemini-3-flash",
    }


def _completion(move):
    text, reason = _ending(move, "stop", "length", "content_filter")
    message = {"role": "assistant", "content": text}
    if isinstance(move, Use):
        arguments = move.arguments if isinstance(move.arguments, str) else json.dumps(move.arguments)
        call = {"id": "c1", "type": "function", "function": {"name": move.tool, "arguments": arguments}}
        message, reason = {"role": "assistant", "content": None, "tool_calls": [call]}, "tool_calls"
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": "local",
        "choices": [{"index": 0, "message": message, "finish_reason": reason}],
        "usage": {"prompt_tokens": READ, "completion_tokens": WRITTEN, "total_tokens": READ + WRITTEN},
    }


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        endings = {"/converse": "bedrock", ":generateContent": "google", "/v1/chat/completions": "openai"}
        provider = next(name for ending, name in endings.items() if self.path.endswith(ending))
        length = int(self.headers["Content-Length"])
        body, answer = self.rfile.read(length), None
        if len(body) == length:  # or the client was killed
            answer = self.server.models.answer(Request(provider, self.path, self.headers, json.loads(body)))
        if answer is None:
            self.close_connection = True
            return
        status, headers, text = answer
        with suppress(OSError):  # the client has given up
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", "Content-Length": len(text), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
