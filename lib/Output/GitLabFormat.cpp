// GitLab's Code Quality report.

#include "Output/Display.h"
#include "Output/Fingerprint.h"
#include "Output/Formats.h"

using namespace llvm;

namespace launchlint {

void writeGitLab(raw_ostream &OS, const Results &Outcome, Sources &Files) {
  constexpr std::array Severities{"info", "minor", "critical"};
  // GitLab shows findings with equal fingerprints as one.
  std::vector<std::string> Fingerprints = uniqueFingerprints(Outcome.Findings, Files);
  json::Array Report;
  for (size_t I = 0; I < Fingerprints.size(); ++I) {
    const Finding &Found = Outcome.Findings[I];
    Report.push_back(json::Object{
        {"description", validUtf8(Found.Message)},
        {"check_name", Found.Check},
        {"fingerprint", Fingerprints[I]},
        {"severity", Severities[size_t(Found.Severity)]},
        {"location", json::Object{{"path", validUtf8(Files.repositoryPath(Found.Where.File))},
                                  {"lines", json::Object{{"begin", Found.Where.Line}}}}}});
  }
  json::OStream(OS, 2).value(std::move(Report));
  OS << '\n';
}

} // namespace launchlint
