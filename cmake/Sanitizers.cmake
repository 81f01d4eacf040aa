# Instrumented builds. Give each its own build folder.

option(LAUNCHLINT_SANITIZE "Build everything with AddressSanitizer and UBSan" OFF)
option(LAUNCHLINT_FUZZ "Build the libFuzzer harnesses in test/fuzz, with both sanitizers" OFF)

if(LAUNCHLINT_SANITIZE OR LAUNCHLINT_FUZZ)
  # Without NDEBUG, so that the assertions in LLVM's headers check how they are used.
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  add_library(SanitizerDefaults INTERFACE)
  set(is_program "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
  target_sources(SanitizerDefaults
                 INTERFACE "$<${is_program}:${CMAKE_CURRENT_LIST_DIR}/SanitizerDefaults.cpp>")
  link_libraries(SanitizerDefaults)
endif()
if(LAUNCHLINT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
