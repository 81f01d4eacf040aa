#pragma once

#include <cstdint>

/// Every limit on the interpreter's work. They are counts, so results do not depend on the machine.
/// docs/evaluator.md says what happens at each.
namespace launchlint::budget {

/// Instructions run from one entry point, in one call to a function that
/// launches nothing, in one loop with all that it contains, and in one kernel's body.
constexpr int64_t EntrySteps = 370'000, HelperSteps = 30'000, LoopSteps = 25'000,
                  KernelSteps = 4'000;
/// One statement can merge or forget every field of many wide objects. The values that it goes
/// through beyond the free ones count as steps too, or steps would bound neither time nor memory.
constexpr int64_t FreeValuesPerStatement = 512, ValuesPerStep = 2;
/// After `PassSteps` in one pass over a file, each further entry point gets `LateEntrySteps`. Those
/// in other files are counted apart, and so are the skims of those.
constexpr int64_t PassSteps = 1'400'000, OthersPassSteps = 700'000, LateEntrySteps = 18'500;
/// After this many from other files' entry points, only those that use the file directly are run.
constexpr int64_t DistantCallersSteps = 1'400'000;
/// After this many instantiations of another file's template have run out of steps without finding
/// anything, no more are run.
constexpr unsigned VainCallersPerTemplate = 4;
/// Steps from one entry point on an unlikely route; and those after which no further one is run.
constexpr int64_t UnlikelySteps = 100'000;
/// A helper that takes more on inputs is run only once per entry point.
constexpr int64_t CostlySteps = 2'500;
/// Once other files' code has spent this many on helpers, no further file is read for one whose
/// result it does not use.
constexpr int64_t OthersHelperSteps = 30'000;
/// What a loop gets whose launches are all one of many `AlikeLaunches`.
constexpr int64_t RepeatingLoopSteps = 3'000;
/// This far beyond an entry point's or a helper's steps, a loop's body is run only once.
constexpr int64_t OvershootSteps = 100'000;
/// What each launch found adds to its entry point's steps, so that long files are seen whole.
constexpr int64_t StepsPerLaunch = 200;
constexpr unsigned RewardedLaunches = 20'000;
/// Launches at one site with the same constant sizes that are kept of other files' calls.
constexpr unsigned AlikeLaunches = 4;
/// Instantiations of one kernel template whose bodies are run.
constexpr unsigned BodiesPerTemplate = 32;
/// After this many that were too long to run, or of no use from the first on, no more are tried.
constexpr unsigned VainBodiesPerTemplate = 4;
/// Up to this many instantiations, a kernel's body is read even if no check can use it.
constexpr unsigned BodiesForReport = 4;
constexpr unsigned CallDepth = 80;
/// Expressions within expressions, calls included.
constexpr unsigned Nesting = 1'500;

/// Iterations that are followed one by one although inputs decide whether they run.
constexpr unsigned ForkingIterations = 40;
/// Such iterations must be this short.
constexpr int64_t ForkingIterationSteps = 120;
/// Items of an input that a loop or an algorithm sums or checks one by one; and the steps that the
/// first may take, and each other.
constexpr unsigned InputItems = 4;
constexpr int64_t FirstItemSteps = 3'000, ItemSteps = 300;
/// Iterations in a row that may go by without a new constant or a new launch.
constexpr unsigned IdleIterations = 8;
/// Iterations after which a loop that counts evenly shows how long it is.
constexpr unsigned CountedIterations = 4;
constexpr unsigned LaunchesPerLoop = 128;
/// Rounds to find what a loop changes.
constexpr unsigned WideningRounds = 6;

/// Operations in a row that a condition may consist of.
constexpr unsigned ConditionDepth = 96;

/// Throws that are followed to the handlers of one `try`, and setters that are run on one object.
constexpr unsigned Throws = 8, Setters = 8;

/// The latest statuses in one test that are each tried as the reason why a path is taken.
constexpr unsigned StatusesInTest = 4;

/// Tests within each other that may choose the element of an array which is written.
constexpr unsigned TestsInIndex = 3;

/// Kernels or pointers that one value may stand for, and the same where all of them are opaque.
constexpr unsigned Alternatives = 64, OpaqueAlternatives = 16;
/// Elements of an array that are kept.
constexpr unsigned Elements = 64;

} // namespace launchlint::budget
