"""Usage: shared_cache.py BUILD [UNITTEST ARGUMENT...]"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

from lsp_client import MODERN, Editor

BUILD = Path(sys.argv.pop(1))
SOURCE = """\
#include "size.h"
__global__ void k() {}
void run(int n) { k<<<dim3(1, n), SIZE>>>(); }
"""
# What clang-tidy's own parse needs without a toolkit.
HEADER = """\
#define SIZE (FACTOR * 1024)
#ifndef __CUDACC__
#define __global__ __attribute__((global))
struct dim3 { dim3(unsigned, unsigned = 1); };
int cudaConfigureCall(dim3, dim3);
extern "C" int __cudaPushCallConfiguration(dim3, dim3);
#endif
"""
COMMAND = "clang++ -nocudainc -nocudalib --cuda-host-only -Iinclude -DFACTOR=2 -c a.cu"


def block_in(output):
    return int(re.search(r"block of (\d+) threads", str(output))[1])


class Project(unittest.TestCase):
    def setUp(self):
        folder = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, folder)
        self.root, self.cache = folder / "project", folder / "cache"
        (self.root / "include").mkdir(parents=True)
        self.file = self.root / "a.cu"
        environment = {"XDG_CACHE_HOME": str(self.cache), "LAUNCHLINT_CUDA_PATH": "builtin"}
        patch = mock.patch.dict(os.environ, environment)
        patch.start()
        self.addCleanup(patch.stop)
        entry = {"directory": str(self.root), "file": "a.cu", "command": COMMAND}
        self.write(
            {
                ".launchlint.yaml": "targets: [sm_86]\ndefines: [OTHER]\n",
                "compile_commands.json": json.dumps([entry]),
                "include/size.h": HEADER,
                "a.cu": SOURCE,
            }
        )

    def write(self, files):
        """Waits until the files are old enough for a result to be kept."""
        for name, text in files.items():
            (self.root / name).write_text(text)
        time.sleep(0.05 if self.file.stat().st_ctime_ns % 10**9 else 3)

    def entries(self):
        """A result that is made again is a new file."""
        found = (each for each in self.cache.glob("launchlint/*/results/*") if not each.suffix)
        return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in found}

    def damage(self):
        (entry,) = self.entries()
        entry.write_bytes(entry.read_bytes().replace(b"block of 2048", b"block of 9999"))

    def output(self, *command):
        done = subprocess.run(command, cwd=self.root, text=True, capture_output=True, check=False)
        return done.stdout + done.stderr

    def command(self):
        """The block's size, and whether the result came from the cache."""
        output = self.output(BUILD / "bin/launchlint", "-v", "a.cu")
        return block_in(output), "(cached)" in output

    def start(self, text=None):
        editor = Editor([BUILD / "bin/launchlint-clangd", "--no-clangd"], self.root, MODERN)
        self.addCleanup(lambda: self.assertEqual(editor.quit(), 0))
        editor.open(self.file, text)
        return editor

    def hover(self, editor):
        """Its answer waits for the end of the job."""
        return str(editor.ask("hover", self.file, position={"line": 2, "character": 18}))

    def edit(self, text=None):
        editor = self.start(text)
        block = block_in(editor.diagnostics(self.file, bool))
        self.assertIn("n up to 65535", self.hover(editor))
        return block


class Server(Project):
    def test_command_uses_its_result(self):
        self.assertEqual(self.edit(), 2048)
        self.assertEqual(self.command(), (2048, True))
        self.assertIn("(cached)", self.output(BUILD / "bin/launchlint", "report", "-v", "a.cu"))

    def test_figures_are_kept(self):
        self.edit()
        kept = self.entries()
        self.assertEqual((self.edit(), len(kept), self.entries()), (2048, 1, kept))

    def test_uses_the_commands_findings(self):
        self.command()
        kept = self.entries()
        (lowered,) = self.cache.glob("launchlint/*/results/*.ir")
        lowered.unlink()
        # A parse would wait for ever at the pipes that take the place of the parsed headers.
        headers = list(self.cache.glob("launchlint/*/headers/*"))
        self.assertTrue(headers)
        for path in headers:
            path.unlink()
            os.mkfifo(path)
        self.assertEqual(block_in(self.start().diagnostics(self.file, bool)), 2048)
        self.assertEqual((len(kept), self.entries()), (1, kept))

    def test_adds_figures_to_the_commands_result(self):
        self.command()
        self.assertEqual((self.edit(), len(self.entries())), (2048, 1))

    def test_unsaved_text_gets_no_result(self):
        self.command()
        kept = self.entries()
        self.assertEqual(self.edit(SOURCE.replace("SIZE", "2 * SIZE")), 4096)
        self.assertEqual((self.entries(), self.command()), (kept, (2048, True)))

    def test_unsaved_text_leaves_no_result(self):
        self.assertEqual(self.edit(SOURCE.replace("SIZE", "2 * SIZE")), 4096)
        self.assertEqual((self.entries(), self.command()), ({}, (2048, False)))

    def test_file_that_changed_under_the_buffer(self):
        self.edit()
        self.write({"a.cu": SOURCE.replace("SIZE", "2 * SIZE")})
        self.assertEqual(self.command(), (4096, False))
        self.assertEqual(self.edit(SOURCE), 2048)

    def test_header_that_changed(self):
        self.edit()
        self.write({"include/size.h": HEADER.replace("1024", "2048")})
        self.assertEqual(self.edit(), 4096)

    def test_damaged_entry_is_rebuilt(self):
        self.edit()
        self.damage()
        self.assertEqual((self.edit(), self.command()), (2048, (2048, True)))


class Tidy(Project):
    def tidy(self):
        module = f"--load={BUILD}/lib/launchlint-tidy.so"
        return block_in(self.output("clang-tidy", module, "--checks=-*,launch-*", "a.cu"))

    def test_command_uses_its_result(self):
        self.assertEqual((self.tidy(), self.command()), (2048, (2048, True)))

    def test_uses_the_commands_result(self):
        self.command()
        kept = self.entries()
        self.assertEqual((self.tidy(), len(kept), self.entries()), (2048, 1, kept))

    def test_uses_the_servers_result(self):
        self.edit()
        kept = self.entries()
        self.assertEqual((self.tidy(), len(kept), self.entries()), (2048, 1, kept))

    def test_damaged_entry_is_rebuilt(self):
        self.command()
        self.damage()
        self.assertEqual((self.tidy(), self.command()), (2048, (2048, True)))


unittest.main()
