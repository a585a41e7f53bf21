"""Certificates, and a site on loopback that may serve HTTPS, ask for basic auth, and log the headers that it gets."""

import base64
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.site import Handler, Site


class Certificate(NamedTuple):
    certificate: x509.Certificate
    key: ec.EllipticCurvePrivateKey

    @property
    def pem(self):
        return self.certificate.public_bytes(serialization.Encoding.PEM).decode()

    @property
    def key_pem(self):
        plain = serialization.NoEncryption()
        return self.key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, plain).decode()


def certificate(name, *, issuer=None, is_authority=False, address="127.0.0.1", days=1):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    issued_by = issuer.certificate.subject if issuer else subject
    builder = x509.CertificateBuilder(
        issued_by, subject, key.public_key(), x509.random_serial_number(), now - timedelta(9), now + timedelta(days)
    )
    builder = builder.add_extension(x509.BasicConstraints(is_authority, None), critical=True)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), critical=False)
    return Certificate(builder.sign(issuer.key if issuer else key, hashes.SHA256()), key)


class ProtectedSite(Site):
    def __init__(self, folder, shown=None, login=""):
        self.login, self.requests, self._tls = login, [], None
        if shown:
            file = folder / f"{shown.certificate.serial_number}.pem"
            file.write_text(shown.pem + shown.key_pem)
            self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self._tls.load_cert_chain(file)
        super().__init__()
        self.RequestHandlerClass = ProtectedHandler
        self.url = self.url.replace("http", "https") if shown else self.url

    def get_request(self):
        connection, address = super().get_request()
        if self._tls:
            connection = self._tls.wrap_socket(connection, server_side=True, do_handshake_on_connect=False)
        return connection, address


class ProtectedHandler(Handler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        wanted = f"Basic {base64.b64encode(self.server.login.encode()).decode()}"
        if not self.server.login or self.headers["Authorization"] == wanted:
            return super().do_GET()
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="staging"')
        self.send_header("Content-Length", "0")
        return self.end_headers()
