cmake_minimum_required(VERSION 3.25)
project(launchlint VERSION 0.1.0 LANGUAGES C CXX)

option(LAUNCHLINT_WERROR "Treat compiler warnings as errors" OFF)
option(LAUNCHLINT_TESTS "Build the tests" ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Toolchain)
include(Sanitizers)
include(Embed)
include(Folders)

add_subdirectory(lib)
add_subdirectory(checks)
add_subdirectory(tools)
if(LAUNCHLINT_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
