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

# See Identity.h.
set(patterns "")
foreach(folder IN ITEMS arch-db checks lib models)
  foreach(extension IN ITEMS cpp h inc txt yaml)
    list(APPEND patterns "${PROJECT_SOURCE_DIR}/${folder}/*.${extension}")
  endforeach()
endforeach()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
set(listing "${CMAKE_CURRENT_BINARY_DIR}/sources.txt")
set(digest "${CMAKE_CURRENT_BINARY_DIR}/digest.txt")
set(script "${PROJECT_SOURCE_DIR}/cmake/DigestSources.cmake")
file(GENERATE OUTPUT "${listing}" CONTENT "${sources}")
add_custom_command(
  OUTPUT "${digest}"
  COMMAND "${CMAKE_COMMAND}" "-DLIST=${listing}" "-DOUTPUT=${digest}"
          "-DSALT=${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_CXX_COMPILER_VERSION}" -P "${script}"
  DEPENDS ${sources} "${listing}" "${script}" VERBATIM)
launchlint_embed(LaunchlintFrontend sourceDigest "${CMAKE_CURRENT_BINARY_DIR}" "${digest}")
