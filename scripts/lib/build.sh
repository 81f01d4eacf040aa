# shellcheck shell=bash
# Configures and builds. Sourced by the scripts beside this folder.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
readonly root build=$root/build extension=$root/editors/vscode
# Where CMake builds. Installed tools stay in build/, whatever this is.
objects=$build
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  echo "$output" >&2
  exit 2
}

# configure [CMAKE OPTION...]: an existing build keeps its compiler and its other options.
configure() {
  local llvm options=() extra
  llvm=$(llvm_prefix)
  if [[ ! -e $objects/CMakeCache.txt || ! -e $objects/build.ninja ]]; then
    options=(--fresh -G Ninja -DLAUNCHLINT_TESTS=OFF "-DCMAKE_PREFIX_PATH=$llvm")
    if [[ $llvm == /usr/lib/llvm-22 ]]; then
      options+=(-DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_C_COMPILER=clang-22)
    else
      options+=("-DCMAKE_CXX_COMPILER=$llvm/bin/clang++" "-DCMAKE_C_COMPILER=$llvm/bin/clang")
    fi
  fi
  read -ra extra <<<"${LAUNCHLINT_CMAKE_FLAGS:-}"
  options+=("${extra[@]}" "$@")
  ((${#options[@]})) || return 0
  quietly cmake -S "$root" -B "$objects" "${options[@]}"
}

# compile TARGET...
compile() { cmake --build "$objects" --target "$@" </dev/null >&2 || exit 2; }

# Puts Node.js and the extension's npm packages on PATH.
use_extension_tools() {
  local node
  node=$(conda_tool node nodejs=22) || return
  PATH=$extension/node_modules/.bin:$node:$PATH
  [[ $extension/node_modules/.package-lock.json -nt $extension/package-lock.json ]] && return
  say "installing with npm into $extension/node_modules"
  (cd "$extension" && quietly npm ci --ignore-scripts --no-audit --no-fund)
}

# Runs a command while no other script works in the build folder.
exclusively() {
  mkdir -p "$build"
  if has flock; then
    (flock 9 && "$@" 9>&-) 9>"$build/.lock"
  else
    "$@"
  fi
}
