#pragma once

#include "Analysis/Memory.h"
#include "Analysis/Program.h"
#include "Analysis/Syntax.h"
#include "Model/Facts.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class CXXForRangeStmt;
class CXXTryStmt;
} // namespace clang

namespace launchlint {

struct LaunchApi;

/// One activation of a function, or just a scope that binds names.
struct Frame {
  /// Where the names that this frame lacks are looked up: a lambda's surroundings.
  const Frame *Enclosing = nullptr;
  const Frame *Caller = nullptr;
  /// As it was called, and the declaration whose body runs.
  const clang::FunctionDecl *Function = nullptr, *Definition = nullptr;
  const clang::Expr *CalledAt = nullptr;
  const Guard *EnteredUnder = nullptr;
  unsigned Depth = 0;

  const Value *This = nullptr;
  llvm::SmallMapVector<const clang::ValueDecl *, const Value *, 8> Variables;
  /// By name, for code that Clang did not instantiate.
  llvm::SmallMapVector<llvm::StringRef, const Value *, 2> TemplateArguments;

  struct Return {
    State Paths;
    const Value *Result = nullptr;
    bool IsInLoop = false;
  };
  std::vector<Return> Returns;
  /// Paths that jumped, waiting at their `case` or label.
  llvm::SmallDenseMap<const clang::Stmt *, State, 1> Waiting;
  std::vector<State> *Breaks = nullptr, *Continues = nullptr;
  unsigned OpenLoops = 0;
  /// It has made an object whose destructor, which is not run, may write something.
  bool Destroys = false;
};

/// What an evaluation came across.
struct Trace {
  std::vector<Launch> Launches;
  /// The `ProgramIndex::Site::At` of each launch.
  std::vector<clang::SourceLocation> Sites;
  std::vector<SettingCall> Settings;
  /// The kernels that those name, by key.
  std::map<std::string, const FunctionValue *> Kernels;
  /// Definitions that were run, and those that may have been called without being run.
  llvm::DenseSet<const clang::FunctionDecl *> Entered, Missed;
  /// In a kernel's body.
  std::vector<SharedAccess> Accesses;
  std::vector<IndexGuard> Guards;
};

/// Runs code on terms instead of numbers. Both arms of a branch run, and their states merge into
/// one whose values hold the branch, so the work grows with the code and not with its paths.
///
/// Its contract: under its `Reached` condition, a recorded term equals the value at run time. What
/// it cannot follow becomes a symbol, and so does all that this could have written. It goes by
/// names where types are missing, so broken code and templates without arguments run too.
///
/// The class is spread over the Evaluate*.cpp files, which the sections below name.
class Evaluator {
public:
  explicit Evaluator(const Program &Code);

  /// Runs a function with unknown arguments.
  /// Returns the steps that it took.
  int64_t runEntry(const clang::FunctionDecl *Definition, int64_t Budget);
  void runInitialiser(const clang::VarDecl *Global);
  /// Runs a kernel with symbols for its parameters and indices.
  void runKernel(const FunctionValue &Kernel);
  /// The value of an expression in a kernel's declaration.
  std::optional<int64_t> constantIn(const clang::Expr *Argument, const FunctionValue &Kernel);

  /// Values in it live as long as the evaluator.
  Trace Found;

private:
  /// A call whose callee and arguments have been evaluated. Lvalues are still references.
  struct Call {
    const clang::Expr *Site = nullptr;
    llvm::StringRef Name;
    /// Null where it did not resolve.
    const clang::FunctionDecl *Callee = nullptr;
    const Frame *Bindings = nullptr;
    const Value *Object = nullptr;
    llvm::ArrayRef<const clang::Expr *> Written;
    llvm::SmallVector<const Value *> Arguments;
    /// What an unresolved name may have meant.
    const clang::OverloadExpr *Candidates = nullptr;
    /// The callee is an expression that parsing lost.
    bool IsBroken = false;
  };

