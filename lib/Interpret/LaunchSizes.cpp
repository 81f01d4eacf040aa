#include "Interpret/Interpreter.h"

// How the `Recorder` notes where each size of a launch is written, and where it came from.

namespace launchlint {
namespace {

using ir::Opcode;

constexpr unsigned MaxAssignments = 8;
constexpr std::array<llvm::StringLiteral, 3> Axes = {"x", "y", "z"};

/// The argument as it is written, without the conversion to the launch's own variable.
const ir::Node *writtenIn(const ir::Node *Argument) {
  while (Argument && Argument->IsImplicit && !Argument->IsParenthesised && Argument->operand(0))
    Argument = Argument->operand(0);
  return Argument;
}

/// The variable in `block`, `plan.block` or `dim3(block)`.
StringRef variableIn(const ir::Node *Argument) {
  if (!Argument->isConversion() || Argument->IsImplicit)
    return nameIn(Argument);
  const ir::Node *Operand = bare(Argument->operand(0));
  return variableIn(Operand->Op == Opcode::Construct && Operand->operand(0) ? Operand->operand(0)
                                                                            : Operand);
}

unsigned operandsOf(const ir::Node *Comma) {
  Comma = bare(Comma);
  return Comma->Op == Opcode::Binary && Comma->Applies == ir::Operator::Comma
             ? operandsOf(Comma->operand(0)) + 1
             : 1;
}

bool isStream(const ir::Node *Argument) {
  if (Argument->IsRecovered && Argument->Operands.size() == 1)
    Argument = Argument->operand(0);
  return llvm::any_of(std::array{bare(Argument), withoutCasts(Argument)}, [](const ir::Node *Form) {
    StringRef Class = Form->Type->className();
    return Class.ends_with("Stream") ||
           (Form->Type->is(ir::TypeKind::Pointer) && Class.contains_insensitive("stream"));
  });
}

} // namespace

void Recorder::addOrigin(Launch &Made, const Term *Size, const Value *Given) {
  const auto *Known = dyn_cast<NumberValue>(Given);
  if (!Known || Size->is(1))
    return;
  SizeOrigin &Origin = Made.Origins.emplace_back(SizeOrigin{Size, Known->From});
  llvm::SmallVector<const NumberValue *> Open{Known};
  for (size_t Next = 0; Next < Open.size() && Next < 2 * size_t(MaxAssignments); ++Next) {
    const NumberValue *Each = Open[Next];
    if (Each->Then || Each->Else)
      llvm::copy_if(std::array{Each->Then, Each->Else}, std::back_inserter(Open),
                    [](const NumberValue *Side) { return Side != nullptr; });
    else if (Each != Known || Each->Literal)
      Origin.Assignments.push_back({Terms.convert(Each->Is, Size->Type), Each->SetAt->start(),
                                    Each->Literal ? *Each->Literal->Notes : std::vector<Note>()});
  }
}

Shape Recorder::shapeOf(Launch &Of, const Value *Dimensions, const Node *Written) {
  Shape Made;
  if (const Node *Argument = writtenIn(Written)) {
    Made.Where = Argument->written()->whole();
    Made.Name = variableIn(Argument);
  }
  for (unsigned D = 0; D < 3; ++D) {
    const Value *Dimension = Make.part(Dimensions, {Axes[D]});
    Made.Dim[D] = Make.term(Dimension, UnsignedType);
    addOrigin(Of, Made.Dim[D], Dimension);
    const auto *Known = dyn_cast<NumberValue>(Dimension);
    if (!Known)
      continue;
    Made.SetAt[D] = Known->SetAt->start();
    Made.Dividend[D] = Known->Dividend;
    if (D == 0)
      Made.Divisor = Known->Divisor;
    if (Known->Comma && D == 0) {
      Made.Comma = Known->Comma->written()->whole();
      Made.CommaOperands = operandsOf(Known->Comma);
      Made.CommaIsEditable = !Known->Comma->written()->IsFromMacro;
    }
  }
  return Made;
}

void Recorder::setShared(Launch &Made, const Value *Bytes, const Node *Written) {
  Made.StreamInSharedSlot = Written && isStream(Written);
  Made.Shared = Make.term(Made.StreamInSharedSlot ? Make.unparsed() : Bytes, SizeType);
  if (!Made.Shared->is(0))
    addOrigin(Made, Made.Shared, Bytes);
  if (Written && !Written->IsDefault)
    Made.SharedWhere = Written->written()->whole();
  if (const auto *Known = dyn_cast<NumberValue>(Bytes))
    Made.SharedSetAt = Known->SetAt->start();
}

} // namespace launchlint
