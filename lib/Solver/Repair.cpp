#include "Solver/Repair.h"
#include <random>

namespace launchlint {
namespace {

/// Changes times the size of the formula.
constexpr unsigned Budget = 400'000, MostChanges = 400;

/// That a node should have a value.
struct Wish {
  unsigned At = 0;
  Number Value = 0;
};

class Repair {
public:
  // NOLINTNEXTLINE(bugprone-random-generator-seed): every run must give the same answer.
  explicit Repair(const Term *Condition) : Nodes(Condition) {}

  std::optional<Witness> run(Overflow Policy) {
    for (unsigned Left = std::min(Budget / Nodes.size(), MostChanges); Left > 0; --Left) {
      Now = Nodes.evaluate([&](unsigned At) { return Found.ofSymbol(Nodes[At].Of); });
      if (const Computed &Result = Now.back(); Result.Value != 0) {
        bool IsSound = !Result.Undefined && !(Result.Overflowed && Policy == Overflow::Never);
        return IsSound ? std::optional(Found) : std::nullopt;
      }
      Wish Next{Nodes.size() - 1, 1};
      while (Nodes[Next.At].Of->operand(0))
        Next = passDown(Next);
      if (const Term *Leaf = Nodes[Next.At].Of; Leaf->Unknown)
        Found.Values[Leaf] =
            std::clamp(Next.Value.round(), std::max(Leaf->Type.min(), Leaf->Unknown->Least),
                       std::min(Leaf->Type.max(), Leaf->Unknown->Most));
    }
    return std::nullopt;
  }

private:
  bool toss() { return (Dice() >> 8) % 2 != 0; }

  /// What one operand should be, for the node to come nearer to the wish.
  Wish passDown(Wish Given) {
    const auto &[Part, Operands] = Nodes[Given.At];
    if (!Part->operand(1))
      return {Operands[0], Part->Operation == Op::Not ? 1 - Given.Value : Given.Value};
    auto ValueOf = [&](unsigned Slot) { return Now[Operands[Slot]].Value; };
    if (Part->Operation == Op::Select) {
      unsigned Taken = ValueOf(0) != 0 ? 1 : 2, Other = 3 - Taken;
      bool Switches = Part->operand(Taken)->isConstant() || ValueOf(Other) == Given.Value ||
                      (!Part->operand(Other)->isConstant() && toss());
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
  std::vector<Computed> Now;
  Witness Found;
  std::minstd_rand Dice;
};

} // namespace

std::optional<Witness> repairToWitness(const Term *Condition, Overflow Policy) {
  return Repair(Condition).run(Policy);
}

} // namespace launchlint
