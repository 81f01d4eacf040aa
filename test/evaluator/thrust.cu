// A Thrust vector keeps the size that it was given, until something may change it.
// RUN: %expect %s
// RUN: %launch_values %s
// arch: sm_90
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/universal_vector.h>
__global__ void k(float *) {}
void shrink(thrust::device_vector<float> &);

void constructed() {
  thrust::host_vector<float> onHost(4096, 1.0f);
  thrust::device_vector<float> v = onHost;
  float *data = thrust::raw_pointer_cast(v.data());
  k<<<1, v.size()>>>(data); // expect: block-size error "4096" // launch: block=4096
  v.resize(256);
  k<<<1, v.size()>>>(data); // launch: block=256
  thrust::universal_vector<float> both(512);
  k<<<1, both.size()>>>(both.data().get()); // launch: block=512
}
void changed(bool how) {
  thrust::device_vector<float> a(4096), b(4096), c(4096), other(32);
  shrink(a);
  b.erase(b.begin() + 32, b.end());
  c.swap(other);
  k<<<1, a.size()>>>(nullptr); // launch: block=?
  k<<<1, b.size()>>>(nullptr); // launch: block=? (really 32)
  k<<<1, c.size()>>>(nullptr); // launch: block=? (really 32)
}

void listedOrMoved() {
  thrust::device_vector<int> listed{0, 1, 2}, from(4096);
  thrust::device_vector<int> to = static_cast<thrust::device_vector<int> &&>(from);
  k<<<listed.size(), from.size() + 32>>>(nullptr); // launch: grid=? block=? (really 3 and 32)
}
