#pragma once

namespace launchlint {

class Problems;
class TokenList;
struct ParsedUnit;

/// Compares the tokens with the unit's declarations, and fills in its written launches and what
/// parse errors kept out of the AST.
void recordLosses(const TokenList &Tokens, const Problems &Log, ParsedUnit &Unit);

} // namespace launchlint
