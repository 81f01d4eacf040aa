"""Holds the checks' pages to the binary: `pages.py LAUNCHLINT ROOT SCRATCH`."""

import re
import subprocess
import sys
from pathlib import Path

launchlint, root, scratch = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
sys.path.insert(0, str(root / "test/support"))
import expect  # noqa: E402

PARTS = ["Problem", "Correct", "Reason", "Exceptions"]
ROW = re.compile(r"^\| \[`([\w-]+)`\]\(\1\.md\) \| (\w+) \| (on|off) \|", re.M)
LISTED = re.compile(r"^\s*launch-([\w-]+) +(on|off) +(error|warning|remark)\b", re.M)
pages = root / "docs/checks"


def findings_of(name, title, code):
    """An example is linted for an H100 unless it names targets, and is its own ptxas log."""
    source = scratch / f"{name}-{title.lower()}.cu"
    source.write_text(code)
    options = [f"--checks={name}"]
    if "// arch:" not in code:
        options.append("--gpu=H100")
    if "// ptxas" in code:
        log = source.with_suffix(".log")
        log.write_text("".join(re.findall(r"^// (.*\n)", code, re.M)))
        options.append(f"--ptxas-log={log}")
    return expect.lint(launchlint, source, options)


def faults_of(name):
    if not (root / f"test/checks/{name}.cu").exists():
        yield "no test"
    head, *rest = re.split(r"^## (.*)\n", (pages / f"{name}.md").read_text(), flags=re.M)
    parts = dict(zip(rest[::2], rest[1::2]))
    if not head.startswith(f"# launch-{name}\n\n") or list(parts) != PARTS:
        yield f"the page needs its title, a summary, and the parts {PARTS}"
        return
    for title, wanted in [("Problem", {name}), ("Correct", set())]:
        examples = re.findall(r"^```cuda\n(.*?)^```", parts[title], re.M | re.S)
        if not examples:
            yield f"no example under {title}"
        for code in examples:
            found = findings_of(name, title, code)
            if {finding.check for finding in found} != wanted:
                yield f"the example under {title} gives {list(map(str, found))}"


scratch.mkdir(parents=True, exist_ok=True)
listing = subprocess.check_output([launchlint, "--list-checks"], text=True)
listed = {(name, level, default) for name, default, level in LISTED.findall(listing)}
names = {name for name, _, _ in listed}
written = {page.stem for page in pages.glob("*.md")} - {"README"}
table = set(ROW.findall((pages / "README.md").read_text()))

faults = [f"{name}: a check without a page, or the reverse" for name in sorted(names ^ written)]
faults += [f"{row}: only in the table, or only in --list-checks" for row in sorted(listed ^ table)]
faults += [f"{name}: {fault}" for name in sorted(names & written) for fault in faults_of(name)]
sys.exit("\n".join(faults) if faults or not listed else 0)
