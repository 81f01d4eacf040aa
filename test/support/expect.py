"""Holds launchlint's findings to the comments in a source: `%expect FILE|FOLDER [options]`.

    // arch: sm_75,sm_90                 the targets; without it, the options' or the defaults
    // args: --checks=unchecked-*        further options
    k<<<1, 2048>>>(); // expect: block-size error "2048 threads" "1024 on"

Each `expect` needs a finding of that check with its place, or a note, on that line. The level and
the fragments, which are looked for in the message and the notes, may be left out. An `expect` that
stands alone on its line is about the code above it. Any other finding fails the test, remarks
included, except in a file with `.bad.` in its name.
"""

from __future__ import annotations

import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

HEADER = re.compile(r"^// (arch|args): (.*)$", re.M)
EXPECT = re.compile(r'// expect: ([\w-]+)(?: (error|warning|remark)\b)?((?: "[^"]*")*)')
SOURCES = {".cu", ".cuh", ".hip"}


@dataclass
class Finding:
    check: str
    level: str
    text: str
    # In the linted file: its own line first, then those of its notes.
    lines: list[int]

    def __str__(self) -> str:
        return f"{self.level} [{self.check}] on lines {self.lines}: {self.text}"


@dataclass
class Expectation:
    line: int
    check: str
    level: str | None
    fragments: list[str]

    def is_about(self, finding: Finding) -> bool:
        return finding.check == self.check and self.line in finding.lines

    def is_met_by(self, finding: Finding) -> bool:
        return (
            self.is_about(finding)
            and self.level in (None, finding.level)
            and all(fragment in finding.text for fragment in self.fragments)
        )

    def __str__(self) -> str:
        return " ".join([self.check, self.level or "finding", *map(repr, self.fragments)])


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def comments(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match, with the line of the code that it is about."""
    subject = 0
    for number, line in enumerate(text.split("\n"), 1):
        if not line.lstrip().startswith(("// expect:", "// launch:")):
            subject = number
        for match in pattern.finditer(line):
            yield subject, match


def expectations(text: str) -> Iterator[Expectation]:
    for line, match in comments(text, EXPECT):
        yield Expectation(line, match[1], match[2], re.findall(r'"([^"]*)"', match[3]))


def arguments_for(path: Path) -> list[str]:
    """What the file's header asks for, in a run from its own folder."""
    header = dict(HEADER.findall(read(path)))
    arguments = [path.name, "--format=json", "--quiet"]
    if "arch" in header:
        arguments.append(f"--arch={header['arch']}")
    return arguments + shlex.split(header.get("args", ""))


def lint(launchlint: str, path: Path, options: Sequence[str] = ()) -> list[Finding]:
    command = [launchlint, *arguments_for(path), *options]
    done = subprocess.run(command, cwd=path.parent, stdout=subprocess.PIPE, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{path}: {shlex.join(command)} ended with status {done.returncode}")

    findings = []
    for entry in json.loads(done.stdout)["findings"]:
        places = [entry, *entry["notes"]]
        findings.append(
            Finding(
                check=entry["check"].removeprefix("launch-"),
                level=entry["level"],
                text="; ".join(place["message"] for place in places),
                lines=[p["line"] for p in places if Path(p["file"]).name == path.name],
            )
        )
    if done.returncode != any(finding.level != "remark" for finding in findings):
        sys.exit(f"{path}: status {done.returncode} does not go with the findings")
    return findings


def faults(launchlint: str, path: Path, options: Sequence[str]) -> Iterator[str]:
    expected = list(expectations(read(path)))
    findings = lint(launchlint, path, options)
    for wanted in expected:
        if not any(map(wanted.is_met_by, findings)):
            instead = "".join(f"\n  got {f}" for f in findings if wanted.is_about(f))
            yield f"{path}:{wanted.line}: missing {wanted}{instead}"
    if ".bad." not in path.name:
        for finding in findings:
            if not any(wanted.is_about(finding) for wanted in expected):
                yield f"{path}: unexpected {finding}"


def main(launchlint: str, given: str, *options: str) -> int:
    path = Path(given)
    files = sorted(f for f in path.rglob("*") if f.suffix in SOURCES) if path.is_dir() else [path]
    if not files:
        sys.exit(f"{path}: no sources")
    found = [fault for file in files for fault in faults(launchlint, file, options)]
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
