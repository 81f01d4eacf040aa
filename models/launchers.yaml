# Libraries that launch kernels for their callers.

Launchers:
  means: A function or a macro that launches a kernel, and whose code is not followed. Users add
    their own in `.launchlint.yaml`.
  struct: LauncherRow
  header: Model/LauncherRow.h
  # A number is the position of an argument, from 0.
  columns:
    Kernel: number
    Grid: number
    Block: number
    Shared: optional number # The bytes of dynamic shared memory.
    Cluster: optional number
    Arguments: optional number # The first of the kernel's arguments, if they follow one by one.
    IsCooperative: flag
    LeavesOptIn: flag # It does not opt in to more shared memory for its caller.
    IsChained: flag # The sizes are given to the constructor of the object that it is called on.
    TakesConfig: flag # The sizes are all in one configuration of CCCL's.
  rows:
    # CCCL
    cuda::launch: {Kernel: 2, Grid: 1, Block: 1, TakesConfig: true}
    cuda::experimental::launch: {Kernel: 2, Grid: 1, Block: 1, TakesConfig: true}
    cudax::launch: {Kernel: 2, Grid: 1, Block: 1, TakesConfig: true}
    triple_chevron::doit:
      {Kernel: 0, Grid: 0, Block: 1, Shared: 2, Arguments: 1, LeavesOptIn: true, IsChained: true}
    # CUTLASS
    cutlass::ClusterLauncher::launch:
      {Kernel: 5, Grid: 0, Block: 2, Shared: 3, Cluster: 1, LeavesOptIn: true}
    cutlass::ClusterLauncher::launch_with_fallback_cluster:
      {Kernel: 6, Grid: 0, Block: 3, Shared: 4, Cluster: 1, LeavesOptIn: true}
    # Composable Kernel. Its `launch_kernel` runs what `make_kernel` has put together.
    ck_tile::make_kernel: {Kernel: 0, Grid: 1, Block: 2, Shared: 3, Arguments: 4}
    launch_and_time_kernel: {Kernel: 1, Grid: 2, Block: 3, Shared: 4, Arguments: 5}
    launch_and_time_kernel_with_preprocess: {Kernel: 2, Grid: 3, Block: 4, Shared: 5, Arguments: 6}
    # TensorFlow
    tensorflow::GpuLaunchKernel:
      {Kernel: 0, Grid: 1, Block: 2, Shared: 3, Arguments: 5, LeavesOptIn: true}
    tensorflow::CudaLaunchKernel:
      {Kernel: 0, Grid: 1, Block: 2, Shared: 3, Arguments: 5, LeavesOptIn: true}
    # Hydrogen, which LBANN builds on
    hydrogen::gpu::LaunchKernel: {Kernel: 0, Grid: 1, Block: 2, Shared: 3, Arguments: 5}
    # Eigen
    LAUNCH_GPU_KERNEL: {Kernel: 0, Grid: 1, Block: 2, Shared: 3, Arguments: 5, LeavesOptIn: true}
    # FBGEMM
    FBGEMM_LAUNCH_KERNEL: {Kernel: 0, Grid: 1, Block: 2, Shared: 3, LeavesOptIn: true}
    FBGEMM_LAUNCH_DSA_KERNEL: {Kernel: 0, Grid: 1, Block: 2, Shared: 3, LeavesOptIn: true}
    # TensorRT-LLM
    tensorrt_llm::common::launchWithPdlWhenEnabled:
      {Kernel: 1, Grid: 2, Block: 3, Shared: 4, Arguments: 6}

NoLaunchWords:
  means: A call out of sight that is handed a kernel asks about it or prepares it, and does not
    launch it.
  words: [active, address, allow, assert, attr, attribute, attributes, cache, calc, calculate,
    carveout, check, configure, describe, enable, eq, expect, get, info, init, limit, log, max,
    memory, name, occupancy, opt, optin, prepare, print, printf, query, raise, register, set, setup,
    shared, size, smem, tune]

LaunchWords:
  means: A call out of sight that is handed a kernel launches it, whatever else its name says.
  words: [dispatch, enqueue, launch, launcher, run]

LaunchSizingParts:
  means: In lower case, a call out of sight that works out a launch's sizes and does not make it.
  parts: [launchconfig, launch_config, launchparam, launch_param, launchdim, launch_dim, per_thread]

FollowedHeaders:
  means: A header of a library whose own code is followed from a call to the launch that it makes.
    The rest of it is read as an installed library, wherever it lies.
  prefixes: [cutlass/, cute/]

FollowedNamespaces:
  means: The outermost namespace of such a library.
  prefixes: [cutlass, cute]

FollowedFunctions:
  means: A function of such a library that launches nothing, but gives a launch its sizes.
  names: [get_block_shape, KernelLaunchConfiguration]

OperatorNames:
  means: How the name of a class or a function of such a library is written, if that launches.
  parts: ["gemm::device::", "conv::device::", "reduction::device::", "transform::device::",
    "cutlass::kernel_launch"]

LaunchingFunctions:
  means: A function or a method of such a library whose call is a launch, as a call operator's is.
  names: [run, kernel_launch, launch_kernel_on_cluster]
