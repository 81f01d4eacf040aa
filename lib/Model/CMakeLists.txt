launchlint_add_library(LaunchlintModel LaunchlintSupport)

add_executable(write-models build-tool/WriteModels.cpp build-tool/ModelFile.cpp)
target_link_libraries(write-models PRIVATE yaml-cpp)
set_target_properties(write-models PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# A header only declares its file's lists, so a new name compiles nothing but models.cpp again.
file(GLOB models CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/models/*.yaml")
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
list(TRANSFORM models REPLACE "^.*/([^/]*)[.]yaml$" "${generated}/models/\\1.h" OUTPUT_VARIABLE headers)
add_custom_command(OUTPUT "${generated}/models/models.cpp" BYPRODUCTS ${headers}
                   COMMAND write-models "${generated}/models" ${models}
                   DEPENDS write-models ${models} VERBATIM)
add_custom_target(models DEPENDS "${generated}/models/models.cpp")
add_dependencies(LaunchlintModel models)
target_sources(LaunchlintModel PRIVATE "${generated}/models/models.cpp")
target_include_directories(LaunchlintModel PUBLIC "${generated}")
