#include "Driver/Commands/Commands.h"
#include "Output/Display.h"
#include "Output/Sources.h"

using namespace llvm;

namespace launchlint {

void dumpStage(const Invocation &Asked, Planner &Plans, Console &Log) {
  // Results come in any order, and a file has one for each way in which it is compiled.
  std::multiset<std::pair<std::string, std::string>> Texts;
  RunOptions Options = Asked.Run;
  Options.OnResult = [&](const InputFile &Source, const JobResult &Result) {
    Texts.emplace(Source.File, Result.Dump);
  };
  Collector Unused(Plans);
  FileSelection Chosen = selectInputs(Asked.Inputs, Plans, Log);
  Runner(Options, Plans, Unused, Log).run(Chosen);
  Sources Files = Sources::forCurrentFolder();
  for (const auto &[File, Text] : Texts)
    outs() << "file " << printable(Files.displayPath(File)) << "\n" << Text;
}

} // namespace launchlint
