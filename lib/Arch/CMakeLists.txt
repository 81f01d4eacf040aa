launchlint_add_library(LaunchlintArch LaunchlintSupport yaml-cpp)

add_executable(write-outline build-tool/WriteOutline.cpp Outline.cpp)
target_include_directories(write-outline PRIVATE "${PROJECT_SOURCE_DIR}/lib")
target_link_libraries(write-outline PRIVATE yaml-cpp)
set_target_properties(write-outline PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# Products come last, since they name architectures.
foreach(name IN ITEMS nvidia amd products)
  set(yaml "${PROJECT_SOURCE_DIR}/arch-db/${name}.yaml")
  set(outline "${CMAKE_CURRENT_BINARY_DIR}/arch-db/${name}.yaml")
  add_custom_command(OUTPUT "${outline}" COMMAND write-outline "${yaml}" "${outline}"
                     DEPENDS write-outline "${yaml}" VERBATIM)
  list(APPEND outlines "${outline}")
endforeach()
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/arch-db")
launchlint_embed(LaunchlintArch archOutlines "${CMAKE_CURRENT_BINARY_DIR}" ${outlines})
