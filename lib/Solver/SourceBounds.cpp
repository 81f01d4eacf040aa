#include "Solver/SourceBounds.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

namespace launchlint {
namespace {

bool isTypeMaximum(const Term *Value) {
  if (!Value->isConstant())
    return false;
  return Value->Value >= LongType.max() - 1 ||
         llvm::any_of(std::array{IntType, UnsignedType}, [&](NumberType Type) {
           return Interval{Type.max() - 1, Type.max() + 1}.contains(Value->Value);
         });
}

/// `a < b / 16` seems to bound `a`, but only through the maximum of `b`'s type.
bool comparesTwoUnknowns(const Term *Part) {
  return (Part->Operation == Op::Less || Part->Operation == Op::Equal) &&
         llvm::none_of(Part->operands(), [](const Term *Each) { return Each->isConstant(); });
}

const Term *boundingTests(TermPool &Terms, const Term *Condition) {
  Formula Nodes(Condition);
  llvm::BitVector Misleads(Nodes.size());
  for (unsigned At = 0; At < Nodes.size(); ++At)
    Misleads[At] = isTypeMaximum(Nodes[At].Of) || comparesTwoUnknowns(Nodes[At].Of) ||
                   llvm::any_of(Nodes[At].Operands, [&](unsigned In) { return Misleads.test(In); });
  const Term *Kept = Terms.truth(true);
  for (const Term *Part : conjuncts(Condition))
    if (!Misleads[Nodes.positionOf(Part)])
      Kept = Terms.both(Kept, Part);
  return Kept;
}

struct Held {
  bool Below = false, Above = false;

  Held operator&(Held Other) const { return {Below && Other.Below, Above && Other.Above}; }
  Held flipped() const { return {Above, Below}; }
};

/// Works out from the operands upwards which ends of each node the source holds. With a witness
/// it follows the operand that decides there, and is stricter about what counts as a clamp.
class Analysis {
public:
  Analysis(const Term *Condition, const Term *Value, const Witness *Example)
      : Nodes({Condition, Value}), Known(Nodes, Overflow::Wraps), Ends(Nodes.size()) {
    if (!Known.require(Condition))
      return;
    if (Example)
      Replayed = Nodes.evaluate([&](unsigned At) { return Example->ofSymbol(Nodes[At].Of); });
    for (unsigned At = 0; At < Nodes.size(); ++At) {
      Ends[At] = fromOperands(At);
      Ends[At].Above |= Known.isHeldAbove(At) && Known.at(At).Most < IntType.max() / 2;
      Ends[At].Below |= Known.isHeldBelow(At) &&
                        Known.at(At).Least > 2; // `n > 1` only rules out a trivial input.
    }
  }

  Held of(const Term *Value) const { return Ends[Nodes.positionOf(Value)]; }

private:
  bool isStrict() const { return !Replayed.empty(); }

  Held fromOperands(unsigned At) const {
    const auto &[Part, Operands] = Nodes[At];
    if (Part->isConstant() || Part->Type == BoolType)
      return {true, !isTypeMaximum(Part)};
    if (Part->Unknown)
      return {false, !isStrict() && Part->Unknown->Origin == Symbol::Device};
    Held Left = Ends[Operands[0]], Right = Ends[Operands[1]];
    if (!Part->operand(1))
      return Part->Operation == Op::CountLeadingZeros ? Left.flipped() : Left;
    auto Decides = [&](unsigned Slot) {
      return isStrict() && Replayed[Operands[Slot]].Value == Replayed[At].Value;
    };
    switch (Part->Operation) {
    case Op::Select:
      if (Interval Test = Known.at(Operands[0]); Test.isExact())
        return Test.Least != 0 ? Right : Ends[Operands[2]];
      // A loop that doubles a number gives constants all the way up to where it overflows.
      return Right & Ends[Operands[2]] & Held{true, Known.at(At).Most < IntType.max() / 4};
    case Op::Min:
      return {(Decides(0) && Left.Below) || (Decides(1) && Right.Below), Left.Above || Right.Above};
    case Op::Sub:
    case Op::Div:
    case Op::Shr:
      return isStrict() ? Left & Right.flipped() : Left;
    case Op::Rem:
      return {false, Left.Above || (!isStrict() && Right.Above)};
    case Op::BitAnd:
      // A mask that is all ones at the top rounds; it does not clamp.
      return {false, Left.Above || (!isStrict() && Right.Above &&
                                    Known.at(Operands[1]).within({0, IntType.max() / 2}))};
    default:
      return Left & Right;
    }
  }

  Formula Nodes;
  Ranges Known;
  std::vector<Computed> Replayed;
  std::vector<Held> Ends;
};

} // namespace

bool isBoundedBySource(TermPool &Terms, const Term *Condition, const Term *Value) {
  return Analysis(boundingTests(Terms, Condition), Value, nullptr).of(Value).Above;
}

bool isAdmittedBySource(TermPool &Terms, const Term *Condition, const Term *Value, Side Failing,
                        const Witness &Example) {
  Held Ends = Analysis(boundingTests(Terms, Condition), Value, &Example).of(Value);
  return Failing == Side::Above ? Ends.Above : Ends.Below;
}

} // namespace launchlint
