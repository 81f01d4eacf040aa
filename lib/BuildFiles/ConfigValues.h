#pragma once

#include "BuildFiles/Words.h"

namespace launchlint::build {

/// What a flag means for launchlint's configuration.
struct ConfigValue {
  enum Kind : uint8_t { Target, Macro, IncludeFolder } Is;
  /// One target in any spelling, `NAME` or `NAME=VALUE`, or an absolute path.
  Word Value;
};

/// Relative paths start at `Folder`.
std::vector<ConfigValue> configValuesIn(llvm::ArrayRef<Word> Flags, llvm::StringRef Folder);

} // namespace launchlint::build
