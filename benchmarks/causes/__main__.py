"""How many seeded failures get the right root-cause class.

    python -m benchmarks.causes [--cases FILE] [--no-history] [--only WORDS] [--timeout SECONDS] [--keep FOLDER]

Each case's test passes on a small site, which is then broken. With --no-history it meets the broken site first.
The last line is JSON.
"""

import argparse
import json
import os
import socket
import tempfile
from collections import Counter

import django
from django.core.management import call_command


def measure(options: argparse.Namespace, dead_url: str) -> dict[str, object]:
    from benchmarks.causes.cases import play, read_cases

    cases = [case for name in options.cases for case in read_cases(name) if options.only in case.name]
    right: Counter[str] = Counter()
    for number, case in enumerate(cases):
        result = play(case, number, dead_url, options.timeout, history=not options.no_history)
        is_right = result.rca_class == case.cause and not result.is_fault
        right[case.cause] += is_right
        print(f"{'right' if is_right else 'WRONG'}  {case.cause}: {case.name}")
        print(f"       {result.rca_class or result.state} {result.rca_confidence}: {result.rca_summary}", flush=True)
    totals = Counter(case.cause for case in cases)
    by_class = {cause: f"{right[cause]}/{total}" for cause, total in totals.items()}
    return {"cases": len(cases), "right": right.total(), "by_class": by_class}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", default=["cases.toml", "misleading.toml"], help="Files beside this one.")
    parser.add_argument("--no-history", action="store_true")
    parser.add_argument("--only", default="", help="Words in a case's name.")
    parser.add_argument("--timeout", type=float, default=3, help="Every failure waits this long. Keep it below 10.")
    parser.add_argument("--keep", help="A new folder to use as PACTS_HOME, to look at the runs afterwards.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(
            PACTS_HOME=options.keep or home, ANTHROPIC_API_KEY="", DJANGO_SETTINGS_MODULE="pacts_web.settings"
        )
        django.setup()
        call_command("migrate", verbosity=0)
        print(json.dumps(measure(options, f"http://127.0.0.1:{dead.getsockname()[1]}")))


if __name__ == "__main__":
    main()
