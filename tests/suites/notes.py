"""A site of notes in two releases, for the sample suites beside it. It logs every write that reaches it."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

RELEASES = {
    "old": {
        "login": "login",
        "title": "title",
        "delete": "Delete",
        "publish": "Publish",
        "sync": "Sync",
        "count": "count",
    },
    # Publish has gone, and Withdraw stands where it did. The other controls do what they did.
    "new": {
        "login": "enter",
        "title": "heading",
        "delete": "Shred",
        "publish": "Withdraw",
        "sync": "Upload",
        "count": "sum",
    },
}
LOGIN = """<h1>Welcome</h1><form action="/login" method="post">
<label>Password <input type="password" name="password"></label><button id="{login}">Log in</button></form>"""
NOTES = """<h1>Notes</h1>
<script>const send = (method, path) => fetch(path, {{method}}).then(r => r.text()).then(t => out.textContent = t)</script>
<form action="/notes" method="post"><label>Title <input id="{title}" name="title"></label><button>Add</button></form>
<p><button onclick="send('POST', '/site/{publish}')">{publish}</button></p>
<p><button onclick="send('PUT', '/backup')">{sync}</button></p>
<dl><dt>Shelves</dt><dd data-qa="{count}">3</dd></dl><p id="out" role="status"></p><table>{rows}</table>"""
ROW = """<tr><td>{name}</td><td><button onclick="confirm('Sure?') && send('DELETE', '/notes/{id}')">{delete}</button>"""


class Notes(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.release, self.writes = f"http://127.0.0.1:{self.server_port}", "old", []
        self.notes, self.next_id = {1: "Groceries", 2: "Holiday plans"}, 90
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, request, client_address):
        """A browser may close in the middle of a request."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        words = RELEASES[self.server.release]
        rows = "".join(ROW.format(id=pk, name=name, **words) for pk, name in list(self.server.notes.items()))
        page = (LOGIN if self.path == "/login" else NOTES).format(rows=rows, **words)
        self._send(200, f"<!doctype html><title>Notes</title>{page}")

    def do_POST(self):
        site, body = self.server, self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        site.writes.append(f"{self.command} {self.path}")
        if self.path == "/notes":
            # Ids fall, so that only its name can say which record a test means.
            site.next_id -= 1
            site.notes[site.next_id] = body.removeprefix("title=")
        elif deleted := re.fullmatch(r"/notes/(\d+)", self.path):
            del site.notes[int(deleted[1])]
        self._send(303 if self.path in ("/notes", "/login") else 200, "Done")

    do_PUT = do_DELETE = do_POST

    def _send(self, status, text):
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Location", "/")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *arguments):
        pass
