# What a variable holds, going by its name.

GpuWords:
  means: The value may tell which GPU is in use.
  words: [ampere, arch, blackwell, capability, cc, compute, device, gpu, hopper, major, minor, sm]

DeviceWords:
  means: The value comes from the device, and so is not free to be anything.
  words: [warp, wavefront, sm, sms, nsm, cus, multiprocessor, multiprocessors, processor,
    processors, cores, prop, props, properties]

WarpNames:
  means: If the code compares it with 32 or 64, the value is the width of the GPU's warps.
  names: [warp, wave, wavefront]

WarpWidthEndings:
  means: The same for the end of a name, in lower case and without underscores.
  suffixes: [lanecount, numlanes, threadsperwarp, threadsperwave, warpsize, warpwidth,
    wavefrontsize, wavefrontwidth, wavesize, wavewidth]

LimitWords:
  means: With one of `ResourceWords`, the value is a limit of the device.
  words: [max, maximum, limit, cap, avail, available, optin]

ResourceWords:
  means: Something of which the device has a limit.
  words: [thread, threads, block, blocks, grid, smem, shmem, shared, lds, tpb]

ProcessorWords:
  means: With one of `ProcessorCountWords`, the value is the number of multiprocessors.
  words: [cu, mp]

ProcessorCountWords:
  means: With one of `ProcessorWords`, the value is a count of them.
  words: [count, num]

SequenceWords:
  means: Here `cu` means cumulative, as in `num_cu_seqlens`.
  words: [seq, seqlens]

BudgetWords:
  means: With one of `BudgetedWords`, a test of this value guards the launch against a limit.
  words: [max, limit, available, budget, optin]

BudgetedWords:
  means: Something whose limit differs between GPUs, so that code asks for it.
  words: [smem, shmem, shared, lds, cluster]

GivenGridWords:
  means: An input that is a number of blocks, which the caller has fitted to the device.
  words: [grid, blocks, nblocks, cta, ctas]

PositionWords:
  means: The value is the size of neither a grid nor a block, whatever else its name says.
  words: [row, rows, col, cols, stride, id, idx, index]

ThreadWords:
  means: The value is a number of threads, and belongs in the place of the block.
  words: [thread, threads, nthreads, tpb]

GridWords:
  means: The value is a number of blocks, and belongs in the place of the grid.
  words: [grid, grids, blocks, nblocks, numblocks, gridsize, griddim]

BlockWords:
  means: The value belongs in the place of the block, unless it has one of `BlockCountWords`.
  words: [block, blocksize, blockdim]

BlockCountWords:
  means: With one of `BlockWords`, the value is a number of blocks.
  words: [n, num, count]

ItemCountWords:
  means: A grid of 256 under this name counts items, and is no misplaced block.
  words: [num, count, batch]

InvalidEnumeratorWords:
  means: An enumerator that no caller passes.
  words: [invalid, unknown, undefined]

LastEnumeratorWords:
  means: As the last enumerator it counts the others, and no caller passes it.
  words: [count, num, last, end, max, size]

FractionWords:
  means: A type that is not known may be a floating-point one, so a number does not stay an integer.
  words: [acc, accscalar, double, dtype, float, flt, fp, half, precision, real, scalar]
