#pragma once

#include "Interpret/Frame.h"
#include "Link/Routes.h"
#include "llvm/ADT/StringSet.h"

namespace launchlint {

class Recorder;
class Refusals;

/// All that the model of a library may ask of the interpreter. A model gets a `Call`, whose
/// arguments have been run already, and never runs an instruction itself.
class Machine {
public:
  using Action = llvm::function_ref<const Value *()>;

  explicit Machine(TermPool &Terms) : Terms(Terms), Make(Terms), Store(Make) {}
  virtual ~Machine() = default;

  /// Unlike `Memory`'s, these note what was read, and where a value was set.
  virtual const Value *load(const Value *From) = 0;
  virtual void store(const Value *Target, const Value *New, ir::Mark Where) = 0;

  virtual std::optional<NumberType> numberTypeOf(const ir::Type *Type) = 0;
  virtual const Value *coerce(const Value *From, const ir::Type *Type) = 0;
  /// An integer as `ir::Node::Value` holds it.
  virtual const Value *literal(int64_t Bits, const ir::Type *Type) = 0;
  virtual const Value *applyBinary(ir::Operator Operator, const Value *Left, const Value *Right,
                                   const ir::Node *Site) = 0;
  /// Something opaque that is computed from what the current expression has read.
  virtual const Value *untracked(const ir::Node *Source, llvm::StringRef Reason) = 0;
  /// All that a call's object and arguments hold.
  virtual const Lineage *readsOf(const Call &Made) = 0;

  virtual const Value *callValue(const Call &Made, const Value *Callee) = 0;
  /// Null where the arguments do not tell which constructor is meant.
  virtual const Value *constructFrom(const ir::Type *Type, const Call &Made) = 0;
  /// Runs each on its side of the condition, and merges what they give.
  virtual const Value *branch(const Term *Condition, Action Then, Action Else) = 0;
  /// Ends the paths on which the condition fails, as `assert` does.
  virtual void require(const Term *Condition) = 0;
  /// The call does more than compute, or may throw.
  virtual void countEffect() = 0;

  virtual bool isInKernel() const = 0;
  /// False where nothing that happens may be recorded.
  virtual bool isRecording() = 0;
  virtual Recorder &recorder() = 0;
  virtual Refusals &refusals() = 0;

  TermPool &Terms;
  Values Make;
  Memory Store;
  /// Unless it is 0, the run is a trial on that many GPUs. On one, every environment variable is
  /// "1"; on more, none is set.
  unsigned TrialGpus = 0;
  /// The environment variables that the program has set, which are no inputs. "" stands for any.
  llvm::StringSet<> SetEnvironment;
};

/// What a range-based `for` finds in a library's container.
struct Traversal {
  const Term *Length = nullptr;
  /// As lvalues. If it is empty, they are the container's parts by position.
  llvm::SmallVector<const Value *> Items;
  bool IsOrdered = true;
};

/// What calls into libraries do, whose code is not run. Each gives null for what it does not know.
class Libraries {
public:
  virtual ~Libraries() = default;

  virtual const Value *call(const Call &Made) = 0;
  virtual const Value *construct(const Call &Made) = 0;
  /// For a call that refers to an `ir::Site`. Returns its status.
  virtual const Value *launch(const Call &Made) = 0;
  /// A field that holds a property of the GPU, once `fillsProperties` has been called on it.
  virtual const Value *property(llvm::StringRef Class, llvm::StringRef Field) = 0;
  virtual bool fillsProperties(llvm::StringRef Function) const = 0;
  virtual std::optional<Traversal> traverse(const Value *Range, const ir::Class *Class) = 0;
  /// A global variable of a library's that its functions set, as an lvalue.
  virtual const Value *variable(llvm::StringRef Name) = 0;
  /// What a method of the project's says whose code is out of sight.
  virtual const Value *measure(const Call &Made) = 0;
};

/// What every run over one pass works from.
struct Program {
  const ir::Module &Pass;
  TermPool &Terms;
  HostCode &Host;
  std::unique_ptr<Libraries> (*MakeLibraries)(Machine &);
  Linker &Link;
  /// Null unless host code is run.
  const Routes *Ways = nullptr;
  /// By declaration, as `Lineage::Elsewhere`.
  mutable llvm::DenseMap<const ir::Declaration *, unsigned> Elsewhere{};
  struct DeviceTable {
    /// Nothing for a variable that is no table of the GPUs' properties.
    KnownParts Known;
    /// Its initialiser runs code out of sight that may set a kernel's attributes.
    bool MayConfigure = false;
  };
  /// By `static` variable.
  mutable std::map<const ir::Variable *, DeviceTable> DeviceTables{};

  /// Whether it can get to one of the pass's launches or kernels.
  bool leadsHere(const ir::Function *Definition) const {
    return (Link.isOwn(Definition) && Definition->ReachesLaunch) ||
           (Ways && Ways->leadsHere(Definition));
  }
};

} // namespace launchlint
