"""Moves host code into a second file, which must change no finding. Lines keep their numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sources import LAUNCH, Source

HELPER = re.compile(r"^static ([\w :]+ h\d+\(.*\)) \{$")
WORKER = re.compile(r"^static (void work\(.*\)) \{$")


def blocks(source: Source, span: range) -> Iterator[range]:
    """The lines of each definition that begins and ends at the margin."""
    for first in span[1:-1]:
        if re.match(r"\S.*\{$", source.text_of(first)):
            last = next(n for n in range(first, span.stop) if source.text_of(n).startswith("}"))
            yield range(first, last + 1)


def split(source: Source) -> tuple[list[str], list[str]]:
    """The file with the launches, and the one with their helpers and callers."""
    stays = list(source.linted)
    moves = [line if line.startswith("#include") else "" for line in stays]

    def copy(lines: range, is_moved: bool = False) -> None:
        for line in lines:
            moves[line - 1] = stays[line - 1]
            if is_moved:
                stays[line - 1] = ""

    for span in source.spans:
        copy(span[:: len(span) - 1])
        has_worker = False
        for block in blocks(source, span):
            first, head = block.start - 1, source.text_of(block.start)
            if helper := HELPER.match(head):
                copy(block, is_moved=True)
                stays[first], moves[first] = f"{helper[1]};", f"{helper[1]} {{"
            elif (worker := WORKER.match(head)) and not stays[first - 1].startswith("template"):
                stays[first], moves[first] = f"{worker[1]} {{", f"{worker[1]};"
                has_worker = True
            elif has_worker and not any(LAUNCH.search(source.text_of(n)) for n in block):
                copy(block, is_moved=True)
    return stays, moves
