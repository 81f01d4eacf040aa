#include "Driver/WorkerPool.h"
#include "gtest/gtest.h"
#include <csignal>
#include <unistd.h>

using namespace launchlint;
using namespace llvm;
using Strings = std::vector<std::string>;

static Strings outcomes(size_t Count, const WorkerLimits &Limits,
                        function_ref<std::string(size_t)> Run) {
  Strings Results(Count);
  EXPECT_EQ(runInWorkers(Count, Limits, Run,
                         [&](size_t Task, Expected<std::string> Reply) {
                           Results[Task] = Reply ? *Reply : toString(Reply.takeError());
                         }),
            0);
  return Results;
}

static int descend(int Megabytes) {
  volatile char Frame[1 << 20];
  for (size_t At = sizeof Frame; At > 0; At -= 1024)
    Frame[At - 1] = 1;
  return Megabytes == 0 ? 0 : descend(Megabytes - 1) + Frame[1023];
}

TEST(WorkerPool, CarriesLargeReplies) {
  Strings Results =
      outcomes(5, {.Processes = 2}, [](size_t Task) { return std::string(Task << 20, 'x'); });
  for (size_t Task = 0; Task < Results.size(); ++Task)
    EXPECT_EQ(Results[Task].size(), Task << 20);
}

TEST(WorkerPool, ACrashCostsOneTask) {
  Strings Results = outcomes(5, {}, [](size_t Task) {
    if (Task == 0)
      std::raise(SIGKILL);
    if (Task == 1)
      _exit(3);
    // A sanitizer would report the overflow of the stack, which is meant.
    std::signal(SIGSEGV, SIG_DFL);
    return std::to_string(descend(Task == 2 ? 100000 : 64));
  });
  EXPECT_EQ(Results[0], "the analysis crashed (Killed)");
  EXPECT_EQ(Results[1], "the analysis crashed (exit status 3)");
  EXPECT_TRUE(Results[2].starts_with("the analysis crashed"));
  EXPECT_EQ(Results[3], "64");
  EXPECT_EQ(Results[4], "64");
}

TEST(WorkerPool, EndsAHang) {
  auto Run = [](size_t Task) { return Task == 0 && pause() ? "woken" : "done"; };
  EXPECT_EQ(outcomes(2, {.Time = std::chrono::seconds(2)}, Run),
            (Strings{"the analysis took more than 2 s; --timeout raises the limit", "done"}));
}

TEST(WorkerPool, EndsATaskThatTakesTooMuchMemory) {
  auto Run = [](size_t) {
    std::string Held(128 << 20, 'x');
    pause();
    return Held;
  };
  EXPECT_EQ(outcomes(1, {.MemoryBytes = 64 << 20}, Run),
            Strings{"the analysis took more than 64 MB of memory"});
}

TEST(WorkerPool, StopsOnASignal) {
  auto Run = [](size_t) { return std::to_string(kill(getppid(), SIGTERM) + pause()); };
  auto Done = [](size_t, Expected<std::string> Reply) {
    ADD_FAILURE() << toString(Reply.takeError());
  };
  EXPECT_EQ(runInWorkers(3, {}, Run, Done), SIGTERM);
}

TEST(Assistant, ServesManyRequestsAndIsReplacedAfterACrash) {
  Assistant Counter({}, [Seen = std::string()](StringRef Request) mutable {
    if (Request == "!")
      _exit(3);
    return Seen += Request;
  });
  EXPECT_EQ(cantFail(Counter.ask("a")), "a");
  EXPECT_EQ(cantFail(Counter.ask("b")), "ab");
  EXPECT_EQ(toString(Counter.ask("!").takeError()), "the analysis crashed (exit status 3)");
  EXPECT_EQ(cantFail(Counter.ask("c")), "c");
}

TEST(Assistant, EndsBeforeItsWorker) {
  std::optional<Assistant> Kept;
  Strings Processes = outcomes(1, {}, [&](size_t) {
    Kept.emplace(WorkerLimits(), [](StringRef) { return std::to_string(getpid()); });
    return cantFail(Kept->ask(""));
  });
  EXPECT_NE(kill(std::stoi(Processes[0]), 0), 0);
}
