#include "Analysis/Analysis.h"
#include "Analysis/BoundKernel.h"
#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"
#include "Analysis/KernelAttributes.h"
#include "Analysis/KernelBodies.h"
#include "Analysis/KernelNames.h"
#include "Frontend/TemplateNumbers.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace launchlint {
namespace {

bool isLambda(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  return Method && Method->getParent()->isLambda();
}

/// A private method of a class that has all its code in sight.
bool isOnlyCalledHere(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  return Method && Method->getAccess() == AS_private && !Method->isVirtual() &&
         !Method->getParent()->hasFriends() &&
         llvm::all_of(Method->getParent()->methods(), [](const CXXMethodDecl *Each) {
           return Each->isImplicit() || Each->isDeleted() || Each->isDefaulted() ||
                  definitionOf(Each);
         });
}

/// Whether another translation unit can call this very definition.
bool isExported(const FunctionDecl *Function) {
  TemplateSpecializationKind Kind = Function->getTemplateSpecializationKind();
  if (!Function->isExternallyVisible() || Function->isDependentContext() || isLambda(Function) ||
      isOnlyCalledHere(Function))
    return false;
  return Kind == TSK_ExplicitInstantiationDefinition ||
         (!Function->isInlined() && !isTemplateInstantiation(Kind));
}

/// Whether the kernel has a declaration in another file than its definition.
bool isDeclaredApart(const FunctionDecl *Kernel) {
  const FunctionDecl *Definition = definitionOf(Kernel);
  const SourceManager &Sources = Kernel->getASTContext().getSourceManager();
  auto FileOf = [&](const FunctionDecl *Each) {
    return Sources.getFileID(Sources.getExpansionLoc(Each->getLocation()));
  };
  return Definition && FileOf(Definition) == Sources.getMainFileID() &&
         FileOf(Kernel->getFirstDecl()) != FileOf(Definition);
}

} // namespace

struct FactFinder::Summary {
  /// By the kernel's key: the uses at all its launches.
  std::map<std::string, LaunchUse> Uses;
  std::map<std::string, BoundKernel> Bound;
};

/// Chooses where evaluation starts, and gathers what it finds.
class FactFinder::Pass {
public:
  Pass(const ParsedUnit &Unit, PassFacts &Facts, FactFinder &Finder)
      : Places(Unit.Context.getSourceManager(), Unit.Context.getLangOpts()),
        Index(std::in_place, Unit, Places),
        Code{Unit, Places, *Index, Finder.Facts.Terms, Finder.Facts.Code}, Facts(Facts),
        Spent(Finder.Spent), UseOf(Finder.UseOf), Host(*Finder.OfHost), Bodies(Code, Spent) {
    Facts.Targets = Unit.Targets;
  }

  void run() {
    ++Spent.Evaluated;
    for (const Expr *Initialiser : Code.Index.attributeSetters()) {
      Evaluator Run(Code);
      Run.runInitialiser(Initialiser);
      gather(Run.Found, /*IsDormant=*/false);
    }
    for (const FunctionDecl *Function : Code.Index.launchers())
      if (isEntry(Function))
        evaluateFrom(Function, /*IsDormant=*/false);
    // What no path reaches is not judged, but the summary and the report still cover it.
    for (bool Templates : {false, true})
      for (const FunctionDecl *Function : Code.Index.launchers())
        if (Function->isDependentContext() == Templates &&
            llvm::any_of(Code.Index.about(Function).Sites, [&](const ProgramIndex::Site &Each) {
              return !Reached.contains(Each.At);
            }))
          evaluateFrom(Function, /*IsDormant=*/true);
    addUnreachedLaunches();
    addDeclaredKernels();
    explainUndeclaredBlocks();
    Spent.Steps += Steps;
  }

