#include "Check.h"
#include "llvm/ADT/StringExtras.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// "(256, 2)", or nothing if an argument is not known.
std::optional<std::string> boundsText(const Bounds &Given) {
  std::vector<std::string> Arguments;
  for (const std::optional<AttributeValue> &Each :
       {Given.MaxThreads, Given.MinBlocks, Given.MaxClusterBlocks}) {
    if (Each && !Each->Value)
      return std::nullopt;
    if (Each)
      Arguments.push_back(std::to_string(*Each->Value));
  }
  return "(" + llvm::join(Arguments, ", ") + ")";
}

void checkRedeclarations(CheckContext &Context, const Kernel &Function) {
  for (size_t Next = 1; Next < Function.Declared.size(); ++Next) {
    const Bounds &Earlier = Function.Declared[Next - 1], &Later = Function.Declared[Next];
    std::optional<std::string> Before = boundsText(Earlier), After = boundsText(Later);
    if (Before && After && Before != After)
      Context
          .report(Level::Warning, Function, Later.Where,
                  formatv("bounds {0} of '{1}' differ from the {2} declared before", *After,
                          Function.Name, *Before))
          .note(Earlier.Where,
                "declared here; compilers disagree on which one counts, so make them the same");
  }
}

void onKernel(CheckContext &Context, const Kernel &Function) {
  checkRedeclarations(Context, Function);
  // Clang ignores the attributes that conflict with the bounds.
  if (!Function.Effective || Context.limits().Maker != Vendor::Nvidia ||
      Context.On.BuiltBy == Toolchain::Clang)
    return;
  const Bounds &Given = *Function.Effective;
  auto Report = [&](Level Severity, const llvm::Twine &Message) -> Draft & {
    return Context.report(Severity, Function, Given.Where, Message);
  };
  std::optional<int64_t> Threads = Given.MaxThreads ? Given.MaxThreads->Value : std::nullopt;
  std::optional<Dims> Fixed = Function.BlockSize ? Function.BlockSize->Value : std::nullopt;
  if (Function.MaxRegisters)
    Report(Level::Error, "__launch_bounds__ and __maxnreg__ cannot be applied to the same kernel")
        .note(Function.MaxRegisters->Where, "both cap the registers; keep one");
  else if (Fixed && Threads > 0 && productOf(*Fixed) > *Threads)
    Report(Level::Error, formatv("__block_size__ of {0} exceeds the bound of {1} threads",
                                 shapeText(*Fixed), *Threads))
        .note(Function.BlockSize->Where, "this fixes the block already; drop the bounds");
  else if (Function.BlockSize && Threads > 0)
    Report(Level::Warning,
           "__launch_bounds__ beside __block_size__ does not compile with CUDA 13.0")
        .note(Function.BlockSize->Where, "this fixes the block already; drop the bounds");
  else if (Function.ClusterDims && Function.ClusterDims->Value && Given.MaxClusterBlocks &&
           Given.MaxClusterBlocks->Value >= productOf(*Function.ClusterDims->Value))
    Report(Level::Warning,
           "a third bounds argument beside __cluster_dims__ does not compile with CUDA 13.0")
        .note(Function.ClusterDims->Where, "this fixes the cluster already; drop the argument");
}

} // namespace

const Check check::BoundsConflict{.Severity = Level::Error, .OnKernel = onKernel};

} // namespace launchlint
