#include "Frontend/Preprocess/Rewrite.h"
#include "llvm/ADT/Hashing.h"
#include <map>

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

struct Declaration {
  bool IsHost = false, IsDevice = false;
  /// Equal for declarations that C++ would take for the same function.
  llvm::hash_code Signature = 0;
};

bool isDeclaredName(const TokenList &Tokens, TokenIndex I) {
  return Tokens.is(I, identifier) && inProject(Tokens[I]) && Tokens.opensParentheses(I + 1) &&
         !Tokens.is(Tokens.parent(I), l_paren, l_square) && Tokens.regionAt(I) != Region::Code &&
         !isDialectKeyword(Tokens.name(I));
}

llvm::hash_code hashOfScope(const TokenList &Tokens, TokenIndex I) {
  llvm::hash_code Hash = 0;
  // A namespace can be opened again, so its name counts and not its place.
  for (TokenIndex Brace = Tokens.parent(I); Brace != NoToken; Brace = Tokens.parent(Brace))
    Hash = Tokens.regionIn(Brace) == Region::Class
               ? llvm::hash_combine(Hash, Brace)
               : llvm::hash_combine(Hash, Tokens.name(Brace - 1));
  return Hash;
}

Declaration readDeclaration(const TokenList &Tokens, TokenIndex Name) {
  TokenIndex Begin = Name;
  while (!Tokens.is(Begin - 1, eof, semi, l_brace, r_brace, colon) && inProject(Tokens[Begin - 1]))
    --Begin;
  Declaration Result{.Signature = hashOfScope(Tokens, Name)};
  for (TokenIndex I = Begin; I < Tokens.after(Name + 1); ++I) {
    Result.IsHost |= Tokens.name(I) == "__host__";
    Result.IsDevice |= Tokens.name(I) == "__device__";
    bool IsParameterName = I > Name && Tokens.is(I, identifier) &&
                           Tokens.is(I + 1, comma, r_paren) &&
                           !Tokens.is(I - 1, comma, l_paren, coloncolon, kw_const);
    if (!IsParameterName && !isDialectKeyword(Tokens.name(I)) &&
        (I > Name || !isSpecifierKeyword(Tokens[I].getKind())))
      Result.Signature = llvm::hash_combine(Result.Signature, Tokens[I].getKind(), Tokens.name(I),
                                            Tokens[I].isLiteral() ? I : 0);
  }
  return Result;
}

} // namespace

void separateOverloads(TokenList &Tokens, bool IsDevicePass, IdentifierTable &Identifiers) {
  struct Sides {
    llvm::SmallVector<TokenIndex, 1> Host, Device;
    int Bodies = 0;
  };
  std::map<size_t, Sides> Functions;
  for (TokenIndex I = 0; I < Tokens.size(); ++I) {
    if (!isDeclaredName(Tokens, I))
      continue;
    Declaration Read = readDeclaration(Tokens, I);
    if (Read.IsHost && Read.IsDevice)
      continue;
    Sides &Function = Functions[Read.Signature];
    (Read.IsDevice ? Function.Device : Function.Host).push_back(I);
    Function.Bodies += !Tokens.is(Tokens.after(I + 1), semi);
    I = Tokens.partner(I + 1);
  }
  for (const Sides &Function : llvm::make_second_range(Functions))
    if (!Function.Host.empty() && !Function.Device.empty() && Function.Bodies > 1)
      for (TokenIndex Name : IsDevicePass ? Function.Host : Function.Device)
        Tokens.edit(Name).setIdentifierInfo(
            &Identifiers.get(Tokens.name(Name).str() + (IsDevicePass ? " (host)" : " (device)")));
}

} // namespace launchlint
