"""Usage: conversations.py SERVER [--no-clangd] [UNITTEST ARGUMENT...]"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

from lsp_client import MODERN, Editor

SERVER = sys.argv.pop(1)
ALONE = [option for option in ["--no-clangd"] if option in sys.argv]
ERROR, WARNING, INFORMATION = 1, 2, 3

SCALE = """\
__global__ void __launch_bounds__(256) scale(float *values) { values[threadIdx.x] *= 2; }
void run(float *values) {
  dim3 block(32, 16);
  scale<<<1, block>>>(values);
}
"""
ROWS = """\
__global__ void __launch_bounds__(512) rows(float *values) {}
void run(float *values, int n) {
  rows<<<dim3(4, (n + 15) / 16),
         dim3(32, 16), 40000>>>(
      values);
}
"""
TOO_LARGE = "__global__ void k() {}\nvoid run() { k<<<1, 2048>>>(); }\n"


def position(line, character):
    return {"line": line, "character": character}


def span(line, start, end):
    return {"start": position(line, start), "end": position(line, end)}


def ours(diagnostics):
    return [d for d in diagnostics if d["source"] == "launchlint"]


def clangds(diagnostics):
    return [d for d in diagnostics if d["source"] != "launchlint"]


def codes(diagnostics):
    return [d.get("code") for d in diagnostics]


class Conversation(unittest.TestCase):
    def setUp(self):
        self.root = Path(tempfile.mkdtemp(prefix="my projé ")).resolve()
        self.addCleanup(shutil.rmtree, self.root)
        self.write(".launchlint.yaml", "version: 1\ntargets: [sm_86]\n")

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def start(self, capabilities=MODERN, arguments=(), toolkit=False, **params):
        """clangd takes seconds over the toolkit's headers, so most tests go without."""
        with mock.patch.dict(os.environ, {} if toolkit else {"LAUNCHLINT_CUDA_PATH": "builtin"}):
            editor = Editor([SERVER, *ALONE, *arguments], self.root, capabilities, **params)
        self.addCleanup(lambda: self.assertEqual(editor.quit(), 0))
        return editor

    def findings(self, editor, path):
        return ours(editor.diagnostics(path, ours))

    def assert_clangd_is_content(self, editor, path):
        """A new mistake makes clangd speak, and must be all that it speaks of."""
        editor.change(path, {"text": path.read_text() + "int probe = undeclared;\n"})
        said = clangds(editor.diagnostics(path, lambda found: "undeclared" in str(found)))
        self.assertEqual(codes(said), ["undeclared_var_use"], said)

    def test_open_edit_close(self):
        path = self.write("scale.cu", "// What is on disk does not count.\n")
        editor = self.start()
        editor.open(path, SCALE)
        [found] = self.findings(editor, path)
        self.assertEqual((found["code"], found["severity"]), ("launch-exceeds-bounds", ERROR))
        self.assertEqual(found["range"]["start"]["line"], 3)
        self.assertRegex(found["message"], "512.*256")
        notes = [note["location"] for note in found["relatedInformation"]]
        self.assertEqual({note["uri"] for note in notes}, {path.as_uri()})
        self.assertIn(0, [note["range"]["start"]["line"] for note in notes])

        editor.change(path, {"range": span(2, 17, 19), "text": "8"})
        self.assertEqual(editor.diagnostics(path, lambda found: not ours(found)), [])

        editor.change(
            path, {"range": span(2, 13, 15), "text": "10"}, {"range": span(0, 0, 0), "text": "\n"}
        )
        [found] = self.findings(editor, path)
        self.assertEqual((found["code"], found["severity"]), ("launch-warp-multiple", WARNING))
        self.assertEqual(found["range"]["start"]["line"], 4)

        editor.close(path)
        self.assertEqual(editor.diagnostics(path), [])

    def test_clangd_is_intact(self):
        path = self.write("scale.cu", SCALE + "int wrong = missing;\n")
        editor = self.start(toolkit=True)
        editor.open(path)
        both = editor.diagnostics(path, lambda found: ours(found) and clangds(found))
        self.assertEqual(codes(both), ["undeclared_var_use", "launch-exceeds-bounds"])
        [target] = editor.ask("definition", path, position=position(3, 3))
        self.assertEqual(target["range"]["start"], position(0, 39))
        items = editor.ask("completion", path, position=position(0, 79))["items"]
        self.assertLessEqual({"x", "y", "z"}, {item["filterText"] for item in items})

    def test_quick_fix_in_every_encoding(self):
        before = "/* é😀 */ __global__ void __launch_bounds__(512, "
        path = self.write("md.cu", f"// first\r\n{before}4) forces() {{}}\r\n")
        for encoding, width in ("utf-8", 1), ("utf-16", 2), ("utf-32", 4):
            with self.subTest(encoding):
                editor = self.start({**MODERN, "general": {"positionEncodings": [encoding]}})
                editor.open(path)
                [found] = self.findings(editor, path)
                context = {"diagnostics": [found], "only": ["quickfix"]}
                [action] = editor.ask("codeAction", path, range=found["range"], context=context)
                self.assertEqual((action["kind"], action["diagnostics"]), ("quickfix", [found]))
                column = len(before.encode(encoding if width == 1 else f"{encoding}-le")) // width
                edit = {"range": span(1, column, column + 1), "newText": "3"}
                self.assertEqual(action["edit"], {"changes": {path.as_uri(): [edit]}})

                elsewhere = editor.ask("codeAction", path, range=span(0, 0, 1), context=context)
                self.assertEqual(elsewhere, [])
                editor.change(path, {"range": edit["range"], "text": edit["newText"]})
                self.assertEqual(editor.diagnostics(path, lambda found: not ours(found)), [])

    def test_editor_without_capabilities(self):
        path = self.write("md.cu", "__global__ void __launch_bounds__(512, 4) forces() {}\n")
        editor = self.start({})
        editor.open(path)
        [found] = self.findings(editor, path)
        self.assertNotIn("relatedInformation", found)
        self.assertRegex(found["message"], r"\nmd.cu:1:\d+: note: ")
        context = {"diagnostics": [found], "only": ["quickfix"]}
        [command] = editor.ask("codeAction", path, range=found["range"], context=context)
        editor.send(id="fix", method="workspace/executeCommand", params=command)
        asked = editor.wait_for(lambda message: message.get("method") == "workspace/applyEdit")
        self.assertEqual(asked["params"]["edit"]["changes"][path.as_uri()][0]["newText"], "3")
        editor.send(id=asked["id"], result={"applied": True})

    def test_headers_and_targets(self):
        kernel = (
            "#if __CUDA_ARCH__ >= 860\n#define MOST 128\n#else\n#define MOST 512\n#endif\n"
            "__global__ void __launch_bounds__(MOST%s) k() {}\n"
        )
        header = self.write("kernel.cuh", kernel % "")
        path = self.write("main.cu", '\n#include "kernel.cuh"\nvoid run() { k<<<1, 256>>>(); }\n')
        editor = self.start()
        editor.open(path)
        [found] = self.findings(editor, path)
        self.assertEqual(found["code"], "launch-exceeds-bounds")
        self.assertIn(header.as_uri(), [n["location"]["uri"] for n in found["relatedInformation"]])

        self.write(".launchlint.yaml", "version: 1\ntargets: [sm_80]\n")
        editor.tell("didSave", path)
        editor.diagnostics(path, lambda found: not ours(found))

        header.write_text(kernel % ", 8")
        editor.tell("didSave", header)
        [found] = ours(editor.diagnostics(path, lambda found: "min-blocks" in str(found)))
        self.assertRegex(found["message"], r"^in kernel.cuh:6:\d+: ")
        self.assertEqual(found["range"], span(1, 10, 20))

    def test_headers_of_the_tree_reach_clangd(self):
        self.write("common/sizes.h", '#include "tiles.h"\n#define Threads (Tile * Tile)\n')
        self.write("include/tiles.h", "#define Tile 64\n")
        self.write("late/late.h", "#define Late 1\n")
        text = '#include "sizes.h"\n' + TOO_LARGE.replace("2048", "Threads")
        path = self.write("src/a.cu", text)
        editor = self.start()
        editor.open(path)
        self.assertEqual(codes(editor.diagnostics(path, ours)), ["launch-block-size"])
        # One that is named while typing.
        path.write_text('#include "late.h"\nint late = Late;\n' + text)
        self.assert_clangd_is_content(editor, path)

    def test_baseline(self):
        path = self.write("a.cu", TOO_LARGE)
        self.write(".launchlint.yaml", "targets: [sm_86]\nbaseline: accepted.json\n")
        command = [Path(SERVER).with_name("launchlint"), ".", "--write-baseline=accepted.json"]
        subprocess.run(command, cwd=self.root, check=True)
        editor = self.start()
        editor.open(path, TOO_LARGE + "void more() { k<<<1, 48>>>(); }\n")
        self.assertEqual(codes(self.findings(editor, path)), ["launch-warp-multiple"])

    def test_nolint(self):
        text = TOO_LARGE + "void again() { k<<<1, 4096>>>(); } // NOLINT(launch-block-size)\n"
        path = self.write("a.cu", text)
        editor = self.start()
        editor.open(path)
        [found] = self.findings(editor, path)
        self.assertEqual(found["range"]["start"]["line"], 1)

    def test_wrong_configuration_is_shown(self):
        self.write(".launchlint.yaml", "version: 1\ntarget: [sm_86]\n")
        path = self.write("a.cu", TOO_LARGE)
        editor = self.start()
        editor.open(path)
        [found] = self.findings(editor, path)
        self.assertEqual(found["severity"], INFORMATION)
        self.assertRegex(found["message"], r"not checked: .*\.launchlint.yaml:2")

    def test_half_typed_code(self):
        path = self.write("scale.cu", "")
        editor = self.start()
        editor.open(path)
        for length in range(11, len(SCALE), 11):
            editor.change(path, {"text": SCALE[:length]})
            self.assertNotIn(None, codes(ours(editor.diagnostics(path))), SCALE[:length])
        editor.change(path, {"text": SCALE})
        self.assertEqual(codes(self.findings(editor, path)), ["launch-exceeds-bounds"])

    def test_crash_costs_one_version(self):
        path = self.write("a.cu", TOO_LARGE)
        editor = self.start()
        children = Path(f"/proc/{editor.server.pid}/task/{editor.server.pid}/children")
        clangd = set(children.read_text().split())
        slow = "".join(f"void f{i}() {{ k<<<1, 32>>>(); }}\n" for i in range(20000))
        editor.open(path, TOO_LARGE + slow)
        while not (jobs := set(children.read_text().split()) - clangd):
            time.sleep(0.001)
        os.kill(int(jobs.pop()), signal.SIGKILL)
        [found] = self.findings(editor, path)
        self.assertIn("the analysis crashed", found["message"])
        editor.change(path, {"text": TOO_LARGE})
        self.assertEqual(codes(self.findings(editor, path)), ["launch-block-size"])

    def test_without_a_toolkit(self):
        body = "void run() { float *p; cudaMalloc(&p, 4); k<<<1, 2048>>>(); }\n"
        path = self.write("a.cu", "#include <cuda_runtime.h>\n__global__ void k() {}\n" + body)
        editor = self.start()
        editor.open(path)
        self.assertEqual(codes(self.findings(editor, path)), ["launch-block-size"])
        self.assert_clangd_is_content(editor, path)

    def test_hip_without_rocm(self):
        path = self.write("a.hip", "#include <hip/hip_runtime.h>\n" + TOO_LARGE)
        (self.root / ".launchlint.yaml").unlink()
        editor = self.start()
        editor.open(path)
        self.assertEqual(codes(self.findings(editor, path)), ["launch-block-size"])
        self.assert_clangd_is_content(editor, path)

    def test_every_way_to_name_a_command(self):
        path = self.write("a.cu", TOO_LARGE.replace("2048", "THREADS"))
        command = ["nvcc", "-DTHREADS=2048", "--expt-relaxed-constexpr", "-c", "a.cu"]
        entry = {"directory": str(self.root), "file": "a.cu", "arguments": command}
        folder = self.write("elsewhere/compile_commands.json", json.dumps([entry])).parent
        direct = {str(path): {"workingDirectory": str(self.root), "compilationCommand": command}}
        for way in (
            {"arguments": [f"--compile-commands-dir={folder}"]},
            {"initializationOptions": {"compilationDatabasePath": str(folder)}},
            {"initializationOptions": {"compilationDatabaseChanges": direct}},
            {"initializationOptions": {"fallbackFlags": ["-DTHREADS=2048"]}},
        ):
            with self.subTest(way):
                editor = self.start(**way)
                editor.open(path)
                self.assertEqual(codes(self.findings(editor, path)), ["launch-block-size"])
                self.assert_clangd_is_content(editor, path)

    def test_unusable_cache(self):
        path = self.write("a.cu", SCALE)
        scratch = self.root / "scratch"
        scratch.mkdir()
        self.addCleanup(lambda: self.assertEqual(list(scratch.glob("launchlint*")), []))
        with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(path), TMPDIR=str(scratch)):
            editor = self.start()
        editor.open(path)
        self.assertEqual(codes(self.findings(editor, path)), ["launch-exceeds-bounds"])
        self.assert_clangd_is_content(editor, path)

    def hover(self, editor, path, line, character, wanted="Targets"):
        """On a busy machine, clangd's answer may have stopped waiting for the figures."""
        for _ in range(20):
            result = editor.ask("hover", path, position=position(line, character))
            if wanted in str(result):
                break
        return re.sub(" +", " ", result["contents"]["value"])

    def hints(self, editor, path, first=0, last=99):
        lines = {"start": position(first, 0), "end": position(last, 0)}
        found = editor.ask("inlayHint", path, range=lines)
        return [(h["position"], h["label"]) for h in found if isinstance(h["label"], str)]

    def test_hover_and_hints(self):
        self.write(".launchlint.yaml", "version: 1\ntargets: [sm_80, sm_86]\n")
        path = self.write("rows.cu", ROWS)
        markdown = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}
        editor = self.start({**markdown, "workspace": {"inlayHint": {"refreshSupport": True}}})
        editor.open(path)
        refresh = editor.wait_for(lambda m: m.get("method") == "workspace/inlayHint/refresh")
        editor.send(id=refresh["id"], result=None)

        # On the name, and on the launch's second line.
        for line, character in (2, 3), (3, 10):
            text = self.hover(editor, path, line, character)
            self.assertIn("```text\n", text)
            self.assertIn("block: 32 x 16 = 512 grid: 4 x ? threads: ?", text)
            self.assertRegex(
                text, r"sm_80 .*<=128 0 40000 <=100% warps\n *sm_86 .*<=66.7% shared memory"
            )
            self.assertIn("Input limit: n up to 1048560; then grid.y exceeds 65535.", text)
        text = self.hover(editor, path, 0, 41)
        self.assertLess(text.index("function"), text.index("rows.cu:3"))
        self.assertIn("Input limit of line 3: n up to 1048560", text)
        self.assertNotIn("Targets", str(editor.ask("hover", path, position=position(1, 6))))

        short = "512 threads, at most 66.7%..100%"
        self.assertEqual(self.hints(editor, path, first=2), [(position(3, 32), short)])
        editor.change(path, {"text": "\n" + ROWS.replace("32, 16", "32, 32")})
        self.assertIn("launch bounds", self.hover(editor, path, 3, 3))
        self.assertEqual(self.hints(editor, path, first=2), [(position(4, 32), "1024 threads, 0%")])

    def test_hover_on_a_launch_by_macro(self):
        launch = "void run() { hipLaunchKernelGGL(k, dim3(8), dim3(128), 0, 0); }\n"
        self.write(".launchlint.yaml", "version: 1\ntargets: [gfx942]\n")
        path = self.write(
            "a.hip", "#include <hip/hip_runtime.h>\n__global__ void k() {}\n" + launch
        )
        editor = self.start()
        editor.open(path)
        text = self.hover(editor, path, 2, launch.index("k,"))
        self.assertIn("block: 128 grid: 8 threads: 1024", text)
        self.assertNotIn("```", text)

    def test_input_limits_are_exact_or_absent(self):
        launches = {
            "<<<1, n>>>": "n up to 1024; then the block exceeds 1024",
            "<<<1, 32, n * sizeof(float)>>>": "n up to 12288; then dynamic shared memory exceeds",
            "<<<1, n < 256 ? n : 256>>>": None,
            "<<<1, n * m>>>": None,
        }
        lines = [
            f"void run{at}(int n, int m) {{\nk{text}(); }}" for at, text in enumerate(launches)
        ]
        path = self.write("a.cu", "\n".join(["__global__ void k() {}", *lines]))
        editor = self.start()
        editor.open(path)
        for at, limit in enumerate(launches.values()):
            text = self.hover(editor, path, 2 * at + 2, 0)
            self.assertEqual("Input limit" in text, limit is not None, text)
            self.assertIn(limit or "sm_86", text)

    def test_the_saved_file_is_linted_first(self):
        text = "__global__ void k() {}\nvoid run() { k<<<1, SIZE>>>(); }\n"
        paths = [self.write(f"{name}.cu", text) for name in "abcdefghz"]
        self.write(".launchlint.yaml", "defines: [SIZE=2048]\n")
        # clangd can hang at its exit while files wait for one of its workers.
        editor = self.start(arguments=["-j=32"])
        for path in reversed(paths):
            editor.open(path)
            self.findings(editor, path)
        self.write(".launchlint.yaml", "defines: [SIZE=4096]\n")
        editor.tell("didSave", paths[-1])
        order = []
        while paths[-1].as_uri() not in order:
            order.append(editor.wait_for(lambda m: "block of 4096" in str(m))["params"]["uri"])
        self.assertLess(len(set(order)), len(paths) - 2)

    @unittest.skipUnless(shutil.which("nvcc") and shutil.which("cuobjdump"), "needs the toolkit")
    def test_registers_follow_the_build(self):
        path = self.write("scale.cu", SCALE.replace("32, 16", "32, 8"))
        command = ["nvcc", "-arch=sm_86", "-c", "scale.cu", "-o", "scale.o"]
        entry = {"directory": str(self.root), "file": "scale.cu", "arguments": command}
        self.write("compile_commands.json", json.dumps([entry]))
        editor = self.start()
        editor.open(path)
        self.assertIn("<=255", self.hover(editor, path, 3, 3))
        subprocess.run(command, cwd=self.root, check=True)
        self.assertRegex(self.hover(editor, path, 3, 3, "Spills"), r"sm_86 .*\d+ 0 0 100% warps")
        self.assertRegex(self.hints(editor, path)[0][1], r"^256 threads, \d+ regs, 100%$")
        editor.change(path, {"text": path.read_text().replace("*= 2", "*= 3")})
        self.assertIn("older than the unsaved", self.hover(editor, path, 3, 3))

    @unittest.skipUnless(shutil.which("nvcc"), "needs nvcc")
    def test_cmake_project_built_with_nvcc(self):
        (self.root / ".launchlint.yaml").unlink()
        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.20)\nproject(demo CUDA)\nadd_library(demo a.cu)\n"
            "target_include_directories(demo PRIVATE include)\n"
            "target_compile_definitions(demo PRIVATE BLOCKS=4)\n"
            "target_compile_options(demo PRIVATE --extended-lambda -Xcompiler=-Wall -lineinfo)\n",
        )
        header = self.write("include/sizes.cuh", "__device__ constexpr int Threads = 512;\n")
        path = self.write(
            "a.cu",
            "#include <cuda/std/array>\n#include <sizes.cuh>\n"
            "__global__ void __launch_bounds__(Threads, BLOCKS) k(cuda::std::array<float, 2> a) {\n"
            "  a[0] = __shfl_sync(~0U, rsqrtf(a[1]), 0);\n}\n",
        )
        options = ["-DCMAKE_CUDA_ARCHITECTURES=80;86", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
        subprocess.run(["cmake", "-B", "build", *options], cwd=self.root, check=True)
        editor = self.start(toolkit=True)
        editor.open(path)
        [found] = self.findings(editor, path)
        self.assertEqual((found["code"], found["severity"]), ("launch-bounds-min-blocks", WARNING))
        self.assertNotIn("sm_75", found["message"])
        self.assert_clangd_is_content(editor, path)
        editor.open(header)
        self.assert_clangd_is_content(editor, header)


unittest.main(argv=[word for word in sys.argv if word not in ALONE])
