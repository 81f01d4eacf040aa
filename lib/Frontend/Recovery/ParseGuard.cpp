#include "Frontend/Recovery/ParseGuard.h"
#include "Frontend/ParseLimits.h"
#include "Frontend/Recovery/Problems.h"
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
    if (Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation &&
        ++Count == parse_limits::Instantiations)
      Log.fail(Step.PointOfInstantiation,
               llvm::formatv("runaway template: more than {0} instantiations", Count));
    // Only a fatal error of Clang's own stops the instantiations under way.
    if (Log.Fatal)
      S.getDiagnostics().Report(diag::fatal_too_many_errors);
  }

private:
  Problems &Log;
  uint64_t Count = 0;
};

/// Whether the deeper half of the instantiations under way are of types and constants.
bool isWithinConstant(const Sema &S) {
  ArrayRef Open = S.CodeSynthesisContexts;
  return llvm::none_of(Open.drop_front(Open.size() / 2),
                       [](const Sema::CodeSynthesisContext &Step) {
                         const auto *Function = dyn_cast_or_null<FunctionDecl>(Step.Entity);
                         return Step.Kind == Sema::CodeSynthesisContext::TemplateInstantiation &&
                                Function && !Function->isConstexpr();
                       });
}

} // namespace

ParseGuard::ParseGuard(Sema &S, Problems &Log) : Log(Log), StackTop(stackPosition()), Open(1) {
  S.TemplateInstCallbacks.push_back(std::make_unique<InstantiationCounter>(Log));
  // A recursion may end on a name that a missing header has. That costs a constant only its value,
  // but a launcher would get sizes that the program never has.
  if (!Log.MissingHeaders.empty())
    Log.IsRunawayHarmless = [&S] { return isWithinConstant(S); };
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
