#include "Driver/Commands/Dispatch.h"
#include "launchlint-clangd/Server.h"
#include <string_view>

int main(int Count, char **Arguments) {
  if (std::string_view(Arguments[0]) == launchlint::lsp::ServerName)
    return launchlint::lsp::serve(Count, Arguments);
  return launchlint::runCommand({Arguments, Arguments + Count});
}
