# What other functions and classes do, going by their names.

PrintWords:
  means: The call only prints or ignores its arguments.
  words: [log, print, printf, unused]

PrintNames:
  means: A stream or a method of a logger, which only prints.
  names: [cerr, clog, cout, debug, info, trace, warn]

WorldPrefixes:
  means: A system header's function or class whose results come from outside the program.
  prefixes: [cu, hip, roc, nv, nccl, MPI, omp_, get, sys, pthread]

WorldParts:
  means: A system header's function or class that reads files, time, chance or the heap.
  parts: [access, alloc, clock, exists, file, fstream, getc, gets, open, rand, read, scanf, stat,
    tell, thread, time, engine, memalign]

PlainGetters:
  means: It begins as one of `WorldPrefixes` does, but reads only its arguments.
  names: [get, getline]

AccessorWords:
  means: If its result is used, the call sets no kernel's attributes.
  words: [get, stream, ptr, data, accessor]

UpdateWords:
  means: If its result is not used, the call may write its arguments.
  words: [assign, adjust, set, update, fix, clamp]

BindingWords:
  means: An undeclared call may keep a reference to its argument, for a later call to write.
  words: [bind, flag, into, option, value]

QueryWords:
  means: The function may answer through an argument, and return a status.
  words: [get, query]

ReshapingWords:
  means: If its result is not used, the undeclared method may change its object's sizes.
  words: [allocate, create, dims, reshape, resize, shape, squeeze, swap, transpose, unsqueeze]

ArithmeticWords:
  means: If its result is used, the call only reads its arguments.
  words: [ceil, div, cdiv, ceildiv, divup, log, min, max, round, pad, size]

ArithmeticMacroWords:
  means: If its result is used, the macro only reads its arguments.
  words: [align, blocks, grid]

ReadingCalls:
  means: A library's function that only reads the numbers that it is given, even if undeclared.
  names: [InvalidArgument, FailedPrecondition, OutOfRange, PreconditionNotMet, Unimplemented, StrCat,
    StrFormat, arange, irange, randint, randn]

StandardNamespaces:
  means: A namespace of the standard library.
  names: [std, __gnu_cxx]

FrameworkNamespaces:
  means: A library whose functions set no attribute of the project's kernels, even if undeclared.
  names: [at, c10, cub, hipcub, std, thrust, torch]

FoundByLibrary:
  means: The standard library calls a project's function of this name for the project's types.
  names: [begin, end, get, iter_move, iter_swap, make_error_code, swap]

GpuCounters:
  means: It stores the number of GPUs through its only argument.
  names: [cudaGetDeviceCount, hipGetDeviceCount, cuDeviceGetCount]

WaitingCalls:
  means: The call may wait for the device, after which the host sees what kernels wrote.
  parts: [Synchronize, Launch]

StatusEnums:
  means: A system header's enum that says whether a call succeeded.
  parts: [Error, Status]

ContainerMethods:
  means: A call of this method on an object of unknown class is probably a standard container's.
  names: [append, assign, at, begin, clear, data, emplace, emplace_back, end, erase, find, get,
    insert, push_back, reserve, reset, resize, size, swap]

KeptWhenMoved:
  means: A standard class whose numbers keep their values when it is moved from.
  names: [pair, tuple, optional, variant]

OwningPointers:
  means: A standard class that destroys what it points to, and never copies it.
  names: [unique_ptr, shared_ptr, __shared_ptr]

FunctionHolders:
  means: A standard class whose call operator or `get` may call what it was given.
  names: [function, future, move_only_function, packaged_task, reference_wrapper, shared_future,
    _Bind, _Bind_result, _Bind_front, _Mem_fn_base]

CallingBack:
  means: A library's function that may run what it was given earlier, or wait for that to run.
  names: [invoke, join, kill, pthread_join, raise, wait]

TakingCalls:
  means: A standard function or method that copies or moves its arguments.
  names: [assign, emplace, emplace_back, exchange, fill, insert, insert_or_assign, make_optional,
    make_pair, make_tuple, push, push_back, push_front, swap, try_emplace, value_or]

MakingCalls:
  means: A standard function or method that constructs objects.
  names: [emplace, emplace_back, emplace_front, make_shared, make_unique, resize, try_emplace]

DestroyingMethods:
  means: A standard container's method that destroys elements.
  names: [clear, erase, pop, pop_back, pop_front, reset, resize]
