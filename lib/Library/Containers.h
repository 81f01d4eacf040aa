#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// The standard containers, wrappers and smart pointers. Both give null for what they do not know.
const Value *callContainer(Machine &Run, const Call &Made);
const Value *constructContainer(Machine &Run, const Call &Made);

/// The types that a `std::pair`, `std::tuple` or `std::variant` holds.
llvm::SmallVector<const ir::Type *> elementTypesOf(const ir::Class *Class);
/// The element that `std::get<1>` or `std::get<dim3>` asks for.
std::optional<int64_t> positionAskedOf(const ir::Function *Get, const ir::Class *Container);

} // namespace launchlint
