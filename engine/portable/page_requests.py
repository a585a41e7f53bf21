"""The requests that a test's pages have made since its last action, and their responses."""

from dataclasses import dataclass, field

from playwright.async_api import Frame, Page, Request, Response

MOST_REQUESTS_KEPT = 2000


@dataclass
class NextRequest:
    """What the steps so far have said about the next request."""

    headers: dict[str, str] = field(default_factory=dict)
    query: list[tuple[str, str]] = field(default_factory=list)
    form: list[tuple[str, str]] = field(default_factory=list)
    body: str | None = None
    content_type: str = ""
    login: tuple[str, ...] = ()
    """The user and password that the Authorization header encodes."""


class PageRequests:
    def __init__(self) -> None:
        self.recent: dict[Request, Response | None] = {}
        """In the order in which they were sent."""
        self.unanswered_writes: set[Request] = set()
        self.mocked: set[Request] = set()
        """Those that a mock has answered or failed."""
        self._documents: dict[Frame, Request] = {}
        self.next = NextRequest()

    def is_mocked(self, page: Page) -> bool:
        """Whether a mock, and no server, had the request for the document that the tab shows or failed to load."""
        return self._documents.get(page.main_frame) in self.mocked

    def watch(self, page: Page) -> None:
        page.on("request", lambda request: self._sent(request))
        page.on("response", lambda response: self._answered(response))
        page.on("requestfailed", lambda request: self.unanswered_writes.discard(request))

    def forget(self, *, keep_unanswered: bool = False) -> None:
        self.recent = {request: None for request, response in self.recent.items() if keep_unanswered and not response}

    def _sent(self, request: Request) -> None:
        self.recent[request] = None
        if request.is_navigation_request():
            self._documents[request.frame] = request
        if len(self.recent) > MOST_REQUESTS_KEPT:
            del self.recent[next(iter(self.recent))]
        if request.method != "GET" and request.resource_type in ("fetch", "xhr", "document"):
            self.unanswered_writes.add(request)

    def _answered(self, response: Response) -> None:
        self.unanswered_writes.discard(response.request)
        if response.request in self.recent:
            self.recent[response.request] = response
