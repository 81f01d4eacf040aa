#include "Driver/WorkerPool.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <cstring>
#include <malloc.h>
#include <poll.h>
#include <set>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace std::chrono_literals;

namespace launchlint {
namespace {

using Clock = std::chrono::steady_clock;

/// Only the pages that are touched take memory.
constexpr unsigned StackBytes = 256 << 20;
/// A worker that keeps this much after a task is replaced, so that memory does not grow with the
/// number of tasks.
constexpr uint64_t RetireAboveBytes = 300 << 20;
constexpr std::chrono::milliseconds Tick = 250ms;
constexpr int StopSignals[] = {SIGINT, SIGTERM, SIGHUP};

/// Sent in place of a reply's size.
constexpr size_t Renewal = SIZE_MAX;

volatile std::sig_atomic_t StoppedBy = 0;
/// In a worker, its socket.
int ToPool = -1;

/// Notes the signals that end a run, so that the caller can tidy up first.
class StopHandlers {
public:
  StopHandlers() {
    StoppedBy = 0;
    for (auto [Signal, Old] : zip(StopSignals, Previous)) {
      Old = std::signal(Signal, [](int Received) { StoppedBy = Received; });
      if (Old == SIG_IGN)
        std::signal(Signal, SIG_IGN);
    }
  }
  ~StopHandlers() {
    for (auto [Signal, Old] : zip(StopSignals, Previous))
      std::signal(Signal, Old);
  }

private:
  void (*Previous[std::size(StopSignals)])(int) = {};
};

bool sendAll(int Socket, const void *Data, size_t Size) {
  for (const char *Next = static_cast<const char *>(Data), *End = Next + Size; Next != End;) {
    ssize_t Sent = sys::RetryAfterSignal(-1, send, Socket, Next, End - Next, MSG_NOSIGNAL);
    if (Sent < 0)
      return false;
    Next += Sent;
  }
  return true;
}

bool receiveAll(int Socket, void *Data, size_t Size) {
  for (char *Next = static_cast<char *>(Data), *End = Next + Size; Next != End;) {
    ssize_t Received = sys::RetryAfterSignal(-1, recv, Socket, Next, End - Next, 0);
    if (Received <= 0)
      return false;
    Next += Received;
  }
  return true;
}

bool sendText(int Socket, StringRef Text) {
  size_t Size = Text.size();
  return sendAll(Socket, &Size, sizeof Size) && sendAll(Socket, Text.data(), Size);
}

/// A worker allocates and frees tens of megabytes for each task. Asking the kernel for them page by
/// page would take a tenth of its time.
void keepHeap() {
  constexpr int Reserve = 512 << 20, LargestFromHeap = 32 << 20;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, LargestFromHeap);
  mallopt(M_TRIM_THRESHOLD, Reserve);
  mallopt(M_TOP_PAD, Reserve / 8);
  auto *Start = static_cast<char *>(sbrk(0));
  Start += offsetToAlignedAddr(Start, Align(sys::Process::getPageSizeEstimate()));
  std::array<std::unique_ptr<char[]>, 8> Blocks;
  for (auto &Block : Blocks)
    Block = std::make_unique_for_overwrite<char[]>(LargestFromHeap / 2);
  if (auto *End = static_cast<char *>(sbrk(0)); End > Start)
    madvise(Start, End - Start, MADV_HUGEPAGE);
  asm volatile("" : : "r"(Blocks.data()) : "memory");
}

/// What a process has allocated: mapped files do not count.
uint64_t privateBytesOf(pid_t Process) {
  auto File = MemoryBuffer::getFileAsStream("/proc/" + Twine(Process) + "/statm");
  if (!File)
    return 0;
  SmallVector<StringRef> Pages;
  (*File)->getBuffer().split(Pages, ' ');
  uint64_t Resident = 0, Shared = 0;
  if (Pages.size() < 3 || Pages[1].getAsInteger(10, Resident) || Pages[2].getAsInteger(10, Shared))
    return 0;
  return (Resident - Shared) * sys::Process::getPageSizeEstimate();
}

struct Worker {
  pid_t Process = 0;
  int Socket = -1;
  size_t Task = 0;
  Clock::duration Spent{};
  uint64_t InheritedBytes = 0;

