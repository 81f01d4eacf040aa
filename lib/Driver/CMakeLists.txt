launchlint_add_library(
  LaunchlintDriver
  LaunchlintAnalysis
  LaunchlintArch
  LaunchlintBuildFiles
  LaunchlintChecks
  LaunchlintFrontend
  LaunchlintOutput
  LaunchlintReport
  LaunchlintResources
  LaunchlintSolver
  LaunchlintSupport
  yaml-cpp)
target_include_directories(LaunchlintDriver PUBLIC "${PROJECT_SOURCE_DIR}/checks")
target_compile_definitions(LaunchlintDriver PRIVATE LAUNCHLINT_VERSION="${PROJECT_VERSION}")
