#pragma once

#include "Frontend/Preprocess/Tokens.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace launchlint {

/// What the tokens around an undeclared name say that it is.
enum class Role : uint8_t {
  Value,
  Type,
  BaseClass,
  /// The type of a class template's value parameter, which partial specializations need to know.
  ParameterType,
  /// A whole template argument: only the template knows.
  TemplateArgument,
  /// No stand-in fits here.
  None,
};

/// A name such as `typename a::b<int>::c`.
struct QualifiedName {
  struct Part {
    TokenIndex Name;
    bool HasArguments;
  };

  TokenRange Range;
  llvm::SmallVector<Part, 4> Parts;
  bool IsGlobal = false;
  /// Its last token is a `>>` whose other half closes an outer list.
  bool SharesEnd = false;
};

/// Guesses from the project's tokens alone how names are used and where they are declared.
/// A wrong guess costs a parse error, never a wrong value.
class NameRoles {
public:
  explicit NameRoles(const TokenList &Tokens);

  /// The name that begins at a token; it has no parts if none does.
  QualifiedName nameAt(TokenIndex Begin) const;
  Role roleOf(const QualifiedName &Name) const;

  /// For a whole template argument: the template's name and the argument's position.
  std::optional<std::pair<QualifiedName, unsigned>> templateOf(TokenRange Argument) const;

  /// Whether the name at `I` may have a declaration that the parser has yet to act on: it reads
  /// the methods of a class at the class's end, and looks ahead elsewhere.
  bool mayBeDeclaredNear(QualifiedName::Part Name) const;
  bool mayBeDeclaredJustBefore(QualifiedName::Part Name) const;
  /// The head of a declaration, or the `using`, that the parser has read but not yet acted on when
  /// it gets to the name at `I`. Empty if there is none.
  TokenRange pendingHeadBefore(TokenIndex I) const;
  bool mayBeDeclaredAsFunction(const clang::IdentifierInfo *Name) const;

  /// The `{` of the function whose parameter list opens at `Open`.
  std::optional<TokenIndex> bodyAfter(TokenIndex Open) const;

private:
  void findParameterTypes();
  bool mayDeclare(TokenIndex I) const;
  bool declaresPlainType(TokenIndex I) const;
  bool isDeclaredIn(QualifiedName::Part Name, TokenRange Range) const;
  bool isBaseClass(TokenRange Name) const;
  bool isSurelyType(TokenRange Name) const;
  bool isPointedToType(TokenRange Name) const;
  bool isCast(TokenRange Name) const;
  bool beginsParameter(TokenIndex I) const;
  bool beginsStatement(TokenIndex I) const;

  const TokenList &Tokens;
  llvm::DenseMap<const clang::IdentifierInfo *, llvm::SmallVector<TokenIndex, 2>> Declarations;
  /// Names that stand before a declared name somewhere.
  llvm::DenseSet<const clang::IdentifierInfo *> Types;
  /// The last tokens of the types that have the role `ParameterType`.
  llvm::DenseSet<TokenIndex> ParameterTypes;
};

} // namespace launchlint
