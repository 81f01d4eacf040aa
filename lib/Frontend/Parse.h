#pragma once

#include "Frontend/ParseOutcome.h"
#include "Frontend/ParseRequest.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace launchlint {

struct ParsedUnit;

/// Parses the host pass, then one device pass per group of targets that preprocess alike and
/// unlike the host. Each unit lives only while `Visit` runs.
/// Fails only when the file cannot be linted at all: unreadable, binary, or beyond a limit.
llvm::Expected<ParseOutcome> parse(const ParseRequest &Request,
                                   llvm::function_ref<void(const ParsedUnit &)> Visit);

} // namespace launchlint
