# clang-tidy lacks the sanitizers' runtime, so it could not load the module.
if(LAUNCHLINT_INSTRUMENTED)
  return()
endif()
if(NOT EXISTS "${LLVM_INCLUDE_DIR}/clang-tidy/ClangTidyCheck.h")
  message(STATUS "clang-tidy's headers are missing, so its module is not built")
  return()
endif()

# Clang and LLVM are left undefined: the module must use those of the clang-tidy that loads it.
add_library(launchlint-tidy MODULE Module.cpp)
set_target_properties(launchlint-tidy PROPERTIES PREFIX "")
target_link_libraries(launchlint-tidy PRIVATE LaunchlintDriver)
target_link_options(launchlint-tidy PRIVATE LINKER:--gc-sections,--as-needed)
