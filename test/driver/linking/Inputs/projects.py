"""Usage: projects.py LAUNCHLINT FOLDER [OPTION...]

Each subfolder is a project. It is linted whole, and must give the findings that its `// expect:`
comments name and no others. Then each file with such a comment, by itself, must give its own.
"""

import json
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "support"))
import expect


def findings_in(project, *paths):
    """Each finding, as it is seen from each file that it points into."""
    options = (project / "options").read_text().split() if (project / "options").exists() else []
    options += sys.argv[3:]
    command = [sys.argv[1], "--arch=sm_90", "--format=json", "--quiet", *options, *paths]
    done = subprocess.run(command, cwd=project, stdout=subprocess.PIPE, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{project.name}: status {done.returncode}")
    for entry in json.loads(done.stdout)["findings"]:
        places = [entry, *entry["notes"]]
        yield {
            file: expect.Finding(
                entry["check"].removeprefix("launch-"),
                entry["level"],
                "; ".join(place["message"] for place in places),
                [place["line"] for place in places if place["file"] == file],
            )
            for file in {place["file"] for place in places}
        }


def faults_in(project):
    (project / ".git").mkdir()
    files = [str(each.relative_to(project)) for each in project.rglob("*") if each.is_file()]
    expected = {file: list(expect.expectations(expect.read(project / file))) for file in files}
    whole = list(findings_in(project, "."))
    for finding in whole:
        if not any(each.is_about(seen) for at, seen in finding.items() for each in expected[at]):
            yield f"unexpected {next(iter(finding.items()))}"
    for file, wanted in expected.items():
        alone = list(findings_in(project, file)) if wanted else []
        for each in wanted:
            for run, findings in {"the project": whole, "the file alone": alone}.items():
                if not any(file in found and each.is_met_by(found[file]) for found in findings):
                    yield f"{file}:{each.line}: {run} lacks {each}"


projects = sorted(each for each in Path(sys.argv[2]).iterdir() if each.is_dir())
faults = [f"{each.name}: {fault}" for each in projects for fault in faults_in(each)]
sys.exit("\n".join(faults) or (None if projects else "there are no projects"))
