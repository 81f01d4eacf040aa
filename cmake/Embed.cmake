# launchlint_embed(<target> <function> <base folder> <file>...)
# Adds `llvm::ArrayRef<EmbeddedFile> launchlint::<function>()` to the target. Files are named
# relative to the base folder.
function(launchlint_embed target function base)
  set(blobs "")
  set(rows "")
  set(index 0)
  foreach(path IN LISTS ARGN)
    file(RELATIVE_PATH name "${base}" "${path}")
    set(begin "${function}Begin${index}")
    set(end "${function}End${index}")
    string(APPEND blobs
           "asm(R\"(.pushsection .rodata\n${begin}: .incbin \"${path}\"\n${end}: .byte 0\n.popsection)\");\n"
           "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${begin}[], ${end}[];\n")
    string(APPEND rows "      {\"${name}\", {${begin}, size_t(${end} - ${begin})}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "Support/EmbeddedFile.h"
@blobs@
namespace launchlint {
llvm::ArrayRef<EmbeddedFile> @function@() {
  static const EmbeddedFile Files[] = {
@rows@  };
  return Files;
}
} // namespace launchlint
]])
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${ARGN}")
endfunction()
