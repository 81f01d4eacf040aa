"""Reads an error or a warning as a claim that runs can bear out."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import combinations
from math import prod
from typing import Any, NamedTuple

from runs import Breach, Launch
from sources import Source


def thread_counts(launch: Launch) -> list[int]:
    """A message may count only the dimensions that are known."""
    block = launch.block_x, launch.block_y, launch.block_z
    return [prod(some) for count in (1, 2, 3) for some in combinations(block, count)]


def size(launch: Launch, what: str, axis: str) -> int:
    return int(getattr(launch, f"{what}_{axis}"))


# A check's messages: what each says was broken, and whether a launch has the figures in it.
Form = tuple[str, Breach, Callable[..., bool]]
FORMS: dict[str, list[Form]] = {
    "block-size": [
        (r"block of (\d+) threads", Breach.THREADS, lambda run, n: int(n) in thread_counts(run)),
        (r"block\.z is (\d+),", Breach.DEPTH, lambda run, n: run.block_z == int(n)),
    ],
    "grid-size": [
        (
            r"grid\.(.) times block\.. is (\d+) ",
            Breach.SPAN,
            lambda run, axis, n: size(run, "grid", axis) * size(run, "block", axis) == int(n),
        ),
        (
            r"grid\.(.) is (\d+),",
            Breach.GRID,
            lambda run, axis, n: size(run, "grid", axis) == int(n),
        ),
    ],
    "zero-dimension": [
        (r"(grid|block)\.(.) is 0,", Breach.ZERO, lambda run, *which: size(run, *which) == 0),
    ],
    "exceeds-bounds": [
        (r"block of (\d+) threads", Breach.BOUND, lambda run, n: int(n) in thread_counts(run)),
    ],
    "shared-memory": [
        (r"the opt-in of .* to (\d+) ", Breach.OPT_IN, lambda run, n: run.refused_opt_in == int(n)),
        (r"(\d+) bytes of dynamic", Breach.SHARED, lambda run, n: run.shared == int(n)),
    ],
    "cluster": [
        (
            r"grid\.x is (\d+), which clusters of (\d+) ",
            Breach.UNDIVIDED,
            lambda run, n, width: (run.grid_x, run.cluster) == (int(n), int(width)),
        ),
        (r"clusters? of (\d+)", Breach.CLUSTER, lambda run, width: run.cluster == int(width)),
    ],
}
WITNESS = re.compile(r'(?:^with |, | and )(\w+) = ("[^"]*"|[\w:.+-]+)')


class Claim(NamedTuple):
    breach: Breach
    agrees: Callable[..., bool]
    figures: tuple[str, ...]
    # Something opaque picks among sizes that all fail, so the figure may be that of no run.
    is_least: bool

    def is_shown_by(self, launch: Launch) -> bool:
        is_broken = bool(launch.breaches & self.breach)
        return is_broken and (self.is_least or self.agrees(launch, *self.figures))


class Finding(NamedTuple):
    check: str
    level: str
    message: str
    # The launch's line, where there is one.
    line: int
    targets: list[str]
    # Whether it has a note that starts with "assuming", and the lines of those in the same file.
    assumes: bool
    assumed: list[int]
    # It assumes more tests than it has notes for.
    assumes_more: bool

    def __str__(self) -> str:
        assuming = f", assuming {len(self.assumed)} test(s)" * self.assumes
        return f"{self.level}: {self.message} [{self.check}{assuming}]"

    def claim(self) -> Claim | None:
        for pattern, breach, agrees in FORMS[self.check]:
            if found := re.search(pattern, self.message.replace("at least ", "")):
                is_least = re.search(r"at least \d\d", self.message)
                return Claim(breach, agrees, found.groups(), bool(is_least))
        return None

    def witness(self) -> dict[str, str]:
        return dict(WITNESS.findall(self.message)) if self.message.startswith("with ") else {}

    def gives_figures_for(self, target: str) -> bool:
        """Targets are merged into one finding even where their figures differ."""
        head = self.message.partition("(with other values")[0].partition(" (on ")[0]
        return "on every target" in head or target in head or self.targets == [target]


def read_findings(source: Source, lint: dict[str, Any]) -> list[Finding]:
    findings = []
    for entry in lint["findings"]:
        if entry["level"] == "remark":
            continue
        notes = [note for note in entry["notes"] if note["file"] == entry["file"]]
        lines = [entry["line"], *(note["line"] for note in notes)]
        findings.append(
            Finding(
                entry["check"].removeprefix("launch-"),
                entry["level"],
                entry["message"],
                next((line for line in lines if line in source.launch_lines), entry["line"]),
                entry["targets"],
                any(note["message"].startswith("assuming") for note in entry["notes"]),
                [note["line"] for note in notes if note["message"].startswith("assuming")],
                any(note["message"].startswith("assuming the same") for note in entry["notes"]),
            )
        )
    return findings
