#include "Judge/ForAll.h"

namespace launchlint {

bool ForAll::isUnruly(const Term *Part) {
  if (Unruly.empty() || Part->Origins == 0 || Trusted.contains(Part))
    return false;
  if (Part->Unknown)
    return Unruly.contains(Part);
  if (auto Known = Tainted.find(Part); Known != Tainted.end())
    return Known->second;
  bool Is = llvm::any_of(Part->operands(), [&](const Term *Each) { return isUnruly(Each); });
  return Tainted[Part] = Is;
}

/// True only where the condition is sure to come out as wanted.
const Term *ForAll::atWorst(const Term *Condition, bool Wanted) {
  const Term *Same = Wanted ? Condition : Terms.negate(Condition);
  if (!isUnruly(Condition))
    return Same;
  if (const Term *Known = Worst.lookup({Condition, Wanted}))
    return Known;
  auto Operand = [&](unsigned At, bool As) { return atWorst(Condition->operand(At), As); };
  const Term *Result = nullptr;
  switch (Condition->Operation) {
  case Op::Not:
  case Op::LoopEnds:
    Result = Operand(0, Wanted != (Condition->Operation == Op::Not));
    break;
  case Op::And:
  case Op::Or: {
    const Term *Left = Operand(0, Wanted);
    Result = Terms.binary((Condition->Operation == Op::And) == Wanted ? Op::And : Op::Or, Left,
                          Operand(1, Wanted));
    break;
  }
  case Op::Select: {
    const Term *If = Operand(0, true), *Unless = Operand(0, false);
    const Term *Then = Terms.both(If, Operand(1, Wanted));
    Result = Terms.either(Then, Terms.both(Unless, Operand(2, Wanted)));
    break;
  }
  default:
    Result = Terms.truth(!Solve.isPossible(Terms.negate(Same)));
  }
  return Worst[{Condition, Wanted}] = Result;
}

bool ForAll::replays(const Term *Condition, const Witness &Example) {
  Formula Nodes(Condition);
  std::vector<Computed> Values =
      Nodes.evaluate([&](unsigned At) { return Example.ofSymbol(Nodes[At].Of); });
  auto Fix = [&](unsigned At) {
    return isUnruly(Nodes[At].Of) ? nullptr : Terms.constant(Values[At].Value, Nodes[At].Of->Type);
  };
  return byCases(Nodes.rewrite(Terms, Fix).back())->is(1);
}

/// The outermost branch that picks an unruly value, or else the innermost unruly comparison.
const Term *ForAll::nextCase(const Term *Condition) {
  const Term *Atom = nullptr;
  std::vector<const Term *> Parts = subterms(Condition);
  for (const Term *Part : llvm::reverse(Parts)) {
    if (Part->Type != BoolType && Part->Operation == Op::Select && isUnruly(Part))
      return Part->operand(0);
    if (Part->Type == BoolType && isUnruly(Part))
      Atom = Part;
  }
  return Atom;
}

const Term *ForAll::split(const Term *Condition, const Term *Given) {
  if (!isUnruly(Condition))
    return Condition;
  if (Condition->Operation == Op::And) {
    const Term *Left = split(Condition->operand(0), Given);
    return Left->is(0) ? Left : Terms.both(Left, split(Condition->operand(1), Given));
  }
  if (Budget <= 0)
    return roughly(Condition);
  Formula Nodes(Condition);
  Budget -= Nodes.size() + Given->Depth;
  const Term *Case = nextCase(Condition);
  bool IsUnruly = isUnruly(Case);
  auto If = [&](bool Outcome) {
    const Term *Then = IsUnruly ? Terms.both(Given, Outcome ? Case : Terms.negate(Case)) : Given;
    if (!Solve.isPossible(Then) || Then->is(0))
      return Terms.truth(true);
    auto Fill = [&](unsigned At) { return Nodes[At].Of == Case ? Terms.truth(Outcome) : nullptr; };
    return split(Nodes.rewrite(Terms, Fill).back(), Then);
  };
  const Term *IfTrue = If(true);
  if (!IsUnruly)
    return Terms.select(Case, IfTrue, If(false));
  return IfTrue->is(0) ? IfTrue : Terms.both(IfTrue, If(false));
}

} // namespace launchlint
