launchlint_add_library(LaunchlintReport LaunchlintOutput LaunchlintSolver)

file(GLOB page CONFIGURE_DEPENDS page/*)
launchlint_embed(LaunchlintReport reportPage "${CMAKE_CURRENT_SOURCE_DIR}/page" ${page})
