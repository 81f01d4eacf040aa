#pragma once

#include "Analysis/Frame.h"
#include "Analysis/Program.h"
#include "Model/Facts.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class CXXForRangeStmt;
class CXXCatchStmt;
class CXXTryStmt;
} // namespace clang

namespace launchlint {

class Library;
class Recorder;
class Refusals;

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
/// It knows the language, in the Evaluate*.cpp files that the sections below name. What libraries
/// and launches do is in Library/, and the `Recorder` keeps what was launched.
class Evaluator {
public:
  explicit Evaluator(const Program &Code);
  ~Evaluator();

  /// Runs a function with unknown arguments. This and `runKernel` return the steps taken.
  int64_t runEntry(const clang::FunctionDecl *Definition, int64_t Budget);
  void runInitialiser(const clang::Expr *Initialiser) { evaluate(Initialiser); }
  /// Runs a kernel with symbols for its parameters and indices.
  int64_t runKernel(const FunctionValue &Kernel);
  /// The value of an expression in a kernel's declaration.
  std::optional<int64_t> constantIn(const clang::Expr *Argument, const FunctionValue &Kernel);

  /// Values in it live as long as the evaluator.
  Trace Found;

  // What an `Extension` works with.
  /// Gives a reference for an lvalue.
  const Value *evaluate(const clang::Expr *Source);
  const Value *valueOf(const clang::Expr *Source) { return load(evaluate(Source)); }
  const Value *initialValue(clang::QualType Type, const clang::Expr *Initialiser);
  const Value *load(const Value *From);
  void store(const Value *Target, const Value *New, clang::SourceLocation Where);

  const Value *literal(const llvm::APSInt &Integer, clang::QualType Type);
  const Value *coerce(const Value *From, clang::QualType Type);
  std::optional<NumberType> numberTypeOf(clang::QualType Type);
  NumberType commonType(const Value *Left, const Value *Right) const;
  const Value *applyBinary(clang::BinaryOperatorKind Operator, const Value *Left,
                           const Value *Right, const clang::Expr *Site, clang::QualType LeftType);
  Key keyOf(const clang::FieldDecl *Field);
  /// Something opaque that is computed from what the current expression has read.
  const Value *untracked(const clang::Expr *Source, llvm::StringRef Reason);
  /// Ends the paths on which the condition fails, as `assert` does.
  void require(const Term *Condition);
  /// All that a call's object and arguments hold.
  const Lineage *readsOf(const Call &Made);
  llvm::StringRef describe(const clang::Expr *Source);

  const Value *forEachAlternative(const Value *Of,
                                  llvm::function_ref<const Value *(const Value *)> Apply);
  const Value *callValue(const Call &Made, const Value *Callee);
  const Value *chooseOverload(const clang::OverloadExpr *Overloads,
                              std::optional<size_t> Arguments);
  /// Null where the arguments do not tell which constructor is meant.
  const Value *constructFrom(clang::QualType Type, Call Made);
  Frame &makeFrame(const Frame *Enclosing = nullptr);
  bool isRecording();
  const Frame *currentFrame() const { return Current; }
  void countEffect() { ++Effects; }
  /// Grants more steps for a launch that was recorded, so that long files are seen whole.
  void rewardLaunch();
  bool isInKernel() const { return InKernel; }

  const Program &Code;
  const clang::ASTContext &Context;
  TermPool &Terms;
  Values Make;
  Memory Store;
  const std::unique_ptr<Recorder> Record;
  const std::unique_ptr<Refusals> Errors;
  /// What the current expression, statement or loop has read so far.
  const Lineage *Read = nullptr;
  /// What their classes guarantee of the objects that came from outside.
  const Term *Invariants;
  bool HasCalledUnseen = false;
  /// The handlers that an exception could get to.
  llvm::SmallVector<const clang::Stmt *> openHandlers() const;

private:
  class Loop;
  class Reading;
  /// A `try` block that is being run.
  struct Catcher {
    const clang::CXXTryStmt *Try = nullptr;
    std::vector<std::pair<const clang::CXXCatchStmt *, State>> Thrown;
    /// Something else may throw, too.
    bool IsIncomplete = false;
  };
  /// An object from outside, as its class could have made it.
  struct Constructed {
    /// Null if the constructors could not be followed.
    const Value *Fresh = nullptr, *AfterSetters = nullptr;
    /// Chooses `AfterSetters` over any other state.
    const Term *WasJustSet = nullptr;
    llvm::DenseSet<const clang::FunctionDecl *> Ran;
  };

