"""A SOCKS5 proxy on loopback that adds headers for one origin, and trusts one more certificate.

Playwright can do neither. Its extra headers go to every host, those of a route follow a redirect to any host, and it
can only ignore every TLS error. So the browser is told to ignore them, and this proxy ends each TLS connection and
opens its own, on which it checks the certificate. It uses threads, so that it serves sync and async tests alike.
"""

import re
import socket
import ssl
import struct
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from ipaddress import ip_address
from pathlib import Path
from selectors import EVENT_READ, DefaultSelector
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlsplit

from playwright.async_api import ProxySettings

from engine.portable.browser_settings import BrowserSettings, Headers

CERTIFICATE_REFUSED = "ERR_SSL_PROTOCOL_ERROR"
"""What Chromium says of a connection whose certificate the proxy has refused."""
_CONNECTING_SECONDS = 30
_READ_BYTES = 2**16
_LONGEST_HEAD = 2**20
_SOCKS_GREETING, _SOCKS_WELCOME = b"\5\1\0", b"\5\0"
_SOCKS_GRANTED, _SOCKS_DENIED = (bytes([5, reply, 0, 1, 0, 0, 0, 0, 0, 0]) for reply in (0, 1))
_DEFAULT_HEADERS = (b"user-agent", b"accept", b"accept-language", b"accept-encoding", b"referer", b"cache-control")
"""A browser sends these unasked, so the setting replaces them."""
_TLS_HANDSHAKE, _TLS_ALERT = b"\x16", b"\x15\x03\x03\x00\x02\x02\x50"

HostAndPort = tuple[str, int]


class SiteProxy:
    def __init__(self, settings: BrowserSettings) -> None:
        self.settings = settings
        self.refused: dict[HostAndPort, str] = {}
        """Why each certificate was refused, in OpenSSL's words."""
        self._relay: HostAndPort | None = None
        self._connections: set[socket.socket] = set()
        self._is_closed = False

    @contextmanager
    def listening(self, relay: ProxySettings | None = None) -> Iterator[ProxySettings]:
        """Serve for the block. `relay` is a SOCKS5 proxy through which to connect."""
        self._relay = host_and_port(relay["server"]) if relay else None
        listener = socket.create_server(("127.0.0.1", 0))
        address = listener.getsockname()
        Thread(target=self._accept, args=[listener], name="site proxy", daemon=True).start()
        try:
            yield ProxySettings(server=f"socks5://127.0.0.1:{address[1]}")
        finally:
            self._is_closed = True
            with suppress(OSError):  # Closing the listener would not wake the thread that waits on it.
                socket.create_connection(address, 1).close()
            for connection in list(self._connections):
                with suppress(OSError):
                    socket.socket.shutdown(connection, socket.SHUT_RDWR)

    def _accept(self, listener: socket.socket) -> None:
        with listener, suppress(OSError):
            while not self._is_closed:
                Thread(target=self._serve, args=[listener.accept()[0]], name="site proxy", daemon=True).start()

    def _serve(self, browser: socket.socket) -> None:
        with suppress(OSError, ValueError), ExitStack() as opened:

            def kept(connection: socket.socket) -> socket.socket:
                opened.enter_context(connection).setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._connections.add(connection)
                opened.callback(self._connections.discard, connection)
                return connection

            request, place = _read_socks_request(kept(browser))
            try:
                site = kept(self._connect(request, place))
            except OSError:
                browser.sendall(_SOCKS_DENIED)
                return
            browser.sendall(_SOCKS_GRANTED)
            is_tls, origin = browser.recv(1, socket.MSG_PEEK) == _TLS_HANDSHAKE, self.settings.origin
            is_own = bool(origin) and (place, is_tls) == (host_and_port(origin), origin.startswith("https:"))
            headers = self.settings.headers if is_own else ()
            if is_tls and (headers or self.settings.proxy_checks_certificates):
                site = kept(self._secure(site, place, browser))
                browser = kept(_tls_for_browsers().wrap_socket(browser, server_side=True))
            _pass_on(browser, site, HeaderAdder(headers).feed if headers else bytes)

    def _connect(self, request: bytes, place: HostAndPort) -> socket.socket:
        with ExitStack() as unless_connected:
            site = unless_connected.enter_context(socket.create_connection(self._relay or place, _CONNECTING_SECONDS))
            if self._relay:
                site.sendall(_SOCKS_GREETING + request)
                if _read_bytes(site, len(_SOCKS_WELCOME + _SOCKS_GRANTED)) != _SOCKS_WELCOME + _SOCKS_GRANTED:
                    raise ConnectionRefusedError
            unless_connected.pop_all()
            return site

    def _secure(self, site: socket.socket, place: HostAndPort, browser: socket.socket) -> socket.socket:
        tls = _tls_for_sites(self.settings.trusted_certificate, verifies=not self.settings.ignore_tls_errors)
        try:
            return tls.wrap_socket(site, server_hostname=place[0])
        except ssl.SSLError as error:
            if isinstance(error, ssl.SSLCertVerificationError):
                self.refused[place] = error.verify_message.rstrip(".")
            browser.recv(_READ_BYTES)
            browser.sendall(_TLS_ALERT)
            raise


