"""Edits that leave a program's runs and line numbers alone, and so must add no finding."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable

# Some of these words are ones that launchlint guesses from.
WORDS = ["threads", "count", "limit", "max_threads", "warp_size", "arch", "check", "bytes", "zz"]
INTEGER = re.compile(r"^( *(?:const )?(?:int|unsigned|long|short) [vs]\d+ = )(.*);$")


def rename(line: str) -> str:
    def renamed(found: re.Match[str]) -> str:
        return f"{WORDS[zlib.crc32(found[0].encode()) % len(WORDS)]}_{found[0]}"

    line = re.sub(r"\b[vsrmi]\d+\b", renamed, line)
    return re.sub(r"\bb\b", "depth", re.sub(r"\ba\b", "rows", line))


def add_parameter(line: str) -> str:
    return re.sub(r"\brun\(", "run(int unused, ", line).replace("unused, )", "unused)")


def hide_value(line: str) -> str:
    is_chosen = zlib.crc32(line.encode()) % 2
    return INTEGER.sub(r"\1hidden(\2);", line) if is_chosen else line


def hide_header(line: str) -> str:
    return line.replace('"helpers.h"', '"missing.h"')


VARIANTS: list[Callable[[str], str]] = [rename, add_parameter, hide_value, hide_header]
