file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(launchlint-clangd ${sources})
target_compile_definitions(launchlint-clangd PRIVATE LLVM_TOOLS_DIR="${LLVM_TOOLS_BINARY_DIR}")
target_link_libraries(launchlint-clangd PRIVATE LaunchlintDriver)
launchlint_embed(launchlint-clangd clangdPrelude "${CMAKE_CURRENT_SOURCE_DIR}"
                 "${CMAKE_CURRENT_SOURCE_DIR}/prelude.inc")
launchlint_link_llvm(launchlint-clangd)
