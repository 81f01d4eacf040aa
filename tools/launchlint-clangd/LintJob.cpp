#include "LintJob.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace launchlint::lsp {

static constexpr unsigned TimeLimitSeconds = 120;
static constexpr std::optional<unsigned> StackBytes = 8 << 20;

[[noreturn]] static void runChild(int Pipe, const LintRequest &Request, StringRef Uri,
                                  const Capabilities &Editor) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  alarm(TimeLimitSeconds);
  // Nothing that the engine prints may end up in the conversation.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  Outbox Answer(Pipe);
  auto Send = [&](const json::Value &Message) {
    Answer.send(serialize(Message));
    Answer.drain();
  };
  thread(StackBytes, [&] { Send(diagnose(Request, Uri, Editor, Send)); }).join();
  _exit(0);
}

Expected<std::unique_ptr<LintJob>> LintJob::start(const LintRequest &Request, StringRef Uri,
                                                  const Capabilities &Editor) {
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC) != 0)
    return errorCodeToError(errnoAsErrorCode());
  pid_t Child = fork();
  if (Child == 0)
    runChild(Pipe[1], Request, Uri, Editor);
  std::error_code Failure = errnoAsErrorCode();
  close(Pipe[1]);
  auto Job = std::make_unique<LintJob>(Child, Pipe[0]);
  if (Child < 0)
    return errorCodeToError(Failure);
  return Job;
}

LintJob::~LintJob() {
  if (Child <= 0)
    return;
  kill(Child, SIGKILL);
  sys::RetryAfterSignal(-1, waitpid, Child, nullptr, 0);
}

std::optional<json::Value> LintJob::receive() {
  Answer.receive();
  std::optional<json::Value> Latest;
  while (std::optional<std::string> Message = Answer.next())
    Latest = expectedToOptional(json::parse(*Message));
  if (Answer.isOpen() || (Latest && member(*Latest, "early") != true))
    return Latest;

  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, std::exchange(Child, 0), &Status, 0);
  if (!WIFSIGNALED(Status))
    return notLinted("the analysis ended early; see the server's log");
  if (WTERMSIG(Status) == SIGALRM)
    return notLinted("the analysis took over " + Twine(TimeLimitSeconds) + " seconds");
  return notLinted(Twine("the analysis crashed (") + strsignal(WTERMSIG(Status)) + ")");
}

} // namespace launchlint::lsp
