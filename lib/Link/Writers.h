#pragma once

#include "Link/Linker.h"
#include "llvm/ADT/StringSet.h"

namespace launchlint {

/// The calls that may change a global variable.
struct WritingCalls {
  /// Of the functions that write it, and of all their callers.
  llvm::StringSet<> Names;
  /// Code that the project lacks could name it, or one of those.
  bool AreVisible = false;
};

/// Absent if it may change without such a call, as it may through a callback or before `main`.
std::optional<WritingCalls> findWritingCalls(Linker &Link, const ir::Variable *Defined);

/// Whether the initialiser of a global variable may lead to the function.
bool mayRunBeforeMain(Linker &Link, const ir::Function *Definition);

/// Whether some file may hold a pointer or a reference to the global variable.
bool mayBePointedTo(Linker &Link, const ir::Variable *Global);

} // namespace launchlint
