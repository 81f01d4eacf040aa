#pragma once

#include "Link/Linker.h"
#include "llvm/ADT/DenseSet.h"

namespace launchlint {

/// Who may call a function, beyond what its own file shows.
struct OuterCallers {
  /// A file that is no test, benchmark or example calls it.
  bool AreInProject = false;
  /// Some are in code that could not be read, so what they pass is not known.
  bool AreUnread = false;
  /// Another file takes its address, as one does that binds it to Python.
  bool MayBeAny = false;
};

/// Adds the other files' functions that use a definition to `Callers`, and the files among those
/// that are tests to `Tests`.
OuterCallers findOuterCallers(Linker &Link, const ir::Function *Definition, bool IsExported,
                              llvm::SmallVectorImpl<const ir::Function *> &Callers,
                              llvm::DenseSet<const ir::Unit *> &Tests);

} // namespace launchlint
