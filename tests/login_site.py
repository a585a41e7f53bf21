"""An application with real logins on loopback: cookies, a second factor, and sessions that a test can end."""

import secrets
import threading
import time
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pyotp

PASSWORD, TOTP_SECRET, TEXTED_CODE = "Tr0ub4dor&3", "JBSWY3DPEHPK3PXP" * 2, "493817"
FORM = """<form method=post action=/login><label>User <input name=user></label>
<label>Password <input name=password type=password></label><button>Sign in</button></form>"""
CODE = "<h1>One more step</h1><form method=post action=/code><label>Code <input name=code></label><button>Verify</button></form>"
PUSH = "<h1>Approve on your phone</h1><script>setInterval(async () => (await fetch('/push')).ok && location.assign('/'), 150)</script>"
# A visitor gets the same address and the same button, so an expired login does not look broken.
HOME = "<h1>Notes</h1>{}<button onclick=\"fetch('/note', {{method: 'POST'}})\">Add note</button>"
# It looks logged in from the tab's storage alone, whatever the server thinks.
APP = """<main></main><script>
const show = () => { const {user, token} = sessionStorage;
  document.querySelector("main").innerHTML = token ? `<p>Hello ${user}</p><button id=note>Add note</button><a href=#>Log out</a>` : `FORM`;
  if (token) { fetch("/me?" + token); note.onclick = () => fetch("/note?" + token, {method: "POST"}); } };
onsubmit = async event => { event.preventDefault(); const body = new URLSearchParams(new FormData(event.target));
  Object.assign(sessionStorage, {user: body.get("user"), token: await (await fetch("/token", {method: "POST", body})).text()}); show(); };
show()</script>""".replace("FORM", FORM)


class LoginSite(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.sessions, self.halfway, self.effects, self.codes = {}, {}, [], []
        self.second_factor, self.period, self.approved, self.greets = "", 30, False, True
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def accepts(self, code):
        is_new = code not in self.codes
        self.codes.append(code)
        totp = pyotp.TOTP(TOTP_SECRET, interval=self.period)
        recent = [totp.at(int(time.time()) - back) for back in range(20)]
        return code == TEXTED_CODE or (is_new and code in recent)

    def handle_error(self, request, client_address):
        """A browser may close in the middle of a request."""

    def stop(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    @property
    def token(self):
        cookie = SimpleCookie(self.headers.get("Cookie", "")).get("sid")
        return self.path.partition("?")[2] or (cookie and cookie.value)

    def do_GET(self):
        site, path = self.server, self.path.partition("?")[0]
        user = site.sessions.get(self.token)
        if path == "/logout":
            site.sessions.pop(self.token, None)
            return self.reply(to="/")
        if path == "/push" and site.approved:
            return self.finish_login()
        if path in ("/push", "/me"):
            return self.reply(status=200 if user else 401)
        corner = f"<p>Hello {user}</p><a href=/logout>Log out</a>" if user else "<a href=/login>Sign in</a>"
        pages = {"/login": FORM, "/code": CODE, "/approve": PUSH, "/app": APP}
        self.reply(pages.get(path) or HOME.format(corner if site.greets else ""))

    def do_POST(self):
        site, body = self.server, self.rfile.read(int(self.headers["Content-Length"])).decode()
        form = {name: values[0] for name, values in parse_qs(body).items()}
        if self.path.startswith("/note"):
            site.effects.append(f"note by {site.sessions.get(self.token)}")
            return self.reply()
        if self.path == "/code":
            return self.finish_login() if site.accepts(form.get("code", "")) else self.reply(CODE)
        if form.get("password") != PASSWORD:
            return self.reply(f"<p>Wrong password</p>{FORM}")
        token = secrets.token_hex(16)
        site.effects.append(f"login of {form['user']}")
        (site.halfway if site.second_factor else site.sessions)[token] = form["user"]
        if self.path == "/token":
            return self.reply(token)
        self.reply(to=f"/{site.second_factor}", cookie=token)

    def finish_login(self):
        if self.token in self.server.halfway:
            self.server.sessions[self.token] = self.server.halfway.pop(self.token)
        self.reply(to="/")

    def reply(self, body="", status=200, to="", cookie=""):
        self.send_response(303 if to else status)
        headers = {"Content-Type": "text/html", "Location": to, "Set-Cookie": cookie and f"sid={cookie}; HttpOnly"}
        for name, value in headers.items():
            if value:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass
