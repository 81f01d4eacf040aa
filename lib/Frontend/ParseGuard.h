#pragma once

#include <cstdint>

namespace clang {
class Sema;
class Token;
} // namespace clang

namespace launchlint {

class Problems;

/// Ends a parse that would otherwise overflow the stack or never finish.
class ParseGuard {
public:
  /// To be made in the frame that runs the parser.
  ParseGuard(clang::Sema &S, Problems &Log);

  /// Sees each token that the parser reads. After a fatal problem it makes that token `eof`.
  void check(clang::Token &Lexed);

private:
  Problems &Log;
  uintptr_t StackTop;
  unsigned Operators = 0;
};

} // namespace launchlint
