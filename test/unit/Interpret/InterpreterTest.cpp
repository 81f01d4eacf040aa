#include "Interpret/Interpreter.h"
#include "IR/Forms.h"
#include "gtest/gtest.h"

// These run IR that is written here, so a failure is the interpreter's and no parser's.

using namespace launchlint;

namespace {

/// Knows one function, `twice`.
struct OneModel : Libraries {
  explicit OneModel(Machine &Run) : Run(Run) {}
  const Value *call(const Call &Made) override {
    if (Made.Name != "twice")
      return nullptr;
    return Run.applyBinary(ir::Operator::Mul, Run.load(Made.Arguments[0]), Run.Make.integer(2),
                           Made.Site);
  }
  const Value *construct(const Call &) override { return nullptr; }
  const Value *launch(const Call &) override { return Run.Make.status(); }
  const Value *property(StringRef, StringRef) override { return nullptr; }
  bool fillsProperties(StringRef) const override { return false; }
  std::optional<Traversal> traverse(const Value *, const ir::Class *) override { return {}; }
  const Value *variable(StringRef) override { return nullptr; }
  const Value *measure(const Call &) override { return nullptr; }

  Machine &Run;
};

constexpr const char *Entities = R"(
type:int (kind=Integer bits=32 isSigned)
type:byte (kind=Integer bits=8)
type:ref (kind=Reference pointee=type:int)
type:dim3 (kind=Record record=class:dim3)
class:dim3 (name="dim3" isDim3)
variable:n (name="n" type=type:int isParameter)
variable:x (name="x" type=type:int)
variable:r (name="r" type=type:ref isParameter)
function:twice (name="twice" isSystem hasSystemCode)
function:hidden (name="hidden" arity=1 parameters=[variable:r])
function:grow (name="grow" arity=1 parameters=[variable:r] definition=function:grow
  body=(code=(Block [(Unary applies=Increment [(Name refers=variable:r type=type:int)])])))
site:one ()
)";

using Code = std::string;
const Code N = "(Name refers=variable:n type=type:int)",
           X = "(Name refers=variable:x type=type:int)";

Code integer(int Value) { return "(Integer type=type:int value=" + std::to_string(Value) + ")"; }
Code read(const Code &Lvalue) { return "(Convert type=type:int [" + Lvalue + "])"; }
Code binary(const Code &Operator, const Code &Left, const Code &Right) {
  return "(Binary applies=" + Operator + " [" + Left + Right + "])";
}
Code declareX(int Value) { return "(Declare refers=variable:x [" + integer(Value) + "])"; }
Code setX(int Value) { return "(Assign [" + X + integer(Value) + "])"; }
Code when(const Code &Test, const Code &Then) { return "(If [~ ~ " + Test + Then + "])"; }
Code call(const Code &Name, const Code &Argument) {
  return "(Call name=\"" + Name + "\" type=type:int [(Name refers=function:" + Name + ")" +
         Argument + "])";
}
Code launch(const Code &Block) {
  return "(Launch refers=site:one [~ (Initialise type=type:dim3 [" + Block + "])])";
}

class Running : public testing::Test {
protected:
  /// Runs the statements as the body of `void run(int n)`, and returns its launches.
  std::vector<Launch> run(const Code &Statements) {
    Pass = llvm::cantFail(ir::parse(
        "(launchers=[(definition=function:run)]) function:run (name=\"run\" arity=1 reachesLaunch "
        "definition=function:run parameters=[variable:n] body=(code=(Block [" +
        Statements + "])))" + Entities));
    auto MakeModels = [](Machine &Run) -> std::unique_ptr<Libraries> {
      return std::make_unique<OneModel>(Run);
    };
    Linker Alone(*Pass);
    Program Given{*Pass, Terms, Host, MakeModels, Alone};
    Interpreter Run(Given);
    Run.runEntry(Pass->Launchers->front().Definition, budget::EntrySteps);
    return Run.Found.Launches;
  }
  const Term *blockOf(const Code &Statements) { return run(Statements).at(0).Block.Dim[0]; }

  /// The term's value for that `n`, or -1 if it has none.
  int at(int Input, const Term *Of) {
    if (Of->Unknown && Of->Unknown->isInput())
      return Input;
    llvm::SmallVector<const Term *> Operands;
    for (const Term *Each : Of->operands())
      Operands.push_back(Terms.constant(at(Input, Each), Each->Type));
    const Term *Folded = Terms.rebuild(Of, Operands);
    return Folded->isConstant() ? int(Folded->Value) : -1;
  }

