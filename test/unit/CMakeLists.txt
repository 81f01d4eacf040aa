find_package(GTest REQUIRED)

# One program per folder: test/unit/Arch tests the library LaunchlintArch.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true *)
foreach(folder IN LISTS folders)
  if(NOT IS_DIRECTORY "${folder}")
    continue()
  endif()
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_executable(${name}Tests ${sources})
  set_target_properties(${name}Tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_compile_options(${name}Tests PRIVATE -O0)
  target_compile_definitions(${name}Tests PRIVATE TEST_DATA_DIR="${PROJECT_SOURCE_DIR}/test/data")
  target_link_libraries(${name}Tests PRIVATE Launchlint${name} LLVM GTest::gtest_main)
  add_test(NAME unit.${name} COMMAND ${name}Tests)
endforeach()

# Where there is a toolkit, its occupancy calculator is an oracle for ours.
find_program(LAUNCHLINT_NVCC nvcc)
cmake_path(GET LAUNCHLINT_NVCC PARENT_PATH nvcc_folder)
find_path(LAUNCHLINT_CUDA_INCLUDE cuda_occupancy.h PATH_SUFFIXES include
          HINTS ENV CUDA_HOME ENV CUDA_PATH "${nvcc_folder}/.." /usr/local/cuda)
if(LAUNCHLINT_CUDA_INCLUDE)
  target_include_directories(ArchTests SYSTEM PRIVATE "${LAUNCHLINT_CUDA_INCLUDE}")
endif()
