# The functions of CUDA and HIP that launch a kernel, or set its attributes.

LaunchApis:
  means: A function that launches a kernel or fills a graph's kernel node. Its forms that end in
    `_v2` or `_ptsz` need no entry.
  struct: LaunchApi
  header: Model/LaunchApi.h
  # A number is the position of an argument, from 0.
  columns:
    Form: [TwoShapes, SixNumbers, Struct, AnyNode] # How it takes the grid and the block.
    Configuration: number # The first of those arguments.
    Kernel: optional number # A graph node has it in the struct.
    Shared: optional number # The bytes of dynamic shared memory.
    ArgumentArray: optional number # The array of pointers to the kernel's arguments.
    FirstArgument: optional number # The first of the kernel's arguments, if they follow one by one.
    IsCooperative: flag
    IsDriverCall: flag
  rows:
    cudaLaunchKernel: {Form: TwoShapes, Configuration: 1, Kernel: 0, Shared: 4, ArgumentArray: 3}
    hipLaunchKernel: {Form: TwoShapes, Configuration: 1, Kernel: 0, Shared: 4, ArgumentArray: 3}
    hipExtLaunchKernel: {Form: TwoShapes, Configuration: 1, Kernel: 0, Shared: 4, ArgumentArray: 3}
    cudaLaunchCooperativeKernel:
      {Form: TwoShapes, Configuration: 1, Kernel: 0, Shared: 4, ArgumentArray: 3,
       IsCooperative: true}
    hipLaunchCooperativeKernel:
      {Form: TwoShapes, Configuration: 1, Kernel: 0, Shared: 4, ArgumentArray: 3,
       IsCooperative: true}
    hipExtLaunchKernelGGL:
      {Form: TwoShapes, Configuration: 1, Kernel: 0, Shared: 3, FirstArgument: 8}
    cuLaunchKernel: {Form: SixNumbers, Configuration: 1, Kernel: 0, Shared: 7, IsDriverCall: true}
    hipModuleLaunchKernel:
      {Form: SixNumbers, Configuration: 1, Kernel: 0, Shared: 7, IsDriverCall: true}
    cuLaunchCooperativeKernel:
      {Form: SixNumbers, Configuration: 1, Kernel: 0, Shared: 7, IsCooperative: true,
       IsDriverCall: true}
    hipModuleLaunchCooperativeKernel:
      {Form: SixNumbers, Configuration: 1, Kernel: 0, Shared: 7, IsCooperative: true,
       IsDriverCall: true}
    cudaLaunchKernelEx: {Form: Struct, Configuration: 0, Kernel: 1, FirstArgument: 2}
    hipLaunchKernelEx: {Form: Struct, Configuration: 0, Kernel: 1, FirstArgument: 2}
    cudaLaunchKernelExC: {Form: Struct, Configuration: 0, Kernel: 1, ArgumentArray: 2}
    hipLaunchKernelExC: {Form: Struct, Configuration: 0, Kernel: 1, ArgumentArray: 2}
    cuLaunchKernelEx: {Form: Struct, Configuration: 0, Kernel: 1, IsDriverCall: true}
    hipDrvLaunchKernelEx: {Form: Struct, Configuration: 0, Kernel: 1, IsDriverCall: true}
    cudaGraphAddKernelNode: {Form: Struct, Configuration: 4}
    hipGraphAddKernelNode: {Form: Struct, Configuration: 4}
    cudaGraphKernelNodeSetParams: {Form: Struct, Configuration: 1}
    hipGraphKernelNodeSetParams: {Form: Struct, Configuration: 1}
    cudaGraphExecKernelNodeSetParams: {Form: Struct, Configuration: 2}
    hipGraphExecKernelNodeSetParams: {Form: Struct, Configuration: 2}
    cuGraphAddKernelNode: {Form: Struct, Configuration: 4, IsDriverCall: true}
    cuGraphKernelNodeSetParams: {Form: Struct, Configuration: 1, IsDriverCall: true}
    cuGraphExecKernelNodeSetParams: {Form: Struct, Configuration: 2, IsDriverCall: true}
    cudaGraphAddNode: {Form: AnyNode, Configuration: 4}
    hipGraphAddNode: {Form: AnyNode, Configuration: 4}
    cuGraphAddNode: {Form: AnyNode, Configuration: 4, IsDriverCall: true}
    cudaGraphNodeSetParams: {Form: AnyNode, Configuration: 1}
    hipGraphNodeSetParams: {Form: AnyNode, Configuration: 1}
    cudaGraphExecNodeSetParams: {Form: AnyNode, Configuration: 2}
    hipGraphExecNodeSetParams: {Form: AnyNode, Configuration: 2}

AttributeSetters:
  means: A function that sets an attribute of a kernel, so its callers are evaluated.
  suffixes: [FuncSetAttribute, FuncSetCacheConfig, KernelSetAttribute]

KernelSetters:
  means: A function that may set something of a kernel, so the code that calls it is parsed.
  parts: [FuncSet, KernelSet]
