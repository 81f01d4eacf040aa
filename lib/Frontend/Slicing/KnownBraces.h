#pragma once

#include "Frontend/Slicing/Digest.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include <deque>

namespace clang {
class Lexer;
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace launchlint {

/// A file, and the offset of a `{` in it.
using BracePlace = std::pair<llvm::sys::fs::UniqueID, unsigned>;
/// The offset of each one's `}`.
using BraceEnds = llvm::DenseMap<BracePlace, unsigned>;

/// A function's body or a table as it was read once. It defines no macro and includes nothing, so
/// it reads the same for as long as the names in it mean the same to the preprocessor.
struct KnownBrace {
  BracePlace Begin;
  unsigned End = 0;
  std::vector<std::pair<const clang::IdentifierInfo *, uint64_t>> Meanings;
  /// Once it has one, later readings leave the braces empty.
  std::optional<Digest> Contents;
};
/// By the location of `{` in one reading.
using BracesRead = llvm::DenseMap<clang::SourceLocation, KnownBrace *>;

/// Null unless the brace is the last thing that was read from a file.
clang::Lexer *lexerAfter(const clang::Preprocessor &PP, const clang::Token &Brace);

/// Spares the preprocessor the braces that need no reading: most of a unit is the same for every
/// target.
class KnownBraces : public clang::PPCallbacks {
public:
  /// The braces in `Unneeded` are left empty from the start.
  KnownBraces(clang::Preprocessor &PP, const BraceEnds &Unneeded) : PP(PP), Unneeded(Unneeded) {}

  /// To be called with each name that the preprocessor looks at.
  void see(const clang::IdentifierInfo *Name) {
    if (Open)
      Open->Names.insert(Name);
  }
  /// To be called with each brace that it gives out, and the token before that.
  void follow(const clang::Token &Brace, const clang::Token &Before);
  /// Ends a reading.
  BracesRead take();

  /// Set once further readings are to be expected.
  bool Remembers = false;

private:
  using Location = clang::SourceLocation;
  using Definition = clang::MacroDefinition;

  void MacroExpands(const clang::Token &Name, const Definition &, clang::SourceRange,
                    const clang::MacroArgs *) override;
  void MacroDefined(const clang::Token &, const clang::MacroDirective *) override { Open.reset(); }
  void MacroUndefined(const clang::Token &, const Definition &,
                      const clang::MacroDirective *) override {
    Open.reset();
  }
  void FileChanged(Location, FileChangeReason, clang::SrcMgr::CharacteristicKind,
                   clang::FileID) override {
    Open.reset();
  }
  void FileSkipped(const clang::FileEntryRef &, const clang::Token &,
                   clang::SrcMgr::CharacteristicKind) override {
    Open.reset();
  }
  void Endif(Location, Location Start) override;

  uint64_t meaningOf(const clang::IdentifierInfo *Name);
  void begin(const clang::Token &Brace);
  void end(const clang::Token &Brace);

  struct Recording {
    Location At;
    BracePlace Begin;
    unsigned Depth = 1;
    llvm::DenseSet<const clang::IdentifierInfo *> Names;
  };

  clang::Preprocessor &PP;
  const BraceEnds &Unneeded;
  std::optional<Recording> Open;
  std::deque<KnownBrace> All;
  llvm::DenseMap<BracePlace, llvm::SmallVector<KnownBrace *, 1>> ByPlace;
  llvm::DenseMap<const clang::MacroInfo *, uint64_t> Meanings;
  BracesRead Read;
};

} // namespace launchlint
