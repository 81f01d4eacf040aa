#pragma once

#include "Arch/Arch.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <variant>

namespace launchlint {

/// One key of an architecture's entry in arch-db.
struct ArchField {
  llvm::StringRef Key;
  std::variant<int64_t Arch::*, std::optional<int64_t> Arch::*, std::array<int64_t, 3> Arch::*,
               std::vector<int64_t> Arch::*, std::string Arch::*, std::vector<std::string> Arch::*>
      Member;
  /// The range of its numbers. A plain number whose least is 1 is required.
  int64_t Least = 0, Most = 0;
  /// What one unit in the file is in the member.
  int64_t Scale = 1;

  /// Sets the member from the value of an `Outline`.
  llvm::Error read(llvm::StringRef Value, Arch &Into) const;
  bool isMissingIn(const Arch &Limits) const;
};

llvm::ArrayRef<ArchField> archFields();

llvm::Expected<int64_t> parseCount(llvm::StringRef Text, int64_t Least, int64_t Most);

/// The items of an `Outline`'s list.
std::vector<std::string> listItems(llvm::StringRef Value);

} // namespace launchlint
