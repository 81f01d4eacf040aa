#include "Solver/LaunchCases.h"
#include "Solver/Solver.h"
#include <set>

namespace launchlint {
namespace {

/// A dimension with no more values than this is tried value by value.
constexpr Number MaxEnumerated = 1024;

Amount amountOf(Solver &Solve, const Path &Way, unsigned Index) {
  Interval Span = Solve.spansOf(Way)[Index];
  if (Span.isExact() || (Span.Most < Way.Values[Index]->Type.max() &&
                         Solve.isBounded(Way.Relevant, Way.Values[Index])))
    return Span;
  return std::nullopt;
}

Amount productOf(const std::array<Amount, 3> &Factors) {
  Interval Product{1, 1};
  for (const Amount &Factor : Factors) {
    if (!Factor)
      return std::nullopt;
    Product = {Product.Least * Factor->Least, Product.Most * Factor->Most};
  }
  return Product;
}

/// How much is asked about a block's threads: their range, or only whether that is one number.
enum class Detail : uint8_t { Range, Exactness };

/// Multiplying ranges would make `(w, 128 / w)` as large as 128 x 128.
Interval correlatedThreads(Solver &Solve, const Path &Way, Interval Loose, Detail Wanted) {
  TermPool &Terms = Solve.terms();
  Interval Width = Solve.spansOf(Way)[0];
  llvm::ArrayRef<const Term *> Block = llvm::ArrayRef(Way.Values).take_front(3);
  if (!shareSymbols(Block[0], Block.drop_front()) || Width.Most > MaxEnumerated)
    return Loose;
  const Term *Threads = Terms.product(Block);
  Formula Nodes({Way.Relevant, Threads});
  Ranges Known(Nodes, Overflow::NoNegatives);
  Known.require(Way.Relevant);
  Interval Tight{Loose.Most, Loose.Least};
  for (int X = int(Width.Least); X <= Width.Most; ++X) {
    Ranges Pinned = Known;
    if (X > 0 &&
        Pinned.require(Nodes.positionOf(Terms.convert(Block[0], WideType)), {Number(X), Number(X)}))
      Tight = Tight.join(Pinned.of(Threads));
    if (Interval SoFar = Tight.meet(Loose); Wanted == Detail::Exactness && SoFar.Least < SoFar.Most)
      return Loose;
  }
  return Tight.meet(Loose).isEmpty() ? Loose : Tight.meet(Loose);
}

/// The first three values of the path are the block.
LaunchCase blockCase(Solver &Solve, const Path &Way, Detail Wanted) {
  LaunchCase Case{Way.Condition};
  for (unsigned D = 0; D < 3; ++D)
    Case.Block[D] = amountOf(Solve, Way, D);
  Case.Threads = productOf(Case.Block);
  if (Case.Threads && !Case.Threads->isExact())
    Case.Threads = correlatedThreads(Solve, Way, *Case.Threads, Wanted);
  Case.Reason = reasonFor(llvm::ArrayRef(Way.Values).take_front(3));
  return Case;
}

} // namespace

std::string reasonFor(llvm::ArrayRef<const Term *> Values) {
  std::vector<const Term *> Symbols = symbolsIn(Values);
  if (Symbols.empty())
    return "";
  const Symbol &First = *Symbols.front()->Unknown;
  return (First.Origin == Symbol::Device ? First.Name : "'" + First.Name + "'") + " " +
         First.Reason;
}

std::vector<LaunchCase> casesOf(Solver &Solve, const Launch &Call, const Target &On) {
  const auto &[X, Y, Z] = Call.Grid.Dim;
  std::vector<LaunchCase> Cases;
  if (!Solve.isPossible(Solve.onTarget(Call.Reached, On)) && !Call.IsDormant)
    return Cases;
  // The block is split first, so that branches in the grid cannot use up its budget.
  for (const Path &BlockWay : Solve.paths(Call.Reached, Call.Block.Dim, On)) {
    LaunchCase Case = blockCase(Solve, BlockWay, Detail::Range);
    for (const Path &Way : Solve.paths(BlockWay.Condition, {X, Y, Z, Call.Shared}, On)) {
      Case.Condition = Way.Condition;
      for (unsigned D = 0; D < 3; ++D)
        Case.Grid[D] = amountOf(Solve, Way, D);
      Case.Blocks = productOf(Case.Grid);
      Case.Shared = amountOf(Solve, Way, 3);
      auto IsSame = [&](const LaunchCase &Other) {
        return Other.Block == Case.Block && Other.Grid == Case.Grid && Other.Shared == Case.Shared;
      };
      if (llvm::none_of(Cases, IsSame))
        Cases.push_back(Case);
    }
  }
  return Cases;
}

std::optional<int64_t> settingAt(const UnitFacts &Facts, const Launch &Call, Setting What) {
  std::set<const Term *> Values;
  if (auto Last = Call.Settings.find(What); Last != Call.Settings.end())
    Values.insert(Last->second.Value);
  else
    for (const SettingCall &Set : Facts.Host.Settings)
      if (Set.What == What && !Call.KernelKey.empty() && Set.KernelKey == Call.KernelKey)
        Values.insert(Set.Value);
  const Term *Only = Values.size() == 1 ? *Values.begin() : nullptr;
  return Only && Only->isConstant() ? std::optional(int64_t(Only->Value)) : std::nullopt;
}

Knowledge knowledgeOf(Solver &Solve, const Launch &Call, const Target &On) {
  Knowledge Worst = Knowledge::Known;
  for (const Path &Way : Solve.paths(Call.Reached, Call.Block.Dim, On)) {
    Amount Threads = blockCase(Solve, Way, Detail::Exactness).Threads;
    if (!Threads)
      return Knowledge::Unknown;
    if (!Threads->isExact())
      Worst = Knowledge::Bounded;
  }
  return Worst;
}

} // namespace launchlint
