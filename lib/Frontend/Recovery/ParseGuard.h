#pragma once

#include <cstdint>
#include <vector>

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
  /// One pair of brackets. Its tree is at most as deep as its own operators and its deepest part.
  struct Level {
    unsigned Operators = 0, Inner = 0, Deepest = 0;
  };
  unsigned measureDepth(const clang::Token &Lexed);

  Problems &Log;
  uintptr_t StackTop;
  std::vector<Level> Open;
};

} // namespace launchlint
