#include "Lower/CodeLowerer.h"
#include "Lower/KernelInstances.h"
#include "Lower/Lowering.h"
#include "Lower/UnseenLaunches.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

static_assert(std::string_view(marker::Prefix) == std::string_view(ir::MadeUpPrefix));

Lowerer::Lowerer(const ParsedUnit &Unit, ir::Module &Into)
    : Unit(Unit), Context(Unit.Context), Into(Into),
      Places(Context.getSourceManager(), Context.getLangOpts(), Into, Unit.Followed),
      Index(std::in_place, Unit, Places), Survey(Unit, Places) {
  Into.Targets = Unit.Targets;
  Into.HasHostsCode = Unit.HasHostsCode;
  Into.LaunchesAsOn = Into.text(Unit.LaunchesAsOn);
  Into.KernelsAsOnHost =
      listOf(Unit.KernelsAsOnHost, [&](StringRef Name) { return Into.text(Name); });
  Into.IsPartial = Unit.IsPartial;
  Into.HasMain = Index->hasMain();
  Into.HasLostCode = !Unit.LostBefore.empty();
  Into.Launchers = Into.later([this] {
    return listOf(Index->launchers(), [&](const FunctionDecl *Each) { return launcher(Each); });
  });
  Into.Kernels = Into.later([this] {
    return listOf(Index->kernels(), [&](const FunctionDecl *Each) {
      return ir::DeclaredKernel{function(Each), Each->getTemplateSpecializationKind() ==
                                                        TSK_ImplicitInstantiation &&
                                                    !Each->isUsed(/*CheckUsedAttr=*/false)};
    });
  });
  Into.Setters = Into.later([this] {
    return listOf(Index->attributeSetters(),
                  [&](const Expr *Each) { return CodeLowerer(*this).expression(Each); });
  });
  Into.Launches = Into.later([this] {
    return listOf(writtenLaunchesOf(this->Unit), [&](const WrittenLaunch &Each) {
      return ir::SeenLaunch{site(Each.At), this->Into.text(Each.LikelyCause), mark(Each.Call)};
    });
  });
  describeLinkage();
  Into.TypesNamed = Into.table<StringRef>([this](StringRef Name) { return typeNamed(Name); });
  Into.WaysToDeclare = Into.table<StringRef>(
      [this](StringRef Name) { return this->Into.text(this->Unit.WayToDeclare(Name)); });
  Into.Instantiate = [this](ir::List<const ir::Function *> Wanted) {
    if (!this->Unit.Instantiate(
            llvm::map_to_vector(Wanted, [&](const auto *Each) { return Functions.lookup(Each); })))
      return;
    // Any function may have gained a body and any class a definition, so all are lowered anew.
    Index.emplace(this->Unit, Places);
    Entities.clear();
  };
}

ir::Launcher Lowerer::launcher(const FunctionDecl *Definition) {
  const ProgramIndex::Function &About = Index->about(Definition);
  const auto *Method = dyn_cast<CXXMethodDecl>(Definition);
  bool IsMentioned = About.IsAddressTaken || Unit.LostNames.contains(Definition->getIdentifier());
  return {.Definition = function(Definition),
          .Sites = listOf(About.Sites,
                          [&](const ProgramIndex::Site &Each) {
                            return site(Each.At, Each.Code->getBeginLoc());
                          }),
          .IsExported = isExported(Definition),
          .IsInstantiated = About.IsInstantiated,
          .MayBeCalledUnseen =
              About.Callers.empty() || IsMentioned || (Method && Method->isVirtual()),
          .IsUnused = !Definition->isExternallyVisible() && !Method &&
                      !Definition->isDependentContext() && !Definition->hasAttrs() &&
                      About.Callers.empty() && !IsMentioned};
}

ir::Mark Lowerer::mark(SourceRange Tokens) {
  if (Tokens.getBegin().isInvalid())
    return {};
  return Into.later([this, Tokens] { return Places.spanOf(Tokens); });
}

const ir::MacroUse *Lowerer::macroUse(SourceLocation Literal) {
  if (Literal.isInvalid())
    return nullptr;
  auto *Made = Into.make<ir::MacroUse>();
  Made->Literal = Constants.keyOf(Literal);
  Made->Notes = Into.later([this, Literal] { return Places.macroOf(Literal); });
  return Made;
}

const ir::Site *Lowerer::site(SourceLocation At, SourceLocation First) {
  ir::Site *&Made = Sites[At];
  if (!Made) {
    Made = Into.make<ir::Site>();
    Made->At = mark(At);
    Made->Spelled = Into.later([this, At] { return Places.spanOf(Places.spelled(At)); });
  }
  if (!Made->Where && First.isValid())
    Made->Where =
        Into.later([this, At, First] { return Places.spanOf(Places.launchPlace(First, At)); });
  return Made;
}

Lowering::Lowering(ir::PassReader &Reader, Effort &Spent) : Reader(Reader), Spent(Spent) {}

Lowering::~Lowering() = default;

const ir::Module &Lowering::begin(const ParsedUnit &Unit) {
  PhaseTimer Timer(Spent, Phase::Evaluate);
  ir::Module &Made = *Passes.emplace_back(std::make_unique<ir::Module>());
  Current = std::make_unique<Lowerer>(Unit, Made);
  return Made;
}

BodyDemand Lowering::visitHost(const ParsedUnit &Unit) {
  BodyDemand Demand = Reader.readHost(begin(Unit));
  Passes.back()->Demand = Passes.back()->text(Demand.key());
  return Demand;
}

bool Lowering::visitDevice(const ParsedUnit &Unit) { return Reader.readDevice(begin(Unit)); }

std::optional<KernelInstances> Lowering::kernelInstances() const {
  return instancesAmong(Current->Index->kernels());
}

llvm::DenseSet<SourceLocation> Lowering::unreadBodies() const {
  llvm::DenseSet<SourceLocation> Unread;
  for (const FunctionDecl *Each : llvm::make_first_range(Current->Index->functions()))
    if (const Stmt *Body = Each->getBody())
      Unread.insert(Body->getBeginLoc());
  // An instantiation's body stands where its template's does, and a lambda's within another.
  for (const DeclContext *Read : Current->BodiesRead)
    for (; Read; Read = Read->getLexicalParent())
      if (const auto *Function = dyn_cast<FunctionDecl>(Read); Function && Function->getBody())
        Unread.erase(Function->getBody()->getBeginLoc());
  return Unread;
}

void Lowering::visitBodies(const ParsedUnit &, const SparedBodies &Spared) {
  ir::Module &Pass = *Passes.back();
  Pass.Spared = Pass.list(llvm::map_to_vector(Spared, [&](const auto &Each) {
    return ir::SparedKernel{Pass.text(Each.first), Each.second};
  }));
  Reader.readBodies();
  Current.reset();
}

} // namespace launchlint
