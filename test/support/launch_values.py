"""Holds `launchlint report` to the comments in a source: `%launch_values FILE [options]`.

Every launch needs a comment, on its line or alone below it. A line with two launches has two.

    k<<<1, dim3(64, 32)>>>(); // launch: block=64x32 grid=1 shared=0 kernel=k
    k<<<1, c ? 32 : 64>>>();  // launch: block=32 | block=64      all the cases, in any order
    k<<<1, min(n, 256)>>>();  // launch: block=0..256             a range
    k<<<1, 32 << step>>>();   // launch: overall block=32..1024   the range that all cases span
    k<<<1, table["a"]>>>();   // launch: block=? (really 256)     unknown; (...) is for the reader
    if (fits(64)) k<<<1, 64>>>(); // launch: block=64 undecided   behind a test that is too hard
    if (false) k<<<1, 64>>>();    // launch: unreached

Only the fields named are compared; `threads` (the block's product) and `arch` are fields too.
Dimensions of 1 at the end are left out. `undecided` and `unreached` are always compared.
The targets and options are those of expect.py. `// launched by: REGEX` says which calls of a
library are launches.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import expect

Row = dict[str, Any]

COMMENT = re.compile(r"// launch:((?:(?!//).)*)")
ASIDE = re.compile(r" *\([^()]*\)$")
# Launches are found in the text, so that one which launchlint overlooks still needs its comment.
LAUNCH = re.compile(
    r"<<<|\b(?:cuda|cu|hip)\w*(?:Launch\w*Kernel|AddKernelNode|KernelNodeSetParams)\w*\("
)
LAUNCHED_BY = re.compile(r"^// launched by: (.*)$", re.M)
DEFINE = re.compile(r"#define (\w+)(?:.*\\\n)*.*")
# How `not_judged_reason` starts. The other reasons are about an unknown block.
STATES = {
    "no caller gets": "unreached",
    "a test on the way cannot be decided": "undecided",
    "it may break a limit": "undecided",
    "no inputs were found": "undecided",
    "too many tests on the way": "undecided",
}


def amount(least: int | None, most: int | None) -> str:
    if least is None:
        return "?"
    return str(least) if least == most else f"{least}..{most}"


def shape(row: Row, name: str) -> str:
    unknown = [None] * 3
    sides = list(map(amount, row[f"{name}_min"] or unknown, row[f"{name}_max"] or unknown))
    return re.sub(r"(x1)+$", "", "x".join(sides))


def fields_of(row: Row) -> dict[str, str]:
    return {
        "arch": row["arch"],
        "kernel": (row["kernel"] or "?").replace(" ", ""),
        "grid": shape(row, "grid"),
        "block": shape(row, "block"),
        "threads": amount(row["block_size_min"], row["block_size_max"]),
        "shared": amount(row["shared_mem_dynamic_min"], row["shared_mem_dynamic_max"]),
    }


def spanning(rows: Sequence[Row]) -> Row:
    """One row whose ranges hold those of all, for cases whose number depends on a budget."""

    def end(pick: Callable[..., int], values: Sequence[Any]) -> Any:
        if None in values:
            return None
        if isinstance(values[0], list):
            return [end(pick, side) for side in zip(*values)]
        return pick(values)

    row = dict(rows[0])
    for name in "grid", "block", "block_size", "shared_mem_dynamic":
        for key, pick in (f"{name}_min", min), (f"{name}_max", max):
            row[key] = end(pick, [each[key] for each in rows])
    return row


def state_of(rows: Sequence[Row]) -> str:
    if not rows:
        return "unreached"
    reason = rows[0]["not_judged_reason"] or ""
    return next((state for start, state in STATES.items() if reason.startswith(start)), "")


def described(rows: Sequence[Row], names: Sequence[str]) -> tuple[set[str], str]:
    """The distinct cases of a launch, as a comment would give those fields, and its state."""
    state = state_of(rows)
    if state == "unreached":
        return set(), state
    return {" ".join(f"{name}={fields_of(row)[name]}" for name in names) for row in rows}, state


def mismatch(comment: str, rows: Sequence[Row]) -> str | None:
    claim = ASIDE.sub("", comment.strip())
    values, _, state = claim.rpartition(" ")
    if state not in STATES.values():
        values, state = claim, ""
    if values.startswith("overall ") and rows:
        values, rows = values.removeprefix("overall "), [spanning(rows)]
    cases = {case.strip() for case in values.split("|")} - {""}
    names = re.findall(r"(\w+)=", values.split("|")[0])
    if not names and state != "unreached":
        return "the comment asserts no value"
    got, got_state = described(rows, names or ["grid", "block", "shared"])
    if (got, got_state) == (cases, state):
        return None
    answer = f"{' | '.join(sorted(got))} {got_state}"
    return f"expected {claim}\n  got {answer.strip()}"


def launches_by_line(text: str) -> dict[int, int]:
    """A macro's launches count at each of its uses."""
    launch = re.compile("|".join([LAUNCH.pattern, *LAUNCHED_BY.findall(text)]))
    macros = {match[1]: len(launch.findall(match[0])) for match in DEFINE.finditer(text)}
    code = DEFINE.sub(lambda match: "\n" * match[0].count("\n"), text)
    counts = {}
    for number, line in enumerate(re.sub("//.*", "", code).split("\n"), 1):
        in_macros = sum(macros.get(word, 0) for word in re.findall(r"\w+", line))
        if count := len(launch.findall(line)) + in_macros:
            counts[number] = count
    return counts


def report(launchlint: str, path: Path, options: Sequence[str]) -> Row:
    command = [launchlint, "report", *expect.arguments_for(path), *options]
    done = subprocess.run(command, cwd=path.parent, stdout=subprocess.PIPE, check=True)
    return dict(json.loads(done.stdout))


def faults(launchlint: str, path: Path, options: Sequence[str]) -> Iterator[str]:
    text = expect.read(path)
    comments = defaultdict(list)
    for line, match in expect.comments(text, COMMENT):
        comments[line].append(match[1])
    answer = report(launchlint, path, options)
    reported: dict[int, dict[int, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in answer["launches"]:
        reported[row["expansion_line"]][row["column"]].append(row)

    written = launches_by_line(text)
    # An unreached launch may have no row, and only the summary tells it from an overlooked one.
    seen = answer["summary"]["launches"] - answer["summary"]["lost"]
    if seen != sum(written.values()) or not seen:
        yield f"{path}: the text has {sum(written.values())} launches, and the report {seen}"
    for line in sorted({*written, *comments, *reported}):
        count = max(written.get(line, 0), len(reported[line]))
        if len(comments[line]) != count:
            yield f"{path}:{line}: {count} launches, but {len(comments[line])} `// launch:`"
            continue
        launches = [rows for _, rows in sorted(reported[line].items())]
        launches += [[]] * (count - len(launches))
        for comment, rows in zip(comments[line], launches):
            if fault := mismatch(comment, rows):
                yield f"{path}:{line}: {fault}"


def main(launchlint: str, path: str, *options: str) -> int:
    found = list(faults(launchlint, Path(path), options))
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
