#include "Output/Display.h"
#include "Output/Fingerprint.h"
#include "Output/Formats.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace launchlint {
namespace {

void writePlace(json::OStream &J, const Location &Where, Sources &Files) {
  J.attribute("file", validUtf8(Files.displayPath(Where.File)));
  J.attribute("line", Where.Line);
  J.attribute("column", Where.Column);
  J.attribute("length", Where.Length);
}

void writeFinding(json::OStream &J, const Finding &Found, StringRef Fingerprint, Sources &Files) {
  J.attribute("check", Found.Check);
  J.attribute("level", levelName(Found.Severity));
  writePlace(J, Found.Where, Files);
  J.attribute("message", validUtf8(Found.Message));
  J.attribute("kernel", Found.Kernel.empty() ? json::Value(nullptr) : validUtf8(Found.Kernel));
  J.attribute("targets", Found.Targets);
  J.attribute("fingerprint", Fingerprint);
  J.attributeArray("notes", [&] {
    for (const Note &Extra : Found.Notes)
      J.object([&] {
        writePlace(J, placeOf(Extra, Found), Files);
        J.attribute("message", validUtf8(Extra.Message));
      });
  });
  J.attributeArray("fix", [&] {
    for (const Edit &Change : Found.Fix)
      J.object([&] {
        writePlace(J, Change.Where, Files);
        J.attribute("text", validUtf8(Change.Text));
      });
  });
}

} // namespace

void writeJson(raw_ostream &OS, const Results &Outcome, Sources &Files) {
  std::vector<std::string> Fingerprints = uniqueFingerprints(Outcome.Findings, Files);
  json::OStream J(OS, 2);
  J.object([&] {
    J.attribute("version", 1);
    J.attributeArray("findings", [&] {
      for (size_t I = 0; I < Fingerprints.size(); ++I)
        J.object([&] { writeFinding(J, Outcome.Findings[I], Fingerprints[I], Files); });
    });
    J.attribute("failures", json::Array(map_range(Outcome.Failures, validUtf8)));
    J.attribute("summary", summaryObject(Outcome.Run, Outcome.Findings));
  });
  OS << '\n';
}

} // namespace launchlint
