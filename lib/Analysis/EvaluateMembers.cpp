#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"
#include "llvm/Support/SaveAndRestore.h"

// What a class guarantees of the members of an object that was made out of sight.

using namespace clang;

namespace launchlint {
namespace {

/// Those that the project wrote, but for copies and moves.
llvm::SmallVector<const CXXMethodDecl *> methodsOf(const CXXRecordDecl *Class) {
  llvm::SmallVector<const CXXMethodDecl *> Methods;
  for (const Decl *Member : Class->decls())
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Member->getAsFunction());
        Method && !Method->isImplicit() && !Method->isDeleted() && !Method->isStatic() &&
        !isa<CXXDestructorDecl>(Method) && !copiesMemberwise(Method))
      Methods.push_back(Method);
  return Methods;
}

bool isInSight(const CXXMethodDecl *Method) {
  const FunctionDecl *Definition = definitionOf(Method);
  return Method->isDefaulted() || (Definition && !Definition->isDependentContext());
}

/// Whether callers fill in the field as they like, with no code of its class having a say.
bool isPlainData(const FieldDecl *Field, const CXXRecordDecl *Class, const ProgramIndex &Index) {
  auto IsOwn = [&](const FunctionDecl *Writer) {
    return Writer && Writer->getDeclContext()->Equals(Class);
  };
  auto Computes = [&](const CXXMethodDecl *Method) {
    if (!isa<CXXConstructorDecl>(Method) || Method->isDefaulted())
      return false;
    const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(definitionOf(Method));
    return !Constructor || llvm::any_of(Constructor->inits(), [&](const CXXCtorInitializer *Each) {
      const Expr *Given = Each->getInit()->IgnoreParenImpCasts();
      return Each->getMember() == Field && Each->isWritten() &&
             !constantOf(Class->getASTContext(), Given);
    });
  };
  return Field->getAccess() == AS_public && llvm::none_of(Index.writersOf(Field), IsOwn) &&
         llvm::none_of(methodsOf(Class), Computes);
}

bool areWritersInSight(const FieldDecl *Field, const CXXRecordDecl *Class) {
  bool IsConst = Field->getType().isConstQualified();
  return !Class->isDependentContext() && !Class->hasInheritedConstructor() &&
         (IsConst || (!Class->hasFriends() && Field->getAccess() != AS_protected)) &&
         llvm::all_of(methodsOf(Class), [&](const CXXMethodDecl *Method) {
           bool MayWrite = isa<CXXConstructorDecl>(Method) ||
                           (!IsConst && (!Method->isConst() || Field->isMutable()));
           return !MayWrite || isInSight(Method);
         });
}

/// An address would lead into a state that no path has.
bool holdsNoAddress(const Value *Of) {
  if (const auto *Whole = dyn_cast<RecordValue>(Of))
    return llvm::all_of(llvm::make_second_range(Whole->Parts), holdsNoAddress);
  if (const auto *Choice = dyn_cast<ChoiceValue>(Of))
    return holdsNoAddress(Choice->Then) && holdsNoAddress(Choice->Else);
  const auto *Unknown = dyn_cast<UnknownValue>(Of);
  return Unknown ? !Unknown->IsUninitialised : isa<NumberValue>(Of);
}

/// The value that an object had before parts of it were written.
const Value *restOf(const Value *Held) {
  while (const auto *Whole = dyn_cast<RecordValue>(Held))
    Held = Whole->Rest;
  return Held;
}

bool dependsOnInput(const Value *Of) {
  llvm::SmallVector<const Term *> Numbers;
  collectTerms(Of, Numbers);
  return isa<UnknownValue>(Of) ? Symbol::isInput(cast<UnknownValue>(Of)->Origin)
                               : llvm::any_of(Numbers, [](const Term *Each) {
                                   return Each->dependsOn(Symbol::Parameter);
                                 });
}

} // namespace

