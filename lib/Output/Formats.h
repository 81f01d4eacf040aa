#pragma once

// The writers behind `writeFindings`, and what they share.

#include "Output/Findings.h"

namespace launchlint {

void writeText(llvm::raw_ostream &OS, const Results &Outcome, Sources &Files);
void writeJson(llvm::raw_ostream &OS, const Results &Outcome, Sources &Files);
void writeSarif(llvm::raw_ostream &OS, const Results &Outcome, Sources &Files);
void writeGitHub(llvm::raw_ostream &OS, const Results &Outcome, Sources &Files);
void writeGitLab(llvm::raw_ostream &OS, const Results &Outcome, Sources &Files);

/// The columns of a span's first character and of the one after its last, counted in characters
/// instead of bytes.
std::pair<unsigned, unsigned> characterColumns(const Location &Where, Sources &Files);

} // namespace launchlint
