#pragma once

#include "Frontend/ParseRequest.h"
#include "Frontend/ProjectHeaders.h"
#include "Frontend/SearchPath.h"
#include "Frontend/SourceFiles.h"

namespace launchlint {

/// What the passes over one translation unit share.
struct Workspace {
  Workspace(const ParseRequest &Request, llvm::IntrusiveRefCntPtr<SourceFiles> Files,
            SearchPath Folders)
      : Request(Request), Files(std::move(Files)), Folders(std::move(Folders)),
        Headers(Request.ProjectRoot, *this->Files) {}

  const ParseRequest &Request;
  llvm::IntrusiveRefCntPtr<SourceFiles> Files;
  SearchPath Folders;
  ProjectHeaders Headers;
  std::string Standard;
  /// The directives that every pass begins with: the dialect's macros, the built-in declarations
  /// and the installed headers that the unit is sure to include.
  std::string Preamble;
  /// The path of `Preamble` in precompiled form; empty while there is none.
  std::string Precompiled;
};

} // namespace launchlint
