#include "Lower/KernelSurvey.h"
#include "Lower/Lowerer.h"
#include "Lower/RegisterGuess.h"
#include "models/kernels.h"
#include "models/launchers.h"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {
namespace {

std::optional<BlockPrimitive> primitiveOf(const clang::Type *Type) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Type->getAsCXXRecordDecl());
  if (!Class || !StringRef(Class->getQualifiedNameAsString()).contains("cub::"))
    return std::nullopt;
  ArrayRef<TemplateArgument> Arguments = Class->getTemplateArgs().asArray();
  for (const auto &[Name, X, Y] : models::BlockPrimitives) {
    if (Name != nameOf(Class))
      continue;
    BlockPrimitive Used{.Name = Name.str()};
    for (auto [D, Position] : llvm::enumerate(std::array{X, Y, Y + 1})) {
      if (Position >= Arguments.size() ||
          Arguments[Position].getKind() != TemplateArgument::Integral)
        return std::nullopt;
      Used.Block[D] = Arguments[Position].getAsIntegral().getExtValue();
    }
    return Used;
  }
  return std::nullopt;
}

bool isWarpOperation(StringRef Name) {
  return Name.ends_with("_sync") && models::WarpOperations.matches(Name);
}

bool holds(const Stmt *Code, llvm::function_ref<bool(const Stmt *)> IsMeant) {
  return Code && (IsMeant(Code) || llvm::any_of(Code->children(), [&](const Stmt *Part) {
                    return holds(Part, IsMeant);
                  }));
}

/// The compiler knows it for each target.
bool isWarpWidth(const Stmt *Code) {
  const auto *Name = dyn_cast<Expr>(Code);
  return isa<DeclRefExpr, OverloadExpr>(Code) && models::WarpWidths.matches(nameIn(Name));
}

void add(KernelBody &Into, const KernelBody &Part) {
  Into.Complete &= Part.Complete;
  Into.HasBarrier |= Part.HasBarrier;
  Into.Observes |= Part.Observes;
  if (!Into.ExternShared)
    Into.ExternShared = Part.ExternShared;
  if (!Into.FullWarpOperation) {
    Into.FullWarpOperation = Part.FullWarpOperation;
    Into.FullWarpOperationName = Part.FullWarpOperationName;
  }
  for (unsigned D = 0; D < 3; ++D) {
    Into.ReadsGridDim[D] |= Part.ReadsGridDim[D];
    Into.ReadsBlockIndex[D] |= Part.ReadsBlockIndex[D];
  }
}

} // namespace

class KernelSurvey::Reader {
public:
  Reader(const KernelSurvey &Survey, Summary &Into)
      : Unit(Survey.Unit), Places(Survey.Places), Into(Into), Body(Into.Own) {}

  /// `IsWritten` says that the expression is only assigned to.
  void read(const Stmt *Source, bool IsWritten = false) {
    if (!Source || isa<UnaryExprOrTypeTraitExpr>(Source))
      return;
    llvm::SaveAndRestore ForSome(MaySkipLastWarp, MaySkipLastWarp || mayPickWarps(Source));
    if (readBranch(Source))
      return;
    if (isa<RecoveryExpr, OverloadExpr, DependentScopeDeclRefExpr, AsmStmt>(Source))
      Body.Complete &= isa<AsmStmt>(Source) && !readsSpecialRegister(cast<AsmStmt>(Source));
    if (const auto *Member = dyn_cast<MemberExpr>(Source);
        Member && readIndex(Member->getBase(), nameIn(Member)))
      return;
    if (const auto *Name = dyn_cast<DeclRefExpr>(Source))
      readName(Name, IsWritten);
    else if (const auto *Member = dyn_cast<MemberExpr>(Source))
      readMember(Member);
    else if (const auto *Construct = dyn_cast<CXXConstructExpr>(Source))
      readCallee(Construct->getConstructor());
    else if (const auto *Overloads = dyn_cast<OverloadExpr>(Source);
             Overloads && Overloads->getNumDecls() == 1)
      readCallee((*Overloads->decls_begin())->getAsFunction());
    else if (const auto *Block = dyn_cast<CompoundStmt>(Source))
      return readBlock(Block);
    if (std::optional<CallSyntax> Call = asCall(Source))
      readCall(*Call);

    const auto *Assignment = dyn_cast<BinaryOperator>(Source);
    const auto *Cast = dyn_cast<ImplicitCastExpr>(Source);
    bool PassesOn = isa<ParenExpr, MemberExpr, ArraySubscriptExpr>(Source) ||
                    (Cast && Cast->getCastKind() != CK_LValueToRValue);
    for (const Stmt *Part : Source->children())
      read(Part, (IsWritten && PassesOn) || (Assignment && Assignment->getOpcode() == BO_Assign &&
                                             Part == Assignment->getLHS()));
  }

private:
  static bool readsSpecialRegister(const AsmStmt *Assembly) {
    const auto *Text = dyn_cast<GCCAsmStmt>(Assembly);
    return !Text || StringRef(Text->getAsmString()).contains("ctaid");
  }

