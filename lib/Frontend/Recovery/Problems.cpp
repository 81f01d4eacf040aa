#include "Frontend/Recovery/Problems.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace launchlint {
namespace {

/// More are not worth formatting: they only explain lost launches and fill `--verbose`.
constexpr size_t MostMessages = 5000;

std::string format(const Diagnostic &Info) {
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  return std::string(Message);
}

} // namespace

void Problems::HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
  if (Info.getID() == diag::warn_pp_undef_identifier)
    UndefinedInCondition.push_back(Info.getArgIdentifier(0));
  else if (Info.getID() == diag::err_pp_include_too_deep)
    fail(Info.getLocation(), "includes nest more than 200 deep: an include cycle lacks a guard");
  else if (Info.getID() == diag::err_template_recursion_depth_exceeded && !IsRunawayHarmless())
    fail(Info.getLocation(), "runaway template: " + format(Info));
  else if (Level == DiagnosticsEngine::Fatal)
    fail(Info.getLocation(), format(Info));
  else if (Level == DiagnosticsEngine::Error)
    Errors.push_back({Info.getLocation(), Errors.size() < MostMessages ? format(Info) : ""});
}

void Problems::fail(SourceLocation At, std::string Message) {
  if (!Fatal)
    Fatal = {At, std::move(Message)};
}

bool Problems::hasErrorSince(SourceLocation Begin, const SourceManager &Sources) const {
  auto Follows = [&](const Entry &Each) {
    return Each.At.isValid() && Sources.isBeforeInTranslationUnit(Begin, Each.At);
  };
  auto IsPassed = [&](const Entry &Each) {
    return Follows(Each) &&
           (ParsedUpTo.isInvalid() || Sources.isBeforeInTranslationUnit(Each.At, ParsedUpTo));
  };
  return (Errors.size() > ErrorsOfPreprocessor && Follows(Errors.back())) ||
         llvm::any_of(ArrayRef(Errors).take_front(ErrorsOfPreprocessor), IsPassed);
}

std::string describe(const Problems::Entry &Problem, const SourceManager &Sources) {
  PresumedLoc Place = Sources.getPresumedLoc(Sources.getFileLoc(Problem.At), false);
  if (Place.isInvalid())
    return Problem.Message;
  return llvm::formatv("{0}:{1}:{2}: {3}", Place.getFilename(), Place.getLine(), Place.getColumn(),
                       Problem.Message);
}

} // namespace launchlint
