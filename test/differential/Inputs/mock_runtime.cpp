// Runs the cases of a generated program, and prints what they launch.
//
// A query on standard input is a case's number, a target, and six lists that each begin with their
// length: the assumed lines, and the values of a, b, extra, callsSetter and the history. The case
// runs with each combination, in each world (a sample of them if lines are assumed). The answer has
// a line for each distinct launch, and ends with a full stop.

#include "mock_device.h"
#include <array>
#include <csetjmp>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <set>

namespace mock {

int computeMajor;
bool sawNegative;
const std::string texts[] = {"max", "sum", "", "other"};
const std::vector<float> vectors[] = {{}, {1}, {1, 2}};
const std::optional<int> optionals[] = {std::nullopt, 0, 1};
const std::variant<int, float> variants[] = {1, 1.0f};
const float ratios[] = {0.5f, 1.0f, 2.0f};

namespace {

using List = std::vector<int>;
using BreachesByLine = std::map<int, unsigned>;

/// One answer to each question that the source leaves open. `next` visits all combinations.
/// Forced tests give too many, and one run is enough to show a finding that assumes them, so
/// there it visits the first combinations and then random ones.
class World {
public:
  explicit World(bool isSampled = false) : isSampled(isSampled) {}

  int choose(uintptr_t question, int answers) {
    for (const Choice &made : choices)
      if (made.question == question)
        return made.answer;
    choices.push_back({question, isRandom() ? int(random() % answers) : 0, answers});
    return choices.back().answer;
  }
  int choose(const char *key, int answers) { return choose(uintptr_t(key), answers); }

  bool next() {
    ++visited;
    if (isRandom()) {
      choices.clear();
      return visited < 2 * MostInOrder;
    }
    while (!choices.empty() && ++choices.back().answer == choices.back().answers)
      choices.pop_back();
    return !choices.empty();
  }

private:
  struct Choice {
    uintptr_t question;
    int answer, answers;
  };
  static constexpr unsigned MostInOrder = 2000;

  bool isRandom() const { return isSampled && visited >= MostInOrder; }

  bool isSampled;
  unsigned visited = 0;
  std::mt19937 random;
  std::vector<Choice> choices;
};

struct Steering {
  unsigned visits = 0;
  bool hasTurned = false;
  int choice = 0;
};

/// What a process would start afresh with.
struct Process {
  std::map<int, Steering> steered;
  std::map<Kernel, Settings> settings;
  std::set<const void *> initialised;
  cudaError_t lastError = cudaSuccess;
  int *remembered = nullptr;
  bool isRecording = false;
  BreachesByLine breaches;
};

const Device *device;
List assumedLines;
World world;
Process process;
std::jmp_buf stopped;
std::set<std::array<unsigned long, 12>> launches;

cudaError_t refuse() { return process.lastError = cudaErrorInvalidValue; }

cudaError_t submit(Kernel kernel, const Launch &launch, int line) {
  const Settings &set = process.settings[kernel];
  unsigned breaches = breachesOf(launch, kernel(), set, *device);
  if (process.isRecording) {
    auto [grid, block, bytes, width] = launch;
    launches.insert({unsigned(line), breaches, sawNegative, grid.x, grid.y, grid.z, block.x,
                     block.y, block.z, bytes, clusterOf(launch, kernel()),
                     unsigned(set.refusedOptIn)});
    if (breaches)
      process.breaches[line] |= breaches;
  }
  // A refused opt-in does not itself stop the launch.
  return breaches & ~(1u << OptIn) ? refuse() : cudaSuccess;
}

/// The history says which calls come first, for the sake of static variables.
void runProcess(int number, const Inputs &inputs, int history) {
  process = {};
  sawNegative = false;
  if (setjmp(stopped))
    return;
  try {
    const Inputs earlier[] = {inputs, inputs, inputs, {1, 0, 0, false}, {7, 2, 1, true}};
    const int calls[] = {0, 1, 2, 1, 1};
    for (int call = 0; call < calls[history]; ++call)
      cases[number](earlier[history]);
    process.isRecording = true;
    cases[number](inputs);
  } catch (const std::exception &) {
  }
}

BreachesByLine breachesInEveryWorld(int number, const Inputs &inputs, int history) {
  world = World(!assumedLines.empty());
  runProcess(number, inputs, history);
  BreachesByLine common = std::move(process.breaches);
  while (world.next()) {
    runProcess(number, inputs, history);
    for (auto &[line, breaches] : common)
      breaches &= process.breaches[line];
  }
  return common;
}

List readList() {
  size_t length = 0;
  std::scanf("%zu", &length);
  List values(length);
  for (int &value : values)
    std::scanf("%d", &value);
  return values;
}

void answer(int number) {
  assumedLines = readList();
  List as = readList(), bs = readList(), extras = readList(), setters = readList();
  List histories = readList();
  BreachesByLine sure;
  launches.clear();
  for (int a : as)
    for (int b : bs)
      for (int extra : extras)
        for (bool callsSetter : setters)
          for (int history : histories)
            for (auto [line, breaches] :
                 breachesInEveryWorld(number, {a, b, extra, callsSetter}, history))
              sure[line] |= breaches;
  for (const auto &launch : launches) {
    for (unsigned long field : launch)
      std::printf("%lu ", field);
    std::printf("%u\n", sure[launch[0]]);
  }
  std::puts(".");
}

} // namespace

void launch(Kernel kernel, dim3 grid, dim3 block, size_t bytes, int line) {
  submit(kernel, {grid, block, bytes, 0}, line);
}

void stop() { std::longjmp(stopped, 1); }

bool isFresh(const void *variable) { return process.initialised.insert(variable).second; }

int steer(int natural, int outcomes, int line, int site) {
  if (std::find(assumedLines.begin(), assumedLines.end(), line) == assumedLines.end())
    return natural;
  // A test that runs again may turn, once, to another outcome.
  constexpr uintptr_t MostVisits = 64;
  auto &[visits, hasTurned, choice] = process.steered[site];
  uintptr_t question = 2 * (site * MostVisits + visits);
  if (visits == 0 || (!hasTurned && visits < MostVisits && (hasTurned = world.choose(question, 2))))
    choice = world.choose(question + 1, outcomes + 1);
  ++visits;
  return choice == 0 ? natural : choice - 1;
}

} // namespace mock