const Value *Evaluator::fixedValueOf(const FieldDecl *Field) {
  QualType Type = Field->getType();
  if (!Type->isIntegerType() && !(Type->isRecordType() && classNameOf(Type) == "dim3"))
    return nullptr;
  if (auto [Entry, IsNew] = FixedFields.try_emplace(Field); !IsNew)
    return Entry->second;
  const Expr *Initialiser = Code.Index.onlyInitialiserOf(Field);
  const Value *Initial = Initialiser ? evaluateApart(Type, Initialiser, nullptr) : nullptr;
  llvm::SmallVector<const Term *> Numbers;
  if (Initial)
    collectTerms(Initial, Numbers);
  if (Numbers.empty() || !symbolsIn(Numbers).empty())
    return nullptr;
  return FixedFields[Field] = Make.stamp(Initial, Initialiser->getExprLoc());
}

void Evaluator::applyClass(const Value *Object, const FieldDecl *Field) {
  if (InKernel)
    return;
  const Value *Held = restOf(Store.load(Object));
  if (const auto *Choice = dyn_cast<ChoiceValue>(Held)) {
    applyClass(Choice->Then, Field);
    applyClass(Choice->Else, Field);
  }
  const auto *Outside = dyn_cast<UnknownValue>(Held);
  if (!Outside || !Symbol::isInput(Outside->Origin) || !Settled.insert({Outside, Field}).second)
    return;
  const auto *Class = dyn_cast<CXXRecordDecl>(Field->getParent());
  if (!Class || Code.Places.isSystem(Class->getLocation()) || isPlainData(Field, Class, Code.Index))
    return;
  const Value *Given = valueByClass(Outside, Field);
  Make.settlePart(Outside, keyOf(Field), Given);
}

void Evaluator::noteDerivedClass(const Value *Object, const Expr *Written) {
  bool IsPointer = Written->getType()->isPointerType();
  if (InKernel || (IsPointer && !isa<PointerValue, UnknownValue>(Object)))
    return;
  if (const Value *Held = restOf(Store.load(IsPointer ? Store.dereference(Object) : Object));
      isa<UnknownValue>(Held))
    DerivedClasses.try_emplace(Held, Written->getBestDynamicClassType());
}

const Value *Evaluator::valueByClass(const UnknownValue *Object, const FieldDecl *Field) {
  const auto *Owner = cast<CXXRecordDecl>(Field->getParent());
  const CXXRecordDecl *Derived = DerivedClasses.lookup(Object);
  const CXXRecordDecl *Class =
      Derived && Derived->hasDefinition() ? Derived->getDefinition() : Owner;
  auto Opaque = [&](StringRef Reason) {
    return Make.unknown(Symbol::Unseen, nameOf(Field), Reason);
  };
  if (!areWritersInSight(Field, Owner) ||
      !llvm::all_of(methodsOf(Class), [](const CXXMethodDecl *Each) {
        return !isa<CXXConstructorDecl>(Each) || isInSight(Each);
      }))
    return Opaque("is a member whose writers are not all in sight");
  auto [Entry, IsNew] = Outsiders.try_emplace({Object, Class});
  if (IsNew)
    Entry->second = constructOnInputs(Class);
  const Constructed &Made = Entry->second;
  const Value *Otherwise = Opaque("is a member that other calls may have set");
  if (!Made.Fresh)
    return Otherwise;

  ArrayRef<const FunctionDecl *> Writers = Code.Index.exposersOf(Field);
  bool IsFinal = Field->getType().isConstQualified() ||
                 (Field->getAccess() == AS_private && llvm::all_of(Writers, [](const auto *Each) {
                    return isa_and_nonnull<CXXConstructorDecl, CXXDestructorDecl>(Each);
                  }));
  const Value *Held = Make.part(IsFinal ? Made.Fresh : Made.AfterSetters, keyOf(Field));
  if (!holdsNoAddress(Held))
    return Otherwise;
  if (IsFinal)
    return Held;
  // A constant may be a default that every caller replaces, and a writer that was not run may be
  // one that every caller must call.
  auto IsAccountedFor = [&](const FunctionDecl *Writer) {
    return Writer == this->Entry || Made.Ran.contains(Writer) ||
           isa_and_nonnull<CXXDestructorDecl>(Writer) || (Writer && !isa<CXXMethodDecl>(Writer));
  };
  return dependsOnInput(Held) && llvm::all_of(Writers, IsAccountedFor)
             ? Make.merge(Made.WasJustSet, Held, Otherwise)
             : Otherwise;
}

