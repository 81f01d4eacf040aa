#include "Lower/CodeLowerer.h"

using namespace clang;
using launchlint::ir::Opcode;

namespace launchlint {
namespace {

/// A table of more numbers than this sizes no launch.
constexpr size_t LongestList = 256;

Opcode opcodeOf(const CastExpr *Cast) {
  switch (Cast->getCastKind()) {
  case CK_LValueToRValue:
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
  case CK_FloatingToBoolean:
  case CK_FloatingCast:
    return Opcode::Convert;
  case CK_PointerToBoolean:
    return Opcode::IsSet;
  case CK_NullToPointer:
  case CK_ToVoid:
    return Opcode::Discard;
  case CK_ArrayToPointerDecay:
    return Opcode::Decay;
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    return Opcode::Upcast;
  case CK_BitCast:
    return Opcode::Reinterpret;
  case CK_Dependent:
    return Cast->isPRValue() && !Cast->getType()->isVoidType() ? Opcode::Cast : Opcode::Same;
  case CK_NoOp:
  case CK_BaseToDerived:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
    return Opcode::Same;
  default:
    return Opcode::OtherCast;
  }
}

bool holdsOnlyNumbers(const Expr *Item) {
  if (const auto *List = dyn_cast_or_null<InitListExpr>(Item))
    return llvm::all_of(List->inits(), holdsOnlyNumbers);
  return Item && (Item->getType()->isArithmeticType() || isa<ImplicitValueInitExpr>(Item));
}

} // namespace

ir::Node *CodeLowerer::conversion(const CastExpr *Source) {
  ir::Node *Made = make(opcodeOf(Source), Source, expression(Source->getSubExpr()));
  Made->IsImplicit = isa<ImplicitCastExpr>(Source);
  if (Made->Op == Opcode::Upcast)
    Made->Refers = Lower.record(Source->getSubExpr()->getBestDynamicClassType());
  return Made;
}

ir::Node *CodeLowerer::list(const Expr *Source, ArrayRef<const Expr *> Items, const Expr *Filler,
                            const FieldDecl *UnionMember) {
  bool IsCut =
      Items.size() > LongestList && Source->getType()->isArrayType() && !Source->isTypeDependent();
  Nodes Operands = expressions(llvm::filter_to_vector(Items, [&](const Expr *Item) {
    return !IsCut || !holdsOnlyNumbers(Item) || Item->HasSideEffects(Lower.Unit.Context);
  }));
  bool IsFilled = Filler && !isa<ImplicitValueInitExpr>(Filler);
  if (IsFilled)
    Operands.push_back(expression(Filler));
  ir::Node *Made = make(Opcode::List, Source, Operands);
  Made->IsCut = IsCut;
  Made->IsFilled = IsFilled;
  Made->Refers = Lower.field(UnionMember);
  return Made;
}

ir::Node *CodeLowerer::object(const Expr *Source) {
  if (const auto *Cast = dyn_cast<CastExpr>(Source))
    return conversion(Cast);
  ir::Node *Made = nullptr;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Source)) {
    Made = make(Opcode::Construct, Source, operandsOf(Source));
    Made->Refers = Lower.function(Construct->getConstructor());
    Made->IsBraced = Construct->isListInitialization();
    Made->IsZeroed = Construct->requiresZeroInitialization();
    Made->IsImplicit =
        !isa<CXXTemporaryObjectExpr>(Source) && Construct->getParenOrBraceRange().isInvalid();
  } else if (isa<MaterializeTemporaryExpr, CXXBindTemporaryExpr>(Source)) {
    Made = make(isa<CXXBindTemporaryExpr>(Source) ? Opcode::Destroy : Opcode::Temporary, Source,
                operandsOf(Source));
    Made->IsImplicit = true;
  } else if (isa<CXXStdInitializerListExpr>(Source)) {
    Made = make(Opcode::Same, Source, operandsOf(Source));
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(Source)) {
    Made = make(Opcode::Inherit, Source);
    Made->Refers = Lower.function(Inherited->getConstructor());
  } else if (const auto *List = dyn_cast<InitListExpr>(Source)) {
    Made = list(Source, List->inits(), List->getArrayFiller(), List->getInitializedFieldInUnion());
  } else if (const auto *Items = dyn_cast<CXXParenListInitExpr>(Source)) {
    Made = list(Source, Items->getInitExprs(), Items->getArrayFiller(),
                Items->getInitializedFieldInUnion());
  } else if (isa<ParenListExpr>(Source)) {
    Made = make(Opcode::Arguments, Source, operandsOf(Source));
  } else if (const auto *Build = dyn_cast<CXXUnresolvedConstructExpr>(Source)) {
    Made = make(Opcode::Build, Source, operandsOf(Source));
    Made->Refers = Lower.type(Build->getTypeAsWritten());
    Made->IsBraced = Build->isListInitialization();
  } else if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Source)) {
    Made = make(Opcode::Build, Source, operandsOf(Source));
    Made->Refers = Lower.type(Literal->getType());
    Made->IsBraced = true;
  } else if (const auto *New = dyn_cast<CXXNewExpr>(Source)) {
    Made = make(Opcode::New, Source, operandsOf(Source));
    Made->Refers = Lower.type(New->getAllocatedType());
    Made->IsRaw = New->isArray() || New->getNumPlacementArgs() > 0;
    Made->IsInPlace = !New->isArray() && New->getOperatorNew() &&
                      New->getOperatorNew()->isReservedGlobalPlacementOperator();
    Made->IsBraced =
        isa_and_nonnull<InitListExpr>(New->getInitializer()) && New->getNumPlacementArgs() == 0;
  }
  return Made;
}

} // namespace launchlint
