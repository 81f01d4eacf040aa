#include "Output/Fingerprint.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace launchlint {
namespace {

std::string digest(StringRef Text) { return utohexstr(xxh3_64bits(Text), /*LowerCase=*/true, 16); }

} // namespace

std::string fingerprint(const Finding &Found, StringRef Path, Sources &Files) {
  StringRef Line = Files.line(Found.Where);
  // A `//` before the finding is inside a string.
  std::string Code = Line.take_front(Line.find("//", Found.Where.Column)).str();
  std::erase_if(Code, isSpace);
  return digest(Found.Check + '\0' + Path.str() + '\0' + Code);
}

std::vector<std::string> uniqueFingerprints(ArrayRef<Finding> Findings, Sources &Files) {
  std::vector<std::string> Result;
  StringMap<unsigned> Seen;
  for (const Finding &Found : Findings) {
    std::string Print = fingerprint(Found, Files.repositoryPath(Found.Where.File), Files);
    Result.push_back(Print + ":" + utostr(++Seen[Print]));
  }
  return Result;
}

} // namespace launchlint
