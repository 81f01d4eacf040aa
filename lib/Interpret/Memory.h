#pragma once

#include "Interpret/Values.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace launchlint {

/// The tests passed on the way to a point, innermost first. States that forked share the outer
/// ones.
struct Guard {
  const Guard *Outer = nullptr;
  const Term *Test = nullptr;
  /// This test and all outer ones.
  const Term *Whole = nullptr;
  unsigned Depth = 0;
};

/// Whether every path of `Inner` has passed the tests of `Outer`.
bool isWithin(const Guard *Inner, const Guard *Outer);

/// All paths that reach one point of the program, merged: the values hold the branches.
struct State {
  /// Null when no path gets here.
  const Guard *Reached = nullptr;
  /// The objects that were written, ordered by `Id`.
  llvm::SmallVector<std::pair<Object *, const Value *>, 0> Written;

  bool isLive() const { return Reached != nullptr; }
  const Value *read(const Object *Of) const;
  void write(Object *Of, const Value *New);
};

/// The current state, and every way to read, write, fork and forget it.
class Memory {
public:
  explicit Memory(Values &Make);

  State Now;

  /// Returns a reference to a new object.
  const Value *allocate(const Value *Initial, Object Traits = {});
  /// Objects made from now on have this `Id` or a greater one.
  unsigned nextId() const { return Objects; }
  /// Ends the life of the scoped objects made since `FirstId`.
  void release(unsigned FirstId);
  bool hasEnded(const Object *Of) const { return Of->Initial == Expired; }

  /// Reads an lvalue; any other value is returned as it is.
  const Value *load(const Value *From);
  /// The same where the program itself reads. An opaque value is another one, once code out of
  /// sight may have written it.
  const Value *read(const Value *From);
  void store(const Value *Target, const Value *New);
  const Value *member(const Value *Base, const Key &Which);
  /// `Pointer[Offset]` as an lvalue.
  const Value *dereference(const Value *Pointer, const Term *Offset = nullptr);
  const Value *advance(const Value *Pointer, const Term *Offset);
  const Value *addressOf(const Value *Lvalue);

  /// Marks what the value refers or points to as within reach of code out of sight.
  void escape(const Value *Of);
  /// Makes unknown what the value refers or points to, and all that can be reached from there.
  /// The new values are computed from the old ones and from `Reads`.
  void forget(const Value *Of, Symbol::Kind Origin, llvm::StringRef Reason,
              const Lineage *Reads = nullptr, llvm::StringRef Writer = "");
  /// The same for a writer that replaces them, whatever they were.
  void overwrite(const Value *Of, llvm::StringRef Reason, const Lineage *Reads = nullptr,
                 llvm::StringRef Writer = "");
  void forgetEscaped(Symbol::Kind Origin, llvm::StringRef Reason, bool AndGlobals);
  /// Forgets what was written through pointers of unknown origin.
  void forgetForeign(llvm::StringRef Reason);
  /// All that an unknown pointer points to: the pointer itself, until that is written.
  const Value *contentsOf(const UnknownValue *Pointer) const;
  /// Each object that was written, in order and with repeats.
  llvm::ArrayRef<Object *> writes() const { return Writes; }

  /// Leaves only the paths on which the condition holds.
  void assume(const Term *Condition);
  /// Keeps the paths on which the condition holds, and returns the others.
  State fork(const Term *Condition);
  /// Takes all paths out of the current state.
  State leave() { return std::exchange(Now, {}); }
  /// Adds paths that forked from the current ones. Returns the condition that is true on those and
  /// false on these.
  const Term *join(State Other, bool EndsLoop = false);

  /// Told of each function whose address escapes.
  std::function<void(const FunctionValue *)> OnEscape = [](const FunctionValue *) {};
  /// Whether a pointer of unknown origin may lead to a global variable that has not escaped.
  std::function<bool(const ir::Variable *)> MayBePointedTo;

private:
  Place extend(Place From, const Key &Step);
  void visitReachable(const Value *From, llvm::SmallDenseSet<const void *, 16> &Seen,
                      llvm::function_ref<void(const Place &)> Visit);
  void forgetWritten(llvm::function_ref<bool(const Object *)> IsMeant, Symbol::Kind Origin,
                     llvm::StringRef Reason);
  void replaceReachable(const Value *Of, llvm::StringRef Writer,
                        llvm::function_ref<UnknownValue *(llvm::StringRef, const Value *)> Replace);
  const Guard *push(const Guard *Outer, const Term *Test);

  Values &Make;
  TermPool &Terms;
  const Value *Expired;
  unsigned Objects = 0;
  std::vector<Object *> Scoped;
  std::vector<Object *> Writes;
  std::vector<Object *> Exposed;
  llvm::DenseMap<const UnknownValue *, Object *> Pointees;
  /// How often code out of sight may have written every global and escaped object.
  unsigned OutsideWrites = 0;
  /// By an opaque value that such an object holds: what `read` gave last, and `OutsideWrites` then.
  llvm::DenseMap<const Value *, std::pair<const Value *, unsigned>> LastReads;
};

} // namespace launchlint
