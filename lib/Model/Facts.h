#pragma once

#include "Model/Finding.h"
#include "Model/Term.h"
#include <map>
#include <optional>

namespace launchlint {

using Dims = std::array<int64_t, 3>;

/// One argument of a kernel's attribute.
struct AttributeValue {
  /// Absent when the argument depends on something unknown.
  std::optional<int64_t> Value;
  Location Where;
  /// It is written as one integer literal, outside any macro.
  bool IsLiteral = false;
  /// The macro that gave the value, and the `#include` that it was defined for.
  std::vector<Note> Macro;
};

/// One `__launch_bounds__`. An omitted argument is absent.
struct Bounds {
  Location Where;
  std::optional<AttributeValue> MaxThreads, MinBlocks, MaxClusterBlocks;
};

/// `__cluster_dims__` or `__block_size__`.
struct ShapeAttribute {
  Location Where;
  std::optional<Dims> Value;
  /// It has no arguments, which leaves the size to the launch.
  bool IsEmpty = false;
};

/// A read or write of shared memory, in terms of the kernel's parameters and built-in indices.
struct SharedAccess {
  Location Where;
  std::string Array;
  /// Absent for `extern __shared__`.
  std::optional<int64_t> ArrayBytes;
  /// One past the last byte touched. Null when not known.
  const Term *End = nullptr;
  const Term *Reached = nullptr;
};

/// A test `Index < Size` in a kernel, where the size is the same for every thread.
struct IndexGuard {
  Location Where;
  const Term *Index = nullptr;
  const Term *Size = nullptr;
  /// A thread that fails it leaves no trace outside its block.
  bool GuardsAllWork = false;
};

/// A use of a block-wide CUB primitive.
struct BlockPrimitive {
  Location Where;
  std::string Name;
  Dims Block{};
};

/// What a kernel and its callees do. Every list may be incomplete: absence proves nothing unless
/// `Complete` is set.
struct KernelBody {
  /// The body and every callee were seen whole.
  bool Complete = false;
  /// Bytes of `__shared__` variables that are used. A lower bound unless `StaticSharedIsExact`.
  int64_t StaticShared = 0;
  bool StaticSharedIsExact = false;
  /// It uses a `__shared__` variable, even if of unknown size.
  bool HasStaticShared = false;
  Location LargestShared;
  /// The first use of `extern __shared__`.
  Location ExternShared;
  /// The first warp operation that names all lanes, and its name.
  Location FullWarpOperation;
  std::string FullWarpOperationName;
  /// A shuffle by which the block's last warp reads all its lanes, in a kernel that shows no care
  /// for a partial one.
  Location ReadsLastLanes;
  /// A guess at the registers per thread that it needs, and the largest reason, as a phrase.
  int64_t LikelyRegisters = 0;
  Location HeaviestAt;
  std::string Heaviest;
  bool HasBarrier = false;
  /// It prints or reads the clock, as demonstrations and latency probes do.
  bool Observes = false;
  std::array<bool, 3> ReadsGridDim{}, ReadsBlockIndex{};
  std::vector<BlockPrimitive> Primitives;
  /// These two are filled only for kernels that are launched.
  std::vector<SharedAccess> Accesses;
  std::vector<IndexGuard> Guards;
};

/// How the shared memory of a GEMM grows with the stages of its main loop.
struct StagedMemory {
  int64_t Stages = 0, BytesPerStage = 0;
  /// What it needs however few they are.
  int64_t LeastBytes = 0;
};

/// A kernel, or one instantiation of a kernel template.
struct Kernel {
  /// As users write it, with template arguments.
  std::string Name;
  /// Without them.
  std::string BaseName;
  /// The integers among them, those in the arguments of a class template included.
  std::vector<int64_t> TemplateNumbers;
  /// See `mangledName`; empty for a template that could not be instantiated.
  std::string MangledName;
  /// Its parameters' types and its template arguments are all known.
  bool IsCompiled = false;
  /// Other files can name it; and a header tells them of it, in a file without `main`.
  bool IsExternal = false, IsPublished = false;
  /// All the project's code that names it has been read.
  bool AreUsersRead = false;
  Location Where;
  /// Where the template was first instantiated with these arguments.
  Location InstantiatedAt;
  bool IsDefined = false;
  /// What the compiler ends up with: per argument, the last declaration that gives it.
  std::optional<Bounds> Effective;
  /// Every `__launch_bounds__` on its declarations, in source order.
  std::vector<Bounds> Declared;
  std::optional<AttributeValue> MaxRegisters;
  std::optional<ShapeAttribute> ClusterDims, BlockSize;
  /// Its `__tile_global__`: the compiler chooses its threads.
  Location Tile;
  std::optional<StagedMemory> Staged;
  KernelBody Body;
};

/// The grid, the block or the cluster of a launch.
struct Shape {
  std::array<const Term *, 3> Dim{};
  /// The argument at the launch, and the places where each dimension was last set.
  Location Where;
  std::array<Location, 3> SetAt;
  /// The variable or member that was passed, if one was.
  std::string Name;
  /// What x was last divided by, if it is a quotient that is at most rounded.
  const Term *Divisor = nullptr;
  /// For each dimension that is such a quotient, what is divided, before any rounding up.
  std::array<const Term *, 3> Dividend{};
  /// A parenthesised comma expression that gave the value, and how many operands it has.
  Location Comma;
  unsigned CommaOperands = 0;
  bool CommaIsEditable = false;
};

/// A function attribute that the host can set on a kernel.
enum class Setting : uint8_t {
  MaxDynamicShared,
  Carveout,
  NonPortableCluster,
  CacheConfig,
  SharedMode,
  ClusterWidth,
  ClusterHeight,
  ClusterDepth,
};

/// How much shared memory, or how large a cluster, is allowed whatever the opt-in says. Numbered as
/// in CUDA 13.4.
enum class SizeMode : uint8_t { Default, Portable, NonPortable, Oversized };

/// The mode of that number, and the one that allows most if the number is not known.
inline SizeMode sizeModeOf(const Term *Given) {
  bool IsKnown = Given->is(0) || Given->is(1) || Given->is(2);
  return IsKnown ? SizeMode(int(Given->Value)) : SizeMode::Oversized;
}

/// A launch's place, and those of its sizes that may need an opt-in.
struct LaunchDemand {
  Location Where;
  const Term *Shared = nullptr;
  std::array<const Term *, 3> Cluster{};

