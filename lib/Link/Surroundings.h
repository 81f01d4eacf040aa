#pragma once

#include "IR/Module.h"
#include "Model/NameQuestion.h"

namespace launchlint {

/// How many files a job may have read, and still read one more: a test that calls its code, another
/// caller, and a definition.
constexpr size_t MostForTests = 8, MostForCallers = 32, MostForDefinitions = 64;
/// The further files that are read for a job's unlikely routes, and as many for their helpers.
constexpr size_t MoreForUnlikely = 8;

/// The rest of a file's project. A linked result depends on nothing else of it than what these
/// gave.
class Surroundings {
public:
  virtual ~Surroundings() = default;

  /// The real path of the file itself.
  virtual const std::string &ownFile() const = 0;
  virtual NameAnswer ask(const NameQuestion &Question) = 0;
  /// Absent if the file cannot be read, or `MostFiles` others have been.
  virtual std::optional<ir::NameUsage> usageIn(llvm::StringRef File, llvm::StringRef Name,
                                               size_t MostFiles) = 0;
  /// To come before `usageIn`, for a file that may call the function. If it can do so only with a
  /// switch for GPU support, the build that matters is the one with that switch.
  virtual void expectCaller(llvm::StringRef File, llvm::StringRef Name) = 0;
  virtual size_t filesRead() const = 0;
  /// For when callers were left out as too many.
  virtual void noteCut() = 0;
};

} // namespace launchlint
