"""The process in which one call of a custom skill runs. It is a script, and needs only the standard library."""

import faulthandler
import json
import os
import sys
import traceback
from importlib import import_module
from pathlib import Path
from typing import Any

GRACE_SECONDS = 5


def answer(request: dict[str, Any]) -> str:
    module, _, name = request["entry"].partition(":")
    sys.path.insert(0, request["folder"])
    stage = "import"
    try:
        function = getattr(import_module(module), name)
        if not callable(function):
            raise TypeError(f"{name} is not a function")
        stage = "call"
        value = None if request["given"] is None else function(request["given"], request["configuration"])
        stage = "answer"
        return json.dumps({"value": value}, allow_nan=False)
    except BaseException as error:
        own = [
            each for each in traceback.extract_tb(error.__traceback__) if each.filename.startswith(request["folder"])
        ]
        place = f"{Path(own[-1].filename).name}, line {own[-1].lineno}" if own else ""
        return json.dumps({"stage": stage, "type": type(error).__name__, "message": str(error), "place": place})


def main(scratch: Path) -> None:
    request = json.loads((scratch / "request.json").read_bytes())
    # It ends this process even if whoever started it has been killed.
    faulthandler.dump_traceback_later(request["seconds"] + GRACE_SECONDS, exit=True)
    (scratch / "answer.json").write_text(answer(request), encoding="utf-8")
    os._exit(0)  # A thread that the skill has left running is not waited for.


if __name__ == "__main__":
    main(Path(sys.argv[1]))
