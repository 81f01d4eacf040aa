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

/// Finds who uses a definition in the project's other files.
class CallerSearch {
public:
  explicit CallerSearch(Linker &Link) : Link(Link) {}

  /// Adds those functions to `Callers`. If the definition is on an `IsUnlikely` route, so are they.
  OuterCallers find(const ir::Function *Definition, bool IsExported,
                    llvm::SmallVectorImpl<const ir::Function *> &Callers, bool IsUnlikely = false);

  bool isTest(const ir::Unit *File) const { return Tests.contains(File); }
  /// Whether it has left out a file that calls a virtual method and never names its class.
  bool hasLeftOutUnlikely() const { return HasLeftOutUnlikely; }
  /// From now on such files are read too, until the job has read so many.
  void includeUnlikely(size_t MostFiles) { MostIfUnlikely = MostFiles; }

private:
  Linker &Link;
  llvm::DenseSet<const ir::Unit *> Tests;
  std::optional<size_t> MostIfUnlikely;
  bool HasLeftOutUnlikely = false;
};

} // namespace launchlint
