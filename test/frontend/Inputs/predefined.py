"""predefined.py LAUNCHLINT COMMAND...: the macros that name the compiler and the GPU must be those
that the command's own compiler defines, in the host pass and in the device pass."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

NAMES = """__clang__ __llvm__ __NVCC__ __CUDACC_VER_MAJOR__ __CUDA__ __NVPTX__ __CUDA_ARCH__
__CUDA_ARCH_FEAT_SM90_ALL __CUDA_ARCH_SPECIFIC__ __CUDA_ARCH_FAMILY_SPECIFIC__ __CUDACC_DEBUG__
__CUDACC_RELAXED_CONSTEXPR__ __CUDACC_EXTENDED_LAMBDA__ __CUDACC_RDC__ __CLANG_RDC__ __HIP__
__HIPCC__ __HIP_DEVICE_COMPILE__ __AMD__ __AMDGPU__ __AMDGCN__ __AMDGCN_CUMODE__ __GFX9__ __GFX11__
__GFX12__ __gfx90a__ __gfx1100__ __gfx1250__ __gfx9_4_generic__ ON_HOST ON_DEVICE LAST"""
VALUES = ["__CUDA_ARCH__", "__CUDA_ARCH_FAMILY_SPECIFIC__", "__AMDGCN_CUMODE__", "LAST"]
ON_DEVICE = "(defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__))"


def macros(command):
    text = subprocess.check_output([*command, "-dM"], text=True)
    return dict(re.findall(r"#define (\w+) ?(.*)", text))


def passes_of_nvcc(command):
    steps = subprocess.run([*command, "--dryrun"], capture_output=True, text=True, check=True)
    found = {}
    for line in re.findall(r"#\$ (.* -E .*) -o ", steps.stderr):
        found["-D__CUDA_ARCH__" in line] = macros(shlex.split(line))
    return found


def passes_of_clang(command):
    bare = [*command, "-nogpuinc", "-nogpulib", "-w", "-E"]
    return {
        False: macros([*bare, "--cuda-host-only"]),
        True: macros([*bare, "--cuda-device-only"]),
    }


def wrong(name, defined):
    if name not in defined:
        return f"defined({name})"
    return f"!defined({name})" + (f" || {name} != {defined[name]}" if name in VALUES else "")


launchlint, command = sys.argv[1], [*sys.argv[2:], "-c", "a.cu"]
Path("a.cu").write_text("")
passes = (passes_of_nvcc if command[0] == "nvcc" else passes_of_clang)(command)
source = "__global__ void k() {}\n"
for name in NAMES.split():
    source += f"""#if !{ON_DEVICE} && ({wrong(name, passes[False])})
void host{name}() {{ k<<<1, 2048>>>(); }}
#elif {ON_DEVICE} && ({wrong(name, passes[True])})
__global__ void __launch_bounds__(2048) device{name}() {{}}
#endif
"""
# One finding from each pass shows that both were read.
source += f"""#if {ON_DEVICE}
__global__ void __launch_bounds__(4096) control() {{}}
#else
void control() {{ k<<<1, 4096>>>(); }}
#endif
"""
Path("a.cu").write_text(source)
Path("compile_commands.json").write_text(json.dumps([{"file": "a.cu", "arguments": command}]))
output = subprocess.run([launchlint, "-p", "."], capture_output=True, text=True).stdout
assert "2048" not in output and output.count("4096 threads") == 2, output
