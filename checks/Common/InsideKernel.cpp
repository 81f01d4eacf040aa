#include "Common/InsideKernel.h"
#include "Judge/Inputs.h"
#include "Model/Names.h"

namespace launchlint {
namespace {

bool isQuotient(const Term *Size) {
  return llvm::any_of(subterms(Size), [](const Term *Part) {
    return Part->Operation == Op::Div || Part->Operation == Op::Shr;
  });
}

/// The sizes at which an overrun must show, so that it does not come from an unstated precondition.
llvm::SmallVector<Number, 3> samplesOf(const Term *Input, const Launch &Call, const Term *Reached) {
  if (shareSymbols(Input, Call.Block.Dim[1]))
    return {16, 32};
  if (shareSymbols(Input, Call.Block.Dim[0]))
    return {256, 1024};
  // A kernel that tests its thread's index against the input states the precondition itself,
  // but for the input being a multiple of what the launch divides it by.
  if (llvm::any_of(conjuncts(Reached), [&](const Term *Test) {
        return shareSymbols(Test, Input) && !Test->dependsOn(Symbol::BlockIndex) &&
               Test->dependsOn(Symbol::ThreadIndex);
      }))
    return isQuotient(Call.Shared) ? llvm::SmallVector<Number, 3>{4096}
                                   : llvm::SmallVector<Number, 3>{32, 64};
  return {262144, 1024, 64};
}

bool isIndex(const Term *Unknown) {
  return Unknown->Unknown->Origin == Symbol::ThreadIndex ||
         Unknown->Unknown->Origin == Symbol::BlockIndex;
}

/// `0 < n / 16`, as the first test of a loop over tiles is.
bool entersLoop(const Term *Test) {
  return Test->Operation == Op::Less && Test->operand(0)->is(0) &&
         llvm::none_of(symbolsIn(Test), isIndex);
}

/// Which of a kernel's tests on opaque values some thread is taken to pass.
enum class Leeway : uint8_t { None, OnBlockIndex, OnAnyIndex };

/// Only a size that was forgotten gives any. What makes it 0 on one path, or a bound that the
/// kernel works out, may well be the count of what is to be stored.
Leeway leewayOf(const Launch &Call, const SharedAccess &Access,
                llvm::ArrayRef<const Term *> Sizes) {
  if (!llvm::all_of(Sizes, std::mem_fn(&Term::isConstant)))
    return Leeway::None;
  return Access.Reached->dependsOnOpaque() || Call.Reached->dependsOnOpaque() ? Leeway::OnBlockIndex
                                                                              : Leeway::OnAnyIndex;
}

/// The tests in a kernel that are about the launch alone. The others must be of a kind that some
/// threads pass: a test on the global index, the entry to a loop, or with no bytes at all, any test
/// of inputs.
const Term *provablePart(TermPool &Terms, const Term *Reached, const Term *End, const Term *Input,
                         bool HasNoBytes, Leeway Given) {
  const Term *Kept = Terms.truth(true);
  for (const Term *Test : conjuncts(Reached)) {
    std::vector<const Term *> Symbols = symbolsIn(Test);
    auto IsGiven = [&](const Term *S) { return isIndex(S) || S == Input; };
    auto IsFree = [&](const Term *S) { return IsGiven(S) || S->Unknown->isInput(); };
    bool OnGlobalIndex = Test->dependsOn(Symbol::BlockIndex) && !End->dependsOn(Symbol::BlockIndex);
    if (llvm::all_of(Symbols, IsGiven) ||
        (llvm::all_of(Symbols, IsFree) && (OnGlobalIndex || HasNoBytes || entersLoop(Test))))
      Kept = Terms.both(Kept, Test);
    else if (Given == Leeway::None ||
             (Given == Leeway::OnBlockIndex ? !Test->dependsOn(Symbol::BlockIndex)
                                            : llvm::none_of(Symbols, isIndex)))
      return nullptr;
  }
  return Kept;
}

/// Keeps the indices in `Goal` within the launch's block and grid.
const Term *withinLaunch(const CheckContext &Context, const Launch &Call, const Term *Goal) {
  TermPool &Terms = Context.terms();
  for (const Term *Index : symbolsIn(Goal)) {
    const Symbol &Meaning = *Index->Unknown;
    const Shape &Extent = Meaning.Origin == Symbol::ThreadIndex ? Call.Block : Call.Grid;
    if (!isIndex(Index))
      continue;
    const Term *Size = Context.Solve.onTarget(Extent.Dim[Meaning.Index], Context.On);
    // A grid that is not known has at least its first block.
    if (Meaning.Origin == Symbol::BlockIndex && !Size->isConstant())
      Size = Terms.constant(1, UnsignedType);
    Goal = Terms.both(Goal, Terms.binary(Op::Less, Index, Size));
  }
  return Goal;
}

} // namespace

bool mayBeForAnotherGpu(const Term *Condition) {
  auto IsVersion = [](const Term *Each) { return Each->isConstant() && Each->Value > 1; };
  auto IsGpu = [](const Term *Each) {
    const Symbol *Meaning = stripConversions(Each)->Unknown;
    return Meaning && Meaning->isInput() && namesGpu(Meaning->Name);
  };
  return llvm::any_of(subterms(Condition), [&](const Term *Test) {
    return Test->Type == BoolType && llvm::any_of(Test->operands(), IsVersion) &&
           llvm::any_of(Test->operands(), IsGpu);
  });
}

const Term *asLaunched(const CheckContext &Context, const Launch &Call, const Term *Inner) {
  bool IsKnown = true;
  Formula Nodes(Inner);
  auto Fill = [&](unsigned At) -> const Term * {
    const Symbol *Meaning = Nodes[At].Of->Unknown;
    if (!Meaning)
      return nullptr;
    if (Meaning->Origin == Symbol::BlockDim || Meaning->Origin == Symbol::GridDim)
      return (Meaning->Origin == Symbol::BlockDim ? Call.Block : Call.Grid).Dim[Meaning->Index];
    if (Meaning->Origin != Symbol::KernelParameter)
      return nullptr;
    const Term *Given =
        Meaning->Index < Call.Arguments.size() ? Call.Arguments[Meaning->Index] : nullptr;
    IsKnown &= Given != nullptr;
    return Given ? Context.terms().convert(Given, Nodes[At].Of->Type) : nullptr;
  };
  const Term *Outer = Nodes.rewrite(Context.terms(), Fill).back();
  return IsKnown ? Context.Solve.onTarget(Outer, Context.On) : nullptr;
}

std::optional<Overrun> findOverrun(const CheckContext &Context, const Launch &Call,
                                   const SharedAccess &Access, const Term *Available,
                                   llvm::ArrayRef<const Term *> Sizes) {
  TermPool &Terms = Context.terms();
  bool HasNoBytes = Available->is(0);
  const Term *End = HasNoBytes || !Access.End ? Terms.constant(1, LongType)
                                              : asLaunched(Context, Call, Access.End);
  if (!End)
    return std::nullopt;
  const Term *Beyond =
      Terms.binary(Op::Less, Terms.convert(Available, WideType), Terms.convert(End, WideType));
  if (Beyond->is(0) || (!HasNoBytes && End->dependsOnOpaque()))
    return std::nullopt;

  std::vector<const Term *> Inputs = symbolsIn(withinLaunch(Context, Call, Beyond));
  llvm::erase_if(Inputs, isIndex);
  if (Inputs.size() > 1 || (!Inputs.empty() && !Inputs[0]->Unknown->isInput()))
    return std::nullopt;
  const Term *Input = Inputs.empty() ? nullptr : Inputs[0];
  // Most accesses are in range, which shows without the kernel's tests.
  if (!Input && !Context.Solve.witness(withinLaunch(Context, Call, Beyond), Overflow::Never))
    return std::nullopt;
  const Term *Reached = asLaunched(Context, Call, Access.Reached);
  if (Reached)
    Reached = provablePart(Terms, Reached, End, Input, HasNoBytes,
                           HasNoBytes ? leewayOf(Call, Access, Sizes) : Leeway::None);
  if (!Reached)
    return std::nullopt;
  const Term *Goal = withinLaunch(Context, Call, Terms.both(Reached, Beyond));
  if (Goal->dependsOnOpaque() && !HasNoBytes)
    return std::nullopt;
  if (Input && llvm::any_of(samplesOf(Input, Call, Reached), [&](Number Size) {
        return !Context.Solve.witness(Terms.both(Goal, Terms.equals(Input, Size)), Overflow::Never);
      }))
    return std::nullopt;

  Goal = Terms.both(Context.Solve.onTarget(Call.Reached, Context.On), Goal);
  if (mayBeForAnotherGpu(Goal))
    return std::nullopt;
  // The last thread usually reaches furthest, which is the size that the user needs to know.
  const Term *AtLast = Goal;
  for (const Term *Index : symbolsIn(End))
    if (const Term *Size = Call.Block.Dim[Index->Unknown->Index % 3];
        Index->Unknown->Origin == Symbol::ThreadIndex && Size->isConstant())
      AtLast = Terms.both(AtLast, Terms.equals(Index, Size->Value - 1));
  for (const Term *Holds : {AtLast, Goal}) {
    Claim Claimed{{Sizes.begin(), Sizes.end()}, Holds, {}, Overflow::Never};
    std::optional<Proof> Proven = Context.prove(Call, Claimed);
    if (!Proven)
      continue;
    const Witness &Example = Proven->Inputs;
    std::vector<std::string> Shown;
    for (const Term *Part : symbolsIn({End, Available}))
      Shown.push_back(Part->Unknown->Name + " is " +
                      valueText(Terms, Part, Example.ofSymbol(Part)));
    return Overrun{int64_t(Example.valueOf(End)), int64_t(Example.valueOf(Available)),
                   Shown.empty() ? "" : " when " + listed(Shown), Claimed, *Proven};
  }
  return std::nullopt;
}

} // namespace launchlint
