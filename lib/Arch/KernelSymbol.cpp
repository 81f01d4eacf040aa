#include "Arch/KernelSymbol.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <memory>

using namespace llvm;

namespace launchlint {
namespace {

/// The demangler recurses once per character at worst. Longer symbols must match as they are.
constexpr size_t LongestDemangled = 8192;

/// With -rdc, an internal kernel's symbol is `__nv_static_<length>_<module>_<mangled name>`.
StringRef withoutStaticPrefix(StringRef Symbol) {
  StringRef Rest = Symbol;
  uint16_t Length = 0;
  if (Rest.consume_front("__nv_static_") && !Rest.consumeInteger(10, Length))
    return Rest.substr(Length + 2);
  return Symbol;
}

std::string taken(char *Allocated) {
  std::unique_ptr<char, decltype(&std::free)> Owner(Allocated, &std::free);
  return Allocated ? Allocated : "";
}

/// nvcc puts other internal names, such as a lambda's function, into `_INTERNAL_<module>::`.
void eraseInternalNamespaces(std::string &Name) {
  for (size_t At = 0; (At = Name.find("_INTERNAL_", At)) != std::string::npos;) {
    size_t End = Name.find("::", At);
    if (End != std::string::npos && (At == 0 || !(isAlnum(Name[At - 1]) || Name[At - 1] == '_')))
      Name.erase(At, End + 2 - At);
    else
      ++At;
  }
}

} // namespace

uint64_t signatureHash(StringRef Symbol) {
  std::string Name = withoutStaticPrefix(Symbol).str();
  ItaniumPartialDemangler Demangler;
  if (Name.size() <= LongestDemangled && StringRef(Name).starts_with("_Z") &&
      !Demangler.partialDemangle(Name.c_str()) && Demangler.isFunction()) {
    std::string Signature = taken(Demangler.getFunctionName(nullptr, nullptr)) +
                            taken(Demangler.getFunctionParameters(nullptr, nullptr));
    eraseInternalNamespaces(Signature);
    return xxh3_64bits(Signature);
  }
  return xxh3_64bits(Name);
}

bool mayComeFrom(StringRef Symbol, StringRef File) {
  // A module is `_<8 hex digits>_<length>_<file name as an identifier>_<hash>`.
  StringRef Module = Symbol.split("_GLOBAL__N__").second;
  if (Symbol.consume_front("__nv_static_"))
    Module = Symbol.split("__").second;
  size_t Length = 0;
  Module = Module.split('_').second;
  if (!File.ends_with(".cu") || Module.consumeInteger(10, Length) || !Module.consume_front("_"))
    return true;
  std::string Name = sys::path::filename(File).str();
  std::ranges::replace_if(Name, [](char C) { return !isAlnum(C); }, '_');
  return Module.take_front(Length) == Name;
}

} // namespace launchlint