  /// Leaves out the arm that a constant rules out, as the compiler does.
  bool readBranch(const Stmt *Source) {
    const Expr *Test = nullptr;
    std::array<const Stmt *, 2> Arms{};
    if (const auto *If = dyn_cast<IfStmt>(Source); If && !If->getInit())
      std::tie(Test, Arms) = std::tuple(If->getCond(), std::array{If->getElse(), If->getThen()});
    else if (const auto *Choice = dyn_cast<ConditionalOperator>(Source))
      std::tie(Test, Arms[0], Arms[1]) =
          std::tuple(Choice->getCond(), Choice->getFalseExpr(), Choice->getTrueExpr());
    if (!Test)
      return false;
    if (std::optional<llvm::APSInt> Constant = constantOf(Unit.Context, Test)) {
      read(Arms[!Constant->isZero()]);
      return true;
    }
    if (!IsOptional && isDecidedByLaunch(Test)) {
      llvm::SaveAndRestore Optional(IsOptional, true);
      for (const Stmt *Part : Source->children())
        read(Part);
      return true;
    }
    if (!(Test->isValueDependent() || holds(Test, isWarpWidth)) || !isUniform(Test))
      return false;
    // One arm is ruled out by a constant that is not known here, so neither proves anything.
    Body.Complete = false;
    return true;
  }

  /// A choice such as `if (warp == 0)`, or one by the block's size, a flag or a template's
  /// argument.
  bool mayPickWarps(const Stmt *Source) const {
    const auto *If = dyn_cast<IfStmt>(Source);
    const auto *Choice = dyn_cast<ConditionalOperator>(Source);
    const Expr *Test = If ? If->getCond() : Choice ? Choice->getCond() : nullptr;
    return Test && !constantOf(Unit.Context, Test) && !testsOnlyParameters(Test);
  }

  /// `row < rows`: a comparison with a size that the function is given.
  static bool testsOnlyParameters(const Expr *Test) {
    const auto *Binary = dyn_cast<BinaryOperator>(Test->IgnoreParenImpCasts());
    if (Binary && Binary->isLogicalOp())
      return testsOnlyParameters(Binary->getLHS()) && testsOnlyParameters(Binary->getRHS());
    const auto *Size = Binary && Binary->isRelationalOp()
                           ? dyn_cast<DeclRefExpr>(Binary->getRHS()->IgnoreParenImpCasts())
                           : nullptr;
    return Size && isa<ParmVarDecl>(Size->getDecl());
  }

  /// A test of the block's size, or of a parameter by itself or against a constant; or one that has
  /// such a part. With `SkipsSizes`, no comparison of a numeric parameter counts.
  bool isDecidedByLaunch(const Expr *Test, bool SkipsSizes = false) const {
    Test = Test->IgnoreParenImpCasts();
    if (const auto *Not = dyn_cast<UnaryOperator>(Test); Not && Not->getOpcode() == UO_LNot)
      return isDecidedByLaunch(Not->getSubExpr(), SkipsSizes);
    const auto *Binary = dyn_cast<BinaryOperator>(Test);
    if (!Binary)
      return isa_and_nonnull<ParmVarDecl>(wholeOf(Test));
    const Expr *Left = Binary->getLHS(), *Right = Binary->getRHS();
    if (Binary->isLogicalOp())
      return isDecidedByLaunch(Left, SkipsSizes) || isDecidedByLaunch(Right, SkipsSizes);
    const ValueDecl *Tested = Binary->isComparisonOp() ? wholeOf(Left) : nullptr;
    if (!isa_and_nonnull<ParmVarDecl>(Tested))
      return Tested && nameOf(Tested) == "blockDim";
    return Left->getType()->isPointerType() || (!SkipsSizes && constantOf(Unit.Context, Right));
  }

