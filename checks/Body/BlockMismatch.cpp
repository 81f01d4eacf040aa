#include "Common/InsideKernel.h"

using llvm::formatv;

namespace launchlint {
namespace {

void checkDeclaredShape(CheckContext &Context, const Launch &Call, const Kernel &Launched) {
  const std::vector<BlockPrimitive> &Primitives = Launched.Body.Primitives;
  Context.forEachExact(Call, Call.Block.Dim, [&](llvm::ArrayRef<int64_t> Block, const Path &Way) {
    auto Report = [&](const llvm::Twine &Who, const Dims &Expected) -> Draft & {
      return Context.report(Level::Warning, Call, Call.Block.Where,
                            "block is " + shapeText(Block) + ", but " + Who + " " +
                                shapeText(Expected));
    };
    auto Fits = [&](const BlockPrimitive &Each) { return Block == llvm::ArrayRef(Each.Block); };
    if (Launched.BlockSize && Launched.BlockSize->Value &&
        Block != llvm::ArrayRef(*Launched.BlockSize->Value))
      Report("'" + Launched.Name + "' declares", *Launched.BlockSize->Value)
          .note(Launched.BlockSize->Where, "declared here; launch with that block, or with 1");
    // A kernel with several primitives chooses among them as it runs.
    else if (!Primitives.empty() && llvm::none_of(Primitives, Fits) &&
             !mayBeForAnotherGpu(Way.Condition))
      Report("cub::" + Primitives[0].Name + " is instantiated for", Primitives[0].Block)
          .note(Primitives[0].Where,
                "used here; its template arguments must give all three dimensions");
  });
}

void checkArrays(CheckContext &Context, const Launch &Call, const Kernel &Launched) {
  for (const SharedAccess &Access : Launched.Body.Accesses) {
    if (!Access.ArrayBytes || !Access.End || !Access.End->dependsOn(Symbol::ThreadIndex))
      continue;
    const Term *Bytes = Context.terms().constant(*Access.ArrayBytes, SizeType);
    if (std::optional<Overrun> Found =
            findOverrun(Context, Call, Access, Bytes, Context.Current.Sizes)) {
      Context
          .report(Level::Warning, Call, Call.Block.Where,
                  formatv("block is too large for the {3} bytes of '{0}': '{1}' reaches {2} bytes "
                          "into it{4}",
                          Access.Array, Launched.Name, Found->End, Found->Available, Found->When))
          .proven(Found->Claimed, Found->Proven)
          .note(Access.Where, "accessed here; size the array and the block from one constant");
      return;
    }
  }
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  if (const Kernel *Launched = Context.kernelOf(Call)) {
    checkDeclaredShape(Context, Call, *Launched);
    if (Launched->Body.Accesses.empty())
      return;
    Context.forEachExact(Call, Call.Block.Dim, [&](llvm::ArrayRef<int64_t>, const Path &Way) {
      Launch OnPath = Call;
      OnPath.Reached = Way.Condition;
      llvm::copy(Way.Values, OnPath.Block.Dim.begin());
      checkArrays(Context, OnPath, *Launched);
    });
  }
}

} // namespace

const Check check::BlockMismatch{.OnLaunch = onLaunch, .ReadsLimits = false};

} // namespace launchlint
