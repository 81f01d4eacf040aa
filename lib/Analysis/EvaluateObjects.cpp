#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"
#include "Analysis/Library/Library.h"
#include "models/calls.h"
#include "models/sizes.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {
namespace {

constexpr llvm::StringLiteral UnknownType = "has a type that is not known";

bool isDim3(QualType Type) {
  return !Type.isNull() && Type->isRecordType() && classNameOf(Type) == "dim3" &&
         Type->getAsRecordDecl()->getDeclContext()->getRedeclContext()->isTranslationUnit();
}

/// `Wrapper<T>`, which is sure to be a class whatever T is.
bool isDependentClass(QualType Type) {
  const auto *Written =
      Type->isDependentType() ? Type->getAsNonAliasTemplateSpecializationType() : nullptr;
  return Written &&
         isa_and_nonnull<ClassTemplateDecl>(Written->getTemplateName().getAsTemplateDecl());
}

/// The `(a, b)` in an argument whose earlier operands do nothing.
const Expr *idleCommaIn(const Expr *Argument, const ASTContext &Context) {
  const auto *Parenthesised = dyn_cast<ParenExpr>(Argument->IgnoreImpCasts());
  const auto *Comma =
      Parenthesised ? dyn_cast<BinaryOperator>(Parenthesised->IgnoreParens()) : nullptr;
  if (!Comma || !Comma->isCommaOp() || Comma->getLHS()->getType()->isVoidType() ||
      Comma->getLHS()->HasSideEffects(Context, /*IncludePossibleEffects=*/false))
    return nullptr;
  return Parenthesised;
}

bool addFieldNames(const CXXRecordDecl *Class, llvm::StringSet<> &Names) {
  if (!Class || !Class->hasDefinition())
    return true;
  return llvm::all_of(Class->bases(),
                      [&](const CXXBaseSpecifier &Base) {
                        return addFieldNames(Base.getType()->getAsCXXRecordDecl(), Names);
                      }) &&
         llvm::all_of(Class->getDefinition()->fields(),
                      [&](const FieldDecl *Field) { return Names.insert(nameOf(Field)).second; });
}

/// The one constructor of the project's that takes so many arguments.
const CXXConstructorDecl *onlyConstructor(const CXXRecordDecl *Class, size_t Arguments) {
  const CXXConstructorDecl *Only = nullptr;
  for (const Decl *Member : Class->decls()) {
    const auto *Each = dyn_cast_or_null<CXXConstructorDecl>(Member->getAsFunction());
    if (Each && !Each->isCopyOrMoveConstructor() && Each->getMinRequiredArguments() <= Arguments &&
        Arguments <= Each->getNumParams() && std::exchange(Only, Each))
      return nullptr;
  }
  return Only;
}

/// What is sure of an object whose implicit constructor Clang has not written out.
llvm::SmallVector<RecordValue::Part> constantFieldsOf(Evaluator &Run, const CXXRecordDecl *Class) {
  llvm::SmallVector<RecordValue::Part> Parts;
  for (const FieldDecl *Field : Class->getDefinition()->fields())
    if (const Expr *Given = Field->getInClassInitializer();
        Given && Field->getType()->isIntegerType())
      if (std::optional<llvm::APSInt> Constant = constantOf(Run.Context, Given))
        Parts.emplace_back(Run.keyOf(Field), Run.literal(*Constant, Field->getType()));
  return Parts;
}

} // namespace

Key Evaluator::keyOf(const FieldDecl *Field) {
  const RecordDecl *Owner = Field->getParent();
  if (Owner->isInStdNamespace() && nameOf(Owner) == "pair")
    return Make.index(Field->getFieldIndex());
  return {nameOf(Field), nullptr, Owner->isUnion()};
}