  /// Returns its wait status.
  int stop() {
    kill(Process, SIGKILL);
    return awaitEnd();
  }

  /// An idle one waits for its own workers first, so that their time counts as the run's.
  void retire() {
    if (!Process)
      return;
    shutdown(Socket, SHUT_WR);
    awaitEnd();
  }

  int awaitEnd() {
    int Status = 0;
    sys::RetryAfterSignal(-1, waitpid, Process, &Status, 0);
    close(Socket);
    *this = {};
    return Status;
  }
};

/// The places where this process's pools keep a worker between runs.
std::set<Worker *> Kept;

[[noreturn]] void serve(int Socket, function_ref<std::string(StringRef)> Answer) {
  // A worker's own worker has its heap already.
  if (std::exchange(ToPool, Socket) < 0)
    keepHeap();
  Kept.clear();
  llvm::thread(std::optional(StackBytes), [&] {
    for (size_t Size = 0; receiveAll(Socket, &Size, sizeof Size);)
      if (std::string Request(Size, '\0');
          !receiveAll(Socket, Request.data(), Size) || !sendText(Socket, Answer(Request)))
        break;
    for (Worker *Each : Kept)
      Each->retire();
  }).join();
  _exit(0);
}

class Pool {
public:
  /// If it `KeepsOne`, a worker outlives each `run` and serves the next.
  Pool(const WorkerLimits &Limits, function_ref<std::string(StringRef)> Answer, bool KeepsOne)
      : Limits(Limits), Answer(Answer), KeepsOne(KeepsOne) {
    Kept.insert(&Resting);
  }
  Pool(const Pool &) = delete;
  ~Pool() {
    Resting.retire();
    Kept.erase(&Resting);
  }

  void run(size_t Tasks, function_ref<std::string(size_t)> Asks,
           function_ref<void(size_t, Expected<std::string>)> Gets);

private:
  std::error_code start(Worker &New);
  void assign(Worker &Idle);
  void collect(Worker &Ready);
  void enforceLimits(Worker &Busy);
  void fail(Worker &Lost, const Twine &Cause);
  bool isBusy() const {
    return any_of(Workers, [](const Worker &Next) { return Next.Process; });
  }

  const WorkerLimits &Limits;
  function_ref<std::string(StringRef)> Answer;
  bool KeepsOne;
  Worker Resting;

  size_t Count = 0, NextTask = 0;
  function_ref<std::string(size_t)> RequestOf;
  function_ref<void(size_t, Expected<std::string>)> Done;
  /// Each is either at work or has no process.
  std::vector<Worker> Workers;
  std::optional<StopHandlers> Handlers;
};

std::error_code Pool::start(Worker &New) {
  int Sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, Sockets) != 0)
    return errnoAsErrorCode();
  pid_t Parent = getpid(), Child = fork();
  if (Child == 0) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() != Parent)
      _exit(0);
    Handlers.reset();
    sys::Process::PreventCoreFiles();
    close(Sockets[0]);
    serve(Sockets[1], Answer);
  }
  std::error_code Failure = Child < 0 ? errnoAsErrorCode() : std::error_code();
  close(Sockets[1]);
  if (Failure)
    close(Sockets[0]);
  else
    New = {.Process = Child, .Socket = Sockets[0], .InheritedBytes = privateBytesOf(getpid())};
  return Failure;
}

void Pool::assign(Worker &Idle) {
  if (Idle.Process && ((NextTask == Count && !KeepsOne) ||
                       privateBytesOf(Idle.Process) > Idle.InheritedBytes + RetireAboveBytes))
    Idle.retire();
  if (NextTask == Count ? Idle.Process : Resting.Process)
    std::swap(Idle, Resting);
  if (NextTask == Count)
    return;
  if (std::error_code Failure = Idle.Process ? std::error_code() : start(Idle)) {
    // With fewer processes the run only takes longer.
    if (!isBusy())
      Done(NextTask++, createStringError("cannot start a process: " + Failure.message()));
    return;
  }
  Idle.Task = NextTask++;
  Idle.Spent = {};
  // A worker that has died shows when it is polled.
  sendText(Idle.Socket, RequestOf(Idle.Task));
}

