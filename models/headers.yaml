# Headers and the folders that hold them.

Cxx20Headers:
  means: A file that includes it is parsed as C++20, unless its flags name a standard.
  names: [barrier, bit, compare, concepts, format, numbers, ranges, span]

PreludeHeaders:
  means: The prelude includes it anyway; naming it would only tell equal preambles apart.
  names: [assert.h, cassert, cmath, cstddef, cstdint, cstdio, cstdlib, math.h, stddef.h, stdint.h,
    stdio.h, stdlib.h, utility, cuda_runtime.h, cuda_runtime_api.h, hip/hip_runtime.h]

EverydayHeaders:
  means: A slow header, of which most files have some.
  names: [algorithm, fstream, iostream, launchlint_torch.h, string, vector]

CommonHeaders:
  means: A standard header. A file that includes many of these gets them all, as other such files do.
  names: [algorithm, array, atomic, cctype, cerrno, cfloat, chrono, climits, condition_variable, cstring,
    ctime, deque, exception, fstream, functional, initializer_list, iomanip, iosfwd, iostream, istream, iterator,
    limits, list, map, memory, mutex, new, numeric, optional, ostream, queue, random, set, sstream, stack,
    stdexcept, string, string_view, system_error, thread, tuple, type_traits, typeinfo, unordered_map,
    unordered_set, variant, vector]

PrecompilableHeaders:
  means: A vendor's header that is worth precompiling, and means the same wherever it is included.
  prefixes: [cuda, cub/, cublas, cufft, curand, cusolver, cusparse, cudnn, hip/, mma.h, thrust/,
    cooperative_groups]

ToolkitVersions:
  means: A macro that gives the version of the installed toolkit.
  names: [CUDART_VERSION, CUDA_VERSION, __CUDACC_VER_MAJOR__]

TargetMacros:
  means: Code that uses this macro of <nv/target> tests the architecture.
  names: [NV_IF_TARGET, NV_IF_ELSE_TARGET, NV_DISPATCH_TARGET, NV_TARGET_MINIMUM_SM_INTEGER,
    NV_TARGET_MINIMUM_SM_SELECTOR]

AlgorithmHeaders:
  means: A header that may include CUB or Thrust.
  prefixes: [cub/, thrust/]

AlgorithmMacros:
  means: CUB and Thrust may read this macro, so it must be defined before them.
  prefixes: [CUB_, THRUST_]

VendorMacros:
  means: The same for any vendor's header.
  prefixes: [__CUDA, __HIP, _CG_, CCCL_, LIBCUDA, _CCCL, CUDA_API, CUDA_NO]

StandardMacros:
  means: The same for any installed header.
  prefixes: [_GLIBCXX, __STDC, _GNU, _XOPEN, _POSIX]

TemplateEndings:
  means: After a header's name, it names the file from which the build makes that header.
  suffixes: [.in, .cmake, .cmake.in, .cmakein]

SharedFolders:
  means: A folder, in lower case, that other folders include from.
  names: [include, includes, inc, headers, common, shared, utils, util, src, csrc, lib]

GpuFolderWords:
  means: Among folders such as `scan-cuda` and `scan-omp`, the one whose headers are preferred.
  words: [cuda, hip]

ForeignFolders:
  means: A folder that holds other people's packages, not the project's headers.
  names: [node_modules, site-packages, __pycache__, CMakeFiles]

TestWords:
  means: A file or folder that only tries other code out, and so does not speak for its callers.
  words: [test, tests, testing, unittest, unittests, gtest, bench, benchmark, benchmarks, example,
    examples, sample, samples, demo, demos]
