add_executable(launchlint Main.cpp)
target_link_libraries(launchlint PRIVATE LaunchlintDriver)
target_link_options(launchlint PRIVATE LINKER:--gc-sections,--as-needed)

option(LAUNCHLINT_STATIC "Link LLVM into the command where its static libraries exist" ON)
if(NOT LAUNCHLINT_STATIC OR NOT EXISTS "${LLVM_LIBRARY_DIR}/libclangSema.a"
   OR NOT EXISTS "${LLVM_LIBRARY_DIR}/libLLVMSupport.a")
  target_link_libraries(launchlint PRIVATE clang-cpp LLVM)
  return()
endif()

# Loading the shared libraries takes longer than linting a small file. The archives are named by
# path, because Clang's CMake targets bring in the shared LLVM.
file(GLOB archives "${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a" "${LLVM_LIBRARY_DIR}/libLLVM[A-Z]*.a")
list(FILTER archives EXCLUDE REGEX "/lib(clang(Tidy|Daemon|StaticAnalyzer)|LLVM(Testing|Fuzz))[^/]*$")
foreach(name IN ITEMS z zstd)
  find_library(LAUNCHLINT_${name}_LIBRARY NAMES lib${name}.a ${name})
  if(LAUNCHLINT_${name}_LIBRARY)
    list(APPEND archives "${LAUNCHLINT_${name}_LIBRARY}")
  endif()
endforeach()
# These libraries come last on the link line, after all of the project's own.
list(JOIN archives "\" \"" archives)
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -Wl,--start-group \"${archives}\" -Wl,--end-group")

# Linked first, so that the shared yaml-cpp that the libraries ask for is not needed.
find_library(LAUNCHLINT_YAML_ARCHIVE libyaml-cpp.a)
if(LAUNCHLINT_YAML_ARCHIVE)
  target_link_options(launchlint PRIVATE
                      "LINKER:--whole-archive,${LAUNCHLINT_YAML_ARCHIVE},--no-whole-archive")
endif()
if(NOT LAUNCHLINT_SANITIZE AND NOT LAUNCHLINT_FUZZ)
  # Relocating Clang's tables would take most of the time to start.
  target_link_options(launchlint PRIVATE -no-pie -static-libstdc++ -static-libgcc)
endif()
