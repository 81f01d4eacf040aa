#include "Analysis/Evaluator.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace launchlint {
namespace {

constexpr size_t MaxAccesses = 96, MaxGuards = 64;

bool variesByThread(const Term *Value) {
  return Value->dependsOn(Symbol::ThreadIndex) || Value->dependsOn(Symbol::BlockIndex) ||
         Value->dependsOnOpaque();
}

} // namespace

const Value *Evaluator::sharedVariable(const VarDecl *Variable, const Expr *Site) {
  if (!InKernel || !Site)
    return untracked(Site, "is data in shared memory");
  SharedValue Start;
  Start.Array = Variable;
  Start.Offset = Terms.constant(0, LongType);
  return moveInShared(&Start, nullptr, Variable->getType(), Site);
}

const Value *Evaluator::moveInShared(const SharedValue *From, const Value *Count, QualType Element,
                                     const Expr *Access) {
  SharedValue *Moved = Make.make(*From);
  std::optional<int64_t> Size =
      Element.isNull() ? std::nullopt : sizeOf(Context, QualType(resolve(Element, Current).Is, 0));
  Moved->Access = Access;
  Moved->Size = Size.value_or(0);
  if (Count && From->Offset)
    Moved->Offset = !Size ? nullptr
                          : Terms.binary(Op::Add, From->Offset,
                                         Terms.binary(Op::Mul, Make.term(Count, LongType),
                                                      Terms.constant(*Size, LongType)));
  return Moved;
}

const Value *Evaluator::sharedMember(const SharedValue *From, const MemberExpr *Member) {
  const auto *Field = cast<FieldDecl>(Member->getMemberDecl());
  SharedValue Start = *From;
  if (Start.Offset && sizeOf(Context, Context.getCanonicalTagType(Field->getParent()))) {
    CharUnits Inside = Context.toCharUnitsFromBits(int64_t(Context.getFieldOffset(Field)));
    Start.Offset =
        Terms.binary(Op::Add, Start.Offset, Terms.constant(Inside.getQuantity(), LongType));
  } else {
    Start.Offset = nullptr;
  }
  return moveInShared(&Start, nullptr, Field->getType(), Member);
}

const Value *Evaluator::callThreadBlock(const Call &Made) {
  const auto *Written = dyn_cast<CallExpr>(Made.Site);
  const auto *Member =
      Written ? dyn_cast<MemberExpr>(Written->getCallee()->IgnoreParenImpCasts()) : nullptr;
  if (!Member || classNameOf(Member->getBase()->IgnoreImpCasts()->getType()) != "thread_block")
    return nullptr;
  if (Made.Name == "thread_index")
    return builtinVariable("threadIdx");
  if (Made.Name != "thread_rank")
    return nullptr;
  const Term *Rank = Terms.constant(0, UnsignedType);
  for (StringRef Axis : {"z", "y", "x"}) {
    auto Of = [&](StringRef Name) {
      return Make.term(Make.part(builtinVariable(Name), {Axis}), UnsignedType);
    };
    Rank = Terms.binary(Op::Add, Terms.binary(Op::Mul, Rank, Of("blockDim")), Of("threadIdx"));
  }
  return Make.number(Rank);
}

void Evaluator::noteAccess(const SharedValue *Place) {
  if (!Place->Access || !isRecording() || Found.Accesses.size() >= MaxAccesses)
    return;
  SharedAccess Made{Code.Places.locate(Place->Access->getSourceRange()),
                    nameOf(Place->Array).str()};
  if (!Place->Array->hasExternalStorage()) {
    Made.ArrayBytes = sizeOf(Context, Place->Array->getType());
    if (!Made.ArrayBytes)
      return;
  }
  if (Place->Offset && Place->Size > 0)
    Made.End = Terms.binary(Op::Add, Place->Offset, Terms.constant(Place->Size, LongType));
  Made.Reached = Store.Now.Reached->Whole;
  if (llvm::none_of(Found.Accesses, [&](const SharedAccess &Earlier) {
        return Earlier.End == Made.End && Earlier.Reached == Made.Reached &&
               Earlier.Array == Made.Array;
      }))
    Found.Accesses.push_back(std::move(Made));
}

void Evaluator::noteIndexTests(const Term *Condition, const Expr *Test) {
  if (Condition->Operation == Op::Not || Condition->Operation == Op::And ||
      Condition->Operation == Op::Or) {
    for (const Term *Part : Condition->operands())
      if (Found.Guards.size() < MaxGuards && Part->Depth < MaxGuards)
        noteIndexTests(Part, Test);
    return;
  }
  if (Condition->Operation != Op::Less)
    return;
  const Term *Index = Condition->operand(0), *Size = Condition->operand(1);
  // `i > n - 1` is the opposite of `i < n`.
  if (const Term *Last = stripConversions(Index);
      !variesByThread(Last) && Last->Operation == Op::Sub && Last->operand(1)->is(1))
    Index = std::exchange(Size, Terms.convert(Last->operand(0), Size->Type));
  if (variesByThread(Index) && !variesByThread(Size) && isRecording())
    Found.Guards.push_back({Code.Places.locate(Test->getSourceRange()), Index, Size});
}

} // namespace launchlint
