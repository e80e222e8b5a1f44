"""An OAuth2 token endpoint on loopback. Like Microsoft's, it gives a new refresh token with each renewal."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl


class TokenServer:
    def __init__(self, access_token):
        self.access_token, self.refresh_token, self.lifetime, self.requests = access_token, "refresh-0", 3600, []

    def __enter__(self):
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                status, body = answer(dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())))
                self.send_response(status)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

            def log_message(self, *args):
                pass

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    @property
    def env(self):
        return {
            "MAIL_OAUTH_PROVIDER": "microsoft",
            "MAIL_OAUTH_TOKEN_URL": f"http://127.0.0.1:{self._server.server_port}/token",
            "MAIL_OAUTH_CLIENT_ID": "client",
            "MAIL_OAUTH_CLIENT_SECRET": "secret",
            "MAIL_OAUTH_REFRESH_TOKEN": "refresh-0",
        }

    def _answer(self, form):
        self.requests.append(form)
        token = {"token_type": "Bearer", "access_token": self.access_token, "expires_in": self.lifetime}
        if form["grant_type"] == "client_credentials":
            return 200, token
        if form["refresh_token"] != self.refresh_token:
            return 400, {"error": "invalid_grant"}
        self.refresh_token = f"refresh-{len(self.requests)}"
        return 200, token | {"refresh_token": self.refresh_token}
