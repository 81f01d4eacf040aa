#pragma once

#include "Link/Callers.h"

namespace launchlint {

/// A function on the way from some entry point to one of a pass's launches or kernels.
struct Route {
  ir::Launcher About;
  OuterCallers Callers;
  /// It is in a test, a benchmark or an example.
  bool IsTest = false;
  /// The routes that lead to it. A pass's own launchers are not listed for each other.
  llvm::SmallVector<const ir::Function *> Users;
};

/// Whether all that it is passed are addresses, and one of them an object's.
bool takesOnlyObjects(const ir::Function *Definition);

/// Climbs from a pass's launchers and kernels to all their callers in the project.
class Routes {
public:
  Routes(const ir::Module &Own, Linker &Link);

  /// Callers before their callees. The pass's own launchers are among them.
  llvm::ArrayRef<Route> all() const { return Ordered; }
  bool leadsHere(const ir::Function *Definition) const { return Seen.contains(Definition); }
  /// Whether the `main` of more than a test is among them.
  bool startAtMain() const;
  /// Whether all the project's code that names one of the pass's kernels is on a route. Absent if
  /// no other file names it.
  std::optional<bool> areUsersRead(const ir::Function *Kernel) const;
  /// Whether other files get to the pass's kernels only through launchers that take only objects.
  bool areEnteredWithObjects() const { return AreEnteredWithObjects; }
  /// Whether it is an inline function whose callers are in another file that has it too.
  bool isCalledAsCopy(const ir::Function *Definition) const;
  /// Whether it is another file's, and gets to this file only through further functions.
  bool isDistant(const ir::Function *Definition) const {
    return !Link.isOwn(Definition) && !Direct.contains(Definition);
  }

private:
  void climb(const ir::Function *Definition);

  Linker &Link;
  /// The other files' functions that use one of this file's.
  llvm::DenseSet<const ir::Function *> Direct;
  llvm::DenseMap<const ir::Function *, const ir::Launcher *> OwnLaunchers;
  llvm::DenseSet<const ir::Function *> Seen;
  llvm::DenseMap<const ir::Function *, bool> Kernels;
  llvm::DenseSet<const ir::Unit *> Tests;
  std::vector<Route> Ordered;
  unsigned Depth = 0;
  bool AreEnteredWithObjects = true;
};

} // namespace launchlint
