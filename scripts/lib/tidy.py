"""Usage: tidy.py CLANG-TIDY BUILD-FOLDER SOURCE...

Runs clang-tidy on the sources. Most of its time goes into LLVM's and Clang's headers, so the
sources of one folder are read as one translation unit, which pays for those headers once.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# A type, function or variable at namespace scope, as clang-format lays it out.
DEFINITION = re.compile(
    r"^(?:(?:struct|class|enum(?: class)?) (\w+) [:{f]"
    r"|(?!namespace|using namespace)\w[^(={\n]*?[ *&](\w+)(?:\(|\{|\[| =))",
    re.MULTILINE,
)
# `using llvm::formatv;` or `namespace fs = llvm::sys::fs;`.
SHORTHAND = re.compile(r"^(?:using [\w:]+::(\w+);|namespace (\w+) =)", re.MULTILINE)
DIRECTIVE = re.compile(r"^using (?:namespace|enum) .*", re.MULTILINE)
COMPILER_ERROR = re.compile(r"^(.*?):.*\[clang-diagnostic-.*", re.MULTILINE)
COMMENT = re.compile(r"//.*")


@dataclass
class Unit:
    sources: list[Path]
    flags: tuple[str, ...] = ()


def flags_by_source(build: Path) -> dict[Path, tuple[str, ...]]:
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"]).resolve()] = tuple(words[1 : words.index("-o")])
    return flags


def has_unused_shorthand(source: Path) -> bool:
    """clang-tidy reports these only in the main file."""
    code = COMMENT.sub("", source.read_text())
    return any(
        not re.search(rf"(?<![\w:]){match[1] or match[2]}\b", code[match.end() :])
        for match in SHORTHAND.finditer(code)
    )


def plan(sources: list[Path], build: Path) -> list[Unit]:
    """The largest units go first, so that none of them is left to run alone at the end."""
    flags = flags_by_source(build)
    units = []
    together = defaultdict(list)
    for source in sources:
        if source not in flags or has_unused_shorthand(source):
            units.append(Unit([source]))
        else:
            # A using-directive would reach into the sources that follow.
            directives = frozenset(DIRECTIVE.findall(source.read_text()))
            together[source.parent, directives, flags[source]].append(source)
    units += [Unit(members, flags[members[0]]) for members in together.values()]
    return sorted(units, key=lambda unit: -sum(path.stat().st_size for path in unit.sources))


def joined(sources: list[Path]) -> str:
    """Includes every source. A name that an earlier one has defined is renamed by a macro."""
    lines = []
    taken: set[str] = set()
    for number, source in enumerate(sources):
        names = {match[1] or match[2] for match in DEFINITION.finditer(source.read_text())}
        clashes = sorted(names & taken)
        taken |= names
        lines += [f"#define {name} {name}{number}" for name in clashes]
        lines.append(f'#include "{source}" // NOLINT(bugprone-suspicious-include)')
        lines += [f"#undef {name}" for name in clashes]
    return "\n".join(lines) + "\n"


def run(*command: str) -> tuple[bool, str]:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.returncode == 0, done.stdout


def lint(unit: Unit, program: str, build: Path) -> bool:
    if len(unit.sources) == 1:
        passed, output = run(program, "--quiet", "-p", str(build), str(unit.sources[0]))
    else:
        # Below the checkout's root, so that its .clang-tidy applies.
        with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir=build) as whole:
            whole.write(joined(unit.sources))
            whole.flush()
            passed, output = run(program, "--quiet", whole.name, "--", *unit.flags)
        if error := COMPILER_ERROR.search(output):
            print(f"Splitting a unit that does not compile as one: {error[0]}", flush=True)
            return all([lint(part, program, build) for part in split(unit, output)])
    print(output, end="", flush=True)
    return passed


def split(unit: Unit, output: str) -> list[Unit]:
    """Sets apart each source that has errors, or every source if they lie elsewhere."""
    blamed = {Path(name) for name in COMPILER_ERROR.findall(output)}
    alone = [source for source in unit.sources if source in blamed] or unit.sources
    rest = [source for source in unit.sources if source not in alone]
    return [Unit([source]) for source in alone] + ([Unit(rest, unit.flags)] if rest else [])


def main() -> int:
    program, folder, *names = sys.argv[1:]
    build = Path(folder)
    units = plan([Path(name).resolve() for name in names], build)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: lint(unit, program, build), units))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
