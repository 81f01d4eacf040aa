# An instrumented build is not in ccache, and would spend half of its time on the same headers.
# They are compiled once for all targets, and again with Clang's for its users.

if(NOT LAUNCHLINT_INSTRUMENTED)
  return()
endif()

function(launchlint_targets_in folder result)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    launchlint_targets_in("${subfolder}" more)
    list(APPEND targets ${more})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

function(launchlint_add_precompiled name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT "${PROJECT_BINARY_DIR}/${name}.cpp")
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()

set(common <algorithm> <cmath> <deque> <map> <set> <unordered_map> <llvm/ADT/DenseSet.h>
           <llvm/ADT/SmallPtrSet.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h>
           <llvm/Support/Error.h> <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h>
           <llvm/Support/JSON.h> <llvm/Support/Path.h>)
launchlint_add_precompiled(CommonHeaders ${common})
launchlint_add_precompiled(ClangHeaders ${common} <clang/AST/ASTContext.h> <clang/AST/Attr.h>
                           <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <clang/Lex/Preprocessor.h>)

launchlint_targets_in("${PROJECT_SOURCE_DIR}" targets)
list(FILTER targets INCLUDE REGEX "^Launchlint|^fuzz-|Tests$")
foreach(target IN LISTS targets)
  if(target MATCHES "^Launchlint(Analysis|Frontend|Lower)$")
    target_precompile_headers(${target} REUSE_FROM ClangHeaders)
  else()
    target_precompile_headers(${target} REUSE_FROM CommonHeaders)
  endif()
endforeach()
