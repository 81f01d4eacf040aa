"""Builds a source against the mock runtime, and asks it what its cases launch."""

from __future__ import annotations

import enum
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from sources import Source

INPUTS = Path(__file__).resolve().parent / "Inputs"
# Undefined behaviour, which would be the generator's fault, traps.
FLAGS = ["-std=c++20", "-w", "-ffp-contract=off", "-DMOCK_PROGRAM", "-fsanitize-trap=all"]
FLAGS.append("-fsanitize=signed-integer-overflow,shift,integer-divide-by-zero")

# In the order of mock_device.h.
Breach = enum.IntFlag(
    "Breach", "ZERO THREADS DEPTH GRID SPAN BOUND SHARED CLUSTER UNDIVIDED OPT_IN"
)


class Launch(NamedTuple):
    line: int
    breaches: int
    # Ranges leave out negative numbers that are converted to a type too small for them.
    saw_negative: int
    grid_x: int
    grid_y: int
    grid_z: int
    block_x: int
    block_y: int
    block_z: int
    shared: int
    cluster: int
    refused_opt_in: int
    # The breaches that this line has, for one of the query's inputs, in every world.
    sure_breaches: int

    @property
    def sizes(self) -> tuple[int, ...]:
        return self[3:10]


class Query(NamedTuple):
    case: int
    target: str
    inputs: tuple[Sequence[int], ...]
    # The tests on these lines also go the ways that they would not.
    assumed: tuple[int, ...] = ()

    def __str__(self) -> str:
        lists = [" ".join(map(str, [len(each), *each])) for each in (self.assumed, *self.inputs)]
        return f"{self.case} {self.target} {' '.join(lists)}"


def every_run(source: Source, case: int, target: str) -> Query:
    return Query(case, target, tuple(source.cases[case].inputs.values()))


class Program:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.answers: dict[Query, list[Launch]] = {}

    def ask(self, queries: Iterable[Query]) -> None:
        """Fills `answers`, with one process for all that is new."""
        new = [query for query in dict.fromkeys(queries) if query not in self.answers]
        if not new:
            return
        text = subprocess.check_output([self.path], input="\n".join(map(str, new)), text=True)
        for query, answer in zip(new, text.split(".\n")):
            self.answers[query] = [Launch(*map(int, each.split())) for each in answer.splitlines()]


class Builder:
    """Compiles the runtime and its header once, for all programs."""

    def __init__(self, compiler: str, folder: Path) -> None:
        self.compiler, self.folder = compiler, folder
        self.runtime, self.header = folder / "mock_runtime.o", folder / "mock_runtime.pch"
        self.compile(
            "-std=c++20", "-w", "-O1", "-c", INPUTS / "mock_runtime.cpp", "-o", self.runtime
        )
        precompile = ["-xc++-header", "-fpch-instantiate-templates", INPUTS / "mock_runtime.h"]
        self.compile(*FLAGS, *precompile, "-o", self.header)

    def compile(self, *arguments: str | Path) -> None:
        subprocess.run([self.compiler, *arguments], check=True)

    def build(self, source: Source) -> Program:
        text, program = self.folder / "program.cpp", self.folder / "program"
        text.write_text("\n".join(source.mocked) + "\n", encoding="utf-8")
        self.compile(*FLAGS, "-include-pch", self.header, text, self.runtime, "-o", program)
        return Program(program)
