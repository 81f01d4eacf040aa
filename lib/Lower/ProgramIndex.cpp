#include "Lower/ProgramIndex.h"
#include "Frontend/ParsedUnit.h"
#include "Lower/LauncherCalls.h"
#include "Lower/SourceMap.h"
#include "Lower/Syntax.h"
#include "Model/LaunchApi.h"
#include "models/calls.h"
#include "models/launches.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace launchlint {
namespace {

bool setsAttribute(StringRef Name) { return models::AttributeSetters.matches(Name); }

bool isContainerMethod(StringRef Name) { return models::ContainerMethods.matches(Name); }

/// The name of the class in `object.member` or `Class::member`, if it is written.
StringRef classIn(const Expr *Callee) {
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Callee))
    return classNameOf(Member->getBaseType());
  NestedNameSpecifier Scope = cast<DependentScopeDeclRefExpr>(Callee)->getQualifier();
  return Scope.getKind() == NestedNameSpecifier::Kind::Type
             ? classNameOf(QualType(Scope.getAsType(), 0))
             : "";
}

bool isPublic(const NamedDecl *Declared) {
  const SourceManager &Sources = Declared->getASTContext().getSourceManager();
  return Declared->isExternallyVisible() && !Sources.isWrittenInMainFile(Sources.getExpansionLoc(
                                                Declared->getCanonicalDecl()->getLocation()));
}

/// Whether other files can get an address out of this very definition.
bool handsOutAddress(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  return Function->getReturnType()->isPointerType() &&
         ((Method && Method->isVirtual()) ||
          (isPublic(Function) && !Function->isInlined() && !Function->isTemplated() &&
           !Function->isTemplateInstantiation()));
}

/// An instantiation that code out of sight may call, and whose body has failed, as it does for want
/// of a header.
bool hasFailedForOthers(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  return Function->isInvalidDecl() &&
         (Function->getTemplateSpecializationKind() == TSK_ExplicitInstantiationDefinition ||
          (Method && Method->isVirtual() && Method->isTemplateInstantiation()));
}

enum class Use : uint8_t { Any, Read, Assigned, Callee };

/// How an expression uses its operand, given how it is used itself.
Use useOfOperand(const Stmt *Parent, const Stmt *Operand, Use OfParent) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Parent)) {
    bool AddsConst = Cast->getCastKind() == CK_NoOp && Cast->getType().isConstQualified();
    // An array that is handed on as a pointer to constants.
    if (const auto *Decay = dyn_cast<ImplicitCastExpr>(Operand);
        Decay && Decay->getCastKind() == CK_ArrayToPointerDecay && Cast->getCastKind() == CK_NoOp)
      AddsConst = Cast->getType()->getPointeeType().isConstQualified();
    return Cast->getCastKind() == CK_LValueToRValue || AddsConst ? Use::Read : OfParent;
  }
  if (isa<ParenExpr, MemberExpr, ArraySubscriptExpr, ConditionalOperator>(Parent))
    return OfParent == Use::Callee && isa<MemberExpr>(Parent) ? Use::Any : OfParent;
  if (const auto *Binary = dyn_cast<BinaryOperator>(Parent))
    return Binary->isAssignmentOp() && Operand == Binary->getLHS()              ? Use::Assigned
           : Binary->isCommaOp() || Binary->isShiftOp() || Binary->isPtrMemOp() ? Use::Any
                                                                                : Use::Read;
  if (const auto *Unary = dyn_cast<UnaryOperator>(Parent); Unary && Unary->isIncrementDecrementOp())
    return Use::Assigned;
  return isa<UnaryExprOrTypeTraitExpr>(Parent) ? Use::Read : Use::Any;
}

} // namespace

class ProgramIndex::Walker {
public:
  Walker(ProgramIndex &Index, const SourceMap &Places) : Index(Index), Places(Places) {}

  void run() {
    for (const Decl *Each : Index.Unit.Declarations)
      declaration(Each);
    for (size_t Next = 0; Next < Pending.size();
         ++Next) // NOLINT(modernize-loop-convert): it grows.
      body(Pending[Next]);
    linkIndirectCalls();
  }

private:
  /// A call to a member of a type that is not known.
  struct CallByName {
    const FunctionDecl *Caller;
    StringRef Name, Class;
  };

  void linkOverride(const FunctionDecl *Definition, const CXXMethodDecl *Overridden) {
    Index.Functions[Definition].Callers.insert_range(
        VirtualCallers.lookup(Overridden->getCanonicalDecl()));
    for (const CXXMethodDecl *Further : Overridden->overridden_methods())
      linkOverride(Definition, Further);
  }

