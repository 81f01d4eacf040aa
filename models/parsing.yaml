# Names that the parser treats apart, and the macros that compilers define.

ImplicitNames:
  means: The compiler or the analysis may use it where the code does not spell it, so its
    declarations are always parsed.
  names: [align_val_t, bad_alloc, begin, coroutine_handle, coroutine_traits, dim3, end, FILE, get,
    initializer_list, main, nothrow_t, partial_ordering, source_location, strong_ordering,
    tuple_element, tuple_size, type_info, weak_ordering]

KeywordsWithArguments:
  means: It comes before parentheses in a declaration's head, and is not the name of a function.
  names: [__attribute__, __declspec, __launch_bounds__, alignas, decltype, noexcept, throw]

CalledByLibrary:
  means: A method that the standard library calls in constant expressions, so its body is kept.
  names: [allocate, data, deallocate, empty, size]

LayoutWords:
  means: An undefined macro that may change a type's size.
  words: [align, aligned, alignas, pack, packed]

AmdMacros:
  means: What Clang defines in HIP's host pass too. Until it dropped the wavefront's size, it gave
    64.
  names: [__AMD__, __AMDGPU__, __AMDGCN__, __AMDGCN_CUMODE__, __AMDGCN_WAVEFRONT_SIZE=64,
    __AMDGCN_WAVEFRONT_SIZE__=64]

SwitchParts:
  means: Beside a platform at the end of a macro's name, it makes that the switch for GPU support.
    TensorFlow's is GOOGLE_CUDA.
  names: [AVAILABLE, BUILD, ENABLE, ENABLED, FOUND, GOOGLE, HAS, HAVE, SUPPORT, USE, USING, WITH]

NvidiaSwitchParts:
  means: The platform in such a name, for NVIDIA's GPUs.
  names: [CUDA, GPU]

AmdSwitchParts:
  means: The platform in such a name, for AMD's GPUs.
  names: [GPU, HIP, ROCM]

OnlyClang:
  means: A macro that the project's code sees only if Clang builds it, alone or under nvcc.
  names: [__clang__, __clang_major__, __clang_minor__, __clang_patchlevel__, __clang_version__,
    __llvm__]

OnlyNvcc:
  means: A macro that the project's code sees only if nvcc builds it.
  names: [__NVCC__, __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, __CUDACC_VER_BUILD__,
    __CUDA_ARCH_SPECIFIC__, __CUDA_ARCH_FAMILY_SPECIFIC__]

DeviceNamespaces:
  means: A namespace of the toolkit's that only device code uses.
  names: [nvcuda, cooperative_groups]

OnlyWithFlag:
  means: A macro that a flag of nvcc defines. It is assumed only where the compiler is not known.
  names: [__CUDACC_RELAXED_CONSTEXPR__, __CUDACC_EXTENDED_LAMBDA__]

ClangCudaMacros:
  means: A macro that is 1 if Clang builds CUDA without nvcc.
  names: [__CUDA__, __NVPTX__, __PTX__]

GccVersionMacros:
  means: A macro that holds GCC's major version if nvcc builds the project over GCC.
  names: [__GNUC__, __GNUG__]
