#include "Analysis/Library/Containers.h"
#include "Analysis/Budgets.h"
#include "clang/AST/ASTContext.h"

// Pairs, tuples, arrays, vectors and optionals are kept as arrays; smart pointers, reference
// wrappers and a vector's iterators as pointers; a std::function as what it holds.

using namespace clang;

namespace launchlint {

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

std::optional<int64_t> positionAskedOf(const FunctionDecl *Get, const CXXRecordDecl *Container) {
  const TemplateArgumentList *Arguments = Get->getTemplateSpecializationArgs();
  if (!Arguments || Arguments->size() == 0)
    return std::nullopt;
  const TemplateArgument &Asked = Arguments->get(0);
  if (Asked.getKind() == TemplateArgument::Integral)
    return Asked.getAsIntegral().getExtValue();
  for (auto [Position, Type] : llvm::enumerate(elementTypesOf(Container)))
    if (Asked.getKind() == TemplateArgument::Type && Asked.getAsType() == Type)
      return Position;
  return std::nullopt;
}

namespace {

bool isIterator(QualType Type) {
  return Type->isRecordType() && classNameOf(Type) == "__normal_iterator";
}

bool holdsPointer(StringRef Class) {
  return isOneOf(Class, {"unique_ptr", "shared_ptr", "__shared_ptr", "__shared_ptr_access",
                         "reference_wrapper"});
}

llvm::SmallVector<const Value *> elementsOf(Values &Make, const RecordValue *List) {
  llvm::SmallVector<const Value *> Elements;
  for (int64_t Position = 0; Position < List->Length; ++Position)
    Elements.push_back(Make.part(List, Make.index(Position)));
  return Elements;
}

class Containers : Extension {
public:
  using Extension::Extension;

