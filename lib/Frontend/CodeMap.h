#pragma once

#include "Frontend/Slicing/KnownBraces.h"
#include <set>

namespace launchlint {

/// A declaration of the project at namespace scope, or a method, alias or constant in a class.
struct Piece {
  static constexpr int NoClass = -1;

  TokenRange Whole;
  /// The opening brace of a function's body.
  TokenIndex BodyAt = NoToken;
  clang::SourceLocation BodyPlace;
  /// The position of the piece that holds a member.
  int Class = NoClass;
  /// The same, or that of the class whose method it defines outside, if the tokens tell which.
  int Owner = NoClass;
  /// Code that mentions none of these cannot use it. Empty if any code may.
  llvm::SmallVector<const clang::IdentifierInfo *, 2> Names;
  /// Those and, where the tokens leave doubt, any name that it may give to a function.
  llvm::SmallVector<const clang::IdentifierInfo *, 2> PossibleNames;
  /// Null unless it defines a class.
  const clang::IdentifierInfo *ClassName = nullptr;
  Arity Parameters;

  /// All but its body and the members that are pieces.
  Digest Head;
  /// Null unless it defines a function.
  const Digest *Body = nullptr;
  /// For a kernel, its head without the attributes: what decides its template arguments.
  const Digest *Signature = nullptr;
  const KnownBrace *BodySource = nullptr;
  llvm::SmallVector<const KnownBrace *, 0> Tables;

  bool IsInMainFile = false;
  bool IsTemplate = false;
  /// Its body can decide a type or a constant.
  bool IsConstant = false;
  /// It is marked `__device__`, or with a macro that may stand for that.
  bool MayRunOnDevice = false;
  bool IsDeviceOnly = false;
  bool IsDevicePrototype = false;
  /// A function that is seen to be no method.
  bool IsFree = false;
  /// It is the likes of `using namespace nvcuda`, which gives the host nothing.
  bool OpensDeviceLibrary = false;
  /// These two keep their first value for as long as no code writes them: a variable, and the
  /// fields of a class.
  bool IsVariable = false, HasPrivateState = false;

  bool mentions(const clang::IdentifierInfo *Name) const {
    return Head.Mentions.count(Name) || (Body && Body->Mentions.count(Name));
  }
  Mention::Form formOf(const clang::IdentifierInfo *Name) const;
};

/// The project's code in one pass, as pieces that depend on each other by name.
struct CodeMap {
  /// Fills in the contents of the braces that were read for the first time.
  CodeMap(const TokenList &Tokens, const BracesRead &Braces, const clang::SourceManager &Sources);
  CodeMap(CodeMap &&) = default;

  /// The positions of the pieces that mention it.
  llvm::SmallVector<int> usersOf(const clang::IdentifierInfo *Name) const;

  /// In the order of their first tokens. A `std::vector` would copy them as it grows.
  llvm::SmallVector<Piece, 0> Pieces;
  /// Positions in `Pieces`, by each of their `Names`.
  llvm::DenseMap<const clang::IdentifierInfo *, llvm::SmallVector<int, 1>> Declaring;
  /// The signatures, and the bodies that are no known braces.
  std::vector<std::unique_ptr<Digest>> Bodies;
  /// For a target's pass, these two are those of `Preprocessed`.
  std::set<std::string> InstalledHeaders;
  bool IsMisread = false;

private:
  void indexUsers() const;

  mutable llvm::DenseMap<const clang::IdentifierInfo *, llvm::SmallVector<int>> Users;
  mutable unsigned Searches = 0;
};

} // namespace launchlint
