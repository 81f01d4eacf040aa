#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"

using namespace clang;

namespace launchlint {
namespace {

bool isOneOf(StringRef Name, std::initializer_list<StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

std::optional<Op> mathFunction(StringRef Name) {
  static constexpr std::pair<llvm::StringLiteral, Op> Table[] = {
      {"ceil", Op::Ceil},     {"floor", Op::Floor}, {"round", Op::Round}, {"lround", Op::Round},
      {"llround", Op::Round}, {"sqrt", Op::Sqrt},   {"log", Op::Log},     {"log2", Op::Log2},
      {"log10", Op::Log10},   {"pow", Op::Pow},     {"exp2", Op::Pow}};
  for (auto [Spelling, Operation] : Table)
    if (Name == Spelling || (Name.ends_with("f") && Name.drop_back() == Spelling))
      return Operation;
  return std::nullopt;
}

/// The first template argument of a call such as `std::get<1>`, if it is a number.
std::optional<int64_t> indexArgumentOf(const FunctionDecl *Function) {
  const TemplateArgumentList *Arguments =
      Function ? Function->getTemplateSpecializationArgs() : nullptr;
  if (!Arguments || Arguments->size() == 0 ||
      Arguments->get(0).getKind() != TemplateArgument::Integral)
    return std::nullopt;
  return Arguments->get(0).getAsIntegral().getExtValue();
}

/// The types that a `std::pair` or `std::tuple` holds.
llvm::SmallVector<QualType> elementTypesOf(const CXXRecordDecl *Class) {
  llvm::SmallVector<QualType> Types;
  if (const auto *Specialization = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class))
    for (const TemplateArgument &Argument : Specialization->getTemplateArgs().asArray())
      for (const TemplateArgument &Each : Argument.getKind() == TemplateArgument::Pack
                                              ? Argument.pack_elements()
                                              : ArrayRef(Argument))
        if (Each.getKind() == TemplateArgument::Type)
          Types.push_back(Each.getAsType());
  return Types;
}

} // namespace

const Value *Evaluator::callLibrary(const Call &Made) {
  // Traits and limits, which need no arguments and may have no body in sight.
  if (Made.Callee && Made.Callee->isConstexpr() && Made.Site &&
      Made.Site->getType()->isIntegralOrEnumerationType() && Made.Arguments.empty())
    if (std::optional<llvm::APSInt> Constant = constantOf(Context, Made.Site))
      return literal(*Constant, Made.Site->getType());
  if (Made.Object)
    return callContainer(Made);
  if (const Value *Result = callMinMax(Made))
    return Result;
  if (const Value *Result = callMath(Made))
    return Result;
  return callUtility(Made);
}

const Value *Evaluator::callMinMax(const Call &Made) {
  bool IsMin = isOneOf(Made.Name, {"min", "fmin", "fminf", "umin", "llmin", "ullmin"});
  bool IsMax = isOneOf(Made.Name, {"max", "fmax", "fmaxf", "umax", "llmax", "ullmax"});
  if (!IsMin && !IsMax && Made.Name != "clamp")
    return nullptr;
  llvm::SmallVector<const Value *> Operands;
  for (const Value *Argument : Made.Arguments)
    Operands.push_back(load(Argument));
  const auto *List = Operands.size() == 1 ? dyn_cast<RecordValue>(Operands[0]) : nullptr;
  if (List && List->Length > 0 && size_t(List->Length) == List->Parts.size())
    Operands.assign(llvm::to_vector(llvm::make_second_range(List->Parts)));
  else if (Operands.size() != (IsMin || IsMax ? 2 : 3))
    return nullptr;
  std::optional<NumberType> Declared = numberTypeOf(Made.Site->getType());
  if (!llvm::all_of(Operands, llvm::IsaPred<NumberValue, UnknownValue>) ||
      (!Declared && !Made.Site->isTypeDependent()))
    return nullptr;

  NumberType Type = Declared.value_or(commonType(Operands.front(), Operands.back()));
  const Term *Result = Make.term(Operands[0], Type);
  for (size_t Next = 1; Next < Operands.size(); ++Next)
    Result = Terms.binary(IsMin || (!IsMax && Next == 2) ? Op::Min : Op::Max, Result,
                          Make.term(Operands[Next], Type));
  return Make.number(Result);
}

const Value *Evaluator::callMath(const Call &Made) {
  if (Made.Arguments.empty() || Made.Arguments.size() > 2)
    return nullptr;
  StringRef Name = Made.Name;
  Name.consume_front("__builtin_");
  std::optional<Op> Operation = mathFunction(Name);
  bool CountsZeros = isOneOf(Name, {"clz", "clzl", "clzll"});
  if (!Operation && !CountsZeros &&
      !isOneOf(Name, {"abs", "labs", "llabs", "fabs", "fabsf", "expect"}))
    return nullptr;
  const Value *First = load(Made.Arguments[0]);
  QualType Returned = Made.Site->getType();
  if (!isa<NumberValue, UnknownValue>(First) ||
      (!numberTypeOf(Returned) && !Returned->isDependentType()))
    return nullptr;
  if (Name == "expect")
    return First;
  if (CountsZeros)
    return Make.convert(
        Make.number(Terms.unary(Op::CountLeadingZeros,
                                Make.term(First, Name == "clz" ? UnsignedType : SizeType))),
        IntType);
  if (!Operation) {
    const Term *Signed =
        Make.term(First, numberTypeOf(Returned).value_or(commonType(First, First)));
    return Make.number(Terms.binary(
        Op::Max, Signed, Terms.binary(Op::Sub, Terms.constant(0, Signed->Type), Signed)));
  }

  NumberType Type = numberTypeOf(Returned) == FloatType ? FloatType : DoubleType;
  auto AsReal = [&](const Value *Of) {
    return Make.term(Make.convert(Of, Make.typeOf(Of).value_or(LongType)), Type);
  };
  const Term *Last = AsReal(load(Made.Arguments.back()));
  const Term *Result =
      *Operation != Op::Pow
          ? Terms.unary(*Operation, Last)
          : Terms.binary(Op::Pow,
                         Name.starts_with("exp2") ? Terms.constant(2, Type) : AsReal(First), Last);
  auto *Rounded = Make.make<NumberValue>();
  Rounded->Is = Result;
  if (const auto *Known = dyn_cast<NumberValue>(First); Known && *Operation == Op::Ceil)
    Rounded->Divisor = Known->Divisor;
  return coerce(Rounded, Returned);
}

const Value *Evaluator::callUtility(const Call &Made) {
  ArrayRef<const Value *> Arguments = Made.Arguments;
  if (isOneOf(Made.Name, {"make_pair", "make_tuple", "tie"}) && Made.Callee &&
      Made.Callee->isInStdNamespace())
    return constructLibrary(Made, "tuple");
  if (Made.Name == "make_uint3" && Arguments.size() == 3)
    return Make.dim3({load(Arguments[0]), load(Arguments[1]), load(Arguments[2])});
  if (Made.Name == "invoke" && !Arguments.empty() &&
      isa<ClosureValue, FunctionValue>(load(Arguments[0])))
    return callValue({.Site = Made.Site,
                      .Written = Made.Written.drop_front(),
                      .Arguments = llvm::to_vector<6>(Arguments.drop_front())},
                     load(Arguments[0]));
  if (Arguments.size() == 2 && isOneOf(Made.Name, {"swap", "exchange"}) &&
      Store.load(Arguments[0]) != Arguments[0]) {
    const Value *Left = load(Arguments[0]), *Right = load(Arguments[1]);
    std::optional<NumberType> Type = Make.typeOf(Left);
    store(Arguments[0], Type ? Make.convert(Right, *Type) : Right, Made.Site->getBeginLoc());
    if (Made.Name == "swap")
      store(Arguments[1], Left, Made.Site->getBeginLoc());
    return Left;
  }
  if (Made.Name == "memset" && Arguments.size() == 3) {
    const auto *Target = dyn_cast<PointerValue>(load(Arguments[0]));
    std::optional<int64_t> Bytes =
        Target && Target->Pointee ? sizeOf(Context, QualType(Target->Pointee, 0)) : std::nullopt;
    if (!Bytes || !Make.term(load(Arguments[1]), IntType)->is(0) ||
        !Make.term(load(Arguments[2]), SizeType)->is(*Bytes))
      return nullptr;
    store(Store.dereference(Target), Make.zero(), Made.Site->getBeginLoc());
    return Target;
  }
  if (Arguments.size() != 1)
    return nullptr;
  if (isOneOf(Made.Name, {"move", "forward", "as_const"}))
    return Arguments[0];
  if (Made.Name == "addressof")
    return Store.addressOf(Arguments[0]);
  const auto *List = dyn_cast<RecordValue>(Store.load(Arguments[0]));
  if (!List || List->Length < 0)
    return nullptr;
  if (Made.Name == "size")
    return Make.integer(List->Length, SizeType);
  std::optional<int64_t> Position =
      Made.Name == "get" ? indexArgumentOf(Made.Callee) : std::nullopt;
  if (!Position)
    return nullptr;
  const Value *Element = Store.member(Arguments[0], Make.index(*Position));
  return isa<ReferenceValue>(Store.load(Element)) ? Store.load(Element) : Element;
}

const Value *Evaluator::callContainer(const Call &Made) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Callee);
  if (!Method || !Method->getParent()->isInStdNamespace())
    return nullptr;
  StringRef Class = nameOf(Method->getParent());
  OverloadedOperatorKind Operator = Method->getOverloadedOperator();
  const Value *Held = Store.load(Made.Object);
  if (Class == "function" && Operator == OO_Call &&
      isa<ClosureValue, FunctionValue, ChoiceValue>(Held))
    return callValue({.Site = Made.Site, .Written = Made.Written, .Arguments = Made.Arguments},
                     Held);
  if (Class == "optional" && isa<NumberValue, RecordValue>(Held) &&
      (Operator == OO_Star || isOneOf(Made.Name, {"value", "value_or"})))
    return Made.Name == "value_or" ? Held : Made.Object;
  const auto *List = dyn_cast<RecordValue>(Held);
  if (!List || List->Length < 0)
    return nullptr;

  if (Operator == OO_Equal && isOneOf(Class, {"pair", "tuple"})) {
    const Value *Source = load(Made.Arguments[0]);
    for (auto [Position, Type] : llvm::enumerate(elementTypesOf(Method->getParent()))) {
      Key Which = Make.index(int64_t(Position));
      const Value *Element = Store.member(Made.Object, Which);
      store(Type->isReferenceType() ? Store.load(Element) : Element,
            coerce(Store.load(Make.part(Source, Which)), Type.getNonReferenceType()),
            Made.Site->getBeginLoc());
    }
    return Made.Object;
  }
  if (!isOneOf(Class, {"array", "vector", "initializer_list"}))
    return nullptr;
  if (Operator == OO_Subscript || Made.Name == "at")
    return Store.member(Made.Object, {"", Make.term(load(Made.Arguments[0]), LongType)});
  if (isOneOf(Made.Name, {"front", "back"}))
    return Store.member(Made.Object, Make.index(Made.Name == "front" ? 0 : List->Length - 1));
  if (Made.Name == "data")
    return Store.addressOf(Store.member(Made.Object, Make.index(0)));
  if (Made.Name == "size")
    return Make.integer(List->Length, SizeType);
  if (Made.Name == "empty")
    return Make.number(Terms.truth(List->Length == 0));
  if (Made.Name == "fill" && isa<NumberValue>(load(Made.Arguments[0])) &&
      List->Length <= budget::Elements) {
    llvm::SmallVector<const Value *> Elements(List->Length, load(Made.Arguments[0]));
    store(Made.Object, Make.array(Elements, Make.zero(), List->Length), Made.Site->getBeginLoc());
    return Make.zero();
  }
  if (Made.Name == "push_back" && List->Length < budget::Elements) {
    RecordValue *Longer = Make.make(*List);
    ++Longer->Length;
    store(Made.Object, Make.with(Longer, Make.index(List->Length), load(Made.Arguments[0])),
          Made.Site->getBeginLoc());
    return Make.zero();
  }
  return nullptr;
}

