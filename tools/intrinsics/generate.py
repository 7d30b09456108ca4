#!/usr/bin/env python3
"""Writes src/ir/intrinsics/tables, which table.rs beside it describes, from the shared library of each release.

    tools/intrinsics/generate.py 7=libLLVM-7.so 8=/usr/lib/llvm-8/lib/libLLVM.so 9=... 23=...

Give every supported release. For a new one, compare `KINDS` in libllvm.py with its llvm/IR/Intrinsics.h first.
Where a release is packaged with static libraries only, as LLVM 7 is by conda-forge, make the shared one:

    c++ -shared -o libLLVM-7.so -Wl,--whole-archive libLLVMCore.a -Wl,--no-whole-archive \\
        libLLVMBinaryFormat.a libLLVMSupport.a libLLVMDemangle.a -lz
"""

import multiprocessing
import os
import sys
from itertools import groupby
from pathlib import Path

from libllvm import Library, Row

TABLES = Path(__file__).resolve().parents[2] / "src/ir/intrinsics/tables"
WIDTH = 120


class Numbered(dict):
    """Lines, numbered as they are first met."""

    def number(self, line: str) -> int:
        return self.setdefault(line, len(self))

    def text(self) -> str:
        return "".join(f"{number} {line}".rstrip() + "\n" for line, number in self.items())


def rows_of(release: int, path: str) -> dict[str, Row]:
    return Library(release, path).rows()


def names_text(histories: dict[str, int]) -> str:
    def word(name: str, previous: str | None) -> str:
        shared = len(os.path.commonprefix([name, previous or ""]))
        history = "" if histories.get(previous) == histories[name] else f"={histories[name]}"
        return f"{shared}:{name[shared:]}{history}"

    lines, previous = [], None
    for name in histories:
        if lines and len(lines[-1]) + len(word(name, previous)) < WIDTH:
            lines[-1] += " " + word(name, previous)
        else:
            lines.append(word(name, None))
        previous = name
    return "".join(line + "\n" for line in lines)


def run_text(run: list[int], newest: int) -> str:
    if run[-1] == newest:
        return f"{run[0]}-"
    return f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0])


def write_table(folder: Path, names: list[str], releases: dict[int, dict[str, Row]]) -> None:
    histories, signatures, attributes, of_names = Numbered(), Numbered(), Numbered(), {}
    for name in names:
        runs, previous = [], [None] * 3
        for row, run in groupby(releases, key=lambda release: releases[release].get(name)):
            if row:
                parts = [signatures.number(row.signature)]
                parts += map(attributes.number, (row.function_attributes, row.other_attributes))
                changes = ("" if part == before else str(part) for part, before in zip(parts, previous))
                runs.append(":".join([run_text(list(run), max(releases)), *changes]).rstrip(":"))
                previous = parts
        of_names[name.removeprefix("llvm.")] = histories.number(" ".join(runs))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "names.txt").write_text(names_text(of_names))
    for file, lines in {"histories": histories, "signatures": signatures, "attributes": attributes}.items():
        (folder / f"{file}.txt").write_text(lines.text())


def main() -> None:
    arguments = [argument.partition("=") for argument in sys.argv[1:]]
    libraries = dict(sorted((int(release), path) for release, _, path in arguments if release.isdigit() and path))
    if not arguments or len(libraries) != len(arguments) or max(libraries) - min(libraries) >= len(libraries):
        sys.exit(__doc__)
    # Two releases cannot share a process.
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        releases = dict(zip(libraries, pool.starmap(rows_of, libraries.items(), chunksize=1)))

    def prefix(name: str) -> str:
        return name.split(".")[1]

    targets = {prefix(name) for rows in releases.values() for name, row in rows.items() if row.is_of_target}
    names = sorted({name for rows in releases.values() for name in rows})
    write_table(TABLES / "common", [name for name in names if prefix(name) not in targets], releases)
    write_table(TABLES / "targets", [name for name in names if prefix(name) in targets], releases)
    (TABLES / "targets.txt").write_text(" ".join(sorted(targets)) + "\n")


if __name__ == "__main__":
    main()