  /// The variable that it is, or is a member of.
  static const ValueDecl *wholeOf(const Expr *Part) {
    Part = Part->IgnoreParenImpCasts();
    if (const auto *Member = dyn_cast<MemberExpr>(Part))
      return wholeOf(Member->getBase());
    const auto *Name = dyn_cast<DeclRefExpr>(Part);
    return Name ? Name->getDecl() : nullptr;
  }

  /// Whether the launch may have the function return here. `if (n <= 0) return;` only spares it an
  /// empty input.
  bool mayReturnByLaunch(const Stmt *Source) const {
    const auto *If = dyn_cast<IfStmt>(Source);
    if (!If || !If->getCond() || !alwaysReturns(If->getThen()))
      return false;
    const auto *Arm = dyn_cast<CompoundStmt>(If->getThen());
    return isDecidedByLaunch(If->getCond(), /*SkipsSizes=*/!Arm || Arm->size() == 1);
  }

  static bool isUniform(const Stmt *Source) {
    const auto *Name = dyn_cast_or_null<DeclRefExpr>(Source);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    return !Source || isWarpWidth(Source) ||
           (Variable ? Variable->isConstexpr() : llvm::all_of(Source->children(), isUniform));
  }

  bool readIndex(const Expr *Base, StringRef Axis) {
    StringRef Name = nameIn(Base);
    std::array<bool, 3> *Reads = Name == "gridDim"    ? &Body.ReadsGridDim
                                 : Name == "blockIdx" ? &Body.ReadsBlockIndex
                                                      : nullptr;
    for (unsigned D = 0; Reads && D < 3; ++D)
      (*Reads)[D] |= Axis.empty() || Axis == StringRef("xyz").substr(D, 1);
    return Reads != nullptr;
  }

  void readName(const DeclRefExpr *Name, bool IsWritten) {
    readIndex(Name, "");
    readCallee(dyn_cast<FunctionDecl>(Name->getDecl()));
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    if (!Variable || !isShared(Variable))
      return;
    if (!Variable->hasExternalStorage())
      Into.Shared[Variable->getCanonicalDecl()] |= !IsWritten;
    else if (!Body.ExternShared)
      Body.ExternShared = Places.locate(Name->getSourceRange());
  }

  void readCallee(const FunctionDecl *Callee) {
    if (!Callee || Callee->isImplicit() || isKernel(Callee))
      return;
    const FunctionDecl *Definition = definitionOf(Callee);
    if (!Places.isSystem((Definition ? Definition : Callee)->getLocation())) {
      Body.Complete &= Definition != nullptr;
      if (Definition)
        Into.Callees.insert(Definition);
      if (Definition && !IsOptional)
        Into.SureCallees.insert(Definition);
      if (Definition && !MaySkipLastWarp)
        Into.CalleesOfLastWarp.insert(Definition);
      return;
    }
    Body.Complete &= !models::FollowedNamespaces.matches(outermostNamespaceOf(Callee));
    // Cooperative groups read the indices and the sizes on the kernel's behalf.
    if (nameOf(Callee) == "this_grid")
      Body.ReadsGridDim = Body.ReadsBlockIndex = {true, true, true};
  }

  void readMember(const MemberExpr *Member) {
    readCallee(dyn_cast<FunctionDecl>(Member->getMemberDecl()));
    if (std::optional<BlockPrimitive> Used =
            primitiveOf(Member->getBase()->getType()->getPointeeOrArrayElementType())) {
      Used->Where = Places.locate(Member->getBeginLoc());
      if (!IsOptional)
        Body.Primitives.push_back(*Used);
      Body.HasBarrier = true;
    }
  }

