"""Prints `N passed, N failed, N skipped` for a results file of lit."""

import json
import sys
from collections import Counter
from pathlib import Path

OUTCOMES = {
    "PASS": "passed",
    "FLAKYPASS": "passed",
    "XFAIL": "skipped",
    "SKIPPED": "skipped",
    "UNSUPPORTED": "skipped",
    "EXCLUDED": "filtered out",
}

tests = json.loads(Path(sys.argv[1]).read_text())["tests"]
counts = Counter(OUTCOMES.get(test["code"], "failed") for test in tests)
print(", ".join(f"{counts[outcome]} {outcome}" for outcome in ("passed", "failed", "skipped")))
