launchlint_add_library(LaunchlintChecks LaunchlintSolver)
file(GLOB support CONFIGURE_DEPENDS Support/*.cpp)
target_sources(LaunchlintChecks PRIVATE ${support})
target_include_directories(LaunchlintChecks PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/checks/*.md")
launchlint_embed(LaunchlintChecks checkPages "${PROJECT_SOURCE_DIR}/docs/checks" ${pages})
