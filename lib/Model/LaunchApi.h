#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace launchlint {

/// Where a runtime or driver function that launches a kernel takes its configuration.
struct LaunchApi {
  enum Layout : uint8_t {
    /// Grid and block are two `dim3` arguments.
    TwoShapes,
    /// Grid and block are six numbers.
    SixNumbers,
    /// One argument points to a struct that holds them.
    Struct,
    /// That argument or, if there are more, the last one points to a graph's node of any kind.
    AnyNode,
  };
  static constexpr int None = -1;

  llvm::StringLiteral Name;
  Layout Form;
  /// Argument positions. What is `None` is in the struct, or not given.
  int Configuration, Kernel = None, Shared = None, ArgumentArray = None, FirstArgument = None;
  bool IsCooperative = false;
  bool IsDriverCall = false;

  bool fillsGraphNode() const { return Kernel == None; }
};

const LaunchApi *findLaunchApi(llvm::StringRef FunctionName);

inline bool isLaunchFunction(llvm::StringRef Name) { return findLaunchApi(Name) != nullptr; }

/// False for a function that takes a graph's node of any kind.
inline bool isSureToLaunch(llvm::StringRef Name) {
  const LaunchApi *Api = findLaunchApi(Name);
  return Api && Api->Form != LaunchApi::AnyNode;
}

} // namespace launchlint
