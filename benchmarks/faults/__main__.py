"""Whether runs survive killed processes, a flood of requests and a full disk.

    python -m benchmarks.faults [PART...] [--stack sqlite|postgres] [--faults N] [--seed N] [--runs N] [--queue N]

The parts are kills, burst, disk, clusters and backup; with none, all. Each starts its own installation, and prints
one line of JSON. The exit status is 1 if any found a problem. It needs Linux, and signals only its own descendants.
"""

import argparse
import json
import os
import signal
import sys
import time
from contextlib import ExitStack

from benchmarks.faults import backup, burst, clusters, disk, kills
from benchmarks.faults.descendants import adopt_orphans
from benchmarks.faults.rig import Rig
from tests.stack import Stack

PARTS = {part.__name__.rpartition(".")[2]: part.measure for part in (kills, burst, disk, clusters, backup)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--stack", choices=["sqlite", "postgres"], default="sqlite", help="postgres adds Redis and S3.")
    parser.add_argument("--faults", type=int, default=50, help="How many processes to kill or restart.")
    parser.add_argument("--seed", type=int, default=1, help="For the order and the moments of the faults.")
    parser.add_argument("--runs", type=int, default=200, help="How many runs to post at once.")
    parser.add_argument("--queue", type=int, default=100, help="The project's max_queue_depth in the burst.")
    parser.add_argument("--own-mounts", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    parts = options.parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"There is no part {min(unknown)}. The parts are: {', '.join(PARTS)}.")
    if "disk" in parts and not options.own_mounts:
        # In a namespace of its own, the small disk is seen by nobody else and goes however this process ends.
        private = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
        os.execvp(private[0], [*private, sys.executable, "-m", "benchmarks.faults", *sys.argv[1:], "--own-mounts"])

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    adopt_orphans()
    has_failed = False
    with ExitStack() as servers:
        stack = servers.enter_context(Stack()) if options.stack == "postgres" else None
        for part in parts:
            began = time.monotonic()
            with Rig(stack) as rig:
                figures = PARTS[part](rig, options)
                rig.shut_down()
            told = {"part": part, "stack": options.stack, "seconds": round(time.monotonic() - began), **figures}
            print(json.dumps(told | {"problems": rig.problems}), flush=True)
            has_failed |= bool(rig.problems)
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
