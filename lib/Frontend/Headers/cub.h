// CUB. Its device-wide algorithms choose their own launches, and are stand-ins to the parser.
#pragma once

namespace cub {
#include "block_primitives.inc"
} // namespace cub
