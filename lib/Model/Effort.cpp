#include "Model/Effort.h"
#include <ctime>
#include <numeric>

namespace launchlint {

int64_t Effort::totalTime() const { return std::reduce(Microseconds.begin(), Microseconds.end()); }

int64_t PhaseTimer::unclaimed() const {
  // By thread, since the language server lints beside its other work.
  timespec Now = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Now);
  return (Now.tv_sec * 1'000'000) + (Now.tv_nsec / 1000) - Spent.totalTime();
}

} // namespace launchlint
