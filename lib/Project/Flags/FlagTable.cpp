#include "Project/Flags/FlagTable.h"
#include "llvm/ADT/StringMap.h"

namespace launchlint {

using enum FlagValue;
using enum FlagMeaning;

llvm::ArrayRef<Flag> nvccFlags() {
  static constexpr Flag Flags[] = {
      {"--device-c", "-dc", None, Switch, "__CUDACC_RDC__"},
      {"--dlink-time-opt", "-dlto", None, Switch, "__CUDACC_RDC__"},
      {"--lto", "-lto", None, Switch, "__CUDACC_RDC__"},
      {"--extensible-whole-program", "-ewp", None, Switch, "__CUDACC_EWP__"},
      {"--default-stream", "-default-stream", One, Switch, "CUDA_API_PER_THREAD_DEFAULT_STREAM"},
      {"--pre-include", "-include", List, ForcedInclude},
      {"--define-macro", "-D", List, Define},
      {"--undefine-macro", "-U", List, Undefine},
      {"--include-path", "-I", List, IncludeFolder},
      {"--system-include", "-isystem", List, SystemFolder},
      {"--device-debug", "-G", None, Switch, "__CUDACC_DEBUG__"},
      {"--x", "-x", One, Language},
      {"--std", "-std", One, Standard},
      {"--expt-relaxed-constexpr", "-expt-relaxed-constexpr", None, Switch,
       "__CUDACC_RELAXED_CONSTEXPR__"},
      {"--extended-lambda", "-extended-lambda", None, Switch, "__CUDACC_EXTENDED_LAMBDA__"},
      {"--expt-extended-lambda", "-expt-extended-lambda", None, Switch,
       "__CUDACC_EXTENDED_LAMBDA__"},
      {"--compiler-options", "-Xcompiler", List, ForHostCompiler},
      {"--linker-options", "-Xlinker", List, Foreign},
      {"--archive-options", "-Xarchive", List, Foreign},
      {"--ptxas-options", "-Xptxas", List, ForPtxas},
      {"--nvlink-options", "-Xnvlink", List, Foreign},
      {"--run-args", "-run-args", List, Foreign},
      {"--gpu-architecture", "-arch", One, VirtualArch},
      {"--gpu-code", "-code", List, RealArchs},
      {"--generate-code", "-gencode", List, GenerateCode},
      {"--relocatable-device-code", "-rdc", One, Switch, "__CUDACC_RDC__"},
      {"--maxrregcount", "-maxrregcount", One, MaxRegisters},
      {"--options-file", "-optf", List, OptionsFile},
      {"--output-file", "-o", One, Output},
      {"--compiler-bindir", "-ccbin", One, HostCompiler},

      {"--library", "-l", List},
      {"--library-path", "-L", List},
      {"--output-directory", "-odir"},
      {"--archiver-binary", "-arbin"},
      {"--cudart", "-cudart"},
      {"--cudadevrt", "-cudadevrt"},
      {"--libdevice-directory", "-ldir"},
      {"--target-directory", "-target-dir"},
      {"--optimization-info", "-opt-info", List},
      {"--optimize", "-O"},
      {"--Ofast-compile", "-Ofc"},
      {"--dopt", "-dopt"},
      {"--ftemplate-backtrace-limit", "-ftemplate-backtrace-limit"},
      {"--ftemplate-depth", "-ftemplate-depth"},
      {"--machine", "-m"},
      {"--static-global-template-stub", "-static-global-template-stub"},
      {"--device-entity-has-hidden-visibility", "-device-entity-has-hidden-visibility"},
      {"--threads", "-t"},
      {"--split-compile", "-split-compile"},
      {"--split-compile-extended", "-split-compile-extended"},
      {"--fdevice-time-trace", "-fdevice-time-trace"},
      {"--keep-dir", "-keep-dir"},
      {"--time", "-time"},
      {"--input-drive-prefix", "-idp"},
      {"--dependency-drive-prefix", "-ddp"},
      {"--drive-prefix", "-dp"},
      {"--dependency-target-name", "-MT"},
      {"--entries", "-e", List},
      {"--ftz", "-ftz"},
      {"--prec-div", "-prec-div"},
      {"--prec-sqrt", "-prec-sqrt"},
      {"--fmad", "-fmad"},
      {"--Werror", "-Werror", List},
      {"--diag-error", "-diag-error", List},
      {"--diag-suppress", "-diag-suppress", List},
      {"--diag-warn", "-diag-warn", List},
      {"--host-linker-script", "-hls"},
      {"--brief-diagnostics", "-brief-diag"},
      {"--jump-table-density", "-jtd"},
      {"--device-stack-protector", "-device-stack-protector"},
      {"--compress-mode", "-compress-mode"},
      {"--frandom-seed", "-frandom-seed"},
      {"--sanitize", "-sanitize"},
  };
  return Flags;
}

llvm::ArrayRef<Flag> otherFlags() {
  static constexpr Flag Flags[] = {
      {"--offload-arch", "", List, OffloadArch},
      {"--cuda-gpu-arch", "", List, OffloadArch},
      {"--amdgpu-target", "", List, OffloadArch},
      {"--no-offload-arch", "", List, NoOffloadArch},
      {"--no-cuda-gpu-arch", "", List, NoOffloadArch},
      {"", "-mwavefrontsize64", None, Wave64},
      {"", "-mno-wavefrontsize64", None, Wave32},
      {"", "-mcumode", None, DeviceMacro, "__AMDGCN_CUMODE__"},
      {"--gpu-max-threads-per-block", "", One, DefaultBound},
      {"--cuda-path", "", One, Toolkit},
      {"--config", "", One, OptionsFile},
      {"--language", "", One, Language},
      {"--output", "", One, Output},
      {"", "-iquote", One, QuoteFolder},
      {"--include-directory", "", One, IncludeFolder},
      {"", "-cxx-isystem", One, SystemFolder},
      {"--include-directory-after", "-idirafter", One, LastFolder},
      {"--imacros", "-imacros", One, MacrosFile},
      {"--include", "", One, ForcedInclude},
      {"", "-include-pch", One, PrecompiledHeader},
      {"", "-fgpu-rdc", None, Switch, "__CLANG_RDC__"},
      {"", "-fcuda-rdc", None, Switch, "__CLANG_RDC__"},
      {"", "-fgpu-default-stream", One, Switch, "CUDA_API_PER_THREAD_DEFAULT_STREAM"},
      {"", "-Xpreprocessor", One, ForPreprocessor},
      {"", "-Wp,", List, ForPreprocessor},
      {"", "-Xclang", One, ForFrontEnd},
      {"--sysroot", "-isysroot"},
      {"--dependency-output", "-MF"},
      {"", "-isystem-after"},
      {"", "-B"},
      {"", "-Xassembler", One, Foreign},
      {"", "-mllvm", One, Foreign},
      {"", "-Xcuda-ptxas", One, ForPtxas},
      {"", "-Xcuda-fatbinary", One, Foreign},
      {"", "-Xoffload-linker", One, Foreign},
      {"--cudafe-options", "-Xcudafe", One, Foreign},
      {"--fatbin-options", "-Xfatbin", One, Foreign},
      {"", "-Xcicc", One, Foreign},
  };
  return Flags;
}

const Flag *findFlag(llvm::StringRef Name) {
  static const llvm::StringMap<const Flag *> ByName = [] {
    llvm::StringMap<const Flag *> Map;
    for (llvm::ArrayRef<Flag> Table : {nvccFlags(), otherFlags()})
      for (const Flag &Entry : Table)
        Map[Entry.Long] = Map[Entry.Short] = &Entry;
    Map.erase("");
    return Map;
  }();
  return ByName.lookup(Name);
}

} // namespace launchlint
