#include "Driver/BuildResources.h"
#include "Driver/Stamps.h"
#include "Support/Files.h"

using namespace llvm;

namespace launchlint {

Error BuildResources::load(const ResourceOptions &Options, std::set<std::string> &Warnings) {
  for (const std::string &Path : Options.PtxasLogs) {
    Expected<SourceText> File = readText(Path);
    if (!File)
      return errorAt(Path, File.takeError());
    if (Log.add(File->Text) == 0)
      Warnings.insert(Path + " holds no resource usage; build with -Xptxas -v");
    Digest += digestOf(File->Text);
  }
  return Error::success();
}

void BuildResources::attach(Job &Work, const CompileFlags &, std::set<std::string> &) {
  Work.Checks.Log = Digest.empty() ? nullptr : &Log;
  Work.ResourceDigest = Digest;
}

} // namespace launchlint