  void readCall(const CallSyntax &Call) {
    Body.HasBarrier |= Call.Name.starts_with("__syncthreads") || Call.Name == "sync" ||
                       Call.Name == "barrier_wait";
    Body.Observes |= models::ObservingCalls.matches(Call.Name);
    // A reduction that is told how many threads take part works with a smaller block.
    Into.CountsThreads |= (Call.Name == "Sum" && Call.Arguments.size() == 2) ||
                          (Call.Name == "Reduce" && Call.Arguments.size() == 3);
    if (!isWarpOperation(Call.Name) || Call.Arguments.empty())
      return;
    constexpr unsigned Lanes = 32, WidthAt = 3;
    std::optional<llvm::APSInt> Mask = constantOf(Unit.Context, Call.Arguments[0]);
    Into.MindsPartialWarps |= !Mask;
    if (!Mask || Mask->countr_one() < Lanes)
      return;
    // A narrower shuffle stays within its own part of the warp.
    if (Call.Arguments.size() > WidthAt && !isa<CXXDefaultArgExpr>(Call.Arguments[WidthAt]) &&
        nameIn(Call.Arguments[WidthAt]) != "warpSize") {
      std::optional<llvm::APSInt> Width = constantOf(Unit.Context, Call.Arguments[WidthAt]);
      if (!Width || *Width < Lanes)
        return;
    }
    if (!Body.ReadsLastLanes && !MaySkipLastWarp && models::LaneReadingShuffles.matches(Call.Name))
      Body.ReadsLastLanes = Places.locate(Call.NameAt);
    if (Body.FullWarpOperation)
      return;
    Body.FullWarpOperation = Places.locate(Call.NameAt);
    Body.FullWarpOperationName = Call.Name;
  }

  /// Whether a statement returns whatever the data, as `if (Width > 256) return;` may.
  bool alwaysReturns(const Stmt *Source) const {
    if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Source))
      return llvm::any_of(Block->body(), [&](const Stmt *Each) { return alwaysReturns(Each); });
    const auto *If = dyn_cast_or_null<IfStmt>(Source);
    std::optional<llvm::APSInt> Constant =
        If && If->getCond() ? constantOf(Unit.Context, If->getCond()) : std::nullopt;
    return Constant ? alwaysReturns(Constant->isZero() ? If->getElse() : If->getThen())
                    : isa_and_nonnull<ReturnStmt>(Source);
  }

  /// Whether it keeps a shuffle's result in a variable, and then tests whether to use it.
  static bool mayDropShuffle(const CompoundStmt *Block) {
    auto IsShuffle = [](const Stmt *Part) {
      std::optional<CallSyntax> Call = asCall(Part);
      return Call && models::LaneReadingShuffles.matches(Call->Name);
    };
    const auto *Kept = llvm::find_if(Block->body(), [&](const Stmt *Each) {
      return isa<DeclStmt>(Each) && holds(Each, IsShuffle);
    });
    return std::any_of(Kept, Block->body_end(), [](const Stmt *Each) {
      return holds(Each, llvm::IsaPred<IfStmt, ConditionalOperator>);
    });
  }

  void readBlock(const CompoundStmt *Block) {
    readLostCode(Block);
    bool IsReached = true;
    llvm::SaveAndRestore Optional(IsOptional);
    llvm::SaveAndRestore Unchosen(MaySkipLastWarp, MaySkipLastWarp || mayDropShuffle(Block));
    for (const Stmt *Each : Block->body()) {
      IsReached |= isa<SwitchCase, LabelStmt>(Each);
      if (!IsReached)
        continue;
      read(Each);
      MaySkipLastWarp =
          MaySkipLastWarp || (mayPickWarps(Each) && holds(Each, llvm::IsaPred<ReturnStmt>));
      IsOptional |= mayReturnByLaunch(Each);
      IsReached = !alwaysReturns(Each);
    }
  }

  void readLostCode(const CompoundStmt *Block) {
    const auto &Lost = Unit.LostBefore;
    if (!Lost.empty() &&
        (Lost.contains(Block->getRBracLoc()) || llvm::any_of(Block->body(), [&](const Stmt *Each) {
           return Lost.contains(Each->getBeginLoc());
         })))
      Body.Complete = false;
  }

  const ParsedUnit &Unit;
  const SourceMap &Places;
  Summary &Into;
  KernelBody &Body;
  /// The launch decides whether the code being read runs.
  bool IsOptional = false;
  /// The block's last warp may not run it, or not use what it gives.
  bool MaySkipLastWarp = false;
};

