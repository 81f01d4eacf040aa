#include "Solver/PathSplit.h"
#include "Solver/Ranges.h"
#include "llvm/ADT/STLExtras.h"

namespace launchlint {
namespace {

constexpr unsigned MaxForks = 64;
/// Forks times the size of the formula.
constexpr unsigned MaxWork = 8000;
/// Larger formulas take more rounds to settle, and count for more.
constexpr unsigned MaxNodes = 600;

bool allConstant(llvm::ArrayRef<const Term *> Values) {
  return llvm::all_of(Values, [](const Term *Value) { return Value->isConstant(); });
}

Formula formulaOf(llvm::ArrayRef<const Term *> Values, const Term *Condition) {
  llvm::SmallVector<const Term *> Roots(Values);
  Roots.push_back(Condition);
  return Formula(Roots);
}

/// Makes constants of what the path's condition decides in its values.
void fold(TermPool &Terms, Path &Way, const Ranges &Known) {
  Formula Nodes(Way.Values);
  std::vector<const Term *> Folded = Nodes.rewrite(Terms, [&](unsigned At) {
    Interval Range = Known.of(Nodes[At].Of);
    return Range.isExact() ? Terms.constant(Range.Least, Nodes[At].Of->Type) : nullptr;
  });
  Way.Unfolded = Way.Values;
  for (const Term *&Value : Way.Values)
    Value = Folded[Nodes.positionOf(Value)];
}

/// A test for equality among alternatives, as `case 32: case 64:` leaves in a condition.
const Term *openAlternative(const Path &Way, const Ranges &Known) {
  for (const Term *Part : conjuncts(Way.Condition)) {
    bool Offers = Part->Operation == Op::Or ||
                  (Part->Operation == Op::Not && Part->operand(0)->Operation == Op::And);
    if (!Offers)
      continue;
    for (const Term *Test : subterms(Part))
      if (Test->Operation == Op::Equal && !Known.of(Test).isExact() &&
          Test->operand(1)->isConstant() && Test->operand(0)->Operation != Op::Rem &&
          shareSymbols(Test, Way.Values))
        return Test;
  }
  return nullptr;
}

const Term *nextFork(const Path &Way, const Ranges &Known) {
  if (allConstant(Way.Values))
    return nullptr;
  std::vector<const Term *> Parts = subterms(Way.Values);
  for (const Term *Part : llvm::reverse(Parts))
    if (Part->Operation == Op::Select)
      return Part->operand(0);
  return openAlternative(Way, Known);
}

} // namespace

Spans spansOnPath(const Path &Way) {
  Spans Found;
  for (const Term *Value : Way.Values)
    Found.push_back({Value->Value, Value->Value});
  if (allConstant(Way.Values))
    return Found;
  Formula Nodes = formulaOf(Way.Unfolded, Way.Relevant);
  Ranges Sizes(Nodes, Overflow::NoNegatives);
  bool HasSizes = Sizes.require(Way.Relevant);
  std::optional<Ranges> Wrapping;
  for (auto [Span, Value, Tested] : llvm::zip(Found, Way.Values, Way.Unfolded)) {
    if (Value->isConstant())
      continue;
    Span = Sizes.of(Tested);
    // Leaving out negative numbers may narrow a range, but must not make a value look certain.
    if (HasSizes && !Span.isExact())
      continue;
    if (!Wrapping)
      Wrapping.emplace(Nodes, Overflow::Wraps).require(Way.Relevant);
    Span = Wrapping->of(Tested);
  }
  return Found;
}

std::vector<Path> splitIntoPaths(TermPool &Terms, const Term *Condition,
                                 llvm::ArrayRef<const Term *> Values) {
  if (Condition->is(0))
    return {};
  Path Whole{Condition, llvm::SmallVector<const Term *, 4>(Values)};
  Whole.Relevant = Condition;
  Whole.Unfolded = Whole.Values;
  if (allConstant(Values))
    return {Whole};

  std::vector<Path> Done;
  std::deque<Path> Open{Whole};
  for (unsigned Forks = 0, Work = 0; !Open.empty(); Open.pop_front()) {
    Path &Way = Open.front();
    Formula Nodes = formulaOf(Way.Values, Way.Condition);
    unsigned Cost = Nodes.size() * (Nodes.size() > MaxNodes ? 4 : 1);
    Work += Cost;
    Ranges Known(Nodes, Overflow::Wraps);
    if (!Known.require(Way.Condition))
      continue;
    fold(Terms, Way, Known);
    const Term *Fork =
        Forks < MaxForks && Work + Open.size() * Cost < MaxWork ? nextFork(Way, Known) : nullptr;
    if (!Fork) {
      Way.Relevant = Way.Condition;
      Done.push_back(std::move(Way));
      continue;
    }
    ++Forks;
    for (const Term *Taken : {Fork, Terms.negate(Fork)})
      Open.push_back({Terms.both(Way.Condition, Taken), Way.Values,
                      Way.ForksOnOpaque || Fork->dependsOnOpaque(),
                      Way.CountsLoop || Fork->Operation == Op::LoopEnds});
  }
  return Done;
}

} // namespace launchlint
