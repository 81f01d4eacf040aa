"""The lit test formats: shell tests, some of which run again without the toolkit, and fuzzers."""

import copy
import os
import re
import shlex
from pathlib import Path

import lit.formats
import lit.Test
import lit.TestRunner

# Findings must be the same with the toolkit's headers and with the built-in declarations.
RUN_BOTH_WAYS = {"cases", "checks", "evaluator", "frontend", "launchers"}

SEEDS = re.compile(r"^// Seeds: (.*)$", re.M)
# A count of runs, and no comparisons of addresses, make every run try the same inputs.
FUZZER_OPTIONS = "-seed=1 -runs=500 -max_len=2048 -use_cmp=0 -reload=0 -timeout=60"


class BuiltinTest(lit.Test.Test):
    """A test run with the built-in declarations, in a scratch folder of its own."""

    def __init__(self, test):
        config = copy.copy(test.config)
        config.environment = {**config.environment, "LAUNCHLINT_CUDA_PATH": "builtin"}
        config.available_features = config.available_features - {"toolkit"}
        super().__init__(test.suite, test.path_in_suite, config)

    def getFullName(self):
        return f"{super().getFullName()} (builtin)"

    def getExecPath(self):
        return os.path.join(self.suite.exec_root, "builtin", *self.path_in_suite)


class Format(lit.formats.ShTest):
    def getTestsForPath(self, suite, path, lit_config, config):
        for test in super().getTestsForPath(suite, path, lit_config, config):
            yield test
            features = config.available_features
            # The second way runs the same code on other headers, and sanitizers make it slow.
            if path[0] in RUN_BOTH_WAYS and "toolkit" in features and "sanitized" not in features:
                yield BuiltinTest(test)


class Fuzzer(lit.formats.ShTest):
    """Runs the program made of a harness, from the files that its `// Seeds: GLOB...` names."""

    def execute(self, test, lit_config):
        harness = Path(test.getSourcePath())
        root = Path(test.suite.source_root).parent
        steps = ["rm -rf %t && mkdir -p %t/corpus && cd %t"]
        for pattern in " ".join(SEEDS.findall(harness.read_text())).split():
            if not (seeds := sorted(map(str, root.glob(pattern)))):
                return lit.Test.Result(lit.Test.FAIL, f"no seed matches {pattern}")
            steps.append(f"cp {shlex.join(seeds)} corpus")
        steps.append(f"env TMPDIR=%t %build/bin/fuzz-{harness.stem} {FUZZER_OPTIONS} corpus")
        return lit.TestRunner.executeShTest(test, lit_config, False, preamble_commands=steps)