  BodyDemand demand() const {
    struct Versions {
      unsigned All = 0;
      bool IsCompiled = false;
    };
    std::map<std::string, Versions> ByName;
    for (const Kernel &Each : llvm::make_second_range(Facts.Kernels)) {
      ++ByName[Each.BaseName].All;
      ByName[Each.BaseName].IsCompiled |= Each.IsCompiled;
    }
    BodyDemand Made{.NeedsHostCode = NeedsHostCode,
                    .HasLaunches = !llvm::all_of(Facts.Launches, std::mem_fn(&Launch::IsDormant))};
    for (const auto &[Name, Found] : ByName)
      if (Found.All > budget::BodiesForReport || !Found.IsCompiled)
        Made.Optional[Name] = BodyNeed::Never;
    for (const auto &[Key, Use] : Host.Uses) {
      auto Need = Made.Optional.find(Facts.Kernels.at(Key).BaseName);
      if (Need == Made.Optional.end())
        continue;
      if (Use.HasPartialWarp || Use.MayFallShort)
        Need->second = BodyNeed::Always;
      else if (Use.HasSharedSize)
        Need->second = std::max(Need->second, BodyNeed::IfExternShared);
    }
    return Made;
  }

  void describeBodies(const SparedBodies &Spared) {
    Bodies.finish(Spared, [&](ArrayRef<const FunctionDecl *> Kernels) {
      // In the same place, so that all that refers to it sees the new instantiations.
      if (Code.Unit.Instantiate(Kernels))
        Index.emplace(Code.Unit, Places);
    });
  }

  /// Describes the kernels that the host pass found, without running the host code again. Does
  /// nothing, and returns false, if one of them is known only by the way that it was launched.
  bool repeat(const PassFacts &OfHost) {
    std::map<std::string, FunctionValue> Declared;
    for (const FunctionDecl *Each : Code.Index.kernels()) {
      FunctionValue Function;
      Function.Declaration = Each;
      Declared.try_emplace(keyOfKernel(Function), Function);
    }
    Evaluator Owner(Code);
    for (const auto &[Key, Bound] : Host.Bound)
      if (auto Template = Declared.find(Bound.Key); Template != Declared.end())
        if (std::optional<FunctionValue> Same = Bound.in(Template->second.Declaration, Owner))
          Declared.try_emplace(Key, *Same);
    auto Keys = llvm::make_first_range(OfHost.Kernels);
    if (!llvm::all_of(Keys, [&](const std::string &Key) { return Declared.contains(Key); }))
      return false;
    for (const auto &[Key, OnHost] : OfHost.Kernels)
      kernel(Key, Declared[Key]).Name = OnHost.Name;
    for (const Launch &Made : OfHost.Launches)
      if (!Made.KernelKey.empty() && !Made.IsDormant)
        Bodies.follow(Facts.Kernels.at(Made.KernelKey), Declared[Made.KernelKey],
                      Host.Uses[Made.KernelKey]);
    addDeclaredKernels();
    return true;
  }

private:
  bool isEntry(const FunctionDecl *Function) const {
    const ProgramIndex::Function &About = Code.Index.about(Function);
    if (Missed.contains(Function) || isKernel(Function))
      return !isKernel(Function) || !About.IsInstantiated;
    // A file with `main` is taken to be the only caller of its functions.
    if (isExported(Function) && !Code.Index.hasMain())
      return true;
    if (Entered.contains(Function) || About.IsInstantiated)
      return false;
    const auto *Method = dyn_cast<CXXMethodDecl>(Function);
    return About.Callers.empty() || About.IsAddressTaken || (Method && Method->isVirtual()) ||
           Code.Unit.LostNames.contains(Function->getIdentifier());
  }

  /// Nothing can call such a function, so an attribute that it sets does not count.
  bool isUnused(const FunctionDecl *Function) const {
    const ProgramIndex::Function &About = Code.Index.about(Function);
    return !Function->isExternallyVisible() && !isa<CXXMethodDecl>(Function) &&
           !Function->isDependentContext() && !Function->hasAttrs() && About.Callers.empty() &&
           !About.IsAddressTaken && !Code.Unit.LostNames.contains(Function->getIdentifier());
  }

  void evaluateFrom(const FunctionDecl *Function, bool IsDormant) {
    Evaluator Run(Code);
    Steps += Run.runEntry(Function,
                          Steps > budget::PassSteps ? budget::LateEntrySteps : budget::EntrySteps);
    if (IsDormant || (Run.Found.Launches.empty() && isUnused(Function)))
      Run.Found.Settings.clear();
    for (Launch &Made : Run.Found.Launches)
      Made.IsFromDevice = isKernel(Function);
    gather(Run.Found, IsDormant);
  }

