# find_package(launchlint) gives the program launchlint::launchlint and launchlint_add_target().

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(launchlint_FOUND FALSE)
  set(launchlint_NOT_FOUND_MESSAGE "launchlint's package needs CMake 3.20 or later")
  return()
endif()

if(NOT TARGET launchlint::launchlint)
  get_filename_component(launchlint_EXECUTABLE
                         "${CMAKE_CURRENT_LIST_DIR}/../../../bin/launchlint" REALPATH)
  add_executable(launchlint::launchlint IMPORTED GLOBAL)
  set_target_properties(launchlint::launchlint PROPERTIES IMPORTED_LOCATION
                                                          "${launchlint_EXECUTABLE}")
endif()

# Generated sources and headers exist only once their rules have run.
function(_launchlint_await_sources target)
  get_target_property(earlier "${target}" MANUALLY_ADDED_DEPENDENCIES)
  if(earlier)
    add_dependencies("launchlint-${target}" ${earlier})
  endif()
  get_target_property(sources "${target}" SOURCES)
  get_target_property(source_folder "${target}" SOURCE_DIR)
  get_target_property(binary_folder "${target}" BINARY_DIR)
  set(generated "")
  foreach(source IN LISTS sources)
    foreach(folder IN ITEMS "${source_folder}" "${binary_folder}")
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE path)
      get_source_file_property(is_generated "${path}" TARGET_DIRECTORY "${target}" GENERATED)
      if(is_generated)
        list(APPEND generated "${path}")
      endif()
    endforeach()
  endforeach()
  # Only Ninja lets two targets share a rule without running it twice at once.
  if(generated AND CMAKE_GENERATOR MATCHES "Ninja" AND source_folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    add_custom_target("launchlint-${target}-sources" DEPENDS ${generated})
    add_dependencies("launchlint-${target}" "launchlint-${target}-sources")
  elseif(generated)
    add_dependencies("launchlint-${target}" "${target}")
  endif()
endfunction()

# launchlint_add_target(<target> [ALL] [OPTIONS <launchlint option>...])
# Adds the target launchlint-<target>, which lints the GPU sources of <target> with the commands
# that compile them. The target `launchlint` runs every such target; ALL adds this one to the
# default build.
function(launchlint_add_target target)
  cmake_parse_arguments(PARSE_ARGV 1 arg ALL "" OPTIONS)
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "launchlint_add_target: put '${arg_UNPARSED_ARGUMENTS}' after OPTIONS")
  endif()
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "launchlint_add_target: there is no target '${target}'")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(WARNING "launchlint_add_target: '${CMAKE_GENERATOR}' writes no compile commands, so "
                    "'${target}' is not linted; use Ninja or Makefiles")
    return()
  endif()
  get_target_property(aliased "${target}" ALIASED_TARGET)
  if(aliased)
    set(target "${aliased}")
  endif()
  if(arg_ALL)
    set(all ALL)
  else()
    set(all "")
  endif()

  set_property(TARGET "${target}" PROPERTY EXPORT_COMPILE_COMMANDS ON)
  set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/launchlint/${target}")
  add_custom_target(
    "launchlint-${target}" ${all}
    COMMAND "${CMAKE_COMMAND}" "-Dtarget=${target}" "-Dbuild=${CMAKE_BINARY_DIR}"
            "-Dfolder=${folder}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/select-commands.cmake"
    COMMAND launchlint::launchlint -p "${folder}" ${arg_OPTIONS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Checking the launches of ${target}"
    VERBATIM)
  _launchlint_await_sources("${target}")
  if(NOT TARGET launchlint)
    add_custom_target(launchlint)
  endif()
  add_dependencies(launchlint "launchlint-${target}")
endfunction()
