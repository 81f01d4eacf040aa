// What older toolkits had, and code still uses.
#pragma once

#if CUDART_VERSION >= 12000
template <class T, int Dimensions = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct texture {
  typedef void __launchlint_unsized;
  int normalized, filterMode, addressMode[3];
};
template <class T, int Dimensions = 1> struct surface {
  typedef void __launchlint_unsized;
};
#endif

#if CUDART_VERSION >= 13000
cudaError_t cudaThreadSynchronize(), cudaThreadExit();
#endif