  void gather(Trace &Found, bool IsDormant) {
    for (auto [Made, At] : llvm::zip(Found.Launches, Found.Sites)) {
      if (IsDormant && Reached.contains(At))
        continue;
      Made.IsDormant |= IsDormant;
      if (!Made.KernelKey.empty()) {
        const FunctionValue &Launched = *Found.Kernels.at(Made.KernelKey);
        Kernel &Described = kernel(Made.KernelKey, Launched);
        applyBlockSize(Made, Described);
        if (!Made.IsDormant && Facts.Targets.empty())
          Host.Uses[Made.KernelKey].add(UseOf(Made));
        // Only the host's launches are judged.
        if (auto Use = Host.Uses.find(Made.KernelKey); Use != Host.Uses.end())
          Bodies.follow(Described, Launched, Use->second);
      }
      Facts.Launches.push_back(std::move(Made));
    }
    for (const auto &[Key, Function] : Found.Kernels)
      kernel(Key, *Function);
    Reached.insert_range(Found.Sites);
    llvm::append_range(Facts.Settings, Found.Settings);
    if (!IsDormant) {
      Entered.insert_range(Found.Entered);
      Missed.insert_range(Found.Missed);
    }
  }

  Kernel &kernel(const std::string &Key, const FunctionValue &Function) {
    auto [Entry, IsNew] = Facts.Kernels.try_emplace(Key);
    Kernel &Made = Entry->second;
    if (!IsNew)
      return Made;
    const FunctionDecl *Declared = Function.Declaration, *Definition = definitionOf(Declared);
    Made.Name = displayName(Declared, Function.Bindings);
    Made.BaseName = nameOf(Declared);
    addTemplateNumbers(*Declared, Made.TemplateNumbers);
    if (Function.Bindings)
      for (const Value *Bound : llvm::make_second_range(Function.Bindings->TemplateArguments)) {
        if (const auto *Known = dyn_cast<NumberValue>(Bound);
            Known && Known->Is->isConstant() && Known->Is->Type != BoolType)
          Made.TemplateNumbers.push_back(int64_t(Known->Is->Value));
        else if (const auto *Type = dyn_cast<TypeValue>(Bound))
          addTemplateNumbers(*Type->Is, Made.TemplateNumbers);
      }
    Made.MangledName = mangledName(Declared, Function.Bindings);
    Made.IsCompiled = !Made.MangledName.empty() && !Declared->isDependentContext() &&
                      !Declared->getType()->isDependentType();
    Made.IsExternal = Declared->isExternallyVisible();
    Made.IsPublished = Made.IsExternal && !Code.Index.hasMain() && isDeclaredApart(Declared);
    Made.Where = Code.Places.locate((Definition ? Definition : Declared)->getLocation());
    Made.InstantiatedAt = Code.Places.locate(Declared->getPointOfInstantiation());
    Made.IsDefined = Definition != nullptr;
    if (Function.Bindings && Facts.Targets.empty()) {
      if (std::optional<BoundKernel> Portable = BoundKernel::of(Function))
        Host.Bound.try_emplace(Key, std::move(*Portable));
      else
        NeedsHostCode = true;
    }
    Bodies.describe(Made, Function);
    readAttributes(Code, Function, Made);
    Described.insert(Made.BaseName);
    // Code that could not be parsed may have set its attributes.
    if (Code.Unit.LostNames.contains(Declared->getIdentifier()))
      for (Setting What : {Setting::MaxDynamicShared, Setting::NonPortableCluster})
        Facts.Settings.push_back({What, Key, nullptr, Code.Terms.truth(true)});
    return Made;
  }

  /// A kernel with `__block_size__` runs at that size when the launch gives 1 or nothing.
  void applyBlockSize(Launch &Made, const Kernel &Launched) const {
    if (!Launched.BlockSize || !Launched.BlockSize->Value ||
        (Made.Block.Where && !Code.Terms.product(Made.Block.Dim)->is(1)))
      return;
    for (unsigned D = 0; D < 3; ++D) {
      Made.Block.Dim[D] =
          Code.Terms.constant(uint32_t((*Launched.BlockSize->Value)[D]), UnsignedType);
      Made.Block.SetAt[D] = Launched.BlockSize->Where;
    }
  }

  void addDeclaredKernels() {
    // A template stands for itself only if it has no instantiation.
    for (bool Templates : {false, true})
      for (const FunctionDecl *Declared : Code.Index.kernels()) {
        if (Declared->isDependentContext() != Templates ||
            (Templates && Described.contains(nameOf(Declared))) || isOnlyACandidate(Declared))
          continue;
        FunctionValue Function;
        Function.Declaration = Declared;
        kernel(keyOfKernel(Function), Function);
      }
  }

