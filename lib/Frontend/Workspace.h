#pragma once

#include "Frontend/ParseRequest.h"
#include "Frontend/Preprocess/ProjectHeaders.h"
#include "Frontend/Preprocess/SearchPath.h"
#include "Frontend/Preprocess/SourceFiles.h"

namespace launchlint {

/// The precompiled header that ends with so many parts of the preamble.
inline std::string precompiledPath(size_t Parts) {
  return "/<launchlint>/preamble-" + std::to_string(Parts) + ".pch";
}

/// What the passes over one translation unit share.
struct Workspace {
  Workspace(const ParseRequest &Request, llvm::IntrusiveRefCntPtr<SourceFiles> Files,
            SearchPath Folders, TreeIndex &Tree)
      : Request(Request), Files(std::move(Files)), Folders(std::move(Folders)),
        Headers(Request.ProjectRoot, *this->Files, Tree) {}

  const ParseRequest &Request;
  llvm::IntrusiveRefCntPtr<SourceFiles> Files;
  SearchPath Folders;
  ProjectHeaders Headers;
  std::string Standard;
  /// The directives that every pass begins with: the dialect's macros, the built-in declarations
  /// and the installed headers that the unit includes. Earlier parts are more widely
  /// shared.
  std::vector<std::string> Preamble;
  /// The preamble has standard headers that the unit does not include; and a pass has shown that
  /// it must not, as the unit says `using namespace std`.
  bool HasExtraHeaders = false, OpensStd = false;
  /// The headers of the last part, until a pass has shown that they can be read first.
  std::set<std::string> Tentative;
  /// The last part was added for the device passes.
  bool HasDevicePart = false;
  /// How many of those parts are precompiled.
  size_t PrecompiledParts = 0;
};

} // namespace launchlint
