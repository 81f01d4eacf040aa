"""The lit test format: shell tests, some of which run again without the CUDA Toolkit."""

import copy
import os

import lit.formats
import lit.Test

# Findings must be the same with the toolkit's headers and with the built-in declarations.
RUN_BOTH_WAYS = {"cases", "checks", "evaluator", "frontend"}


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
            if path[0] in RUN_BOTH_WAYS and "toolkit" in config.available_features:
                yield BuiltinTest(test)
