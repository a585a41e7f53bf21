"""Serves one case's site on loopback, with the noise that real pages make whether or not they work."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

NOISE = """<link rel="icon" href="/favicon.ico"><script async src="OTHER/widgets/chat.js"></script><script>
console.error("[consent] No vendor list was found");
setTimeout(() => { throw new Error("ResizeObserver loop completed with undelivered notifications."); });
fetch("OTHER/g/collect?v=2", {method: "POST", mode: "no-cors"}).catch(() => {});
fetch("/api/announcements");
</script>"""
MISSING = {"status": 404, "body": "Not found"}


class Site(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, dead_url: str) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.dead_url = f"http://127.0.0.1:{self.server_port}", dead_url
        self.routes: dict[str, Any] = {}
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def filled(self, text: str) -> str:
        return text.replace("OTHER", f"http://localhost:{self.server_port}").replace("DEAD", self.dead_url)

    def handle_error(self, request: object, client_address: object) -> None:
        """The browser leaves before a slow answer comes."""


class Handler(BaseHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        path, routes = self.path.partition("?")[0], self.server.routes
        route = routes.get(f"{self.command} {path}", routes.get(path, MISSING))
        route = {"body": route} if isinstance(route, str) else route
        time.sleep(route.get("delay", 0))
        if route.get("drop"):
            return
        body, kind = route.get("body", ""), "text/javascript" if path.endswith(".js") else "application/json"
        if body.startswith("<"):
            body, kind = f"<!doctype html>{body}{NOISE}", "text/html"
        self.send_response(route.get("status", 200))
        for name, value in {"Content-Type": f"{kind}; charset=utf-8", **route.get("headers", {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(self.server.filled(body).encode())

    do_POST = do_GET

    def log_message(self, *args: object) -> None:
        pass
