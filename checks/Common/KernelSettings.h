#pragma once

#include "Check.h"

namespace launchlint {

constexpr Setting ClusterSettings[] = {Setting::ClusterWidth, Setting::ClusterHeight,
                                       Setting::ClusterDepth};

/// The calls that may set that attribute of the launched kernel.
std::vector<const SettingCall *> settingsFor(const CheckContext &Context, const Launch &Call,
                                             Setting What);

/// Whether code out of sight may have set any of the launched kernel's attributes.
bool mayBeSetUnseen(const CheckContext &Context, const Launch &Call);

/// Whether the search for an attribute's setting is incomplete: other files can name the kernel,
/// and they are told of it or have had their turn.
bool mayBeSetInAnotherFile(const CheckContext &Context, const Launch &Call);

/// Whether the call is only ever made once this launch has failed for want of it.
bool comesTooLate(const CheckContext &Context, const Launch &Call, const SettingCall &Set);

/// The cluster that the kernel declares, if the compiler heeds it.
const ShapeAttribute *declaredCluster(const CheckContext &Context, const Kernel *Function);

/// The cluster that the kernel is launched in unless the launch names one: the declared one, or
/// else the one that the host has required. Null where there is none, or it is not known.
std::array<const Term *, 3> clusterOfKernel(const CheckContext &Context, const Launch &Call);
/// The same with the launch's own, and with zeros on the paths that have none.
std::array<const Term *, 3> clusterOfLaunch(const CheckContext &Context, const Launch &Call);

} // namespace launchlint
