"""What a suite's command needs in its environment for its runner to load a shim. It imports nothing that is slow."""

import json
import os
import secrets
import socket
from collections.abc import Mapping
from importlib.resources import files


def open_listener() -> tuple[socket.socket, str]:
    """Return the bridge's socket, which queues shims until the bridge starts, and the token that they must give."""
    return socket.create_server(("127.0.0.1", 0), backlog=256), secrets.token_hex(16)


def with_shims(environment: Mapping[str, str], listener: socket.socket, token: str) -> dict[str, str]:
    shims = files("pacts_shims")
    preload = json.dumps(str(shims / "node" / "preload.cjs"), ensure_ascii=False)

    def extended(name: str, joint: str, value: object) -> dict[str, str]:
        return {name: joint.join(filter(None, (environment.get(name), str(value))))}

    # pytest finds the shim by its entry point. Given its name, it would not start once PYTHONPATH had been replaced.
    must_be_named = environment.get("PYTEST_DISABLE_PLUGIN_AUTOLOAD")
    return {
        **{name: value for name, value in environment.items() if name != "PYTEST_CURRENT_TEST"},
        **extended("PYTHONPATH", os.pathsep, shims / "python"),
        **(extended("PYTEST_PLUGINS", ",", "pacts_shim.plugin") if must_be_named else {}),
        **extended("NODE_OPTIONS", " ", f"--require {preload}"),
        "PW_TEST_REPORTER": str(shims / "node" / "reporter.cjs"),
        "PACTS_BRIDGE": f"{listener.getsockname()[1]}:{token}",
    }