  /// Overload resolution declares specializations that it then does not pick.
  static bool isOnlyACandidate(const FunctionDecl *Declared) {
    return Declared->getTemplateSpecializationKind() == TSK_ImplicitInstantiation &&
           !Declared->isUsed(/*CheckUsedAttr=*/false);
  }

  void explainUndeclaredBlocks() {
    for (const Launch &Made : Facts.Launches)
      for (const Term *Each : symbolsIn(Made.Block.Dim))
        if (const std::string &Name = Each->Unknown->Undeclared;
            !Name.empty() && !Code.Host.WaysToDeclare.contains(Name))
          Code.Host.WaysToDeclare[Name] = Code.Unit.WayToDeclare(Name);
  }

  void addUnreachedLaunches() {
    for (const FunctionDecl *Function : Code.Index.launchers())
      for (const auto &[At, Source] : Code.Index.about(Function).Sites) {
        if (!Reached.insert(At).second)
          continue;
        const Term *Unknown = Code.Terms.symbol(
            {.Name = "the launch", .Reason = "is in code that never runs"}, UnsignedType);
        Launch Made{Code.Places.launchPlace(Source->getBeginLoc(), At), Code.Places.spelled(At)};
        Made.Reached = Code.Terms.truth(true);
        Made.Grid.Dim = Made.Block.Dim = {Unknown, Unknown, Unknown};
        Made.Shared = Unknown;
        Made.IsDormant = true;
        Facts.Launches.push_back(std::move(Made));
      }
    for (const WrittenLaunch &Written : Code.Unit.Launches)
      if (!Reached.contains(Written.At))
        Facts.Lost.push_back(
            {Code.Places.locate(Written.At), Code.Places.spelled(Written.At), Written.LikelyCause});
  }

  SourceMap Places;
  std::optional<ProgramIndex> Index;
  Program Code;
  PassFacts &Facts;
  Effort &Spent;
  llvm::function_ref<LaunchUse(const Launch &)> UseOf;
  Summary &Host;
  KernelBodies Bodies;
  int64_t Steps = 0;
  bool NeedsHostCode = false;
  llvm::DenseSet<const FunctionDecl *> Entered, Missed;
  llvm::DenseSet<SourceLocation> Reached;
  llvm::StringSet<> Described;
};

FactFinder::FactFinder(UnitFacts &Facts, llvm::function_ref<LaunchUse(const Launch &)> UseOf,
                       Effort &Spent)
    : Facts(Facts), UseOf(UseOf), Spent(Spent), OfHost(std::make_unique<Summary>()) {}

FactFinder::~FactFinder() = default;

BodyDemand FactFinder::visitHost(const ParsedUnit &Unit) {
  PhaseTimer Timer(Spent, Phase::Evaluate);
  Current = std::make_unique<Pass>(Unit, Facts.Host, *this);
  Current->run();
  return Current->demand();
}

bool FactFinder::visitDevice(const ParsedUnit &Unit) {
  PhaseTimer Timer(Spent, Phase::Evaluate);
  Current = std::make_unique<Pass>(Unit, Facts.Device.emplace_back(), *this);
  if (Unit.HasHostsCode && Current->repeat(Facts.Host)) {
    if (!Unit.LaunchesAsOn.empty())
      Facts.Device.back().Launches = Facts.passFor(Unit.LaunchesAsOn).Launches;
    return true;
  }
  if (Unit.IsPartial)
    Facts.Device.pop_back();
  else
    Current->run();
  return !Unit.IsPartial;
}

void FactFinder::visitBodies(const ParsedUnit &Unit, const SparedBodies &Spared) {
  Current->describeBodies(Spared);
  Current.reset();
  // A check may ask about a GPU that is no target, and gets the host's kernels for it.
  if (std::exchange(HostHasBodies, true) || Unit.Targets.empty())
    return;
  for (const auto &[Key, OnDevice] : Facts.Device.back().Kernels)
    if (auto OnHost = Facts.Host.Kernels.find(Key); OnHost != Facts.Host.Kernels.end())
      OnHost->second.Body = OnDevice.Body;
}

} // namespace launchlint