class HeaderAdder:
    """Adds headers to each request in a stream of HTTP/1.1, unless the page or the test has set one itself."""

    def __init__(self, headers: Headers) -> None:
        self._lines = {name.lower().encode(): f"{name}: {value}".encode() for name, value in headers}
        self._unread = b""
        self._body_left: float = 0

    def feed(self, data: bytes) -> bytes:
        """Return what is ready to be sent."""
        ready, self._unread = b"", self._unread + data
        while self._unread:
            if self._body_left:
                size = int(min(self._body_left, len(self._unread)))
                ready, self._unread = ready + self._unread[:size], self._unread[size:]
                self._body_left -= size
                continue
            head, end, rest = self._unread.partition(b"\r\n\r\n")
            if len(head) > _LONGEST_HEAD:
                raise ValueError("This is not HTTP.")
            if not end:
                break
            ready, self._unread = ready + self._with_headers(head) + end, rest
            length = re.search(rb"(?i)\r\ncontent-length: *(\d+)", head)
            is_stream = re.search(rb"(?i)\r\n(?:upgrade|transfer-encoding):", head)
            self._body_left = float("inf") if is_stream else int(length[1]) if length else 0
        return ready

    def _with_headers(self, head: bytes) -> bytes:
        own = [(line.partition(b":")[0].lower(), line) for line in head.split(b"\r\n")]
        kept = [(name, line) for name, line in own if not (name in self._lines and name in _DEFAULT_HEADERS)]
        added = [line for name, line in self._lines.items() if name not in dict(kept)]
        return b"\r\n".join([*(line for _, line in kept), *added])


def host_and_port(url: str) -> HostAndPort:
    parts = urlsplit(url)
    host = (parts.hostname or "").encode("idna").decode()
    return host, parts.port or (443 if parts.scheme in ("https", "wss") else 80)


def _read_bytes(connection: socket.socket, count: int) -> bytes:
    data = b""
    while len(data) < count:
        if not (more := connection.recv(count - len(data))):
            raise ConnectionResetError
        data += more
    return data


def _read_socks_request(browser: socket.socket) -> tuple[bytes, HostAndPort]:
    """Read the client's side of RFC 1928, and return its CONNECT with the place that it names."""
    version, methods = _read_bytes(browser, 2)
    _read_bytes(browser, methods)
    browser.sendall(_SOCKS_WELCOME)
    start = _read_bytes(browser, 4)
    if (version, start[1]) != (5, 1):
        raise ValueError("Only CONNECT of SOCKS5 is offered.")
    is_name = start[3] == 3
    length = _read_bytes(browser, 1) if is_name else b""
    host = _read_bytes(browser, length[0] if is_name else 4 if start[3] == 1 else 16)
    port = _read_bytes(browser, 2)
    name = host.decode("ascii").lower().strip("[]") if is_name else str(ip_address(host))
    return start + length + host + port, (name, int.from_bytes(port))


def _pass_on(browser: socket.socket, site: socket.socket, change: Callable[[bytes], bytes]) -> None:
    """Copy both ways until one side ends. A reset is passed on, or an answer that was cut off could pass for whole."""
    with DefaultSelector() as selector:
        selector.register(browser, EVENT_READ, (browser, site, change))
        selector.register(site, EVENT_READ, (site, browser, bytes))
        try:
            while all(_copy_what_came(*ready.data) for ready, _ in selector.select()):
                pass
        except OSError:
            browser.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def _copy_what_came(source: socket.socket, sink: socket.socket, change: Callable[[bytes], bytes]) -> bool:
    """Say whether more may come. One read takes a whole TLS record, which may hold nothing to pass on."""
    source.setblocking(False)
    sink.setblocking(True)
    try:
        data = source.recv(_READ_BYTES)
    except (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError):
        return True
    sink.sendall(change(data))
    return bool(data)


@lru_cache(maxsize=8)
def _tls_for_sites(trusted: str, *, verifies: bool) -> ssl.SSLContext:
    """Trust this machine's authorities and the given certificates, which need not be authorities themselves."""
    tls = ssl.create_default_context()
    tls.verify_flags = ssl.VERIFY_X509_TRUSTED_FIRST | ssl.VERIFY_X509_PARTIAL_CHAIN
    if trusted:
        tls.load_verify_locations(cadata=trusted)
    if not verifies:
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    return tls


@cache
def _tls_for_browsers() -> ssl.SSLContext:
    """Make a certificate to show to the browser, which accepts any."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, now, year = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC), timedelta(days=365)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Site proxy")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), now - year, now + year)
    pem = serialization.Encoding.PEM
    certificate = builder.sign(key, hashes.SHA256()).public_bytes(pem)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with TemporaryDirectory() as folder:
        file = Path(folder) / "proxy.pem"
        file.write_bytes(
            certificate + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        )
        tls.load_cert_chain(file)
    return tls
