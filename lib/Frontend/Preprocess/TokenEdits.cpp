#include "Frontend/Preprocess/TokenEdits.h"

namespace launchlint {

void TokenEdits::applyTo(TokenList &Tokens, clang::IdentifierTable &Identifiers) const {
  if (Edits.empty())
    return;
  TokenWriter Out(Identifiers, Tokens.size());
  TokenIndex Next = 0, Replaced = 0;
  auto CopyUpTo = [&](TokenIndex End) {
    for (; Next < End; ++Next)
      Out.copy(Tokens[Next]);
  };
  for (const auto &[Begin, Each] : Edits) {
    if (Begin < Next && Begin != Replaced)
      continue;
    CopyUpTo(Begin);
    if (!Each.Text.empty())
      Out.write(Each.Text, Tokens[Each.At]);
    Replaced = Begin;
    Next = std::max(Next, Each.End);
  }
  CopyUpTo(Tokens.size());
  Tokens = Out.finish();
}

} // namespace launchlint
