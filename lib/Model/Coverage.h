#pragma once

#include "Model/Location.h"
#include <cstdint>

namespace launchlint {

/// How much the source says about a launch's block size, from best to worst.
enum class Knowledge : uint8_t { Known, Bounded, Unknown, Lost };

/// Why a launch was not judged.
enum class Gap : uint8_t {
  None,
  /// It may break a limit, or may not be reached, depending on something opaque.
  Undecided,
  /// These four say where an unknown block size comes from.
  Undeclared,
  Input,
  Unseen,
  Untracked,
  Unreached,
  Lost,
};

/// One launch in the text, over all its instantiations and callers. A macro that holds several
/// launches gives several sites at one place, which `Spelled` tells apart.
struct SiteCoverage {
  Location Where;
  Location Spelled;
  Knowledge BlockSize = Knowledge::Unknown;
  Gap Unjudged = Gap::None;
  /// The same as a sentence, and the way out if one is known.
  std::string Cause, WayOut;
  /// A limit may be broken here, which no other way to the launch makes up for.
  bool IsInDoubt = false;
  /// The file only holds its text: nothing there calls or instantiates the code around it.
  bool IsIdle = false;

  /// Takes in another way to the same launch. The result does not depend on the order.
  void merge(const SiteCoverage &Other);
  /// The same for what another file makes of it. One that runs it knows better than an idle one.
  void mergeFile(const SiteCoverage &Other);
};

} // namespace launchlint
