# Runs from the source tree: `lit-22 -v test/checks/block-size.cu`.
# `-Dbuild=FOLDER` names a build other than build/.

import atexit
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

tests = Path(__file__).resolve().parent
sys.path.insert(0, str(tests / "support"))
import lit_format

build = Path(lit_config.params.get("build", tests.parent / "build")).resolve()
if not (build / "test/build.json").exists():
    lit_config.fatal(f"{build} has no configured tests; run scripts/test")
settings = json.loads((build / "test/build.json").read_text())

config.name = "launchlint"
config.test_format = lit_format.Format()
config.suffixes = [".cu", ".cuh", ".hip", ".test"]
config.excludes = ["Inputs", "data", "support"]
if settings["fuzz"] != "ON":
    config.excludes.append("fuzz")
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")

# lit passes on only a few variables. A new home folder for each run keeps the user's caches and
# settings out of the tests, and the tests' out of the user's.
home = tempfile.mkdtemp(prefix="launchlint-tests-")
atexit.register(shutil.rmtree, home, ignore_errors=True)
llvm_tools = Path(settings["llvm_tools"])
# conda-forge keeps FileCheck and its kin in libexec.
path = f"{llvm_tools}:{llvm_tools.parent}/libexec/llvm:{os.environ['PATH']}"
# scripts/test installs cuobjdump here for a toolkit that lacks it.
path += f":{tests.parent}/build/conda-cuobjdump/bin"
config.environment.update(
    HOME=home,
    XDG_CACHE_HOME=f"{home}/.cache",
    PATH=path,
    LC_ALL="C.UTF-8",
    PYTHONDONTWRITEBYTECODE="1",
)
if settings["sanitized"]:
    config.available_features.add("sanitized")

for program in [
    "git",
    "micromamba",
    "curl",
    "nvcc",
    "cuobjdump",
    "chromium",
    "nvim",
    "clangd",
    "clang-tidy",
    "pre-commit",
    "dpkg-deb",
]:
    if shutil.which(program, path=path):
        config.available_features.add(program)

pre_commit_4 = lit_config.params.get("pre_commit_4", "")
libraries = Path(lit_config.params.get("libraries", tests.parent / "build/conda-libraries/include"))
for feature, is_there in {
    "libraries": (libraries / "cutlass").is_dir(),
    "checkout": (tests.parent / ".git").exists() and shutil.which("git"),
    "pre-commit-4": pre_commit_4,
    "slow": "slow" in lit_config.params,
}.items():
    if is_there:
        config.available_features.add(feature)

# A test that builds the project again finds this build's objects in ccache, whose key holds the
# flags and the locale.
rebuild = [
    "env",
    "-u",
    "LC_ALL",
    f"LAUNCHLINT_CMAKE_FLAGS=-DLAUNCHLINT_WERROR={settings['werror']}",
]
rebuild += [
    f"{name}={value}" for name, value in os.environ.items() if name.startswith(("LANG", "LC_"))
]
if shutil.which("ccache"):
    for variable, key in ("CCACHE_DIR", "cache_dir"), ("CCACHE_MAXSIZE", "max_size"):
        value = subprocess.check_output(["ccache", "--get-config", key], text=True)
        rebuild.append(f"{variable}={value.strip()}")

nvcc = shutil.which("nvcc")
toolkits = [
    os.environ.get("CUDA_HOME"),
    os.environ.get("CUDA_PATH"),
    nvcc and Path(nvcc).resolve().parents[1],
    "/usr/local/cuda",
]
toolkit = next((t for t in toolkits if t and Path(t, "include/cuda_runtime.h").exists()), None)
if toolkit:
    config.environment["CUDA_HOME"] = str(toolkit)
    config.available_features.add("toolkit")

launchlint = build / "bin/launchlint"
for name, words in {
    "%expect": [sys.executable, tests / "support/expect.py", launchlint],
    "%launch_values": [sys.executable, tests / "support/launch_values.py", launchlint],
    "%launchlint": [launchlint],
    "%libraries": [libraries],
    "%python": [sys.executable],
    "%pre_commit_4": [pre_commit_4],
    "%rebuild": rebuild,
    "%path": [path],
    "%cxx": [settings["cxx"]],
    "%toolkit": [toolkit or ""],
    "%build": [build],
    "%root": [tests.parent],
}.items():
    config.substitutions.append((name, shlex.join(map(str, words))))