  const Value *call(const Call &Made);
  const Value *construct(const Call &Made, StringRef Class);

private:
  const Value *constructElement(const CXXRecordDecl *Container, const Call &Made);
  const Value *callFunction(const Call &Made);
  const Value *search(const Call &Made);
  const Value *callMethod(const Call &Made);
  const Value *callIterator(const Call &Made);
  const Value *callWrapper(const Call &Made, StringRef Class);
  const Value *callSequence(const Call &Made, const RecordValue *List);
};

const Value *Containers::constructElement(const CXXRecordDecl *Container, const Call &Made) {
  llvm::SmallVector<QualType> Types = elementTypesOf(Container);
  if (!Types.empty() && Types[0]->isRecordType() &&
      isOneOf(classNameOf(Types[0]), {"unique_ptr", "shared_ptr"}) && Made.Arguments.size() == 1 &&
      isa<CXXNewExpr>(Made.Written[0]->IgnoreImplicit()))
    return Run.load(Made.Arguments[0]);
  return Types.empty() || Types[0]->isArrayType() ? nullptr : Run.constructFrom(Types[0], Made);
}

const Value *Containers::call(const Call &Made) {
  if (const Value *Result = callIterator(Made))
    return Result;
  return Made.Object ? callMethod(Made) : callFunction(Made);
}

/// Free functions that make or take a container.
const Value *Containers::callFunction(const Call &Made) {
  if (!Made.Callee || !Made.Callee->isInStdNamespace() || !Made.isResolved())
    return nullptr;
  if (isOneOf(Made.Name, {"make_pair", "make_tuple", "tie", "make_optional"}))
    return construct(Made, classNameOf(Made.Site->getType()));
  if (isOneOf(Made.Name, {"make_unique", "make_shared"})) {
    const Value *Object = constructElement(Made.Site->getType()->getAsCXXRecordDecl(), Made);
    return Object ? Store.addressOf(Store.allocate(Object, {.Name = "an object"})) : nullptr;
  }
  if (isOneOf(Made.Name, {"find", "count"}) && Made.Arguments.size() == 3)
    return search(Made);
  const auto *List =
      Made.Arguments.empty() ? nullptr : dyn_cast<RecordValue>(Store.load(Made.Arguments.back()));
  if (!List || List->Length < 0)
    return nullptr;
  if (Made.Name == "size")
    return Make.integer(List->Length, SizeType);
  if (isOneOf(Made.Name, {"begin", "end", "cbegin", "cend"}) &&
      (Made.Site->getType()->isPointerType() || isIterator(Made.Site->getType())))
    return Store.addressOf(
        Store.member(Made.Arguments[0], Make.index(Made.Name.ends_with("end") ? List->Length : 0)));
  if (Made.Name == "apply" && List->Length <= budget::Elements)
    return Run.callValue(
        {.Site = Made.Site, .Arguments = llvm::to_vector<6>(elementsOf(Make, List))},
        Run.load(Made.Arguments[0]));
  std::optional<int64_t> Position =
      Made.Name == "get"
          ? positionAskedOf(Made.Callee, Made.Written.back()->getType()->getAsCXXRecordDecl())
          : std::nullopt;
  if (!Position)
    return nullptr;
  const Value *Element = Store.member(Made.Arguments[0], Make.index(*Position));
  return isa<ReferenceValue>(Store.load(Element)) ? Store.load(Element) : Element;
}

/// `std::find` and `std::count` among listed numbers.
const Value *Containers::search(const Call &Made) {
  const Value *First = Run.load(Made.Arguments[0]), *Last = Run.load(Made.Arguments[1]);
  const Value *Wanted = Run.load(Made.Arguments[2]);
  if (!isa<PointerValue>(First) || !isa<PointerValue>(Last) || !isa<NumberValue>(Wanted))
    return nullptr;
  const Term *Length =
      Make.term(Run.applyBinary(BO_Sub, Last, First, Made.Site, QualType()), LongType);
  if (!Length->isConstant() || Length->Value > budget::Elements)
    return nullptr;
  const Term *Found = Length, *Count = Terms.constant(0, LongType);
  for (auto Position = int64_t(Length->Value); Position-- > 0;) {
    const Term *Offset = Make.index(Position).Index;
    const Value *Element = Run.load(Store.dereference(First, Offset));
    if (!isa<NumberValue>(Element))
      return nullptr;
    const Term *IsIt = Make.truth(Run.applyBinary(BO_EQ, Element, Wanted, Made.Site, QualType()));
    Found = Terms.select(IsIt, Offset, Found);
    Count = Terms.binary(Op::Add, Count, Terms.convert(IsIt, LongType));
  }
  return Made.Name == "count" ? Make.number(Count) : Store.advance(First, Found);
}

const Value *Containers::callMethod(const Call &Made) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Callee);
  if (!Method || !Method->getParent()->isInStdNamespace() || isa<CXXConstructorDecl>(Method) ||
      !Made.isResolved())
    return nullptr;
  StringRef Class = nameOf(Method->getParent());
  if (const Value *Result = callWrapper(Made, Class))
    return Result;
  const auto *List = dyn_cast<RecordValue>(Store.load(Made.Object));
  if (!List || List->Length < 0)
    return nullptr;
  if (isOneOf(Class, {"array", "vector", "initializer_list"}) ||
      (Class == "optional" && Made.Name == "reset"))
    return callSequence(Made, List);
  if (Method->getOverloadedOperator() != OO_Equal || !isOneOf(Class, {"pair", "tuple"}))
    return nullptr;
  const Value *Source = Run.load(Made.Arguments[0]);
  for (auto [Position, Type] : llvm::enumerate(elementTypesOf(Method->getParent()))) {
    Key Which = Make.index(int64_t(Position));
    const Value *Element = Store.member(Made.Object, Which);
    Run.store(Type->isReferenceType() ? Store.load(Element) : Element,
              Run.coerce(Store.load(Make.part(Source, Which)), Type.getNonReferenceType()),
              Made.Site->getBeginLoc());
  }
  return Made.Object;
}

const Value *Containers::callIterator(const Call &Made) {
  const auto *Written = dyn_cast<CXXOperatorCallExpr>(Made.Site);
  if (!Written || !Made.isResolved() || !isIterator(Written->getArg(0)->getType()))
    return nullptr;
  const Value *Iterator = Made.Object ? Made.Object : Made.Arguments[0],
              *Held = Store.load(Iterator);
  OverloadedOperatorKind Operator = Written->getOperator();
  if (!isa<PointerValue>(Held))
    return nullptr;
  if (Operator == OO_Star || Operator == OO_Arrow)
    return Operator == OO_Star ? Store.dereference(Held) : Held;
  if (Operator == OO_PlusPlus) {
    Run.store(Iterator, Store.advance(Held, Terms.constant(1, LongType)), Written->getBeginLoc());
    return Made.Arguments.empty() ? Iterator : Held;
  }
  if (!llvm::is_contained({OO_EqualEqual, OO_ExclaimEqual, OO_Less, OO_Plus, OO_Minus}, Operator))
    return nullptr;
  return Run.applyBinary(BinaryOperator::getOverloadedOpcode(Operator), Held,
                         Run.load(Made.Arguments.back()), Written, QualType());
}