  struct Loop {
    const clang::Stmt *Whole = nullptr;
    /// Objects from this one on belong to the loop.
    unsigned FirstId = 0;
    llvm::function_ref<const Term *()> Test;
    llvm::function_ref<void()> Body, Step;
    bool TestsLast = false;
    /// Its first iterations are over, and the rest are being summarised.
    bool HasRun = false;
  };

  // Evaluator.cpp
  Frame &makeFrame(const Frame *Enclosing = nullptr);
  const Value *untracked(const clang::Expr *Source, llvm::StringRef Reason);
  llvm::StringRef describe(const clang::Expr *Source);
  const Term *freshCondition(Symbol::Kind Origin, llvm::StringRef Name);
  const Value *branch(const Term *Condition, llvm::function_ref<const Value *()> Then,
                      llvm::function_ref<const Value *()> Else);
  const Value *forEachAlternative(const Value *Of,
                                  llvm::function_ref<const Value *(const Value *)> Apply);
  /// Ends the paths on which the condition fails, as `assert` does.
  void require(const Term *Condition);
  bool isRecording();
  bool isOverBudget() const { return Steps > StepLimit; }

  // EvaluateStatements.cpp
  void execute(const clang::Stmt *Statement);
  const Value *executeBlock(const clang::CompoundStmt *Block);
  void executeIf(const clang::IfStmt *If);
  void executeSwitch(const clang::SwitchStmt *Switch);
  void executeTry(const clang::CXXTryStmt *Try);
  void executeReturn(const clang::ReturnStmt *Return);
  void accountForDestructors();
  void arriveAt(const clang::Stmt *Label);
  void accountForLostCode(clang::SourceLocation Before);
  void forgetVariables(llvm::StringRef Reason, Symbol::Kind Origin = Symbol::Untracked);
  const Term *condition(const clang::Expr *Test, const clang::VarDecl *Declared = nullptr);
  size_t departures() const;

  // EvaluateLoops.cpp
  void executeLoop(const clang::Stmt *Statement);
  void executeRangeFor(const clang::CXXForRangeStmt *For);
  void run(const Loop &Shape);
  /// Returns whether inputs decided that the iteration ran.
  bool iterate(const Loop &Shape, bool SkipsTest = false);
  void unroll(const Loop &Shape);
  void summarise(const Loop &Shape);
  bool widen(State &Head, size_t FirstWrite, unsigned FirstId, const clang::Stmt *Whole);
  const Value *widen(const Value *Before, const Value *After, llvm::StringRef Name);

  // EvaluateExpressions.cpp
  /// Gives a reference for an lvalue.
  const Value *evaluate(const clang::Expr *Source);
  const Value *dispatch(const clang::Expr *Source);
  const Value *valueOf(const clang::Expr *Source) { return load(evaluate(Source)); }
  const Value *load(const Value *From);
  void store(const Value *Target, const Value *New, clang::SourceLocation Where);
  const Value *literal(const llvm::APSInt &Integer, clang::QualType Type);
  const Value *evaluateCast(const clang::CastExpr *Cast);
  const Value *reinterpret(const clang::CastExpr *Cast, const Value *Operand);
  const Value *evaluateSize(const clang::UnaryExprOrTypeTraitExpr *Size);
  const Value *evaluateMember(const clang::MemberExpr *Member);
  const Value *evaluateDependentMember(const clang::CXXDependentScopeMemberExpr *Member);
  const Value *evaluateSubscript(const clang::ArraySubscriptExpr *Subscript);
  const Value *evaluateOther(const clang::Expr *Source);

