#include "Frontend/UnusedCode.h"
#include "Frontend/NamesThatMatter.h"
#include "Frontend/ParsedUnit.h"
#include "Frontend/Rewrite.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

using Entries = std::vector<OutlineEntry>;

/// What the language, Clang or the rewritten tokens use without the source naming it.
constexpr llvm::StringLiteral ImplicitNames[] = {"FILE",
                                                 "align_val_t",
                                                 "bad_alloc",
                                                 "begin",
                                                 "dim3",
                                                 "coroutine_handle",
                                                 "end",
                                                 "coroutine_traits",
                                                 "get",
                                                 "initializer_list",
                                                 "nothrow_t",
                                                 "partial_ordering",
                                                 "tuple_element",
                                                 "source_location",
                                                 "strong_ordering",
                                                 "tuple_size",
                                                 "type_info",
                                                 "weak_ordering",
                                                 "main"};

bool isUsedImplicitly(const IdentifierInfo *Name) {
  // A precompiled header may declare what is defined here, or call it from a template.
  return Name->isFromAST() || Name->getName().starts_with(marker::Prefix) ||
         llvm::is_contained(ImplicitNames, Name->getName());
}

TokenRange headOf(const OutlineEntry &Entry) {
  return {Entry.Whole.Begin, Entry.Body == NoToken ? Entry.Whole.End : Entry.Body};
}

bool mentions(const TokenList &Tokens, TokenRange Range, StringRef Name) {
  return llvm::any_of(positionsIn(Range), [&](TokenIndex I) { return Tokens.name(I) == Name; });
}

template <typename... Kinds>
bool hasKeyword(const TokenList &Tokens, TokenRange Range, Kinds... Wanted) {
  return llvm::any_of(positionsIn(Range), [&](TokenIndex I) { return Tokens.is(I, Wanted...); });
}

bool touchesProject(const TokenList &Tokens, const OutlineEntry &Entry) {
  return llvm::any_of(positionsIn(Entry.Whole), [&](TokenIndex I) { return inProject(Tokens[I]); });
}

/// All of an entry but a body that the parser skips.
TokenRange parsedPart(const TokenList &Tokens, const OutlineEntry &Entry) {
  bool NeedsBody = hasKeyword(Tokens, headOf(Entry), kw_constexpr, kw_consteval, kw_auto);
  return NeedsBody || touchesProject(Tokens, Entry) ? Entry.Whole : headOf(Entry);
}

/// Removes the optional entries whose names no remaining entry mentions.
void eraseUnused(Entries &Outline, const TokenList &Tokens,
                 llvm::function_ref<bool(const OutlineEntry &)> IsOptional) {
  llvm::DenseMap<const IdentifierInfo *, SmallVector<size_t, 2>> Waiting;
  std::vector<size_t> Pending;
  for (auto [Position, Entry] : llvm::enumerate(Outline)) {
    if (Entry.Names.empty() || llvm::any_of(Entry.Names, isUsedImplicitly) || !IsOptional(Entry))
      Pending.push_back(Position);
    else
      for (const IdentifierInfo *Name : Entry.Names)
        Waiting[Name].push_back(Position);
  }
  std::vector<bool> IsUsed(Outline.size());
  while (!Pending.empty()) {
    size_t Position = Pending.back();
    Pending.pop_back();
    if (IsUsed[Position])
      continue;
    IsUsed[Position] = true;
    for (TokenIndex I : positionsIn(parsedPart(Tokens, Outline[Position])))
      if (auto Found =
              Tokens.is(I, identifier) ? Waiting.find(Tokens.identifier(I)) : Waiting.end();
          Found != Waiting.end()) {
        llvm::append_range(Pending, Found->second);
        Waiting.erase(Found);
      }
  }
  Entries Used;
  for (auto [Position, Entry] : llvm::enumerate(Outline))
    if (IsUsed[Position])
      Used.push_back(std::move(Entry));
  Outline = std::move(Used);
}

/// Whether the entry is a function that has the keyword and that the host cannot run.
bool isDeviceCode(const TokenList &Tokens, const OutlineEntry &Entry, StringRef Keyword) {
  return Entry.Body != NoToken && mentions(Tokens, headOf(Entry), Keyword) &&
         !mentions(Tokens, headOf(Entry), "__host__");
}

bool mayLaunchFromDevice(const TokenList &Tokens, const OutlineEntry &Entry) {
  return mentions(Tokens, headOf(Entry), "__device__") &&
         llvm::any_of(positionsIn(Entry.Whole),
                      [&](TokenIndex I) { return beginsLaunch(Tokens, I); });
}

