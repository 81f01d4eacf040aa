#include "Interpret/Values.h"
#include "llvm/ADT/StringExtras.h"

namespace launchlint {

/// Puts the likes of `a.shape->size(1)` together from their parts. Empty for other expressions.
static std::string pathOf(const ir::Node *Code) {
  Code = ir::bare(Code);
  if (is(Code, ir::Opcode::Name))
    return Code->Name.str();
  if (is(Code, ir::Opcode::Member)) {
    std::string Whole = pathOf(Code->operand(0));
    return Whole.empty() ? "" : Whole + (Code->IsArrow ? "->" : ".") + Code->Name.str();
  }
  if (!is(Code, ir::Opcode::Call) || !is(Code->operand(0), ir::Opcode::Member))
    return "";
  std::string Method = pathOf(Code->operand(0));
  std::vector<std::string> Arguments;
  for (const ir::Node *Each : Code->Operands.drop_front())
    if (Each && !Each->IsDefault) {
      std::string Path = pathOf(Each);
      Arguments.push_back(Path.empty() ? Each->At->Text.str() : Path);
    }
  return Method.empty() || llvm::is_contained(Arguments, "")
             ? ""
             : Method + "(" + llvm::join(Arguments, ", ") + ")";
}

llvm::StringRef Values::describe(const ir::Node *Source) {
  // The text of a macro's body has its parameters in place of what was passed.
  if (Source && Source->At->IsFromMacro && !is(ir::bare(Source), ir::Opcode::Name))
    if (std::string Path = pathOf(Source); !Path.empty())
      return keepText(Path);
  llvm::StringRef Text = Source ? Source->At->Text : "";
  if (Text.empty() && is(Source, ir::Opcode::Call) && !Source->Name.empty())
    return keepText(Source->Name + "(...)");
  return Text.empty() ? "an expression" : Text;
}

} // namespace launchlint
