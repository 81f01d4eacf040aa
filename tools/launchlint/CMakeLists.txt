add_executable(launchlint Main.cpp)
target_link_libraries(launchlint PRIVATE LaunchlintServer)
launchlint_link_llvm(launchlint)
