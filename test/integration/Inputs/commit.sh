#!/usr/bin/env bash
# Usage: commit.sh PRE-COMMIT CHECKOUT HOOK FOLDER
# Installs a hook from the checkout's git URL into a new repository, and tries four commits.
set -euo pipefail
pre_commit=$1 checkout=$2 hook=$3

rm -rf "$4" && mkdir -p "$4" && cd "$4"
git init --quiet
git config user.name test
git config user.email test@example.invalid
cat >.pre-commit-config.yaml <<EOF
repos:
  - repo: file://$checkout
    rev: $(git -C "$checkout" rev-parse HEAD)
    hooks:
      - id: $hook
        args: [--arch=sm_86]
EOF
"$pre_commit" install

commit() {
  git add --all
  if git commit --quiet --message "$1" 2>&1; then echo "$1: accepted"; else echo "$1: blocked"; fi
}

echo 'constexpr int Threads = 256;' >sizes.h
cat >'my kernel.cu' <<EOF
#include "sizes.h"
__global__ void __launch_bounds__(256) k() {}
void run() { k<<<1, Threads * 2>>>(); }
EOF
commit "wrong launch"
sed -i 's/ \* 2//' 'my kernel.cu'
commit "right launch"
sed -i s/256/1024/ sizes.h
commit "wrong header"
sed -i s/1024/128/ sizes.h
commit "right header"
echo "commits: $(git rev-list --count HEAD)"
