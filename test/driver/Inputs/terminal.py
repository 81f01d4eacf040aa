"""Colour, progress and Ctrl-C, on a real terminal."""

import contextlib
import os
import pty
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

LAUNCHLINT = sys.argv[1]


def start(*arguments, **environment):
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [LAUNCHLINT, "--no-cache", *arguments],
        env=os.environ | {"TERM": "xterm"} | environment,
        stdout=theirs,
        stderr=theirs,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)
    return process, ours


def read(terminal, until=None):
    """Reading fails once every process, workers included, has let go of the terminal."""
    shown = b""
    with contextlib.suppress(OSError):
        while not (until and until in shown) and (more := os.read(terminal, 4096)):
            shown += more
    return shown


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    Path("a.cu").write_text("__global__ void k() {}\nvoid run() { k<<<1, 2048>>>(); }\n")
    for no_color, coloured in ("", True), ("1", False):
        process, terminal = start("a.cu", NO_COLOR=no_color)
        assert (b"\x1b[0m" in read(terminal)) == coloured
        assert process.wait() == 1

    for name in "many", "scratch":
        Path(name).mkdir()
    for number in range(2000):
        Path(f"many/{number}.cu").write_text(f"#define V{number}\n#include <vector>\n")
    process, terminal = start("many", "-j2", TMPDIR=f"{folder}/scratch")
    assert b"of 2000 files" in read(terminal, until=b"of 2000 files")
    process.send_signal(signal.SIGINT)
    assert b"launches" not in read(terminal)
    assert process.wait() == -signal.SIGINT
    assert not list(Path("scratch").iterdir())
