launchlint_add_library(LaunchlintChecks LaunchlintJudge)
target_include_directories(LaunchlintChecks PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

# Each source outside Common is one check: Body/WarpMultiple.cpp defines check::WarpMultiple, which
# users know as launch-warp-multiple. Checks.def lists them by name, for Check.h and Common/Run.cpp.
file(GLOB checks CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp)
list(FILTER checks EXCLUDE REGEX "^Common/")
list(SORT checks COMPARE FILE_BASENAME)
set(rows "")
foreach(source IN LISTS checks)
  cmake_path(GET source STEM variable)
  string(REGEX REPLACE "([a-z0-9])([A-Z])" "\\1-\\2" name "${variable}")
  string(TOLOWER "${name}" name)
  string(APPEND rows "CHECK(${variable}, \"${name}\")\n")
endforeach()
file(CONFIGURE OUTPUT Checks.def CONTENT "${rows}")
target_include_directories(LaunchlintChecks PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/checks/*.md")
launchlint_embed(LaunchlintChecks checkPages "${PROJECT_SOURCE_DIR}/docs/checks" ${pages})
