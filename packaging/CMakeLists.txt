# What `cmake --install` and CPack put where.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The build folder has the same layout, so it serves as a prefix for find_package too.
set(package "${PROJECT_BINARY_DIR}/lib/cmake/launchlint")
configure_file(launchlint-config.cmake "${package}/launchlint-config.cmake" COPYONLY)
configure_file(select-commands.cmake "${package}/select-commands.cmake" COPYONLY)
write_basic_package_version_file("${package}/launchlint-config-version.cmake"
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(DIRECTORY "${package}" DESTINATION lib/cmake)

# scripts/run builds the command alone, and that much can be installed.
install(TARGETS launchlint DESTINATION bin)
install(TARGETS launchlint-clangd DESTINATION bin OPTIONAL)
if(TARGET launchlint-tidy)
  install(TARGETS launchlint-tidy DESTINATION lib OPTIONAL)
endif()
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" TYPE DOC OPTIONAL)

# The man page and the completions come from the command's own --help.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
set(share "${CMAKE_CURRENT_BINARY_DIR}/share")
install(CODE "execute_process(
  COMMAND [[${Python3_EXECUTABLE}]] [[${CMAKE_CURRENT_SOURCE_DIR}/describe.py]]
          [[$<TARGET_FILE:launchlint>]] [[${share}]]
  COMMAND_ERROR_IS_FATAL ANY)")
install(DIRECTORY "${share}/" TYPE DATA)

set(CPACK_PACKAGE_CONTACT "The launchlint project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "static analyzer for CUDA and HIP launch configurations")
set(CPACK_PACKAGE_DESCRIPTION
    "Checks launch bounds, block and grid sizes and shared memory against each GPU's
limits, before anything is compiled. Needs no GPU and no toolkit.")
set(CPACK_PACKAGE_FILE_NAME "launchlint-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clangd-22, clang-tidy-22")
include(CPack)
