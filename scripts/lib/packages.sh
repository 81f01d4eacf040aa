# shellcheck shell=bash disable=SC2034
# Installs what is missing: Debian's packages, else conda-forge's into the build folder.
# Everything goes to standard error, because standard output belongs to the findings.

: "${build:?}"
readonly conda_prefix=$build/conda

# Lines of `Debian package | conda-forge packages | the test that it is there`; `-` is no package.
readonly build_packages="
cmake              | cmake>=3.25                    | has_cmake
ninja-build        | ninja                          | has ninja
python3            | python                         | has python3
clang-22           | clangxx=22 gxx                 | has_llvm bin/clang++
lld-22             | lld=22                         | has_llvm bin/ld.lld
llvm-22-dev        | llvmdev=22 libxml2-devel       | has_llvm lib/libLLVMSupport.a
libclang-22-dev    | clangdev=22                    | has_llvm lib/libclangAST.a
libclang-cpp22-dev | clangdev=22                    | has_llvm lib/libclang-cpp.so
libyaml-cpp-dev    | yaml-cpp                       | has_header yaml-cpp/yaml.h
zlib1g-dev         | zlib                           | has_header zlib.h
libzstd-dev        | zstd                           | has_header zstd.h
"
readonly test_packages="
llvm-22-tools      | lit llvm-tools=22              | has_llvm bin/lit
libgtest-dev       | gtest gmock                    | has_header gtest/gtest.h
"
# Tests that need one of these are skipped without it.
readonly optional_test_packages="
git                | git                            | has git
ccache             | ccache                         | has ccache
clangd-22          | clang-tools=22                 | has_llvm bin/clangd
clang-tidy-22      | clang-tools=22                 | has_llvm bin/clang-tidy
neovim             | nvim                           | has nvim
pre-commit         | pre-commit                     | has pre-commit
chromium           | -                              | has chromium
"
readonly sanitizer_packages="
libclang-rt-22-dev | compiler-rt=22                 | has_fuzzer_runtime
llvm-22            | llvm-tools=22                  | has_llvm bin/llvm-symbolizer
"
readonly lint_packages="
clang-format-22    | clang-format=22                | has_llvm bin/clang-format
clang-tidy-22      | clang-tools=22                 | has_llvm bin/clang-tidy
shellcheck         | shellcheck                     | has shellcheck
"

say() { echo "launchlint: $*" >&2; }
has() { command -v "$1" >/dev/null; }
has_llvm() { [[ -e $(llvm_prefix)/$1 ]]; }
has_fuzzer_runtime() {
  compgen -G "$(llvm_prefix)/lib/clang/22/lib/*/libclang_rt.fuzzer*" >/dev/null
}
has_cmake() {
  has cmake && printf 'cmake version 3.25\n%s\n' "$(cmake --version | head -n 1)" | sort -CV
}
has_header() {
  if uses_conda; then
    [[ -e $conda_prefix/include/$1 ]]
  else
    [[ -e /usr/include/$1 || -e /usr/local/include/$1 ]]
  fi
}

# A build takes all its libraries from one source, since the two sources' C++ runtimes differ.
uses_conda() { [[ -d $conda_prefix/conda-meta ]]; }

llvm_prefix() {
  if uses_conda; then
    echo "$conda_prefix"
  elif [[ -n ${LAUNCHLINT_LLVM:-} ]]; then
    echo "$LAUNCHLINT_LLVM"
  else
    echo /usr/lib/llvm-22
  fi
}

# packages_of TABLE debian|conda missing|all
packages_of() {
  local debian conda probe
  while IFS='|' read -r debian conda probe; do
    # shellcheck disable=SC2086 # The probe is a command with its arguments.
    if [[ -z $probe ]] || { [[ $3 == missing ]] && $probe; }; then continue; fi
    if [[ $2 == debian ]]; then echo "$debian"; else echo "$conda"; fi
  done <<<"$1" | tr -s ' ' '\n' | awk 'NF && $0 != "-" && !seen[$0]++'
}

install_with_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
  if [[ -n ${LAUNCHLINT_NO_APT:-} ]] || ! has apt-get; then return 1; fi
  if ((EUID != 0)); then
    has sudo || return 1
    apt=(sudo "${apt[@]}")
  fi
  say "installing with apt-get: $*"
  # One broken source fails the update, and the others may still have what is needed.
  "${apt[@]}" -qq update >&2 || true
  "${apt[@]}" -qq install --yes --no-install-recommends "$@" >&2
}

# install_with_conda PREFIX PACKAGE...
install_with_conda() {
  local prefix=$1 action=create program
  shift
  [[ -d $prefix/conda-meta ]] && action=install
  for program in micromamba mamba conda; do
    has "$program" || continue
    say "installing from conda-forge with $program into $prefix: $*"
    "$program" "$action" --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "$@" >&2 &&
      return
    [[ $action == create ]] && rm -rf "$prefix"
    return 1
  done
  return 1
}

use_installed() {
  if uses_conda; then PATH=$conda_prefix/bin:$PATH; fi
  hash -r
}

# Installs the missing rows of a table from the source that this build uses.
try_to_install() {
  local missing
  use_installed
  if uses_conda; then
    mapfile -t missing < <(packages_of "$1" conda missing)
    ((${#missing[@]} == 0)) || install_with_conda "$conda_prefix" "${missing[@]}"
  else
    mapfile -t missing < <(packages_of "$1" debian missing)
    ((${#missing[@]} == 0)) || install_with_apt "${missing[@]}"
  fi
}

# Makes sure of every row of a table, or exits.
require() {
  local table=$1 all
  # An older distribution installs its cmake and still lacks ours.
  try_to_install "$table" && [[ -z $(packages_of "$table" debian missing) ]] && return
  if ! uses_conda; then
    mapfile -t all < <(packages_of "$table" conda all)
    if install_with_conda "$conda_prefix" "${all[@]}"; then
      rm -f "$build"/{,sanitized/}CMakeCache.txt
      use_installed
      return
    fi
  fi
  cat >&2 <<EOF
launchlint: some packages are missing and were not installed. Either
  install these (Debian's names):  $(packages_of "$table" debian missing | xargs)
  or put micromamba or conda on PATH, and they go into $conda_prefix.
For an LLVM 22 outside /usr/lib/llvm-22, set LAUNCHLINT_LLVM to its folder.
EOF
  exit 2
}

# conda_tool NAME PACKAGE...: prints the bin folder of an environment for what Debian lacks.
conda_tool() {
  local prefix=$build/conda-$1
  shift
  [[ -d $prefix/conda-meta ]] || install_with_conda "$prefix" "$@" || return
  echo "$prefix/bin"
}