/// Fields are kept by name, so a class that has one name twice, or a virtual base, is not followed.
bool Evaluator::hasTangledFields(const CXXRecordDecl *Class) {
  if (!Class || !Class->hasDefinition() || Class->getNumBases() == 0)
    return false;
  auto [Entry, IsNew] = TangledFields.try_emplace(Class);
  if (llvm::StringSet<> Names; IsNew)
    Entry->second = Class->getNumVBases() > 0 || !addFieldNames(Class, Names);
  return Entry->second;
}

const Value *Evaluator::emptyObject(const CXXRecordDecl *Class, bool Zeroed) {
  RecordValue *Made = Make.record({}, Zeroed ? Make.zero() : Make.uninitialised(nameOf(Class)));
  Made->Class = Class;
  return Made;
}

/// Reads the object in which a value was built, and ends its life.
const Value *Evaluator::takeOut(const Value *Temporary, unsigned FirstId) {
  const Value *Built = Store.load(Temporary);
  if (pointsInto(Built, cast<ReferenceValue>(Temporary)->To.Root)) {
    Store.escape(Built);
    Built = untracked(nullptr, "points into itself");
  }
  Store.release(FirstId);
  return Built;
}

const Value *Evaluator::initialValue(QualType Type, const Expr *Initialiser) {
  if (!Initialiser) {
    if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type))
      return Make.array({}, Make.uninitialised("an element"), Array->getSExtSize());
    return Type->isDependentType() ? Make.unknown(Symbol::Unseen, "a variable", UnknownType)
                                   : Make.uninitialised("a variable");
  }
  if (const auto *Full = dyn_cast<ExprWithCleanups>(Initialiser))
    Initialiser = Full->getSubExpr();
  // Clang leaves these two without a meaning when an operand or the type is not known.
  if (const auto *Arguments = dyn_cast<ParenListExpr>(Initialiser))
    return construct(Type, const_cast<ParenListExpr *>(Arguments)->exprs(), Initialiser);
  const auto *List = dyn_cast<InitListExpr>(Initialiser);
  if (List && (List->getType()->isVoidType() || List->isTypeDependent()))
    return construct(Type, List->inits(), Initialiser);
  const Value *Initial = valueOf(Initialiser);
  return coerce(isDim3(Type) ? asDim3(Initial, Initialiser) : Initial, Type);
}

const Value *Evaluator::asDim3(const Value *From, const Expr *Written) {
  if (!isa<UnknownValue>(From) || !Written->isTypeDependent())
    return From;
  if (Make.typeOf(From))
    return Make.dim3(From);
  auto Other = [&] { return untracked(Written, "has a type that is not known"); };
  bool IsNamed =
      asCall(Written->IgnoreParenImpCasts()) || !cast<UnknownValue>(From)->Undeclared.empty();
  return Make.dim3({IsNamed ? From : Make.part(From, {"x"}), Other(), Other()});
}

void Evaluator::nameValues(const Value *Number, const EnumDecl *Enum) {
  const Term *Input = stripConversions(cast<NumberValue>(Number)->Is);
  if (!Input->Unknown || Input->Unknown->Named || !Enum || Enum->isDependentContext())
    return;
  auto [Entry, IsNew] = Enums.try_emplace(Enum);
  if (IsNew) {
    Enumerators Named;
    std::string Scope = Enum->isScoped() ? nameOf(Enum).str() + "::" : "";
    for (const EnumConstantDecl *Each : Enum->enumerators()) {
      if (Each->isInvalidDecl() || Each->getType()->isDependentType())
        return;
      // No caller passes the mark that counts the others.
      bool IsMark = models::InvalidEnumeratorWords.matches(nameOf(Each)) ||
                    (!Each->getNextDeclInContext() && Named.size() > 1 &&
                     models::LastEnumeratorWords.matches(nameOf(Each)));
      if (!IsMark)
        Named.emplace_back(Each->getInitVal().getExtValue(), Scope + nameOf(Each).str());
    }
    llvm::sort(Named);
    Entry->second = Named.empty() ? nullptr : Terms.keep(std::move(Named));
  }
  Terms.meaningOf(Input).Named = Entry->second;
}

