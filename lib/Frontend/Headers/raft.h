// The arithmetic that users of RAFT size their launches with.
#pragma once

namespace raft {

// Ports to AMD's GPUs choose the width by the target.
#ifndef __LAUNCHLINT_HIP__
constexpr int WarpSize = 32;
constexpr int warp_size() { return WarpSize; }
#endif

template <class T> constexpr T ceildiv(T count, T step) { return (count + step - 1) / step; }
template <class T> constexpr T alignTo(T count, T step) { return ceildiv(count, step) * step; }
template <class T> constexpr T alignDown(T count, T step) { return count / step * step; }
template <class T> constexpr T round_down_safe(T count, T step) { return count / step * step; }
template <class T, class Step> constexpr T div_rounding_up_unsafe(T count, Step step) {
  return (count + step - 1) / step;
}
// These two do not overflow on the way.
template <class T> constexpr T div_rounding_up_safe(T count, T step) {
  return sizeof(T) < 8 ? T((count + (step - 1LL)) / step) : count / step + (count % step != 0);
}
template <class T> constexpr T round_up_safe(T count, T step) {
  return div_rounding_up_safe(count, step) * step;
}

} // namespace raft
