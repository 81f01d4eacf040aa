# The toolchain file of the packages: conda-forge's Clang and static libraries, over glibc 2.17.
# CMAKE_PREFIX_PATH is the environment that scripts/package makes.

set(LAUNCHLINT_PORTABLE ON)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_PREFIX_PATH)
set(CMAKE_C_COMPILER "${CMAKE_PREFIX_PATH}/bin/clang")
set(CMAKE_CXX_COMPILER "${CMAKE_PREFIX_PATH}/bin/clang++")
file(GLOB sysroot "${CMAKE_PREFIX_PATH}/*-conda-linux-gnu/sysroot")

# The compiler's own configuration would write the environment's path into the programs.
foreach(language IN ITEMS C CXX)
  set(CMAKE_${language}_FLAGS_INIT "--no-default-config \"--sysroot=${sysroot}\"")
endforeach()
foreach(kind IN ITEMS EXE MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT
      "\"-L${CMAKE_PREFIX_PATH}/lib\" -static-libstdc++ -static-libgcc -pthread -ldl")
endforeach()
set(CMAKE_SKIP_RPATH ON)
