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

/// Folds what the path's condition decides into its values. False if the condition cannot hold.
bool settle(TermPool &Terms, Path &Way, unsigned &Work) {
  llvm::SmallVector<const Term *> Roots(Way.Values.begin(), Way.Values.end());
  Roots.push_back(Way.Condition);
  Formula Nodes(Roots);
  Work += Nodes.size() * (Nodes.size() > MaxNodes ? 4 : 1);
  Ranges Known(Nodes, Overflow::Wraps);
  if (!Known.require(Way.Condition))
    return false;
  bool IsSettled =
      llvm::all_of(Way.Values, [&](const Term *Each) { return Known.of(Each).isExact(); });
  Ranges Sizes = IsSettled ? Known : Ranges(Nodes, Overflow::NoNegatives);
  if (!IsSettled && !Sizes.require(Way.Condition))
    Sizes = Known;
  std::vector<const Term *> Folded = Nodes.rewrite(Terms, [&](unsigned At) {
    return Known.at(At).isExact() ? Terms.constant(Known.at(At).Least, Nodes[At].Of->Type)
                                  : nullptr;
  });
  Way.Spans.clear();
  for (const Term *&Value : Way.Values) {
    // Leaving out negative numbers may narrow a range, but must not make a value look certain.
    Interval Span = Sizes.of(Value).isExact() ? Known.of(Value) : Sizes.of(Value);
    Value = Folded[Nodes.positionOf(Value)];
    Way.Spans.push_back(Value->isConstant() ? Interval{Value->Value, Value->Value} : Span);
  }
  return true;
}

/// A test for equality among alternatives, as `case 32: case 64:` leaves in a condition.
const Term *openAlternative(const Path &Way) {
  Formula Nodes(Way.Condition);
  Ranges Known(Nodes, Overflow::Wraps);
  Known.require(Way.Condition);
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

const Term *nextFork(const Path &Way) {
  if (allConstant(Way.Values))
    return nullptr;
  std::vector<const Term *> Parts = subterms(Way.Values);
  for (const Term *Part : llvm::reverse(Parts))
    if (Part->Operation == Op::Select)
      return Part->operand(0);
  return openAlternative(Way);
}

} // namespace

std::vector<Path> splitIntoPaths(TermPool &Terms, const Term *Condition,
                                 llvm::ArrayRef<const Term *> Values) {
  if (Condition->is(0))
    return {};
  Path Whole{Condition, llvm::SmallVector<const Term *, 4>(Values)};
  Whole.Relevant = Condition;
  if (allConstant(Values)) {
    for (const Term *Value : Values)
      Whole.Spans.push_back({Value->Value, Value->Value});
    return {Whole};
  }

  std::vector<Path> Done;
  std::deque<Path> Open{Whole};
  for (unsigned Forks = 0, Work = 0; !Open.empty(); Open.pop_front()) {
    Path &Way = Open.front();
    unsigned Before = Work;
    if (!settle(Terms, Way, Work))
      continue;
    const Term *Fork = Forks < MaxForks && Work + Open.size() * (Work - Before) < MaxWork
                           ? nextFork(Way)
                           : nullptr;
    if (!Fork) {
      Way.Relevant = Way.Condition;
      Done.push_back(std::move(Way));
      continue;
    }
    ++Forks;
    for (const Term *Taken : {Fork, Terms.negate(Fork)})
      Open.push_back({Terms.both(Way.Condition, Taken),
                      Way.Values,
                      {},
                      Way.ForksOnOpaque || Fork->dependsOnOpaque(),
                      Way.CountsLoop || Fork->Operation == Op::LoopEnds});
  }
  return Done;
}

} // namespace launchlint
