#pragma once

#include "Arch/Database.h"
#include "Judge/Inputs.h"
#include "Judge/Judge.h"
#include <gtest/gtest.h>

namespace launchlint {

/// The facts of one launch, built by hand as the evaluator would record them.
class Scene : public testing::Test {
protected:
  static Target target(llvm::StringRef Name) {
    static const ArchDatabase Database = ArchDatabase::builtin();
    return llvm::cantFail(Database.parseTargets(Name)).front();
  }

  const Term *number(int Value) { return Terms.constant(Value, IntType); }
  const Term *input(const char *Name, NumberType Type = IntType) {
    return Terms.symbol({.Origin = Symbol::Parameter, .Name = Name}, Type);
  }
  /// The result of a call out of sight, which was handed `Reads`.
  const Term *unseen(NumberType Type, const Lineage *Reads = nullptr) {
    return Terms.symbol({.Origin = Symbol::Unseen, .Name = "unseen()", .From = Reads}, Type);
  }
  /// What code in sight computes from `Reads`, in a way that is not followed.
  const Term *untracked(NumberType Type, const Lineage *Reads = nullptr) {
    return Terms.symbol({.Origin = Symbol::Untracked, .Name = "table[3]", .From = Reads}, Type);
  }
  const Lineage *reading(const Term *Value) { return Terms.keep(Lineage{.Value = Value}); }
  const Term *atMost(const Term *Value, int Limit) {
    return Terms.negate(Terms.above(Value, Limit));
  }

  /// `if (Test) k<<<...>>>();`
  void under(const Term *Test) { Call.Reached = Terms.both(Call.Reached, Test); }
  /// `if (!Test) abort();`
  void stopsUnless(const Term *Test) {
    under(Test);
    for (auto [Atom, Outcome] : atomsOf(Test))
      Facts.Code.Tests[Atom].LetsOn[Outcome] = true;
  }

  /// That the launch is reached with more than 1024 threads.
  Claim tooLarge(const Term *Threads) {
    return {.Sizes = {Threads}, .Holds = Terms.both(Call.Reached, Terms.above(Threads, 1024))};
  }
  /// The same, for a finding that says how many.
  Claim tooLargeQuoting(const Term *Threads) {
    Claim Made = tooLarge(Threads);
    Made.Quoted = {Threads};
    Made.Policy = Overflow::Never;
    return Made;
  }
  std::optional<Proof> prove(Claim Made, llvm::StringRef TargetName = "sm_90") {
    Target On = target(TargetName);
    Made.Holds = Solve.onTarget(Made.Holds, On);
    return Judge(Facts, Solve).prove(Call, On, Made);
  }

  /// The judge's answer in words: `nothing`, `sure` or `assumes 1`.
  std::string verdict(const Claim &Made, llvm::StringRef TargetName = "sm_90") {
    std::optional<Proof> Found = prove(Made, TargetName);
    if (!Found)
      return "nothing";
    return Found->Assumed.empty() ? "sure" : "assumes " + std::to_string(Found->Assumed.size());
  }
  /// The value that the proof gives an input, as a finding says it.
  std::string witness(const Claim &Made, const Term *Input) {
    std::optional<Proof> Found = prove(Made);
    return Found ? valueText(Terms, Input, Found->Inputs.ofSymbol(Input)) : "nothing";
  }

  UnitFacts Facts;
  TermPool &Terms = Facts.Terms;
  Solver Solve{Terms};
  Launch Call{.Where = {"a.cu", 1, 1}, .Reached = Terms.truth(true)};
};

} // namespace launchlint
