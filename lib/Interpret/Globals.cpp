#include "Interpret/Interpreter.h"

namespace launchlint {
namespace {

constexpr llvm::StringLiteral SetElsewhere = "is a global variable that other code can set";

/// A constructor could hand out the object's address.
bool isPlainData(const ir::Type *Type) {
  const ir::Class *Class = Type->Record;
  if (!Class)
    return !Type->IsDependent && (!Type->Element || isPlainData(Type->Element));
  return Class->IsSystem || (Class->IsAggregate && llvm::all_of(*Class->Bases, isPlainData) &&
                             llvm::all_of(*Class->Fields, [](const ir::Field *Each) {
                               return isPlainData(Each->Type);
                             }));
}

bool mayHoldSize(const ir::Type *Type) {
  return Type->Record ? (Type->Record->IsAggregate || Type->Record->IsDim3) && isPlainData(Type)
                      : Type->number().has_value();
}

} // namespace

const Value *GlobalVariables::find(const ir::Variable *Variable) {
  if (const Value *Modelled = Variable->IsSystem ? Run.Models->variable(Variable->Name) : nullptr)
    return Modelled;
  // A file whose text does not show the name, because a macro spells it, may have written it.
  const ir::Variable *Identity = Link.identityOf(Variable);
  if (const Value *Unchanged = Objects.contains(Identity) ? nullptr : unwritten(Variable))
    return Unchanged;
  Variable = Identity;
  Run.Skimming.noteGlobal(Variable);
  const Value *Known = Run.Names.Statics.Objects.lookup(Variable);
  Known = Known ? Known : Objects.lookup(Variable);
  Known = Known ? Known : create(Variable);
  // Code that is run aside does not see what has been written since the start.
  return Run.IsAside && Started.contains(Known)
             ? Store.allocate(Make.unknown(Symbol::Unseen, Variable->Name, SetElsewhere),
                              {.Name = Variable->Name, .IsGlobal = true})
             : Known;
}

bool GlobalVariables::mayBePointedTo(const ir::Variable *Variable) {
  auto [Known, IsNew] = PointedTo.try_emplace(Variable);
  return IsNew ? Known->second = Run.isOnHost() && launchlint::mayBePointedTo(Link, Variable)
               : Known->second;
}

/// Null unless the variable still has its first value, because nothing in the program writes it.
const Value *GlobalVariables::unwritten(const ir::Variable *Variable) {
  if (!Run.Entry || !Run.isOnHost() || Run.Unseen.RanMissing || Variable->IsConstant ||
      Variable->Type->isReference() || Variable->Type->Pointee)
    return nullptr;
  const ir::Variable *Defined =
      Variable->IsWritten || Variable->IsStaticLocal ? nullptr : Link.definitionOf(Variable);
  // A library's users may have to set it.
  if (!Defined ||
      (!Run.Entry->IsMain && !Defined->In->HasMain && !Defined->Initial->Constant.value_or(0)))
    return nullptr;
  // A lone file may be any part of a program.
  Linker::Writers Others = Link.writersOf(Defined);
  if (Others == Linker::Writers::Some ||
      (Others == Linker::Writers::NoOtherFile && Link.isOwn(Defined) &&
       (!Run.Entry->IsMain || Run.Unseen.RanUndeclared)))
    return nullptr;
  if (!Unwritten.contains(Defined)) {
    const Value *Initial = Run.Names.initialValueOf(Defined, nullptr);
    Unwritten[Defined] =
        Store.allocate(Initial, {.Name = Variable->Name, .IsConst = true, .IsGlobal = true});
  }
  return Unwritten[Defined];
}

/// In a run from elsewhere than `main`: if only the function through which it came into the file
/// writes the variable, the first run finds it as it was initialised.
bool GlobalVariables::startsKnown(const ir::Variable *Variable) {
  if (!Run.Entry || Run.Entry->IsMain || !Variable->IsAtFileScope || Variable->IsVisible ||
      !Run.Found.Missed.empty())
    return false;
  const ir::Function *Outermost = Run.Entry->In == Variable->In ? Run.Entry : nullptr;
  for (const Frame *Open = Outermost ? nullptr : Current; Open; Open = Open->Caller)
    if (Open->Definition && Open->Definition->In == Variable->In)
      Outermost = Open->Definition;
  return Outermost && Variable->IsWrittenOnlyFrom[Outermost];
}

/// In a run from `main`, a variable has its first value until a call that may write it is skipped.
const Value *GlobalVariables::createWatched(const ir::Variable *Variable) {
  if (!Run.Entry || !Run.Entry->IsMain || ForgotAll || !Variable->IsAtFileScope ||
      Variable->IsSystem || !mayHoldSize(Variable->Type) || (Variable->IsVisible && SkippedLacking))
    return nullptr;
  const ir::Variable *Defined = Variable->IsVisible ? Link.definitionOf(Variable) : Variable;
  std::optional<WritingCalls> Calls = Defined ? findWritingCalls(Link, Defined) : std::nullopt;
  if (!Calls || (Calls->AreVisible && SkippedLacking) ||
      llvm::any_of(Calls->Names.keys(), [&](StringRef Name) { return Skipped.contains(Name); }))
    return nullptr;
  const Value *Lvalue = Store.allocate(
      Run.Names.initialValueOf(Defined, nullptr),
      {.Name = Variable->Name, .Variable = Variable, .IsGlobal = true, .HasKnownWriters = true});
  Watching.push_back({Lvalue, std::move(*Calls)});
  Started.insert(Lvalue);
  return Lvalue;
}

const Value *GlobalVariables::create(const ir::Variable *Variable) {
  StringRef Name = Variable->Name;
  bool IsFixed = Variable->IsConstant || (!Variable->IsVisible && !Variable->IsAutomatic &&
                                          !Variable->IsWritten && !Variable->IsSystem);
  const Value *Initial = Variable->IsSystem ? Run.Names.builtin(Name) : nullptr;
  if (!Initial && !IsFixed && Variable->Type->IsDependent) {
    UnknownValue *Missing = Make.unknown(Symbol::Unseen, Name, "is not declared");
    Missing->Undeclared = Variable->IsImplicit && !ir::isMadeUp(Name) ? Name.split('#').first : "";
    Initial = Missing;
  }
  if (!Initial && !IsFixed && !Variable->IsAutomatic && *Variable->IsWrittenOnDevice)
    return Make.unknown(Symbol::Unseen, Name, "is written by a kernel");
  if (const Value *Lvalue = !Initial && !IsFixed ? createWatched(Variable) : nullptr)
    return Objects[Variable] = Lvalue;
  if (!Initial && IsFixed && !Variable->IsParameter)
    Initial = Run.Names.initialValueOf(Variable, nullptr);
  if (!Initial && Variable->IsLocal)
    Initial = Make.unknown(Symbol::Unseen, Name, "is set outside the code that was followed");
  if (!Initial)
    Initial = Make.unknown(Symbol::Unseen, Name, SetElsewhere);
  if (Variable->Type->isReference())
    return Objects[Variable] = isa<UnknownValue>(Initial) ? Store.dereference(Initial) : Initial;
  bool StartsKnown = !IsFixed && startsKnown(Variable);
  if (StartsKnown)
    Initial = Make.merge(Run.Names.isFirstRun(), Run.Names.initialValueOf(Variable, nullptr),
                         Make.unknown(Symbol::Untracked, Name, "is kept from an earlier call"));
  const Value *Lvalue = Store.allocate(
      Initial, {.Name = Name, .Variable = Variable, .IsConst = IsFixed, .IsGlobal = true});
  if (StartsKnown) {
    Store.escape(Lvalue);
    Started.insert(Lvalue);
  }
  return Objects[Variable] = Lvalue;
}

void GlobalVariables::noteSkipped(StringRef Name, bool IsLacking) {
  if (!Run.Entry || !Run.Entry->IsMain)
    return;
  Skipped.insert(Name);
  SkippedLacking |= IsLacking;
  for (const auto &[Lvalue, Calls] : Watching) {
    bool MayWrite = Calls.Names.contains(Name);
    if (MayWrite || (IsLacking && Calls.AreVisible && !Unknowns::of(Store.load(Lvalue)).AllOpaque))
      Store.forget(Lvalue, IsLacking ? Symbol::Unseen : Symbol::Untracked,
                   "may be written by code out of sight", Read);
    // What counts as writing it may be to hand out its address.
    if (MayWrite)
      Store.escape(Lvalue);
  }
}

void GlobalVariables::forgetAll(Symbol::Kind Origin, StringRef Reason) {
  ForgotAll = true;
  for (const Watched &Each : Watching)
    Store.forget(Each.Lvalue, Origin, Reason, Read);
}

} // namespace launchlint
