# Copies the compile commands of ${target} from ${build} into a database of their own in ${folder}.
# Two targets may compile one source with different flags, so the file's name is not enough.

set(database "")
if(EXISTS "${build}/compile_commands.json")
  file(READ "${build}/compile_commands.json" database)
endif()

# CMake writes one member to a line. string(JSON) would parse the whole file for every entry.
string(REGEX REPLACE "([.+])" "\\\\\\1" name "${target}")
set(member "  [^\n]*\n")
# The object's path may hold spaces, in quotes or not.
set(command "  \"command\": [^\n]* (-o |/Fo)[^ \n]*( [^- \n][^ \n]*)*CMakeFiles/${name}\\.dir/[^\n]*\n")
string(REGEX MATCHALL "{\n${member}${command}(${member})*}" entries "${database}")
if(entries STREQUAL "")
  message(FATAL_ERROR "launchlint: the target '${target}' compiles no source")
endif()
string(REPLACE "\n};{\n" "\n},\n{\n" entries "${entries}")
file(WRITE "${folder}/compile_commands.json" "[\n${entries}\n]\n")
