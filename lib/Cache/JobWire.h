#pragma once

#include "Cache/JobResult.h"
#include "Project/Job.h"

namespace launchlint {

/// A result as it crosses processes and lies in the cache. Only the same code reads it back. It
/// is not JSON, because paths and source text need not be UTF-8.
std::string encodeResult(const JobResult &Result);
/// Absent if the bytes are cut short or have more after them.
std::optional<JobResult> decodeResult(llvm::StringRef Bytes);
/// The same for a worker's reply; a failure if there is none.
JobResult resultOf(llvm::Expected<std::string> Reply);

/// Everything in a job that its result depends on, the contents of sources aside.
std::string encodeJob(const Job &Work);
/// The part of that which its IR depends on.
std::string encodeParse(const Job &Work);

} // namespace launchlint