  bool operator==(const LaunchDemand &) const = default;
};

/// One call that sets a function attribute.
struct SettingCall {
  Setting What = Setting::MaxDynamicShared;
  /// Empty when the kernel is not known, so that it may be any.
  std::string KernelKey;
  /// Null when the value is not known, or the kernel was handed to code that may set anything.
  const Term *Value = nullptr;
  const Term *Reached = nullptr;
  Location Where;
  /// The kernel's launches that every path to this call has made already.
  std::vector<LaunchDemand> Follows;
  /// A library makes it, and answers a refusal with a status of its own.
  bool IsByLibrary = false;
};

/// A `static` local that keeps a value computed from its function's parameters.
struct FrozenValue {
  Location Where;
  std::string Name;
};

/// One place that may have given a size its value.
struct Assignment {
  const Term *Value = nullptr;
  Location Where;
  /// As in `AttributeValue`.
  std::vector<Note> Macro;
};

/// Where one of a launch's sizes comes from.
struct SizeOrigin {
  const Term *Size = nullptr;
  const Lineage *From = nullptr;
  std::vector<Assignment> Assignments;
};

/// A call on the way to a launch, with all that it passed.
struct Handover {
  Location Where;
  const Lineage *Given = nullptr;
};

/// A variable on the way to a launch whose value is a part of the launch's sizes.
struct NamedValue {
  std::string Function, Name;
  const Term *Value = nullptr;
};

/// What the code does about a launch's error.
enum class Reaction : uint8_t {
  None,
  /// It tests the error in a loop, and does not stop the program.
  GoesOn,
  /// It retries, skips or falls back, or it is a test that demands the error.
  Expects,
};

/// One launch, reached through one chain of calls. Branches on the way are inside its terms.
struct Launch {
  /// The first line of the launch, outside any macro body, and the launch's own text. For one in a
  /// wrapper, the first is the wrapper's call.
  Location Where, Spelled;
  /// The key into `PassFacts::Kernels`; empty when the kernel is not known.
  std::string KernelKey;
  /// As written, even when the kernel is not known.
  std::string KernelName;
  /// The condition under which it runs.
  const Term *Reached = nullptr;
  Shape Grid, Block;
  /// Zero on the paths that leave the attribute out.
  std::optional<Shape> Cluster;
  const Term *Shared = nullptr;
  Location SharedWhere, SharedSetAt;
  bool StreamInSharedSlot = false;
  bool IsCooperative = false;
  /// From the launch's attributes: the most that any path allows.
  SizeMode SharedMode = SizeMode::Default, ClusterMode = SizeMode::Default;
  /// The mode is that of `cuda::dynamic_shared_memory`.
  bool ModeIsInConfig = false;
  /// It has attributes that could not be read, which may set anything.
  bool HasUnknownAttributes = false;
  /// It fills in a graph's node, which may be given attributes later.
  bool IsGraphNode = false;
  bool IsFromDevice = false;
  /// Made through the driver API, which can set attributes that this file does not show.
  bool IsDriverCall = false;
  /// No caller in sight gets here. It is counted and reported, but not judged.
  bool IsDormant = false;
  /// Null for an argument that is no number. The integer fields of struct arguments follow.
  std::vector<const Term *> Arguments;
  /// The settings that every path to the launch has made, with the value that it made last.
  std::map<Setting, SettingCall> Settings;
  std::optional<FrozenValue> Frozen;
  /// The calls and instantiations that led here, innermost first.
  std::vector<Note> Callers;
  std::vector<Handover> Handovers;
  std::vector<SizeOrigin> Origins;
  /// The functions on the way, innermost first. The last is the entry point.
  std::vector<std::string> Functions;
  Location EntryAt;
  /// Only those that hold inputs.
  std::vector<NamedValue> Names;
  /// Stands for the kernel in the lineage of what was computed from it.
  const Lineage *KernelStep = nullptr;
  /// Code out of sight has run before it.
  bool FollowsUnseenCall = false;
  /// Its run began at `main`.
  bool IsFromMain = false;
  /// It is in a template, run for want of an instantiation.
  bool IsFromTemplate = false;
  /// Its run began at a method of an object that the file makes, under tests that were not run.
  bool IsFromOwnObject = false;
  /// It is one of `PassFacts::ForAnyCaller`.
  bool IsForAnyCaller = false;
  Reaction OnRefusal = Reaction::None;
  Location ReactsAt;
  /// Where the code returns an error if the kernel's opt-in is refused, with no other way in sight.
  Location OptInFailsAt;
  /// Some code after it fetches its error, or may.
  bool MayReadError = false;

