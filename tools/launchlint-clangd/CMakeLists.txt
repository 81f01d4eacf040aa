# The server is linked into the command, so that a package holds Clang once.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/Launcher[.]cpp$")
add_library(LaunchlintServer STATIC ${sources})
# A portable program must not look into the folder that it was built in.
set(tools "$<IF:$<BOOL:${LAUNCHLINT_PORTABLE}>,/usr/lib/llvm-22/bin,${LLVM_TOOLS_BINARY_DIR}>")
target_compile_definitions(LaunchlintServer PRIVATE LLVM_TOOLS_DIR="${tools}"
                                                    LAUNCHLINT_VERSION="${PROJECT_VERSION}")
target_include_directories(LaunchlintServer INTERFACE "${PROJECT_SOURCE_DIR}/tools")
target_link_libraries(LaunchlintServer PUBLIC LaunchlintDriver)
launchlint_embed(LaunchlintServer clangdPrelude "${CMAKE_CURRENT_SOURCE_DIR}"
                 "${CMAKE_CURRENT_SOURCE_DIR}/prelude.inc")

add_executable(launchlint-clangd Launcher.cpp)
target_link_options(launchlint-clangd PRIVATE LINKER:--as-needed)
add_dependencies(launchlint-clangd launchlint)