  // Evaluator.cpp
  const Term *freshCondition(Symbol::Kind Origin, llvm::StringRef Name,
                             const Lineage *Reads = nullptr);
  const Value *branch(const Term *Condition, llvm::function_ref<const Value *()> Then,
                      llvm::function_ref<const Value *()> Else);
  bool isOverBudget() const { return Steps > StepLimit; }

  // EvaluateStatements.cpp
  void execute(const clang::Stmt *Statement);
  const Value *executeBlock(const clang::CompoundStmt *Block);
  void executeIf(const clang::IfStmt *If);
  void executeSwitch(const clang::SwitchStmt *Switch);
  void executeReturn(const clang::ReturnStmt *Return);
  void accountForDestructors();
  void arriveAt(const clang::Stmt *Label);
  void accountForLostCode(clang::SourceLocation Before);
  void forgetVariables(llvm::StringRef Reason, Symbol::Kind Origin = Symbol::Untracked);
  size_t departures() const;

  // EvaluateTests.cpp
  const Term *condition(const clang::Expr *Test, const clang::VarDecl *Declared = nullptr);
  void noteTest(const Term *Holds, const clang::Stmt *Where, const Lineage *Reads);
  /// Notes that the condition holds on the way to all that comes later.
  void letOn(const Term *Holds);
  /// Runs the arms of the test that `condition` has just given.
  const Value *decide(const Term *Holds, std::array<const clang::Stmt *, 2> Arms,
                      llvm::function_ref<const Value *(const clang::Stmt *)> RunArm);
  size_t jumps() const;

  // EvaluateExceptions.cpp
  void executeTry(const clang::CXXTryStmt *Try);
  void evaluateThrow(const clang::CXXThrowExpr *Throw);

  // EvaluateGuards.cpp
  /// Goes on only under an opaque condition.
  void mayStop(Symbol::Kind Origin, llvm::StringRef Name, const clang::Stmt *Where,
               const Lineage *Reads);
  /// An arm that ends in a message to code out of sight may not go on.
  void accountForComplaint(const clang::Stmt *Arm);
  /// Ends the paths that a call out of sight, going by its name, does not let through.
  void restrictByName(const Call &Made, const Lineage *Reads);
  /// False unless the call is a guard whose condition is in sight.
  bool requireNamedCondition(const Call &Made, const Lineage *Reads);

  // EvaluateLoops.cpp
  void executeLoop(const clang::Stmt *Statement);
  void executeRangeFor(const clang::CXXForRangeStmt *For);

  // EvaluateExpressions.cpp
  const Value *dispatch(const clang::Expr *Source);
  /// Gives a number the lineage of what was read for it.
  const Value *traced(const Value *Result);
  const Value *evaluateInteger(const clang::IntegerLiteral *Literal);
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
  const Value *evaluateConditional(const clang::ConditionalOperator *Choice);
  /// Null for an operator that has no meaning on numbers.
  const Value *evaluateUnresolvedOperator(const clang::CXXOperatorCallExpr *Operator);
  const Value *applyToPointer(clang::BinaryOperatorKind Operator, const Value *Left,
                              const Value *Right, const clang::Expr *Site,
                              clang::QualType LeftType);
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
  const Value *builtinVariable(llvm::StringRef Name);
  const Value *thisPointer();

  // EvaluateMembers.cpp
  /// Null unless every object holds the same constants there.
  const Value *fixedValueOf(const clang::FieldDecl *Field);
  /// Settles what the field holds, if the object is an input whose class has a say in that.
  void applyClass(const Value *Object, const clang::FieldDecl *Field);
  void noteDerivedClass(const Value *Object, const clang::Expr *Written);
  const Value *valueByClass(const UnknownValue *Object, const clang::FieldDecl *Field);
  Constructed constructOnInputs(const clang::CXXRecordDecl *Class);
  void addInputsFor(Call &Made);

