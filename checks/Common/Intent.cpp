#include "Common/Intent.h"
#include "Judge/StatedInputs.h"
#include "Model/Names.h"
#include "Solver/Formula.h"
#include "models/inputs.h"
#include "models/sizes.h"

namespace launchlint {
namespace {

/// The level that is left of a failure on some GPUs, given what the tests before it may be about.
Level levelUnderTests(const Term *Condition, const Launch &Call) {
  llvm::SmallVector<const Term *> Sizes(Call.Arguments.begin(), Call.Arguments.end());
  llvm::append_range(Sizes, Call.Grid.Dim);
  std::vector<const Term *> AboutSize = symbolsIn(Sizes);
  Level Left = Level::Error;
  for (const Term *Tested : symbolsIn(Condition)) {
    const Symbol &Meaning = *Tested->Unknown;
    if (Meaning.isInput() && namesGpu(Meaning.Name))
      return Level::Remark;
    if (llvm::is_contained(AboutSize, Tested) || Tested->Type.Floating)
      continue;
    if (Meaning.Origin == Symbol::External || Meaning.isOpaque() ||
        (Call.IsForAnyCaller && Meaning.isInput()))
      return Level::Remark;
    if (Meaning.Origin == Symbol::Parameter)
      Left = Level::Warning;
  }
  return Left;
}

/// Whether the launch passes on another GPU: any, or a newer one that runs the same PTX.
bool passesElsewhere(const CheckContext &Context, llvm::function_ref<bool(const Target &)> PassesOn,
                     bool ThroughPtx) {
  const Arch &Own = Context.limits();
  return llvm::any_of(Context.Settings.Database->archs(), [&](const Arch &Other) {
    bool IsNewer = std::pair(Other.Major, Other.Minor) > std::pair(Own.Major, Own.Minor);
    return Other.Maker == Own.Maker && (IsNewer || !ThroughPtx) &&
           PassesOn({&Other, ThroughPtx ? Context.On.Name : Other.Name});
  });
}

/// Whether a test that was assumed asks code out of sight for what sounds like the limit.
bool asksForLimit(const Proof &Proven) {
  return llvm::any_of(symbolsIn(Proven.Assumed), [](const Term *Each) {
    const Symbol &Meaning = *Each->Unknown;
    return Meaning.Origin == Symbol::Unseen && models::BudgetWords.matches(Meaning.Name) &&
           models::BudgetedWords.matches(Meaning.Name);
  });
}

using SymbolValues = llvm::DenseMap<const Term *, Number>;

bool mayHoldWith(const CheckContext &Context, const Term *Condition, const SymbolValues &Given) {
  Formula Nodes(Condition);
  auto Fill = [&](unsigned At) -> const Term * {
    auto Known = Given.find(Nodes[At].Of);
    return Known == Given.end() ? nullptr
                                : Context.terms().constant(Known->second, Known->first->Type);
  };
  return Context.mayHold(Nodes.rewrite(Context.terms(), Fill).back());
}

/// Whether the value is the symbol, on the paths where it is no constant.
bool isJust(const Term *Value, const Term *Unknown, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 8;
  Value = stripConversions(Value);
  if (Value->Operation == Op::Select && Depth < MaxDepth)
    return isJust(Value->operand(1), Unknown, Depth + 1) &&
           isJust(Value->operand(2), Unknown, Depth + 1);
  return Value == Unknown || Value->isConstant();
}

/// The GPU's compute capability as 8, 86 or 860, if the test asks for a least one in that form, as
/// `if (arch < 700) return;` does.
std::optional<Number> capabilityFor(const Term *Test, bool Outcome, const Term *Model,
                                    const Arch &Limits) {
  if (Test->Operation != Op::Less || Limits.Maker != Vendor::Nvidia ||
      !Test->operand(!Outcome)->isConstant() || !isJust(Test->operand(Outcome), Model))
    return std::nullopt;
  Number Least = Test->operand(!Outcome)->Value;
  int64_t Joined = 10 * Limits.Major + Limits.Minor;
  if (Least >= 19)
    return Least < 199 ? Joined : 10 * Joined;
  // Any other small number may be that of a generation.
  return llvm::StringRef(Model->Unknown->Name).contains_insensitive("major")
             ? std::optional<Number>(Limits.Major)
             : std::nullopt;
}

/// Whether a test that was assumed reads what sounds like the GPU's model, and may keep a target
/// out.
bool mayBeForOtherGpus(const Draft &Made, const CheckContext &Context) {
  std::vector<const Term *> Models = symbolsIn(Made.Proven->Assumed);
  llvm::erase_if(Models, [](const Term *Each) {
    return !Each->Unknown->isOpaque() ||
           !models::GpuModelWords.matches(memberNameOf(Each->Unknown->Name));
  });
  return !Models.empty() && llvm::any_of(Context.Settings.Targets, [&](const Target &On) {
    SymbolValues Capabilities;
    for (auto [Test, Outcome] : atomsOf(Made.Claimed.Holds))
      for (const Term *Each : symbolsIn(Test)) {
        if (!llvm::is_contained(Models, Each))
          continue;
        std::optional<Number> Its = capabilityFor(Test, Outcome, Each, *On.Limits);
        if (!Its)
          return true;
        Capabilities[Each] = *Its;
      }
    return Capabilities.size() < Models.size() ||
           !mayHoldWith(Context, Made.Claimed.Holds, Capabilities);
  });
}

/// Whether the code tries several configurations at this launch, and goes on after those that fail.
bool isSweep(const CheckContext &Context, const Launch &Call) {
  return Call.OnRefusal == Reaction::GoesOn &&
         llvm::any_of(Context.Facts.Host.Launches, [&](const Launch &Other) {
           return Other.Where == Call.Where && Other.Spelled == Call.Spelled &&
                  (Other.Block.Dim != Call.Block.Dim || Other.demand() != Call.demand());
         });
}

/// The last part of a name, in lower case and without underscores or parentheses.
std::string lettersOf(llvm::StringRef Name) {
  if (Name.ends_with(")"))
    Name = Name.take_front(Name.rfind('('));
  std::string Letters = memberNameOf(Name).lower();
  llvm::erase(Letters, '_');
  return Letters;
}

bool namesWidth(llvm::StringRef Letters) {
  return models::WarpNames.matches(Letters) || models::WarpWidthEndings.matches(Letters);
}

/// `isWave32` or `warp_size_64`.
bool namesOneWidth(llvm::StringRef Letters) {
  return (Letters.consume_back("32") || Letters.consume_back("64")) &&
         (namesWidth(Letters) || llvm::any_of(models::WarpNames.Entries, [&](llvm::StringRef Each) {
            return Letters.ends_with(Each);
          }));
}

/// What each symbol in the condition is on the target, if it seems to tell the width of a warp.
SymbolValues widthsIn(const Term *Condition, int64_t Width, bool AnyOpaqueMayBeWidth) {
  SymbolValues Widths;
  auto IsWidth = [](const Term *Each) { return Each->is(32) || Each->is(64); };
  for (const Term *Test : subterms(Condition)) {
    if (std::string Flag = Test->Unknown ? lettersOf(Test->Unknown->Name) : ""; namesOneWidth(Flag))
      Widths[Test] = Flag.ends_with(std::to_string(Width));
    if (Test->Type != BoolType || llvm::none_of(Test->operands(), IsWidth))
      continue;
    for (const Term *Side : llvm::map_range(Test->operands(), stripConversions))
      if (const Symbol *Meaning = Side->Unknown;
          Meaning && (namesWidth(lettersOf(Meaning->Name)) ||
                      (AnyOpaqueMayBeWidth && Meaning->isOpaque() && Test->Operation == Op::Equal)))
        Widths[Side] = Width;
  }
  return Widths;
}

} // namespace

bool isForOtherWarps(const Draft &Made, const CheckContext &Context) {
  auto MayTellWidth = [](const Term *Input) {
    std::string Letters = lettersOf(Input->Unknown->Name);
    return namesWidth(Letters) || namesOneWidth(Letters);
  };
  // The witness lists the inputs, and is far shorter than the condition at the end of a long chain.
  if (!Made.Claimed.Holds->dependsOnOpaque() &&
      llvm::none_of(llvm::make_first_range(Made.Proven->Inputs.Values), MayTellWidth))
    return false;
  const Arch &Limits = Context.limits();
  SymbolValues Widths =
      widthsIn(Made.Claimed.Holds, Limits.WarpSize,
               /*AnyOpaqueMayBeWidth=*/Limits.Maker == Vendor::Amd && !Made.IsRefusal);
  return !Widths.empty() && !mayHoldWith(Context, Made.Claimed.Holds, Widths);
}

bool lowerIfExpected(Draft &Made, const CheckContext &Context, const Launch &Call) {
  if (Call.OnRefusal != Reaction::Expects && !isSweep(Context, Call))
    return false;
  Made.note(Call.ReactsAt, "the code expects the refusal, and handles it here").Severity =
      Level::Remark;
  return true;
}

void lowerByIntent(Draft &Made, const CheckContext &Context, const Launch &Call,
                   llvm::function_ref<bool(const Target &)> PassesOn) {
  if (!Made.IsPlaceholder && (!Made.IsRefusal || lowerIfExpected(Made, Context, Call)))
    return;
  if (Made.IsPlaceholder) {
    Made.advise("other branches overwrite that value, so this path may never be taken").Severity =
        Level::Remark;
  } else if (asksForLimit(*Made.Proven)) {
    Made.advise("a test on the way here may be comparing with the limit").Severity = Level::Remark;
  } else if (Made.Ordinary != Strain::None && mayBeForOtherGpus(Made, Context)) {
    Made.advise("a test on the way here may keep this launch to other GPUs").Severity =
        Level::Remark;
  } else if (Level Left =
                 Call.IsFromOwnObject || (Call.IsForAnyCaller &&
                                          Context.Rule.mayCallersTestArchitecture(Call, Context.On))
                     ? Level::Remark
                     : levelUnderTests(Made.Claimed.Holds, Call);
             Left < Made.Severity && passesElsewhere(Context, PassesOn, /*ThroughPtx=*/false)) {
    Made.advise("other GPUs can run it, and a test on the way here may be choosing them").Severity =
        Left;
  } else if (Made.Severity == Level::Error && Context.On.EmbedsPtx &&
             passesElsewhere(Context, PassesOn, /*ThroughPtx=*/true)) {
    Made.advise("newer GPUs can run it from the PTX that the build embeds").Severity =
        Level::Warning;
  }
}

} // namespace launchlint
