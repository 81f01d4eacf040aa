#include "Common/KernelSettings.h"
#include "Common/Violation.h"

using llvm::formatv;

namespace launchlint {
namespace {

std::optional<int64_t> boundOnCluster(const Kernel *Function) {
  if (!Function || !Function->Effective || !Function->Effective->MaxClusterBlocks)
    return std::nullopt;
  std::optional<int64_t> Bound = Function->Effective->MaxClusterBlocks->Value;
  return Bound == 0 ? std::nullopt : Bound;
}

/// Where the kernel asks for what a target without clusters does not compile.
Location requestForClusters(const CheckContext &Context, const Kernel &Function) {
  // Clang only warns of a third bound, and does not know __block_size__.
  if (Context.On.BuiltBy == Toolchain::Clang)
    return Function.ClusterDims && !Function.BlockSize ? Function.ClusterDims->Where : Location();
  // __block_size__ implies a cluster of one block.
  if (const auto &Declared = Function.ClusterDims ? Function.ClusterDims : Function.BlockSize)
    return Declared->Where;
  return boundOnCluster(&Function) ? Function.Effective->MaxClusterBlocks->Where : Location();
}

void onKernel(CheckContext &Context, const Kernel &Function) {
  Location At = requestForClusters(Context, Function);
  if (Context.limits().Maker != Vendor::Nvidia || !At)
    return;
  std::optional<int64_t> Bound = boundOnCluster(&Function);
  const ShapeAttribute *Declared = declaredCluster(Context, &Function);
  if (const Arch &Source = Context.On.compiledAs(); Source.MaxClusterPortable == 0)
    Context
        .report(Level::Error, Function, At,
                formatv("'{0}' asks for clusters, but there are %limit", Function.Name))
        .advise("it does not compile there; put the attribute under '#if __CUDA_ARCH__ >= 900'")
        .Limit = Context.On.Virtual ? "none in the PTX for " + Source.Name + " that runs" : "none";
  else if (Bound && *Bound < 0 && Context.On.BuiltBy != Toolchain::Clang)
    Context.report(
        Level::Error, Function, At,
        formatv("the bound of {0} blocks per cluster is negative, which does not compile", *Bound));
  else if (Declared && Declared->Value && *llvm::min_element(*Declared->Value) < 1)
    Context.report(Level::Error, Function, At,
                   "cluster is " + shapeText(*Declared->Value) +
                       ", but every dimension must be at least 1");
  else if (Declared && Declared->Value && Bound && productOf(*Declared->Value) > *Bound)
    Context.report(Level::Error, Function, At,
                   formatv("cluster of {0} blocks exceeds the {1} that the bounds of '{2}' allow",
                           productOf(*Declared->Value), *Bound, Function.Name));
}

/// Whether the kernel's attributes may be other than the calls in sight make them.
bool mayBeSetElsewhere(const CheckContext &Context, const Launch &Call) {
  const Kernel *Launched = Context.kernelOf(Call);
  return Call.IsDriverCall || !Launched || !Launched->IsDefined || mayBeSetUnseen(Context, Call) ||
         mayBeSetInAnotherFile(Context, Call);
}

bool mayBeSet(const CheckContext &Context, const Launch &Call, Setting What) {
  if (auto Last = Call.Settings.find(What); Last != Call.Settings.end())
    return !Last->second.Value->is(0);
  return mayBeSetElsewhere(Context, Call) ||
         llvm::any_of(settingsFor(Context, Call, What), [&](const SettingCall *Set) {
           return !Set->Value->is(0) && !comesTooLate(Context, Call, *Set);
         });
}

bool mayBeNonPortable(const CheckContext &Context, const Launch &Call) {
  if (Call.ClusterMode != SizeMode::Default)
    return Call.ClusterMode != SizeMode::Portable;
  return Call.HasUnknownAttributes || mayBeSet(Context, Call, Setting::NonPortableCluster);
}

/// The cluster that the kernel has of its own, if that is known and is not none.
std::optional<Dims> fixedCluster(const CheckContext &Context, const Launch &Call) {
  Dims Fixed{};
  for (auto [Size, Into] : llvm::zip(clusterOfKernel(Context, Call), Fixed)) {
    const Term *Here = Size ? Context.Solve.onTarget(Size, Context.On) : nullptr;
    if (!Here || !Here->isConstant() || Here->is(0))
      return std::nullopt;
    Into = int64_t(Here->Value);
  }
  return Fixed;
}

/// Notes where the size comes from, if not from the launch itself.
void noteOrigin(Draft &Made, const Launch &Call) {
  if (Call.Cluster && Call.IsGraphNode)
    Made.note(Call.Cluster->Where, "the node's cluster is set here");
  else if (auto Width = Call.Settings.find(Setting::ClusterWidth); Width != Call.Settings.end())
    Made.note(Width->second.Where, "the kernel's cluster is set here");
}

/// What is wrong with a cluster of that size, if anything.
Draft *checkSize(CheckContext &Context, const Launch &Call, llvm::ArrayRef<int64_t> Size) {
  const Arch &Limits = Context.limits();
  const Kernel *Launched = Context.kernelOf(Call);
  int64_t Blocks = productOf(Size);
  auto Report = [&](const llvm::Twine &Message) -> Draft & {
    return Context.report(Level::Error, Call, Call.Where, Message);
  };
  if (Limits.MaxClusterPortable == 0) {
    if (!Call.Cluster || Blocks == 1)
      return nullptr;
    Draft &Made =
        Report(formatv("the launch asks for clusters of {0} blocks, but there are %limit", Blocks));
    Made.Limit = "none";
    return &Made;
  }
  const ShapeAttribute *Declared = declaredCluster(Context, Launched);
  bool IsDeclared = Declared && !Declared->IsEmpty;
  if (std::optional<Dims> Fixed = fixedCluster(Context, Call);
      Fixed && Size != llvm::ArrayRef(*Fixed))
    return &Report(formatv("cluster of {0} contradicts the {1} that '{2}' {3}", shapeText(Size),
                           shapeText(*Fixed), Launched->Name, IsDeclared ? "declares" : "requires"))
                .note(IsDeclared ? Declared->Where : Location(), "declared here");
  if (std::optional<int64_t> Bound = boundOnCluster(Launched);
      Bound > 0 && (Call.Cluster || !IsDeclared) && Blocks > *Bound)
    return &Report(formatv("cluster of {0} blocks exceeds the {1} that '{2}' allows", Blocks,
                           *Bound, Launched->Name))
                .note(Launched->Effective->MaxClusterBlocks->Where, "bound declared here");
  if (Limits.MaxClusterNonPortable && Blocks > *Limits.MaxClusterNonPortable)
    return &Report(formatv("cluster of {0} blocks exceeds the limit of %limit", Blocks))
                .limit(*Limits.MaxClusterNonPortable);
  if (Blocks > Limits.MaxClusterPortable && !mayBeNonPortable(Context, Call))
    return &Report(formatv("cluster of {0} blocks exceeds the portable limit of %limit", Blocks))
                .limit(Limits.MaxClusterPortable)
                .advise(Call.ClusterMode == SizeMode::Portable
                            ? "the launch requires a portable size, whatever the opt-in says"
                            : "opt in with cudaFuncSetAttribute(kernel, "
                              "cudaFuncAttributeNonPortableClusterSizeAllowed, 1)");
  return nullptr;
}

void checkDivides(CheckContext &Context, const Launch &Call, const Term *Size, unsigned D) {
  if (Size->is(1))
    return;
  Context.forEachExact(
      Call, {Call.Grid.Dim[D], Size}, [&](llvm::ArrayRef<int64_t> Both, const Path &) {
        if (Both[1] < 1 || Both[0] % Both[1] == 0)
          return;
        Draft &Made =
            Context.report(Level::Error, Call, Call.Where,
                           formatv("{0} is {1}, which clusters of {2} blocks do not divide",
                                   dimensionName("grid", D), Both[0], Both[1]));
        noteOrigin(Made, Call);
        Made.advise(formatv("the grid counts blocks, not clusters; the next multiple is {0}",
                            llvm::alignTo(Both[0], Both[1])))
            .IsRefusal = true;
      });
}

/// `min(n * 8, 132)` is no multiple of 8 once the cap applies.
void checkCap(CheckContext &Context, const Launch &Call, const Term *Size, unsigned D) {
  for (const Path &Way : Context.paths(Call, {Call.Grid.Dim[D], Size})) {
    const Term *Grid = Way.Values[0];
    if (stripConversions(Grid)->Operation != Op::Min || !Way.Values[1]->isConstant())
      continue;
    const Spans &Ranges = Context.Solve.spansOf(Way);
    auto Cap = int64_t(Ranges[0].Most), Blocks = int64_t(Ranges[1].Most);
    if (llvm::none_of(stripConversions(Grid)->operands(),
                      [&](const Term *Each) { return Each->is(Cap); }) ||
        Blocks < 1 || Cap % Blocks == 0)
      continue;
    const Term *Goal = Context.terms().both(Way.Condition, Context.terms().equals(Grid, Cap));
    Claim Claimed{{Call.Grid.Dim[D], Size}, Goal, {Grid}, Overflow::Never};
    if (std::optional<Proof> Proven = Context.prove(Call, Claimed))
      Context
          .report(Level::Warning, Call, Call.Where,
                  formatv("{0}{1} is {2}, which clusters of {3} blocks do not divide",
                          withInputs(Context, Claimed, *Proven), dimensionName("grid", D), Cap,
                          Blocks))
          .proven(Claimed, *Proven)
          .advise(formatv("cap the grid at a multiple of {0}", Blocks))
          .IsRefusal = true;
  }
}

/// A kernel that asks for clusters without a whole size needs one from the launch.
void checkHasSize(CheckContext &Context, const Launch &Call) {
  const Kernel *Launched = Context.kernelOf(Call);
  const ShapeAttribute *Declared = declaredCluster(Context, Launched);
  const Setting *Given = llvm::find_if(ClusterSettings, [&](Setting What) {
    auto Last = Call.Settings.find(What);
    return Last != Call.Settings.end() && Last->second.Value->isConstant() &&
           Last->second.Value->Value > 0;
  });
  if ((Declared ? !Declared->IsEmpty : Given == std::end(ClusterSettings)) || Call.IsGraphNode ||
      Call.IsFromDevice || Call.HasUnknownAttributes || mayBeSetElsewhere(Context, Call) ||
      Launched->BlockSize ||
      llvm::all_of(ClusterSettings, [&](Setting What) { return mayBeSet(Context, Call, What); }))
    return;
  const Term *Own = Call.Cluster ? Call.Cluster->Dim[0] : Context.terms().constant(0, UnsignedType);
  Context.forEachExact(Call, Own, [&](llvm::ArrayRef<int64_t> Width, const Path &) {
    if (Width[0] != 0)
      return;
    Draft &Made = Context.report(
        Level::Error, Call, Call.Where,
        formatv("'{0}' runs only in clusters, but the launch gives no size", Launched->Name));
    if (Given == std::end(ClusterSettings))
      Made.note(Declared->Where, "this leaves the size to cudaLaunchAttributeClusterDimension");
    else
      Made.note(Call.Settings.at(*Given).Where, "set the width, the height and the depth");
    // This 0 is a launch without the attribute, which code does choose.
    Made.IsPlaceholder = false;
    Made.IsRefusal = true;
  });
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  if (Context.limits().Maker != Vendor::Nvidia)
    return;
  if (Context.On.compiledAs().MaxClusterPortable > 0)
    checkHasSize(Context, Call);
  const Kernel *Launched = Context.kernelOf(Call);
  std::array<const Term *, 3> Size = clusterOfLaunch(Context, Call);
  if (!Size[0])
    return;
  Context.forEachExact(Call, Size, [&](llvm::ArrayRef<int64_t> Exact, const Path &) {
    if (*llvm::min_element(Exact) > 0)
      if (Draft *Made = checkSize(Context, Call, Exact)) {
        noteOrigin(*Made, Call);
        Made->IsRefusal = true;
      }
  });
  // With __block_size__, the grid does count clusters.
  if (Context.limits().MaxClusterPortable > 0 && !(Launched && Launched->BlockSize))
    for (unsigned D = 0; D < 3; ++D) {
      checkDivides(Context, Call, Size[D], D);
      checkCap(Context, Call, Size[D], D);
    }
}

} // namespace

const Check check::Cluster{.Severity = Level::Error, .OnKernel = onKernel, .OnLaunch = onLaunch};

} // namespace launchlint
