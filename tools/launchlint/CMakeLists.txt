add_executable(launchlint Main.cpp)
target_link_libraries(launchlint PRIVATE LaunchlintDriver)
launchlint_link_llvm(launchlint)
