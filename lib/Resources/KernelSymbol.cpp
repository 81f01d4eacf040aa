#include "Resources/KernelSymbol.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"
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

/// Where the built-in headers and the vendors' give one type different names.
void unifyTypeNames(std::string &Name) {
  constexpr std::pair<StringLiteral, StringLiteral> Twins[] = {
      {"cudaError_t", "cudaError"},   {"CUresult", "cudaError_enum"},
      {"cudaEvent_st", "CUevent_st"}, {"hipEvent_st", "ihipEvent_t"},
      {"cudaGraph_st", "CUgraph_st"}, {"cudaGraphExec_st", "CUgraphExec_st"}};
  for (auto [BuiltIn, Vendors] : Twins)
    for (size_t At = 0; (At = Name.find(BuiltIn, At)) != std::string::npos; ++At)
      Name.replace(At, BuiltIn.size(), Vendors);

  // ROCm's `uint4` is `HIP_vector_type<unsigned int, 4u>`.
  constexpr StringLiteral Vector = "HIP_vector_type<";
  for (size_t At = 0; (At = Name.find(Vector, At)) != std::string::npos; ++At) {
    auto [Element, Rest] = StringRef(Name).substr(At + Vector.size()).split(", ");
    if (!Rest.substr(1).starts_with("u>"))
      continue;
    size_t Length = Rest.drop_front(3).data() - &Name[At];
    std::string Short = Element.consume_front("unsigned ") ? "u" : "";
    Short += Element.str() + Rest.front();
    std::erase(Short, ' ');
    Name.replace(At, Length, Short);
  }
}

/// The text up to the comma or parenthesis that ends the first parameter.
size_t lengthOfParameter(StringRef Parameters) {
  int Depth = 0;
  for (auto [At, C] : enumerate(Parameters)) {
    if (Depth == 0 && (C == ',' || C == ')'))
      return At;
    Depth += (C == '(' || C == '<') - (C == ')' || C == '>');
  }
  return Parameters.size();
}

} // namespace

std::string signatureOf(StringRef Symbol) {
  std::string Name = withoutStaticPrefix(Symbol).str();
  ItaniumPartialDemangler Demangler;
  if (Name.size() <= LongestDemangled && StringRef(Name).starts_with("_Z") &&
      !Demangler.partialDemangle(Name.c_str()) && Demangler.isFunction())
    Name = taken(Demangler.getFunctionName(nullptr, nullptr)) +
           taken(Demangler.getFunctionParameters(nullptr, nullptr));
  eraseInternalNamespaces(Name);
  unifyTypeNames(Name);
  return Name;
}

bool fitsSignature(StringRef Pattern, StringRef Signature) {
  while (Pattern != Signature) {
    auto [Known, Rest] = Pattern.split('?');
    if (Known.size() == Pattern.size() || !Signature.consume_front(Known))
      return false;
    size_t Length = lengthOfParameter(Signature);
    if (Length == 0)
      return false;
    Pattern = Rest;
    Signature = Signature.drop_front(Length);
  }
  return true;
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
