#include "Driver/Suppression/Nolint.h"
#include "Output/Fixes.h"
#include "Project/SourceScan.h"

using namespace launchlint;

// Everything that the driver does to a source's text. The first bytes also place an edit.
// Seeds: test/driver/nolint.cu
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::StringRef Text(reinterpret_cast<const char *>(Data), Size);
  if (Size < 3)
    return 0;
  scanSource(Text);
  NolintFile Comments("a.cu", Text);
  Comments.suppresses("launch-block-size", Comments.launchAt(Data[0]));
  Comments.unused({"launch-block-size"});

  FileEdits Edits(Text.str());
  bool Taken = Edits.add(Edit{{"a.cu", Data[0], Data[1], Data[2]}, "dim3"});
  Edits.diff("a.cu");
  if (codeOf(Text).size() != Size || Edits.edited().size() != (Taken ? Size + 4 - Data[2] : Size))
    std::abort();
  return 0;
}
