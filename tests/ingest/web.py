"""A web server on loopback whose answers a test sets, and feeds for it to serve."""

import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


def item(title: str, text: str = "The council met.", date: str = "Tue, 18 Mar 2025 10:00:00 GMT", **more: str) -> str:
    fields = {"title": title, "description": text, "pubDate": date, **more}
    return "<item>" + "".join(f"<{tag}>{value}</{tag}>" for tag, value in fields.items() if value) + "</item>"


def rss(*items: str) -> str:
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<rss version="2.0"><channel><title>Quay News</title>'
    return f"{head}<link>https://quay.example/</link>{''.join(items)}</channel></rss>"


class Site(ThreadingHTTPServer):
    """`pages` maps a path to a body, to (status, headers, body), or to a function of the request."""

    request_queue_size = 64

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages: dict[str, Any] = {}
        self.requests: list[Handler] = []

    def asked(self, path: str) -> list[Any]:
        return [request.headers for request in self.requests if request.path == path]


class Handler(BaseHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        self.server.requests.append(self)
        page = self.server.pages.get(self.path, (404, {}, ""))
        with suppress(ConnectionError):
            if (page := page(self) if callable(page) else page) is None:
                return
            status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
            body = body.encode() if isinstance(body, str) else body
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *args: Any) -> None:
        pass


@contextmanager
def serving(context: ssl.SSLContext | None = None) -> Iterator[Site]:
    with Site() as site:
        if context:
            site.socket = context.wrap_socket(site.socket, server_side=True)
            site.url = site.url.replace("http:", "https:")
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        yield site
        site.shutdown()
