"""Holds launchlint to what a GPU or ptxas answered: `recorded.py h100|ptxas LAUNCHLINT FILE`."""

import csv
import json
import subprocess
import sys
from pathlib import Path

kind, launchlint, recorded = sys.argv[1], sys.argv[2], Path(sys.argv[3]).read_text()


def lint(source, *options):
    command = [launchlint, "-", "--stdin-filename=recorded.cu", "--format=json", "--exit-zero"]
    output = subprocess.check_output([*command, "--quiet", *options], input=source, text=True)
    return json.loads(output)["findings"]


def h100():
    case, case_of = "", {}
    for number, line in enumerate(recorded.splitlines(), 1):
        case_of[number] = case = line if line.startswith("// case ") else case
    refused = {case for case in case_of.values() if case and not case.endswith("cudaSuccess")}
    findings = lint(recorded, "--arch=sm_90")
    return refused, {case_of[f["line"]] for f in findings if f["level"] == "error"}


def ptxas():
    rows = [
        (row["arch"], (int(row["max_threads"]), int(row["min_blocks"])), row["verdict"])
        for row in csv.DictReader(recorded.splitlines(), delimiter="\t")
    ]
    probed = {(arch, bounds) for arch, bounds, _ in rows}
    lines = sorted({bounds for _, bounds in probed})
    source = "".join(
        f"__global__ void __launch_bounds__({t}{f', {b}' if b else ''}) k{t}_{b}() {{}}\n"
        for t, b in lines
    )
    findings = lint(source, "--arch=" + ",".join(sorted({arch for arch, _ in probed})))
    reported = {(arch, lines[f["line"] - 1]) for f in findings for arch in f["targets"]}
    # ptxas lets some bounds above the block limit pass.
    bad = {(arch, bounds) for arch, bounds, verdict in rows if verdict != "ok" or bounds[0] > 1024}
    return bad, reported & probed


bad, reported = {"h100": h100, "ptxas": ptxas}[kind]()
faults = [f"{'missed' if each in bad else 'false'}: {each}" for each in sorted(bad ^ reported)]
sys.exit("\n".join(faults) if faults or not bad else 0)
