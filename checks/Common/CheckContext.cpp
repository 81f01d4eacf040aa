#include "Check.h"
#include "Common/Placeholder.h"
#include "llvm/Support/InterleavedRange.h"
#include "llvm/Support/SaveAndRestore.h"

namespace launchlint {
namespace {
constexpr size_t MaxLaunchNotes = 3;
} // namespace

Draft &Draft::limit(int64_t Value) {
  Limit = std::to_string(Value);
  return *this;
}

Draft &Draft::proven(Claim Made, Proof By) {
  Claimed = std::move(Made);
  Proven = std::move(By);
  return *this;
}

Draft &Draft::note(const Location &At, const llvm::Twine &Text) {
  if (Note Made{At, withShortNames(Text.str())}; At && !llvm::is_contained(Notes, Made))
    Notes.push_back(std::move(Made));
  return *this;
}

Target CheckContext::largestProduct() const {
  Target Largest = On;
  if (!On.Multiprocessors)
    for (const Product &Each : Settings.Database->products())
      if (Each.ArchName == limits().Name)
        Largest.Multiprocessors =
            std::max(Largest.Multiprocessors.value_or(0), Each.Multiprocessors);
  return Largest;
}

double CheckContext::option(const CheckOption &Option) const {
  auto Given = Settings.Options.find({CheckName.str(), Option.Name.str()});
  return Given == Settings.Options.end() ? Option.Default : Given->second;
}

Draft &CheckContext::report(Level Severity, const Location &At, const llvm::Twine &Message) {
  Draft &Made = Drafts.emplace_back();
  Made.Check = CheckName;
  Made.Severity = Severity;
  Made.Where = At;
  Made.Message = withShortNames(Message.str());
  Made.Targets = {On.Name};
  Made.Claimed = Current;
  Made.IsPlaceholder = IsOnPlaceholder;
  return Made;
}

Draft &CheckContext::report(Level Severity, const Launch &Call, const Location &Argument,
                            const llvm::Twine &Message) {
  bool IsOnFirstLine = Argument.File == Call.Where.File && Argument.Line == Call.Where.Line;
  Draft &Made = report(Severity, IsOnFirstLine ? Argument : Call.Where, Message);
  const Kernel *Launched = kernelOf(Call);
  Made.Kernel = Launched ? Launched->BaseName : Call.KernelName;
  return Made;
}

Draft &CheckContext::report(Level Severity, const Kernel &Function, const Location &At,
                            const llvm::Twine &Message) {
  Draft &Made = report(Severity, At ? At : Function.Where, Message);
  Made.Kernel = Function.BaseName;
  if (const std::optional<Bounds> &Given = Function.Effective)
    for (const auto &Argument : {Given->MaxThreads, Given->MinBlocks, Given->MaxClusterBlocks})
      if (Argument && Argument->Where == At)
        llvm::append_range(Made.Notes, Argument->Macro);
  size_t Before = Made.Notes.size();
  if (Severity == Level::Error)
    for (const Launch &Call : Facts.Host.Launches)
      if (Made.Notes.size() < Before + MaxLaunchNotes && kernelOf(Call) == &Function)
        Made.note(Call.Where, "'" + Function.Name + "' is launched here");
  if (Made.Notes.size() == Before)
    Made.note(Function.InstantiatedAt, "'" + Function.Name + "' is instantiated here");
  return Made;
}

void CheckContext::forEachExact(
    const Launch &Call, llvm::ArrayRef<const Term *> Values,
    llvm::function_ref<void(llvm::ArrayRef<int64_t>, const Path &)> Visit) {
  if (llvm::any_of(Values, isBeyondJudging))
    return;
  for (const Path &Way : paths(Call, Values)) {
    llvm::SmallVector<int64_t, 8> Exact;
    for (const Term *Value : Way.Values)
      if (Value->isConstant() && Value->Value <= LongType.max())
        Exact.push_back(int64_t(Value->Value));
    if (Exact.size() != Values.size() || Way.ForksOnOpaque || Way.CountsLoop)
      continue;
    llvm::SaveAndRestore OnPath(Current, Claim{{Values.begin(), Values.end()}, Way.Condition});
    llvm::SaveAndRestore Marked(IsOnPlaceholder, isPlaceholder(*this, Call, Values, Way));
    Visit(Exact, Way);
  }
}

int64_t productOf(llvm::ArrayRef<int64_t> Dimensions) {
  Number Product = Number(Dimensions[0]) * Dimensions[1] * Dimensions[2];
  return int64_t(std::clamp(Product, LongType.min(), LongType.max()));
}

std::string shapeText(llvm::ArrayRef<int64_t> Dimensions) {
  return llvm::interleaved(Dimensions, " x ").str();
}

std::string dimensionName(llvm::StringRef Shape, unsigned Dimension) {
  return Shape.str() + "." + "xyz"[Dimension];
}

std::string kernelText(const CheckContext &Context, const Launch &Call) {
  const Kernel *Launched = Context.kernelOf(Call);
  const std::string &Name = Launched ? Launched->Name : Call.KernelName;
  return Name.empty() ? "the kernel" : "'" + Name + "'";
}

} // namespace launchlint
