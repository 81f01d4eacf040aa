"""Runs random host code against a mock runtime, and holds launchlint to what it launched.

Each seed gives one file. For each fault, the folder keeps a source with only the faulty case.
"""

from __future__ import annotations

import argparse
import itertools
import json
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from cases import generate
from findings import FORMS, Finding, read_findings
from ranges import range_faults
from reproduce import finding_faults, missed_assumptions
from runs import INPUTS, Builder, Program
from sources import PLATFORMS, Fault, Source
from splitting import split
from variants import VARIANTS, hide_header

CASES_PER_FILE = 100
# The least that must be found and known, so that silence cannot pass.
LEAST_PER_1000_LAUNCHES = {
    "block-size": 25,
    "grid-size": 10,
    "zero-dimension": 25,
    "exceeds-bounds": 18,
    "shared-memory": 20,
    "cluster": 10,
    "error": 130,
    "warning": 12,
}
LEAST_SHARES = {
    ("exact", "values"): 0.4,
    ("bounded", "values"): 0.8,
    ("exact", "plain values"): 0.35,
    ("bounded", "plain values"): 0.9,
}


class Seed:
    """One generated file, on its way through launchlint and the mock."""

    def __init__(self, number: int, options: argparse.Namespace, tally: Counter[str]) -> None:
        self.number, self.options, self.tally = number, options, tally
        platform = PLATFORMS[number % len(PLATFORMS)]
        self.source = Source(platform, generate(number, platform, CASES_PER_FILE))
        self.flags = [f"--arch={','.join(platform.targets)}", f"--checks=-*,{','.join(FORMS)}"]
        # The others use the toolkit's headers, if there is one.
        self.flags += ["--cuda-path=builtin"] * (number % 7 > 1)

    def write(self, name: str, lines: list[str]) -> Path:
        path: Path = self.options.folder / name
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return path

    def ask(self, *arguments: str | Path) -> dict[str, Any]:
        cache = [f"--cache-dir={self.options.folder / 'cache'}", "--cache-size=300"]
        command = [self.options.launchlint, *arguments, *self.flags, *cache]
        command += ["--format=json", "--quiet"]
        # The folder holds many versions of one program.
        command += ["--no-link"] * (Path(arguments[-1]).parent == self.options.folder)
        done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
        if done.returncode not in (0, 1):
            sys.exit(f"seed {self.number}: {command} ended with status {done.returncode}")
        answer: dict[str, Any] = json.loads(done.stdout)
        return answer

    def variant_faults(
        self, edit: Callable[[str], str], program: Program, before: list[Finding]
    ) -> Iterator[Fault]:
        path = self.write("variant.cu", [edit(line) for line in self.source.linted])
        after = read_findings(self.source, self.ask(path))
        known = {(finding.line, finding.check) for finding in before}
        added = [finding for finding in after if (finding.line, finding.check) not in known]
        self.tally[f"files with {edit.__name__}"] += 1
        # A test that was decided may be assumed once it is hidden, but that must be said.
        for finding in added:
            if not (finding.assumes and edit.__name__.startswith("hide")):
                yield Fault(finding.line, "added finding", str(finding))
        said = {(finding.line, finding.message, finding.assumes) for finding in before}
        new = [each for each in after if (each.line, each.message, each.assumes) not in said]
        yield from finding_faults(self.source, program, new, Counter(), edit is not hide_header)

    def split_faults(self, before: list[Finding]) -> Iterator[Fault]:
        folder = self.options.folder / "split"
        (folder / ".git").mkdir(parents=True, exist_ok=True)
        shutil.copy(INPUTS / "helpers.h", folder)
        stays, moves = split(self.source)
        self.write("split/host.cpp", moves)
        after = read_findings(self.source, self.ask(self.write("split/launches.cu", stays)))
        self.tally["lines moved to another file"] += sum(map(bool, moves))
        said = [{(each.line, str(each)) for each in found} for found in (before, after)]
        for kind, lines in ("lost", said[0] - said[1]), ("added", said[1] - said[0]):
            for line, text in sorted(lines):
                yield Fault(line, f"{kind} by splitting", text)

    def keep(self, fault: Fault, edit: Callable[[str], str] | None = None) -> None:
        number = self.source.case_at[fault.line]
        alone = Source(self.source.platform, [self.source.cases[number]])
        name, last = f"seed{self.number}-case{number}", f"// launchlint {' '.join(self.flags)}"
        path = self.write(f"{name}.cu", [*alone.linted, last])
        if edit:
            path = self.write(f"{name}-{edit.__name__}.cu", [*map(edit, alone.linted), last])
        line = alone.spans[0][self.source.spans[number].index(fault.line)]
        print(f"{path}:{line}: {fault.kind}: {fault.detail}", flush=True)
        self.tally["faults"] += 1
        self.tally[f"faults: {fault.kind}"] += 1

    def check(self, builder: Builder) -> None:
        source, tally = self.source, self.tally
        # Written before the build, since the cache keeps no result for a file that is brand new.
        path = self.write("program.cu", source.linted)
        program = builder.build(source)
        findings = read_findings(source, self.ask(path))
        for fault in itertools.chain(
            range_faults(source, program, self.ask("report", path), tally),
            finding_faults(source, program, findings, tally),
            missed_assumptions(source, findings),
        ):
            self.keep(fault)
        turn, rest = divmod(self.number, self.options.variant_every)
        if rest == 0:
            edit = VARIANTS[turn % len(VARIANTS)]
            for fault in self.variant_faults(edit, program, findings):
                self.keep(fault, edit)
            for fault in self.split_faults(findings):
                self.keep(fault)
        tally["launches"] += len(source.launch_lines)
        for finding in findings:
            tally.update([finding.check, finding.level] + ["assuming"] * finding.assumes)


def shortfalls(tally: Counter[str]) -> Iterator[str]:
    for kind, least in LEAST_PER_1000_LAUNCHES.items():
        if tally[kind] * 1000 < least * tally["launches"]:
            yield f"too few findings: {kind} has under {least} per 1000 launches"
    for (quality, kind), share in LEAST_SHARES.items():
        if tally[f"{quality} {kind}"] < share * tally[kind]:
            yield f"too little is known: under {share:.0%} of the {kind} are {quality}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("launchlint")
    parser.add_argument("compiler")
    parser.add_argument("folder", type=Path, help="for scratch files and the faulty cases")
    parser.add_argument("--seed", type=int, default=0, help="of the first file")
    parser.add_argument("--launches", type=int, default=100_000, help="stop after this many")
    parser.add_argument(
        "--variant-every",
        type=int,
        default=3,
        metavar="N",
        help="also lint an edit of every Nth file, and that file split in two",
    )
    options = parser.parse_args()
    options.folder = options.folder.resolve()
    options.folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(INPUTS / "helpers.h", options.folder)
    builder = Builder(options.compiler, options.folder)

    tally: Counter[str] = Counter()
    seed = options.seed
    try:
        while tally["launches"] < options.launches:
            Seed(seed, options, tally).check(builder)
            seed += 1
    finally:
        print(*(f"{kind}: {count}" for kind, count in sorted(tally.items())), sep="\n")
        print(f"to go on: --seed={seed}")
    missing = list(shortfalls(tally))
    print(*missing, f"{tally['faults']} faults in {tally['launches']} launches", sep="\n")
    return 1 if missing or tally["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
