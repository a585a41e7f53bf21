"""The content security policy of every response."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

HEADER = "Content-Security-Policy"
PAGE = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; media-src 'self';"
    " connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
)
OWN_FORMS = "; form-action 'self'"
"""It also binds where a form redirects to, so the pages that may lead to an identity provider go without it."""
FILE = (
    "default-src 'none'; img-src 'self'; media-src 'self'; frame-ancestors 'none';"
    " sandbox allow-same-origin allow-downloads"
)
"""Whatever a browser takes a report, an artifact or an upload to be, it runs no script in it."""


class ContentSecurityPolicy(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not response.get("Content-Type", "").startswith("text/html") or "Content-Disposition" in response:
            response[HEADER] = FILE
        else:
            response[HEADER] = PAGE + OWN_FORMS * request.path.startswith(("/p/", "/admin/", "/api/"))
        return response
