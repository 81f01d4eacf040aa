# A portable build is seldom in ccache, and spends half of its time on the same headers.

if(NOT LAUNCHLINT_PORTABLE)
  return()
endif()

set(common <map> <set> <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h> <llvm/Support/Error.h>
           <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>)
foreach(name IN ITEMS BuildFiles Cache Checks Driver Interpret Judge Library Output Project Report
                     Server Solver)
  target_precompile_headers(Launchlint${name} PRIVATE ${common})
endforeach()
foreach(name IN ITEMS Frontend Lower)
  target_precompile_headers(Launchlint${name} PRIVATE ${common} <clang/AST/ASTContext.h>
                            <clang/AST/Attr.h> <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h>
                            <clang/Lex/Preprocessor.h>)
endforeach()
