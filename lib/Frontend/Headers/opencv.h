// The arithmetic that OpenCV's CUDA modules size their launches with.
#pragma once

namespace cv {
namespace cuda {
namespace device {
constexpr int divUp(int count, int step) { return (count + step - 1) / step; }
} // namespace device
} // namespace cuda
} // namespace cv
