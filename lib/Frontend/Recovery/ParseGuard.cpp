#include "Frontend/Recovery/ParseGuard.h"
#include "Frontend/ParseLimits.h"
#include "Frontend/Recovery/Problems.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "clang/Sema/TemplateInstCallback.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace launchlint {
namespace {

uintptr_t stackPosition() { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)); }

/// Clang bounds the depth of instantiations, but not how widely they branch.
class InstantiationCounter : public TemplateInstantiationCallback {
public:
  explicit InstantiationCounter(Problems &Log) : Log(Log) {}

  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}
  void atTemplateEnd(const Sema &, const Sema::CodeSynthesisContext &) override {}
  void atTemplateBegin(const Sema &S, const Sema::CodeSynthesisContext &Step) override {
    if (Step.Kind != Sema::CodeSynthesisContext::TemplateInstantiation ||
        ++Count != parse_limits::Instantiations)
      return;
    Log.fail(Step.PointOfInstantiation,
             llvm::formatv("runaway template: more than {0} instantiations", Count));
    // Only a fatal error of Clang's own stops the instantiations under way.
    S.getDiagnostics().Report(Step.PointOfInstantiation,
                              diag::err_template_recursion_depth_exceeded)
        << 0;
  }

private:
  Problems &Log;
  uint64_t Count = 0;
};

} // namespace

ParseGuard::ParseGuard(Sema &S, Problems &Log) : Log(Log), StackTop(stackPosition()), Open(1) {
  S.TemplateInstCallbacks.push_back(std::make_unique<InstantiationCounter>(Log));
}

unsigned ParseGuard::measureDepth(const Token &Lexed) {
  if (Lexed.isOneOf(tok::l_paren, tok::l_square)) {
    Open.emplace_back();
  } else if (Lexed.isOneOf(tok::r_paren, tok::r_square) && Open.size() > 1) {
    unsigned Closed = Open.back().Deepest;
    Open.pop_back();
    Open.back().Inner = std::max(Open.back().Inner, Closed);
  } else if (Lexed.isOneOf(tok::comma, tok::semi, tok::l_brace, tok::r_brace)) {
    Open.back().Operators = Open.back().Inner = 0;
  } else if (Lexed.isOneOf(tok::period, tok::arrow) ||
             getBinOpPrecedence(Lexed.getKind(), true, true) != prec::Unknown) {
    ++Open.back().Operators;
  }
  Level &Last = Open.back();
  return Last.Deepest = std::max(Last.Deepest, Last.Operators + Last.Inner);
}

void ParseGuard::check(Token &Lexed) {
  if (measureDepth(Lexed) > parse_limits::ChainedOperators && !Log.Fatal)
    Log.fail(Lexed.getLocation(), llvm::formatv("an expression chains more than {0} operators",
                                                parse_limits::ChainedOperators));
  if (stackPosition() + parse_limits::ParserStackBytes < StackTop)
    Log.fail(Lexed.getLocation(), "statements, expressions or types nest too deeply to parse");
  if (Log.Fatal)
    Lexed.setKind(tok::eof);
}

} // namespace launchlint
