#pragma once

#include "Analysis/Evaluator.h"

namespace launchlint {

/// The standard containers, wrappers and smart pointers. Both give null for what they do not know.
const Value *callContainer(Evaluator &Run, const Call &Made);
const Value *constructContainer(Evaluator &Run, const Call &Made);

/// The types that a `std::pair`, `std::tuple` or `std::variant` holds.
llvm::SmallVector<clang::QualType> elementTypesOf(const clang::CXXRecordDecl *Class);
/// The element that `std::get<1>` or `std::get<dim3>` asks for.
std::optional<int64_t> positionAskedOf(const clang::FunctionDecl *Get,
                                       const clang::CXXRecordDecl *Container);

} // namespace launchlint