const Value *Evaluator::coerce(const Value *From, QualType Type) {
  if (Type.isNull())
    return From;
  if (std::optional<NumberType> Number = numberTypeOf(Type)) {
    const Value *Converted = Make.convert(From, *Number);
    if (isa<UnknownValue>(From) && Type->isEnumeralType())
      nameValues(Converted, Type->getAsEnumDecl());
    return Converted;
  }
  if (isDim3(Type) && isa<NumberValue>(From))
    return Make.dim3(From);
  // Without types, a braced list is kept as an array until it is known what it initialises.
  const auto *List = dyn_cast<RecordValue>(From);
  if (List && List->Length >= 0 && isDim3(Type))
    return Make.dim3(llvm::to_vector(llvm::make_second_range(List->Parts)));
  if (isa<NumberValue>(From) && (!Type->isDependentType() || isDependentClass(Type)) &&
      !Type->isUndeducedType())
    return Type->isPointerType() && cast<NumberValue>(From)->Is->is(0)
               ? Make.zero()
               : untracked(nullptr, UnknownType);
  return From;
}

const Value *Evaluator::makeDim3(ArrayRef<const Expr *> Arguments) {
  llvm::SmallVector<const Value *, 3> Dimensions;
  for (const Expr *Argument : Arguments.take_front(3))
    Dimensions.push_back(valueOf(Argument));
  if (Dimensions.empty())
    return Make.dim3({});
  bool HasOne = Arguments.size() == 1 || isa<CXXDefaultArgExpr>(Arguments[1]);
  // A lone argument that is no number is another dim3, or may be one.
  if (HasOne && !Make.typeOf(Dimensions[0]))
    return asDim3(Dimensions[0], Arguments[0]);
  if (const Expr *Comma = HasOne ? idleCommaIn(Arguments[0], Context) : nullptr) {
    NumberValue *Marked = Make.make(*cast<NumberValue>(Make.convert(Dimensions[0], UnsignedType)));
    Marked->Comma = Comma;
    Dimensions[0] = Marked;
  }
  return Make.dim3(Dimensions);
}

/// Initialises an object by the shape of the arguments alone, where Clang did not.
const Value *Evaluator::construct(QualType Type, ArrayRef<const Expr *> Arguments,
                                  const Expr *Site) {
  TypeValue Resolved = resolve(Type, Current);
  QualType Plain(Resolved.Is, 0);
  bool Expands = llvm::any_of(Arguments, llvm::IsaPred<PackExpansionExpr, DesignatedInitExpr>);
  const CXXRecordDecl *Class = Plain->getAsCXXRecordDecl();
  Class = Class ? Class->getDefinition() : nullptr;
  if (!Expands && isDim3(Plain))
    return makeDim3(Arguments);
  if (Arguments.size() == 1 && !Class && !Plain->isArrayType() &&
      (!isDependentClass(Plain) || Arguments[0]->isTypeDependent()) &&
      (!Plain->isDependentType() || Plain->getContainedAutoType() || Arguments[0]->isPRValue() ||
       Arguments[0]->getType().isConstQualified()))
    return coerce(valueOf(Arguments[0]), Plain);
  if (!Expands && isa<InitListExpr>(Site) && !Plain->isDependentType() &&
      (Plain->isArrayType() || (Class && Class->isAggregate() && Class->getNumBases() == 0 &&
                                Arguments.size() == Class->getNumFields())))
    return evaluateList(Plain, Arguments, nullptr, nullptr);

  Call Made{.Site = Site, .Written = Arguments};
  for (const Expr *Argument : Arguments)
    Made.Arguments.push_back(evaluate(Argument));
  if (const Value *Result = Class && !Expands ? constructFrom(Plain, Made) : nullptr)
    return Result;
  Read = Terms.join(Read, readsOf(Made));
  forgetArguments(Made, /*IsPlain=*/false, Symbol::Unseen,
                  "is passed to a constructor that is not known", Read);
  return untracked(Site, UnknownType);
}

