launchlint_add_subfolders()

# What lit.cfg.py needs to know about this build.
if(LAUNCHLINT_INSTRUMENTED)
  set(sanitized true)
else()
  set(sanitized false)
endif()
file(CONFIGURE OUTPUT build.json @ONLY CONTENT [[
{
  "llvm_tools": "@LLVM_TOOLS_BINARY_DIR@",
  "cxx": "@CMAKE_CXX_COMPILER@",
  "werror": "@LAUNCHLINT_WERROR@",
  "sanitized": @sanitized@,
  "fuzz": "@LAUNCHLINT_FUZZ@"
}
]])
