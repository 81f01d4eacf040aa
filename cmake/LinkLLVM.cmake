option(LAUNCHLINT_STATIC "Link LLVM into the programs where its static libraries exist" ON)
find_library(LAUNCHLINT_YAML_ARCHIVE libyaml-cpp.a)

# Links a program, which must be the only one in its folder, so that it needs no LLVM at run time.
function(launchlint_link_llvm program)
  target_link_options(${program} PRIVATE LINKER:--gc-sections,--as-needed)

  if(NOT LAUNCHLINT_STATIC OR NOT EXISTS "${LLVM_LIBRARY_DIR}/libclangSema.a"
     OR NOT EXISTS "${LLVM_LIBRARY_DIR}/libLLVMSupport.a")
    target_link_libraries(${program} PRIVATE clang-cpp LLVM)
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
  set(CMAKE_CXX_STANDARD_LIBRARIES "-Wl,--start-group \"${archives}\" -Wl,--end-group" PARENT_SCOPE)

  # These only look for what to warn of. Clang runs them even when all warnings are off, and they
  # take up to a tenth of its time. A name that another version of Clang lacks changes nothing.
  foreach(check IN ITEMS _ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb
                         _ZN5clang4Sema16CheckArrayAccessEPKNS_4ExprE)
    target_link_options(${program} PRIVATE
                        "LINKER:--wrap=${check},--defsym=__wrap_${check}=launchlintSkipCheck")
  endforeach()
  target_sources(${program} PRIVATE "${PROJECT_SOURCE_DIR}/tools/launchlint/SkipCheck.cpp")

  # Linked first, so that the shared yaml-cpp that the libraries ask for is not needed.
  if(LAUNCHLINT_YAML_ARCHIVE)
    target_link_options(${program} PRIVATE
                        "LINKER:--whole-archive,${LAUNCHLINT_YAML_ARCHIVE},--no-whole-archive")
  endif()
  if(NOT LAUNCHLINT_INSTRUMENTED)
    # Relocating Clang's tables would take most of the time to start.
    target_link_options(${program} PRIVATE -no-pie -static-libstdc++ -static-libgcc)
  endif()
endfunction()
