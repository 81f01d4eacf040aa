#pragma once

#include "Model/Location.h"
#include <cstdint>
#include <tuple>
#include <vector>

namespace launchlint {

enum class Level : uint8_t { Remark, Warning, Error };

struct Note {
  Location Where;
  std::string Message;
  /// It is one of the calls that lead to a launch.
  bool IsCall = false;
  auto operator<=>(const Note &) const = default;
};

inline Note otherCallerAt(const Location &Call) {
  return {Call, "it also goes wrong through this call", /*IsCall=*/true};
}

/// Replaces the span, which may be empty.
struct Edit {
  Location Where;
  std::string Text;
  auto operator<=>(const Edit &) const = default;
};

/// One mistake.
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
  bool IsAboutLaunch = false;
  /// The call that supplied the wrong value, if one did; and the outermost call on the way.
  Location Supplier, Caller;
  /// For a failure on ordinary inputs: the `unchecked-*` check that would report it too, and whose
  /// `NOLINT`s and baseline entries hide it.
  std::string Twin;
  /// A file's findings of one check that have one of these in common are shown as one.
  std::vector<std::string> Causes;

  /// Findings for which this is equal are the same mistake.
  using Identity = std::tuple<Location, std::string, std::string, Location>;
  Identity identity() const { return {Where, Check, IsAboutLaunch ? Kernel : "", Supplier}; }
};

} // namespace launchlint
