#include "Link/Linker.h"

using llvm::dyn_cast, llvm::StringRef;

namespace launchlint {
namespace {

/// A type that either side lacks may be the other's.
bool mayTakeSame(const ir::Function *A, const ir::Function *B) {
  return A->Linked && B->Linked && A->IsConst == B->IsConst &&
         std::ranges::equal(A->Linked->Parameters, B->Linked->Parameters,
                            [&](StringRef One, StringRef Other) {
                              return One == Other || One.empty() || Other.empty() ||
                                     A->Linked->IsC || B->Linked->IsC;
                            });
}

bool isLinkable(const ir::Function *Declared) {
  return Declared->IsVisible && Declared->Linked && !Declared->HasSystemCode &&
         !Declared->IsImplicit && !Declared->IsDefaulted && !Declared->IsDeleted;
}

bool isLinkable(const ir::Variable *Declared) {
  return Declared->Linked && !Declared->IsSystem && !Declared->IsImplicit &&
         !Declared->IsDependent && !Declared->IsInvalid;
}

/// The project's class that an operator is for, and whose name stands for it in its callers' text.
const ir::Class *operandClassOf(const ir::Function *Function) {
  if (Function->Operator == ir::Operator::None)
    return nullptr;
  if (Function->IsMethod)
    return Function->owner();
  for (const ir::Variable *Each : *Function->Parameters)
    if (const ir::Class *Class = (Each->Type->Pointee ? Each->Type->Pointee : Each->Type)->Record;
        Class && !Class->IsSystem)
      return Class;
  return nullptr;
}

/// As in `NameQuestion`. An override can be called through any of its class's bases.
StringRef interfaceOf(const ir::Function *Function) {
  if (!Function->IsMethod)
    return Function->Linked->IsC ? "" : Function->Linked->Scope;
  const ir::Class *Class = Function->owner();
  while (Class && Function->IsVirtual && !Class->IsSystem && !Class->Bases->empty())
    Class = Class->Bases->size() == 1 ? Class->Bases->front()->Record : nullptr;
  return Class && !Class->IsSystem ? Class->Name : "";
}

} // namespace

bool mayBeSame(const ir::Function *A, const ir::Function *B) {
  return A == B || (A->IsVisible && B->IsVisible && A->IsKernel == B->IsKernel &&
                    mayTakeSame(A, B) && A->Linked->Qualified == B->Linked->Qualified);
}

const ir::Function *overriderIn(const ir::Class *Class, const ir::Function *Method) {
  if (!Class || Class == Method->owner() || Class->IsSystem)
    return Class == Method->owner() ? Method : nullptr;
  const ir::Function *Found = nullptr;
  for (const ir::Function *Each : *Class->Methods)
    if (Each->IsVirtual && Each->Name == Method->Name && Each->Operator == Method->Operator &&
        Each->IsDestructor == Method->IsDestructor && mayTakeSame(Each, Method) &&
        std::exchange(Found, Each))
      return nullptr;
  if (Found)
    return Found;
  for (const ir::Type *Base : *Class->Bases)
    if (const ir::Function *Inherited = overriderIn(Base->Record, Method);
        Inherited && std::exchange(Found, Inherited))
      return nullptr;
  return Found;
}

Linker::Linker(const ir::Module &Own, Surroundings *Around) : Own(Own), Around(Around) {
  if (Around)
    Files[&Own] = Around->ownFile();
}

NameAnswer Linker::ask(NameQuestion::Kind Asks, const ir::Declaration *About, StringRef Name,
                       const ir::LinkName &Linked, StringRef Interface) {
  NameAnswer Answer =
      Around->ask({Asks, Files.at(About->In), Name.str(), Linked.Scope.str(),
                   llvm::isa_and_nonnull<ir::Class>(About->Within), Interface.str()});
  llvm::erase_if(Answer.Hits, [&](const NameHit &Each) {
    return Own.HasMain && Each.HasMain && Each.File != Around->ownFile();
  });
  return Answer;
}

std::optional<ir::NameUsage> Linker::usageIn(StringRef File, StringRef Name, size_t MostFiles) {
  std::optional<ir::NameUsage> Found =
      File == Around->ownFile() ? *Own.Usages[Name] : Around->usageIn(File, Name, MostFiles);
  if (!Found || Found->Of.empty())
    return Found;
  const ir::Unit *Holder = Found->Of.front().Is->In;
  // Its `main` is inside an `#if`, which the build may well turn off.
  if (Holder != &Own && Holder->HasMain && Own.HasMain)
    return std::nullopt;
  Files.try_emplace(Holder, File);
  return Found;
}

ir::NameUsage Linker::usageIn(const ir::Unit *Module, StringRef Name) {
  if (Module == &Own)
    return *Own.Usages[Name];
  return usageIn(std::string(Files.at(Module)), Name).value_or(ir::NameUsage());
}

std::optional<llvm::SmallVector<const ir::Declaration *>>
Linker::exportsIn(const NameAnswer &Definers, StringRef Name) {
  if (Definers.Hits.size() > MostNamesakes)
    return std::nullopt;
  llvm::SmallVector<const ir::Declaration *> Found;
  for (const NameHit &Hit : Definers.Hits) {
    std::optional<ir::NameUsage> Used = usageIn(Hit.File, Name);
    if (!Used)
      return std::nullopt;
    size_t Before = Found.size();
    for (const ir::Usage &Each : Used->Of)
      if (Each.IsExported)
        Found.push_back(Each.Is);
    // The definition that was lost may be the one that is meant.
    if (Used->IsInLostCode && Found.size() == Before && Definers.Hits.size() > 1)
      return std::nullopt;
  }
  return Found;
}

const NameAnswer &Linker::definersOf(const ir::Function *Declared) {
  auto [Known, IsNew] = Definers.try_emplace(Declared);
  if (IsNew && Around && isLinkable(Declared))
    Known->second = ask(NameQuestion::Function, Declared, spellingOf(Declared), *Declared->Linked);
  return Known->second;
}

bool Linker::isInProject(const ir::Function *Declared) {
  return !definersOf(Declared).Hits.empty();
}

bool Linker::isOnlyElsewhere(const ir::Function *Declared) {
  return isInProject(Declared) &&
         llvm::none_of(definersOf(Declared).Hits,
                       [&](const NameHit &Each) { return Each.File == Around->ownFile(); });
}

bool Linker::isOthersLauncher(const ir::Function *Declared) {
  return isOnlyElsewhere(Declared) &&
         llvm::all_of(definersOf(Declared).Hits, std::mem_fn(&NameHit::Launches));
}

bool Linker::isRead(const ir::Function *Declared) {
  return llvm::all_of(definersOf(Declared).Hits, [&](const NameHit &Each) {
    return llvm::is_contained(llvm::make_second_range(Files), Each.File);
  });
}

const ir::Function *Linker::definitionOf(const ir::Function *Declared, bool NeedsLauncher) {
  if (auto Known = Functions.find(Declared); Known != Functions.end())
    return Known->second;
  const NameAnswer &Candidates = definersOf(Declared);
  if (Candidates.Hits.empty() || (!NeedsLauncher && isOthersLauncher(Declared)))
    return nullptr;
  llvm::SmallVector<const ir::Function *> Fitting;
  if (auto Exports = exportsIn(Candidates, spellingOf(Declared)))
    for (const ir::Declaration *Each : *Exports)
      if (const auto *Function = dyn_cast<ir::Function>(Each);
          Function && mayBeSame(Declared, Function))
        Fitting.push_back(Function->Definition);
  return Functions[Declared] = Fitting.size() == 1 ? Fitting.front() : nullptr;
}

std::optional<const ir::Function *> Linker::ownKernelFor(const ir::Function *Kernel) {
  const ir::Function *Found = nullptr;
  for (const ir::Usage &Each :
       Kernel->IsVisible ? Own.Usages[Kernel->Name]->Of : ir::List<ir::Usage>()) {
    const auto *Candidate = dyn_cast<ir::Function>(Each.Is);
    if (!Candidate || !Candidate->IsKernel || !Candidate->IsVisible)
      continue;
    if (Kernel->IsDependent || (mayBeSame(Kernel, Candidate) && std::exchange(Found, Candidate)))
      return std::nullopt;
  }
  // Another file of the project may define one of the same name for the file that declares it.
  if (Found && Found->Definition && !Kernel->Definition &&
      definitionOf(Kernel, /*NeedsLauncher=*/true) != Found->Definition)
    return std::nullopt;
  return Found;
}

const ir::Variable *Linker::identityOf(const ir::Variable *Declared) {
  if (!Around || !isLinkable(Declared) || (Declared->IsConstant && !Declared->IsStaticLocal))
    return Declared;
  return Identities.try_emplace(Declared->Linked->Qualified, Declared).first->second;
}

const ir::Variable *Linker::definitionOf(const ir::Variable *Declared) {
  if (!Around || !isLinkable(Declared))
    return nullptr;
  if (auto Known = Variables.find(Declared); Known != Variables.end())
    return Known->second;
  const ir::Variable *Found = nullptr;
  for (const ir::Usage &Each : usageIn(Declared->In, Declared->Name).Of)
    if (Each.Is == Declared && Each.IsExported)
      return Variables[Declared] = Declared;
  unsigned Fitting = 0;
  if (auto Exports = exportsIn(
          ask(NameQuestion::Variable, Declared, Declared->Name, *Declared->Linked), Declared->Name))
    for (const ir::Declaration *Each : *Exports)
      if (const auto *Variable = dyn_cast<ir::Variable>(Each);
          Variable && isLinkable(Variable) &&
          Variable->Linked->Qualified == Declared->Linked->Qualified) {
        Found = Variable;
        ++Fitting;
      }
  bool Fits = Fitting == 1 && Found->Type->Kind == Declared->Type->Kind &&
              Found->Type->Bits == Declared->Type->Bits;
  return Variables[Declared] = Fits ? Found : nullptr;
}

bool Linker::allDeclarations(const ir::Variable *Defined,
                             llvm::function_ref<bool(const ir::Variable *)> Accepts) {
  constexpr size_t MostUsers = 16;
  auto IsFine = [&](const ir::Usage &Each) {
    const auto *Other = dyn_cast<ir::Variable>(Each.Is);
    // What stands in for a name that is not declared may be this variable.
    return !Other ||
           (isLinkable(Other) && Other->Linked->Qualified != Defined->Linked->Qualified) ||
           Accepts(Other);
  };
  NameAnswer Users = ask(NameQuestion::Writers, Defined, Defined->Name, *Defined->Linked);
  return Users.IsComplete && Users.Hits.size() <= MostUsers &&
         llvm::all_of(Users.Hits, [&](const NameHit &Each) {
           std::optional<ir::NameUsage> Used = usageIn(Each.File, Defined->Name);
           return Used && !Used->IsInLostCode && llvm::all_of(Used->Of, IsFine);
         });
}

Linker::Writers Linker::writersOf(const ir::Variable *Defined) {
  if (Defined->IsWritten)
    return Writers::Some;
  if (auto Known = Written.find(Defined); Known != Written.end())
    return Known->second;
  bool IsShared = false;
  bool IsKept = allDeclarations(Defined, [&](const ir::Variable *Other) {
    IsShared = true;
    return !Other->IsWritten;
  });
  return Written[Defined] = !IsKept    ? Writers::Some
                            : IsShared ? Writers::None
                                       : Writers::NoOtherFile;
}

bool Linker::mayOthersStart(const ir::Function *Definition) {
  if (!Around)
    return false;
  NameAnswer Starters = ask(NameQuestion::Starters, Definition, spellingOf(Definition), {});
  return !Starters.IsComplete || !Starters.Hits.empty();
}

NameAnswer Linker::usersOf(const ir::Function *Definition, bool IsExported) {
  if (!Around || !Definition->Linked || Definition->IsMain)
    return {};
  if (!IsExported)
    return Definition->IsVirtual && !Definition->Name.empty() &&
                   Definition->At->File == Files.at(Definition->In)
               ? ask(NameQuestion::IndirectUsers, Definition, Definition->Name, *Definition->Linked)
               : NameAnswer();
  if (!isLinkable(Definition))
    return {};
  if (const ir::Class *Operand = operandClassOf(Definition))
    return ask(NameQuestion::IndirectUsers, Definition, Operand->Name, *Definition->Linked);
  if (Definition->Name.empty() && !Definition->IsConstructor)
    return {};
  return ask(NameQuestion::Users, Definition, spellingOf(Definition), *Definition->Linked,
             interfaceOf(Definition));
}

} // namespace launchlint
