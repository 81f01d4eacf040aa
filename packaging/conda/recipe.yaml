# The programs are those of the other packages: scripts/package builds them once, and passes the
# installation and its version.
package:
  name: launchlint
  version: ${{ env.get("LAUNCHLINT_VERSION") }}

source:
  path: ${{ env.get("LAUNCHLINT_INSTALLATION") }}
  use_gitignore: false

build:
  number: 0
  script:
    - mkdir -p "$PREFIX/lib"
    - cp -r bin share "$PREFIX"
    - cp -r lib/cmake "$PREFIX/lib"
  dynamic_linking:
    binary_relocation: false

requirements:
  run:
    - __glibc >=2.17

about:
  summary: Static analyzer for CUDA and HIP launch configurations
  license: Apache-2.0 WITH LLVM-exception
  license_file: share/doc/launchlint/copyright
