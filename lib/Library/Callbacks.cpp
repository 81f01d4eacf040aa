#include "Library/Callbacks.h"
#include "Library/Containers.h"

namespace launchlint {
namespace {

using Functions = llvm::SmallVector<const ir::Function *, 4>;

ir::Operator operatorOf(const ir::Class *Class) {
  using enum ir::Operator;
  static constexpr std::pair<llvm::StringLiteral, ir::Operator> Table[] = {
      {"plus", Add},       {"minus", Sub},    {"multiplies", Mul}, {"divides", Div},
      {"bit_and", BitAnd}, {"bit_or", BitOr}, {"less", Less},      {"greater", Greater}};
  for (auto [Name, Means] : Table)
    if (Class && Class->IsStandard && Class->Name == Name)
      return Means;
  return None;
}

/// False where a class's own may hide those of its bases.
bool addCallOperators(const ir::Class *Class, Functions &Into) {
  if (!Class || !Class->IsDefined || Class->IsSystem)
    return false;
  size_t Before = Into.size();
  llvm::copy_if(*Class->Methods, std::back_inserter(Into),
                [](const ir::Function *Each) { return Each->Operator == ir::Operator::Call; });
  if (Into.size() > Before)
    return Class->Bases->empty();
  return llvm::all_of(*Class->Bases,
                      [&](const ir::Type *Base) { return addCallOperators(Base->Record, Into); });
}

/// How well its one parameter takes an argument: 0 for not at all, or only by a conversion.
int rankOf(const ir::Function *Function, const ir::Type *Given, bool IsConst, bool IsLvalue) {
  if (Function->Arity != 1)
    return 0;
  const ir::Type *Taken = Function->Parameters->front()->Type,
                 *Referred = Taken->withoutReference();
  bool TakesLvalue = Taken->is(ir::TypeKind::Reference);
  if (Referred->plain() != Given->plain() ||
      (Taken->isReference() && IsConst && !Referred->IsConst) ||
      (Taken->isReference() && TakesLvalue != IsLvalue && (IsLvalue || !Referred->IsConst)))
    return 0;
  return !Taken->isReference() || (Referred->IsConst == IsConst && TakesLvalue == IsLvalue) ? 2 : 1;
}

/// Null where it takes more of C++'s rules to tell.
const ir::Function *bestOf(const Functions &Operators, const ir::Type *Given, bool IsConst,
                           bool IsLvalue) {
  Functions Fitting;
  for (const ir::Function *Each : Operators)
    for (const ir::Function *One : Each->IsTemplate ? *Each->Specializations : ArrayRef(Each))
      if (rankOf(One, Given, IsConst, IsLvalue) > 0)
        Fitting.push_back(One);
  auto Beats = [&](const ir::Function *A, const ir::Function *B) {
    // Only two references can differ in how well they bind.
    if (A->Parameters->front()->Type->isReference() && B->Parameters->front()->Type->isReference())
      if (int Lead = rankOf(A, Given, IsConst, IsLvalue) - rankOf(B, Given, IsConst, IsLvalue))
        return Lead > 0;
    return A == B || (A->Binds->Arguments.empty() && !B->Binds->Arguments.empty());
  };
  for (const ir::Function *Each : Fitting)
    if (llvm::all_of(Fitting, [&](const ir::Function *Other) {
          return Each->IsConst == Other->IsConst && Beats(Each, Other);
        }))
      return Each->Definition == Each ? Each : nullptr;
  return nullptr;
}

} // namespace

bool Callback::choose(const ir::Function *Operator, const Value *Holder) {
  if (!Operator || !Operator->Definition || Operator->IsVirtual)
    return false;
  Callee = Operator;
  if (Operator->owner()->IsLambda) {
    Target = closureIn(Run->Store.load(Holder), Operator->owner());
    return Target;
  }
  auto *Method = Run->Make.make<FunctionValue>();
  Method->Declaration = Operator;
  Target = Method;
  Object = isa<ReferenceValue>(Holder) ? Holder : Run->Store.allocate(Run->Store.load(Holder));
  return true;
}

std::optional<Callback> Callback::in(Machine &Run, const Call &Made, size_t Position) {
  const ir::Class *Class = Made.Written[Position]->Type->Record;
  Callback Found(Run, Made, operatorOf(Class));
  if (Found.isOperator()) {
    Found.Operands = elementTypesOf(Class).front();
    bool IsFollowed = Found.Operands->number() || Found.Operands->is(ir::TypeKind::Void);
    return IsFollowed ? std::optional(Found) : std::nullopt;
  }
  Found.Target = Run.Store.load(Made.Arguments[Position]);
  const auto *Function = dyn_cast<FunctionValue>(Found.Target);
  if (isa<ClosureValue>(Found.Target) ||
      (Function && Function->Declaration->Definition && !Function->Declaration->HasSystemCode &&
       !Function->Declaration->IsMethod))
    return Found;
  Functions Operators;
  if (addCallOperators(Class, Operators) && Operators.size() == 1 && !Operators[0]->IsTemplate &&
      Found.choose(Operators[0], Made.Arguments[Position]))
    return Found;
  return std::nullopt;
}

std::optional<Callback> Callback::taking(Machine &Run, const Call &Made, size_t Position,
                                         const ir::Type *Given, bool IsConst, bool IsLvalue) {
  Functions Operators;
  if (!addCallOperators(Made.Written[Position]->Type->Record, Operators))
    return std::nullopt;
  const ir::Function *Best = bestOf(Operators, Given, IsConst, IsLvalue);
  // A lone one takes any number.
  if (Operators.size() == 1 && !Operators[0]->IsTemplate && Operators[0]->Arity == 1 &&
      Given->number() && Operators[0]->Parameters->front()->Type->number())
    Best = Operators[0];
  Callback Found(Run, Made, ir::Operator::None);
  return Found.choose(Best, Made.Arguments[Position]) ? std::optional(Found) : std::nullopt;
}

const Value *Callback::operator()(ArrayRef<const Value *> Arguments) const {
  if (!Run->Store.Now.isLive())
    return Run->Make.zero();
  if (!isOperator())
    return Run->callValue({.Site = Site,
                           .Callee = Callee,
                           .Object = Object,
                           .Arguments = llvm::to_vector<6>(Arguments)},
                          Target);
  auto Converted = [&](const Value *Of) {
    return Operands->number() ? Run->coerce(Run->load(Of), Operands) : Run->load(Of);
  };
  const Value *Result =
      Run->applyBinary(Applies, Converted(Arguments[0]), Converted(Arguments[1]), Site);
  return ir::isComparison(Applies) ? Result : Converted(Result);
}

} // namespace launchlint