const Value *Containers::callWrapper(const Call &Made, StringRef Class) {
  OverloadedOperatorKind Operator = Made.Callee->getOverloadedOperator();
  const Value *Held = Store.load(Made.Object);
  if (Class == "function" && Operator == OO_Call &&
      isa<ClosureValue, FunctionValue, ChoiceValue>(Held)) {
    const Value *Result = Run.callValue(
        {.Site = Made.Site, .Written = Made.Written, .Arguments = Made.Arguments}, Held);
    return Run.numberTypeOf(Made.Callee->getReturnType())
               ? Run.coerce(Run.load(Result), Made.Site->getType())
               : Result;
  }
  if (Operator == OO_Equal && isOneOf(Class, {"function", "vector", "optional"})) {
    const Value *Source = Run.load(Made.Arguments[0]);
    StringRef From = classNameOf(Made.Written[0]->getType());
    if (Class == "optional" && From != Class) {
      const Value *New = construct(Made, Class);
      if (New)
        Run.store(Made.Object, New, Made.Site->getBeginLoc());
      return New ? Made.Object : nullptr;
    }
    if (Class == "function"
            ? !isa<ClosureValue, FunctionValue>(Source)
            : From != "initializer_list" &&
                  (From != Class || (!Made.Written[0]->isLValue() && Class != "optional")))
      return nullptr;
    Run.store(Made.Object, Source, Made.Site->getBeginLoc());
    return Made.Object;
  }
  bool Takes = Operator == OO_Equal
                   ? Made.Written[0]->isXValue() && isa<MaterializeTemporaryExpr>(Made.Written[0])
                   : Made.Name == "reset";
  if (isOneOf(Class, {"unique_ptr", "shared_ptr", "__shared_ptr"}) && Takes &&
      Made.Arguments.size() == 1 && isa<PointerValue>(Run.load(Made.Arguments[0]))) {
    Run.store(Made.Object, Run.load(Made.Arguments[0]), Made.Site->getBeginLoc());
    return Made.Object;
  }
  if (holdsPointer(Class) && isa<ChoiceValue>(Held) && Operator == OO_Arrow)
    return Held;
  if (!holdsPointer(Class) || !isa<PointerValue>(Held))
    return nullptr;
  bool IsReference = Class == "reference_wrapper";
  if (Operator == OO_Star ||
      (IsReference && (Made.Name == "get" || isa<CXXConversionDecl>(Made.Callee))))
    return Store.dereference(Held);
  return Operator == OO_Arrow || Made.Name == "get" ? Held : nullptr;
}

const Value *Containers::callSequence(const Call &Made, const RecordValue *List) {
  OverloadedOperatorKind Operator = Made.Callee->getOverloadedOperator();
  auto At = [&](int64_t Position) { return Store.member(Made.Object, Make.index(Position)); };
  if (Operator == OO_Subscript || Made.Name == "at")
    return Store.member(Made.Object, {"", Make.term(Run.load(Made.Arguments[0]), LongType)});
  if (isOneOf(Made.Name, {"front", "back"}))
    return At(Made.Name == "back" ? List->Length - 1 : 0);
  if (isOneOf(Made.Name, {"data", "begin", "end", "cbegin", "cend"}) &&
      (Made.Site->getType()->isPointerType() || isIterator(Made.Site->getType())))
    return Store.addressOf(At(Made.Name.ends_with("end") ? List->Length : 0));
  if (Made.Name == "size")
    return Make.integer(List->Length, SizeType);
  if (Made.Name == "empty")
    return Make.number(Terms.truth(List->Length == 0));

  if (List->Length >= budget::Elements)
    return nullptr;
  llvm::SmallVector<const Value *> Elements = elementsOf(Make, List);
  if (Made.Name == "fill")
    llvm::fill(Elements, Run.load(Made.Arguments[0]));
  else if (isOneOf(Made.Name, {"clear", "reset"}))
    Elements.clear();
  else if (Made.Name == "push_back")
    Elements.push_back(Run.load(Made.Arguments[0]));
  else if (Made.Name == "emplace_back")
    Elements.push_back(constructElement(cast<CXXMethodDecl>(Made.Callee)->getParent(), Made));
  else
    return nullptr;
  if (llvm::is_contained(Elements, nullptr))
    return nullptr;
  Run.store(Made.Object, Make.array(Elements, Make.zero(), int64_t(Elements.size())),
            Made.Site->getBeginLoc());
  return At(int64_t(Elements.size()) - 1);
}

