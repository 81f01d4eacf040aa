#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace launchlint {

enum class FlagValue : uint8_t { None, One, List };

enum class FlagMeaning : uint8_t {
  Ignored,
  /// Its value is flags for another program, which are ignored too.
  Foreign,
  /// Their values are flags for a later step, which are read.
  ForHostCompiler,
  ForPtxas,
  ForPreprocessor,
  ForFrontEnd,
  OptionsFile,
  Define,
  Undefine,
  /// Defines the flag's `Macro`, unless its last value is one that turns it off.
  Switch,
  /// Defines the flag's `Macro` in device passes.
  DeviceMacro,
  QuoteFolder,
  IncludeFolder,
  SystemFolder,
  LastFolder,
  MacrosFile,
  ForcedInclude,
  PrecompiledHeader,
  Standard,
  Language,
  /// nvcc's `-arch`, `-code` and `-gencode`.
  VirtualArch,
  RealArchs,
  GenerateCode,
  OffloadArch,
  NoOffloadArch,
  Wave64,
  Wave32,
  DefaultBound,
  MaxRegisters,
  Toolkit,
  HostCompiler,
  Output,
};

struct Flag {
  /// With their dashes. Either may be empty.
  llvm::StringRef Long, Short;
  FlagValue Value = FlagValue::One;
  FlagMeaning Meaning = FlagMeaning::Ignored;
  llvm::StringRef Macro = {};
};

/// Every flag in `nvcc --help` that takes a value, or defines a macro for sources to test.
llvm::ArrayRef<Flag> nvccFlags();
/// What hipcc, clang and gcc add to those, and nvcc's undocumented flags.
llvm::ArrayRef<Flag> otherFlags();
/// By either name, in either table; null if it is in neither.
const Flag *findFlag(llvm::StringRef Name);

} // namespace launchlint
