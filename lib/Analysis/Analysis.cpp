#include "Analysis/Analysis.h"
#include "Analysis/Budgets.h"
#include "Analysis/Evaluator.h"
#include "Analysis/KernelAttributes.h"
#include "Analysis/KernelNames.h"
#include "Analysis/KernelSurvey.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace launchlint {
namespace {

bool isLambda(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  return Method && Method->getParent()->isLambda();
}

/// Whether another translation unit can call this very definition.
bool isExported(const FunctionDecl *Function) {
  TemplateSpecializationKind Kind = Function->getTemplateSpecializationKind();
  if (!Function->isExternallyVisible() || Function->isDependentContext() || isLambda(Function))
    return false;
  return Kind == TSK_ExplicitInstantiationDefinition ||
         (!Function->isInlined() && !isTemplateInstantiation(Kind));
}

/// Chooses where evaluation starts, and gathers what it finds.
class Pass {
public:
  Pass(const Program &Code, PassFacts &Facts) : Code(Code), Facts(Facts), Survey(Code) {}

  void run() {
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
  }

  /// Describes the kernels that the host pass found, without running the host code again. Does
  /// nothing, and returns false, if one of them is known only by the way that it was launched.
  bool repeat(const PassFacts &Host) {
    std::map<std::string, FunctionValue> Declared;
    for (const FunctionDecl *Each : Code.Index.kernels()) {
      FunctionValue Function;
      Function.Declaration = Each;
      Declared.try_emplace(keyOfKernel(Function), Function);
    }
    auto Keys = llvm::make_first_range(Host.Kernels);
    if (!llvm::all_of(Keys, [&](const std::string &Key) { return Declared.contains(Key); }))
      return false;
    for (const std::string &Key : Keys)
      kernel(Key, Declared[Key]);
    for (const Launch &Made : Host.Launches)
      if (!Made.KernelKey.empty() && !Made.IsDormant)
        followBody(Made.KernelKey, Declared[Made.KernelKey]);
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
        applyBlockSize(Made, kernel(Made.KernelKey, Launched));
        if (!Made.IsDormant)
          followBody(Made.KernelKey, Launched);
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
    Made.MangledName = mangledName(Declared, Function.Bindings);
    Made.Where = Code.Places.locate((Definition ? Definition : Declared)->getLocation());
    Made.InstantiatedAt = Code.Places.locate(Declared->getPointOfInstantiation());
    Made.IsDefined = Definition != nullptr;
    Made.Body = Survey.bodyOf(Declared);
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

  void followBody(const std::string &Key, const FunctionValue &Function) {
    Kernel &Launched = kernel(Key, Function);
    KernelBody &Body = Launched.Body;
    bool HasGuardedIndex = Body.Complete && llvm::is_contained(Body.ReadsBlockIndex, true) &&
                           !llvm::is_contained(Body.ReadsGridDim, true);
    if (!Launched.IsDefined || !Followed.insert(Key).second ||
        (!Body.ExternShared && !Body.HasStaticShared && !HasGuardedIndex) ||
        ++FollowedOfTemplate[Launched.Where] > budget::BodiesPerTemplate)
      return;
    Evaluator Run(Code);
    Run.runKernel(Function);
    Body.Accesses = std::move(Run.Found.Accesses);
    Body.Guards = std::move(Run.Found.Guards);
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

  const Program &Code;
  PassFacts &Facts;
  KernelSurvey Survey;
  int64_t Steps = 0;
  llvm::DenseSet<const FunctionDecl *> Entered, Missed;
  llvm::DenseSet<SourceLocation> Reached;
  llvm::StringSet<> Described, Followed;
  std::map<Location, unsigned> FollowedOfTemplate;
};

} // namespace

void addFacts(const ParsedUnit &Unit, UnitFacts &Facts) {
  PassFacts &Found = Unit.Targets.empty() ? Facts.Host : Facts.Device.emplace_back();
  Found.Targets = Unit.Targets;
  SourceMap Places(Unit.Context.getSourceManager(), Unit.Context.getLangOpts());
  ProgramIndex Index(Unit, Places);
  Program Code{Unit, Places, Index, Facts.Terms};
  if (Pass Run(Code, Found); !Unit.HasHostsCode || !Run.repeat(Facts.Host))
    Run.run();
}

} // namespace launchlint
