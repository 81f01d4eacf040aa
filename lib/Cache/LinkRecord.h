#pragma once

#include "Model/NameQuestion.h"
#include "Model/ReadParts.h"

namespace launchlint {

/// What a job took from another file.
struct NeighbourUse {
  std::string File;
  /// Sorted.
  std::vector<std::string> Names;
  /// Of all the file's IR.
  std::string Digest;
  ReadParts Read;
  /// See `ParseOutcome`.
  std::string WantedMacro;
  /// Of its `GpuSwitches`, with and without a switch that was added.
  std::string SwitchDigest;
};

/// All that a result depends on in the rest of its project.
struct LinkRecord {
  std::vector<std::pair<NameQuestion, NameAnswer>> Asked;
  std::vector<NeighbourUse> Used;
  /// A switch for GPU support that all files were read with, since a launch or a caller needs it.
  std::string Switch;
  /// That of a run with such a switch, if it showed that other switches matter too.
  std::vector<LinkRecord> Abandoned;
  /// The result points into other files, so that it changes when their code moves.
  bool WithPlaces = false;
  /// It would have read more files than it may.
  bool WasCut = false;
  /// Those that have parse errors; and those that could not be read at all, each with its cause.
  std::vector<std::string> Broken, Failures;
};

} // namespace launchlint
