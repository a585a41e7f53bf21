"""Opens sockets through the real ASGI application."""

import asyncio
from contextlib import asynccontextmanager

from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator

from pacts_web.asgi import application
from pacts_web.live.poller import poller
from tests.pages import words

PATIENCE = 30


class Socket(ApplicationCommunicator):
    async def html(self):
        return (await self.receive_output(PATIENCE))["text"]

    async def until(self, wanted):
        while wanted not in words(html := await self.html()):
            pass
        return html


@asynccontextmanager
async def connect(cookie, feed, origin="http://localhost:8000", path="/p/shop/live/"):
    headers = {"host": "localhost:8000", "cookie": cookie} | ({"origin": origin} if origin else {})
    scope = {"type": "websocket", "path": path, "query_string": f"feed={feed}".encode()}
    socket = Socket(application, scope | {"headers": [(name.encode(), v.encode()) for name, v in headers.items()]})
    await socket.send_input({"type": "websocket.connect"})
    socket.is_accepted = (await socket.receive_output(PATIENCE))["type"] == "websocket.accept"
    try:
        yield socket
    finally:
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await socket.wait(PATIENCE)


def play(scene):
    """Run the coroutine function, and see that polling stops with its last socket."""

    async def whole():
        await scene()
        async with asyncio.timeout(PATIENCE):
            while poller.is_polling:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async_to_sync(whole)()
