#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace launchlint {

/// The range that a configuration gives the values of one name.
struct StatedInput {
  /// Empty if it holds in every function.
  std::string Function;
  std::string Name;
  std::optional<int64_t> Least, Most;
};

} // namespace launchlint
