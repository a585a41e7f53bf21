"""Serves a built folder on loopback, and notes what its components say has changed."""

import json
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

COUNTRIES = ["Chile", "Equatorial Guinea", "Guinea", "North Korea", "North Macedonia", "Norway", "Peru", "Portugal"]
SEARCH_SECONDS = 0.2
HEAD = f"""<!doctype html><html lang=en><meta charset=utf-8><title>Widgets</title><script>
const COUNTRIES = {json.dumps(COUNTRIES)};
const search = (text) => fetch(`/search?q=${{encodeURIComponent(text)}}`).then((answer) => answer.json());
function report(name, value) {{
  const request = new XMLHttpRequest();
  request.open("POST", "/effect", false);
  request.send(`${{name}}=${{value}}`);
}}
</script>"""


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=str(folder)))
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.effects: list[str] = []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser may close in the middle of a request."""

    def __exit__(self, *details: object) -> None:
        self.shutdown()
        self.server_close()


class Handler(SimpleHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        if url.path == "/search":
            time.sleep(SEARCH_SECONDS)
            text = parse_qs(url.query).get("q", [""])[0].lower()
            self._send("application/json", json.dumps([name for name in COUNTRIES if text and text in name.lower()]))
        elif url.path.endswith(".html"):
            self._send("text/html", HEAD + Path(self.translate_path(url.path)).read_text(encoding="utf-8"))
        else:
            super().do_GET()

    def do_POST(self) -> None:
        self.server.effects.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self._send("text/plain", "")

    def _send(self, kind: str, body: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments: object) -> None:
        pass
