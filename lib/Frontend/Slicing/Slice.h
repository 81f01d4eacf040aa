#pragma once

#include "Frontend/CodeMap.h"
#include "Model/BodyDemand.h"

namespace launchlint {

/// The part of a pass's code that some facts depend on. Passes whose slices are equal have the
/// same such facts.
class Slice {
public:
  using NameSet = llvm::DenseSet<const clang::IdentifierInfo *>;
  /// Functions, by the hashes of their heads.
  using Heads = std::set<uint64_t>;

  /// All that decides the kernels' attributes and, unless they are spared, what their bodies do.
  static Slice ofKernels(const CodeMap &Map, const SparedBodies &Spared);
  /// The same without the code that instantiates them, and with what some names stand for.
  static Slice ofKernelsAlone(const CodeMap &Map, const SparedBodies &Spared,
                              const NameSet &Mentioned);
  /// All that decides the attributes of the kernels with these names.
  static Slice ofHeads(const CodeMap &Map, const std::set<std::string> &Kernels);
  static Slice ofAllHeads(const CodeMap &Map);
  /// All that decides the sizes at the host's launches, for a run that enters none of the `Idle`
  /// functions.
  static Slice ofLaunches(const CodeMap &Map, const Heads &Idle);

  /// `Kernels` and that of the launches. For a file that `IsLinked`, it has all the host functions
  /// that the file itself defines too.
  static Slice ofHostPass(const Slice &Kernels, bool IsLinked);
  /// All but the bodies that only a device can run.
  static Slice ofNeighbour(const CodeMap &Map);

  /// Equal for maps whose code instantiates the same kernels. Absent if device code may
  /// instantiate one.
  static std::optional<uint64_t> hashOfInstantiators(const CodeMap &Map);

  /// The functions that the run over the host pass has not looked into. A run over the same code
  /// for a target would not either, and so their bodies may differ. `Kernels` is null if the pass
  /// lacks their bodies.
  static Heads idleIn(const CodeMap &Host, const llvm::DenseSet<clang::SourceLocation> &Unread,
                      const Slice *Kernels);

  bool runsKernels() const;
  /// Whether code that uses the name may be left out, or may be a template that such code
  /// instantiates.
  bool mayLackUseOf(const clang::IdentifierInfo *Name) const;
  /// Whether a method is left out that assigns to another object's field of that name.
  bool mayLackSetterOf(const clang::IdentifierInfo *Field) const;
  /// Comparable between maps that one preprocessor gave.
  uint64_t hash() const;
  BraceEnds unneededBraces() const;
  /// The tokens that the map was made from, without the pieces and bodies outside the slice.
  TokenList cut(const TokenList &Tokens) const;

private:
  friend SparedBodies sparedBodies(const CodeMap &Map, const BodyDemand &Demand);
  class Closure;

  /// How much of a piece is needed. Each includes the ones before it.
  enum class Use : uint8_t {
    None,
    Declared,
    /// Its body is parsed, for the constants or the instantiations that it makes.
    Parsed,
    /// Its body is run, and so are those of the functions that it mentions.
    Run,
  };

  explicit Slice(const CodeMap &Map) : Map(&Map), Uses(Map.Pieces.size()) {}

  static Slice ofHostCode(const CodeMap &Map, llvm::function_ref<Use(const Piece &, Use)> Limit,
                          bool WithKernels, bool IsLinked);
  static bool mayDeviceInstantiate(const CodeMap &Map);
  /// For the kernels that are listed, with the bodies of those that are run. `Mentioned`, if given,
  /// takes the place of their users.
  static Slice ofSome(const CodeMap &Map, llvm::function_ref<bool(const Piece &)> IsListed,
                      llvm::function_ref<bool(const Piece &)> IsRun,
                      const NameSet *Mentioned = nullptr);

  const CodeMap *Map;
  std::vector<Use> Uses;
};

/// The optional bodies that can reach no static shared memory.
SparedBodies sparedBodies(const CodeMap &Map, const BodyDemand &Demand);

} // namespace launchlint
