"""Holds the report to the runs: an exact value is equal, and a range contains it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, Optional

from runs import Launch, Program, every_run
from sources import Fault, Source

Span = Optional[tuple[int, int]]


def spans_of(row: dict[str, Any]) -> tuple[Span, ...]:
    least = [*row["grid_min"], *row["block_min"], row["shared_mem_dynamic_min"]]
    most = [*row["grid_max"], *row["block_max"], row["shared_mem_dynamic_max"]]
    return tuple(None if None in ends else ends for ends in zip(least, most))


def covers(spans: tuple[Span, ...], launch: Launch) -> bool:
    return all(
        not span or span[0] <= size <= span[1] or (launch.saw_negative and span[0] != span[1])
        for span, size in zip(spans, launch.sizes)
    )


def count_precision(rows: set[tuple[Span, ...]], is_plain: bool, tally: Counter[str]) -> None:
    for column in zip(*rows):
        # What stands in for a size that the launch does not vary would flatter the share.
        if set(column) in ({(0, 0)}, {(1, 1)}, {(2, 2)}, {(4, 4)}, {(32, 32)}):
            continue
        for kind in ["values", "plain values"][: 1 + is_plain]:
            tally[kind] += 1
            tally[f"exact {kind}"] += all(span and span[0] == span[1] for span in column)
            tally[f"bounded {kind}"] += all(column)


def range_faults(
    source: Source, program: Program, report: dict[str, Any], tally: Counter[str]
) -> Iterator[Fault]:
    rows = defaultdict(set)
    for row in report["launches"]:
        rows[row["expansion_line"], row["arch"]].add(spans_of(row))
    targets = source.platform.targets
    queries = [every_run(source, case, on) for case in range(len(source.cases)) for on in targets]
    program.ask(queries)
    faulty, counted = set(), set()
    for query in queries:
        tally["configurations"] += len(program.answers[query])
        for launch in program.answers[query]:
            reported = rows[launch.line, query.target]
            if launch.line not in counted:
                counted.add(launch.line)
                count_precision(reported, source.cases[query.case].is_plain, tally)
            if launch.line not in faulty and not any(covers(each, launch) for each in reported):
                faulty.add(launch.line)
                detail = f"on {query.target}, {launch.sizes} is in none of {list(reported)}"
                yield Fault(launch.line, "wrong range", detail)
    tally["launches that ran"] += len(counted)
