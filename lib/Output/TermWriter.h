#pragma once

#include "Model/Term.h"
#include "llvm/ADT/StringMap.h"

namespace launchlint {

/// Writes terms as expressions in the manner of C. The text depends on their structure alone, and
/// grows in step with their number, however often they share a part.
class TermWriter {
public:
  explicit TermWriter(const TermPool &Terms) : Terms(Terms) {}

  /// `(n + 31) / 32`, or `?` for null.
  std::string write(const Term *Root);

  /// A line for each name that has been written: what a symbol is, or the part that `$1` stands
  /// for.
  llvm::ArrayRef<std::string> legend() const { return Legend; }

private:
  struct Written {
    std::string Text;
    /// It needs no parentheses as an operand.
    bool IsTight = true;
  };

  Written compose(const Term *Value);
  Written infix(const Term *Value, llvm::StringRef Operator);
  std::string constant(const Term *Value) const;
  std::string introduce(const Term *Unknown);
  const Written &part(const Term *Value);
  std::string operand(const Term *Value);

  const TermPool &Terms;
  llvm::DenseMap<const Term *, Written> Known;
  /// How many symbols have had each name.
  llvm::StringMap<unsigned> Namesakes;
  unsigned NamedParts = 0;
  std::vector<std::string> Legend;
};

} // namespace launchlint
