"""The comments of one pull request, served on loopback as GitHub's and GitLab's REST APIs document them."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

ACTIONS_TOKEN, ACCOUNT_TOKEN = "token-of-a-job", "token-of-an-account"
ACCOUNTS = {ACTIONS_TOKEN: "github-actions[bot]", ACCOUNT_TOKEN: "ci-bot"}
# Where the comments are, where one of them is, how to change it, and how it names its author.
SERVICES = {
    "/api/v3": (r"/repos/acme/shop/issues/7/comments", r"/repos/acme/shop/issues/comments/(\d+)", "PATCH", "user", "login"),
    "/api/v4": (notes := r"/projects/(?:42|acme%2Fshop)/merge_requests/7/notes", rf"{notes}/(\d+)", "PUT", "author", "username"),
}  # fmt: skip


class Forge(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.github, self.gitlab = (self.url + prefix for prefix in SERVICES)
        self.comments, self.is_read_only = [], False
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def add(self, author, body):
        self.comments.append({"id": 1000 + len(self.comments), "by": author, "body": body})
        return self.comments[-1]

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        self.more = {}
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, body = self.decide(json.loads(sent).get("body") if sent else None)
        self.send_response(status)
        for name, value in (self.more | {"Content-Type": "application/json"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    do_GET = do_POST = do_PATCH = do_PUT = answer

    def decide(self, text):
        address, forge = urlsplit(self.path), self.server
        prefix, path = address.path[:7], address.path[7:]
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        if prefix not in SERVICES:
            return 200, ["Some other service"]
        if token not in ACCOUNTS:
            return 401, {"message": "Bad credentials"}
        many, single, update, holder, name = SERVICES[prefix]

        def shown(comment):
            return {"id": comment["id"], "body": comment["body"], holder: comment["by"] and {name: comment["by"]}}

        if (path == "/user" and token == ACTIONS_TOKEN) or (text and forge.is_read_only):
            return 403, {"message": "Resource not accessible by integration"}
        if text and len(text) > 65_536:
            return 422, {"message": "Validation Failed"}
        if path == "/user":
            return 200, {"id": 1, name: ACCOUNTS[token]}
        if re.fullmatch(many, path) and self.command == "POST":
            return 201, shown(forge.add(ACCOUNTS[token], text))
        if re.fullmatch(many, path) and self.command == "GET":
            query = dict(parse_qsl(address.query))
            size, page = min(100, int(query.get("per_page", 20))), int(query.get("page", 1))
            if page * size < len(forge.comments):
                self.more["Link"] = f'<{forge.url}{address.path}?per_page={size}&page={page + 1}>; rel="next"'
            ordered = forge.comments if holder == "user" else forge.comments[::-1]
            return 200, [shown(each) for each in ordered[(page - 1) * size :][:size]]
        if (found := re.fullmatch(single, path)) and self.command == update:
            comment = forge.comments[int(found[1]) - 1000]
            comment["body"] = text
            return 200, shown(comment)
        return 404, {"message": "Not Found"}

    def log_message(self, *arguments):
        pass
