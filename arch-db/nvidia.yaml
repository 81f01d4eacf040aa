# NVIDIA's architectures. docs/architectures.md explains the fields.
#
# The sources that entries name:
#   Programming Guide  CUDA Programming Guide 13.4, "Compute Capabilities", tables 30 to 32
#                      (https://docs.nvidia.com/cuda/cuda-programming-guide/05-appendices/compute-capabilities.html);
#                      for sm_72 and older, its 11.x edition
#   CCCL               arch_traits.h of https://github.com/NVIDIA/cccl at 571f2fc
#   cuda_occupancy.h   CUDA 13.0 and 13.2: allocation units, sub-partitions, carve-outs, blocks and
#                      barriers per SM
#   ptxas              probes of threads and blocks per SM, static shared memory and register caps
# The macros are those that `nvcc --dryrun` 13.0 shows.
version: 1

architectures:
  sm_50:
    generation: Maxwell
    warp_size: 32
    threads_per_block: 1024
    block_dims: [1024, 1024, 64]
    grid_dims: [2147483647, 65535, 65535]
    reported_grid_dims: [2147483647, 65535, 65535]
    threads_per_sm: 2048
    blocks_per_sm: 32
    registers_per_sm: 65536
    registers_per_block: 65536
    registers_per_thread: 255
    register_unit: 256
    sub_partitions: 4
    cap_sub_partitions: 4
    shared_per_sm: 65536
    shared_per_block: 49152
    shared_per_block_opt_in: 49152
    static_shared_with_suffix: 49152
    shared_unit: 256
    macros: ["__CUDA_ARCH__={major}{minor}0"]
    macros_a: ["__CUDA_ARCH_FEAT_SM{major}{minor}_ALL", "__CUDA_ARCH_SPECIFIC__={major}{minor}0",
               "__CUDA_ARCH_FAMILY_SPECIFIC__={major}{minor}0"]
    macros_f: ["__CUDA_ARCH_FAMILY_SPECIFIC__={major}{minor}0"]
    source: &legacy Programming Guide 11.x; CCCL; cuda_occupancy.h; ptxas 12.9

  sm_52:
    extends: sm_50
    shared_per_sm: 98304
    source: *legacy

  sm_53:
    extends: sm_50
    registers_per_block: 32768
    source: *legacy

  sm_60:
    extends: sm_50
    generation: Pascal
    sub_partitions: 2 # ptxas still derives its register caps from 4.
    source: *legacy

  sm_61:
    extends: sm_52
    generation: Pascal
    source: *legacy

  sm_62:
    extends: sm_53
    generation: Pascal
    source: *legacy

  sm_70:
    extends: sm_61
    generation: Volta
    shared_per_block_opt_in: 98304
    carveouts_kib: [0, 8, 16, 32, 64, 96]
    source: *legacy

  sm_72:
    extends: sm_70
    source: Programming Guide 11.x; cuda_occupancy.h; ptxas 12.9

  sm_75:
    extends: sm_70
    generation: Turing
    threads_per_sm: 1024
    blocks_per_sm: 16
    least_register_cap: 24
    shared_per_sm: 65536
    shared_per_block_opt_in: 65536
    carveouts_kib: [32, 64]
    source: &current Programming Guide 13.4; CCCL; cuda_occupancy.h; ptxas 12.9, 13.0 and 13.2

  sm_80:
    extends: sm_75
    generation: Ampere
    threads_per_sm: 2048
    blocks_per_sm: 32
    shared_per_sm: 167936
    shared_per_block_opt_in: 166912
    shared_reserved_per_block: 1024
    shared_unit: 128
    carveouts_kib: [0, 8, 16, 32, 64, 100, 132, 164]
    source: *current

  sm_86:
    extends: sm_80
    threads_per_sm: 1536
    blocks_per_sm: 16
    shared_per_sm: 102400
    shared_per_block_opt_in: 101376
    carveouts_kib: [0, 8, 16, 32, 64, 100]
    source: *current

  sm_87:
    extends: sm_80
    threads_per_sm: 1536
    blocks_per_sm: 16
    source: *current

  sm_88:
    extends: sm_86
    source: CCCL, which treats it as sm_86; cuda_occupancy.h; ptxas 13.0 and 13.2

  sm_89:
    extends: sm_86
    generation: Ada
    blocks_per_sm: 24
    source: *current

  sm_90:
    extends: sm_80
    generation: Hopper
    barriers_per_sm: 64
    shared_per_sm: 233472
    shared_per_block_opt_in: 232448
    static_shared_with_suffix: 232448 # The PTX ISA says 228 KiB; ptxas 13 takes 227.
    carveouts_kib: [0, 8, 16, 32, 64, 100, 132, 164, 196, 228]
    cluster_portable: 8
    cluster_non_portable: 16
    clustered_blocks_per_sm: 8 # These two are from cooperative launches on an H200.
    cluster_filling: 2
    suffixes: [a]
    source: Programming Guide 13.4; Hopper Tuning Guide; CCCL; cuda_occupancy.h; ptxas 12.9, 13.0 and 13.2

  sm_100:
    extends: sm_90
    generation: Blackwell
    clustered_blocks_per_sm: null
    cluster_filling: null
    suffixes: [a, f]
    source: &blackwell Programming Guide 13.4; Blackwell Tuning Guide; CCCL; cuda_occupancy.h; ptxas 12.9, 13.0 and 13.2

  sm_101: # What CUDA 12 calls sm_110.
    extends: sm_100
    threads_per_sm: 1536
    blocks_per_sm: 24
    barriers_per_sm: 24
    static_shared_with_suffix: 49152
    cluster_non_portable: null
    source: Programming Guide 13.4, for 11.0; Blackwell Tuning Guide; cuda_occupancy.h; ptxas 12.9

  sm_103:
    extends: sm_100
    cluster_non_portable: null
    source: *blackwell

  sm_107: # Not probed. Allocation units, sub-partitions and cluster sizes are assumed from sm_103.
    extends: sm_103
    generation: Rubin
    threads_per_sm: 1024
    blocks_per_sm: 16 # cuda_occupancy.h 13.2 predates it and answers 32.
    barriers_per_sm: 0
    shared_per_block_oversized: 334848
    static_shared_with_suffix: 233472
    carveouts_kib: [0, 8, 16, 32, 64, 100, 132, 164, 196, 228, 328]
    source: Programming Guide 13.4; PTX ISA 9.4; target spec vr_nvl72 of https://github.com/openxla/xla

  sm_110:
    extends: sm_101
    static_shared_with_suffix: 232448
    source: Programming Guide 13.4; Blackwell Tuning Guide; CCCL; cuda_occupancy.h; ptxas 13.0 and 13.2

  sm_120: # The Tuning Guide alone says 32 blocks and 128 KiB per SM.
    extends: sm_110
    shared_per_sm: 102400
    shared_per_block_opt_in: 101376
    static_shared_with_suffix: 101376
    carveouts_kib: [0, 8, 16, 32, 64, 100]
    source: *blackwell

  sm_121:
    extends: sm_120
    source: *blackwell

defaults:
  nvidia: [sm_75, sm_80, sm_86, sm_89, sm_90, sm_100, sm_120]

groups:
  # What nvcc 13.0 builds for `-arch=all-major`.
  all-major: [sm_75, sm_80, sm_90, sm_100, sm_110, sm_120+PTX]
  # And for `-arch=all`.
  all-nvcc: [sm_75, sm_80, sm_86, sm_87, sm_88, sm_89, sm_90, sm_100, sm_103, sm_110, sm_120+PTX, sm_121]
  # The names that TORCH_CUDA_ARCH_LIST takes.
  Maxwell: [sm_50, sm_52+PTX]
  Maxwell+Tegra: [sm_53]
  Pascal: [sm_60, sm_61+PTX]
  Volta: [sm_70+PTX]
  Volta+Tegra: [sm_72]
  Turing: [sm_75+PTX]
  Ampere: [sm_80, sm_86+PTX]
  Ampere+Tegra: [sm_87]
  Ada: [sm_89+PTX]
  Hopper: [sm_90+PTX]
  Blackwell: [sm_100, sm_103, sm_120, sm_121+PTX]
  Blackwell+Tegra: [sm_110]
