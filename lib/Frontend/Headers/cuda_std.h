// CCCL's copy of the standard library, as far as CUTLASS uses it: the host's own serves.
#pragma once
#include <cassert>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>

namespace cuda::std {
using namespace ::std;
} // namespace cuda::std
