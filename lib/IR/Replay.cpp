#include "IR/Module.h"

namespace launchlint::ir {

bool replay(const Passes &Stored, PassReader &Reader) {
  for (const std::unique_ptr<Module> &Pass : Stored) {
    // Another file's values may now call for a body or a kernel that the passes went without.
    bool IsEnough = Pass == Stored.front() ? Reader.readHost(*Pass).key() == Pass->Demand
                                           : Reader.readDevice(*Pass) || !Pass->Spared;
    if (!IsEnough)
      return false;
    if (Pass->Spared && !Pass->WasLacking)
      Reader.readBodies();
    if (Pass->WasLacking)
      return false;
  }
  return true;
}

} // namespace launchlint::ir
