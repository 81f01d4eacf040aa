"""Runs random host code on the CPU, with every input, and holds launchlint to what it launched.

An exact value is equal, a range contains it, an error really fails and a witness reproduces.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from programs import INPUT_A, INPUT_B, Generator

FUNCTIONS_PER_FILE = 100
# The least that each file must show, so that "unknown" cannot pass.
LEAST_SHARES = {"exact": 0.4, "exact or bounded": 0.75}
LEAST_FINDINGS = {"error": 30, "warning": 2}

PRELUDE = f"""\
#include <algorithm>
#include <cmath>
#include <initializer_list>
template <class T> struct Two {{ T x, y; }};
template <class T> static void put(T *to, T value) {{ *to = value; }}
#ifdef __CUDACC__
__global__ void k() {{}}
#define WATCH(x) (x)
#define LAUNCH(y, x, bytes) k<<<dim3(1, y), x, bytes>>>()
#else
#include <cstdio>
static int inputA, inputB;
static bool sawNegative;
template <class T> static T WATCH(T x) {{ sawNegative |= x < 0; return x; }}
static void record(int line, unsigned y, unsigned x, unsigned long bytes) {{
  printf("%d %d %d %d %u %u %lu\\n", line, inputA, inputB, sawNegative, y, x, bytes);
}}
#define LAUNCH(y, x, bytes) record(__LINE__, y, x, bytes)
static void runAll(std::initializer_list<void (*)(int, int)> functions) {{
  for (auto function : functions)
    for (inputA = {INPUT_A[0]}; inputA <= {INPUT_A[-1]}; ++inputA)
      for (inputB = {INPUT_B[0]}; inputB <= {INPUT_B[-1]}; ++inputB)
        sawNegative = false, function(inputA, inputB);
}}
#endif
"""

Json = dict[str, Any]
Sizes = tuple[int, ...]
Span = tuple[int, int] | None


class Run(NamedTuple):
    a: int
    b: int
    # Ranges leave out negative numbers that are converted to a type too small for them.
    saw_negative: bool
    # grid.y, block.x and the shared bytes.
    sizes: Sizes


def source(seed: int) -> str:
    generator = Generator(seed)
    names = [f"f{number}" for number in range(FUNCTIONS_PER_FILE)]
    main = f"#ifndef __CUDACC__\nint main() {{ runAll({{{', '.join(names)}}}); }}\n#endif\n"
    return PRELUDE + "".join(map(generator.function, names)) + main


def execute(compiler: str, path: Path) -> dict[int, list[Run]]:
    """What was launched on each line. Undefined behaviour, the generator's fault, would trap."""
    program = path.with_suffix(".out")
    flags = ["-std=c++20", "-w", "-ffp-contract=off", "-fsanitize-undefined-trap-on-error"]
    flags.append("-fsanitize=signed-integer-overflow,shift,integer-divide-by-zero")
    subprocess.run([compiler, *flags, "-xc++", path, "-o", program], check=True)
    runs = defaultdict(list)
    for text in set(subprocess.check_output(program, text=True).splitlines()):
        line, a, b, negative, *sizes = map(int, text.split())
        runs[line].append(Run(a, b, bool(negative), tuple(sizes)))
    program.unlink()
    return runs


def ask(launchlint: str, *arguments: str | Path) -> Json:
    command = [launchlint, *arguments, "--arch=sm_90", "--format=json", "--quiet"]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{command} ended with status {done.returncode}")
    answer: Json = json.loads(done.stdout)
    return answer


def spans(row: Json) -> list[Span]:
    ends = [
        (row["grid_min"][1], row["grid_max"][1]),
        (row["block_min"][0], row["block_max"][0]),
        (row["shared_mem_dynamic_min"], row["shared_mem_dynamic_max"]),
    ]
    return [None if None in each else each for each in ends]


def covers(row: list[Span], sizes: Sizes, saw_negative: bool) -> bool:
    return all(
        not span or span[0] <= size <= span[1] or (saw_negative and span[0] != span[1])
        for span, size in zip(row, sizes, strict=True)
    )


def report_faults(report: Json, runs: dict[int, list[Run]], tally: Counter[str]) -> Iterator[str]:
    rows = defaultdict(list)
    for row in report["launches"]:
        rows[row["expansion_line"]].append(spans(row))
    for line, launched in sorted(runs.items()):
        distinct = {(run.sizes, run.saw_negative): run for run in launched}
        tally["configurations"] += len(distinct)
        lost = [
            run for key, run in distinct.items() if not any(covers(row, *key) for row in rows[line])
        ]
        if lost:
            yield f"{line}: {min(lost)} is in none of {rows[line]}"
        for column in zip(*rows[line], strict=True):
            tally["values"] += 1
            tally["exact"] += all(span and span[0] == span[1] for span in column)
            tally["exact or bounded"] += all(column)


def reproduces(finding: Json, run: Run) -> bool:
    """Whether the run has the inputs that the message names, and fails with the value it names."""
    message = finding["message"]
    inputs = re.findall(r"\b([ab]) = (-?\d+)", message)
    if any(getattr(run, name) != int(value) for name, value in inputs):
        return False
    y, x, shared = run.sizes
    failures = {
        f"grid.y is {y},": not 0 < y <= 65535,
        "block.x is 0,": x == 0,
        f"block of {x} threads": x > 1024,
        f" {shared} bytes of dynamic": shared > 49152,
    }
    return any(fails and words in f" {message}" for words, fails in failures.items())


def finding_faults(lint: Json, runs: dict[int, list[Run]], tally: Counter[str]) -> Iterator[str]:
    for finding in lint["findings"]:
        tally[finding["level"]] += 1
        if not any(reproduces(finding, run) for run in runs[finding["line"]]):
            yield f"{finding['line']}: no run shows the {finding['level']}: {finding['message']}"


def shortfalls(tally: Counter[str], files: int) -> Iterator[str]:
    for kind, share in LEAST_SHARES.items():
        if tally[kind] < share * tally["values"]:
            yield f"fewer than {share:.0%} of the values are {kind}"
    for level, least in LEAST_FINDINGS.items():
        if tally[level] < least * files:
            yield f"fewer than {least} findings a file are of level {level}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launchlint")
    parser.add_argument("compiler")
    parser.add_argument("folder", type=Path, help="keeps the sources that show a fault")
    parser.add_argument("--seed", type=int, default=0, help="of the first file")
    parser.add_argument("--files", type=int, default=1)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    checks = "--checks=-*,block-size,grid-size,zero-dimension,shared-memory"
    tally: Counter[str] = Counter()
    for seed in range(options.seed, options.seed + options.files):
        path = options.folder.resolve() / f"seed{seed}.cu"
        path.write_text(source(seed), encoding="utf-8")
        runs = execute(options.compiler, path)
        faults = [*report_faults(ask(options.launchlint, "report", path), runs, tally)]
        faults += finding_faults(ask(options.launchlint, checks, path), runs, tally)
        tally["faults"] += len(faults)
        for fault in faults:
            print(f"{path}:{fault}", flush=True)
        if not faults:
            path.unlink()
    missing = list(shortfalls(tally, options.files))
    print(*missing, ", ".join(f"{kind}: {count}" for kind, count in tally.items()), sep="\n")
    return 1 if missing or tally["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
