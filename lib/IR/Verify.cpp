#include "IR/Forms.h"
#include "IR/Stream.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace launchlint::ir {
namespace {

/// A letter for each operand: `e` an expression, `s` a statement or an expression, `b` a block,
/// `d` a `Declare`, `i` an `Initialise`, `t` a `Text`, `c` a `Case`, `h` a `Catch` and `k` a
/// `Capture`. A capital may be null or left out, and `*` repeats the letter before it, or drops it.
struct Signature {
  StringRef Operands;
  std::optional<EntityKind> Refers;
  bool MayReferToNothing = false;
};

Signature signatureOf(Opcode Op) {
  using enum Opcode;
  switch (Op) {
  case Unknown:
  case Real:
  case Text:
  case Zero:
  case This:
  case Name:
  case TooDeep:
  case Goto:
  case Break:
  case Continue:
  case Abort:
    return {""};
  case Integer:
    return {"", EntityKind::MacroUse, true};
  case Member:
  case Unary:
  case Convert:
  case Cast:
  case IsSet:
  case Decay:
  case Reinterpret:
  case OtherCast:
  case Discard:
  case Same:
  case Temporary:
  case Destroy:
    return {"e"};
  case Index:
  case Binary:
  case Assign:
  case OrElse:
    return {"ee"};
  case Choose:
    return {"eee"};
  case SizeOf:
    return {"", EntityKind::Type};
  case Call:
    return {"ee*", EntityKind::Site, true};
  case Launch:
    return {"IIIEe*", EntityKind::Site};
  case Lambda:
    return {"k*", EntityKind::Function};
  case Scope:
  case Catch:
    return {"b"};
  case Throw:
  case Return:
    return {"E"};
  case Opaque:
  case Arguments:
  case Assembly:
    return {"e*"};
  case Construct:
    return {"e*", EntityKind::Function};
  case Inherit:
    return {"", EntityKind::Function};
  case List:
    return {"e*", EntityKind::Field, true};
  case New:
  case Build:
    return {"e*", EntityKind::Type};
  case Overloads:
  case MemberNamed:
    return {"E", EntityKind::Lookup};
  case ScopedName:
    return {"", EntityKind::Lookup};
  case Upcast:
    return {"e", EntityKind::Class, true};
  case Block:
  case Sequence:
    return {"s*"};
  case Declare:
    return {"E", EntityKind::Variable};
  case If:
    return {"SDESS"};
  case Switch:
    return {"SDeSc*"};
  case Loop:
    return {"SDEES"};
  case Each:
    return {"SES", EntityKind::Variable};
  case Label:
    return {"S"};
  case Try:
    return {"bh*"};
  case Lost:
    return {"t*"};
  case Case:
    return {"EE"};
  case Capture:
    return {"E", EntityKind::Variable, true};
  case Initialise:
    return {"E", EntityKind::Field, true};
  }
  llvm_unreachable("every opcode is listed");
}

bool fits(const Node *Operand, char Letter) {
  static constexpr std::pair<char, Opcode> Exact[] = {
      {'b', Opcode::Block}, {'d', Opcode::Declare}, {'i', Opcode::Initialise}, {'t', Opcode::Text},
      {'c', Opcode::Case},  {'h', Opcode::Catch},   {'k', Opcode::Capture}};
  if (!Operand)
    return llvm::isUpper(Letter);
  for (auto [Means, Op] : Exact)
    if (Means == llvm::toLower(Letter))
      return Operand->Op == Op;
  return llvm::toLower(Letter) == 'e' ? Operand->isExpression() : Operand->Op < Opcode::Case;
}

} // namespace

llvm::Error verify(const Node &Instruction) {
  auto Fault = [&](const llvm::Twine &Cause) {
    return llvm::createStringError("'" + wordsFor<Opcode>()[size_t(Instruction.Op)] + "' " + Cause);
  };
  auto [Letters, Refers, MayReferToNothing] = signatureOf(Instruction.Op);
  bool Repeats = Letters.consume_back("*");
  if (!Repeats && Instruction.Operands.size() > Letters.size())
    return Fault("has too many operands");
  for (size_t Each = 0; Each < std::max(Instruction.Operands.size(), Letters.size() - Repeats);
       ++Each)
    if (!fits(Instruction.operand(Each), Letters[std::min(Each, Letters.size() - 1)]))
      return Fault("has a wrong operand at position " + llvm::Twine(Each + 1));
  if (Refers && (Instruction.Refers ? Instruction.Refers->Form != *Refers : !MayReferToNothing))
    return Fault("must refer to an entity of the kind '" + wordsFor<EntityKind>()[size_t(*Refers)] +
                 "'");
  return llvm::Error::success();
}

llvm::Error verify(const Entity &Referred) {
  if (const auto *Typed = llvm::dyn_cast<Type>(&Referred)) {
    bool Points = Typed->isReference() || Typed->is(TypeKind::Pointer);
    if ((Points && !Typed->Pointee) || (Typed->is(TypeKind::Array) && !Typed->Element) ||
        (Typed->is(TypeKind::Record) && !Typed->Record) || Typed->Bits > 64)
      return llvm::createStringError("a type does not have the parts of its kind");
  }
  const auto *Method = llvm::dyn_cast<Function>(&Referred);
  if ((llvm::isa<Field>(Referred) || (Method && (Method->IsMethod || Method->IsConstructor))) &&
      !llvm::isa_and_nonnull<Class>(llvm::cast<Declaration>(Referred).Within))
    return llvm::createStringError("a member is not within a class");
  return llvm::Error::success();
}

} // namespace launchlint::ir
