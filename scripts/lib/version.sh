# shellcheck shell=bash

# version_of CHECKOUT
version_of() { sed -n 's/^project(launchlint VERSION \([^ ]*\).*/\1/p' "$1/CMakeLists.txt"; }
