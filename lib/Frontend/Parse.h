#pragma once

#include "Frontend/ParseOutcome.h"
#include "Frontend/ParseRequest.h"
#include "Frontend/PassVisitor.h"
#include "Model/Effort.h"
#include "llvm/Support/Error.h"

namespace launchlint {

class TreeIndex;

/// Parses the host pass, then one device pass per group of targets whose kernels or launches read
/// alike and unlike the host's. Each unit lives only while it is visited.
/// Fails only when the file cannot be linted at all: unreadable, binary, or beyond a limit.
llvm::Expected<ParseOutcome> parse(const ParseRequest &Request, TreeIndex &Tree,
                                   PassVisitor &Visitor, Effort &Spent);

} // namespace launchlint
