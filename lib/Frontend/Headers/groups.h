// Cooperative groups.
#pragma once
#include "narrow_floats.h"

namespace cooperative_groups {

struct thread_group {
  typedef void __launchlint_unsized;
  void sync() const;
  unsigned size() const, num_threads() const, thread_rank() const;
};

struct thread_block : thread_group {
  static dim3 group_index(), thread_index(), group_dim(), dim_threads();
};

struct grid_group : thread_group {
  bool is_valid() const;
  unsigned long long block_rank() const, num_blocks() const;
  dim3 group_dim() const, dim_blocks() const, block_index() const;
};

struct cluster_group : thread_group {
  static unsigned block_rank(), num_blocks();
  static dim3 dim_blocks(), block_index();
  struct arrival_token {};
  static arrival_token barrier_arrive();
  static void barrier_wait(), barrier_wait(arrival_token &&);
  template <class T> static T *map_shared_rank(T *, int rank);
};

struct coalesced_group : thread_group {
  unsigned meta_group_rank() const, meta_group_size() const, ballot(int) const;
  int any(int) const, all(int) const;
  template <class T> T shfl(T, int) const;
  template <class T> T shfl_up(T, int) const;
  template <class T> T shfl_down(T, int) const;
  template <class T> T shfl_xor(T, int) const;
};

template <unsigned Size, class Parent = void> struct thread_block_tile : coalesced_group {
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};

thread_block this_thread_block();
grid_group this_grid();
cluster_group this_cluster();
coalesced_group coalesced_threads();
thread_group tiled_partition(const thread_group &, unsigned size);
template <unsigned Size> thread_block_tile<Size> tiled_partition(const thread_group &);

template <class Group> void sync(const Group &);
template <class Group, class T, class Operation> T reduce(const Group &, T, Operation);
template <class T> struct plus {};
template <class T> struct less {};
template <class T> struct greater {};

} // namespace cooperative_groups
