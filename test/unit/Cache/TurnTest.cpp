#include "Support/Turn.h"
#include "llvm/Support/FileSystem.h"
#include "gtest/gtest.h"
#include <array>
#include <csignal>
#include <fstream>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace launchlint;
namespace fs = llvm::sys::fs;

namespace {

class TurnTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(fs::createUniqueDirectory("turn", Folder));
    Entry = (Folder + "/entry").str();
  }
  void TearDown() override {
    waitpid(Other, nullptr, 0);
    EXPECT_FALSE(fs::remove_directories(Folder));
  }

  /// Returns once another process has the turn, in which it runs `Work`.
  void whileOtherHasTurn(llvm::function_ref<void()> Work) {
    std::array<int, 2> Pipe{};
    ASSERT_EQ(pipe(Pipe.data()), 0);
    Other = fork();
    if (Other == 0) {
      {
        Turn Its(Entry);
        close(Pipe[1]);
        Work();
      }
      _exit(0);
    }
    close(Pipe[1]);
    char Nothing = 0;
    EXPECT_EQ(read(Pipe[0], &Nothing, 1), 0);
    close(Pipe[0]);
  }

  llvm::SmallString<128> Folder;
  std::string Entry;
  pid_t Other = -1;
};

TEST_F(TurnTest, WaitsForTheEntryThatAnotherProcessMakes) {
  whileOtherHasTurn([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    std::ofstream(Entry) << "made";
  });
  Turn Mine(Entry);
  EXPECT_TRUE(fs::exists(Entry));
}

TEST_F(TurnTest, TakesOverFromAProcessThatWasKilled) {
  whileOtherHasTurn([] { pause(); });
  kill(Other, SIGKILL);
  waitpid(Other, nullptr, 0);
  EXPECT_TRUE(fs::exists(Entry + ".lock"));
  {
    Turn Mine(Entry);
  }
  EXPECT_FALSE(fs::exists(Entry + ".lock"));
}

} // namespace
