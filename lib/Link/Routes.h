#pragma once

#include "Link/Callers.h"

namespace launchlint {

/// A function on the way from some entry point to one of a pass's launches or kernels.
struct Route {
  ir::Launcher About;
  OuterCallers Callers;
  /// It is in a test, a benchmark or an example.
  bool IsTest = false;
  /// It leads here only through a virtual call in a file that never names the override's class. A
  /// framework has hundreds of such callers, and hardly one has an object whose class is known.
  bool IsUnlikely = false;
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
  bool leadsHere(const ir::Function *Definition) const { return Met.contains(Definition); }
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
  struct Step {
    Route Way;
    /// It is one of the pass's launchers, whose callers in the pass are listed before it.
    bool IsListed = false;
    /// How many calls lie between it and the pass's code.
    unsigned Level = 0;
    bool IsOrdered = false;
  };

  /// Returns whether one of them leads to no launch, and so may hand the kernel to its caller.
  bool addKernelUsers(const ir::Module &Own, llvm::SmallVectorImpl<const ir::Function *> &Users);
  void meet(const ir::Function *Definition, unsigned Level);
  /// By levels, so that the files which a job may read go to the nearest callers.
  void climbOneLevel();
  void climbToTop();
  void findCallers(Step &Of);
  void order(const ir::Function *Definition);

  Linker &Link;
  CallerSearch Search;
  std::unordered_map<const ir::Function *, Step> Met;
  /// Those whose callers are still to be found; and those whose unlikely callers are.
  std::vector<Step *> Waiting, Overrides;
  bool AreNewOnesUnlikely = false;
  /// The other files' functions that use one of this file's.
  llvm::DenseSet<const ir::Function *> Direct;
  llvm::DenseMap<const ir::Function *, bool> Kernels;
  std::vector<Route> Ordered;
  bool AreEnteredWithObjects = true;
};

} // namespace launchlint
