# What an input is, going by its name. A name can only make a failing value count as remote.

FewWords:
  means: A count that is small by convention.
  words: [head, heads, nhead, nheads, nh, group, groups, ngroups, layer, layers, level, levels,
    radius, kernel, ksize, filter, stride, pad, padding, dilation, order, degree, rank, ranks, ndim,
    ndims, gpus, devices, streams, stage, stages, split, splits, beam, beams, topk, bits, pooled]

ElementSizeEndings:
  means: In lower case, it ends a name for the bytes of one element, which count as few.
  suffixes: [elemsize, elem_size, elementsize, element_size, itemsize, item_size, typesize, type_size]

ChannelWords:
  means: A count that stays in the hundreds by convention.
  words: [c, channel, channels, nchannels, plane, planes, nplanes, class, classes, experts, bins,
    nbins]

SideWords:
  means: A side of an image or a volume, which no number of rows in a table is called.
  words: [width, height, depth, w, h, nx, ny, nz, img, image, resolution]

BatchWords:
  means: A grid that is a multiple of it is a size of the problem, whatever the product is called.
  words: [batch, batches, batchsize, bsz, nbatch]

ItemWords:
  means: A grid that equals it is a size of the problem, even under the name of a setting.
  words: [rows, tokens]

SettingWords:
  means: The caller chooses it for the launch, and not for the problem.
  words: [grid, grids, block, blocks, nblocks, thread, threads, nthreads, tpb, warp, warps, cta,
    ctas, tile, tiles, chunk, smem, shmem, shared, lds, bytes, limit, threshold]

DimensionNames:
  means: A member of a `dim3` that the caller made.
  names: [x, y, z]

ArgumentWords:
  means: The value comes from a program's command line.
  words: [argv, argc, optarg]

GpuModelWords:
  means: An opaque value that tells GPUs' models apart, as the number of a device does not.
  words: [ampere, arch, blackwell, capability, cc, gfx, hopper, major, minor, sm]
