"""Fails if `--help` of any subcommand shows an option that the manual does not."""

import re
import subprocess
import sys
from pathlib import Path

launchlint, manual = sys.argv[1:]
documented = set(re.findall(r"`(--?[\w-]+)", Path(manual).read_text()))
for subcommand in [], ["report"], ["occupancy"], ["archs"], ["explain"], ["init"]:
    text = subprocess.check_output([launchlint, *subcommand, "--help"], text=True)
    shown = set(re.findall(r"^  (--?[\w-]+)", text, re.MULTILINE))
    assert "--help" in shown, text
    assert shown <= documented, shown - documented
