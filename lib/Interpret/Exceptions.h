#pragma once

#include "Interpret/Part.h"

namespace launchlint {

/// Takes the paths that throw to their handlers.
class Exceptions : Part {
public:
  using Part::Part;

  /// A `try` block that is being run.
  struct Catcher {
    /// Its `Catch` instructions.
    Nodes Handlers;
    /// Where it runs, and how long that frame's `ToDestroy` was when it began.
    const Frame *In = nullptr;
    size_t Outliving = 0;
    std::vector<std::pair<const Node *, State>> Thrown;
    /// Something else may throw, too.
    bool IsIncomplete = false;
  };

  void executeTry(const Node *Try);
  void evaluateThrow(const Node *Throw);

  llvm::SmallVector<Catcher *, 2> Open;

private:
  void unwindTo(const Catcher &Target);
};

} // namespace launchlint
