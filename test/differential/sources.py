"""Lays cases out as two files whose lines agree: CUDA for launchlint, and C++ for the mock."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from parameters import Extra

SEPARATOR = " //mock: "
MARKS = re.compile(r"\b(?:TEST|ONE_OF_\d+|WATCH)(?=\()")
LAUNCH = re.compile(r"<<<|cudaLaunchKernel")
HEADERS = "cuda_runtime.h algorithm cassert cmath cstdlib cstring map optional stdexcept string"
HEADERS += " system_error variant vector"


class Platform(NamedTuple):
    targets: tuple[str, ...]
    declares_clusters: bool = False
    # Whether attributes depend on __CUDA_ARCH__, which costs further parses.
    has_device_passes: bool = False


PLATFORMS = [
    Platform(("sm_75", "sm_86", "sm_90")),
    Platform(("sm_90",), declares_clusters=True),
    Platform(("sm_86", "sm_90"), declares_clusters=True, has_device_passes=True),
    Platform(("gfx90a",)),
    Platform(("sm_75", "sm_90")),
]


@dataclass
class Case:
    lines: list[str]
    # The values to run it with, in the order in which the mock reads them.
    inputs: dict[str, range]
    extra: Extra | None
    # Whether some test may depend on more than the source and the guarded inputs.
    is_open: bool
    # Whether it has only what the evaluator is meant to follow.
    is_plain: bool
    # Whether it must get a finding that assumes its one test.
    must_assume: bool


def both(linted: str, mocked: str) -> str:
    """A line that the two files spell differently."""
    return f"{linted}{SEPARATOR}{mocked}"


def linted_line(line: str) -> str:
    return MARKS.sub("", line.partition(SEPARATOR)[0]).rstrip()


def prelude(platform: Platform) -> list[str]:
    lines = [both(f"#include <{header}>", "") for header in HEADERS.split()]
    lines += [both('#include "helpers.h"', ""), both("__device__ char out;", "")]
    newer = ["#define CLUSTER(n) __cluster_dims__(n, 1, 1)", "#define ON_SM_90(yes, no) yes"]
    if platform.has_device_passes:
        older = ["#define CLUSTER(n)", "#define ON_SM_90(yes, no) no"]
        newer = ["#if __CUDA_ARCH__ >= 900", *newer, "#else", *older, "#endif"]
    lines += [both(line, "") for line in newer]
    return [*lines, both("", "#define ON_SM_90(yes, no) (mock::computeMajor >= 9 ? yes : no)")]


class Source:
    def __init__(self, platform: Platform, cases: list[Case]) -> None:
        self.platform, self.cases = platform, cases
        lines = prelude(platform)
        # The numbers of each case's lines.
        self.spans: list[range] = []
        for number, case in enumerate(cases):
            first = len(lines) + 1
            lines += [f"namespace case{number} {{", *case.lines, "}"]
            self.spans.append(range(first, len(lines) + 1))
        self.case_at = {line: number for number, span in enumerate(self.spans) for line in span}
        self.linted = [linted_line(line) for line in lines]
        self.mocked = [line.rpartition(SEPARATOR)[2] for line in lines]
        drivers = ", ".join(f"case{number}::drive" for number in range(len(cases)))
        self.mocked.append(f"void (*const cases[])(const mock::Inputs &) = {{{drivers}}};")
        self.launch_lines = {line for line in self.case_at if LAUNCH.search(self.text_of(line))}

    def text_of(self, line: int) -> str:
        return self.linted[line - 1]


class Fault(NamedTuple):
    line: int
    kind: str
    detail: str
