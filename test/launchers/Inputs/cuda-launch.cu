// arch: sm_90
// launched by: cuda::launch\(
#include <cuda/launch>
#include <cuda/stream>

__global__ void k(float *) {}
__global__ void __launch_bounds__(256) bounded(float *) {}
template <class Config> __global__ void configured(Config, float *) {}
struct Functor {
  __device__ void operator()(float *) const {}
};

void levels(cuda::stream_ref s, float *x) {
  cuda::launch(s, cuda::make_config(cuda::grid_dims<2, 3>(), cuda::block_dims<256>()), bounded, x);
  // launch: grid=2x3 block=256 shared=0 kernel=bounded
  auto wide = cuda::make_config(cuda::make_hierarchy(cuda::block_dims(512), cuda::grid_dims(4)));
  cuda::launch(s, wide, bounded, x); // expect: exceeds-bounds error "512" // launch: block=512 grid=4
  auto joined = cuda::grid_dims(dim3(1, 70000)) & cuda::block_dims(dim3(32, 2));
  cuda::launch(s, joined, k, x); // expect: grid-size error "70000" // launch: block=32x2
}
void distributed(cuda::stream_ref s, float *x) {
  cuda::launch(s, cuda::distribute<128>(1000), k, x); // launch: grid=8 block=128
  cuda::launch(s, cuda::distribute<2048>(4096), Functor(), x); // expect: block-size error "2048"
  // launch: grid=2 block=2048
}
void takesConfig(cuda::stream_ref s, float *x) {
  auto config = cuda::distribute<2048>(1);
  cuda::launch(s, config, configured<decltype(config)>, x); // expect: block-size // launch: block=2048
}
void clusters(cuda::stream_ref s, float *x) {
  auto pairs = cuda::make_config(cuda::grid_dims(3), cuda::cluster_dims<2>(), cuda::block_dims<64>());
  cuda::launch(s, pairs, k, x); // launch: grid=6 block=64
  auto many = cuda::make_config(cuda::grid_dims(1), cuda::cluster_dims<16>(), cuda::block_dims<64>());
  cuda::launch(s, many, k, x); // expect: cluster error "portable limit of 8" // launch: grid=16
}
void shared(cuda::stream_ref s, float *x, int which) {
  auto config = cuda::distribute<64>(64);
  if (which == 0)
    cuda::launch(s, config.add(cuda::dynamic_shared_memory<double[128]>()), k, x);
  // launch: shared=1024
  if (which == 1)
    cuda::launch(s, config.add(cuda::dynamic_shared_memory<int[]>(32768, cuda::non_portable)), k, x);
  // launch: shared=131072
  if (which == 2)
    cuda::launch(s, config.add(cuda::dynamic_shared_memory<int[]>(32768)), k, x); // launch: shared=131072
  // expect: shared-memory error "limit of 49152" "pass cuda::non_portable"
  if (which == 3)
    cuda::launch(s, config.add(cuda::dynamic_shared_memory<int[65536]>(cuda::non_portable)), k, x);
  // expect: shared-memory error "limit of 232448" // launch: shared=262144
}
void cooperative(cuda::stream_ref s, float *x) {
  auto config = cuda::make_config(cuda::grid_dims(4096), cuda::block_dims<1024>(),
                                  cuda::launch_priority(1));
  cuda::launch(s, config, k, x); // launch: grid=4096
  cuda::launch(s, config.add(cuda::cooperative_launch()), k, x); // launch: grid=4096
  // expect: cooperative-grid warning "4096 blocks"
}
template <class Config> Config tuned(Config);
void unseen(cuda::stream_ref s, float *x) {
  cuda::launch(s, tuned(cuda::distribute<2048>(1)), k, x); // launch: block=?x?x?
}
