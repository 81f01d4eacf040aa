"""Findings are shown while the run goes on, in the order that they have at its end."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

LAUNCHLINT = [sys.argv[1], "--no-cache", "--cuda-path=builtin", "--arch=sm_80", "-j1"]
BAD = "__global__ void k{0}() {{}}\ninline void run{0}() {{ k{0}<<<1, 2048>>>(); }}\n"


def start(folder):
    return subprocess.Popen(
        [*LAUNCHLINT, folder],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def places(output):
    return [line.split(":")[0] for line in output.splitlines() if ": error: " in line]


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    for name in "long", "mixed":
        Path(name).mkdir()

    # The run is still going when the first finding has been read, or it could not be interrupted.
    for number in range(3000):
        Path(f"long/{number:04}.cu").write_text(BAD.format(number))
    process = start("long")
    assert process.stdout.readline().startswith("long/0000.cu:2:")
    process.send_signal(signal.SIGINT)
    shown = places(process.stdout.read())
    assert process.wait() == -signal.SIGINT
    assert shown == sorted(shown)
    assert len(shown) < 2999

    # Headers that a later file reads, that no file reads, and that a file only seems to read.
    for name in "a.cuh", "b.cu", "c.cuh", "d.cu", "e.cuh", "f.cu":
        Path("mixed", name).write_text(BAD.format(name[0]))
    includes = '#include "a.cuh"\n#if 0\n#include "e.cuh"\n#endif\n'
    Path("mixed/g.cu").write_text(includes + BAD.format("g"))
    output = start("mixed").communicate()[0]
    assert places(output) == sorted(f"mixed/{path.name}" for path in Path("mixed").iterdir())
