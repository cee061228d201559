"""Serves a page to this computer alone, and makes it anew at every save."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

from tickfolk.core.errors import TickfolkError
from tickfolk.tools.preview.page import Page

_LOOPBACK = "127.0.0.1"


class Server(ThreadingHTTPServer):
    """It has two addresses, the page and its version, and never reads a file for a request."""

    def __init__(self, page: Page, port: int) -> None:
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            raise TickfolkError(
                f"Cannot serve on port {port}: {error.strerror}. Give another --port."
            ) from None
        self.address = f"http://{_LOOPBACK}:{self.server_port}/"
        self.answers: dict[str, bytes] = {}
        self._page = page

    def refresh(self) -> None:
        """New art shows at once, without waiting for the findings on a large folder."""
        self._page.load()
        if self.answers:
            self._publish()
        self._page.check()
        self._publish()

    def _publish(self) -> None:
        version = hashlib.sha256(self._page.html().encode(errors="replace")).hexdigest()
        self.answers = {"/": self._page.html(version).encode(errors="replace"), "/version": version.encode()}


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        # A web site can point a name of its own at this computer, so the name is checked.
        if self.headers.get("Host", "").rsplit(":", 1)[0] not in (_LOOPBACK, "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN)
        answer = self.server.answers.get(urlsplit(self.path).path)
        if answer is None:
            return self.send_error(HTTPStatus.NOT_FOUND)
        with suppress(ConnectionError):  # the page was closed or is loading again
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(answer)))
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(answer)
        return None

    def log_message(self, format: str, *args: Any) -> None:
        """Ten requests a second would bury the messages that matter."""
