"""How often the matcher's first choice is right, by the confidence that it gave.

    python -m benchmarks.calibration SITES.jsonl.gz

Each target of a data set in Similo's shape is tried as the page is, and with the right element removed.
"""

import gzip
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from benchmarks.similo import judge

BANDS = (0.95, 0.9, 0.8, 0.5, 0.0)


def trials(site: dict[str, Any]) -> Iterator[tuple[str, float, bool]]:
    for target in site["targets"]:
        answer = target["answer"]
        others = [each["old"] for each in site["targets"] if each is not target] + site["old_others"]
        everything = range(len(site["candidates"]))
        removed = set(answer["remove"])
        for kept, right in (
            (list(everything), answer["same_control"]),
            ([index for index in everything if index not in removed], answer["twins"]),
        ):
            found = judge(target["old"], others, [site["candidates"][index] for index in kept])
            for best in found.plausible[:1]:
                yield found.answer, best.confidence, kept[best.index] in right


def main() -> None:
    outcomes: dict[tuple[str, float], list[bool]] = defaultdict(list)
    with gzip.open(sys.argv[1], "rt", encoding="utf-8") as lines:
        for line in lines:
            for answer, confidence, right in trials(json.loads(line)):
                outcomes[answer, next(band for band in BANDS if round(confidence, 2) >= band)].append(right)
    for (answer, band), results in sorted(outcomes.items()):
        print(f"{answer:8} from {band:.2f}: {sum(results):3} of {len(results):3} right")


if __name__ == "__main__":
    main()