  // EvaluateObjects.cpp
  void nameValues(const Value *Number, const clang::EnumDecl *Enum);
  const Value *construct(clang::QualType Type, llvm::ArrayRef<const clang::Expr *> Arguments,
                         const clang::Expr *Site);
  const Value *evaluateConstruct(const clang::CXXConstructExpr *Construct,
                                 const Value *Into = nullptr);
  const Value *evaluateList(clang::QualType Type, llvm::ArrayRef<const clang::Expr *> Items,
                            const clang::Expr *Filler, const clang::FieldDecl *UnionMember);
  const Value *evaluateNew(const clang::CXXNewExpr *New);
  void watchDestructor(clang::QualType Type, const Value *Object);
  /// An input of unknown type may be a number, whose y and z are then no inputs.
  const Value *asDim3(const Value *From, const clang::Expr *Written);
  const Value *makeDim3(llvm::ArrayRef<const clang::Expr *> Arguments);
  const Value *runConstructor(Call &Made, const Value *Into, bool Zeroed);
  void initialiseMembers(const clang::CXXConstructorDecl *Constructor);
  const Value *emptyObject(const clang::CXXRecordDecl *Class, bool Zeroed);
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
  /// A member of a class or of its bases, with the bindings for its own dependent names.
  std::pair<const clang::NamedDecl *, const Frame *>
  lookUpMember(const TypeValue &Type, clang::DeclarationName Name, unsigned Depth = 0);
  const Value *evaluateDependentName(const clang::DependentScopeDeclRefExpr *Name);
  const Value *functionNamed(const clang::NamedDecl *Declaration, const Frame *Scope,
                             llvm::ArrayRef<clang::TemplateArgumentLoc> Arguments);

  // EvaluateCalls.cpp
  const Value *evaluateCall(const clang::Expr *Site, const CallSyntax &Syntax);
  const Value *evaluateCallee(Call &Made, const CallSyntax &Syntax);
  const clang::CXXRecordDecl *dynamicClassOf(const Value *Object);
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
  const Value *callUnseen(const Call &Made);
  void forgetArguments(const Call &Made, bool IsPlain, Symbol::Kind Origin, llvm::StringRef Reason,
                       const Lineage *Reads);
  const Value *unseenResult(const Call &Made, Symbol::Kind Origin, const Lineage *Reads);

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

  const std::unique_ptr<Library> Libraries;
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
  /// The paths that `mayStop` left last, and whether the last stop was an `exit(0)`.
  const Guard *MayHaveStopped = nullptr;
  bool StoppedCleanly = false;
  /// What the last test read.
  const Lineage *LastTest = nullptr;
  /// What code out of sight has been given to keep.
  const Lineage *HandedOver = nullptr;
  llvm::SmallVector<Catcher *, 2> Catchers;
  /// Launches and calls out of sight so far, which tell a loop that works from one that computes.
  size_t Effects = 0;
  /// The expression statement being run, whose value is not used.
  const clang::Expr *Discarded = nullptr;
  const clang::FunctionDecl *Entry = nullptr;

  /// Whether no entry point has run before this one, which decides what static locals hold.
  const Term *IsFirstRun = nullptr;
  llvm::DenseMap<const clang::VarDecl *, const Value *> Globals, StaticIsSet, FirstWanted;
  llvm::DenseMap<const clang::FieldDecl *, const Value *> FixedFields;
  std::map<std::vector<const void *>, const UnknownValue *> UnseenResults;
  llvm::StringMap<const Value *> Builtins;
  std::map<std::pair<const Value *, const clang::CXXRecordDecl *>, Constructed> Outsiders;
  llvm::DenseSet<std::pair<const Value *, const clang::FieldDecl *>> Settled;
  /// The class that such an object was seen to have before it was converted to a base.
  llvm::DenseMap<const Value *, const clang::CXXRecordDecl *> DerivedClasses;
  /// By where it is spelt, the step that all uses of a macro's literal share.
  llvm::DenseMap<clang::SourceLocation, const Lineage *> MacroSteps;
  llvm::DenseMap<const clang::EnumDecl *, const Enumerators *> Enums;
  llvm::DenseSet<std::pair<const Term *, const clang::Stmt *>> Placed;
  llvm::DenseSet<const Value *> Widened;
  /// Helpers that took long on arguments that were not constants, and are not run on such again.
  llvm::DenseSet<const clang::FunctionDecl *> Costly;
  llvm::DenseMap<const clang::Stmt *, llvm::SmallVector<const clang::ValueDecl *>> LoopCounters;
  llvm::DenseMap<const clang::CXXRecordDecl *, bool> TangledFields;
};

/// While it lives, `Read` holds only what is read from now on.
class Evaluator::Reading {
public:
  explicit Reading(Evaluator &Run) : Run(Run), Outer(std::exchange(Run.Read, nullptr)) {}
  Reading(const Reading &) = delete;
  ~Reading() { Run.Read = Run.Terms.join(Outer, Run.Read); }

private:
  Evaluator &Run;
  const Lineage *Outer;
};

/// The base of a class that adds to what an evaluator knows.
class Extension {
public:
  explicit Extension(Evaluator &Run)
      : Run(Run), Code(Run.Code), Terms(Run.Terms), Make(Run.Make), Store(Run.Store) {}

protected:
  Evaluator &Run;
  const Program &Code;
  TermPool &Terms;
  Values &Make;
  Memory &Store;
};

} // namespace launchlint
