#include "Kernel/GemmStages.h"
#include "Interpret/Interpreter.h"
#include "models/launchers.h"
#include "llvm/ADT/StringExtras.h"

namespace launchlint {
namespace {

/// The members of an operator that hold its stages, their memory and its epilogue's.
struct Members {
  llvm::StringLiteral Stages, Staged, Epilogue;
};
constexpr Members Generations[] = {
    {"Mma.kStages", "Mma.SharedStorage", "Epilogue.SharedStorage"},
    {"CollectiveMainloop.DispatchPolicy.Stages", "CollectiveMainloop.TensorStorage",
     "CollectiveEpilogue.TensorStorage"},
    {"CollectiveMainloop.DispatchPolicy.Stages", "CollectiveMainloop.SharedStorage",
     "CollectiveEpilogue.SharedStorage"}};

const ir::Entity *memberAt(Interpreter &Run, const ir::Entity *Found, StringRef Path) {
  for (StringRef Name : llvm::split(Path, '.')) {
    const auto *Scope = dyn_cast_or_null<ir::Type>(Found);
    if (!Scope)
      return nullptr;
    Found = Run.Generic.lookUpMember(Run.Generic.resolve(Scope, nullptr), Name).first;
  }
  return Found;
}

/// Without the padding at its end.
std::optional<int64_t> bytesOfFields(const ir::Class *Class) {
  int64_t Bytes = 0;
  for (const ir::Field *Field : *Class->Fields) {
    std::optional<int64_t> Offset = *Field->Offset, Size = *Field->Type->Size;
    if (!Offset || !Size)
      return std::nullopt;
    Bytes = std::max(Bytes, *Offset + *Size);
  }
  return Bytes ? std::optional(Bytes) : std::nullopt;
}

} // namespace

std::optional<StagedMemory> stagedMemoryOf(const Program &Code, const ir::Function *Kernel) {
  if (!models::FollowedNamespaces.matches(Kernel->Library) || Kernel->Binds->Arguments.size() != 1)
    return std::nullopt;
  const ir::Type *Operator = Kernel->Binds->Arguments.front().Type;
  Interpreter Run(Code);
  auto BytesOf = [&](StringRef Path) -> std::optional<int64_t> {
    const ir::Entity *Found = memberAt(Run, Operator, Path);
    if (const auto *Class = dyn_cast_or_null<ir::Class>(Found))
      return bytesOfFields(Class);
    const auto *Alias = dyn_cast_or_null<ir::Type>(Found);
    return Alias ? *Alias->Size : std::nullopt;
  };
  for (const Members &Each : Generations) {
    const auto *Count = dyn_cast_or_null<ir::Variable>(memberAt(Run, Operator, Each.Stages));
    std::optional<int64_t> Bytes = Count ? BytesOf(Each.Staged) : std::nullopt;
    if (!Bytes)
      continue;
    const Term *Stages = Run.Make.term(Run.load(Run.Names.evaluateName(Count, nullptr)), IntType);
    if (Stages->isConstant() && Stages->Value > 1)
      return StagedMemory{int64_t(Stages->Value), *Bytes / int64_t(Stages->Value),
                          BytesOf(Each.Epilogue).value_or(0)};
  }
  return std::nullopt;
}

} // namespace launchlint
