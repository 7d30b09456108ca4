#!/usr/bin/env python3
"""Writes src/retarget/history/processors.txt: the first release whose llc knows each processor and feature.

usage: tools/processors/generate.py FIRST LAST

It needs llc-N for each release from FIRST to LAST. A line is a target, `cpu` or `feature`, a release and names.
"""

import re
import subprocess
import sys
from pathlib import Path

TARGETS = ["aarch64", "arm", "nvptx64", "powerpc64", "riscv64", "s390x", "wasm32", "x86_64"]
OUTPUT = Path(__file__).resolve().parents[2] / "src/retarget/history/processors.txt"


def names(target: str, release: int) -> dict[str, list[str]]:
    command = [f"llc-{release}", f"-mtriple={target}", "-mcpu=help", "-o", "/dev/null"]
    text = subprocess.run(command, input="", capture_output=True, text=True).stderr
    processors, _, features = text.partition("Available features")
    return {sort: re.findall(r"(?m)^  (\S+) +- ", part) for sort, part in (("cpu", processors), ("feature", features))}


def main() -> None:
    first, last = map(int, sys.argv[1:])
    lines = []
    for target in TARGETS:
        seen = {"cpu": set(), "feature": set()}
        for release in range(first, last + 1):
            for sort, known in names(target, release).items():
                if new := sorted(set(known) - seen[sort]):
                    lines.append(f"{target} {sort} {release} {' '.join(new)}\n")
                    seen[sort].update(new)
    OUTPUT.write_text("".join(lines))


if __name__ == "__main__":
    main()
