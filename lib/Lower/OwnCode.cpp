#include "Lower/OwnCode.h"
#include "Lower/SourceMap.h"
#include "Lower/Syntax.h"
#include "models/calls.h"
#include "clang/AST/DeclTemplate.h"
#include <set>

using namespace clang;

namespace launchlint {
namespace {

/// Moves count too.
bool isCopyConstructor(const CXXMethodDecl *Method) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
  return Constructor && Constructor->isCopyOrMoveConstructor();
}

bool isCopyAssignment(const CXXMethodDecl *Method) {
  return Method->isCopyAssignmentOperator() || Method->isMoveAssignmentOperator();
}

class OwnCodeFinder {
public:
  explicit OwnCodeFinder(const SourceMap &Places) : Places(Places) {}

  ir::OwnCode Found;
  bool HasOwnCopy = false, HasOwnAssignment = false;

  /// What a smart pointer leads to is only ever destroyed with it.
  void visit(const CXXRecordDecl *Class, bool IsPointedTo) {
    if (!Class || !Seen.emplace(Class->getCanonicalDecl(), IsPointedTo).second)
      return;
    if (Places.isSystem(Class->getLocation()))
      return visitHolder(Class, IsPointedTo);
    if (!Class->hasDefinition())
      return;
    Class = Class->getDefinition();
    for (const CXXMethodDecl *Method : Class->methods())
      note(Method, IsPointedTo);
    for (const CXXBaseSpecifier &Base : Class->bases())
      visit(Base.getType(), IsPointedTo);
    for (const FieldDecl *Field : Class->fields())
      visit(Field->getType(), IsPointedTo);
  }

private:
  void visit(QualType Type, bool IsPointedTo) {
    visit(Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl(), IsPointedTo);
  }

  void note(const CXXMethodDecl *Method, bool IsPointedTo) {
    if (!Method->isUserProvided())
      return;
    Found.Destroys |= isa<CXXDestructorDecl>(Method) && !Method->hasTrivialBody();
    if (IsPointedTo)
      return;
    Found.Constructs |= isa<CXXConstructorDecl>(Method) && !Method->hasTrivialBody();
    HasOwnCopy |= isCopyConstructor(Method);
    HasOwnAssignment |= isCopyAssignment(Method);
    Found.Copies = HasOwnCopy || HasOwnAssignment;
  }

  void visitHolder(const CXXRecordDecl *Class, bool IsPointedTo) {
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
    // A view or an iterator owns nothing.
    if (!Instance || (Class->hasDefinition() && Class->isTriviallyCopyable() &&
                      nameOf(Class) != "initializer_list"))
      return;
    bool Points = models::OwningPointers.matches(nameOf(Class));
    for (const TemplateArgument &Argument : Instance->getTemplateArgs().asArray())
      for (const TemplateArgument &Each : Argument.getKind() == TemplateArgument::Pack
                                              ? Argument.pack_elements()
                                              : ArrayRef(Argument)) {
        if (Each.getKind() != TemplateArgument::Type)
          continue;
        QualType Held = Each.getAsType();
        const CXXRecordDecl *Deleter = Held->getAsCXXRecordDecl();
        // Such a pointer is kept for the sake of its deleter.
        Found.Destroys |= Points && (Held->isVoidType() || Held->isFunctionPointerType() ||
                                     (Deleter && &Argument != &Instance->getTemplateArgs()[0] &&
                                      !Places.isSystem(Deleter->getLocation())));
        visit(Held, IsPointedTo || Points);
      }
  }

  const SourceMap &Places;
  std::set<std::pair<const CXXRecordDecl *, bool>> Seen;
};

} // namespace

ir::OwnCode ownCodeOf(const CXXRecordDecl *Class, const SourceMap &Places) {
  OwnCodeFinder Finder(Places);
  Finder.visit(Class, /*IsPointedTo=*/false);
  return Finder.Found;
}

bool copiesMemberwise(const CXXMethodDecl *Method, const SourceMap &Places) {
  if (!Method->isDefaulted() || (!isCopyConstructor(Method) && !isCopyAssignment(Method)))
    return false;
  OwnCodeFinder Finder(Places);
  if (!Method->isTrivial())
    Finder.visit(Method->getParent(), /*IsPointedTo=*/false);
  return isCopyAssignment(Method) ? !Finder.HasOwnAssignment : !Finder.HasOwnCopy;
}

} // namespace launchlint
