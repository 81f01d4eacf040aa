#pragma once

#include "Model/Location.h"
#include <cstdint>
#include <vector>

namespace launchlint {

enum class Level : uint8_t { Remark, Warning, Error };

struct Note {
  Location Where;
  std::string Message;
  auto operator<=>(const Note &) const = default;
};

/// Replaces the span, which may be empty.
struct Edit {
  Location Where;
  std::string Text;
  auto operator<=>(const Edit &) const = default;
};

/// One mistake. Findings of one check at one place are the same mistake.
struct Finding {
  /// With its prefix: `launch-block-size`.
  std::string Check;
  Level Severity = Level::Warning;
  Location Where;
  std::string Message;
  std::vector<Note> Notes;
  /// Edits that keep the author's intent, to be made together. None lies in a macro body.
  std::vector<Edit> Fix;
  /// The targets on which it holds.
  std::vector<std::string> Targets;
  /// The name of the kernel it is about, if known.
  std::string Kernel;
};

} // namespace launchlint