  void linkIndirectCalls() {
    for (const FunctionDecl *Definition : Pending)
      if (const auto *Method = dyn_cast<CXXMethodDecl>(Definition); Method && Method->isVirtual())
        linkOverride(Definition, Method);
    // A name such as `resize` would tie every template of a library to the launches behind one.
    constexpr size_t MaxNamesakes = 3;
    for (const auto &[Caller, Name, Class] : CallsByName) {
      auto Found = MethodsByName.find(Name);
      if (Name.empty() || Found == MethodsByName.end())
        continue;
      bool IsRare = size_t(llvm::count_if(Found->second, [](const CXXMethodDecl *Each) {
                      return !Each->isTemplateInstantiation();
                    })) <= MaxNamesakes;
      for (const CXXMethodDecl *Method : Found->second)
        if ((!Class.empty() && nameOf(Method->getParent()) == Class) ||
            (IsRare && !isContainerMethod(Name)))
          Index.Functions[Method].Callers.insert(Caller);
    }
  }

  template <class Template> void templateDeclaration(const Template *Declared) {
    declaration(Declared->getTemplatedDecl());
    for (const auto *Specialization : Declared->specializations())
      declaration(Specialization);
  }

  void declaration(const Decl *Declared) {
    if (!Declared || !Seen.insert(Declared).second)
      return;
    if (const auto *Function = dyn_cast<FunctionDecl>(Declared)) {
      function(Function);
    } else if (const auto *Variable = dyn_cast<VarDecl>(Declared)) {
      share(Variable);
      llvm::SaveAndRestore Marked(InPublicVariable, isPublic(Variable));
      initialiser(Variable->getInit());
    } else if (const auto *Field = dyn_cast<FieldDecl>(Declared)) {
      initialiser(Field->getInClassInitializer());
    } else if (const auto *Functions = dyn_cast<FunctionTemplateDecl>(Declared)) {
      templateDeclaration(Functions);
    } else if (const auto *Classes = dyn_cast<ClassTemplateDecl>(Declared)) {
      templateDeclaration(Classes);
    } else if (const auto *Variables = dyn_cast<VarTemplateDecl>(Declared)) {
      templateDeclaration(Variables);
    } else if (const auto *Friend = dyn_cast<FriendDecl>(Declared)) {
      declaration(Friend->getFriendDecl());
    } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(Declared)) {
      for (const Decl *Member : cast<DeclContext>(Declared)->decls())
        declaration(Member);
    }
  }

  void initialiser(const Expr *Initial) {
    bool Before = std::exchange(GlobalSetsAttribute, false);
    code(Initial);
    if (std::exchange(GlobalSetsAttribute, Before))
      Index.Setters.push_back(Initial);
  }

  /// Returns the definition if it is the project's, and has its body walked in due course.
  const FunctionDecl *function(const FunctionDecl *Function) {
    const FunctionDecl *Definition = definitionOf(Function);
    if (Places.isSystem((Definition ? Definition : Function)->getLocation()))
      return nullptr;
    if (isKernel(Function) && Index.Kernels.insert(Function->getCanonicalDecl()))
      Index.Shared[Function->getCanonicalDecl()];
    if (!Definition)
      return nullptr;
    auto [Entry, IsNew] = Index.Functions.try_emplace(Definition);
    if (Definition->isDependentContext() && hasFailedForOthers(Function))
      Entry->second.StandsFor.insert(Function->getCanonicalDecl());
    if (!IsNew)
      return Definition;
    Pending.push_back(Definition);
    Index.HasMain |= Definition->isMain();
    Index.Functions[Definition].IsAddressTaken |= Definition->hasAttr<ConstructorAttr>();
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Definition))
      MethodsByName[nameOf(Method)].push_back(Method);
    if (const FunctionDecl *Pattern = Definition->getTemplateInstantiationPattern())
      if (const FunctionDecl *Generic = function(Pattern); Generic && Generic != Definition)
        Index.Functions[Generic].IsInstantiated = true;
    return Definition;
  }

  void body(const FunctionDecl *Definition) {
    Current = Definition;
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
      for (const CXXCtorInitializer *Initialiser : Constructor->inits())
        code(Initialiser->getInit());
    for (const ParmVarDecl *Parameter : Definition->parameters())
      code(Parameter->getInit());
    code(Definition->getBody());
    Current = nullptr;
  }

  void share(const VarDecl *Variable) {
    if (Variable->hasGlobalStorage() && !Variable->isStaticLocal() &&
        !Variable->getDeclContext()->isDependentContext() &&
        (Variable->isImplicit() ||
         (Variable->isExternallyVisible() && !Places.isSystem(Variable->getLocation()))))
      Index.Shared[Variable->getCanonicalDecl()];
  }

  void noteUse(Function &Used, Use How) const {
    if (Current && &Used != &Index.about(Current))
      Used.Callers.insert(Current);
    Used.IsAddressTaken |= How != Use::Callee || !Current;
  }

  void reference(const NamedDecl *To, Use How) {
    if (isa<FieldDecl>(To) && How != Use::Read &&
        (Index.Exposed[To].empty() || Index.Exposed[To].back() != Current))
      Index.Exposed[To].push_back(Current);
    const auto *Variable = dyn_cast<VarDecl>(To);
    if (Variable)
      share(Variable);
    if (Variable && How == Use::Any && Variable->hasGlobalStorage())
      Index.Addressed.insert(Variable->getCanonicalDecl());
    if (Variable ? How != Use::Read || hasMutableFields(Variable->getType())
                 : How == Use::Assigned) {
      auto &Writers = Index.Written[To->getCanonicalDecl()];
      if (Writers.empty() || Writers.back() != Current)
        Writers.push_back(Current);
      return;
    }
    if (const auto *Method = dyn_cast<CXXMethodDecl>(To); Method && Method->isVirtual() && Current)
      VirtualCallers[Method->getCanonicalDecl()].push_back(Current);
    const FunctionDecl *Function = To->getUnderlyingDecl()->getAsFunction();
    const FunctionDecl *Definition = Function ? function(Function) : nullptr;
    if (!Function || (!Definition && Places.isSystem(Function->getLocation())))
      return;
    GlobalSetsAttribute |= !Current && OpenCalls > 0 && isKernel(Function);
    if ((InPublicVariable || InPublicResult) && isKernel(Function))
      Index.HandedOut.insert(Function->getCanonicalDecl());
    // Whoever names a kernel in a function is seen to, whatever for.
    if (!Definition || isKernel(Function))
      noteUse(Index.Shared[Function->getCanonicalDecl()], isKernel(Function) ? Use::Callee : How);
    else
      noteUse(Index.Functions[Definition], How);
  }

  void lambda(const LambdaExpr *Lambda) {
    reference(Lambda->getCallOperator(), Use::Callee);
    if (const FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
      for (const FunctionDecl *Specialization : Generic->specializations())
        reference(Specialization, Use::Callee);
    for (auto [Capture, Initialiser] : llvm::zip(Lambda->captures(), Lambda->capture_inits()))
      if (Lambda->isInitCapture(&Capture))
        code(Initialiser);
  }

  /// A library's launch counts only at the calls that reach it, as does one that may be none.
  void addSite(Site Launch, bool IsSure) {
    if (IsSure && !Places.isFollowed(Current->getLocation()))
      Index.Functions[Current].Sites.push_back(Launch);
    else
      Index.Functions[Current].SetsAttributes = true;
  }

  void call(const Stmt *Code, const CallSyntax &Call, Use How) {
    if (setsAttribute(Call.Name))
      (Current ? Index.Functions[Current].SetsAttributes : GlobalSetsAttribute) = true;
    if (Current && (isLaunchFunction(Call.Name) || launcherOf(Index.Unit, Call) ||
                    callsLibraryLaunch(Index.Unit, Call)))
      addSite({Call.NameAt, Code}, !isLaunchFunction(Call.Name) || isSureToLaunch(Call.Name));
    if (Current && isa<CXXDependentScopeMemberExpr, DependentScopeDeclRefExpr>(Call.Callee))
      CallsByName.push_back({Current, Call.Name, classIn(Call.Callee)});
    // `table.at(key)` leaves a standard container as it is, unless the result is written.
    const auto *Method = dyn_cast<CXXMemberCallExpr>(Code);
    bool OnlyReads = How == Use::Read && Call.Name == "at" && Method && Method->getMethodDecl() &&
                     Method->getMethodDecl()->getParent()->isInStdNamespace();
    code(Call.Callee, OnlyReads ? Use::Read : Use::Callee);
    // cudaMemcpyToSymbol and its kin write a variable that they take by const reference.
    bool TakesSymbol = Call.Name.contains("Symbol");
    for (const Expr *Argument : Call.Arguments)
      code(TakesSymbol && Argument ? Argument->IgnoreParenImpCasts() : Argument);
  }

  void local(const Decl *Declared) {
    if (isa<TagDecl>(Declared))
      declaration(Declared);
    else if (const auto *Cleanup = Declared->getAttr<CleanupAttr>())
      reference(Cleanup->getFunctionDecl(), Use::Any);
  }

  void code(const Stmt *Code, Use How = Use::Any) {
    if (!Code)
      return;
    llvm::SaveAndRestore Returned(
        InPublicResult, isa<ReturnStmt>(Code) ? Current && handsOutAddress(Current)
                                              : InPublicResult && !isa<CallExpr, StmtExpr>(Code));
    llvm::SaveAndRestore InCall(OpenCalls, OpenCalls + isa<CallExpr, CXXConstructExpr>(Code));
    if (std::optional<CallSyntax> Call = asCall(Code))
      return call(Code, *Call, How);
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Code))
      return lambda(Lambda);
    if (const auto *Named = dyn_cast<DeclRefExpr>(Code))
      reference(Named->getDecl(), How);
    else if (const auto *Member = dyn_cast<MemberExpr>(Code))
      reference(Member->getMemberDecl(),
                Member->getType().isConstQualified() && isa<FieldDecl>(Member->getMemberDecl())
                    ? Use::Read
                    : How);
    else if (const auto *Constructs = dyn_cast<CXXConstructExpr>(Code))
      reference(Constructs->getConstructor(), Use::Callee);
    else if (const auto *Overloads = dyn_cast<OverloadExpr>(Code))
      for (const NamedDecl *Candidate : Overloads->decls())
        reference(Candidate, How);
    else if (const auto *Declares = dyn_cast<DeclStmt>(Code))
      llvm::for_each(Declares->decls(), [&](const Decl *Each) { local(Each); });
    else if (std::optional<ChevronSyntax> Launch = asChevrons(Code); Launch && Current)
      addSite({Launch->At, Code}, /*IsSure=*/true);
    for (const Stmt *Operand : Code->children())
      code(Operand, useOfOperand(Code, Operand, How));
  }

  ProgramIndex &Index;
  const SourceMap &Places;
  llvm::DenseSet<const Decl *> Seen;
  std::vector<const FunctionDecl *> Pending;
  const FunctionDecl *Current = nullptr;
  /// It may do so in whatever it hands a kernel to.
  bool GlobalSetsAttribute = false;
  bool InPublicVariable = false, InPublicResult = false;
  unsigned OpenCalls = 0;
  std::vector<CallByName> CallsByName;
  llvm::StringMap<llvm::SmallVector<const CXXMethodDecl *, 1>> MethodsByName;
  llvm::DenseMap<const CXXMethodDecl *, llvm::SmallVector<const FunctionDecl *, 1>> VirtualCallers;
};