void Pool::fail(Worker &Lost, const Twine &Cause) {
  size_t Task = Lost.Task;
  Lost.stop();
  Done(Task, createStringError(Cause));
}

void Pool::collect(Worker &Ready) {
  size_t Task = Ready.Task, Size = 0;
  if (receiveAll(Ready.Socket, &Size, sizeof Size)) {
    if (Size == Renewal) {
      Ready.Spent = {};
      return;
    }
    if (std::string Reply(Size, '\0'); receiveAll(Ready.Socket, Reply.data(), Size)) {
      assign(Ready);
      return Done(Task, std::move(Reply));
    }
  }
  int Status = Ready.stop();
  std::string Cause = WIFSIGNALED(Status) ? strsignal(WTERMSIG(Status))
                                          : "exit status " + std::to_string(WEXITSTATUS(Status));
  if (!StoppedBy)
    Done(Task, createStringError("the analysis crashed (" + Cause + ")"));
}

void Pool::enforceLimits(Worker &Busy) {
  if (Limits.Time != 0s && Busy.Spent > Limits.Time)
    fail(Busy, "the analysis took more than " + Twine(Limits.Time.count()) +
                   " s; --timeout raises the limit");
  else if (Busy.Spent > Tick && privateBytesOf(Busy.Process) > Limits.MemoryBytes)
    fail(Busy, "the analysis took more than " + Twine(Limits.MemoryBytes >> 20) + " MB of memory");
}

void Pool::run(size_t Tasks, function_ref<std::string(size_t)> Asks,
               function_ref<void(size_t, Expected<std::string>)> Gets) {
  Count = Tasks;
  NextTask = 0;
  RequestOf = Asks;
  Done = Gets;
  Workers.resize(std::min<size_t>(Count, KeepsOne ? 1 : std::max(Limits.Processes, 1U)));
  Handlers.emplace();
  for (Clock::time_point Last = Clock::now(); !StoppedBy && (NextTask < Count || isBusy());) {
    std::vector<pollfd> Events;
    for (Worker &Next : Workers) {
      if (!Next.Process)
        assign(Next);
      Events.push_back({Next.Socket, POLLIN, 0});
    }
    if (!isBusy() || poll(Events.data(), Events.size(), Tick.count()) < 0)
      continue;
    // Time during which the whole run was suspended is not held against a task.
    Clock::time_point Now = Clock::now();
    Clock::duration Passed = std::min<Clock::duration>(Now - std::exchange(Last, Now), 2 * Tick);
    for (auto [Next, Event] : zip(Workers, Events)) {
      Next.Spent += Passed;
      if (Event.revents)
        collect(Next);
      else if (Next.Process)
        enforceLimits(Next);
    }
  }
  for (Worker &Next : Workers)
    if (Next.Process)
      Next.stop();
  Handlers.reset();
}

} // namespace

void renewTimeLimit() {
  if (ToPool >= 0)
    sendAll(ToPool, &Renewal, sizeof Renewal);
}

int runInWorkers(size_t Count, const WorkerLimits &Limits, function_ref<std::string(size_t)> Run,
                 function_ref<void(size_t, Expected<std::string>)> Done) {
  auto Answer = [&](StringRef Task) { return Run(std::stoul(Task.str())); };
  Pool(Limits, Answer, /*KeepsOne=*/false)
      .run(Count, [](size_t Task) { return std::to_string(Task); }, Done);
  return StoppedBy;
}

struct Assistant::State {
  WorkerLimits Limits;
  std::function<std::string(StringRef)> Answer;
  Pool One{Limits, Answer, /*KeepsOne=*/true};
};

Assistant::Assistant(const WorkerLimits &Limits, std::function<std::string(StringRef)> Answer)
    : Self(std::make_unique<State>(Limits, std::move(Answer))) {}

Assistant::~Assistant() = default;

Expected<std::string> Assistant::ask(StringRef Request) {
  std::optional<Expected<std::string>> Reply;
  Self->One.run(
      1, [&](size_t) { return Request.str(); },
      [&](size_t, Expected<std::string> Given) { Reply.emplace(std::move(Given)); });
  if (!Reply)
    return createStringError("the run was stopped");
  return std::move(*Reply);
}

} // namespace launchlint
