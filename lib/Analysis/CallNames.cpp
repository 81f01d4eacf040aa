#include "Analysis/CallNames.h"
#include "Model/Names.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using llvm::StringRef;

namespace launchlint::named {
namespace {

bool surelyEndsProgram(StringRef Name) {
  return hasWord(Name, {"abort", "die", "exit", "fail", "fatal", "panic", "raise", "throw",
                        "unreachable", "usage"});
}

bool leaves(StringRef Name) {
  return surelyEndsProgram(Name) || hasWord(Name, {"error", "return", "skip", "break", "continue"});
}

} // namespace

bool isMacro(StringRef Name) { return !Name.empty() && llvm::none_of(Name, llvm::isLower); }

bool asserts(StringRef Name) {
  return hasWord(Name, {"assert", "check", "enforce", "require", "requires", "expects", "ensure"});
}

bool isKnownGuard(StringRef Name) {
  static constexpr llvm::StringLiteral Guards[] = {
      "ABSL_CHECK",      "AT_ASSERT",      "AT_ASSERTM",
      "AT_CHECK",        "BOOST_ASSERT",   "CAFFE_ENFORCE",
      "CHECK",           "CUDF_EXPECTS",   "DCHECK",
      "GGML_ASSERT",     "ICHECK",         "OP_REQUIRES",
      "ORT_ENFORCE",     "PADDLE_ENFORCE", "RAFT_EXPECTS",
      "STD_TORCH_CHECK", "TORCH_CHECK",    "TORCH_INTERNAL_ASSERT",
      "TVM_FFI_ICHECK",  "assert"};
  return llvm::is_contained(Guards, comparisonIn(Name) ? Name.drop_back(3) : Name);
}

std::optional<BinaryOperatorKind> comparisonIn(StringRef Name) {
  static constexpr std::pair<llvm::StringLiteral, BinaryOperatorKind> Endings[] = {
      {"_EQ", BO_EQ}, {"_NE", BO_NE}, {"_LT", BO_LT},
      {"_LE", BO_LE}, {"_GT", BO_GT}, {"_GE", BO_GE}};
  for (auto [Ending, Comparison] : Endings)
    if (Name.ends_with(Ending))
      return Comparison;
  return std::nullopt;
}

std::optional<bool> goesOnIf(StringRef Name, bool IsFatal) {
  // In `RETURN_FALSE_IF`, only the words after `IF` are about the condition.
  size_t If = std::min({Name.find("_IF"), Name.find("_if"), Name.find("If")});
  if (hasWord(Name, {"if"}) && (IsFatal || (leaves(Name.take_front(If)) && !prints(Name))))
    return hasWord(Name.substr(If), {"not", "false", "fail", "failed"});
  if (hasWord(Name, {"unless"}) && leaves(Name))
    return true;
  if (asserts(Name) && !hasWord(Name, {"if"}))
    return hasWord(Name, {"return"}) ||
           !(Name.ends_with_insensitive("not") || Name.ends_with_insensitive("false"));
  return std::nullopt;
}

bool mayEndProgram(StringRef Name) {
  return (surelyEndsProgram(Name) || hasWord(Name, {"error"})) &&
         !hasWord(Name, {"check", "get", "last", "string", "may", "can"});
}

bool mayCheckStatus(StringRef Name) {
  return hasWord(Name, {"error"}) && !surelyEndsProgram(Name) &&
         hasWord(Name, {"handle", "if", "on", "cuda", "gpu", "hip"});
}

bool prints(StringRef Name) {
  return hasWord(Name, {"log", "print", "printf", "unused"}) ||
         llvm::is_contained({"cerr", "clog", "cout", "debug", "info", "trace", "warn"}, Name);
}

bool asksTheWorld(StringRef Name) {
  static constexpr llvm::StringLiteral Prefixes[] = {"cu",  "hip",  "roc", "nv",  "nccl",
                                                     "MPI", "omp_", "get", "sys", "pthread"};
  static constexpr llvm::StringLiteral Parts[] = {
      "access", "alloc", "clock", "exists", "file", "fstream", "getc", "gets",   "open",
      "rand",   "read",  "scanf", "stat",   "tell", "thread",  "time", "engine", "memalign"};
  return (Name != "get" && Name != "getline" &&
          llvm::any_of(Prefixes, [&](StringRef Each) { return Name.starts_with(Each); })) ||
         (!Name.contains("allocator") && !Name.starts_with("_") &&
          llvm::any_of(Parts, [&](StringRef Each) { return Name.contains(Each); }));
}

bool mayConfigure(StringRef Name, bool IsResultUsed) {
  return !isMacro(Name) && (!onlyReadsArguments(Name, IsResultUsed) || surelyEndsProgram(Name)) &&
         !(IsResultUsed && hasWord(Name, {"get", "stream", "ptr", "data"}));
}

bool onlyReadsArguments(StringRef Name, bool IsResultUsed) {
  if (hasWord(Name, {"assign", "adjust", "set", "update", "fix", "clamp"}) && !IsResultUsed)
    return false;
  if (asserts(Name) || mayEndProgram(Name) || goesOnIf(Name, /*IsFatal=*/false) ||
      (prints(Name) && !hasWord(Name, {"get"})))
    return true;
  // `getBlockSize(size)` may well return a status.
  return IsResultUsed && (isMacro(Name) || !hasWord(Name, {"get", "query"})) &&
         (hasWord(Name, {"ceil", "div", "cdiv", "ceildiv", "divup", "log", "min", "max", "round",
                         "pad", "size"}) ||
          (isMacro(Name) && hasWord(Name, {"align", "blocks", "grid"})));
}

} // namespace launchlint::named
