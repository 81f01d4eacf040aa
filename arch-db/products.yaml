# Products, for `--gpu`. `multiprocessors` is what the runtime reports. On RDNA that is workgroup
# processors, half the compute units: seen on gfx1100, and inferred for the others.
#
# The sources that entries name:
#   techpowerup.com      read through the RightNow GPU Database's copy
#   Modular              the GPU table of https://github.com/modular/modular
#   OpenXLA              the target specs of https://github.com/openxla/xla
#   ROCm specifications  https://rocm.docs.amd.com/en/latest/reference/gpu-arch-specs.html
#   Wikipedia            "List of Nvidia graphics processing units", read through
#                        https://github.com/voidful/gpu-info-api
#   public reports       what public repositories say of the cards that they ran on
version: 1

products:
  Tesla M40:
    arch: sm_52
    multiprocessors: 24
    source: https://www.techpowerup.com/gpu-specs/tesla-m40.c2771
  Jetson Nano:
    arch: sm_53
    multiprocessors: 1
    source: https://www.techpowerup.com/gpu-specs/jetson-nano.c3643
  Tesla P100 PCIe 16 GB:
    arch: sm_60
    multiprocessors: 56
    aliases: [Tesla P100 SXM2]
    source: https://www.techpowerup.com/gpu-specs/tesla-p100-pcie-16-gb.c2888; https://github.com/lijun99/GPU-Resources
  GeForce GTX 1080 Ti:
    arch: sm_61
    multiprocessors: 28
    source: https://www.techpowerup.com/gpu-specs/geforce-gtx-1080-ti.c2877; Modular
  Jetson TX2:
    arch: sm_62
    multiprocessors: 2
    source: https://www.techpowerup.com/gpu-specs/jetson-tx2.c3231
  Tesla V100 SXM2 16 GB:
    arch: sm_70
    multiprocessors: 80
    aliases: [Tesla V100 PCIe, Tesla V100 FHHL, V100 PCIe]
    source: https://www.techpowerup.com/gpu-specs/tesla-v100-sxm2-16-gb.c3471; https://github.com/lijun99/GPU-Resources
  Jetson AGX Xavier 32 GB:
    arch: sm_72
    multiprocessors: 8
    source: https://www.techpowerup.com/gpu-specs/jetson-agx-xavier-32-gb.c4088
  Tesla T4:
    arch: sm_75
    multiprocessors: 40
    source: https://www.techpowerup.com/gpu-specs/tesla-t4.c3316
  GeForce RTX 2060:
    arch: sm_75
    multiprocessors: 30
    source: https://www.techpowerup.com/gpu-specs/geforce-rtx-2060.c3310
  GeForce RTX 2080 Ti:
    arch: sm_75
    multiprocessors: 68
    source: https://www.techpowerup.com/gpu-specs/geforce-rtx-2080-ti.c3305
  A100 SXM4 80 GB:
    arch: sm_80
    multiprocessors: 108
    aliases: [A100, A100 SXM]
    source: https://www.techpowerup.com/gpu-specs/a100-sxm4-80-gb.c3746
  A100 PCIe 40 GB:
    arch: sm_80
    multiprocessors: 108
    source: https://www.techpowerup.com/gpu-specs/a100-pcie-40-gb.c3623
  A30 PCIe:
    arch: sm_80
    multiprocessors: 56
    source: https://www.techpowerup.com/gpu-specs/a30-pcie.c3792
  A10 PCIe:
    arch: sm_86
    multiprocessors: 72
    source: https://www.techpowerup.com/gpu-specs/a10-pcie.c3793; Modular
  A40 PCIe:
    arch: sm_86
    multiprocessors: 84
    source: https://www.techpowerup.com/gpu-specs/a40-pcie.c3700
  RTX A6000:
    arch: sm_86
    multiprocessors: 84
    source: https://www.techpowerup.com/gpu-specs/rtx-a6000.c3686
  GeForce RTX 3060 12 GB:
    arch: sm_86
    multiprocessors: 28
    source: https://www.techpowerup.com/gpu-specs/geforce-rtx-3060-12-gb.c3682
  GeForce RTX 3080:
    arch: sm_86
    multiprocessors: 68
    source: https://www.techpowerup.com/gpu-specs/geforce-rtx-3080.c3621
  GeForce RTX 3090:
    arch: sm_86
    multiprocessors: 82
    source: https://www.techpowerup.com/gpu-specs/geforce-rtx-3090.c3622; Modular
  A10G:
    arch: sm_86
    multiprocessors: 80 # TechPowerUp says 72.
    source: published PyTorch device-properties output
  Jetson AGX Orin 64 GB:
    arch: sm_87
    multiprocessors: 16
    source: https://www.techpowerup.com/gpu-specs/jetson-agx-orin-64-gb.c4085; published deviceQuery output
  Jetson AGX Orin 32 GB:
    arch: sm_87
    multiprocessors: 14
    source: https://www.techpowerup.com/gpu-specs/jetson-agx-orin-32-gb.c4084
  Jetson Orin NX 16 GB:
    arch: sm_87
    multiprocessors: 8 # Some Orin reports show 4.
    source: https://www.techpowerup.com/gpu-specs/jetson-orin-nx-16-gb.c4086; published deviceQuery output
  Jetson Orin Nano 8 GB:
    arch: sm_87
    multiprocessors: 8 # Some Orin reports show 4.
    source: https://www.techpowerup.com/gpu-specs/jetson-orin-nano-8-gb.c4082; Modular
  L40S:
    arch: sm_89
    multiprocessors: 142
    source: https://www.techpowerup.com/gpu-specs/l40s.c4173; https://github.com/lijun99/GPU-Resources
  RTX 6000 Ada Generation:
    arch: sm_89
    multiprocessors: 142
    source: https://www.techpowerup.com/gpu-specs/rtx-6000-ada-generation.c3933
  GeForce RTX 4070:
    arch: sm_89
    multiprocessors: 46
    source: https://www.techpowerup.com/gpu-specs/geforce-rtx-4070.c3924
  GeForce RTX 4080:
    arch: sm_89
    multiprocessors: 76
    source: https://www.techpowerup.com/gpu-specs/geforce-rtx-4080.c3888
  GeForce RTX 4090:
    arch: sm_89
    multiprocessors: 128
    source: https://www.techpowerup.com/gpu-specs/geforce-rtx-4090.c3889; Modular
  L4:
    arch: sm_89
    multiprocessors: 58 # TechPowerUp's 60 contradicts its own 7424 shaders.
    source: Modular
  H100 SXM5 80 GB:
    arch: sm_90
    multiprocessors: 132
    aliases: [H100, H100 SXM, H100 80GB HBM3]
    source: https://www.techpowerup.com/gpu-specs/h100-sxm5-80-gb.c3900; Modular
  H100 PCIe 80 GB:
    arch: sm_90
    multiprocessors: 114
    source: https://www.techpowerup.com/gpu-specs/h100-pcie-80-gb.c3899; https://github.com/lijun99/GPU-Resources
  H200 SXM 141 GB:
    arch: sm_90
    multiprocessors: 132
    aliases: [H200]
    source: https://www.techpowerup.com/gpu-specs/h200-sxm-141-gb.c4255; https://github.com/lijun99/GPU-Resources
  B200:
    arch: sm_100
    multiprocessors: 148
    source: https://www.techpowerup.com/gpu-specs/b200.c4210; OpenXLA
  GB200:
    arch: sm_100
    multiprocessors: 152
    source: OpenXLA
  B300:
    arch: sm_103
    multiprocessors: 148 # Modular lists 160.
    aliases: [B300 SXM6, B300 SXM6 AC]
    source: https://www.techpowerup.com/gpu-specs/b300.c4375; OpenXLA
  VR NVL72 (Rubin):
    arch: sm_107
    multiprocessors: 212
    source: OpenXLA
  Jetson AGX Thor (T5000):
    arch: sm_110
    multiprocessors: 20
    aliases: [Jetson T5000]
    source: https://www.techpowerup.com/gpu-specs/jetson-t5000.c4370; https://github.com/NVIDIA/cutlass/issues/2784
  GeForce RTX 5080:
    arch: sm_120
    multiprocessors: 84
    source: https://www.techpowerup.com/gpu-specs/geforce-rtx-5080.c4217
  GeForce RTX 5090:
    arch: sm_120
    multiprocessors: 170
    source: https://www.techpowerup.com/gpu-specs/geforce-rtx-5090.c4216; Modular
  RTX PRO 6000 Blackwell:
    arch: sm_120
    multiprocessors: 188
    source: https://www.techpowerup.com/gpu-specs/rtx-pro-6000-blackwell.c4272; OpenXLA
  DGX Spark (GB10):
    arch: sm_121
    multiprocessors: 48
    source: https://www.techpowerup.com/gpu-specs/gb10.c4342; Modular
  GeForce GTX TITAN X: {arch: sm_52, multiprocessors: 24, source: Wikipedia}
  Tesla P4: {arch: sm_61, multiprocessors: 20, source: Wikipedia}
  Tesla P40: {arch: sm_61, multiprocessors: 30, source: Wikipedia}
  GeForce GTX 1050 Ti: {arch: sm_61, multiprocessors: 6, source: Wikipedia}
  GeForce GTX 1060 3 GB: {arch: sm_61, multiprocessors: 9, source: Wikipedia}
  GeForce GTX 1060 6 GB: {arch: sm_61, multiprocessors: 10, source: Wikipedia}
  GeForce GTX 1070: {arch: sm_61, multiprocessors: 15, source: Wikipedia}
  GeForce GTX 1070 Ti: {arch: sm_61, multiprocessors: 19, source: Wikipedia}
  GeForce GTX 1080: {arch: sm_61, multiprocessors: 20, source: Wikipedia}
  TITAN X (Pascal): {arch: sm_61, multiprocessors: 28, source: Wikipedia}
  TITAN Xp: {arch: sm_61, multiprocessors: 30, source: Wikipedia}
  Tesla V100S PCIe: {arch: sm_70, multiprocessors: 80, source: public reports}
  TITAN V: {arch: sm_70, multiprocessors: 80, source: Wikipedia}
  GeForce GTX 1650: {arch: sm_75, multiprocessors: 14, source: Wikipedia}
  GeForce GTX 1650 SUPER: {arch: sm_75, multiprocessors: 20, source: Wikipedia}
  GeForce GTX 1660: {arch: sm_75, multiprocessors: 22, source: Wikipedia}
  GeForce GTX 1660 SUPER: {arch: sm_75, multiprocessors: 22, source: Wikipedia}
  GeForce GTX 1660 Ti: {arch: sm_75, multiprocessors: 24, source: Wikipedia}
  GeForce RTX 2060 SUPER: {arch: sm_75, multiprocessors: 34, source: Wikipedia}
  GeForce RTX 2070: {arch: sm_75, multiprocessors: 36, source: Wikipedia}
  GeForce RTX 2070 SUPER: {arch: sm_75, multiprocessors: 40, source: Wikipedia}
  GeForce RTX 2080: {arch: sm_75, multiprocessors: 46, source: Wikipedia}
  GeForce RTX 2080 SUPER: {arch: sm_75, multiprocessors: 48, source: Wikipedia}
  TITAN RTX: {arch: sm_75, multiprocessors: 72, source: Wikipedia}
  Quadro RTX 4000: {arch: sm_75, multiprocessors: 36, source: Wikipedia}
  Quadro RTX 5000: {arch: sm_75, multiprocessors: 48, source: Wikipedia}
  Quadro RTX 6000: {arch: sm_75, multiprocessors: 72, source: Wikipedia}
  Quadro RTX 8000: {arch: sm_75, multiprocessors: 72, source: Wikipedia}
  A800 SXM4 80 GB: {arch: sm_80, multiprocessors: 108, aliases: [A800 PCIe], source: public reports}
  A2: {arch: sm_86, multiprocessors: 10, source: Wikipedia}
  A16: {arch: sm_86, multiprocessors: 10, source: Wikipedia}
  RTX A2000: {arch: sm_86, multiprocessors: 26, source: Wikipedia}
  RTX A4000: {arch: sm_86, multiprocessors: 48, source: Wikipedia}
  RTX A4500: {arch: sm_86, multiprocessors: 56, source: Wikipedia}
  RTX A5000: {arch: sm_86, multiprocessors: 64, source: Wikipedia}
  RTX A5500: {arch: sm_86, multiprocessors: 80, source: Wikipedia}
  GeForce RTX 3060 Ti: {arch: sm_86, multiprocessors: 38, source: Wikipedia}
  GeForce RTX 3070: {arch: sm_86, multiprocessors: 46, source: Wikipedia}
  GeForce RTX 3070 Ti: {arch: sm_86, multiprocessors: 48, source: Wikipedia}
  GeForce RTX 3080 Ti: {arch: sm_86, multiprocessors: 80, source: Wikipedia}
  GeForce RTX 3090 Ti: {arch: sm_86, multiprocessors: 84, source: Wikipedia}
  GeForce RTX 3060 Laptop GPU: {arch: sm_86, multiprocessors: 30, source: Wikipedia}
  GeForce RTX 3070 Laptop GPU: {arch: sm_86, multiprocessors: 40, source: Wikipedia}
  GeForce RTX 3080 Laptop GPU: {arch: sm_86, multiprocessors: 48, source: Wikipedia}
  L40: {arch: sm_89, multiprocessors: 142, source: Wikipedia}
  RTX 2000 Ada Generation: {arch: sm_89, multiprocessors: 22, source: Wikipedia}
  RTX 4000 Ada Generation: {arch: sm_89, multiprocessors: 48, source: Wikipedia}
  RTX 4000 SFF Ada Generation: {arch: sm_89, multiprocessors: 48, source: Wikipedia}
  RTX 4500 Ada Generation: {arch: sm_89, multiprocessors: 60, source: Wikipedia}
  RTX 5000 Ada Generation: {arch: sm_89, multiprocessors: 100, source: Wikipedia}
  RTX 5880 Ada Generation: {arch: sm_89, multiprocessors: 110, source: Wikipedia}
  GeForce RTX 4060: {arch: sm_89, multiprocessors: 24, source: Wikipedia}
  GeForce RTX 4060 Ti: {arch: sm_89, multiprocessors: 34, source: Wikipedia}
  GeForce RTX 4070 SUPER: {arch: sm_89, multiprocessors: 56, source: Wikipedia}
  GeForce RTX 4070 Ti: {arch: sm_89, multiprocessors: 60, source: Wikipedia}
  GeForce RTX 4070 Ti SUPER: {arch: sm_89, multiprocessors: 66, source: Wikipedia}
  GeForce RTX 4080 SUPER: {arch: sm_89, multiprocessors: 80, source: Wikipedia}
  GeForce RTX 4090 D: {arch: sm_89, multiprocessors: 114, source: Wikipedia}
  GeForce RTX 4050 Laptop GPU: {arch: sm_89, multiprocessors: 20, source: Wikipedia}
  GeForce RTX 4060 Laptop GPU: {arch: sm_89, multiprocessors: 24, source: Wikipedia}
  GeForce RTX 4070 Laptop GPU: {arch: sm_89, multiprocessors: 36, source: Wikipedia}
  GeForce RTX 4080 Laptop GPU: {arch: sm_89, multiprocessors: 58, source: Wikipedia}
  GeForce RTX 4090 Laptop GPU: {arch: sm_89, multiprocessors: 76, source: Wikipedia}
  L20: {arch: sm_89, multiprocessors: 92, source: public reports}
  H100 NVL: {arch: sm_90, multiprocessors: 132, source: public reports}
  H200 NVL: {arch: sm_90, multiprocessors: 132, source: public reports}
  GH200: {arch: sm_90, multiprocessors: 132, source: public reports}
  H800 PCIe: {arch: sm_90, multiprocessors: 114, source: public reports}
  H800 SXM5: {arch: sm_90, multiprocessors: 132, aliases: [H800], source: public reports}
  H20: {arch: sm_90, multiprocessors: 78, aliases: [H20-3e], source: public reports}
  GB300: {arch: sm_103, multiprocessors: 152, source: public reports}
  GeForce RTX 5050: {arch: sm_120, multiprocessors: 20, source: Wikipedia}
  GeForce RTX 5060: {arch: sm_120, multiprocessors: 30, source: Wikipedia}
  GeForce RTX 5060 Ti: {arch: sm_120, multiprocessors: 36, source: Wikipedia}
  GeForce RTX 5070: {arch: sm_120, multiprocessors: 48, source: Wikipedia}
  GeForce RTX 5070 Ti: {arch: sm_120, multiprocessors: 70, source: Wikipedia}
  RTX PRO 4000 Blackwell: {arch: sm_120, multiprocessors: 70, source: Wikipedia}
  RTX PRO 4500 Blackwell: {arch: sm_120, multiprocessors: 82, source: Wikipedia}
  RTX PRO 5000 Blackwell: {arch: sm_120, multiprocessors: 110, source: Wikipedia}
  MI50:
    arch: gfx906
    multiprocessors: 60
    source: ROCm specifications
  MI100:
    arch: gfx908
    multiprocessors: 120
    source: ROCm specifications
  MI210:
    arch: gfx90a
    multiprocessors: 104
    source: ROCm specifications
  MI250:
    arch: gfx90a
    multiprocessors: 104 # Per die; each of the two is taken to be one HIP device.
    source: ROCm specifications
  MI250X:
    arch: gfx90a
    multiprocessors: 110 # Per die, as for the MI250.
    source: ROCm specifications
  MI300A:
    arch: gfx942
    multiprocessors: 228
    source: ROCm specifications
  MI300X:
    arch: gfx942
    multiprocessors: 304
    source: ROCm specifications
  MI325X:
    arch: gfx942
    multiprocessors: 304
    source: ROCm specifications
  MI350X:
    arch: gfx950
    multiprocessors: 256
    source: ROCm specifications (through a third-party summary); OpenXLA
  MI355X:
    arch: gfx950
    multiprocessors: 256
    source: ROCm specifications (through a third-party summary)
  Radeon RX 6900 XT:
    arch: gfx1030
    multiprocessors: 40
    source: ROCm specifications
  Radeon RX 7900 XTX:
    arch: gfx1100
    multiprocessors: 48
    source: ROCm specifications; published PyTorch device-properties output
  Radeon RX 7900 XT:
    arch: gfx1100
    multiprocessors: 42
    source: ROCm specifications; https://github.com/ROCm/hip/issues/3198
  Radeon RX 7800 XT:
    arch: gfx1101
    multiprocessors: 30
    source: ROCm specifications
  Radeon 8060S:
    arch: gfx1151
    multiprocessors: 20
    source: ROCm specifications (through a third-party summary)
  Radeon RX 9060 XT:
    arch: gfx1200
    multiprocessors: 16
    source: ROCm specifications
  Radeon RX 9070 XT:
    arch: gfx1201
    multiprocessors: 32
    source: ROCm specifications
