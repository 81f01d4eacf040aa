#pragma once

#include "IR/Node.h"
#include "Model/BodyDemand.h"
#include <functional>
#include <memory>

namespace launchlint::ir {

/// A function that launches a kernel or sets an attribute, itself or through its callees.
struct Launcher {
  const Function *Definition = nullptr;
  List<const Site *> Sites;
  /// Another file can call this very definition.
  bool IsExported = false;
  /// It is a template with an instantiation that has a body of its own.
  bool IsInstantiated = false;
  /// It has no caller here, or may have some that do not name it.
  bool MayBeCalledUnseen = false;
  /// Nothing can call it.
  bool IsUnused = false;
};

struct DeclaredKernel {
  const Function *Is = nullptr;
  /// Overload resolution declared it, and did not pick it.
  bool IsOnlyACandidate = false;
};

/// A launch in the active text, whether or not it parsed.
struct SeenLaunch {
  const ir::Site *Site = nullptr;
  /// The parse error most likely to have lost it, should it be lost.
  llvm::StringRef LikelyCause;
  /// The call, if it is one that hands a kernel to code which this file lacks.
  Mark Call;
};

struct SparedKernel {
  llvm::StringRef Name;
  Sparing How;
};

/// How a pass uses a function, or a variable that other files can name.
struct Usage {
  const Declaration *Is = nullptr;
  /// The definitions that mention a function.
  List<const Function *> Users;
  /// It is defined here, and other files get this very definition.
  bool IsExported = false;
  /// It may be called in ways that `Users` does not show.
  bool IsAddressTaken = false;
};

/// All of those that are spelt alike.
struct NameUsage {
  List<Usage> Of;
  /// Code that did not parse mentions the name.
  bool IsInLostCode = false;
};

/// One pass over a translation unit. All else in a module is reached from here.
struct Unit {
  /// The targets whose device pass this is; empty for the host pass.
  std::vector<std::string> Targets;
  /// It is a device pass whose host code is that of an earlier pass: the host's, or that target's.
  bool HasHostsCode = false;
  llvm::StringRef LaunchesAsOn;
  /// The names of kernels whose heads are the host's, and whose bodies are spared whole.
  List<llvm::StringRef> KernelsAsOnHost;
  /// It holds only the code that its kernels depend on.
  bool IsPartial = false;
  bool HasMain = false, HasLostCode = false;
  /// It was stored for other files, and its tables have no answers but those that they hold.
  bool IsExport = false;

  /// Callers before their callees.
  Lazy<List<Launcher>> Launchers;
  /// In source order.
  Lazy<List<DeclaredKernel>> Kernels;
  /// The initialisers of globals and of fields that set a function attribute.
  Lazy<List<const Node *>> Setters;
  Lazy<List<SeenLaunch>> Launches;
  Table<llvm::StringRef, Lazy<NameUsage>> Usages;
  /// The names that `Usages` has an answer for.
  Lazy<List<llvm::StringRef>> Names;
  /// By `Type::Portable`. A class template has its own parameters for arguments.
  Table<llvm::StringRef, const Type *> TypesNamed;
  /// The likeliest way to have an undeclared name declared, as advice.
  Table<llvm::StringRef, llvm::StringRef> WaysToDeclare;
  /// In the host pass, the key of the `BodyDemand` that all the passes were cut down to.
  llvm::StringRef Demand;
  /// Absent if no target gets its kernels' bodies from this pass.
  std::optional<List<SparedKernel>> Spared;
};

/// A unit and all that it reaches. One that was lowered fills in its lazy parts for as long as its
/// syntax tree lives. One that was read has only the parts that were filled in when it was written.
struct Module : Arena, Unit {
  /// Has the compiler instantiate the bodies of these kernels, which it holds back until then.
  std::function<void(List<const Function *>)> Instantiate = [](List<const Function *>) {};
  /// A part was asked for that it was written without, so all results from it are void.
  bool WasLacking = false;
};

/// The passes over one file, the host's first.
using Passes = std::vector<std::unique_ptr<Module>>;

/// Gets each pass in two steps, so that no kernel is instantiated whose body nobody asks for.
class PassReader {
public:
  virtual ~PassReader() = default;

  virtual BodyDemand readHost(const Module &Pass) = 0;
  /// False if the pass is partial and lacks a kernel. It then comes again, whole.
  virtual bool readDevice(const Module &Pass) = 0;
  /// The second step, for the last pass, if that has `Spared`.
  virtual void readBodies() = 0;
};

/// Gives the reader passes that were stored. False if they lack something that it asked for.
bool replay(const Passes &Stored, PassReader &Reader);

} // namespace launchlint::ir
