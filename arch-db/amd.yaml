# AMD's architectures. docs/architectures.md explains the fields. No figure was checked on hardware.
#
# A block is a workgroup, a warp a wavefront, shared memory the LDS, a register a VGPR, and an SM
# what HIP counts as one multiprocessor: a compute unit up to CDNA, a workgroup processor on RDNA.
#
# The sources that entries name:
#   ROCm specifications  https://rocm.docs.amd.com/en/latest/reference/gpu-arch-specs.html
#   CLR                  device.cpp, hip_device.cpp and hip_platform.cpp of
#                        https://github.com/ROCm/clr at f9f995c
#   Clang                probes of 22.1.8: macros, wavefront and workgroup sizes, the LDS limit, and,
#                        from the occupancy that it reports, waves, barriers and the VGPR file
#   rocminfo             block dimensions, as reported in https://github.com/hypre-space/hypre/issues/781
# Clang 22 has dropped the two __AMDGCN_WAVEFRONT_SIZE macros. They are here for the code that was
# written against earlier compilers.
version: 1

architectures:
  gfx906:
    generation: GCN 5
    warp_size: 64
    threads_per_block: 1024
    block_dims: [1024, 1024, 1024]
    grid_dims: [4294967295, 4294967295, 4294967295] # hipLaunchKernel checks only grid x block.
    reported_grid_dims: [2147483647, 65536, 65536]
    threads_per_grid_dim: 4294967295
    threads_per_sm: 2560
    blocks_per_sm: 40
    barriers_per_sm: 16
    waves_per_unit: 10
    registers_per_sm: 65536 # 256 VGPRs x 64 lanes x 4 execution units
    registers_per_block: 65536
    registers_per_thread: 256
    register_unit: 256 # 4 VGPRs x 64 lanes
    sub_partitions: 4
    cap_sub_partitions: 4
    shared_per_sm: 65536
    shared_per_block: 65536
    shared_per_block_opt_in: 65536
    shared_unit: 1
    macros: [__HIP_DEVICE_COMPILE__, "__{identifier}__", "__GFX{major}__",
             '__amdgcn_processor__="{identifier}"', '__amdgcn_target_id__="{name}"',
             "__AMDGCN_WAVEFRONT_SIZE={warp_size}", "__AMDGCN_WAVEFRONT_SIZE__={warp_size}",
             __AMDGCN_CUMODE__=1]
    source: &amd ROCm specifications; CLR; Clang; rocminfo

  gfx908:
    extends: gfx906
    generation: CDNA
    source: *amd

  gfx90a:
    extends: gfx908
    generation: CDNA 2
    threads_per_sm: 2048
    blocks_per_sm: 32
    waves_per_unit: 8
    registers_per_sm: 131072 # 512 x 64 x 4
    registers_per_block: 131072
    registers_per_thread: 512 # 256 VGPRs and 256 AccVGPRs, which share one file.
    register_unit: 512 # 8 x 64
    source: *amd

  gfx942:
    extends: gfx90a
    generation: CDNA 3
    source: *amd

  # Early MI300s, which the lists of builds for ROCm 6 still name.
  gfx940: {extends: gfx942, source: &early Clang before it dropped them}
  gfx941: {extends: gfx942, source: *early}

  gfx950:
    extends: gfx942
    generation: CDNA 4
    shared_per_sm: 163840
    shared_per_block: 163840
    shared_per_block_opt_in: 163840
    source: ROCm specifications; CLR; Clang; rocminfo; target spec mi350 of https://github.com/openxla/xla

  gfx1030: # In the compiler's default modes: wave32, and two compute units working as one.
    extends: gfx906
    generation: RDNA 2
    warp_size: 32
    threads_per_sm: 2048
    blocks_per_sm: 64
    barriers_per_sm: 32
    waves_per_unit: 16
    registers_per_sm: 131072 # 1024 x 32 x 4
    registers_per_block: 131072
    register_unit: 512 # 16 x 32
    shared_per_sm: 131072 # A workgroup still gets only 64 KiB of it.
    macros: [__HIP_DEVICE_COMPILE__, "__{identifier}__", "__GFX{major}__",
             '__amdgcn_processor__="{identifier}"', '__amdgcn_target_id__="{name}"',
             "__AMDGCN_WAVEFRONT_SIZE={warp_size}", "__AMDGCN_WAVEFRONT_SIZE__={warp_size}",
             __AMDGCN_CUMODE__=0]
    source: *amd

  gfx1100:
    extends: gfx1030
    generation: RDNA 3
    registers_per_sm: 196608 # 1536 x 32 x 4
    registers_per_block: 196608
    register_unit: 768 # 24 x 32
    source: *amd

  gfx1101:
    extends: gfx1100
    source: *amd

  gfx1151:
    extends: gfx1100
    generation: RDNA 3.5
    source: *amd

  gfx1200:
    extends: gfx1100
    generation: RDNA 4
    grid_dims: [4294967295, 65536, 65536]
    source: *amd

  gfx1201:
    extends: gfx1200
    source: *amd

  # The other processors that Clang 22 knows. A generic target has the least of those that it runs on.
  gfx900:
    extends: gfx906
    source: &clang Clang; CLR
  gfx902: {extends: gfx900, source: *clang}
  gfx904: {extends: gfx900, source: *clang}
  gfx909: {extends: gfx900, source: *clang}
  gfx90c: {extends: gfx900, source: *clang}
  gfx9-generic: {extends: gfx900, source: *clang}
  gfx9-4-generic: {extends: gfx942, source: *clang}

  gfx600:
    extends: gfx900
    generation: GCN 1
    shared_per_block: 32768
    shared_per_block_opt_in: 32768
    source: *clang
  gfx601: {extends: gfx600, source: *clang}
  gfx602: {extends: gfx600, source: *clang}
  gfx700: {extends: gfx900, generation: GCN 2, source: *clang}
  gfx701: {extends: gfx900, generation: GCN 2, source: *clang}
  gfx702: {extends: gfx900, generation: GCN 2, source: *clang}
  gfx703: {extends: gfx900, generation: GCN 2, source: *clang}
  gfx704: {extends: gfx900, generation: GCN 2, source: *clang}
  gfx705: {extends: gfx900, generation: GCN 2, source: *clang}
  gfx801: {extends: gfx900, generation: GCN 3, source: *clang}
  gfx802: {extends: gfx900, generation: GCN 3, source: *clang}
  gfx803: {extends: gfx900, generation: GCN 3, source: *clang}
  gfx805: {extends: gfx900, generation: GCN 3, source: *clang}
  gfx810: {extends: gfx900, generation: GCN 3, source: *clang}

  gfx1010:
    extends: gfx1030
    generation: RDNA 1
    threads_per_sm: 2560
    blocks_per_sm: 80
    waves_per_unit: 20
    register_unit: 256 # 8 x 32
    source: *clang
  gfx1011: {extends: gfx1010, source: *clang}
  gfx1012: {extends: gfx1010, source: *clang}
  gfx1013: {extends: gfx1010, source: *clang}
  gfx10-1-generic: {extends: gfx1010, source: *clang}
  gfx1031: {extends: gfx1030, source: *clang}
  gfx1032: {extends: gfx1030, source: *clang}
  gfx1033: {extends: gfx1030, source: *clang}
  gfx1034: {extends: gfx1030, source: *clang}
  gfx1035: {extends: gfx1030, source: *clang}
  gfx1036: {extends: gfx1030, source: *clang}
  gfx10-3-generic: {extends: gfx1030, source: *clang}

  # These have RDNA 2's smaller register file.
  gfx1102: {extends: gfx1030, generation: RDNA 3, source: *clang}
  gfx1103: {extends: gfx1030, generation: RDNA 3, source: *clang}
  gfx11-generic: {extends: gfx1030, generation: RDNA 3, source: *clang}
  gfx1150: {extends: gfx1030, generation: RDNA 3.5, source: *clang}
  gfx1152: {extends: gfx1030, generation: RDNA 3.5, source: *clang}
  gfx1153: {extends: gfx1030, generation: RDNA 3.5, source: *clang}

  gfx12-generic: {extends: gfx1200, source: *clang}

  gfx1250: # Its grid limits are assumed from gfx1200.
    extends: gfx1200
    generation: GFX 12.5
    barriers_per_sm: 16
    registers_per_sm: 131072 # 1024 x 32 x 4
    registers_per_block: 131072
    registers_per_thread: 1024
    register_unit: 512 # 16 x 32
    shared_per_sm: 327680
    shared_per_block: 327680
    shared_per_block_opt_in: 327680
    macros: [__HIP_DEVICE_COMPILE__, "__{identifier}__", "__GFX{major}__",
             '__amdgcn_processor__="{identifier}"', '__amdgcn_target_id__="{name}"',
             "__AMDGCN_WAVEFRONT_SIZE={warp_size}", "__AMDGCN_WAVEFRONT_SIZE__={warp_size}",
             __AMDGCN_CUMODE__=1]
    source: *clang
  gfx1251: {extends: gfx1250, source: *clang}

defaults:
  amd: [gfx90a, gfx942, gfx1100]
