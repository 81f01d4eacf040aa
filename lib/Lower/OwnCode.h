#pragma once

#include "IR/Entities.h"

namespace clang {
class CXXMethodDecl;
class CXXRecordDecl;
} // namespace clang

namespace launchlint {

class SourceMap;

/// Looks at the class, at its bases and fields, and at what a library's class holds.
ir::OwnCode ownCodeOf(const clang::CXXRecordDecl *Class, const SourceMap &Places);

/// A copy or an assignment that the compiler writes, with no code of the project's involved.
bool copiesMemberwise(const clang::CXXMethodDecl *Method, const SourceMap &Places);

} // namespace launchlint
