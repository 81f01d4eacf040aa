#pragma once

#include "Interpret/Machine.h"

namespace launchlint {

inline bool isOneOf(StringRef Name, std::initializer_list<StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

/// A base for a model that has many steps, which saves it passing the machine around.
class LibraryModel {
public:
  explicit LibraryModel(Machine &Run)
      : Run(Run), Terms(Run.Terms), Make(Run.Make), Store(Run.Store) {}

protected:
  Machine &Run;
  TermPool &Terms;
  Values &Make;
  Memory &Store;
};

} // namespace launchlint
