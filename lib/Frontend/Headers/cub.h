// CUB. Its device-wide algorithms choose their own launches, and are stand-ins to the parser.
#pragma once
#include "narrow_floats.h"

// A project may put it into a namespace of its own.
#if defined(THRUST_CUB_WRAPPED_NAMESPACE) && !defined(CUB_WRAPPED_NAMESPACE)
#define CUB_WRAPPED_NAMESPACE THRUST_CUB_WRAPPED_NAMESPACE
#endif
#if defined(CUB_WRAPPED_NAMESPACE)
namespace CUB_WRAPPED_NAMESPACE {
#elif defined(CUB_NS_PREFIX) && defined(CUB_NS_POSTFIX)
CUB_NS_PREFIX
#endif

namespace cub {
#include "block_primitives.inc"
} // namespace cub

// The header that gives it its plain name again may be missing.
#if defined(CUB_WRAPPED_NAMESPACE)
}
namespace cub = CUB_WRAPPED_NAMESPACE::cub;
#elif defined(CUB_NS_PREFIX) && defined(CUB_NS_POSTFIX)
CUB_NS_POSTFIX
#ifdef CUB_NS_QUALIFIER
namespace cub = CUB_NS_QUALIFIER;
#endif
#endif
