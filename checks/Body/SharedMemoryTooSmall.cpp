#include "Common/InsideKernel.h"

using llvm::formatv;

namespace launchlint {
namespace {

/// `Call` holds the sizes on one path, and `Blamed` is as `Claim::Sizes`.
Draft *checkAccesses(CheckContext &Context, const Launch &Call, const Kernel &Launched,
                     llvm::ArrayRef<const Term *> Blamed) {
  const Term *Bytes = Context.Solve.onTarget(Call.Shared, Context.On);
  for (const SharedAccess &Access : Launched.Body.Accesses) {
    std::optional<Overrun> Found =
        Access.ArrayBytes ? std::nullopt : findOverrun(Context, Call, Access, Bytes, Blamed);
    if (!Found)
      continue;
    std::string Message =
        Bytes->is(0)
            ? formatv("'{0}' uses dynamic shared memory, but the launch gives it 0 bytes",
                      Launched.Name)
                  .str()
            : formatv("'{0}' reaches {1} bytes into dynamic shared memory{2}, but the launch "
                      "gives it {3}",
                      Launched.Name, Found->End, Found->When, Found->Available);
    return &Context.report(Level::Warning, Call, Call.SharedWhere, Message)
                .proven(Found->Claimed, Found->Proven)
                .note(Access.Where, formatv("'{0}' is accessed here", Access.Array))
                .advise(Bytes->is(0) ? "pass its size in bytes as the third launch argument"
                                     : "the size is in bytes, and must cover every array that is "
                                       "carved from it");
  }
  return nullptr;
}

/// As in `staged ? bytes : 0`. Any other size is 0 only for an input that leaves nothing to store.
bool choosesZero(const Term *Size) {
  return llvm::any_of(subterms(Size), [](const Term *Part) {
    return Part->Operation == Op::Select && (Part->operand(1)->is(0) || Part->operand(2)->is(0));
  });
}

/// A dispatch on the block's size pins a shared size that rests on several inputs.
Draft *checkPaths(CheckContext &Context, const Launch &Call, const Kernel &Launched) {
  const auto &[X, Y, Z] = Call.Block.Dim;
  for (const Path &Way : Context.paths(Call, {Call.Shared, X, Y, Z})) {
    if (Way.ForksOnOpaque || Way.CountsLoop || !Way.Values[0]->isConstant() ||
        (Way.Values[0]->is(0) && !choosesZero(Call.Shared)))
      continue;
    Launch OnPath = Call;
    OnPath.Reached = Way.Condition;
    OnPath.Shared = Way.Values[0];
    llvm::copy(llvm::drop_begin(Way.Values), OnPath.Block.Dim.begin());
    // An arm with a kernel built for its block is written to run, whatever picks it.
    const Term *Threads = Context.terms().product(OnPath.Block.Dim);
    bool IsOwnArm = Way.Condition == Context.Solve.onTarget(Call.Reached, Context.On) &&
                    Threads->isConstant() && !X->isConstant() &&
                    llvm::is_contained(Launched.TemplateNumbers, int64_t(Threads->Value));
    if (Draft *Made = checkAccesses(Context, OnPath, Launched,
                                    llvm::ArrayRef(Call.Shared).drop_front(IsOwnArm)))
      return Made;
  }
  return nullptr;
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  const Kernel *Launched = Context.kernelOf(Call);
  if (!Launched || !Launched->Body.ExternShared)
    return;
  Draft *Made = checkAccesses(Context, Call, *Launched, Call.Shared);
  if (!Made && !Call.Shared->isConstant())
    Made = checkPaths(Context, Call, *Launched);
  if (!Made || Call.Shared->isConstant())
    return;
  Made->note(Call.SharedSetAt.Line == Call.Where.Line ? Location() : Call.SharedSetAt,
             "the size is set here");
  auto IsOfSize = [&](const Note &Each) { return Each.Where == Call.SharedSetAt; };
  // The arms of a dispatch that share one formula share its mistake.
  for (Draft &Earlier : llvm::drop_end(Context.Drafts))
    if (Earlier.Kernel == Made->Kernel && Earlier.Where != Made->Where &&
        llvm::any_of(Earlier.Notes, IsOfSize)) {
      Earlier.note(Made->Where, "the same size is too small here");
      Context.Drafts.pop_back();
      return;
    }
}

} // namespace

const Check check::SharedMemoryTooSmall{.OnLaunch = onLaunch, .ReadsLimits = false};

} // namespace launchlint
