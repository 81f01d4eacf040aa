#include "Common/Placeholder.h"
#include "Solver/Ranges.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"

namespace launchlint {
namespace {

std::optional<Number> pinnedValue(const Term *Unknown, const Term *Condition) {
  Formula Nodes({Condition, Unknown});
  Ranges Known(Nodes, Overflow::Wraps);
  return Known.require(Condition) && Known.of(Unknown).isExact()
             ? std::optional(Known.of(Unknown).Least)
             : std::nullopt;
}

/// Whether a branch gave a -1 shortly before. The size's own term may have folded it away.
bool comesFromMinusOne(const CheckContext &Context, const Launch &Call, const Term *Size,
                       const Path &Way) {
  constexpr size_t MostSteps = 32;
  llvm::SmallSetVector<const Lineage *, MostSteps> Steps;
  for (const SizeOrigin &Origin : Call.Origins)
    if (Origin.Size == Size)
      Steps.insert(Origin.From);
  for (size_t Next = 0; Next < std::min(Steps.size(), MostSteps); ++Next)
    if (const Lineage *Step = Steps[Next]) {
      if (Step->Value && Step->Value->Operation == Op::Select &&
          pinnedValue(Context.Solve.onTarget(Step->Value, Context.On), Way.Relevant) == -1)
        return true;
      Steps.insert_range(std::array{Step->Left, Step->Right});
    }
  return false;
}

} // namespace

bool isPlaceholder(const CheckContext &Context, const Launch &Call,
                   llvm::ArrayRef<const Term *> Values, const Path &Way) {
  // A number that is computed from sizes which the code lists, as in `case 16:`, marks nothing.
  auto IsListed = [&](const Term *Part) {
    return Part->Operation != Op::Select && (!Part->Unknown || pinnedValue(Part, Way.Relevant) > 0);
  };
  return llvm::any_of(llvm::seq(Values.size()), [&](size_t At) {
    const Term *Left = Way.Values[At];
    auto Differs = [&](const Path &Other) { return Other.Values[At] != Left; };
    bool IsNegative = Left->isConstant() && Left->Value > Left->Type.max() / 2;
    if ((!Left->is(0) && !IsNegative) || llvm::none_of(Context.paths(Call, Values), Differs))
      return false;
    return Left->is(0) || Left->is(Left->Type.max())
               ? !llvm::all_of(subterms(Values[At]), IsListed)
               : comesFromMinusOne(Context, Call, Values[At], Way);
  });
}

} // namespace launchlint
