#include "Model/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace launchlint {

bool hasWord(llvm::StringRef Name, std::initializer_list<llvm::StringRef> Words) {
  for (Name = Name.drop_until(llvm::isAlpha); !Name.empty();
       Name = Name.drop_until(llvm::isAlpha)) {
    size_t Capitals = Name.take_while(llvm::isUpper).size();
    size_t Small = Name.drop_front(Capitals).take_while(llvm::isLower).size();
    // In `CUDAError`, the last capital begins the next word; in `SMs` it does not.
    size_t Length = Capitals > 1 && Small > 1 ? Capitals - 1 : Capitals + Small;
    llvm::StringRef Word = Name.take_front(Length);
    if (llvm::any_of(Words, [&](llvm::StringRef Each) { return Word.equals_insensitive(Each); }))
      return true;
    Name = Name.drop_front(Length);
  }
  return false;
}

bool namesGpu(llvm::StringRef Name) {
  return hasWord(Name, {"ampere", "arch", "blackwell", "capability", "cc", "compute", "device",
                        "gpu", "hopper", "major", "minor", "sm"});
}

bool namesDeviceLimit(llvm::StringRef Name) {
  return (hasWord(Name, {"max", "maximum", "limit", "cap", "avail", "available", "optin"}) &&
          hasWord(Name, {"thread", "threads", "block", "blocks", "grid", "smem", "shmem", "shared",
                         "lds", "tpb"})) ||
         (hasWord(Name, {"cu", "mp"}) && hasWord(Name, {"count", "num"}) &&
          !hasWord(Name, {"seq", "seqlens"})) ||
         (hasWord(Name, {"compute"}) && hasWord(Name, {"units"})) ||
         hasWord(Name, {"warp", "wavefront", "sm", "sms", "nsm", "cus", "multiprocessor",
                        "multiprocessors", "processor", "processors", "cores", "prop", "props",
                        "properties"});
}

} // namespace launchlint
