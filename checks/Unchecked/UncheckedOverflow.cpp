#include "Common/Examples.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// What an operation would give if its type were wide enough; null if it cannot overflow in
/// practice.
const Term *exactResultOf(TermPool &Terms, const Term *Part) {
  if (Part->Type.Floating || Part->Type.Bits != 32)
    return nullptr;
  auto Wide = [&](unsigned Operand) { return Terms.convert(Part->operand(Operand), WideType); };
  if (Part->Operation == Op::Add || Part->Operation == Op::Mul)
    return Terms.binary(Part->Operation, Wide(0), Wide(1));
  if (Part->Operation != Op::Convert || Part->operand(0)->Type.Floating ||
      Part->operand(0)->Type.Bits != 64)
    return nullptr;
  // A tensor may have that many elements, but hardly along one axis.
  const Symbol *Input = Part->operand(0)->Unknown;
  return Input && Input->Axis ? nullptr : Wide(0);
}

/// `if (n <= 0) return;` comes too late for a product that has overflowed.
const Term *withoutSignTest(TermPool &Terms, const Term *Condition, const Term *Product) {
  auto IsSign = [](const Term *Each) { return Each->is(0) || Each->is(1); };
  const Term *Kept = Terms.truth(true);
  for (const Term *Test : conjuncts(Condition)) {
    llvm::ArrayRef<const Term *> Compared =
        (Test->Operation == Op::Not ? Test->operand(0) : Test)->operands();
    if (Product->Operation != Op::Mul || !llvm::is_contained(Compared, Product) ||
        llvm::none_of(Compared, IsSign))
      Kept = Terms.both(Kept, Test);
  }
  return Kept;
}

bool checkPath(CheckContext &Context, const Launch &Call, const Path &Way, unsigned D) {
  // A 64-bit input beyond this is more elements than any memory holds.
  constexpr Number LargestCount = Number(int64_t(1) << 44);
  TermPool &Terms = Context.terms();
  for (const Term *Part : subterms(Way.Values)) {
    const Term *Exact = exactResultOf(Terms, Part);
    if (!Exact)
      continue;
    const Term *Goal = Terms.both(withoutSignTest(Terms, Way.Condition, Part),
                                  Terms.above(Exact, Part->Type.max()));
    for (const Term *Input : symbolsIn(Exact))
      Goal = Terms.both(Goal, Terms.negate(Terms.above(Input, LargestCount)));
    // The tests on the way may be made on the narrowed count.
    bool Narrows = Part->Operation == Op::Convert;
    Claim Claimed{{Call.Grid.Dim[D]}, Goal, {Exact}, Overflow::Never};
    std::optional<Proof> Proven = Context.prove(Call, Claimed);
    if (!Proven && Narrows && Part->operand(0)->Unknown) {
      Claimed.Policy = Overflow::Wraps;
      Proven = Context.prove(Call, Claimed);
    }
    if (!Proven)
      continue;
    Context
        .report(Level::Warning, Call, Call.Grid.Where,
                formatv("{0}{1} {2} {3}, which does not fit in 32 bits{4}",
                        withInputs(Context, Claimed, *Proven), dimensionName("grid", D),
                        Narrows ? "is narrowed from" : "is computed through",
                        toText(Proven->Inputs.valueOf(Exact)),
                        Part->Type.Signed ? " with a sign" : ""))
        .proven(Claimed, *Proven)
        .note(Call.Grid.SetAt[D] ? Call.Grid.SetAt[D] : Call.Where,
              Narrows ? "cap the count before it is narrowed, and let the kernel loop"
                      : "compute it in 64 bits, or as n / size + (n % size != 0)");
    return true;
  }
  return false;
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  for (unsigned D = 0; D < 3; ++D)
    for (const Path &Way : Context.paths(Call, Call.Grid.Dim[D]))
      if (checkPath(Context, Call, Way, D))
        return;
}

} // namespace

const Check check::UncheckedOverflow{
    .OnByDefault = false, .OnLaunch = onLaunch, .ReadsLimits = false};

} // namespace launchlint
