#include "Support/Turn.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace launchlint {

/// The other process may be suspended.
static constexpr std::chrono::seconds LongestWait(10);

Turn::Turn(llvm::StringRef Entry) : LockPath((Entry + ".lock").str()) {
  if (fs::openFileForWrite(LockPath, Descriptor, fs::CD_OpenAlways) || !fs::tryLockFile(Descriptor))
    return;
  // If the other one fails, those that waited go on together and not one by one.
  std::ignore = fs::tryLockFile(Descriptor, LongestWait);
  std::ignore = fs::closeFile(Descriptor);
}

Turn::~Turn() {
  if (Descriptor < 0)
    return;
  std::ignore = fs::remove(LockPath);
  std::ignore = fs::closeFile(Descriptor);
}

} // namespace launchlint
