#pragma once

#include "IR/Module.h"
#include "llvm/Support/Error.h"

// A module as text, for people and tests, and as bytes, for the cache. Both hold the same: the
// parts that have been read so far. docs/ir.md shows the text.

namespace launchlint::ir {

std::string print(const Module &Pass);
std::string encode(const Module &Pass);

/// These verify what they read.
llvm::Expected<std::unique_ptr<Module>> parse(llvm::StringRef Text);
llvm::Expected<std::unique_ptr<Module>> decode(llvm::StringRef Bytes);
/// Decodes each lazy part when it is first read, so the bytes must outlive the module. A part that
/// turns out to be damaged counts as lacking.
llvm::Expected<std::unique_ptr<Module>> decodeOnDemand(llvm::StringRef Bytes);

/// Fails if an instruction lacks an operand or refers to the wrong kind of entity, or if an entity
/// lacks a part that its kind has.
llvm::Error verify(const Node &Instruction);
llvm::Error verify(const Entity &Referred);

} // namespace launchlint::ir
