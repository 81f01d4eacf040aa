#pragma once

#include "Library/LibraryModel.h"

namespace launchlint {

/// C strings, `std::string` and `std::string_view`, and the numbers that are read from them.
const Value *callText(Machine &Run, const Call &Made);

/// `std::string` or `std::string_view`.
bool isString(const ir::Class *Class);
/// The text that a string or a pointer to characters has now, and the number that stands for it.
/// Both give null for another type, or if the text is not followed.
const Value *textIn(Machine &Run, const Value *Given, const ir::Type *Type);
const Term *identityOfText(Machine &Run, const Value *Given, const ir::Type *Type);

} // namespace launchlint
