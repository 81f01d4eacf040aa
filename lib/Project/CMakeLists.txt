launchlint_add_library(LaunchlintProject LaunchlintBuildFiles LaunchlintChecks LaunchlintFrontend
                       LaunchlintOutput LaunchlintResources yaml-cpp)
