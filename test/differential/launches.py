"""Random kernels and launches, with the opt-ins, validators and fallbacks that go with them."""

from __future__ import annotations

import random

from expressions import INT, SIZE, UNSIGNED, Expression, Type, operand
from sources import Platform, both
from statements import Statements, braced

OPT_IN = "cudaFuncAttributeMaxDynamicSharedMemorySize"
LARGE_CLUSTERS = "cudaFuncAttributeNonPortableClusterSizeAllowed"
SHARED_LIMITS = [48 << 10, 64 << 10, 99 << 10, 227 << 10]


def chevrons(kernel: str, grid: str = "4", block: str = "32", shared: str = "0") -> str:
    sizes = f"{grid}, {block}, {shared}"
    return both(f"{kernel}<<<{sizes}>>>();", f"mock::launch({kernel}, {sizes});")


class Launches(Statements):
    def __init__(self, chance: random.Random, platform: Platform) -> None:
        super().__init__(chance)
        self.platform = platform
        self.definitions: list[str] = []
        self.reusable: list[str] = []
        # What a kernel template can be given.
        self.constants = ["256", "512"]

    def kernel(
        self, bound: str = "0", static: int = 0, cluster: int = 0, cluster_bound: int = 0
    ) -> str:
        """Defines one. It is a template if its bound is B."""
        name, attributes, body = self.fresh("k"), "", ""
        if cluster_bound:
            attributes = f"__launch_bounds__({bound}, 1, {cluster_bound}) "
        elif bound != "0":
            attributes = f"__launch_bounds__({bound}) "
        if cluster:
            attributes += f"CLUSTER({cluster}) "
        if static:
            body = (
                f" __shared__ char t[{static}]; t[threadIdx.x] = 1; __syncthreads(); out = t[0]; "
            )
        head = "template <int B> " if bound == "B" else self.pick("", "static ")
        traits = f"{bound}, {static}, ON_SM_90({cluster}, 0), {cluster_bound}"
        self.definitions.append(
            both(
                f"{head}__global__ void {attributes}{name}() {{{body}}}",
                f"{head}mock::Traits {name}() {{ return {{{traits}}}; }}",
            )
        )
        return name

    def any_kernel(self) -> str:
        """Launches that share a kernel share its opt-ins."""
        if not self.reusable or self.sometimes(0.4):
            bounds = ["0", "0", "0", "256", "512", "B"]
            bounds += ["ON_SM_90(512, 256)"] * 2 * self.platform.has_device_passes
            bound = self.pick(*bounds)
            name = self.kernel(bound, self.pick(0, 0, 0, 16 << 10, 40 << 10))
            self.reusable += [f"{name}<{n}>" for n in self.constants] if bound == "B" else [name]
        return self.pick(*self.reusable)

    def size(self, to: Type) -> str:
        value = self.expression(1)
        if self.sometimes(0.6):
            value = self.within(value, 4096)
        return operand(self.whole(value), to).text

    def around(self, limit: int) -> str:
        return f"WATCH({self.near(limit)})"

    def arbitrary_launch(self) -> str:
        grid = f"dim3(1, {self.size(UNSIGNED)})"
        return chevrons(self.any_kernel(), grid, self.size(UNSIGNED), self.size(SIZE))

    def shaped_launch(self) -> str:
        grid, block = "4", "32"
        if self.sometimes(0.4):
            tall = self.around(65535)
            grid = self.pick(self.size(UNSIGNED), f"dim3(2, {tall})", f"dim3(2, 2, {tall})")
        else:
            deep, flat = self.around(64), self.around(256)
            block = self.pick(flat, flat, f"dim3({deep}, 16)", f"dim3(2, 2, {deep})")
        kernel = self.any_kernel()
        if self.sometimes(0.2):
            name = self.fresh("v")
            chosen = f"auto *{name} = {self.test()} ? {kernel} : {self.any_kernel()};"
            return f"{chosen}\n{chevrons(name, grid, block)}"
        if self.sometimes(0.2):
            return f"cudaLaunchKernel((const void *){kernel}, {grid}, {block}, nullptr, 0, 0);"
        return chevrons(kernel, grid, block)

    def opt_in(self, kernel: str, size: str) -> str:
        """One of the ways to let a kernel have the bytes in the variable `size`, or not quite."""
        if key := self.unseen_key(0.3):
            return f"prepare({key}, (const void *){kernel});"
        call = f"cudaFuncSetAttribute({kernel}, {OPT_IN}, {size})"
        form = self.random.randrange(8)
        if form == 0:
            return f"if {self.test()} {call};"
        if form == 1:
            done = self.fresh("v")
            once = f"if TEST(!{done}) {braced(f'{call};', f'{done} = true;')}"
            return f"{self.static('bool', done, 'false')}\n{once}"
        if form == 2:
            return f"cudaFuncSetAttribute({kernel}, {OPT_IN}, {self.pick(1024, *SHARED_LIMITS)});"
        if form > 5:
            return f"{call};"
        self.is_open = True
        fall_back, failed = f"{size} = 4096;", f"TEST({call} != cudaSuccess)"
        thrown = braced(f'if {failed} throw std::runtime_error("refused");')
        return self.pick(
            f"if {failed} {fall_back}",
            f"if {failed} return;",
            f"try {thrown} catch (...) {braced(fall_back)}",
            f"cudaGetLastError();\n{call};\nif TEST(cudaGetLastError() != cudaSuccess) {fall_back}",
        )

    def shared_launch(self) -> str:
        kernel, size = self.any_kernel(), self.fresh("v")
        lines = [f"int {size} = {self.near(self.pick(*SHARED_LIMITS))};"]
        if self.sometimes(0.2):
            most, which = self.fresh("v"), "cudaDevAttrMaxSharedMemoryPerBlockOptin"
            lines.append(f"int {most};\ncudaDeviceGetAttribute(&{most}, {which}, 0);")
            lines.append(f"if TEST({size} > {most}) {self.pick('return', f'{size} = {most}')};")
        if self.sometimes(0.7):
            lines.append(self.opt_in(kernel, size))
        return "\n".join([*lines, chevrons(kernel, shared=f"WATCH({size})")])

    def cluster_launch(self) -> str:
        declared = self.pick(0, 2, 4, 16) if self.platform.declares_clusters else 0
        if not declared and self.platform.targets == ("sm_90",) and self.sometimes(0.5):
            kernel = self.kernel("256", cluster_bound=4)
        else:
            kernel = self.kernel(cluster=declared)
        lines, grid = [], self.around(self.pick(32, 132))
        if self.sometimes(0.4):
            allow = f"cudaFuncSetAttribute({kernel}, {LARGE_CLUSTERS}, 1);"
            lines.append(allow if self.sometimes(0.6) else f"if {self.test()} {allow}")
        if declared and self.sometimes(0.7):
            return "\n".join([*lines, chevrons(kernel, grid)])
        width, other = self.random.sample([1, 2, 3, 4, 8, 16, 32], 2)
        chosen = f"{self.test()} ? {width} : {other}" if self.sometimes(0.5) else str(width)
        config, attribute = self.fresh("v"), self.fresh("v")
        size = f"{attribute}.val.clusterDim"
        # On one line, since a finding may point at any of its parts.
        lines.append(
            f"cudaLaunchAttribute {attribute};"
            f" {attribute}.id = cudaLaunchAttributeClusterDimension;"
            f" {size}.x = {chosen}; {size}.y = 1; {size}.z = 1; cudaLaunchConfig_t {config} = {{}};"
            f" {config}.gridDim = dim3({grid}); {config}.blockDim = dim3(32);"
            f" {config}.attrs = &{attribute}; {config}.numAttrs = 1;"
            f" cudaLaunchKernelEx(&{config}, {kernel});"
        )
        if self.sometimes(0.3):
            gpu = self.fresh("v")
            query = f"cudaDeviceProp {gpu};\ncudaGetDeviceProperties(&{gpu}, 0);"
            return f"{query}\nif TEST({gpu}.major >= 9) {braced(*lines)}"
        return "\n".join(lines)

    def launch_sized_by(self, size: str) -> tuple[int, str]:
        """A limit, and a launch in which only the variable `size` can break it."""
        limit, size = self.pick(1024, 1024, 256, 65535, 48 << 10), f"WATCH({size})"
        kernel = self.kernel("256" if limit == 256 else "0")
        if limit == 65535:
            return limit, chevrons(kernel, grid=f"dim3(1, {size})")
        if limit == 48 << 10:
            return limit, chevrons(kernel, shared=size)
        return limit, chevrons(kernel, block=size)

    def validator(self, size: str, limit: int) -> str:
        if self.calls_unseen:
            self.is_open = True
            return self.pick(
                f"allows({size}, {limit})",
                f"allows(({size} + 31) / 32, {limit // 32})",
                f"{size} <= budget({limit})",
            )
        if self.hides:
            return self.pick(
                f"hidden({size}) <= {limit}",
                f"{size} <= hidden({limit})",
                f"whyNot({size}, {limit}).empty()",
                f"!errorOf({size}, {limit})",
                f"isListed({size}, {limit})",
            )
        return self.pick(f"{size} / {limit}.0 <= 1", f"{size} <= {limit}", f"{size} <= {2 * limit}")

    def validated_launch(self) -> str:
        """The test and the launch share a variable named s and a number: it is never assumed."""
        size = self.fresh("s")
        limit, launch = self.launch_sized_by(size)
        fits = self.validator(size, limit)
        if self.sometimes(0.25):
            head = f"for (int {size} : {{{limit // 2}, {limit}, {limit * 2}}})"
            return f"{head} {braced(f'if TEST(!({fits})) continue;', launch)}"
        guarded = self.pick(
            f"if TEST({fits}) {braced(launch)}",
            f"if TEST(!({fits})) return;\n{launch}",
            f"{self.stop_unless(fits)}\n{launch}",
            f"try {braced(f'throwIfAbove({size}, {limit});', launch)} catch (...) {{}}",
        )
        return f"const int {size} = {self.near(limit)};\n{guarded}"

    def twice_asked_launch(self) -> str:
        """One question chooses the size, and one that may be related admits the launch."""
        size = self.fresh("v")
        limit, launch = self.launch_sized_by(size)
        first, second = self.random.choices(self.questions, k=2)
        chosen = f"const int {size} = TEST({first}) ? {limit * 2} : {limit};"
        return f"{chosen}\nif TEST({second}) {braced(launch)}"

    def retried_launch(self) -> str:
        self.is_open = True
        size, kernel = self.fresh("i"), self.kernel(self.pick("0", "256"))
        body = braced(
            chevrons(kernel, block=size), "if TEST(cudaGetLastError() == cudaSuccess) break;"
        )
        return f"cudaGetLastError();\nfor (int {size} : {{2048, 512, 256}}) {body}"

    def device_query(self) -> str:
        name = self.fresh("v")
        fields = ["major", "warpSize", "maxThreadsPerBlock", "maxThreadsPerMultiProcessor"]
        self.readable += [Expression(f"{name}.{field}", INT, 2048) for field in fields]
        for field in "sharedMemPerBlock", "sharedMemPerBlockOptin":
            self.readable.append(Expression(f"int({name}.{field})", INT, 2**18))
        return f"cudaDeviceProp {name};\ncudaGetDeviceProperties(&{name}, 0);"

    def launch(self) -> str:
        if self.is_plain:
            return self.arbitrary_launch()
        weights = {
            self.arbitrary_launch: 15,
            self.shaped_launch: 20,
            self.shared_launch: 15,
            self.validated_launch: 12,
            self.cluster_launch: 10 if "sm_90" in self.platform.targets else 0,
            self.twice_asked_launch: 20 if self.questions else 0,
            self.retried_launch: 1,
        }
        return self.random.choices(list(weights), list(weights.values()))[0]()
