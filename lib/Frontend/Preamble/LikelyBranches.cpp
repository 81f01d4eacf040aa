#include "Frontend/Preamble/LikelyBranches.h"
#include "models/headers.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace launchlint {

auto LikelyBranches::choose(StringRef Directive, ArrayRef<StringRef> Condition) const -> Branch {
  if (Directive == "else")
    return Branch::Taken;
  auto Kept =
      filter_to_vector(Condition, [](StringRef Each) { return Each != "(" && Each != ")"; });
  ArrayRef<StringRef> Words = Kept;
  // The installed toolkit is seldom older than the code.
  if (Words.size() == 3 && models::ToolkitVersions.matches(Words[0]))
    return Words[1].starts_with(">") ? Branch::Taken : Branch::NotYet;

  auto Take = [&](StringRef Word) {
    bool IsNext = !Words.empty() && Words.front() == Word;
    Words = Words.drop_front(IsNext);
    return IsNext;
  };
  bool IsNegated = Directive.ends_with("ndef") || Take("!");
  bool AsksIfDefined = Directive.ends_with("def") || Take("defined");
  // Reserved names come from the compiler.
  if (!AsksIfDefined || Words.size() != 1 || Words[0].starts_with("_"))
    return Branch::NoLonger;
  bool IsDefined = Defined.contains(Words[0]) || models::ToolkitVersions.matches(Words[0]);
  return IsDefined != IsNegated ? Branch::Taken : Branch::NotYet;
}

void LikelyBranches::follow(ArrayRef<StringRef> Words) {
  StringRef Directive = Words.consume_front();
  if (Directive.starts_with("if"))
    Open.push_back(choose(Directive, Words));
  else if (isInside() && Directive == "endif")
    Open.pop_back();
  else if (isInside() && Directive.starts_with("el"))
    Open.back() = Open.back() == Branch::NotYet ? choose(Directive, Words) : Branch::NoLonger;
}

bool LikelyBranches::isLikely() const {
  return all_of(Open, [](Branch Each) { return Each == Branch::Taken; });
}

} // namespace launchlint