ProgramIndex::ProgramIndex(const ParsedUnit &Unit, const SourceMap &Places) : Unit(Unit) {
  Walker(*this, Places).run();
  orderLaunchers();
}

void ProgramIndex::orderLaunchers() {
  // A depth-first walk up the callers, which lists each function after all of them.
  llvm::SmallVector<std::pair<const FunctionDecl *, size_t>> Stack;
  auto Enter = [&](const FunctionDecl *Definition) {
    if (!std::exchange(Functions[Definition].ReachesLaunch, true))
      Stack.emplace_back(Definition, 0);
  };
  for (const auto &[Definition, About] : Functions) {
    if (!About.Sites.empty() || About.SetsAttributes)
      Enter(Definition);
    while (!Stack.empty()) {
      auto &[Top, Next] = Stack.back();
      if (const auto &Callers = Functions[Top].Callers; Next < Callers.size())
        Enter(Callers[Next++]);
      else
        Launchers.push_back(Stack.pop_back_val().first);
    }
  }
}

const ProgramIndex::Function &ProgramIndex::about(const FunctionDecl *Definition) const {
  static const Function Outside;
  const auto *Found = Functions.find(Definition);
  return Found == Functions.end() ? Outside : Found->second;
}

bool ProgramIndex::isCalledFrom(const FunctionDecl *Callee,
                                llvm::function_ref<bool(const FunctionDecl *)> IsCaller) const {
  llvm::SmallSetVector<const FunctionDecl *, 8> Above;
  Above.insert(Callee);
  for (size_t Next = 0; Callee && Next < Above.size(); ++Next) {
    if (IsCaller(Above[Next]))
      return true;
    Above.insert_range(about(Above[Next]).Callers);
  }
  return false;
}

