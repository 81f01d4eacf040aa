#include "Report/Instantiations.h"
#include "Support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace launchlint {
namespace {

/// Two names say more than the line that folding them would save.
constexpr size_t FewestFolded = 3;

SmallVector<StringRef> argumentsOf(StringRef Kernel) {
  StringRef List = Kernel.split('<').second.drop_back(Kernel.ends_with(">"));
  SmallVector<StringRef> Arguments;
  int Depth = 0;
  size_t Start = 0;
  for (auto [At, C] : enumerate(List)) {
    Depth += StringRef("<({").contains(C) - StringRef(">)}").contains(C);
    if (C == ',' && Depth == 0)
      Arguments.push_back(List.slice(std::exchange(Start, At + 1), At).trim());
  }
  Arguments.push_back(List.substr(Start).trim());
  return Arguments;
}

std::string titleOf(ArrayRef<KernelLines> All, ArrayRef<size_t> Members) {
  StringRef First = All[Members.front()].Kernel;
  SmallVector<StringRef> Common = argumentsOf(First);
  for (size_t Member : Members)
    for (auto [At, Argument] : enumerate(argumentsOf(All[Member].Kernel)))
      if (At < Common.size() && Common[At] != Argument)
        Common[At] = "*";
  return withShortNames(templateOf(First).str() + "<" + join(Common, ", ") + ">") + " (" +
         utostr(Members.size()) + " alike)";
}

} // namespace

StringRef templateOf(StringRef Kernel) { return Kernel.split('<').first; }

std::vector<Fold> foldAlike(ArrayRef<KernelLines> All, bool Folds) {
  std::map<std::pair<StringRef, std::vector<TableRow>>, std::vector<size_t>> ByLines;
  std::vector<const std::vector<size_t> *> Alike;
  for (auto [At, One] : enumerate(All)) {
    std::vector<size_t> &Members = ByLines[{templateOf(One.Kernel), One.Lines}];
    Members.push_back(At);
    Alike.push_back(&Members);
  }
  std::vector<Fold> Result;
  for (auto [At, Members] : enumerate(Alike)) {
    if (!Folds || Members->size() < FewestFolded || !StringRef(All[At].Kernel).ends_with(">"))
      Result.push_back({Folds ? withShortNames(All[At].Kernel) : All[At].Kernel, {At}});
    else if (Members->front() == At)
      Result.push_back({titleOf(All, *Members), *Members});
  }
  return Result;
}

} // namespace launchlint