const Value *Evaluator::constructFrom(QualType Type, Call Made) {
  llvm::SmallVector<const Value *> Given;
  for (const Value *Argument : Made.Arguments)
    Given.push_back(load(Argument));
  bool AreNumbers = llvm::all_of(Given, llvm::IsaPred<NumberValue>);
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class)
    return Given.size() > 1 ? nullptr : coerce(Given.empty() ? Make.zero() : Given[0], Type);
  if (Given.size() == 1 && Made.Written.size() == 1 &&
      declaresSameEntity(Made.Written[0]->getType()->getAsCXXRecordDecl(), Class) &&
      Class->isTriviallyCopyable())
    return Given[0];
  if (isDim3(Type) && AreNumbers)
    return Make.dim3(Given);
  if (!Class->hasDefinition() || Code.Places.isSystem(Class->getLocation()) ||
      (Given.size() == 1 && !AreNumbers))
    return nullptr;
  if (Given.empty() && Class->needsImplicitDefaultConstructor()) {
    RecordValue *Object =
        Make.record(constantFieldsOf(*this, Class),
                    untracked(Made.Site, "is set by a constructor that is not followed"));
    Object->Class = Class->getDefinition();
    return hasTangledFields(Class) ? nullptr : Object;
  }
  Made.Callee = onlyConstructor(Class->getDefinition(), Given.size());
  Made.Bindings = nullptr;
  return Made.Callee ? runConstructor(Made, nullptr, /*Zeroed=*/Made.Callee->isDefaulted())
                     : nullptr;
}

/// A destructor is not run, so what it could reach is no longer safe.
void Evaluator::watchDestructor(QualType Type, const Value *Object) {
  const CXXRecordDecl *Class = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !Class->hasNonTrivialDestructor() ||
      Code.Places.isSystem(Class->getLocation()))
    return;
  Store.escape(Store.load(Object));
  Current->Destroys = true;
  // Logging libraries stop the program in the destructor of a temporary.
  if (const CXXDestructorDecl *Destructor = Class->getDestructor();
      Destructor && mayNotReturn(Destructor))
    mayStop(Symbol::Unseen, "a destructor", nullptr, Make.lineageOf(Object));
}

