// hipCUB.
#pragma once

namespace hipcub {
#include "block_primitives.inc"
} // namespace hipcub