/// Whether a number is an argument of a statement such as `printf(...);` or
/// `fail(__FILE__, __LINE__, __CUDA_ARCH__);`, which has text and no variable to change.
bool isOnlyPrinted(const TokenList &Tokens, TokenIndex Number) {
  TokenIndex Open = Tokens.parent(Number);
  if (!Tokens.is(Number - 1, l_paren, comma) || !Tokens.is(Number + 1, r_paren, comma) ||
      !Tokens.opensParentheses(Open) || !Tokens.is(Tokens.after(Open), semi) ||
      !Tokens.is(Open - 1, identifier) ||
      !Tokens.is(Open - 2, semi, l_brace, r_brace, r_paren, kw_else))
    return false;
  if (Tokens.name(Open - 1) == "printf")
    return true;
  bool HasText = false;
  for (TokenIndex I : positionsIn(Tokens.inside(Open))) {
    if (Tokens.is(I, string_literal, kw___FUNCTION__, kw___func__, kw___PRETTY_FUNCTION__))
      HasText = true;
    else if (!Tokens.is(I, numeric_constant, comma))
      return false;
  }
  return HasText;
}

StringRef textOf(const Token &Tok) {
  if (Tok.isLiteral() && Tok.getLiteralData())
    return {Tok.getLiteralData(), Tok.getLength()};
  return Tok.is(identifier) ? Tok.getIdentifierInfo()->getName() : "";
}

Entries projectOutline(const TokenList &Tokens) {
  Entries Outline = outlineOf(Tokens);
  llvm::erase_if(Outline, [&](const OutlineEntry &Each) { return !touchesProject(Tokens, Each); });
  return Outline;
}

uint64_t hashOf(const TokenList &Tokens, const OutlineEntry &Entry, const SourceManager &Sources,
                uint64_t Hash) {
  bool OnDevice =
      isDeviceCode(Tokens, Entry, "__device__") || isDeviceCode(Tokens, Entry, "__global__");
  for (TokenIndex I : positionsIn(Entry.Whole)) {
    const Token &Tok = Tokens[I];
    if (!inProject(Tok))
      continue;
    bool IsNumber = Tok.is(numeric_constant);
    // The same words in another branch of an `#if` give findings another place.
    unsigned Offset = IsNumber ? Sources.getFileOffset(Sources.getFileLoc(Tok.getLocation())) : 0;
    StringRef Text = IsNumber && OnDevice && isOnlyPrinted(Tokens, I) ? "" : textOf(Tok);
    Hash = llvm::hash_combine(Hash, Tok.getKind(), Text, Offset);
  }
  return Hash;
}

uint64_t hashOf(const TokenList &Tokens, const Entries &Outline, const SourceManager &Sources) {
  uint64_t Hash = 0;
  for (const OutlineEntry &Entry : Outline)
    Hash = hashOf(Tokens, Entry, Sources, Hash);
  return Hash;
}

} // namespace

TokenList dropUnusedDeclarations(const TokenList &Tokens, const SourceManager &Sources) {
  Entries Outline = outlineOf(Tokens);
  auto Matter = namesThatMatter(Tokens, Outline);
  auto IsIdleHelper = [&](const OutlineEntry &Entry) {
    return Matter && Entry.Body != NoToken && inProject(Tokens[Entry.Whole.Begin]) &&
           !Sources.isWrittenInMainFile(
               Sources.getExpansionLoc(Tokens[Entry.Body].getLocation())) &&
           llvm::none_of(Entry.Names, [&](const auto *Name) { return Matter->contains(Name); });
  };
  eraseUnused(Outline, Tokens, [&](const OutlineEntry &Entry) {
    return !touchesProject(Tokens, Entry) || IsIdleHelper(Entry);
  });
  std::vector<Token> Kept;
  Kept.reserve(Tokens.size());
  for (const OutlineEntry &Entry : Outline)
    llvm::append_range(Kept,
                       Tokens.all().take_front(Entry.Whole.End).drop_front(Entry.Whole.Begin));
  return TokenList(std::move(Kept));
}

uint64_t hashOfUsedCode(const TokenList &Tokens, const SourceManager &Sources) {
  if (llvm::none_of(llvm::seq(Tokens.size()), [&](TokenIndex I) {
        return inProject(Tokens[I]) && concernsKernels(Tokens, I);
      }))
    return 0;
  Entries Outline = projectOutline(Tokens);
  if (llvm::none_of(Outline,
                    [&](const OutlineEntry &Each) { return mayLaunchFromDevice(Tokens, Each); }))
    eraseUnused(Outline, Tokens, [&](const OutlineEntry &Each) {
      return isDeviceCode(Tokens, Each, "__device__") &&
             !mentions(Tokens, headOf(Each), "__global__");
    });
  return hashOf(Tokens, Outline, Sources);
}

uint64_t hashOfHostCode(const TokenList &Tokens, const SourceManager &Sources) {
  Entries Outline = projectOutline(Tokens);
  auto Matter = namesThatMatter(Tokens, Outline);
  // The host may use a `constexpr` device function in a constant.
  llvm::erase_if(Outline, [&](const OutlineEntry &Each) {
    return isDeviceCode(Tokens, Each, "__global__") ||
           (isDeviceCode(Tokens, Each, "__device__") &&
            !hasKeyword(Tokens, headOf(Each), kw_constexpr));
  });
  eraseUnused(Outline, Tokens, [&](const OutlineEntry &Each) {
    return isDeviceCode(Tokens, Each, "__device__") ||
           (Matter &&
            llvm::none_of(Each.Names, [&](const auto *Name) { return Matter->contains(Name); }));
  });
  return hashOf(Tokens, Outline, Sources);
}

} // namespace launchlint
