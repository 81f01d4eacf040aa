#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace launchlint::build {

struct PythonToken {
  enum Kind : uint8_t { Name, String, Operator } Is = Name;
  /// A number is a name. A string has no quotes, and the fields of an f-string are `${name}`.
  std::string Text;
  unsigned Line = 0;

  /// Whether it is this keyword, name or operator.
  bool operator==(llvm::StringRef Code) const { return Is != String && Text == Code; }
};
using PythonTokens = llvm::ArrayRef<PythonToken>;

struct PythonStatement {
  size_t Indent = 0;
  std::vector<PythonToken> Tokens;
};

std::vector<PythonStatement> pythonStatements(llvm::StringRef Text);

/// The parts between the separators that lie outside all brackets.
std::vector<PythonTokens> splitAt(PythonTokens Tokens, llvm::StringRef Separator);
/// Removes the bracketed group that `Tokens` starts with, and returns what is inside.
PythonTokens takeGroup(PythonTokens &Tokens);
/// Roughly as they were written.
std::string spelling(PythonTokens Tokens);

} // namespace launchlint::build