using namespace mock;

cudaError_t cudaGetLastError() {
  cudaError_t last = process.lastError;
  process.lastError = cudaSuccess;
  return last;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int) {
  size_t usual = device->sharedDefault, most = device->sharedMost;
  *properties = {device->major, device->warp, MostThreads, device->threadsPerSm, usual, most};
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr, int) {
  *value = device->sharedMost;
  return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(Kernel kernel, cudaFuncAttribute which, int value) {
  Settings &set = process.settings[kernel];
  if (which == cudaFuncAttributeNonPortableClusterSizeAllowed) {
    set.allowsLargeClusters = value;
    return cudaSuccess;
  }
  if (value < 0 || value > device->sharedMost - kernel().staticBytes) {
    set.refusedOptIn = value;
    return refuse();
  }
  set.optIn = value;
  set.refusedOptIn = 0;
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **, size_t bytes,
                             void *, int line) {
  return submit(Kernel(kernel), {grid, block, bytes, 0}, line);
}

cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, Kernel kernel, int line) {
  unsigned width = config->numAttrs ? config->attrs->val.clusterDim.x : 0;
  return submit(kernel, {config->gridDim, config->blockDim, config->dynamicSmemBytes, width}, line);
}

int setting(const char *key) { return std::array{1, 0, 2000}[world.choose(key, 3)]; }

bool enabled(const char *key) { return world.choose(key, 2); }

void mayThrow(const char *key) {
  if (enabled(key))
    throw std::runtime_error(key);
}

void adjust(const char *key, int &value) {
  value = std::array{value, 1, 2000}[world.choose(key, 3)];
}

void remember(int *place) { process.remembered = place; }

void adjustRemembered(const char *key) { adjust(key, *process.remembered); }

void prepare(const char *key, const void *kernel) {
  if (enabled(key))
    process.settings[Kernel(kernel)] = {device->sharedMost - Kernel(kernel)().staticBytes, 0, true};
}

bool allows(int size, int limit) { return size > 0 && size <= limit; }

int budget(int limit) { return limit; }

int main() {
  char target[16];
  for (int number; std::scanf("%d %15s", &number, target) == 2;) {
    device = std::find_if(std::begin(devices), std::end(devices),
                          [&](const Device &each) { return !std::strcmp(each.name, target); });
    if (device == std::end(devices))
      return EXIT_FAILURE;
    computeMajor = device->major;
    answer(number);
  }
}
