#pragma once

#include <cstdint>

/// What bounds the work on one file. docs/parsing.md lists these for users.
namespace launchlint::parse_limits {

constexpr uint64_t Inclusions = 100'000;
/// Tokens read and macros expanded on the way from one token of output to the next.
constexpr uint64_t ExpansionSteps = 3'000'000;
/// Tokens that reach the parser.
constexpr uint64_t Tokens = 6'000'000;
constexpr unsigned BracketDepth = 256;
/// Operators of which each takes the result of the one before.
constexpr unsigned ChainedOperators = 5'000;
/// Half of the usual stack, which leaves the rest to whatever walks the tree.
constexpr uint64_t ParserStackBytes = 4 << 20;
constexpr uint64_t Instantiations = 250'000;
/// Files and folders looked at in the search for a project's own headers.
constexpr uint64_t ProjectEntries = 500'000;

} // namespace launchlint::parse_limits
