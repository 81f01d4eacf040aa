"""Runs the examples of docs/checks/README.md: `documented.py LAUNCHLINT ROOT SCRATCH`."""

import re
import sys
from pathlib import Path

launchlint, root, scratch = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
sys.path.insert(0, str(root / "test/support"))
import expect  # noqa: E402

HEADERS = ["algorithm", "cassert", "climits", "cstdlib", "map"]
# The lines up to a comment with the result, which may name the target and quote the finding.
EXAMPLE = re.compile(
    r"(.*?)// (error|warning|remark|nothing|unchecked)(?: with ([^:]+))?([^\n]*)\n", re.S
)


def faults_of(source, result, target, reason):
    options = {"": ["--arch=sm_86"], "no target": []}.get(target, ["--", target])
    found = expect.lint(launchlint, source, options)
    if result == "unchecked" and not found:
        result = "warning"
        found = expect.lint(launchlint, source, ["--checks=unchecked-block", *options])
    elif result == "unchecked":
        yield f"a default check gives {found[0]}"
    if [finding.level for finding in found] != ([] if result == "nothing" else [result]):
        yield f"expected {result}, got {list(map(str, found))}"
    for quoted in re.findall(r'"([^"]*)"', reason):
        if not any(quoted in finding.text for finding in found):
            yield f"no finding says {quoted!r}"


page = (root / "docs/checks/README.md").read_text()
blocks = re.findall(r"^```cuda\n(.*?)^```", page, re.M | re.S)
[declarations] = [block for block in blocks if "void example(" in block]
blocks.remove(declarations)
head = "".join(f"#include <{name}>\n" for name in HEADERS) + declarations.removesuffix(";\n")

scratch.mkdir(parents=True, exist_ok=True)
source = scratch / "example.cu"
faults = [f"no result is given for {rest}" for b in blocks if (rest := EXAMPLE.sub("", b))]
for code, *claim in EXAMPLE.findall("".join(blocks)):
    source.write_text(f"{head} {{\n{code}\n}}\n")
    faults += [f"{code.strip()}\n  {fault}" for fault in faults_of(source, *claim)]
sys.exit("\n".join(faults) if faults or not blocks else 0)
