"""The cache saves work, and whatever happens to it or to the sources, never changes a result."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

LAUNCHLINT = sys.argv.pop()
SOURCE = '#include "size.h"\n__global__ void k() {}\nvoid run() { k<<<1, SIZE>>>(); }\n'


class Cache(unittest.TestCase):
    def setUp(self):
        self.root = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.root)
        self.write(".git/HEAD", "")
        self.write("src/a.cu", SOURCE)
        self.write("second/size.h", "#define SIZE 1024\n")
        self.write("first/other.h", "")

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def start(self, *options, program=LAUNCHLINT, **environment):
        command = [program, "-v", "--cache-dir=cache", "src", *options]
        return subprocess.Popen(
            command,
            cwd=self.root,
            env=os.environ | environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def lint(self, *options, **keywords):
        """The exit status, and whether the result came from the cache."""
        process = self.start(*options, **keywords)
        output = process.communicate()[0]
        return process.returncode, "(cached)" in output

    def warm(self, *options):
        """A result is kept only once its files are older than a tick of the file system's clock."""
        for _ in range(60):
            if self.lint(*options) == (0, True):
                return
            time.sleep(0.05)
        self.fail("the result was never cached")

    def entries(self):
        return [path for path in (self.root / "cache").glob("*/*/**/*") if path.is_file()]

    def size(self):
        return sum(entry.stat().st_size for entry in self.entries())

    def test_edit_of_the_same_size_and_date(self):
        self.warm()
        header = self.root / "second/size.h"
        before = header.stat()
        header.write_text("#define SIZE 2048\n")
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertEqual(self.lint(), (1, False))

    def test_edits_in_quick_succession(self):
        for size in [1024, 2048] * 5:
            self.write("second/size.h", f"#define SIZE {size}\n")
            self.assertEqual(self.lint()[0], size > 1024)

    def test_header_that_shadows_another(self):
        self.warm("-Ifirst", "-Isecond")
        self.write("first/size.h", "#define SIZE 2048\n")
        self.assertEqual(self.lint("-Ifirst", "-Isecond"), (1, False))

    def test_header_that_appears_in_the_project(self):
        (self.root / "second/size.h").unlink()
        self.warm()
        self.write("new/folder/size.h", "#define SIZE 2048\n")
        self.assertEqual(self.lint(), (1, False))

    def test_link_that_leads_elsewhere(self):
        self.write("large/size.h", "#define SIZE 2048\n")
        link = self.root / "chosen"
        link.symlink_to("second")
        self.warm("-Ichosen")
        link.unlink()
        link.symlink_to("large")
        self.assertEqual(self.lint("-Ichosen"), (1, False))

    def test_file_that_came_and_went(self):
        self.warm()
        self.write("first/other.h~", "")
        (self.root / "first/other.h~").unlink()
        self.assertEqual(self.lint(), (0, True))

    def test_flags_and_configuration(self):
        self.write("second/size.h", "#ifndef SIZE\n#define SIZE 32\n#endif\n")
        self.warm()
        self.assertEqual(self.lint("-DSIZE=2048"), (1, False))
        self.assertEqual(self.lint("--arch=gfx942", "-DSIZE=96"), (1, False))
        self.assertEqual(self.lint("--checks=unchecked-grid"), (0, False))
        self.write(".launchlint.yaml", "defines: [SIZE=4096]")
        self.assertEqual(self.lint(), (1, False))

    def test_flags_in_nvccs_environment(self):
        self.write("second/size.h", "")
        self.write("compile_commands.json", '[{"file": "src/a.cu", "command": "nvcc -DSIZE=32"}]')
        self.warm()
        self.assertEqual(self.lint(NVCC_APPEND_FLAGS="-USIZE -DSIZE=2048"), (1, False))
        self.assertEqual(self.lint(NVCC_PREPEND_FLAGS="-ccbin=g++"), (0, True))

    def test_architectures(self):
        template = "version: 1\narchitectures:\n  sm_90:\n    threads_per_block: {}\n"
        options = "--arch=sm_90", "--arch-db=gpus.yaml"
        self.write("gpus.yaml", template.format(1024))
        self.warm(*options)
        self.write("gpus.yaml", template.format(512))
        self.assertEqual(self.lint(*options), (1, False))

    def test_toolkit(self):
        self.warm()
        self.assertEqual(self.lint(CUDA_HOME="/nonexistent"), (0, False))
        self.assertEqual(self.lint("--cuda-path=builtin"), (0, False))

    def test_path_counts_by_its_toolkits(self):
        self.warm()
        with tempfile.TemporaryDirectory() as folder:
            path = f"{folder}:{os.environ['PATH']}"
            self.assertEqual(self.lint(PATH=path), (0, True))
            Path(folder, "nvcc").touch()
            self.assertEqual(self.lint(PATH=path), (0, False))

    def test_program_counts_by_its_sources(self):
        self.warm()
        digest = (Path(LAUNCHLINT).parents[1] / "lib/Frontend/digest.txt").read_bytes()
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(shutil.copy(LAUNCHLINT, folder))
            self.assertEqual(self.lint(program=copy), (0, True))
            copy.write_bytes(copy.read_bytes().replace(digest, digest[::-1]))
            self.assertEqual(self.lint(program=copy), (0, False))

    def test_damaged_entries(self):
        self.write("src/a.cu", "#include <vector>\n" + SOURCE)
        for damage in [lambda b: b[: len(b) // 2], lambda b: b"", lambda b: b[:-1] + b"x"]:
            self.warm()
            for entry in self.entries():
                entry.write_bytes(damage(entry.read_bytes()))
            self.assertEqual(self.lint(), (0, False))

    def test_damaged_ir_is_rebuilt(self):
        def parses(check):
            """Each new set of checks has no result yet, and so needs the IR."""
            output = self.start("--stats", f"--checks={check}").communicate()[0]
            return int(re.search(r"^ *\d+ +(\d+) .*a\.cu", output, re.MULTILINE)[1])

        self.warm()
        self.assertEqual(parses("perf-tail"), 0)
        (entry,) = (each for each in self.entries() if each.suffix == ".ir")
        entry.write_bytes(entry.read_bytes()[:-1] + b"x")
        self.assertEqual(parses("perf-spills"), 1)
        self.assertEqual(parses("perf-occupancy"), 0)

    def test_concurrent_and_killed_runs(self):
        self.write("src/b.cu", "#include <vector>\n" + SOURCE.replace("SIZE", "2 * SIZE"))
        for delay in 0.005, 0.02, 0.05, 0.1, 0.2:
            with self.start() as process:
                time.sleep(delay)
                process.kill()
        for process in [self.start() for _ in range(4)]:
            output = process.communicate()[0]
            self.assertIn("2 launches (2 known, 0 bounded, 0 unknown): 1 error;", output)

    def test_unusable_folder(self):
        self.write("cache", "a file")
        self.assertEqual([self.lint(), self.lint()], [(0, False)] * 2)

    def test_full_disk(self):
        self.write("src/a.cu", "#include <vector>\n" + SOURCE)
        self.write("limited", f'#!/bin/sh\nulimit -f 0\nexec "{LAUNCHLINT}" "$@"\n')
        (self.root / "limited").chmod(0o755)
        self.assertEqual([self.lint(program="./limited") for _ in range(3)], [(0, False)] * 3)

    def test_private(self):
        self.warm()
        (store,) = (self.root / "cache").iterdir()
        self.assertEqual(store.stat().st_mode & 0o077, 0)
        store.chmod(0o777)
        self.assertEqual(self.lint(), (0, False))

    def test_bounded(self):
        self.write("cache/notes.txt", "not launchlint's")
        for number in range(4):
            self.write(f"src/{number}.cu", "#include <vector>\n")
        self.assertEqual(self.lint("--cache-size=1", "--cuda-path=builtin")[0], 0)
        self.assertLessEqual(self.size(), 1 << 20)
        self.lint("-DOTHER", "--cuda-path=builtin")
        self.assertGreater(self.size(), 1 << 20)
        self.assertTrue((self.root / "cache/notes.txt").exists())

    def test_no_cache_leaves_nothing(self):
        self.write("src/b.cu", SOURCE)
        scratch = self.root / "scratch"
        scratch.mkdir()
        self.assertEqual(self.lint("--no-cache", TMPDIR=str(scratch)), (0, False))
        self.assertEqual(list(scratch.iterdir()), [])
        self.assertFalse((self.root / "cache").exists())


unittest.main()