KernelSurvey::KernelSurvey(const ParsedUnit &Unit, const SourceMap &Places)
    : Unit(Unit), Places(Places), Registers(std::make_unique<RegisterGuess>(Unit, Places)) {}

KernelSurvey::~KernelSurvey() = default;

const KernelSurvey::Summary &KernelSurvey::summaryOf(const FunctionDecl *Definition) {
  auto [Entry, IsNew] = Summaries.try_emplace(Definition);
  if (IsNew) {
    Entry->second.Own.Complete = !Definition->isDependentContext() && !Definition->isInvalidDecl();
    Reader Read(*this, Entry->second);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
      for (const CXXCtorInitializer *Initialiser : Constructor->inits())
        Read.read(Initialiser->getInit());
    Read.read(Definition->getBody());
    if (Entry->second.CountsThreads)
      llvm::erase_if(Entry->second.Own.Primitives,
                     [](const BlockPrimitive &Each) { return Each.Name == "BlockReduce"; });
  }
  return Entry->second;
}

void KernelSurvey::forEachReached(const FunctionDecl *From, Functions Summary::*Through,
                                  llvm::function_ref<void(const Summary &)> Visit) {
  Functions Reached;
  Reached.insert(From);
  for (size_t Next = 0; Next < Reached.size();
       ++Next) { // NOLINT(modernize-loop-convert): it grows.
    const Summary &Part = summaryOf(Reached[Next]);
    Visit(Part);
    Reached.insert_range(Part.*Through);
  }
}

KernelBody KernelSurvey::bodyOf(const FunctionDecl *Kernel) {
  const FunctionDecl *Definition = definitionOf(Kernel);
  if (!Definition || Places.isFollowed(Definition->getLocation()))
    return {};
  KernelBody Body{.Complete = true};
  llvm::MapVector<const VarDecl *, bool> Shared;
  bool MindsPartialWarps = false;
  forEachReached(Definition, &Summary::Callees, [&](const Summary &Part) {
    add(Body, Part.Own);
    MindsPartialWarps |= Part.MindsPartialWarps;
    for (const auto &[Variable, IsRead] : Part.Shared)
      Shared[Variable] |= IsRead;
  });
  forEachReached(Definition, &Summary::SureCallees, [&](const Summary &Part) {
    llvm::append_range(Body.Primitives, Part.Own.Primitives);
  });
  forEachReached(Definition, &Summary::CalleesOfLastWarp, [&](const Summary &Part) {
    if (!Body.ReadsLastLanes && !MindsPartialWarps)
      Body.ReadsLastLanes = Part.Own.ReadsLastLanes;
  });
  Registers->describe(Definition, Body);

  Body.StaticSharedIsExact = Body.Complete;
  int64_t Largest = 0;
  for (const auto &[Variable, IsRead] : Shared) {
    std::optional<int64_t> Bytes =
        Variable->isInvalidDecl() ? std::nullopt : sizeOf(Unit.Context, Variable->getType());
    // The size of a library's storage differs between its versions, and is not in the built-in one.
    const RecordDecl *Class = Variable->getType()->getBaseElementTypeUnsafe()->getAsRecordDecl();
    if (!Bytes || (Class && nameOf(Class).contains("TempStorage"))) {
      Body.StaticSharedIsExact = false;
    } else if (IsRead) {
      Body.StaticShared += *Bytes;
      if (*Bytes > std::exchange(Largest, std::max(Largest, *Bytes)))
        Body.LargestShared = Places.locate(Variable->getLocation());
    }
    Body.HasStaticShared = true;
  }
  return Body;
}

} // namespace launchlint
