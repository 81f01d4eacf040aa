// launchlint-clangd: becomes the `launchlint` beside it, under the server's name. A link would do,
// but a wheel cannot hold one.

#include "Server.h"
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <libgen.h>
#include <unistd.h>

using launchlint::lsp::ServerName;

int main(int, char **Argv) {
  char Self[PATH_MAX], Program[PATH_MAX] = "launchlint";
  if (realpath("/proc/self/exe", Self)) {
    std::snprintf(Program, sizeof Program, "%s/launchlint", dirname(Self));
    Argv[0] = const_cast<char *>(ServerName);
    execv(Program, Argv);
  }
  std::fprintf(stderr, "%s: error: cannot run %s: %s\n", ServerName, Program, std::strerror(errno));
  return 2;
}
