#pragma once

#include <cstdint>

/// What bounds the work on one file. docs/parsing.md lists these for users.
namespace launchlint::limits {

constexpr uint64_t FileBytes = 64 << 20;
/// Tokens that the preprocessor handles, those of intermediate macro expansions included.
constexpr uint64_t PreprocessedTokens = 40'000'000;
/// Tokens that reach the parser.
constexpr uint64_t ParsedTokens = 10'000'000;
constexpr uint64_t Inclusions = 100'000;
constexpr unsigned BracketDepth = 256;
constexpr unsigned MacroDepth = 512;
constexpr uint64_t TemplateSteps = 3'000'000;
/// Files and folders looked at in the search for a project's own headers.
constexpr uint64_t ProjectEntries = 500'000;

} // namespace launchlint::limits
