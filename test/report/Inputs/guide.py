"""Usage: guide.py PAGE. Follows a guide in the current folder.

Each command must succeed. With the CUDA release that the page names, it must also begin its output
as the page shows.
"""

import re
import subprocess
import sys
from pathlib import Path

page = Path(sys.argv[1]).read_text()
name, source = re.search(r"in `(\S+\.cu)`.*?```cuda\n(.*?)```", page, re.DOTALL).groups()
Path(name).write_text(source)
sessions = "".join(re.findall(r"```console\n(.*?)```", page, re.DOTALL))
steps = [step.split("\n", 1) for step in re.split(r"^\$ ", sessions, flags=re.MULTILINE)[1:]]

script = "".join(f"{command}\necho '<next>'\n" for command, _ in steps)
outputs = subprocess.check_output(["bash", "-eo", "pipefail", "-c", script], text=True)
release = re.search(r"CUDA (\d+\.\d+)", page)[1]
if f"release {release}," in subprocess.check_output(["nvcc", "--version"], text=True):
    for (command, shown), output in zip(steps, outputs.split("<next>\n")[:-1], strict=True):
        assert output.startswith(shown) and bool(output) == bool(shown), f"{command}\n{output}"
