"""Precision and recall of `reactq check` on check_trails.txt. A hit is the right kind of finding for a trail."""

import re
import sys
from collections import Counter
from pathlib import Path

from reactq.audit.checks.findings import KINDS, check

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests/support"))
import written_trails  # noqa: E402


def main():
    cases = re.split(r"^== ", (HERE / "check_trails.txt").read_text("utf-8"), flags=re.MULTILINE)[1:]
    right, false, missed = Counter(), Counter(), Counter()
    for case in cases:
        labels, _, text = case.partition("\n")
        expected = set(labels.split()) - {"none"}
        found = {each.kind.removeprefix("unsupported_"): each.detail for each in check(*written_trails.read(text))}
        right.update(expected & found.keys())
        question = re.findall(r"^Q: (.*)", text, re.MULTILINE)[-1]
        for kind in found.keys() - expected:
            false[kind] += 1
            print(f"false alarm  {kind}: {question} ({found[kind]})")
        for kind in expected - found.keys():
            missed[kind] += 1
            print(f"missed       {kind}: {question}")
    print(f"\n{len(cases)} trails, {sum(case.startswith('none') for case in cases)} of them clean")
    print(f"{'':22} right  false  missed")
    for kind in (kind.removeprefix("unsupported_") for kind in KINDS):
        print(f"{kind:22} {right[kind]:5}  {false[kind]:5}  {missed[kind]:6}")
    hits = right.total()
    print(f"precision {hits}/{hits + false.total()}, recall {hits}/{hits + missed.total()}")


if __name__ == "__main__":
    main()