  // EvaluateOperators.cpp
  const Value *evaluateUnary(clang::UnaryOperatorKind Operator, const clang::Expr *Written,
                             const clang::Expr *Site);
  const Value *evaluateBinary(clang::BinaryOperatorKind Operator, const clang::Expr *Lhs,
                              const clang::Expr *Rhs, const clang::Expr *Site);
  const Value *evaluateAssignment(clang::BinaryOperatorKind Operator, const clang::Expr *Lhs,
                                  const clang::Expr *Rhs, const clang::Expr *Site);
  /// Null for an operator that has no meaning on numbers.
  const Value *evaluateUnresolvedOperator(const clang::CXXOperatorCallExpr *Operator);
  const Value *applyBinary(clang::BinaryOperatorKind Operator, const Value *Left,
                           const Value *Right, const clang::Expr *Site, clang::QualType LeftType);
  const Value *applyToPointer(clang::BinaryOperatorKind Operator, const Value *Left,
                              const Value *Right, const clang::Expr *Site,
                              clang::QualType LeftType);
  NumberType commonType(const Value *Left, const Value *Right) const;
  const Value *dereference(const Value *Pointer, const Value *Offset, const clang::Expr *Site);

  // EvaluateVariables.cpp
  void declare(const clang::VarDecl *Variable);
  void bind(const clang::VarDecl *Variable, const Value *Initial, clang::SourceLocation Where);
  void bindParts(const clang::DecompositionDecl *Whole);
  void declareStatic(const clang::VarDecl *Variable);
  const Value *evaluateName(const clang::ValueDecl *Declaration, const clang::Expr *Site);
  void noteFrozen(const clang::VarDecl *Variable, const Value *Wanted);
  const Term *isFirstRun();
  const Value *global(const clang::VarDecl *Variable);
  const Value *constantInitialiser(const clang::VarDecl *Variable, const Frame *Scope);
  const Value *evaluateApart(clang::QualType Type, const clang::Expr *Initialiser,
                             const Frame *Scope);
  /// Null unless every object holds the same constants there.
  const Value *fixedValueOf(const clang::FieldDecl *Field);
  const Value *builtinVariable(llvm::StringRef Name);
  const Value *thisPointer();

  // EvaluateObjects.cpp
  const Value *initialValue(clang::QualType Type, const clang::Expr *Initialiser);
  const Value *coerce(const Value *From, clang::QualType Type);
  const Value *construct(clang::QualType Type, llvm::ArrayRef<const clang::Expr *> Arguments,
                         const clang::Expr *Site);
  const Value *evaluateConstruct(const clang::CXXConstructExpr *Construct,
                                 const Value *Into = nullptr);
  const Value *evaluateList(clang::QualType Type, llvm::ArrayRef<const clang::Expr *> Items,
                            const clang::Expr *Filler, const clang::FieldDecl *UnionMember);
  const Value *evaluateNew(const clang::CXXNewExpr *New);
  /// Null where the arguments do not tell which constructor is meant.
  const Value *constructFrom(clang::QualType Type, Call Made);
  void watchDestructor(clang::QualType Type, const Value *Object);
  const Value *makeDim3(llvm::ArrayRef<const clang::Expr *> Arguments);
  const Value *runConstructor(Call &Made, const Value *Into, bool Zeroed);
  void initialiseMembers(const clang::CXXConstructorDecl *Constructor);
  const Value *emptyObject(const clang::CXXRecordDecl *Class, bool Zeroed);
  Key keyOf(const clang::FieldDecl *Field);
  const Value *takeOut(const Value *Temporary, unsigned FirstId);
  const Value *copyOf(const clang::CXXConstructExpr *Construct);
  bool hasTangledFields(const clang::CXXRecordDecl *Class);

