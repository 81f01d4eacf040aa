// Runs clangd with the arguments that were given, and adds launchlint's findings to what it says.

#include "Server.h"
#include "Proxy.h"
#include "StandIn.h"
#include "Support/Paths.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"
#include <csignal>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace launchlint::lsp {

static constexpr int CannotStart = 2;
static constexpr StringLiteral NoClangd = "--no-clangd";

static int fail(const Twine &Message) {
  WithColor::error(errs(), ServerName) << Message << '\n';
  return CannotStart;
}

/// The clangd that goes with the Clang we were built on knows the most of CUDA. Empty if none
/// is installed.
static Expected<std::string> findClangd() {
  std::string Chosen = sys::Process::GetEnv("LAUNCHLINT_CLANGD").value_or("");
  std::string Launcher = joinPath(sys::path::parent_path(realPath("/proc/self/exe")), ServerName);
  SmallVector<StringRef> Names{"clangd-22", LLVM_TOOLS_DIR "/clangd", "clangd"};
  if (!Chosen.empty())
    Names = {Chosen};
  for (StringRef Name : Names) {
    ErrorOr<std::string> Path = sys::findProgramByName(Name);
    // Some users put this program on PATH under clangd's name.
    if (Path && sys::fs::can_execute(*Path) && !sys::fs::equivalent(*Path, Launcher))
      return *Path;
  }
  if (Chosen.empty())
    return "";
  return createStringError("cannot find '" + Chosen +
                           "'; install clangd 22, or set LAUNCHLINT_CLANGD to its path");
}

/// Returns only if clangd cannot be run.
static int becomeClangd(std::string &Clangd, char **Argv) {
  Argv[0] = Clangd.data();
  execv(Argv[0], Argv);
  return fail("cannot run " + Clangd + ": " + sys::StrError());
}

/// Whether clangd, given this argument, prints something and exits.
static bool isOneShot(StringRef Argument) {
  StringRef Name = Argument.ltrim('-').split('=').first;
  return Argument.starts_with("-") &&
         (Name == "version" || Name == "check" || Name == "h" || Name.starts_with("help"));
}

static std::string compileCommandsFolder(ArrayRef<char *> Arguments) {
  for (auto [Index, Argument] : enumerate(Arguments)) {
    auto [Name, Value] = StringRef(Argument).ltrim('-').split('=');
    if (Name == "compile-commands-dir")
      return Value.empty() && Index + 1 < Arguments.size() ? Arguments[Index + 1] : Value.str();
  }
  return "";
}

static int describeWithoutClangd() {
  outs() << ServerName << " " LAUNCHLINT_VERSION ", without clangd\n"
         << "A language server on standard input and output. Unless it is given " << NoClangd
         << ",\nit runs clangd where that is installed, and passes its arguments on.\n";
  return 0;
}

int serve(int Argc, char **Argv) {
  ArrayRef<char *> Arguments(Argv + 1, Argv + Argc);
  Expected<std::string> Clangd = is_contained(Arguments, NoClangd) ? "" : findClangd();
  if (!Clangd)
    return fail(toString(Clangd.takeError()));
  if (any_of(Arguments, isOneShot))
    return Clangd->empty() ? describeWithoutClangd() : becomeClangd(*Clangd, Argv);

  int Input[2], Output[2];
  pid_t Child = pipe2(Input, O_CLOEXEC) || pipe2(Output, O_CLOEXEC) ? -1 : fork();
  if (Child < 0)
    return fail("cannot start a process: " + sys::StrError());
  if (Child == 0) {
    dup2(Input[0], STDIN_FILENO);
    dup2(Output[1], STDOUT_FILENO);
    // While the child holds the other ends, it cannot tell that the proxy has gone.
    close(Input[1]);
    close(Output[0]);
    _exit(Clangd->empty() ? standInForClangd() : becomeClangd(*Clangd, Argv));
  }
  close(Input[0]);
  close(Output[1]);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  Proxy(Output[0], Input[1], compileCommandsFolder(Arguments), !Clangd->empty()).run();

  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0);
  return WIFSIGNALED(Status) ? 128 + WTERMSIG(Status) : WEXITSTATUS(Status);
}

} // namespace launchlint::lsp
