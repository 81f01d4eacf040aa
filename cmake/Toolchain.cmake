# Finds LLVM and sets how the project's libraries are compiled.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

find_program(LAUNCHLINT_CCACHE ccache)
if(LAUNCHLINT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base folder, checkouts in different places share their objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${LAUNCHLINT_CCACHE}")
endif()

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(Clang REQUIRED CONFIG HINTS "${LLVM_LIBRARY_DIR}/cmake/clang" NO_DEFAULT_PATH)
find_package(yaml-cpp REQUIRED)

find_program(LAUNCHLINT_LLD ld.lld HINTS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH)
if(LAUNCHLINT_LLD AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_link_options("--ld-path=${LAUNCHLINT_LLD}")
endif()

add_compile_options(-Wall -Wextra $<$<BOOL:${LAUNCHLINT_WERROR}>:-Werror> -ffunction-sections
                    -fdata-sections)
# Aggregates have default member values, and are initialised in part on purpose.
add_compile_options(-Wno-missing-field-initializers)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

# A library of every source in the current folder and its capitalised subfolders, linked to the
# libraries named after it.
# LLVM itself is left to the final program, which takes it static or shared.
function(launchlint_add_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp [A-Z]*/*.cpp)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/lib")
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()
