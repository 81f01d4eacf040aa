#pragma once

#include "llvm/ADT/StringRef.h"

/// A module with every kind of token, as the printer writes it.
constexpr llvm::StringLiteral Sample = R"((hasMain launchers=[
  (definition=function:main sites=[site:])] typesNamed=["int" type:int "missing" ~])
function:main (name="main" at=(file="/a \22b\22.cu" line=2 column=5) isMain definition=function:main body=(code=(Block [
  (Launch refers=site: [
    (Initialise [
      (Integer value=-9223372036854775808 type=type:int)]) ~ ~
    (Real real=0.10000000000000001 outer=[?])])])))
site: (where=-)
type:int (kind=Integer name="int" bits=32 isSigned size=[4])
)";
