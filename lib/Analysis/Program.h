#pragma once

#include "Analysis/ProgramIndex.h"
#include "Analysis/SourceMap.h"
#include "Frontend/ParsedUnit.h"
#include "Model/Facts.h"

namespace launchlint {

/// What every part of the analysis of one pass works from.
struct Program {
  const ParsedUnit &Unit;
  const SourceMap &Places;
  const ProgramIndex &Index;
  TermPool &Terms;
  HostCode &Host;
};

} // namespace launchlint