bool ProgramIndex::isHandedOut(const FunctionDecl *Kernel) const {
  const FunctionTemplateDecl *Template = Kernel->getPrimaryTemplate();
  return HandedOut.contains(Kernel->getCanonicalDecl()) ||
         (Template && HandedOut.contains(Template->getTemplatedDecl()->getCanonicalDecl()));
}

bool ProgramIndex::isWritten(const FieldDecl *Field) const { return Written.contains(Field); }

ArrayRef<const FunctionDecl *> ProgramIndex::writersOf(const FieldDecl *Field) const {
  auto Found = Written.find(Field);
  return Found == Written.end() ? ArrayRef<const FunctionDecl *>() : Found->second;
}

SmallVector<const FunctionDecl *> ProgramIndex::exposersOf(const FieldDecl *Field) const {
  SmallVector<const FunctionDecl *> All(Exposed.lookup(Field));
  if (Field->getAccess() == AS_public && Unit.MayLackSetterOf &&
      Unit.MayLackSetterOf(Field->getIdentifier()))
    All.push_back(nullptr);
  return All;
}

const Expr *ProgramIndex::onlyInitialiserOf(const FieldDecl *Field) const {
  const auto *Class = dyn_cast<CXXRecordDecl>(Field->getParent());
  bool IsConst = Field->getType().isConstQualified();
  bool MayBeWritten = Field->getAccess() != AS_private || Exposed.contains(Field);
  if (!Class || (!IsConst && MayBeWritten) || Class->isAggregate() || Class->isUnion() ||
      Class->hasFriends() || Class->isDependentContext() ||
      Class->getTemplateInstantiationPattern() || Class->hasInheritedConstructor() ||
      Unit.LostNames.contains(Field->getIdentifier()))
    return nullptr;
  const Expr *Only = Class->hasUserDeclaredConstructor() ? nullptr : Field->getInClassInitializer();
  for (const Decl *Member : Class->decls()) {
    const FunctionDecl *Method = Member->getAsFunction();
    if (!Method || Method->isImplicit() || Method->isDeleted() ||
        (IsConst && !isa<CXXConstructorDecl>(Method)))
      continue;
    const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(definitionOf(Method));
    // What is defined elsewhere, or has no types yet, may write it unseen.
    if (!definitionOf(Method) || Method->isDependentContext())
      return nullptr;
    if (!Constructor)
      continue;
    const auto *Found = llvm::find_if(Constructor->inits(),
                                      [&](const auto *Each) { return Each->getMember() == Field; });
    if (Found == Constructor->init_end())
      return nullptr;
    const Expr *Given = isa<CXXDefaultInitExpr>((*Found)->getInit())
                            ? Field->getInClassInitializer()
                            : (*Found)->getInit();
    if (Only && Only != Given)
      return nullptr;
    Only = Given;
  }
  return Only;
}

