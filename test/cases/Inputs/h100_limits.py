"""Each end that `limits` gives must have run on the GPU, and the value beyond it must not."""

import csv
import json
import sys

with open(sys.argv[1], newline="") as table:
    rows = list(csv.DictReader(table, delimiter="\t"))
recorded = {(row["function"], int(row["input"])): row["result"] == "cudaSuccess" for row in rows}

claimed = {}
for limit in json.load(sys.stdin)["limits"]:
    for end, beyond in ((limit["smallest"], -1), (limit["largest"], 1)):
        if end:
            claimed[limit["function"], end["value"]] = True
            claimed[limit["function"], end["value"] + beyond] = False

if claimed != recorded:
    sys.exit(f"these differ: {sorted(claimed.items() ^ recorded.items())}")
