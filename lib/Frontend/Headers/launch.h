// What makes up the configuration of CCCL's `cuda::launch`. Only their arguments matter, so all give
// one type. `launch` itself is a stand-in to the parser.
#pragma once

namespace cuda {

struct __launchlint_config {
  typedef void __launchlint_unsized;
  template <class... Parts> __launchlint_config add(const Parts &...) const;
  template <class Other> __launchlint_config combine(const Other &) const;
};
__launchlint_config operator&(const __launchlint_config &, const __launchlint_config &);

#define LAUNCHLINT_LEVEL(Name)                                                                     \
  template <size_t X, size_t Y = 1, size_t Z = 1> __launchlint_config Name();                      \
  template <class Size> __launchlint_config Name(Size)
LAUNCHLINT_LEVEL(grid_dims);
LAUNCHLINT_LEVEL(cluster_dims);
LAUNCHLINT_LEVEL(block_dims);
#undef LAUNCHLINT_LEVEL

template <class... Parts> __launchlint_config make_hierarchy(const Parts &...);
template <class... Parts> __launchlint_config make_config(const Parts &...);
template <int Threads> __launchlint_config distribute(int elements);

struct cooperative_launch : __launchlint_config {};
struct launch_priority : __launchlint_config {
  launch_priority(int);
};

enum class non_portable_t : char {};
constexpr non_portable_t non_portable{};
template <class T> __launchlint_config dynamic_shared_memory();
template <class T> __launchlint_config dynamic_shared_memory(non_portable_t);
template <class T> __launchlint_config dynamic_shared_memory(size_t elements);
template <class T> __launchlint_config dynamic_shared_memory(size_t elements, non_portable_t);

} // namespace cuda
