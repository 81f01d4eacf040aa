# Instrumented builds. Give each its own build folder.

option(LAUNCHLINT_SANITIZE "Build everything with AddressSanitizer and UBSan" OFF)
option(LAUNCHLINT_FUZZ "Build the libFuzzer harnesses in test/fuzz, with both sanitizers" OFF)

if(LAUNCHLINT_SANITIZE OR LAUNCHLINT_FUZZ)
  set(LAUNCHLINT_INSTRUMENTED ON)
  # Without NDEBUG, so that the assertions in LLVM's headers check how they are used.
  # The fastest to compile. For line numbers in ASan's reports, add -DCMAKE_CXX_FLAGS=-g1.
  set(CMAKE_CXX_FLAGS_RELEASE "-O0")
  # One model for programs and libraries, so that they can share a precompiled header.
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  set(ignores "${CMAKE_CURRENT_LIST_DIR}/SanitizerIgnores.txt")
  add_compile_options("$<$<CXX_COMPILER_ID:Clang>:-fsanitize-ignorelist=${ignores}>")
  add_link_options(-fsanitize=address,undefined)
  add_library(SanitizerDefaults OBJECT "${CMAKE_CURRENT_LIST_DIR}/SanitizerDefaults.cpp")
  link_libraries(SanitizerDefaults)
endif()
if(LAUNCHLINT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link "-fsanitize-coverage-ignorelist=${ignores}")
endif()
