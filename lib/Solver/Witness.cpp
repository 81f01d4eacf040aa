#include "Solver/Witness.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace launchlint {
namespace {

/// Trials times the size of the formula.
constexpr int64_t SearchBudget = 30000;
constexpr int64_t MinTrials = 12, MaxTrials = 600;

Number nearestToOne(Interval Range) { return std::clamp<Number>(1, Range.Least, Range.Most); }

/// The pieces of a range, in the order in which they are tried.
llvm::SmallVector<Interval, 3> piecesOf(Interval Range, bool ZeroFirst) {
  auto [Least, Most] = Range;
  // Zero is success, or an enum's first value; a conversion to `int` hides that from the ranges.
  if (Least == 0 && Most >= 1)
    return {{Number(!ZeroFirst), Number(!ZeroFirst)},
            {Number(ZeroFirst), Number(ZeroFirst)},
            {2, Most}};
  if (Least < 1 && Most >= 1)
    return {{1, Most}, {Least, 0}};
  if (Most < 1) {
    Number Middle = divideUp(Least + Most - 1, 2);
    return {{Most, Most}, {Middle, Most - 1}, {Least, Middle - 1}};
  }
  // Halving the digits first reaches everyday sizes in a few steps.
  Number Middle = Most > 4 * Least ? (Least * Most).floorSqrt() : divideDown(Least + Most, 2);
  return {{Least, Least}, {Least + 1, Middle}, {Middle + 1, Most}};
}

class Search {
public:
  Search(const Term *Condition, Overflow Policy)
      : Nodes(Condition), Policy(Policy),
        Trials(std::clamp(SearchBudget / Nodes.size(), MinTrials, MaxTrials)) {
    for (unsigned Position = 0; Position < Nodes.size(); ++Position)
      if (Nodes[Position].Of->Unknown)
        Symbols.push_back(Position);
  }

  std::optional<Witness> run() {
    Ranges Start(Nodes, Policy);
    if (!Start.require(Nodes.size() - 1, {1, 1}))
      return std::nullopt;
    int64_t Budget = Trials;
    std::optional<Witness> Found = explore(Start);
    if (Found || Trials >= 0)
      return Found;
    // An early wrong guess at a flag can use up every trial.
    Trials = Budget;
    ZeroFirst = true;
    Found = explore(Start);
    if (Found || Trials >= 0 || !putMultiplesLast())
      return Found;
    Trials = Budget;
    ZeroFirst = false;
    return explore(Start);
  }

private:
  /// A multiple is easy to find once its divisors are chosen. False if that is the order already.
  bool putMultiplesLast() {
    llvm::SmallPtrSet<const Term *, 4> Multiples;
    for (unsigned Position = 0; Position < Nodes.size(); ++Position)
      if (const Term *Part = Nodes[Position].Of;
          Part->Operation == Op::Rem && !Part->operand(1)->isConstant())
        Multiples.insert(stripConversions(Part->operand(0)));
    std::ranges::sort(Symbols, {}, [&](unsigned Position) {
      return std::pair(Multiples.contains(Nodes[Position].Of), Position);
    });
    return !llvm::is_sorted(Symbols);
  }

  /// Only whole numbers are tried for a float.
  Interval candidates(const Ranges &Known, unsigned Position) const {
    Interval Range = Known.at(Position);
    if (!Nodes[Position].Of->Type.Floating)
      return Range;
    Interval Whole = Interval{Range.Least.ceil(), Range.Most.floor()}.meet({-1e6, 1e6});
    return Whole.isEmpty() ? Interval{Range.Least, Range.Least} : Whole;
  }

  std::optional<Witness> replay(const Ranges &Known) const {
    auto ValueOf = [&](unsigned Position) { return nearestToOne(candidates(Known, Position)); };
    Computed Result = Nodes.evaluate(ValueOf).back();
    if (Result.Value == 0 || Result.Undefined || (Result.Overflowed && Policy == Overflow::Never))
      return std::nullopt;
    Witness Found;
    for (unsigned Position : Symbols)
      Found.Values[Nodes[Position].Of] = ValueOf(Position);
    return Found;
  }

  std::optional<Witness> explore(const Ranges &Known) {
    if (std::optional<Witness> Found = replay(Known))
      return Found;
    const auto *Open =
        llvm::find_if(Symbols, [&](unsigned S) { return !candidates(Known, S).isExact(); });
    if (Open == Symbols.end())
      return std::nullopt;
    for (Interval Piece : piecesOf(candidates(Known, *Open), ZeroFirst)) {
      if (Piece.isEmpty() || --Trials < 0)
        continue;
      Ranges Narrowed = Known;
      if (!Narrowed.require(*Open, Piece))
        continue;
      if (std::optional<Witness> Found = explore(Narrowed))
        return Found;
    }
    return std::nullopt;
  }

  Formula Nodes;
  Overflow Policy;
  int64_t Trials;
  bool ZeroFirst = false;
  llvm::SmallVector<unsigned> Symbols;
};

} // namespace

Number Witness::ofSymbol(const Term *Unknown) const {
  auto Found = Values.find(Unknown);
  if (Found != Values.end())
    return Found->second;
  if (const Enumerators *Named = Unknown->Unknown->Named)
    return Named->front().first;
  return nearestToOne({Unknown->Unknown->Least, Unknown->Unknown->Most});
}

Computed Witness::replay(const Term *Value) const {
  Formula Nodes(Value);
  return Nodes.evaluate([&](unsigned Position) { return ofSymbol(Nodes[Position].Of); }).back();
}

std::optional<Witness> searchWitness(const Term *Condition, Overflow Policy) {
  return Search(Condition, Policy).run();
}

} // namespace launchlint