const Value *Evaluator::evaluateList(QualType Type, ArrayRef<const Expr *> Items,
                                     const Expr *Filler, const FieldDecl *UnionMember) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class && Type->isScalarType())
    return Items.empty() ? coerce(Make.zero(), Type) : initialValue(Type, Items[0]);
  if (!Class) {
    const ConstantArrayType *Array = Context.getAsConstantArrayType(Type);
    llvm::SmallVector<const Value *> Elements;
    bool IsWhole = Items.size() <= 4 * budget::Elements &&
                   llvm::none_of(Items, llvm::IsaPred<PackExpansionExpr, DesignatedInitExpr>);
    for (const Expr *Item : Items)
      if (IsWhole || !Item->getType()->isArithmeticType())
        Elements.push_back(Array ? initialValue(Array->getElementType(), Item) : valueOf(Item));
    int64_t Length = Array ? Array->getSExtSize() : int64_t(Items.size());
    if (Filler && !isa<ImplicitValueInitExpr>(Filler)) {
      IsWhole &= Length <= budget::Elements;
      Elements.resize(IsWhole ? Length : Elements.size(), valueOf(Filler));
    }
    if (IsWhole)
      return Make.array(Elements, Make.zero(), Length);
    for (const Value *Element : Elements)
      Store.escape(Element);
    return untracked(nullptr, "is a list that is too long to follow");
  }
  if (Class->isInStdNamespace() && nameOf(Class) == "array" && Items.size() == 1) {
    const Value *Elements = valueOf(Items[0]);
    const ConstantArrayType *Array = Context.getAsConstantArrayType(Items[0]->getType());
    return Array && isa<ZeroValue>(Elements) ? Make.array({}, Elements, Array->getSExtSize())
                                             : Elements;
  }

  // Default member initialisers read the fields before them through `this`.
  unsigned FirstId = Store.nextId();
  const Value *Object = Store.allocate(emptyObject(Class, /*Zeroed=*/true), {.IsScoped = true});
  for (size_t Base = 0; Base < Class->getNumBases() && !Items.empty(); ++Base) {
    const Value *Inherited = valueOf(Items.consume_front());
    if (const auto *Parts = dyn_cast<RecordValue>(Inherited))
      for (const auto &[Which, Held] : Parts->Parts)
        Store.store(Store.member(Object, Which), Held);
    else if (!isa<ZeroValue>(Inherited))
      Store.store(Object, Inherited);
  }
  for (const FieldDecl *Field : Class->fields()) {
    if (Items.empty() || Field->isUnnamedBitField() || (UnionMember && Field != UnionMember))
      continue;
    const Expr *Item = Items.consume_front();
    llvm::SaveAndRestore InObject(
        Current->This, isa<CXXDefaultInitExpr>(Item) ? Store.addressOf(Object) : Current->This);
    const Value *Held =
        Field->getType()->isReferenceType() ? evaluate(Item) : initialValue(Field->getType(), Item);
    store(Store.member(Object, keyOf(Field)), Held, placeOf(Item));
  }
  const Value *Whole = Make.relate(takeOut(Object, FirstId));
  return hasTangledFields(Class) || Class->isInvalidDecl() ? untracked(nullptr, UnknownType)
                                                           : Whole;
}

const Value *Evaluator::copyOf(const CXXConstructExpr *Construct) {
  const CXXRecordDecl *Class = Construct->getConstructor()->getParent();
  const Value *Source = evaluate(Construct->getArg(0)), *Copy = load(Source);
  if (const auto *Closure = dyn_cast<ClosureValue>(Copy))
    return copyClosure(Closure);
  // A container that is moved from is left empty, and a copy of a base is of the base's class.
  if (Construct->getConstructor()->isMoveConstructor() &&
      Code.Places.isSystem(Class->getLocation()) &&
      (!Class->isTriviallyCopyable() || nameOf(Class).ends_with("vector")) &&
      !models::KeptWhenMoved.matches(nameOf(Class)))
    store(Source, untracked(Construct->getArg(0), "is moved from"), Construct->getBeginLoc());
  const auto *Whole = dyn_cast<RecordValue>(Copy);
  if (!Whole || !Class->isPolymorphic())
    return Copy;
  RecordValue *Sliced = Make.make(*Whole);
  Sliced->Class = Class;
  return Sliced;
}

const Value *Evaluator::evaluateConstruct(const CXXConstructExpr *Construct, const Value *Into) {
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  const CXXRecordDecl *Class = Constructor->getParent();
  ArrayRef<const Expr *> Arguments(Construct->getArgs(), Construct->getNumArgs());
  bool IsLibrary = Code.Places.isSystem(Constructor->getLocation());
  if (Constructor->isCopyOrMoveConstructor() && (IsLibrary || copiesMemberwise(Constructor)))
    return copyOf(Construct);

  Call Made{.Site = Construct, .Name = nameOf(Class), .Callee = Constructor, .Written = Arguments};
  const Value *Result = nullptr;
  if (isDim3(Context.getCanonicalTagType(Class))) {
    Result = makeDim3(Arguments);
  } else {
    for (const Expr *Argument : Arguments)
      Made.Arguments.push_back(evaluate(Argument));
    if (IsLibrary)
      Result = Libraries->construct(Made);
  }
  const ConstantArrayType *Array = Context.getAsConstantArrayType(Construct->getType());
  if (!Result)
    Result = runConstructor(Made, Array ? nullptr : Into, Construct->requiresZeroInitialization());
  if (!Array)
    return Result;
  if (Array->getSize().ugt(budget::Elements) || Array->getElementType()->isArrayType() ||
      (!IsLibrary && !Constructor->isDefaulted())) {
    // The constructor was run for one element only.
    if (!IsLibrary && !Constructor->isTrivial())
      Store.forgetEscaped(Symbol::Untracked, "may be written by a constructor",
                          /*AndGlobals=*/true);
    return untracked(Construct, "is an array of objects that is not followed");
  }
  llvm::SmallVector<const Value *> Elements(Array->getZExtSize(), Result);
  return Make.array(Elements, Make.zero(), Array->getSExtSize());
}

