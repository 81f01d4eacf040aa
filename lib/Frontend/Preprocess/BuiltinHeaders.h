#pragma once

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

/// The headers inside the binary, as a read-only tree of made-up paths.
namespace launchlint::builtin {

constexpr llvm::StringLiteral Root = "/<launchlint>";
/// The files of Headers/.
constexpr llvm::StringLiteral Own = "/<launchlint>/own";
/// Clang's stddef.h and its kin.
constexpr llvm::StringLiteral Resources = "/<launchlint>/clang";

/// The folders below answer to vendors' header names, as Headers/names.txt lists them.
/// Searched before the toolkit: what Clang cannot parse as C++, or only slowly.
constexpr llvm::StringLiteral Always = "/<launchlint>/always";
/// Searched before the toolkit unless shortcuts are off: large libraries that hold no launch sizes.
constexpr llvm::StringLiteral Abridged = "/<launchlint>/abridged";
/// Searched after every real folder.
constexpr llvm::StringLiteral Fallback = "/<launchlint>/fallback";
/// Tried after the project's tree, which may well be that library.
constexpr llvm::StringLiteral LastResort = "/<launchlint>/last-resort";

inline bool contains(llvm::StringRef Path) { return Path.starts_with(Root); }

std::optional<std::string> file(llvm::StringRef Path);
bool isFolder(llvm::StringRef Path);
/// Every file, but for those that answer to a pattern such as `thrust/*`.
std::vector<llvm::StringRef> paths();

/// Changes whenever a built-in header does.
uint64_t fingerprint();

} // namespace launchlint::builtin
