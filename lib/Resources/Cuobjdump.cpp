#include "Resources/Cuobjdump.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace launchlint {
namespace {

/// From sm_90 on, linked code counts what the driver reserves as part of any shared memory it has.
constexpr unsigned FirstWithReserve = 90;
constexpr int64_t ReservedShared = 1024;

Expected<std::string> outputOf(StringRef Program, StringRef Option, StringRef Path) {
  SmallString<128> Saved;
  if (std::error_code Failure = sys::fs::createTemporaryFile("launchlint", "txt", Saved))
    return createStringError("no temporary file for cuobjdump's answer: " + Failure.message());
  FileRemover Remover(Saved);
  std::string Trouble;
  int Status = sys::ExecuteAndWait(Program, {Program, Option, Path}, std::nullopt,
                                   {"", Saved.str(), Saved.str()}, 0, 0, &Trouble);
  std::string Output = textOrNothing(Saved);
  if (Status == 0)
    return Output;
  if (Trouble.empty())
    Trouble = StringRef(Output).trim().take_until([](char C) { return C == '\n'; });
  return createStringError(
      Program + " failed: " + (Trouble.empty() ? "exit status " + itostr(Status) : Trouble));
}

/// The 40 of "REG:40". Absent for "STACK:UNKNOWN".
std::optional<int64_t> figure(StringRef Line, StringRef Label) {
  uint32_t Value = 0;
  if (Line.split(Label).second.take_while(isDigit).getAsInteger(10, Value))
    return std::nullopt;
  return Value;
}

ResourceUsage usageOf(StringRef Symbol, StringRef Target, StringRef Line, bool IsLinked) {
  ResourceUsage Usage{.Symbol = Symbol.str(),
                      .TargetName = Target.str(),
                      .Registers = figure(Line, "REG:").value_or(0),
                      .IsLinked = IsLinked};
  // Until the link, the stack is given as 0 and callees' shared memory is left out.
  if (!IsLinked)
    return Usage;
  Usage.StaticShared = figure(Line, "SHARED:");
  if (figure(Target, "sm_") >= FirstWithReserve && Usage.StaticShared >= ReservedShared)
    *Usage.StaticShared -= ReservedShared;
  if (std::optional<int64_t> Stack = figure(Line, "STACK:"))
    Usage.LocalBytes = *Stack + figure(Line, "LOCAL:").value_or(0);
  return Usage;
}

} // namespace

std::string findCuobjdump(StringRef Toolkit) {
  auto Variable = [](StringRef Name) { return sys::Process::GetEnv(Name).value_or(""); };
  std::vector<std::string> Folders;
  for (const std::string &Root : {Toolkit.str(), Variable("LAUNCHLINT_CUDA_PATH"),
                                  Variable("CUDA_HOME"), Variable("CUDA_PATH")})
    Folders.push_back(joinPath(Root, "bin"));
  std::string OnPath = Variable("PATH");
  for (StringRef Folder : split(OnPath, sys::EnvPathSeparator)) {
    Folders.emplace_back(Folder);
    if (std::string Nvcc = joinPath(Folder, "nvcc"); path::is_absolute(Nvcc))
      Folders.emplace_back(path::parent_path(realPath(Nvcc)));
  }
  append_values(Folders, "/usr/local/cuda/bin", "/opt/cuda/bin");
  // A relative folder would let the project that is linted supply the program.
  for (StringRef Folder :
       make_filter_range(Folders, [](StringRef F) { return F.starts_with("/"); }))
    if (std::string Program = joinPath(Folder, "cuobjdump"); sys::fs::can_execute(Program))
      return Program;
  return "";
}

Expected<std::vector<ResourceUsage>> askCuobjdump(StringRef Program, StringRef Path,
                                                  bool IsLinked) {
  std::string Output, Images;
  if (Error Failure = outputOf(Program, "--dump-resource-usage", Path).moveInto(Output))
    return Failure;
  StringRef Target, Symbol;
  // A lone cubin comes without a heading, and is listed as NAME.sm_90.cubin.
  if (!StringRef(Output).contains("\narch = ")) {
    if (Error Failure = outputOf(Program, "--list-elf", Path).moveInto(Images))
      return Failure;
    Target = path::extension(path::stem(StringRef(Images).trim())).substr(1);
  }

  std::vector<ResourceUsage> Kernels;
  for (StringRef Line : split(Output, '\n')) {
    Line = Line.trim();
    if (Line.consume_front("arch = "))
      Target = Line;
    else if (Line.consume_front("Function "))
      Symbol = Line.rtrim(':');
    // Device functions are listed too, with no registers.
    else if (figure(Line, "REG:") > 0 && Target.starts_with("sm_"))
      Kernels.push_back(usageOf(Symbol, Target, Line, IsLinked));
  }
  return Kernels;
}

} // namespace launchlint