bool ProgramIndex::isWrittenOnDevice(const VarDecl *Global) const {
  return llvm::any_of(Written.lookup(Global->getCanonicalDecl()),
                      [&](const FunctionDecl *Writer) { return isCalledFrom(Writer, isKernel); });
}

bool ProgramIndex::isWrittenOnlyFrom(const VarDecl *Global, const FunctionDecl *Entry) const {
  auto IsEntry = [&](const FunctionDecl *Each) { return Each == Entry; };
  return llvm::all_of(writersOf(Global),
                      [&](const FunctionDecl *Writer) { return isCalledFrom(Writer, IsEntry); });
}

bool ProgramIndex::mayHaveUnseenWriter(const VarDecl *Variable) const {
  // A partial pass has all that mentions a variable, unless that is a class's. One for a device
  // does not instantiate all of that.
  bool MayLackWriter = Variable->isStaticDataMember() ||
                       (isa<VarTemplateSpecializationDecl>(Variable) && !Unit.Targets.empty());
  return (Unit.MayLackUseOf && MayLackWriter && Unit.MayLackUseOf(Variable->getIdentifier())) ||
         Unit.LostNames.contains(Variable->getIdentifier());
}

SmallVector<const FunctionDecl *> ProgramIndex::writersOf(const VarDecl *Global) const {
  SmallVector<const FunctionDecl *> All(Written.lookup(Global->getCanonicalDecl()));
  // Each thread has its own, and a run does not tell threads apart.
  if (mayHaveUnseenWriter(Global) || Global->getTLSKind() != VarDecl::TLS_None)
    All.push_back(nullptr);
  return All;
}

bool ProgramIndex::isAddressTaken(const VarDecl *Global) const {
  return Addressed.contains(Global->getCanonicalDecl()) || mayHaveUnseenWriter(Global);
}

bool ProgramIndex::isWritten(const VarDecl *Variable) const {
  if (Variable->getType().isConstQualified() && !hasMutableFields(Variable->getType()))
    return false;
  return Written.contains(Variable->getCanonicalDecl()) || mayHaveUnseenWriter(Variable);
}

} // namespace launchlint
