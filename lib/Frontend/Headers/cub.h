// CUB. Its device-wide algorithms choose their own launches, and are stand-ins to the parser.
#pragma once

namespace cub {
#include "block_primitives.inc"
} // namespace cub

// A project may put it into a namespace of its own.
#if defined(THRUST_CUB_WRAPPED_NAMESPACE)
namespace THRUST_CUB_WRAPPED_NAMESPACE {
namespace cub = ::cub;
}
#elif defined(CUB_WRAPPED_NAMESPACE)
namespace CUB_WRAPPED_NAMESPACE {
namespace cub = ::cub;
}
#elif defined(CUB_NS_PREFIX) && defined(CUB_NS_POSTFIX)
CUB_NS_PREFIX
namespace cub = ::cub;
CUB_NS_POSTFIX
#endif