const Value *Containers::construct(const Call &Made, StringRef Class) {
  llvm::SmallVector<const Value *> Arguments;
  for (auto [Written, Argument] : llvm::zip(Made.Written, Made.Arguments))
    if (!isa<CXXDefaultArgExpr>(Written))
      Arguments.push_back(Argument);
  const Value *First = Arguments.empty() ? nullptr : Store.load(Arguments[0]);
  bool HasOne = Arguments.size() == 1;
  StringRef From = First ? classNameOf(Made.Written[0]->getType()) : "";
  if (HasOne && holdsPointer(From) && Made.Written[0]->isXValue())
    Store.store(Arguments[0], Run.untracked(Made.Written[0], "is moved from"));
  if (HasOne && ((Class == "function" && isa<ClosureValue, FunctionValue>(First)) ||
                 (Class == "vector" && From == "initializer_list") ||
                 (holdsPointer(Class) && Class != "reference_wrapper" && isa<PointerValue>(First))))
    return First;
  const CXXRecordDecl *Container = Made.Site->getType()->getAsCXXRecordDecl();
  llvm::SmallVector<QualType> Types = elementTypesOf(Container);
  if (Types.empty())
    return nullptr;
  auto Element = [&](QualType Type) { return Run.constructFrom(Type, {.Site = Made.Site}); };
  auto Listed = [&](ArrayRef<const Value *> Elements) -> const Value * {
    return llvm::is_contained(Elements, nullptr)
               ? nullptr
               : Make.array(Elements, Make.zero(), int64_t(Elements.size()));
  };
  auto Repeated = [&](Number Count, const Value *Each) -> const Value * {
    if (Count > budget::Elements)
      return Count > IntType.max()
                 ? nullptr
                 : Make.array({}, Run.untracked(nullptr, "is an element of a long array"),
                              int64_t(Count));
    return Listed(llvm::SmallVector<const Value *>(size_t(Count), Each));
  };
  bool IsPlain = Types[0]->isScalarType() || classNameOf(Types[0]) == "dim3";

  if (isOneOf(Class, {"vector", "optional"}) && (!First || From == "nullopt_t"))
    return Listed({});
  if (Class == "optional" && HasOne &&
      (isa<NumberValue>(First) || (isa<UnknownValue>(First) && cast<UnknownValue>(First)->Text) ||
       ASTContext::hasSameUnqualifiedType(Types[0], Made.Written[0]->getType())))
    return Listed(Run.coerce(First, Types[0]));
  if (const auto *Count = dyn_cast_or_null<NumberValue>(First);
      Class == "vector" && IsPlain && Count && Count->Is->isConstant() && Count->Is->Value >= 0 &&
      Arguments.size() <= 2)
    return Repeated(Count->Is->Value,
                    HasOne ? Element(Types[0]) : Run.coerce(Run.load(Arguments[1]), Types[0]));
  if (const auto *Count = dyn_cast_or_null<NumberValue>(First);
      Class == "vector" && Count && !Count->Is->Type.Floating && Arguments.size() <= 2)
    return Make.record({{SizeKey, Make.convert(Count, SizeType)}},
                       Run.untracked(nullptr, "is an element of a vector"));
  if (Class == "array" && !First && IsPlain) {
    const TemplateArgument &Count =
        cast<ClassTemplateSpecializationDecl>(Container)->getTemplateArgs()[1];
    bool IsSet = !Types[0]->isScalarType() ||
                 cast<CXXConstructExpr>(Made.Site)->requiresZeroInitialization();
    return Repeated(Count.getAsIntegral().getZExtValue(),
                    IsSet ? Element(Types[0]) : Make.uninitialised("an element"));
  }
  if (Class != "pair" && Class != "tuple")
    return nullptr;

  if (!First)
    return Listed(llvm::to_vector(llvm::map_range(Types, Element)));
  if (const auto *Other = dyn_cast<RecordValue>(First); Other && HasOne && Types.size() > 1)
    Arguments = elementsOf(Make, Other);
  if (Arguments.size() != Types.size())
    return nullptr;
  for (auto [Given, Type] : llvm::zip(Arguments, Types))
    if (!Type->isReferenceType())
      Given = Run.coerce(Run.load(Given), Type);
  return Make.relate(Listed(Arguments));
}

} // namespace

const Value *callContainer(Evaluator &Run, const Call &Made) { return Containers(Run).call(Made); }

const Value *constructContainer(Evaluator &Run, const Call &Made) {
  return Containers(Run).construct(Made, Made.Name);
}

} // namespace launchlint