const Value *Evaluator::constructLibrary(const Call &Made, StringRef Class) {
  llvm::SmallVector<const Value *> Arguments;
  for (auto [Written, Argument] : llvm::zip(Made.Written, Made.Arguments))
    if (!isa<CXXDefaultArgExpr>(Written))
      Arguments.push_back(Argument);
  const Value *Only = Arguments.size() == 1 ? Store.load(Arguments[0]) : nullptr;
  llvm::SmallVector<QualType> Types = elementTypesOf(Made.Site->getType()->getAsCXXRecordDecl());
  if (Class == "function" && Only && isa<ClosureValue, FunctionValue>(Only))
    return Only;
  if (Class == "optional" && Only && isa<NumberValue>(Only) && !Types.empty())
    return coerce(Only, Types[0]);
  if (Class == "vector" && Arguments.empty())
    return Make.array({}, Make.uninitialised("an element"), 0);
  if (Class == "vector" && Only && classNameOf(Made.Written[0]->getType()) == "initializer_list")
    return Only;
  if (Class == "array" && Arguments.empty())
    if (std::optional<int64_t> Bytes = sizeOf(Context, Made.Site->getType());
        Bytes && !Types.empty() && Types[0]->isScalarType())
      return Make.array({},
                        cast<CXXConstructExpr>(Made.Site)->requiresZeroInitialization()
                            ? Make.zero()
                            : Make.uninitialised("an element"),
                        *Bytes / Context.getTypeSizeInChars(Types[0]).getQuantity());
  if (Class != "pair" && Class != "tuple")
    return nullptr;

  const auto *Other = Types.size() > 1 ? dyn_cast_or_null<RecordValue>(Only) : nullptr;
  if (Other && size_t(Other->Length) == Other->Parts.size())
    Arguments.assign(llvm::to_vector(llvm::make_second_range(Other->Parts)));
  if (Arguments.size() != Types.size())
    return nullptr;
  for (auto [Element, Type] : llvm::zip(Arguments, Types))
    if (!Type->isReferenceType())
      Element = coerce(load(Element), Type);
  return Make.array(Arguments, Make.uninitialised("an element"), int64_t(Types.size()));
}

} // namespace launchlint
