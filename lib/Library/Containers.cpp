#include "Library/Containers.h"
#include "Interpret/Budgets.h"

// Pairs, tuples, arrays, vectors and optionals are kept as arrays; smart pointers, reference
// wrappers and a vector's iterators as pointers; a std::function as what it holds.

namespace launchlint {

llvm::SmallVector<const ir::Type *> elementTypesOf(const ir::Class *Class) {
  llvm::SmallVector<const ir::Type *> Types;
  if (Class)
    for (const ir::Argument &Argument : *Class->Arguments)
      for (const ir::Argument &Each : Argument.Pack.empty() ? ArrayRef(Argument) : Argument.Pack)
        if (Each.Type)
          Types.push_back(Each.Type);
  return Types;
}

std::optional<int64_t> positionAskedOf(const ir::Function *Get, const ir::Class *Container) {
  if (Get->Binds->Arguments.empty())
    return std::nullopt;
  const ir::Argument &Asked = Get->Binds->Arguments.front();
  if (Asked.IsNumber)
    return Asked.Value->Value;
  for (auto [Position, Type] : llvm::enumerate(elementTypesOf(Container)))
    if (Asked.Type == Type)
      return Position;
  return std::nullopt;
}

namespace {

bool isIterator(const ir::Type *Type) {
  return Type->is(ir::TypeKind::Record) && Type->className() == "__normal_iterator";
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

class Containers : LibraryModel {
public:
  using LibraryModel::LibraryModel;

  const Value *call(const Call &Made);
  const Value *construct(const Call &Made, StringRef Class);

private:
  const Value *constructElement(const ir::Class *Container, const Call &Made);
  const Value *callFunction(const Call &Made);
  const Value *callMethod(const Call &Made);
  const Value *callIterator(const Call &Made);
  const Value *callWrapper(const Call &Made, StringRef Class);
  const Value *callSequence(const Call &Made, const RecordValue *List);
};

const Value *Containers::constructElement(const ir::Class *Container, const Call &Made) {
  llvm::SmallVector<const ir::Type *> Types = elementTypesOf(Container);
  if (!Types.empty() && Types[0]->is(ir::TypeKind::Record) &&
      isOneOf(Types[0]->className(), {"unique_ptr", "shared_ptr"}) && Made.Arguments.size() == 1 &&
      bare(Made.Written[0])->Op == ir::Opcode::New)
    return Run.load(Made.Arguments[0]);
  return Types.empty() || Types[0]->is(ir::TypeKind::Array) ? nullptr
                                                            : Run.constructFrom(Types[0], Made);
}

const Value *Containers::call(const Call &Made) {
  if (const Value *Result = callIterator(Made))
    return Result;
  return Made.Object ? callMethod(Made) : callFunction(Made);
}

/// Free functions that make or take a container.
const Value *Containers::callFunction(const Call &Made) {
  if (!Made.Callee || !Made.Callee->IsStandard || !Made.isResolved())
    return nullptr;
  if (isOneOf(Made.Name, {"make_pair", "make_tuple", "tie", "make_optional"}))
    return construct(Made, Made.Site->Type->className());
  if (isOneOf(Made.Name, {"make_unique", "make_shared"})) {
    const Value *Object = constructElement(Made.Site->Type->Record, Made);
    return Object ? Store.addressOf(Store.allocate(Object, {.Name = "an object"})) : nullptr;
  }
  const auto *List =
      Made.Arguments.empty() ? nullptr : dyn_cast<RecordValue>(Store.load(Made.Arguments.back()));
  if (!List || List->Length < 0)
    return nullptr;
  if (Made.Name == "size")
    return Make.integer(List->Length, SizeType);
  if (isOneOf(Made.Name, {"begin", "end", "cbegin", "cend"}) &&
      (Made.Site->Type->is(ir::TypeKind::Pointer) || isIterator(Made.Site->Type)))
    return Store.addressOf(
        Store.member(Made.Arguments[0], Make.index(Made.Name.ends_with("end") ? List->Length : 0)));
  if (Made.Name == "apply" && List->Length <= budget::Elements)
    return Run.callValue(
        {.Site = Made.Site, .Arguments = llvm::to_vector<6>(elementsOf(Make, List))},
        Run.load(Made.Arguments[0]));
  std::optional<int64_t> Position =
      Made.Name == "get" ? positionAskedOf(Made.Callee, Made.Written.back()->Type->Record)
                         : std::nullopt;
  if (!Position)
    return nullptr;
  const Value *Element = Store.member(Made.Arguments[0], Make.index(*Position));
  return isa<ReferenceValue>(Store.load(Element)) ? Store.load(Element) : Element;
}

const Value *Containers::callMethod(const Call &Made) {
  const ir::Function *Method = Made.method();
  if (!Method || !Method->owner()->IsStandard || Method->IsConstructor || !Made.isResolved())
    return nullptr;
  StringRef Class = Method->owner()->Name;
  if (const Value *Result = callWrapper(Made, Class))
    return Result;
  const auto *List = dyn_cast<RecordValue>(Store.read(Made.Object));
  if (!List || List->Length < 0)
    return nullptr;
  if (isOneOf(Class, {"array", "vector", "initializer_list"}) ||
      (Class == "optional" && Made.Name == "reset"))
    return callSequence(Made, List);
  if (Method->Operator != ir::Operator::Assign || !isOneOf(Class, {"pair", "tuple"}))
    return nullptr;
  const Value *Source = Run.load(Made.Arguments[0]);
  for (auto [Position, Type] : llvm::enumerate(elementTypesOf(Method->owner()))) {
    Key Which = Make.index(int64_t(Position));
    const Value *Element = Store.member(Made.Object, Which);
    Run.store(Type->isReference() ? Store.load(Element) : Element,
              Run.coerce(Store.load(Make.part(Source, Which)), Type->withoutReference()),
              Made.Site->At);
  }
  return Made.Object;
}

const Value *Containers::callIterator(const Call &Made) {
  const ir::Node *Written = Made.Site;
  if (!Made.isResolved() || Written->Applies == ir::Operator::None ||
      !isIterator(Written->operand(1)->Type))
    return nullptr;
  const Value *Iterator = Made.Object ? Made.Object : Made.Arguments[0],
              *Held = Store.load(Iterator);
  ir::Operator Operator = Written->Applies;
  if (!isa<PointerValue>(Held))
    return nullptr;
  if (Operator == ir::Operator::Mul || Operator == ir::Operator::Arrow)
    return Operator == ir::Operator::Mul ? Store.dereference(Held) : Held;
  if (Operator == ir::Operator::Increment || Operator == ir::Operator::Decrement) {
    const Term *Step = Terms.constant(Operator == ir::Operator::Increment ? 1 : -1, LongType);
    Run.store(Iterator, Store.advance(Held, Step), Written->At);
    return Made.Arguments.empty() ? Iterator : Held;
  }
  if (!llvm::is_contained({ir::Operator::Equal, ir::Operator::Unequal, ir::Operator::Less,
                           ir::Operator::Add, ir::Operator::Sub},
                          Operator))
    return nullptr;
  return Run.applyBinary(Operator, Held, Run.load(Made.Arguments.back()), Written);
}

const Value *Containers::callWrapper(const Call &Made, StringRef Class) {
  ir::Operator Operator = Made.Callee->Operator;
  const Value *Held = Store.read(Made.Object);
  if (Class == "function" && Operator == ir::Operator::Call &&
      isa<ClosureValue, FunctionValue, ChoiceValue>(Held)) {
    const Value *Result = Run.callValue(
        {.Site = Made.Site, .Written = Made.Written, .Arguments = Made.Arguments}, Held);
    return Run.numberTypeOf(Made.Callee->Result) ? Run.coerce(Run.load(Result), Made.Site->Type)
                                                 : Result;
  }
  if (Operator == ir::Operator::Assign && isOneOf(Class, {"function", "vector", "optional"})) {
    const Value *Source = Run.load(Made.Arguments[0]);
    StringRef From = Made.Written[0]->Type->className();
    if (Class == "optional" && From != Class) {
      const Value *New = construct(Made, Class);
      if (New)
        Run.store(Made.Object, New, Made.Site->At);
      return New ? Made.Object : nullptr;
    }
    if (Class == "function"
            ? !isa<ClosureValue, FunctionValue>(Source)
            : From != "initializer_list" &&
                  (From != Class || (!Made.Written[0]->IsLvalue && Class != "optional")))
      return nullptr;
    Run.store(Made.Object, Source, Made.Site->At);
    return Made.Object;
  }
  bool Takes = Operator == ir::Operator::Assign
                   ? Made.Written[0]->IsXvalue && Made.Written[0]->Op == ir::Opcode::Temporary
                   : Made.Name == "reset";
  if (isOneOf(Class, {"unique_ptr", "shared_ptr", "__shared_ptr"}) && Takes &&
      Made.Arguments.size() == 1 && isa<PointerValue>(Run.load(Made.Arguments[0]))) {
    Run.store(Made.Object, Run.load(Made.Arguments[0]), Made.Site->At);
    return Made.Object;
  }
  if (holdsPointer(Class) && isa<ChoiceValue>(Held) && Operator == ir::Operator::Arrow)
    return Held;
  if (!holdsPointer(Class) || !isa<PointerValue>(Held))
    return nullptr;
  bool IsReference = Class == "reference_wrapper";
  if (Operator == ir::Operator::Mul ||
      (IsReference && (Made.Name == "get" || Made.Callee->IsConversion)))
    return Store.dereference(Held);
  return Operator == ir::Operator::Arrow || Made.Name == "get" ? Held : nullptr;
}

const Value *Containers::callSequence(const Call &Made, const RecordValue *List) {
  ir::Operator Operator = Made.Callee->Operator;
  auto At = [&](int64_t Position) { return Store.member(Made.Object, Make.index(Position)); };
  if (Operator == ir::Operator::Subscript || Made.Name == "at")
    return Store.member(Made.Object, {"", Make.term(Run.load(Made.Arguments[0]), LongType)});
  if (isOneOf(Made.Name, {"front", "back"}))
    return At(Made.Name == "back" ? List->Length - 1 : 0);
  if (isOneOf(Made.Name, {"data", "begin", "end", "cbegin", "cend"}) &&
      (Made.Site->Type->is(ir::TypeKind::Pointer) || isIterator(Made.Site->Type)))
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
    Elements.push_back(constructElement(Made.owner(), Made));
  else
    return nullptr;
  if (llvm::is_contained(Elements, nullptr))
    return nullptr;
  Run.store(Made.Object, Make.array(Elements, Make.zero(), int64_t(Elements.size())),
            Made.Site->At);
  return At(int64_t(Elements.size()) - 1);
}

const Value *Containers::construct(const Call &Made, StringRef Class) {
  llvm::SmallVector<const Value *> Arguments;
  for (auto [Written, Argument] : llvm::zip(Made.Written, Made.Arguments))
    if (!Written->IsDefault)
      Arguments.push_back(Argument);
  const Value *First = Arguments.empty() ? nullptr : Store.load(Arguments[0]);
  bool HasOne = Arguments.size() == 1;
  StringRef From = First ? Made.Written[0]->Type->className() : "";
  if (HasOne && ((Class == "function" && isa<ClosureValue, FunctionValue>(First)) ||
                 (Class == "vector" && From == "initializer_list") ||
                 (holdsPointer(Class) && Class != "reference_wrapper" && isa<PointerValue>(First))))
    return First;
  const ir::Class *Container = Made.Site->Type->Record;
  llvm::SmallVector<const ir::Type *> Types = elementTypesOf(Container);
  if (Types.empty())
    return nullptr;
  auto Element = [&](const ir::Type *Type) { return Run.constructFrom(Type, {.Site = Made.Site}); };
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
  bool IsPlain = Types[0]->IsScalar || Types[0]->className() == "dim3";

  if (isOneOf(Class, {"vector", "optional"}) && (!First || From == "nullopt_t"))
    return Listed({});
  if (Class == "optional" && HasOne &&
      (isa<NumberValue>(First) || (isa<UnknownValue>(First) && cast<UnknownValue>(First)->Text) ||
       Types[0]->plain() == Made.Written[0]->Type->plain()))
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
    const ir::Argument &Count = Container->Arguments->back();
    bool IsSet = !Types[0]->IsScalar || Made.Site->IsZeroed;
    return Repeated(uint64_t(Count.Value->Value),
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
  for (auto [Position, Given, Type] : llvm::enumerate(Arguments, Types))
    if (!Type->isReference())
      Given = Run.coerce(Run.load(Given), Type);
    else if (Position < Made.Written.size() &&
             Made.Written[Position]->Type->className() == "reference_wrapper")
      Given = Store.dereference(Store.load(Given));
  return Make.relate(Listed(Arguments));
}

} // namespace

const Value *callContainer(Machine &Run, const Call &Made) { return Containers(Run).call(Made); }

const Value *constructContainer(Machine &Run, const Call &Made) {
  return Containers(Run).construct(Made, Made.Name);
}

} // namespace launchlint
