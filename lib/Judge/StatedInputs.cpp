#include "Judge/StatedInputs.h"
#include "Judge/Inputs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace launchlint {
namespace {

/// An input of that name, or else the variables of that name: one that starts as an input may be
/// changed on the way.
llvm::SmallVector<const Term *, 2> valuesNamed(const StatedInput &Range, const Launch &Call,
                                               llvm::ArrayRef<const Term *> Inputs) {
  llvm::SmallVector<const Term *, 2> Found;
  bool IsEverywhere = Range.Function.empty();
  if (!IsEverywhere && !llvm::is_contained(Call.Functions, Range.Function))
    return Found;
  for (const Term *Input : Inputs)
    if (llvm::StringRef Name = Input->Unknown->Name;
        Name == Range.Name || memberNameOf(Name) == Range.Name)
      Found.push_back(Input);
  if (Found.empty())
    for (const NamedValue &Each : Call.Names)
      if (Each.Name == Range.Name && (IsEverywhere || Each.Function == Range.Function) &&
          !Each.Value->Type.Floating)
        Found.push_back(Each.Value);
  return Found;
}

} // namespace

llvm::StringRef memberNameOf(llvm::StringRef Name) {
  size_t Last = Name.find_last_of(".>");
  llvm::StringRef Member = Last == llvm::StringRef::npos ? Name : Name.substr(Last + 1);
  return llvm::all_of(Member, [](char C) { return llvm::isAlnum(C) || C == '_'; }) ? Member : Name;
}

std::vector<std::pair<const Term *, const StatedInput *>>
statedValuesOf(const Launch &Call, llvm::ArrayRef<StatedInput> Stated) {
  std::vector<std::pair<const Term *, const StatedInput *>> Found;
  if (Stated.empty())
    return Found;
  llvm::SmallVector<const Term *> Roots{Call.Reached, Call.Shared};
  llvm::append_range(Roots, llvm::concat<const Term *const>(Call.Grid.Dim, Call.Block.Dim));
  std::vector<const Term *> Inputs = symbolsIn(Roots);
  llvm::erase_if(Inputs, std::not_fn(isCount));
  // A function's own range replaces the one for all functions.
  for (bool IsOwn : {true, false}) {
    size_t Own = Found.size();
    for (const StatedInput &Range : Stated)
      if (Range.Function.empty() != IsOwn)
        for (const Term *Value : valuesNamed(Range, Call, Inputs))
          if (!llvm::is_contained(llvm::make_first_range(llvm::ArrayRef(Found).take_front(Own)),
                                  Value))
            Found.emplace_back(Value, &Range);
  }
  return Found;
}

void applyStatedInputs(UnitFacts &Facts, llvm::ArrayRef<StatedInput> Stated) {
  TermPool &Terms = Facts.Terms;
  for (Launch &Call : llvm::concat<Launch>(Facts.Host.Launches, Facts.Host.ForAnyCaller)) {
    const Term *Within = Terms.truth(true);
    for (auto [Value, Range] : statedValuesOf(Call, Stated)) {
      if (Range->Least)
        Within = Terms.both(Within, Terms.above(Value, Number(*Range->Least) - 1));
      if (Range->Most)
        Within = Terms.both(Within, Terms.negate(Terms.above(Value, *Range->Most)));
    }
    Call.Reached = Terms.both(Within, Call.Reached);
  }
}

} // namespace launchlint
