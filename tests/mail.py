"""Real mail servers on loopback, and an application that sends mail."""

import getpass
import grp
import imaplib
import os
import secrets
import shutil
import smtplib
import socket
import subprocess
import threading
import urllib.request
from email.message import EmailMessage
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, quote

from tests.stack import Server

INBOX_PASSWORD = 'p@ss-w"örd/77'
LOGIN = f"qa:{quote(INBOX_PASSWORD, safe='')}"
PROGRAMS = os.pathsep.join([os.environ["PATH"], "/usr/sbin", str(Path.home() / ".cache/pacts/mailpit/bin")])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name):
    found = shutil.which(name, path=PROGRAMS)
    assert found, f"The tests need {name}. .ci/run installs it."
    return found


def message(subject="Hello", text="Hi", html=None, **headers):
    mail = EmailMessage()
    for name, value in ({"From": "Shop <shop@example.test>", "To": "ada@example.test"} | headers).items():
        mail[name] = value
    mail["Subject"] = subject
    if text:
        mail.set_content(text, cte="quoted-printable")
    if html:
        (mail.add_alternative if text else mail.set_content)(html, subtype="html", cte="base64")
    return mail


def send(port, mail):
    with smtplib.SMTP("127.0.0.1", port, "test", timeout=30) as smtp:
        smtp.send_message(mail)


class Mailpit(Server):
    def __init__(self):
        super().__init__()
        self.smtp_port = free_port()
        self.url = f"http://{LOGIN}@127.0.0.1:{self.port}/mail"

    def deliver(self, mail):
        send(self.smtp_port, mail)

    def _command(self):
        (self.folder / "users").write_text(f"qa:{INBOX_PASSWORD}\n")
        options = f"--listen 127.0.0.1:{self.port} --smtp 127.0.0.1:{self.smtp_port} --webroot mail --database mail.db"
        quiet = ["--disable-version-check", "--smtp-disable-rdns"]
        return [program("mailpit"), *options.split(), "--ui-auth-file", "users", *quiet]

    def _greet(self):
        socket.create_connection(("127.0.0.1", self.smtp_port)).close()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        opener.open(f"http://127.0.0.1:{self.port}/mail/readyz", timeout=5).close()


class Dovecot(Server):
    abrupt = Server.gentle  # Only then does it end its own processes.
    CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/dovecot.log
protocols = imap
listen = 127.0.0.1
default_internal_user = {internal}
default_internal_group = {group}
default_login_user = {login}
first_valid_uid = 1
auth_failure_delay = 0
ssl_cert = <{folder}/cert.pem
ssl_key = <{folder}/key.pem
mail_location = maildir:{folder}/mail/box
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={folder}/mail
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""

    def __init__(self):
        super().__init__()
        self.tls_port, self.certificate = free_port(), self.folder / "cert.pem"
        self.url = f"imap://{LOGIN}@127.0.0.1:{self.port}"
        self.tls_url = f"imaps://{LOGIN}@127.0.0.1:{self.tls_port}"

    def deliver(self, mail, folder="INBOX"):
        with imaplib.IMAP4("127.0.0.1", self.port) as imap:
            imap.authenticate("PLAIN", lambda _: f"\0qa\0{INBOX_PASSWORD}".encode())
            imap.create(folder)
            assert imap.append(folder, None, None, mail.as_bytes())[0] == "OK"

    def _command(self):
        is_root, me = os.geteuid() == 0, getpass.getuser()
        uid, gid = (65534, 65534) if is_root else (os.getuid(), os.getgid())  # It keeps no mail as root.
        self.folder.chmod(0o755)
        (self.folder / "mail").mkdir(exist_ok=True)
        os.chown(self.folder / "mail", uid, gid)
        (self.folder / "users").write_text(f"qa:{{PLAIN}}{INBOX_PASSWORD}\n")
        if not self.certificate.exists():
            request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
            names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
            subprocess.run(["openssl", *request.split(), *names], cwd=self.folder, check=True, capture_output=True)
        users = ("dovecot", "dovecot", "dovenull") if is_root else (me, grp.getgrgid(gid).gr_name, me)
        given = dict(zip(("internal", "group", "login"), users, strict=True))
        (self.folder / "dovecot.conf").write_text(self.CONFIG.format(**vars(self), **given, uid=uid, gid=gid))
        return [program("dovecot"), "-F", "-c", self.folder / "dovecot.conf"]

    def _greet(self):
        imaplib.IMAP4("127.0.0.1", self.port, timeout=30).logout()


class MailingSite(ThreadingHTTPServer):
    """Mails a link and a code to an address. Each works only in the browser that asked for it."""

    daemon_threads = True

    def __init__(self, deliver, origin=None):
        """Its links start with `origin`, as those of an application that is wrong about its own address do."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.deliver, self.origin, self.given = deliver, origin or self.url, {}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, _, query = self.path.partition("?")
        asked = {name: values[0] for name, values in parse_qs(query).items()}
        own = self.server.given.get(self.headers.get("Cookie"), ())
        cookie, body = None, "<form action=/send><label>Email <input name=to></label><button>Send</button></form>"
        if path == "/send":
            cookie, token, code = (
                f"id={secrets.token_hex(4)}",
                f"t0k3n{secrets.token_hex(12)}",
                str(secrets.randbelow(900000) + 100000),
            )
            self.server.given[cookie] = (token, code)
            self.server.deliver(self._mail(asked["to"], token, code))
            body = "<form action=/code><label>Code <input name=code></label><button>Verify</button></form>"
        elif path in ("/code", "/confirm"):
            value = asked.get("code") or asked.get("token")
            body = f"<h1>{'Accepted' if value in own else 'Refused'}</h1><p>It was {value}.</p>"
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        if cookie:
            self.send_header("Set-Cookie", cookie)
        self.end_headers()
        self.wfile.write(body.encode())

    def _mail(self, to, token, code):
        origin = self.server.origin
        html = (
            f"<p>Grüße! Your code is <b>{code}</b>.</p><a href='{origin}/confirm?token={token}&amp;via=mail'>Confirm</a>"
            f"<a href='{origin}/unsubscribe'>Unsubscribe</a>"
        )
        mail = message(
            f"Välkommen, {code} is your code", None, html, To=to.upper(), Date="Mon, 1 Jan 2001 00:00:00 +0000"
        )
        mail.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="Vilkår.pdf")
        return mail

    def log_message(self, *_):
        pass
