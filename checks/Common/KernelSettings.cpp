#include "Common/KernelSettings.h"

namespace launchlint {

std::vector<const SettingCall *> settingsFor(const CheckContext &Context, const Launch &Call,
                                             Setting What) {
  std::vector<const SettingCall *> Found;
  for (const SettingCall *Set : Context.Attributes.of(Call.KernelKey))
    if (Set->What == What && Context.mayHold(Set->Reached))
      Found.push_back(Set);
  return Found;
}

bool mayBeSetUnseen(const CheckContext &Context, const Launch &Call) {
  return llvm::any_of(Context.Attributes.of(Call.KernelKey), [&](const SettingCall *Set) {
    return !Set->Value && Context.mayHold(Set->Reached);
  });
}

bool mayBeSetInAnotherFile(const CheckContext &Context, const Launch &Call) {
  const Kernel *Launched = Context.kernelOf(Call);
  if (!Launched || !Launched->IsExternal)
    return false;
  // Only the host's pass is linked with the kernel's users.
  const Kernel &OnHost = Context.Facts.Host.Kernels.at(Call.KernelKey);
  // Nobody declares a source's own template again to get at one of its instantiations.
  if (OnHost.InstantiatedAt && !OnHost.IsPublished && !Call.IsFromMain &&
      OnHost.Where.File == Call.Where.File)
    return false;
  return Call.FollowsUnseenCall ||
         (OnHost.IsPublished && !(OnHost.AreUsersRead && Call.IsFromMain));
}

bool comesTooLate(const CheckContext &Context, const Launch &Call, const SettingCall &Set) {
  LaunchDemand Asked = Call.demand();
  if (!llvm::is_contained(Set.Follows, Asked))
    return false;
  // In a loop, sizes that change may be small until the call has been made.
  auto IsFixed = [&](const Term *Size) {
    return !Size || Context.Solve.onTarget(Size, Context.On)->isConstant();
  };
  // Code may also try a launch, and make the call and launch again if that fails.
  auto IsRetry = [&](const Launch &Other) {
    return Other.KernelKey == Call.KernelKey && Other.Settings.contains(Set.What) &&
           Set.Reached != Call.Reached;
  };
  return IsFixed(Asked.Shared) && llvm::all_of(Asked.Cluster, IsFixed) &&
         llvm::none_of(Context.Facts.Host.Launches, IsRetry);
}

const ShapeAttribute *declaredCluster(const CheckContext &Context, const Kernel *Function) {
  // Clang 22 takes the attribute, but leaves it out of the PTX.
  return Function && Function->ClusterDims && Context.On.BuiltBy != Toolchain::Clang
             ? &*Function->ClusterDims
             : nullptr;
}

std::array<const Term *, 3> clusterOfKernel(const CheckContext &Context, const Launch &Call) {
  std::array<const Term *, 3> Size{};
  TermPool &Terms = Context.terms();
  const Kernel *Launched = Context.kernelOf(Call);
  if (const ShapeAttribute *Declared = declaredCluster(Context, Launched);
      Declared && !Declared->IsEmpty) {
    for (unsigned D = 0; D < 3 && Declared->Value; ++D)
      Size[D] = Terms.constant(std::max<int64_t>((*Declared->Value)[D], 0), UnsignedType);
    return Size;
  }
  if (!Launched || !Launched->IsDefined || Launched->BlockSize ||
      Context.limits().MaxClusterPortable == 0 || Call.HasUnknownAttributes)
    return {};
  for (auto [D, What] : llvm::enumerate(ClusterSettings)) {
    auto Last = Call.Settings.find(What);
    if (Last == Call.Settings.end())
      return {};
    Size[D] = Terms.convert(Last->second.Value, UnsignedType);
  }
  return mayBeSetUnseen(Context, Call) ? std::array<const Term *, 3>() : Size;
}

std::array<const Term *, 3> clusterOfLaunch(const CheckContext &Context, const Launch &Call) {
  std::array<const Term *, 3> Size = clusterOfKernel(Context, Call);
  if (!Call.Cluster)
    return Size;
  if (!Size[0] || Context.limits().MaxClusterPortable == 0)
    return Call.Cluster->Dim;
  TermPool &Terms = Context.terms();
  for (unsigned D = 0; D < 3; ++D)
    Size[D] = Terms.select(Terms.equals(Call.Cluster->Dim[0], 0), Size[D], Call.Cluster->Dim[D]);
  return Size;
}

} // namespace launchlint
