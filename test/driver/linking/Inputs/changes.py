"""A linked result follows every change to the project, and is made again only for those that
reach it. Usage: changes.py BUILD"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from lsp_client import MODERN, Editor

BUILD = Path(sys.argv.pop())
RUN = "int threads();\n__global__ void k() {}\nvoid run() { k<<<1, threads()>>>(); }\n"
UTIL = '#include "size.h"\nint other() { return 1; }\nint threads() { return SIZE; }\n'


class Project(unittest.TestCase):
    def setUp(self):
        folder = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, folder)
        self.root = folder / "project"
        (self.root / ".git").mkdir(parents=True)
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        self.write({"run.cu": RUN, "util.cpp": UTIL, "size.h": "#define SIZE 256\n"})

    def write(self, files):
        """Waits until the files are old enough for a result to be kept."""
        for name, text in files.items():
            (self.root / name).write_text(text)
        time.sleep(0.05 if (self.root / "run.cu").stat().st_ctime_ns % 10**9 else 3)

    def output(self):
        command = [BUILD / "bin/launchlint", "-v", "run.cu"]
        done = subprocess.run(command, cwd=self.root, text=True, capture_output=True, check=False)
        return done.stdout + done.stderr

    def lint(self):
        """The block that is too large, if any, and whether the result came from the cache."""
        output = self.output()
        found = re.search(r"block of (\d+)", output)
        return found and int(found[1]), "(cached)" in output


class Cache(Project):
    def setUp(self):
        super().setUp()
        self.assertEqual([self.lint(), self.lint()], [(None, False), (None, True)])

    def test_edit_of_the_function(self):
        self.write({"util.cpp": UTIL.replace("SIZE", "8 * SIZE")})
        self.assertEqual(self.lint(), (2048, False))

    def test_definition_that_comes_and_goes_in_a_folder(self):
        (self.root / "util.cpp").unlink()
        (self.root / "lib/deep").mkdir(parents=True)
        self.write({"lib/deep/other.cpp": "int other() { return 1; }\n"})
        self.assertIsNone(self.lint()[0])
        self.write({"lib/deep/size.cpp": "int threads() { return 2048; }\n"})
        self.assertEqual(self.lint()[0], 2048)
        self.write({"lib/CMakeCache.txt": ""})
        self.assertIsNone(self.lint()[0])
        (self.root / "lib/CMakeCache.txt").unlink()
        self.assertEqual(self.lint()[0], 2048)
        (self.root / "lib/deep/size.cpp").rename(self.root / "lib/deep/size.txt")
        self.assertIsNone(self.lint()[0])

    def test_edit_of_its_header(self):
        self.write({"size.h": "#define SIZE 4096\n"})
        self.assertEqual(self.lint(), (4096, False))

    def test_caller_that_only_writes_a_common_name_comes_last(self):
        plan = "void start(int);\nstruct Plan { void update(int n) { start(n); } };\n"
        other = '#include "plan.h"\nstruct Log { void update(int); };\n'
        files = {f"a{i}.cpp": other + f"void f{i}(Log &l) {{ l.update(1); }}\n" for i in range(40)}
        files["log.cpp"] = other + "void Log::update(int) {}\n"
        files["z.cpp"] = '#include "plan.h"\nvoid wide(Plan &p) { p.update(2048); }\n'
        files["run.cu"] = "__global__ void k() {}\nvoid start(int n) { k<<<1, n>>>(); }\n"
        self.write({"plan.h": plan, **files})
        output = self.output()
        self.assertIn("block of 2048 threads", output)
        self.assertEqual(output.count("linked with"), 8)

    def test_edit_of_another_function(self):
        self.write({"util.cpp": UTIL.replace("return 1;", "\n\nreturn 2;")})
        self.assertEqual([self.lint(), self.lint()], [(None, True)] * 2)

    def test_edit_of_a_callee_counts_once_a_run_gets_to_it(self):
        util = "int wide() { return %d; }\nint threads() { return %d ? wide() : 32; }\n"
        self.write({"util.cpp": util % (64, 0)})
        self.assertEqual(self.lint(), (None, False))
        self.write({"util.cpp": util % (2048, 0)})
        self.assertEqual(self.lint(), (None, True))
        self.write({"util.cpp": util % (2048, 1)})
        self.assertEqual(self.lint(), (2048, False))
        self.write({"util.cpp": util % (4096, 1)})
        self.assertEqual(self.lint(), (4096, False))

    def test_notes_move_with_their_lines(self):
        self.write({"size.h": "#define SIZE 4096\n"})
        self.assertIn("util.cpp:3:", self.output())
        self.write({"util.cpp": "\n" + UTIL})
        self.assertIn("util.cpp:4:", self.output())

    def test_definitions_come_and_go(self):
        self.write({"twin.cpp": "int threads() { return 2048; }\n"})
        self.assertEqual(self.lint(), (None, False))
        (self.root / "util.cpp").unlink()
        self.assertEqual(self.lint(), (2048, False))

    def test_callers_come_and_go(self):
        self.write({"run.cu": "__global__ void k() {}\nvoid run(int n) { k<<<1, n>>>(); }\n"})
        self.assertEqual(self.lint(), (None, False))
        # So long that the folder's names are kept.
        caller = "void run(int);\nint main() { run(2048); }\n" + "// padding\n" * 2000
        self.write({"main.cpp": caller})
        self.assertEqual(self.lint(), (2048, False))
        self.write({"main.cpp": caller.replace("run(2048)", "fun(2048)")})
        self.assertEqual(self.lint(), (None, False))

    def test_damage(self):
        self.write({"size.h": "#define SIZE 4096\n" + "// padding\n" * 2000})
        self.lint()
        for entry in self.root.parent.glob("cache/launchlint/*/results/*"):
            entry.write_bytes(entry.read_bytes()[:-3])
        self.assertEqual(self.lint(), (4096, False))


class Buffers(Project):
    def test_an_unsaved_helper_shows_in_both_files(self):
        editor = Editor([BUILD / "bin/launchlint-clangd", "--no-clangd"], self.root, MODERN)
        self.addCleanup(lambda: self.assertEqual(editor.quit(), 0))
        run, util = self.root / "run.cu", self.root / "util.cpp"
        editor.open(run)
        editor.open(util)
        editor.change(util, {"text": UTIL.replace("SIZE", "2048")})
        self.assertIn("block of 2048", str(editor.diagnostics(run, bool)))
        editor.change(util, {"text": UTIL.replace("SIZE", "4096")})
        (shown,) = editor.diagnostics(util, lambda found: "4096" in str(found))
        self.assertEqual(shown["range"]["start"]["line"], 2)
        editor.close(util)
        editor.diagnostics(run, lambda found: not found)
        self.assertIsNone(self.lint()[0])


unittest.main()
