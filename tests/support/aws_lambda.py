"""The Lambda entry point in a process that is frozen between invocations, and the events that AWS sends it.

`python -m tests.support.aws_lambda` is that process. It reads an invocation from each line, and answers with one.
"""

import base64
import json
import signal
import socket
import subprocess
import sys
import time
from types import SimpleNamespace

import httpx

from tests.support import harness
from tests.support.processes import process_env

SCHEDULED = {
    "version": "0",
    "id": "53dc4d37-cffa-4f76-80c9-8b7d4a4d2eaa",
    "detail-type": "Scheduled Event",
    "source": "aws.events",
    "account": "123456789012",
    "time": "2027-01-04T12:00:00Z",
    "region": "eu-west-1",
    "resources": ["arn:aws:events:eu-west-1:123456789012:rule/throughline"],
    "detail": {},
}
CALLER = "203.0.113.7"


class Function:
    def __init__(self, env, folder):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        env = process_env(env | {"AWS_LAMBDA_FUNCTION_NAME": "throughline"})
        self._process = subprocess.Popen([sys.executable, "-m", __name__], env=env, cwd=folder, **pipes)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._process.kill()
        self._process.communicate()

    def invoke(self, event, seconds=300):
        self._process.send_signal(signal.SIGCONT)
        print(json.dumps([event, seconds]), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        self._process.send_signal(signal.SIGSTOP)
        return json.loads(answer)

    def gateway(self, shape, url):
        """An HTTP client whose requests arrive as events of this shape."""

        def send(request):
            answer = self.invoke(shape(request))
            body = base64.b64decode(answer["body"]) if answer["isBase64Encoded"] else answer["body"].encode()
            headers = [*answer["headers"].items(), *(("set-cookie", each) for each in answer.get("cookies", ()))]
            headers += [(name, each) for name, values in answer.get("multiValueHeaders", {}).items() for each in values]
            return httpx.Response(answer["statusCode"], headers=headers, content=body)

        return httpx.Client(transport=httpx.MockTransport(send), base_url=url, follow_redirects=True)


def http_api(request):
    """Payload format 2.0."""
    event = _common(request)
    cookies = event["headers"].pop("cookie", None)
    http = {"method": request.method, "path": request.url.path, "protocol": "HTTP/1.1", "sourceIp": CALLER}
    event |= {"version": "2.0", "routeKey": "$default", "requestContext": {"http": http, "stage": "$default"}}
    event |= {"rawPath": request.url.path, "rawQueryString": request.url.query.decode()}
    return event | ({"cookies": cookies.split("; ")} if cookies else {})


def rest_api(request):
    """Payload format 1.0."""
    event, params = _common(request), request.url.params
    return event | {
        "resource": "/{proxy+}",
        "path": request.url.path,
        "httpMethod": request.method,
        "multiValueHeaders": {name: [value] for name, value in event["headers"].items()},
        "queryStringParameters": dict(params) or None,
        "multiValueQueryStringParameters": {name: params.get_list(name) for name in params} or None,
        "requestContext": {"identity": {"sourceIp": CALLER}, "stage": "live"},
    }


def _common(request):
    headers = dict(request.headers) | {
        "x-forwarded-for": CALLER,
        "x-forwarded-proto": "https",
        "x-forwarded-port": "443",
    }
    return {"headers": headers, "body": base64.b64encode(request.read()).decode(), "isBase64Encoded": True}


def _context(seconds):
    end = time.monotonic() + seconds
    return SimpleNamespace(get_remaining_time_in_millis=lambda: int(1000 * (end - time.monotonic())))


if __name__ == "__main__":
    from bot.aws_lambda import handler

    harness.check_dialect(harness._append)
    harness.inject_commit_errors(0.03)
    socket.getaddrinfo = harness.loopback_only()
    for line in sys.stdin:
        event, seconds = json.loads(line)
        print(json.dumps(handler(event, _context(seconds))), flush=True)
