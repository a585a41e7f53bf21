"""Notes what each browser context sends, by the step whose input came last in it. It asks the browser nothing."""

import time
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, ConsoleMessage, Error, Page, Request, Response, WebSocket

from engine.effects.attribution import Attribution, Span
from engine.effects.calls import READING, SOCKET, Sent
from engine.effects.values import Values

UNPROMPTED = "pacts:unprompted "
"""How the console lines of `probe/unprompted.js` begin."""
CONTENT = ("document", "fetch", "xhr")
MOST_READS_IN_A_SPAN, MOST_IN_A_SPAN = 60, 200
SAME_MOMENT_SECONDS = 0.5


class Recorder:
    def __init__(self, values: Values) -> None:
        self.values = values
        self.spans = [Span()]
        self.has_sockets = False
        self._sent: dict[Request, Sent] = {}
        self._unprompted: list[tuple[str, float]] = []
        self._latest: dict[BrowserContext, Span] = {}

    def watch(self, context: BrowserContext) -> None:
        self._latest[context] = self.spans[0]
        context.on("request", lambda request: self._requested(self._latest[context], request))
        context.on("response", lambda response: self._responded(self._latest[context], response))
        context.on("console", self._logged)
        context.on("dialog", lambda dialog: self._latest[context].dialogs.append(dialog.message))
        context.on("page", self._watch)
        for page in context.pages:
            self._watch(page)

    @property
    def span(self) -> Span:
        return self.spans[-1]

    def begin(self, span: Span, page: Page) -> None:
        """Start the span of an input to `page`. What other users' pages send meanwhile stays with their own steps."""
        self.spans.append(span)
        self._latest[page.context] = span

    def attribution(self) -> Attribution:
        self._mark_unprompted()
        return Attribution(self.spans, self.values)

    def sent_by(self, request: Request) -> Sent:
        """Return the request's entry."""
        body, content_type = request.post_data_buffer, request.headers.get("content-type", "")
        return self._sent.get(request) or Sent(request.method, request.url, body, content_type, request.resource_type)

    def _watch(self, page: Page) -> None:
        page.on("download", lambda download: self._latest[page.context].downloads.append(download.suggested_filename))
        page.on("websocket", lambda socket: self._watch_socket(page.context, socket))

    def _watch_socket(self, context: BrowserContext, socket: WebSocket) -> None:
        def note(data: str | bytes) -> None:
            self._add(self._latest[context], message(socket.url, data if isinstance(data, str) else None))

        self.has_sockets = True
        socket.on("framesent", note)

    def _requested(self, span: Span, request: Request) -> None:
        is_content = request.resource_type in CONTENT and len(span.sent) < MOST_READS_IN_A_SPAN
        if not request.redirected_from and (is_content or request.method not in READING):
            sent = self.sent_by(request)
            if self._add(span, sent):
                self._sent[request] = sent

    def _add(self, span: Span, sent: Sent) -> bool:
        sent.is_loading = span.is_loading
        if has_room := len(span.sent) < MOST_IN_A_SPAN:
            span.sent.append(sent)
        return has_room

    def _responded(self, span: Span, response: Response) -> None:
        if response.request.resource_type == "document" and response.status != 204:
            with suppress(Error):  # A popup's first response may come before its frame exists.
                span.is_loading |= response.request.frame.parent_frame is None

    def _logged(self, line: ConsoleMessage) -> None:
        if line.text.startswith(UNPROMPTED) and len(self._unprompted) < 10 * MOST_IN_A_SPAN:
            self._unprompted.append((line.text.removeprefix(UNPROMPTED), time.monotonic()))

    def _mark_unprompted(self) -> None:
        """Pair each of the page's reports with the request to that path which came closest to it."""
        by_path: dict[str, list[Sent]] = {}
        for sent in (sent for span in self.spans for sent in span.sent) if self._unprompted else ():
            sent.is_unprompted = False
            by_path.setdefault(urlsplit(sent.url).path, []).append(sent)
        for path, at in self._unprompted:
            gaps = {sent: abs(sent.at - at) for sent in by_path.get(path, ()) if not sent.is_unprompted}
            if gaps and gaps[nearest := min(gaps, key=gaps.__getitem__)] < SAME_MOMENT_SECONDS:
                nearest.is_unprompted = True


def message(url: str, text: str | None) -> Sent:
    """Describe a WebSocket message. A binary one has no text."""
    return Sent(SOCKET, url, None if text is None else text.encode(errors="replace"), kind="websocket")
