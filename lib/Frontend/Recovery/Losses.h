#pragma once

namespace clang {
class Token;
} // namespace clang

namespace launchlint {

class Problems;
class TokenList;
struct LostCode;
struct ParsedUnit;

/// Only a name or a jump adds anything.
void addLostToken(const clang::Token &Tok, LostCode &Into);

/// Compares the tokens with the unit's declarations, and fills in its written launches and what
/// parse errors kept out of the AST.
void recordLosses(const TokenList &Tokens, const Problems &Log, ParsedUnit &Unit);

} // namespace launchlint
