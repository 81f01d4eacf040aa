#include "Solver/Repair.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <random>

namespace launchlint {
namespace {

/// Changes times the size of the formula.
constexpr unsigned Budget = 400'000, MostChanges = 1200;

/// That a node should have a value.
struct Wish {
  unsigned At = 0;
  Number Value = 0;
};

/// A product or a quotient of two unknowns.
bool isHardToUndo(const Term *Part) {
  return (Part->Operation == Op::Mul || Part->Operation == Op::Div) &&
         llvm::none_of(Part->operands(), std::mem_fn(&Term::isConstant));
}

class Repair {
public:
  // NOLINTNEXTLINE(bugprone-random-generator-seed): every run must give the same answer.
  explicit Repair(const Term *Condition) : Nodes(Condition) {
    for (const Term *Each : conjuncts(Condition))
      Tests.push_back(Nodes.positionOf(Each));
  }

  std::optional<Witness> run(Overflow Policy) {
    auto IsUnsound = [&](const Computed &Result) {
      return Result.Undefined || (Result.Overflowed && Policy == Overflow::Never);
    };
    for (unsigned Left = std::min(Budget / Nodes.size(), MostChanges); Left > 0; --Left) {
      Now = Nodes.evaluate([&](unsigned At) { return Found.ofSymbol(Nodes[At].Of); });
      auto Failing = llvm::filter_to_vector(
          Tests, [&](unsigned At) { return Now[At].Value == 0 || IsUnsound(Now[At]); });
      if (Failing.empty())
        return Found;
      Wish Next{Failing[roll(Failing.size())], 1};
      bool IsBlind = IsUnsound(Now[Next.At]);
      while (Nodes[Next.At].Of->operand(0)) {
        IsBlind |= isHardToUndo(Nodes[Next.At].Of) && toss();
        Next = IsBlind ? strayFrom(Next.At) : passDown(Next);
      }
      if (const Term *Leaf = Nodes[Next.At].Of; Leaf->Unknown)
        Found.Values[Leaf] =
            std::clamp(Next.Value.round(), std::max(Leaf->Type.min(), Leaf->Unknown->Least),
                       std::min(Leaf->Type.max(), Leaf->Unknown->Most));
    }
    return std::nullopt;
  }

private:
  size_t roll(size_t Sides) { return (Dice() >> 8) % Sides; }
  bool toss() { return roll(2) != 0; }

  /// Any small value for any operand. That leads out of a state in which no wish helps, as where
  /// all rows of a matrix are equal and its determinant is a divisor.
  Wish strayFrom(unsigned At) {
    constexpr size_t SmallValues = 10;
    const auto &[Part, Operands] = Nodes[At];
    return {Operands[roll(Part->operands().size())], Number(roll(SmallValues))};
  }

  /// What one operand should be, for the node to come nearer to the wish.
  Wish passDown(Wish Given) {
    const auto &[Part, Operands] = Nodes[Given.At];
    if (!Part->operand(1))
      return {Operands[0], Part->Operation == Op::Not ? 1 - Given.Value : Given.Value};
    auto ValueOf = [&](unsigned Slot) { return Now[Operands[Slot]].Value; };
    if (Part->Operation == Op::Select) {
      unsigned Taken = ValueOf(0) != 0 ? 1 : 2, Other = 3 - Taken;
      // An arm that has the value now may lose it with the switch, as in `n == 4 ? x : n - 4`.
      bool OtherMayFit = ValueOf(Other) == Given.Value || !Part->operand(Other)->isConstant();
      bool Switches = Part->operand(Taken)->isConstant() || (OtherMayFit && toss());
      return Switches ? Wish{Operands[0], Number(Other == 1)} : Wish{Operands[Taken], Given.Value};
    }
    unsigned Slot = Part->operand(0)->isConstant() || (!Part->operand(1)->isConstant() && toss());
    Number Other = ValueOf(1 - Slot), Wanted = Given.Value;
    switch (Part->Operation) {
    case Op::And:
    case Op::Or:
      return {Operands[ValueOf(Slot) == Wanted ? 1 - Slot : Slot], Wanted};
    case Op::Equal:
      return {Operands[Slot], Wanted != 0 ? Other : Other == 0 || toss() ? Other + 1 : Other - 1};
    case Op::Less:
      return {Operands[Slot], Wanted == 0 ? Other : Slot == 0 ? Other - 1 : Other + 1};
    case Op::Add:
      return {Operands[Slot], Wanted - Other};
    case Op::Sub:
      return {Operands[Slot], Slot == 0 ? Wanted + Other : Other - Wanted};
    case Op::Mul:
      return {Operands[Slot], Other == 0 ? 1 : Wanted / Other};
    case Op::Div:
      return {Operands[Slot], Slot == 0 ? Wanted * Other : Other / std::max<Number>(Wanted, 1)};
    case Op::Rem:
      return {Operands[0], ValueOf(1) + Wanted};
    default:
      return {Operands[Slot], Wanted};
    }
  }

  Formula Nodes;
  /// The positions of the conditions that must all hold.
  llvm::SmallVector<unsigned> Tests;
  std::vector<Computed> Now;
  Witness Found;
  std::minstd_rand Dice;
};

} // namespace

std::optional<Witness> repairToWitness(const Term *Condition, Overflow Policy) {
  return Repair(Condition).run(Policy);
}

} // namespace launchlint