  LaunchDemand demand() const {
    return {Where, Shared, Cluster ? Cluster->Dim : std::array<const Term *, 3>()};
  }

  /// The file holds it, and neither calls nor instantiates it.
  bool isIdle() const { return IsDormant || IsFromTemplate; }
};

/// A launch in the active text that parsing lost.
struct LostLaunch {
  Location Where, Spelled;
  std::string Cause;
};

/// What one pass over a translation unit found.
struct PassFacts {
  /// The targets whose device pass this is; empty for the host pass.
  std::vector<std::string> Targets;
  /// By a key that is the same in every pass.
  std::map<std::string, Kernel> Kernels;
  /// A device pass leaves these three empty if its host code is that of the host pass.
  std::vector<Launch> Launches;
  std::vector<SettingCall> Settings;
  std::vector<LostLaunch> Lost;
  /// Launches that other files' calls lead to, as they are for any caller.
  /// The judge says when they count.
  std::vector<Launch> ForAnyCaller;
};

/// What is known of one comparison or flag in the tests of host code.
struct TestFacts {
  llvm::SmallVector<Location, 1> Places;
  /// All that the tests it is part of have read.
  const Lineage *Reads = nullptr;
  /// For the outcomes false and true: it keeps the program from stopping, or ends a loop.
  std::array<bool, 2> LetsOn{};
};

/// A `switch` or a chain of `if` that picks a launch by a size, and is silent about other sizes.
struct OpenDispatch {
  Location Where;
  /// The size as it is written, and what it comes from.
  std::string Name;
  SizeOrigin Subject;
  /// The constants that it is compared with, in rising order.
  std::vector<Number> Cases;
  /// The condition under which it runs and takes no arm.
  const Term *Unmatched = nullptr;
  std::vector<Note> Callers;
  bool IsSwitch = false, IsFromMain = false;
};

/// What host code does, besides its launches.
struct HostCode {
  std::vector<OpenDispatch> Dispatches;
  llvm::DenseMap<const Term *, TestFacts> Tests;
  /// Each quotient and divisor whose remainder is taken, as `n % 256` or `n / 256 * 256` does.
  llvm::DenseSet<std::pair<const Term *, const Term *>> Remainders;
  /// For the status of opt-ins, the key of each one's kernel and the bytes that it asks for.
  llvm::DenseMap<const Term *, std::vector<std::pair<std::string, const Term *>>> OptIns;
  /// For a block size that is not declared, how to have it declared.
  std::map<std::string, std::string> WaysToDeclare;
  /// The functions and variables of other files that values came from.
  std::vector<Note> Elsewhere;
};

/// Everything that checks and reports know about a translation unit.
struct UnitFacts {
  TermPool Terms;
  PassFacts Host;
  std::vector<PassFacts> Device;
  HostCode Code;

  /// The target's device pass, or the host pass where the code does not tell them apart.
  const PassFacts &passFor(llvm::StringRef TargetName) const;
  /// The launched kernel as that target compiles it, or null.
  const Kernel *kernelOf(const Launch &Call, llvm::StringRef TargetName) const;
};

} // namespace launchlint