  // EvaluateTemplates.cpp
  /// The arguments of the specializations that a declaration is, or is a member of.
  const Frame *bindingsOf(const clang::Decl *Declaration);
  void bindArguments(Frame &Into, const clang::TemplateParameterList *Parameters,
                     llvm::ArrayRef<clang::TemplateArgument> Arguments);
  const Value *evaluateArgument(const clang::TemplateArgument &Argument);
  const Value *templateArgument(llvm::StringRef Name, const Frame *Scope) const;
  /// Substitutes what is known into a dependent type. `Is` stays dependent where that fails.
  TypeValue resolve(clang::QualType Type, const Frame *Scope, unsigned Depth = 0);
  std::optional<NumberType> numberTypeOf(clang::QualType Type);
  /// A member of a class or of its bases, with the bindings for its own dependent names.
  std::pair<const clang::NamedDecl *, const Frame *>
  lookUpMember(const TypeValue &Type, clang::DeclarationName Name, unsigned Depth = 0);
  const Value *evaluateDependentName(const clang::DependentScopeDeclRefExpr *Name);
  const Value *chooseOverload(const clang::OverloadExpr *Overloads,
                              std::optional<size_t> Arguments);
  const Value *functionNamed(const clang::NamedDecl *Declaration, const Frame *Scope,
                             llvm::ArrayRef<clang::TemplateArgumentLoc> Arguments);

  // EvaluateCalls.cpp
  const Value *evaluateCall(const clang::Expr *Site, const CallSyntax &Syntax);
  const Value *evaluateCallee(Call &Made, const CallSyntax &Syntax);
  const clang::CXXRecordDecl *dynamicClassOf(const Value *Object);
  const Value *callValue(const Call &Made, const Value *Callee);
  const Value *call(Call &Made);
  bool namesProjectFunction(const Call &Made) const;
  bool shouldEnter(const Call &Made, const clang::FunctionDecl *Definition);
  bool takesOnlyConstants(const Call &Made);
  const Value *enter(const Call &Made, const clang::FunctionDecl *Definition);
  void bindParameters(const Call &Made);
  const Value *runBody();

  // EvaluateLambdas.cpp
  const Value *evaluateLambda(const clang::LambdaExpr *Lambda);
  const Value *copyClosure(const ClosureValue *Closure);
  const Value *callClosure(Call Made, const ClosureValue *Closure);
  void runEscapedClosure(const Call &Made, const ClosureValue *Closure);

  // EvaluateUnseen.cpp
  void restrictByName(const Call &Made, const Value *Result);
  const Value *callUnseen(const Call &Made);
  void forgetArguments(const Call &Made, bool IsPlain, llvm::StringRef Reason);
  const Value *unseenResult(const Call &Made);

  // EvaluateLibrary.cpp. These give null for what they do not know.
  const Value *callLibrary(const Call &Made);
  const Value *callMath(const Call &Made);
  const Value *foldOnHost(const Call &Made);
  const Value *callMinMax(const Call &Made);
  const Value *callUtility(const Call &Made);
  const Value *callMemory(const Call &Made);

  // EvaluateContainers.cpp. These give null for what they do not know.
  static bool isResolved(const Call &Made);
  const Value *callContainer(const Call &Made);
  const Value *callSequence(const Call &Made, const RecordValue *List);
  const Value *callIterator(const Call &Made);
  const Value *callWrapper(const Call &Made, llvm::StringRef Class);
  const Value *callOnContainer(const Call &Made);
  const Value *constructElement(const clang::CXXRecordDecl *Container, const Call &Made);
  const Value *constructLibrary(const Call &Made, llvm::StringRef Class);

  // EvaluateTensors.cpp. These give null for what they do not know.
  const Value *callTensor(const Call &Made);
  const Value *makeTensor(const Call &Made);
  const Value *measureOf(const Call &Made, const Value *Tensor, std::optional<int> Axis);
  unsigned &shapeNumberOf(const Value *Tensor);

  // EvaluateRuntime.cpp. These give null for what they do not know.
  const Value *callRuntime(const Call &Made);
  const Value *deviceField(llvm::StringRef Class, llvm::StringRef Field);
  const Value *setAttribute(const Call &Made, Setting What, const Value *To);
  const Value *queryOccupancy(const Call &Made);
  const Value *status();
  void noteEscape(const FunctionValue *Function);
  void storeThrough(const Call &Made, size_t Argument, const Term *New);
  std::string enumeratorName(const Value *Held, clang::QualType Type, const clang::Expr *Written);

