#include "Project/CompileDatabase.h"

using namespace launchlint;

// The input is read as a command, and as a compilation database.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::StringRef Text(reinterpret_cast<const char *>(Data), Size);
  std::vector<std::string> Words = splitCommand(Text);
  CompileFlags Flags = readCompileCommand(Words, "/nonexistent");
  Flags.append(readCompileFlags(Words, "/nonexistent"));
  Flags.forClang();
  if (auto Database = llvm::expectedToOptional(CompileDatabase::parse(Text, "/nonexistent/db")))
    Database->flagsOf("/nonexistent/a.cu");
  return 0;
}
