"""Fails if a folder includes one from a later row of docs/architecture.md, or Clang unduly."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
table = (root / "docs/architecture.md").read_text().split("## Folders")[1].split("\n## ")[0]
rows = [line.split("|")[1] for line in table.splitlines() if line.startswith("| `")]
row_of = {name: at for at, row in enumerate(rows) for name in re.findall(r"`([\w/-]+)`", row)}
with_clang = {"lib/Frontend", "lib/Lower"}
for_models = {f"Interpret/{name}.h" for name in ("Machine", "Recorder", "Refusals", "Budgets")}

faults = []
for folder in [*(each for each in (root / "lib").iterdir() if each.is_dir()), root / "checks"]:
    name = str(folder.relative_to(root))
    if name not in row_of:
        faults.append(f"{name} has no row")
        continue
    for source in [*folder.rglob("*.h"), *folder.rglob("*.cpp")]:
        for header in re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE):
            first = header.split("/")[0]
            used = "checks" if (root / "checks" / header).exists() else f"lib/{first}"
            if (
                row_of.get(used, -1) > row_of[name]
                or (first == "clang" and name not in with_clang)
                or (name == "lib/Library" and first == "Interpret" and header not in for_models)
            ):
                faults.append(f"{source.relative_to(root)} includes {header}")
sys.exit("\n".join(faults) or None)