const Value *Evaluator::runConstructor(Call &Made, const Value *Into, bool Zeroed) {
  const CXXRecordDecl *Class = cast<CXXConstructorDecl>(Made.Callee)->getParent();
  unsigned FirstId = Store.nextId();
  Made.Object =
      Into ? Into : Store.allocate(Make.zero(), {.Name = nameOf(Class), .IsScoped = true});
  // A base's constructor adds to an object that is under way.
  const auto *Begun = dyn_cast<RecordValue>(Store.load(Made.Object));
  if (!Begun && !(Into && isa<UnknownValue>(Store.load(Into)) &&
                  !cast<UnknownValue>(Store.load(Into))->IsUninitialised))
    Store.store(Made.Object, emptyObject(Class, Zeroed));
  if (!Made.Callee->isTrivial())
    call(Made);
  const Value *Result = Into ? Store.load(Into) : takeOut(Made.Object, FirstId);
  return hasTangledFields(Class) ? untracked(Made.Site, UnknownType) : Result;
}

void Evaluator::initialiseMembers(const CXXConstructorDecl *Constructor) {
  const Value *Object = Store.dereference(thisPointer());
  for (const CXXCtorInitializer *Each : Constructor->inits()) {
    const Expr *Initialiser = Each->getInit();
    if (const FieldDecl *Field = Each->getMember()) {
      QualType Type = Field->getType();
      store(Store.member(Object, keyOf(Field)),
            Type->isReferenceType() ? evaluate(Initialiser) : initialValue(Type, Initialiser),
            placeOf(Initialiser));
      continue;
    }
    const auto *Construct = dyn_cast<CXXConstructExpr>(Initialiser->IgnoreImplicit());
    const Value *Base = Construct && !Each->isAnyMemberInitializer()
                            ? evaluateConstruct(Construct, Object)
                            : valueOf(Initialiser);
    if (const auto *Parts = dyn_cast<RecordValue>(Base); Parts && !Each->isAnyMemberInitializer())
      for (const auto &[Which, Held] : Parts->Parts)
        Store.store(Store.member(Object, Which), Held);
    else if (Base != Store.load(Object))
      Store.forget(Object, Symbol::Untracked, "is initialised in a way that is not followed");
  }
}

const Value *Evaluator::evaluateNew(const CXXNewExpr *New) {
  if (const auto *List = dyn_cast_or_null<InitListExpr>(New->getInitializer());
      List && New->isArray() && New->getAllocatedType()->isScalarType() &&
      !New->getNumPlacementArgs())
    if (const auto *Elements = dyn_cast<RecordValue>(valueOf(List)))
      return Store.addressOf(
          Store.member(Store.allocate(Make.record(Elements->Parts, Make.zero())), Make.index(0)));
  if (New->isArray() || New->getNumPlacementArgs() > 0)
    return evaluateOther(New);
  const Value *Object = Store.allocate(Make.uninitialised("an object"), {.Name = "an object"});
  const CXXConstructExpr *Construct = New->getConstructExpr();
  store(Object,
        Construct ? evaluateConstruct(Construct, Object)
                  : initialValue(New->getAllocatedType(), New->getInitializer()),
        New->getBeginLoc());
  return Store.addressOf(Object);
}

} // namespace launchlint
