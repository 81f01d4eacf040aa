#pragma once

#include "Model/InputLimit.h"
#include "Output/Sources.h"
#include "Output/Summary.h"
#include "llvm/Support/raw_ostream.h"

namespace launchlint {

enum class FindingFormat : uint8_t { Text, Json, Sarif, GitHub, GitLab };

/// A check, as SARIF describes it.
struct Rule {
  std::string Name;
  Level Severity = Level::Warning;
  bool OnByDefault = true;
  std::string Summary;
  /// In Markdown.
  std::string Help;
};

/// The outcome of a run.
struct Results {
  /// In the order in which they are written.
  llvm::ArrayRef<Finding> Findings;
  Summary Run;
  /// Only SARIF uses these.
  std::vector<Rule> Rules;
  /// Files that could not be analysed, a message each. JSON and SARIF carry them.
  std::vector<std::string> Failures;
  std::string ToolVersion;
  /// Only `limits` and the report's page use these.
  llvm::ArrayRef<InputLimit> Limits;
};

/// Writes a whole document. Text is coloured if `OS.colors_enabled()`. The summary line is left to
/// the caller, since it goes to another stream.
void writeFindings(llvm::raw_ostream &OS, FindingFormat Format, const Results &Outcome,
                   Sources &Files);

/// The source line and, below it, the marks for the span, as the text format shows them. Both are
/// empty if the line cannot be read.
std::pair<std::string, std::string> snippetOf(const Location &Where, Sources &Files);

/// A note without a place of its own stands at its finding's.
const Location &placeOf(const Note &Extra, const Finding &Found);

llvm::StringRef levelName(Level Severity);

} // namespace launchlint
