# pre-commit 4.4 has new names for `script` and `system`, which pre-commit 3 does not know.
# One process gets all the files: it runs them in parallel, and reports a shared header once.
- id: launchlint-wheel
  name: launchlint
  description: Check CUDA and HIP launch configurations with launchlint's wheel.
  language: python
  entry: launchlint --through-includers
  files: &code (?i)\.(cu|cuh|cui|hip|c|cpp|cc|cxx|c\+\+|h|hpp|hh|hxx|inl|ipp|tpp|inc)$
  require_serial: true
- id: launchlint
  name: launchlint
  description: Check CUDA and HIP launch configurations. The first run builds launchlint.
  language: script
  entry: scripts/pre-commit-hook --through-includers
  files: *code
  require_serial: true
- id: launchlint-system
  name: launchlint
  description: Check CUDA and HIP launch configurations with the launchlint on PATH.
  language: system
  entry: launchlint --through-includers
  files: *code
  require_serial: true
