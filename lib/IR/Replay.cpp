#include "IR/Module.h"

namespace launchlint::ir {

bool replay(const Passes &Stored, PassReader &Reader) {
  for (const std::unique_ptr<Module> &Pass : Stored) {
    if (Pass == Stored.front())
      Reader.readHost(*Pass);
    else
      Reader.readDevice(*Pass);
    if (Pass->Spared && !Pass->WasLacking)
      Reader.readBodies();
    if (Pass->WasLacking)
      return false;
  }
  return true;
}

} // namespace launchlint::ir
