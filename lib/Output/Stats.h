#pragma once

#include "Model/Effort.h"
#include <optional>
#include <string>
#include <vector>

namespace launchlint {

/// What one job cost in this run. One that came from the cache cost nothing.
struct FileEffort {
  std::string File;
  std::optional<Effort> Spent;
};

/// The lines of `--stats`: a row for each file, the slowest last, and the total.
std::vector<std::string> statsTable(std::vector<FileEffort> Files);

} // namespace launchlint
