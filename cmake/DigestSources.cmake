# cmake -DLIST=<file of paths> -DSALT=<text> -DOUTPUT=<file> -P DigestSources.cmake
# Writes one digest of the files' contents. Their paths are left out, so that it is the same in
# every checkout.

file(READ "${LIST}" paths)
set(digests "${SALT}")
foreach(path IN LISTS paths)
  file(SHA256 "${path}" digest)
  string(APPEND digests "${digest}")
endforeach()
string(SHA256 digest "${digests}")
file(WRITE "${OUTPUT}" "${digest}")
