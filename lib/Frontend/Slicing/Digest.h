#pragma once

#include "Frontend/Preprocess/Tokens.h"
#include "llvm/ADT/MapVector.h"

namespace clang {
class SourceManager;
} // namespace clang

namespace launchlint {

/// How many arguments a call may have or a function may take, as far as tokens tell.
struct Arity {
  static constexpr unsigned Any = UINT8_MAX;
  uint8_t Least = 0, Most = Any;

  bool meets(Arity Other) const { return Least <= Other.Most && Other.Least <= Most; }
  /// Of the list in the parentheses that open there.
  static Arity ofList(const TokenList &Tokens, TokenIndex Open);
};

/// How a name is written, over all the places where it is.
struct Mention {
  /// As a method that is declared, after `.` or `->`, after `std::`, or in another way. The later
  /// one counts.
  enum class Form : uint8_t { Declared, Member, Standard, Plain };

  Arity Arguments;
  Form Is = Form::Plain;
  /// As in `plan.name = 1`.
  bool IsAssignedMember = false;
};

/// What is kept of a stretch of the project's tokens to tell what it depends on.
struct Digest {
  /// Equal for stretches that give the same facts.
  uint64_t Hash = 0;
  llvm::SmallMapVector<const clang::IdentifierInfo *, Mention, 4> Mentions;
  bool DeclaresKernel = false;
  /// It launches a kernel, or sets an attribute of one.
  bool Launches = false;
  bool HasStaticShared = false, HasExternShared = false;

  void add(const Digest &Part);
  void mention(const clang::IdentifierInfo *Name, Mention How);
  /// Adds one token. In device code, a number that is only printed leaves the hash alone.
  void add(const TokenList &Tokens, TokenIndex I, bool OnDevice,
           const clang::SourceManager &Sources, bool IsDeclared = false);
};

/// The end of a statement of device code that has no bearing on any fact, or `I` if none begins
/// there: assembly without operands, or a call such as `cudaGridDependencySynchronize();`.
TokenIndex endOfInertStatement(const TokenList &Tokens, TokenIndex I);

} // namespace launchlint
