#include "Common/Examples.h"
#include "Judge/Inputs.h"

namespace launchlint {

std::string withInputs(const CheckContext &Context, const Claim &Made, const Proof &By,
                       const std::string &Function) {
  std::string Text = inputsText(Context.terms(), By.Inputs, Made.Quoted);
  return Text.empty() ? ""
                      : "with " + Text + (Function.empty() ? "" : " in '" + Function + "'") + ", ";
}

bool hasNegativeLength(const Term *Size, const Witness &Example) {
  return llvm::any_of(subterms(Size), [&](const Term *Part) {
    return Part->Operation == Op::Sub &&
           llvm::all_of(Part->operands(),
                        [](const Term *Each) { return stripConversions(Each)->Unknown; }) &&
           Example.valueOf(Part->operand(0)) < Example.valueOf(Part->operand(1));
  });
}

} // namespace launchlint
