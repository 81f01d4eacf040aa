# Lets lit run and count the GoogleTest programs beside the other tests.

from pathlib import Path

import lit.formats

build = Path(lit_config.params.get("build", Path(__file__).parents[2] / "build")).resolve()

config.name = "unit"
config.test_format = lit.formats.GoogleTest(".", "Tests")
config.test_source_root = config.test_exec_root = str(build / "test/unit")