  // EvaluateLaunches.cpp
  const Value *evaluateChevrons(const clang::Expr *Site, const ChevronSyntax &Syntax);
  const Value *callLaunchApi(const Call &Call, const LaunchApi &Api, clang::SourceLocation At);
  void readLaunchStruct(Launch &Made, const Value *Struct, const clang::Expr *Written);
  void readLaunchAttributes(Launch &Made, const Value *Struct, clang::QualType Type,
                            const clang::Expr *Written);
  std::vector<const Term *> numbersPassed(const Value *Kernel,
                                          llvm::ArrayRef<const Value *> Arguments);
  Shape shapeOf(const Value *Dimensions, const clang::Expr *Argument);
  void setShared(Launch &Made, const Value *Bytes, const clang::Expr *Written);
  void record(Launch Made, const Value *Kernel, llvm::ArrayRef<const Value *> Arguments,
              const clang::Expr *Site, clang::SourceLocation At);
  void recordOne(Launch Made, clang::SourceLocation At);
  std::vector<Note> callers() const;
  std::string kernelKey(const Value *Kernel);

  // EvaluateShared.cpp
  const Value *sharedVariable(const clang::VarDecl *Variable, const clang::Expr *Site);
  /// Moves by `Count` elements of `Element`. It is an lvalue if `Access` is given.
  const Value *moveInShared(const SharedValue *From, const Value *Count, clang::QualType Element,
                            const clang::Expr *Access);
  const Value *sharedMember(const SharedValue *From, const clang::MemberExpr *Member);
  /// Null for what is no question to a `cooperative_groups::thread_block` about its threads.
  const Value *callThreadBlock(const Call &Made);
  void noteAccess(const SharedValue *Place);
  void noteIndexTests(const Term *Condition, const clang::Expr *Test);

  const Program &Code;
  const clang::ASTContext &Context;
  TermPool &Terms;
  Values Make;
  Memory Store;
  std::deque<Frame> Frames;
  Frame *Current = nullptr;
  const Guard *Unconditional = nullptr;

  int64_t Steps = 0, StepLimit = 0;
  /// Set by the outermost loop.
  std::optional<int64_t> LoopLimit;
  unsigned Nesting = 0;
  bool InKernel = false;
  /// While a loop's effects are being worked out, nothing is recorded; `Withheld` counts what was
  /// not.
  bool IsMuted = false;
  unsigned Withheld = 0;
  /// How often paths have ended without returning.
  size_t Aborts = 0;
  /// Launches and calls out of sight so far, which tell a loop that works from one that computes.
  size_t Effects = 0;
  /// The expression statement being run, whose value is not used.
  const clang::Expr *Discarded = nullptr;
  const clang::FunctionDecl *Entry = nullptr;

  /// Whether no entry point has run before this one, which decides what static locals hold.
  const Term *IsFirstRun = nullptr;
  llvm::DenseMap<const clang::VarDecl *, const Value *> Globals, StaticIsSet, FirstWanted;
  llvm::DenseMap<const clang::FieldDecl *, const Value *> FixedFields;
  llvm::DenseMap<const Term *, FrozenValue> Frozen;
  std::map<std::pair<std::string, Setting>, const Value *> KernelSettings;
  std::map<std::vector<const void *>, const UnknownValue *> UnseenResults;
  llvm::StringMap<const Value *> Strings, Builtins;
  std::map<std::pair<const Value *, std::optional<int>>, const Value *> Measures;
  llvm::DenseMap<const Value *, unsigned> Shapes;
  llvm::DenseSet<const Value *> Widened;
  /// Helpers that took long on arguments that were not constants, and are not run on such again.
  llvm::DenseSet<const clang::FunctionDecl *> Costly;
  llvm::DenseMap<const clang::Stmt *, llvm::SmallVector<const clang::ValueDecl *>> LoopCounters;
  llvm::DenseMap<const clang::CXXRecordDecl *, bool> TangledFields;
  std::map<std::pair<std::string, std::vector<const void *>>, const Guard *> Recorded;
};

} // namespace launchlint
