"""The ASGI application: Django for pages, and Channels for their sockets."""

import os
from typing import Any

from django.core.asgi import get_asgi_application
from django.urls import re_path

from pacts_web.request_limits import with_request_limits


def _build() -> Any:
    os.environ["DJANGO_SETTINGS_MODULE"] = "pacts_web.settings"
    pages = with_request_limits(get_asgi_application())

    # These import models, which only works once Django is set up.
    from channels.auth import AuthMiddlewareStack
    from channels.routing import ProtocolTypeRouter, URLRouter

    from pacts_web.live.browser_socket import BrowserSocket
    from pacts_web.live.sockets import PageSocket

    socket = PageSocket.as_asgi()
    # Any other address names no project, so it is refused like someone who is no member.
    routes = [
        re_path(r"^p/(?P<slug>[-\w]+)/live/$", socket),
        re_path(r"^p/(?P<slug>[-\w]+)/browser/(?P<pk>[0-9]{1,18})/$", BrowserSocket.as_asgi()),
        re_path(r"", socket, {"slug": ""}),
    ]
    return ProtocolTypeRouter({"http": pages, "websocket": AuthMiddlewareStack(URLRouter(routes))})


application = _build()
