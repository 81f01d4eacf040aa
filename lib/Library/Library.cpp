#include "Library/Library.h"
#include "Library/Algorithms.h"
#include "Library/Cccl.h"
#include "Library/Containers.h"
#include "Library/Cute.h"
#include "Library/Functions.h"
#include "Library/Integers.h"
#include "Library/Launches.h"
#include "Library/Maps.h"
#include "Library/Options.h"
#include "Library/Queries.h"
#include "Library/Runtime.h"
#include "Library/Tensors.h"
#include "Library/Texts.h"
#include "Library/Thrust.h"
#include "Library/Variants.h"

namespace launchlint {
namespace {

/// Gives null for a call that is none of its business.
using ModelFunction = const Value *(*)(Machine &, const Call &);

/// The first that answers a call settles it.
constexpr ModelFunction Calls[] = {
    callRuntime,          callLaunchConfig,    callStaticInteger, callThrustVector,
    callStandardFunction, callIntegerFunction, callText,          callVariant,
    callContainer,        callAlgorithm,       callQuery};
/// For the classes in `namespace std`, and for all others.
constexpr ModelFunction StandardConstructors[] = {callText, callVariant, constructContainer,
                                                  callQuery};
constexpr ModelFunction OtherConstructors[] = {callThrustVector, callLaunchConfig};

class AllModels final : public Libraries {
public:
  explicit AllModels(Machine &Run) : Run(Run), Torch(Run), Tables(Run), CommandLine(Run) {}

  const Value *call(const Call &Made) override {
    // Traits, limits and whatever else is a constant.
    if (Made.isResolved() && Made.Site->IsFolded)
      return Run.literal(Made.Site->Value, Made.Site->Type);
    return ask(Calls, Made);
  }
  const Value *construct(const Call &Made) override {
    return Made.owner()->IsStandard ? ask(StandardConstructors, Made)
                                    : ask(OtherConstructors, Made);
  }
  const Value *launch(const Call &Made) override { return callLaunchApi(Run, Made); }
  const Value *property(StringRef Class, StringRef Field) override {
    return deviceField(Run.Make, Class, Field);
  }
  bool fillsProperties(StringRef Function) const override {
    return Function.contains("GetDeviceProperties");
  }
  std::optional<Traversal> traverse(const Value *Range, const ir::Class *Class) override {
    if (std::optional<Traversal> OfSizes = Torch.traverse(Range, Class))
      return OfSizes;
    std::optional<Traversal> OfMap = Tables.traverse(Range, Class);
    return OfMap ? OfMap : traverseInput(Run, Range, Class);
  }
  const Value *variable(StringRef Name) override {
    return Name == "optarg" ? CommandLine.argument() : nullptr;
  }
  const Value *measure(const Call &Made) override { return callMeasure(Run, Made); }

private:
  const Value *ask(ArrayRef<ModelFunction> Models, const Call &Made) {
    if (const Value *Result = Run.isInKernel() ? nullptr : Torch.call(Made))
      return Result;
    if (const Value *Result = Tables.call(Made))
      return Result;
    if (const Value *Result = CommandLine.call(Made))
      return Result;
    for (ModelFunction Each : Models)
      if (const Value *Result = Each(Run, Made))
        return Result;
    return nullptr;
  }

  Machine &Run;
  /// The models that remember something from call to call.
  Tensors Torch;
  Maps Tables;
  Options CommandLine;
};

} // namespace

std::unique_ptr<Libraries> makeLibraries(Machine &Run) { return std::make_unique<AllModels>(Run); }

} // namespace launchlint
