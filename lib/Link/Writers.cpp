#include "Link/Writers.h"
#include "Link/Callers.h"
#include "models/calls.h"
#include "llvm/ADT/SetVector.h"

namespace launchlint {
namespace {

constexpr size_t MostFunctions = 32;

using Functions = llvm::SmallVector<const ir::Function *>;

/// A library's template may call any method of an object that it is handed.
bool runsOnlyByName(const ir::Function *Function) {
  return Function && !Function->IsKernel && !Function->IsMethod &&
         Function->Operator == ir::Operator::None &&
         !models::FoundByLibrary.matches(Function->Name);
}

/// Those in its own file. Absent unless all are known.
std::optional<ir::Usage> usesOf(Linker &Link, const ir::Function *Definition) {
  ir::NameUsage Used = Link.usageIn(Definition->In, spellingOf(Definition));
  const auto *Its =
      llvm::find_if(Used.Of, [&](const ir::Usage &Each) { return Each.Is == Definition; });
  if (Used.IsInLostCode || Its == Used.Of.end() || Its->IsAddressTaken)
    return std::nullopt;
  return *Its;
}

/// Absent unless all are known.
std::optional<Functions> callersOf(Linker &Link, const ir::Function *Definition) {
  std::optional<ir::Usage> Its =
      runsOnlyByName(Definition) ? usesOf(Link, Definition) : std::nullopt;
  if (!Its)
    return std::nullopt;
  Functions Callers(Its->Users);
  OuterCallers Others = CallerSearch(Link).find(Definition, Its->IsExported, Callers);
  return Others.AreUnread || Others.MayBeAny ? std::nullopt : std::optional(Callers);
}

} // namespace

std::optional<WritingCalls> findWritingCalls(Linker &Link, const ir::Variable *Defined) {
  llvm::SetVector<const ir::Function *> Reached(llvm::from_range, *Defined->Writers);
  auto AddWriters = [&](const ir::Variable *Other) {
    Reached.insert_range(*Other->Writers);
    // A run would take a stand-in for another variable, and one in a block lists no writers.
    return !Other->IsWritten ||
           (Other->IsAtFileScope && Link.identityOf(Other) == Link.identityOf(Defined));
  };
  if (!llvm::all_of(Reached, runsOnlyByName) ||
      (Defined->IsVisible && !Link.allDeclarations(Defined, AddWriters)))
    return std::nullopt;

  WritingCalls Found{.AreVisible = Defined->IsVisible};
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const ir::Function *Each = Reached[Next];
    if (Each && Each->IsMain)
      continue;
    std::optional<Functions> Callers = Next < MostFunctions ? callersOf(Link, Each) : std::nullopt;
    if (!Callers)
      return std::nullopt;
    Reached.insert_range(*Callers);
    Found.Names.insert(Each->Name);
    Found.AreVisible |= Each->IsVisible;
  }
  return Found;
}

bool mayRunBeforeMain(Linker &Link, const ir::Function *Definition) {
  llvm::SetVector<const ir::Function *> Reached;
  Reached.insert(Definition);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    std::optional<ir::Usage> Its =
        Next < MostFunctions ? usesOf(Link, Reached[Next]) : std::nullopt;
    if (!Its)
      return true;
    Reached.insert_range(Its->Users);
  }
  return Link.mayOthersStart(Definition);
}

bool mayBePointedTo(Linker &Link, const ir::Variable *Global) {
  if (Global->IsAddressTaken || !Global->IsVisible)
    return Global->IsAddressTaken;
  const ir::Variable *Defined = Link.definitionOf(Global);
  return Defined &&
         (Defined->IsAddressTaken || !Link.allDeclarations(Defined, [](const ir::Variable *Other) {
           return !Other->IsAddressTaken;
         }));
}

} // namespace launchlint
