"""A loopback server that speaks Bedrock's Converse, Gemini's generateContent, Ollama's chat and OpenAI's two APIs."""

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
    "responses": "openai-responses:gpt-5.6",
    "ollama": "ollama:local",
}
READ, WRITTEN = 700, 40
"""The tokens that every answer reports."""
HANG, HANG_UP, GARBAGE, CUT_OFF, ODD_END = (object() for _ in range(5))
SOUND = {"verdicts": [{"sound": True}]}
UNSOUND = {"verdicts": [{"sound": False, "problem": "The articles do not say so."}]}

_AWS_ERRORS = {
    400: "ValidationException",
    403: "AccessDeniedException",
    424: "ModelErrorException",
    429: "ThrottlingException",
}


def reading(*commands, **more):
    return {"language": "en", "commands": list(commands)} | more


def start(flow, **fields):
    return {"do": "start", "flow": flow} | fields


def answering(text, quote, **fields):
    """A move that answers in these words, and cites whichever source has the quotation."""

    def move(request):
        source = next(name for name, said in request.material["sources"].items() if quote in said)
        answer = {"do": "answer", "text": text, "quotes": [{"source": source, "words": quote}]} | fields
        return {"answers": [answer]} if "drafts" in request.material else reading(answer)

    return move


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
        said = [message["content"] for message in body.get("messages") or body["input"]]
        said = [each if isinstance(each, str) else each[0]["text"] for each in said]
        return (body["instructions"], *said) if body.get("instructions") else tuple(said)

    @property
    def material(self):
        return json.loads(self.texts[1])


class ModelServer:
    """`will(move, ...)` queues what a provider does next: a text, a dict to give as JSON, an HTTP status, one of
    the faults above, or a function of the request that returns any of these.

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
            "OLLAMA_BASE_URL": url,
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
        move = move(request) if callable(move) else move
        move = json.dumps(move) if isinstance(move, dict) else move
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
        return 200, {}, json.dumps(_ANSWERS[request.provider](move))


def _ending(move, usual, cut_off, odd):
    return ("We ship to", cut_off) if move is CUT_OFF else ("Fine.", odd) if move is ODD_END else (move, usual)


def _converse(move):
    text, reason = _ending(move, "end_turn", "max_tokens", "a_reason_from_the_future")
    return {
        "output": {"message": {"role": "assistant", "content": [{"text": text}]}},
        "stopReason": reason,
        "usage": {"inputTokens": READ, "outputTokens": WRITTEN, "totalTokens": READ + WRITTEN},
        "metrics": {"latencyMs": 1},
    }


def _gemini(move):
    text, reason = _ending(move, "STOP", "MAX_TOKENS", "MALFORMED_FUNCTION_CALL")
    return {
        "candidates": [{"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": reason}],
        "usageMetadata": {"promptTokenCount": READ, "candidatesTokenCount": WRITTEN, "totalTokenCount": READ + WRITTEN},
        "modelVersion": "gemini-3-flash",
    }


def _completion(move):
    text, reason = _ending(move, "stop", "length", "content_filter")
    message = {"role": "assistant", "content": text}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": "local",
        "choices": [{"index": 0, "message": message, "finish_reason": reason}],
        "usage": {"prompt_tokens": READ, "completion_tokens": WRITTEN, "total_tokens": READ + WRITTEN},
    }


def _response(move):
    text, reason = _ending(move, None, "max_output_tokens", "content_filter")
    status, content = (
        "incomplete" if reason else "completed",
        [{"type": "output_text", "text": text, "annotations": []}],
    )
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 1,
        "model": "gpt-5.6",
        "status": status,
        "incomplete_details": reason and {"reason": reason},
        "output": [{"type": "message", "id": "msg_1", "role": "assistant", "status": status, "content": content}],
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": {
            "input_tokens": READ,
            "input_tokens_details": {"cached_tokens": 0},
            "output_tokens": WRITTEN,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": READ + WRITTEN,
        },
    }


def _ollama(move):
    text, reason = _ending(move, "stop", "length", "unload")
    return {
        "model": "local",
        "message": {"role": "assistant", "content": text},
        "done": True,
        "done_reason": reason,
        "prompt_eval_count": READ,
        "eval_count": WRITTEN,
    }


_ANSWERS = {"bedrock": _converse, "google": _gemini, "openai": _completion, "responses": _response, "ollama": _ollama}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        endings = {"/converse": "bedrock", ":generateContent": "google", "/v1/chat/completions": "openai"}
        endings |= {"/v1/responses": "responses", "/api/chat": "ollama"}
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

    def handle(self):
        with suppress(ConnectionError):  # the client was killed
            super().handle()

    def log_message(self, *_):
        pass
