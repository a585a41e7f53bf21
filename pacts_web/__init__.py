"""Settings, URLs, ASGI, the root of the API and the `pacts` command."""
