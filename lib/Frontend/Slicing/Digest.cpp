#include "Frontend/Slicing/Digest.h"
#include "Frontend/Slicing/NamesThatMatter.h"
#include "models/kernels.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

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

bool isExtern(const TokenList &Tokens, TokenIndex Specifier) {
  for (TokenIndex I = Specifier; !Tokens.is(I, semi, l_brace, r_brace, eof); I = Tokens.before(I))
    if (Tokens.is(I, kw_extern))
      return true;
  return Tokens.is(Specifier + 1, kw_extern);
}

/// CUB's block primitives bring shared memory of their own.
bool namesPrimitive(StringRef Name) { return models::BlockPrimitives.matches(Name); }

Mention::Form formOf(const TokenList &Tokens, TokenIndex Name) {
  if (Tokens.is(Name - 1, coloncolon) && Tokens.name(Name - 2) == "std")
    return Mention::Form::Standard;
  return Tokens.is(Name - 1, period, arrow) ? Mention::Form::Member : Mention::Form::Plain;
}

bool isAssignedMember(const TokenList &Tokens, TokenIndex Name) {
  return Tokens.is(Name - 1, period, arrow) &&
         (Tokens.is(Name + 1, plusplus, minusminus) ||
          getBinOpPrecedence(Tokens[Name + 1].getKind(), true, true) == prec::Assignment);
}

uint64_t mix(uint64_t Hash, uint64_t Value) {
  return llvm::rotl((Hash ^ Value) * 0x9e3779b97f4a7c15, 29);
}

} // namespace

Arity Arity::ofList(const TokenList &Tokens, TokenIndex Open) {
  if (Tokens.is(Open + 1, r_paren) ||
      (Tokens.is(Open + 1, kw_void) && Tokens.is(Open + 2, r_paren)))
    return {0, 0};
  unsigned Least = 1, Most = 1;
  bool MayBeInAngles = false;
  for (TokenIndex I = Open + 1; I < Tokens.partner(Open); I = Tokens.after(I)) {
    if (Tokens.is(I, ellipsis) || Most == Any)
      return {};
    MayBeInAngles |= Tokens.is(I, less);
    Most += Tokens.is(I, comma);
    Least += Tokens.is(I, comma) && !MayBeInAngles;
  }
  return {uint8_t(Least), uint8_t(Most)};
}

void Digest::mention(const IdentifierInfo *Name, Mention How) {
  Mention &Known = Mentions.try_emplace(Name, How).first->second;
  Known = {{std::min(Known.Arguments.Least, How.Arguments.Least),
            std::max(Known.Arguments.Most, How.Arguments.Most)},
           std::max(Known.Is, How.Is),
           Known.IsAssignedMember || How.IsAssignedMember};
}

void Digest::add(const Digest &Part) {
  Hash = mix(Hash, Part.Hash);
  for (auto [Name, How] : Part.Mentions)
    mention(Name, How);
  DeclaresKernel |= Part.DeclaresKernel;
  Launches |= Part.Launches;
  HasStaticShared |= Part.HasStaticShared;
  HasExternShared |= Part.HasExternShared;
}

void Digest::add(const TokenList &Tokens, TokenIndex I, bool OnDevice, const SourceManager &Sources,
                 bool IsDeclared) {
  const Token &Tok = Tokens[I];
  if (!inProject(Tok) || Tok.is(kw_restrict))
    return;
  Hash = mix(Hash, Tok.getKind());
  // The same words in another branch of an `#if` give findings another place.
  if (Tok.is(numeric_constant))
    Hash = mix(Hash, Sources.getFileOffset(Sources.getFileLoc(Tok.getLocation())));
  if (Tok.isLiteral() && !(OnDevice && Tok.is(numeric_constant) && isOnlyPrinted(Tokens, I)))
    Hash = mix(Hash, hash_value(spellingOf(Tok)));
  if (Tok.isOneOf(less, lessless))
    Launches |= beginsLaunch(Tokens, I);
  const IdentifierInfo *Name = Tokens.identifier(I);
  if (!Name)
    return;
  Hash = mix(Hash, reinterpret_cast<uintptr_t>(Name));
  size_t Before = Mentions.size();
  std::optional<TokenIndex> Open = Tokens.argumentsAfter(I);
  mention(Name,
          {Open && Tokens.opensParentheses(*Open) ? Arity::ofList(Tokens, *Open) : Arity(),
           IsDeclared ? Mention::Form::Declared : formOf(Tokens, I), isAssignedMember(Tokens, I)});
  if (Name->isStr("__shared__"))
    (isExtern(Tokens, I) ? HasExternShared : HasStaticShared) = true;
  else if (leadsToLaunch(Tok) || (Mentions.size() > Before && concernsKernels(Tokens, I)))
    (Name->isStr("__global__") ? DeclaresKernel : Launches) = true;
  else if (Mentions.size() > Before)
    HasStaticShared |= namesPrimitive(Name->getName());
}

TokenIndex endOfInertStatement(const TokenList &Tokens, TokenIndex I) {
  TokenIndex Open = I + 1 + Tokens.is(I + 1, kw_volatile);
  if (!Tokens.is(I - 1, semi, l_brace, r_brace) || !Tokens.opensParentheses(Open) ||
      !Tokens.is(Tokens.after(Open), semi))
    return I;
  bool IsInert =
      Tokens.is(I, kw_asm)
          ? llvm::all_of(positionsIn(Tokens.inside(Open)),
                         [&](TokenIndex Part) {
                           return Tokens.is(Part, string_literal, colon, coloncolon, comma);
                         })
          : Tokens.inside(Open).empty() && Tokens.name(I).starts_with("cuda");
  return IsInert ? Tokens.after(Open) + 1 : I;
}

} // namespace launchlint
