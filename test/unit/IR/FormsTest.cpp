#include "IR/Forms.h"
#include "Sample.h"
#include "gtest/gtest.h"

using namespace launchlint;

namespace {

std::unique_ptr<ir::Module> parsed(llvm::StringRef Text) { return llvm::cantFail(ir::parse(Text)); }

std::string faultIn(const std::string &Text) { return llvm::toString(ir::parse(Text).takeError()); }

std::string faultInCode(const std::string &Code) { return faultIn("(setters=[" + Code + "])"); }

TEST(Text, PrintsWhatItParsed) { EXPECT_EQ(ir::print(*parsed(Sample)), Sample); }

TEST(Text, GivesEachPartItsValue) {
  std::unique_ptr<ir::Module> Pass = parsed(Sample);
  const ir::Function *Main = Pass->Launchers->front().Definition;
  EXPECT_EQ(Main->Definition, Main);
  EXPECT_EQ(Main->At->File, "/a \"b\".cu");
  const ir::Node *Launch = Main->Body->Code->operand(0);
  EXPECT_EQ(Launch->Refers, Pass->Launchers->front().Sites[0]);
  EXPECT_EQ(Launch->operand(0)->operand(0)->Value, INT64_MIN);
  EXPECT_EQ(Launch->operand(1), nullptr);
  EXPECT_EQ(Launch->operand(3)->Real, 0.1);
  EXPECT_EQ(Launch->operand(3)->Type, &ir::NoType);
  EXPECT_EQ(*Pass->TypesNamed["int"]->Size, 4);
  EXPECT_EQ(Pass->TypesNamed["missing"], nullptr);
  EXPECT_FALSE(Pass->WasLacking);
}

TEST(Text, NamesTheLineAndTheCause) {
  EXPECT_EQ(faultIn("; a comment\n(hasMian)"), "line 2: 'hasMian' means nothing here");
  EXPECT_EQ(faultIn("(launchesAsOn=\"sm_80"), "line 1: a text does not end");
  EXPECT_EQ(faultInCode("(Integer value=ten)"), "line 1: expected a number, not 'ten'");
  EXPECT_EQ(faultInCode("(Zero type=type:a)"),
            "line 1: an entity of the kind 'Type' is named but not defined");
  EXPECT_EQ(faultInCode("(Zero type=site:a)"), "line 1: a label names the wrong kind of entity");
  EXPECT_EQ(faultIn("()\nsite:a ()\nsite:a ()"), "line 3: an entity is defined twice");
  EXPECT_EQ(faultIn("() type:a (bits=256)"), "line 1: a number is out of range");
}

TEST(Verifier, RefusesWhatHasTheWrongShape) {
  EXPECT_EQ(faultInCode("(Binary [(Zero)])"), "line 1: 'Binary' has a wrong operand at position 2");
  EXPECT_EQ(faultInCode("(Unary [(Break)])"), "line 1: 'Unary' has a wrong operand at position 1");
  EXPECT_EQ(faultInCode("(Block [(Case)])"), "line 1: 'Block' has a wrong operand at position 1");
  EXPECT_EQ(faultInCode("(Zero [(Zero)])"), "line 1: 'Zero' has too many operands");
  EXPECT_EQ(faultInCode("(Declare)"),
            "line 1: 'Declare' must refer to an entity of the kind 'Variable'");
  EXPECT_EQ(faultIn("() field:a ()"), "line 1: a member is not within a class");
  EXPECT_EQ(faultIn("() type:a (kind=Pointer)"),
            "line 1: a type does not have the parts of its kind");
  EXPECT_EQ(faultInCode("(If [~ ~ (Zero) (Break)])"), "");
}

TEST(Bytes, HoldTheSameAsTheText) {
  EXPECT_EQ(ir::print(*llvm::cantFail(ir::decode(ir::encode(*parsed(Sample))))), Sample);
}

TEST(Bytes, AreRefusedWhereverTheyAreCut) {
  std::string Bytes = ir::encode(*parsed(Sample));
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_NE(llvm::toString(ir::decode(Bytes.substr(0, Size)).takeError()), "") << Size;
}

TEST(Bytes, AreDecodedPartByPart) {
  std::string Bytes = ir::encode(*parsed(Sample));
  std::unique_ptr<ir::Module> Pass = llvm::cantFail(ir::decodeOnDemand(Bytes));
  EXPECT_EQ(Pass->Launchers.known(), nullptr);
  const ir::Function *Main = Pass->Launchers->front().Definition;
  EXPECT_EQ(Main->Definition, Main);
  EXPECT_EQ(Main->In, Pass.get());
  EXPECT_EQ(Main->Body.known(), nullptr);
  const ir::Node *Launch = Main->Body->Code->operand(0);
  EXPECT_EQ(Launch->Refers, Pass->Launchers->front().Sites.front());
  EXPECT_EQ(Launch->operand(0)->operand(0)->Type, Pass->TypesNamed["int"]);
  EXPECT_EQ(Main->At->Line, 2U);
  EXPECT_FALSE(Pass->WasLacking);
}

TEST(Bytes, LackAPartThatTurnsOutToBeDamaged) {
  std::string Bytes = ir::encode(*parsed("(setters=[(Integer value=61)])"));
  // No record has so many parts as this key says.
  Bytes[Bytes.rfind(61) - 1] = 63;
  std::unique_ptr<ir::Module> Pass = llvm::cantFail(ir::decodeOnDemand(Bytes));
  EXPECT_FALSE(Pass->WasLacking);
  EXPECT_TRUE(Pass->Setters->empty());
  EXPECT_TRUE(Pass->WasLacking);
}

TEST(Lazy, IsLoweredOnceAndWrittenOnlyIfRead) {
  ir::Module Pass;
  int Calls = 0;
  Pass.Setters = Pass.later([&] {
    ++Calls;
    return Pass.list(std::array<const ir::Node *, 1>{Pass.make<ir::Node>({ir::Opcode::Zero})});
  });
  Pass.Launchers = {};
  EXPECT_EQ(ir::print(Pass).find("setters"), std::string::npos);
  EXPECT_EQ(Pass.Setters->size() + Pass.Setters->size(), 2U);
  EXPECT_EQ(Calls, 1);
  EXPECT_NE(ir::print(Pass).find("setters=[\n  (Zero"), std::string::npos);
}

TEST(Lazy, MarksAStoredModuleThatLacksIt) {
  std::unique_ptr<ir::Module> Pass = parsed(Sample);
  EXPECT_TRUE(Pass->Kernels->empty());
  EXPECT_TRUE(Pass->WasLacking);
  Pass = parsed(Sample);
  EXPECT_EQ(Pass->TypesNamed["float"], nullptr);
  EXPECT_TRUE(Pass->WasLacking);
}

} // namespace