void Evaluator::addInputsFor(Call &Made) {
  StringRef Name = isa<CXXConstructorDecl>(Made.Callee)
                       ? nameOf(cast<CXXMethodDecl>(Made.Callee)->getParent())
                       : nameOf(Made.Callee);
  StringRef Reason = Make.keepText("is a parameter of '" + Name + "'");
  for (const ParmVarDecl *Parameter : definitionOf(Made.Callee)->parameters())
    Made.Arguments.push_back(Make.unknown(Symbol::Parameter, nameOf(Parameter), Reason));
}

/// Runs any one of the public constructors, and then each setter once, all on new inputs.
Evaluator::Constructed Evaluator::constructOnInputs(const CXXRecordDecl *Class) {
  llvm::SmallVector<const CXXMethodDecl *> Constructors, Setters;
  for (const CXXMethodDecl *Method : methodsOf(Class)) {
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
    const FunctionDecl *Definition = definitionOf(Method);
    if (Method->getAccess() != AS_public || (Constructor && Constructor->isCopyOrMoveConstructor()))
      continue;
    if (Constructor)
      Constructors.push_back(Method);
    else if (Definition && isInSight(Method) && !Method->isConst() && Method->getNumParams() > 0 &&
             !Method->isOverloadedOperator() && !Code.Index.about(Definition).ReachesLaunch &&
             Setters.size() < budget::Setters)
      Setters.push_back(Method);
  }
  if (Constructors.empty() && !Class->hasUserDeclaredConstructor())
    Constructors.push_back(nullptr);
  if (Constructors.empty() || Class->isAbstract() || Current->Depth > budget::CallDepth / 2)
    return {};

  llvm::SaveAndRestore Apart(Store.Now, State{Unconditional});
  llvm::SaveAndRestore InScope(Current, &makeFrame());
  llvm::SaveAndRestore Muted(IsMuted, true);
  llvm::SaveAndRestore SameAborts(Aborts);
  llvm::SaveAndRestore Uncaught(Catchers, {});
  llvm::SaveAndRestore Unread(Read);
  llvm::SaveAndRestore NotEntered(Found.Entered, {});
  const Value *Object = Store.allocate(Make.uninitialised(nameOf(Class)), {.Name = nameOf(Class)});
  Current->This = Store.addressOf(Object);
  std::vector<State> Ways;
  for (const CXXMethodDecl *Constructor : Constructors) {
    State Others = Store.fork(Constructor == Constructors.back()
                                  ? Terms.truth(true)
                                  : freshCondition(Symbol::Choice, "a constructor"));
    if (Constructor && !Constructor->isDefaulted()) {
      Call Made{.Callee = Constructor};
      addInputsFor(Made);
      runConstructor(Made, Object, /*Zeroed=*/false);
    } else {
      for (const FieldDecl *Field : Class->fields())
        if (const Expr *Given = Field->getInClassInitializer())
          store(Store.member(Object, keyOf(Field)), initialValue(Field->getType(), Given),
                Given->getBeginLoc());
    }
    Ways.push_back(std::exchange(Store.Now, std::move(Others)));
  }
  for (State &Way : llvm::reverse(Ways))
    Store.join(std::move(Way));
  if (!Store.Now.isLive() || hasTangledFields(Class))
    return {};

  Constructed Made{Store.load(Object), nullptr, freshCondition(Symbol::Choice, "a setter")};
  Invariants = Terms.both(Invariants, std::exchange(Store.Now.Reached, Unconditional)->Whole);
  for (const CXXMethodDecl *Setter : Setters) {
    Call Sets{.Callee = Setter, .Object = Object};
    addInputsFor(Sets);
    if (Store.Now.isLive())
      enter(Sets, definitionOf(Setter));
  }
  Made.AfterSetters = Store.Now.isLive() ? Store.load(Object) : Make.uninitialised(nameOf(Class));
  if (Store.Now.isLive())
    Invariants = Terms.both(Invariants,
                            Terms.either(Terms.negate(Made.WasJustSet), Store.Now.Reached->Whole));
  Made.Ran = Found.Entered;
  return Made;
}

} // namespace launchlint
