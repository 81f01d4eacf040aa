launchlint_add_library(LaunchlintFrontend LaunchlintArch LaunchlintModel LaunchlintSupport)

file(GLOB headers CONFIGURE_DEPENDS Headers/*.h Headers/*.inc Headers/*.txt)
launchlint_embed(LaunchlintFrontend builtinHeaders "${CMAKE_CURRENT_SOURCE_DIR}/Headers" ${headers})

# Only the language's own headers: those of CPU intrinsics are slow and say nothing of launches.
set(resources "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include")
file(GLOB language "${resources}/std*.h" "${resources}/__std*.h" "${resources}/*float*.h"
     "${resources}/limits.h" "${resources}/inttypes.h" "${resources}/iso646.h")
if(NOT language)
  message(FATAL_ERROR "Clang's resource headers are not in ${resources}")
endif()
launchlint_embed(LaunchlintFrontend resourceHeaders "${resources}" ${language})
