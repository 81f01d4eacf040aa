#pragma once

#include "clang/AST/ASTMutationListener.h"

namespace clang {
class CXXRecordDecl;
class EnumDecl;
} // namespace clang

namespace launchlint {

class Problems;

/// Clang lays out every class and numbers every enumerator, whatever went into them. This keeps
/// it from failing on stand-ins there, and keeps what it would make up from being used.
class UnknownLayouts : public clang::ASTMutationListener {
public:
  explicit UnknownLayouts(const Problems &Log) : Log(Log) {}

  void CompletedTagDefinition(const clang::TagDecl *Tag) override;

private:
  void hideEnumerators(clang::EnumDecl &Enum) const;
  void markUnsized(clang::CXXRecordDecl &Class) const;
  /// Whether the parser met an error among the members, and so may have dropped one.
  bool lostMembers(const clang::TagDecl &Tag) const;

  const Problems &Log;
};

} // namespace launchlint
