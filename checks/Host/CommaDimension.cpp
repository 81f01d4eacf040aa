#include "Check.h"

using llvm::formatv;

namespace launchlint {
namespace {

void onLaunch(CheckContext &Context, const Launch &Call) {
  for (auto [Set, What] : {std::pair{&Call.Grid, "grid"}, {&Call.Block, "block"}}) {
    if (!Set->Comma || Set->CommaOperands > 3)
      continue;
    Draft &Made = Context.report(Level::Warning, Set->Comma,
                                 formatv("the comma operator keeps only the last of these {0} "
                                         "values, so the {1} has one dimension",
                                         Set->CommaOperands, What));
    Made.Kernel = Call.KernelName;
    Made.advise("write 'dim3' before the parentheses");
    if (Set->Comma.File != Call.Where.File || Set->Comma.Line != Call.Where.Line)
      Made.note(Call.Where, "launched here");
    if (Set->CommaIsEditable)
      Made.Fix = {{{Set->Comma.File, Set->Comma.Line, Set->Comma.Column}, "dim3"}};
  }
}

} // namespace

const Check check::CommaDimension{.OnLaunch = onLaunch};

} // namespace launchlint