  std::unique_ptr<ir::Module> Pass;
  TermPool Terms;
  HostCode Host;
};

TEST_F(Running, WrapsAtTheWidthOfAConversion) {
  EXPECT_TRUE(blockOf(launch("(Convert type=type:byte [" + integer(300) + "])"))->is(44));
}

TEST_F(Running, KeepsABranchInTheValue) {
  const Term *Block = blockOf(
      declareX(64) + when(binary("Greater", read(N), integer(9)), setX(512)) + launch(read(X)));
  EXPECT_EQ(at(9, Block), 64);
  EXPECT_EQ(at(10, Block), 512);
}

TEST_F(Running, KeepsAnEarlyReturnInThePath) {
  Launch Made = run(when(binary("Less", read(N), integer(32)), "(Return)") + launch(read(N))).at(0);
  EXPECT_EQ(at(31, Made.Reached), 0);
  EXPECT_EQ(at(32, Made.Reached), 1);
}

TEST_F(Running, RecordsEachIterationOfACountedLoop) {
  std::vector<Launch> Made =
      run("(Loop [" + declareX(256) + " ~ " + binary("AtMost", read(X), integer(1024)) +
          "(Assign applies=Mul [" + X + integer(2) + "])" + launch(read(X)) + "])");
  ASSERT_EQ(Made.size(), 3U);
  EXPECT_TRUE(Made[0].Block.Dim[0]->is(256));
  EXPECT_TRUE(Made[2].Block.Dim[0]->is(1024));
}

TEST_F(Running, GivesUpWhatAnEndlessLoopChanges) {
  const Term *Block = blockOf(declareX(1) + "(Loop [~ ~ " + binary("Less", read(X), read(N)) +
                              "(Unary applies=Increment [" + X + "])])" + launch(read(X)));
  EXPECT_EQ(at(5, Block), 5);
  EXPECT_TRUE(Block->dependsOnOpaque());
}

TEST_F(Running, FallsThroughCasesUntilABreak) {
  const Term *Block =
      blockOf(declareX(1) + "(Switch [~ ~ " + read(N) + "(Block [(Label value=1 [" + setX(32) +
              "]) (Label value=2 [" + setX(64) + "]) (Break) (Label value=3 [" + setX(96) + "])])" +
              "(Case value=1 [" + integer(7) + "]) (Case value=2 [" + integer(8) +
              "]) (Case value=3)])" + launch(read(X)));
  EXPECT_EQ(at(7, Block), 64);
  EXPECT_EQ(at(8, Block), 64);
  EXPECT_EQ(at(9, Block), 96);
}

TEST_F(Running, SkipsWhatAGotoJumpsOver) {
  EXPECT_TRUE(
      blockOf(declareX(32) + "(Goto value=1)" + setX(64) + "(Label value=1)" + launch(read(X)))
          ->is(32));
}

TEST_F(Running, TakesAThrowToItsHandler) {
  EXPECT_TRUE(blockOf(declareX(32) + "(Try [(Block [" + setX(64) + "(Throw)" + setX(96) +
                      "]) (Catch [(Block [" + launch(read(X)) + "])])])")
                  ->is(64));
}

TEST_F(Running, WritesThroughAReferenceParameter) {
  EXPECT_TRUE(blockOf(declareX(32) + call("grow", X) + launch(read(X)))->is(33));
}

TEST_F(Running, ForgetsWhatCodeOutOfSightIsHanded) {
  EXPECT_TRUE(
      blockOf(declareX(32) + call("hidden", X) + launch(read(X)))->dependsOn(Symbol::Unseen));
}

TEST_F(Running, ForgetsOnlyWhatLostCodeNames) {
  auto Lost = [](const Code &Name) { return "(Lost [(Text name=\"" + Name + "\")])"; };
  EXPECT_TRUE(blockOf(declareX(32) + Lost("x") + launch(read(X)))->dependsOnOpaque());
  EXPECT_TRUE(blockOf(declareX(32) + Lost("y") + launch(read(X)))->is(32));
}

TEST_F(Running, AsksTheModelsAboutALibrarysFunction) {
  EXPECT_EQ(at(21, blockOf(launch(call("twice", read(N))))), 42);
}

} // namespace
