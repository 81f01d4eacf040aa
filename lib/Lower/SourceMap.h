#pragma once

#include "IR/Types.h"
#include "Model/Finding.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class LangOptions;
} // namespace clang

namespace launchlint {

/// Turns Clang's locations into the places and text that users see.
class SourceMap {
public:
  SourceMap(const clang::SourceManager &Sources, const clang::LangOptions &Language,
            ir::Arena &Texts, const llvm::DenseSet<clang::SourceLocation> &Followed)
      : Sources(Sources), Language(Language), Texts(Texts), Followed(Followed) {}

  /// Where the tokens are used: in a macro's argument, or else at the macro's name.
  Location locate(clang::SourceRange Tokens) const;
  /// The same, with their text. It lives as long as the arena.
  ir::Span spanOf(clang::SourceRange Tokens) const;
  /// Where a launch is shown that begins at `First` and has its chevrons or its name at `At`.
  clang::SourceLocation launchPlace(clang::SourceLocation First, clang::SourceLocation At) const;
  /// Where the token is written, which may be in a macro's body.
  clang::SourceLocation spelled(clang::SourceLocation Token) const;
  /// The `#define` that holds the token, and the `#include` that uses it if that follows in the
  /// same file. Empty unless the token is in the body of a macro of the project's.
  std::vector<Note> macroOf(clang::SourceLocation Token) const;
  /// A library's function that is followed to its launch counts as the project's.
  bool isSystem(clang::SourceLocation At) const;
  bool isFollowed(clang::SourceLocation At) const { return At.isValid() && Followed.contains(At); }
  bool isBefore(clang::SourceLocation A, clang::SourceLocation B) const;

private:
  ir::Span span(clang::SourceLocation First, clang::SourceLocation Last) const;
  llvm::StringRef text(clang::SourceRange Tokens) const;

  const clang::SourceManager &Sources;
  const clang::LangOptions &Language;
  ir::Arena &Texts;
  const llvm::DenseSet<clang::SourceLocation> &Followed;
  mutable llvm::DenseMap<clang::FileID, llvm::StringRef> Paths;
};

} // namespace launchlint
