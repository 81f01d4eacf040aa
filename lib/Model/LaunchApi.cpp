#include "Model/LaunchApi.h"

namespace launchlint {
namespace {

constexpr LaunchApi runtime(llvm::StringLiteral Name, bool IsCooperative = false) {
  return {.Name = Name,
          .Form = LaunchApi::TwoShapes,
          .Configuration = 1,
          .Kernel = 0,
          .Shared = 4,
          .ArgumentArray = 3,
          .IsCooperative = IsCooperative};
}

constexpr LaunchApi driver(llvm::StringLiteral Name, bool IsCooperative = false) {
  return {.Name = Name,
          .Form = LaunchApi::SixNumbers,
          .Configuration = 1,
          .Kernel = 0,
          .Shared = 7,
          .IsCooperative = IsCooperative,
          .IsDriverCall = true};
}

constexpr LaunchApi configured(llvm::StringLiteral Name, int ArgumentArray, int FirstArgument,
                               bool IsDriverCall = false) {
  return {.Name = Name,
          .Form = LaunchApi::Struct,
          .Configuration = 0,
          .Kernel = 1,
          .ArgumentArray = ArgumentArray,
          .FirstArgument = FirstArgument,
          .IsDriverCall = IsDriverCall};
}

constexpr LaunchApi graphNode(llvm::StringLiteral Name, int Parameters, bool IsDriverCall = false) {
  return {.Name = Name,
          .Form = LaunchApi::Struct,
          .Configuration = Parameters,
          .IsDriverCall = IsDriverCall};
}

constexpr int None = LaunchApi::None;

constexpr LaunchApi Apis[] = {
    runtime("cudaLaunchKernel"),
    runtime("hipLaunchKernel"),
    runtime("hipExtLaunchKernel"),
    runtime("cudaLaunchCooperativeKernel", true),
    runtime("hipLaunchCooperativeKernel", true),
    {.Name = "hipExtLaunchKernelGGL",
     .Form = LaunchApi::TwoShapes,
     .Configuration = 1,
     .Kernel = 0,
     .Shared = 3,
     .FirstArgument = 8},
    driver("cuLaunchKernel"),
    driver("hipModuleLaunchKernel"),
    driver("cuLaunchCooperativeKernel", true),
    driver("hipModuleLaunchCooperativeKernel", true),
    configured("cudaLaunchKernelEx", None, 2),
    configured("hipLaunchKernelEx", None, 2),
    configured("cudaLaunchKernelExC", 2, None),
    configured("hipLaunchKernelExC", 2, None),
    configured("cuLaunchKernelEx", None, None, true),
    configured("hipDrvLaunchKernelEx", None, None, true),
    graphNode("cudaGraphAddKernelNode", 4),
    graphNode("hipGraphAddKernelNode", 4),
    graphNode("cudaGraphKernelNodeSetParams", 1),
    graphNode("hipGraphKernelNodeSetParams", 1),
    graphNode("cudaGraphExecKernelNodeSetParams", 2),
    graphNode("hipGraphExecKernelNodeSetParams", 2),
    graphNode("cuGraphAddKernelNode", 4, true),
    graphNode("cuGraphKernelNodeSetParams", 1, true),
    graphNode("cuGraphExecKernelNodeSetParams", 2, true),
};

} // namespace

const LaunchApi *findLaunchApi(llvm::StringRef FunctionName) {
  if (!FunctionName.starts_with("cu") && !FunctionName.starts_with("hip"))
    return nullptr;
  // The toolkit's macros rename some of them by version and by default stream.
  FunctionName.consume_back("_ptsz");
  FunctionName.consume_back("_v2");
  for (const LaunchApi &Api : Apis)
    if (Api.Name == FunctionName)
      return &Api;
  return nullptr;
}

} // namespace launchlint
