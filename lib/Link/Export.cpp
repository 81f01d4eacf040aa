#include "Link/Export.h"
#include "IR/Schema.h"
#include "llvm/ADT/SetVector.h"

namespace launchlint {
namespace {

using namespace ir;

constexpr size_t MostRecords = 3'000'000;

/// Walks the schema, and reads each lazy part that is not ruled out.
class Completer {
public:
  bool run(const Unit &Root) {
    for (llvm::StringRef Name : *Root.Names)
      visit(Root.Usages[Name]);
    for (size_t Next = 0; Next < Reached.size() && Records <= MostRecords; ++Next)
      withKind(Reached[Next]->Form, [&]<class T>(T *) {
        const T &Each = *llvm::cast<T>(Reached[Next]);
        Unwanted.clear();
        prepare(Each);
        visit(Each);
      });
    return Records <= MostRecords;
  }

private:
  template <class... Parts> void leave(const Parts &...Each) { (Unwanted.push_back(&Each), ...); }

  void prepare(const Entity &) {}
  void prepare(const Type &Of) { leave(Of.Numbers, Of.Spelt, Of.Demangled, Of.Portable); }
  void prepare(const Lookup &Of) { spell(Of.Arguments); }
  void prepare(const TemplateParameter &Of) {
    if (const std::optional<Argument> &Default = *Of.Default; Default && !Of.IsSystem)
      spell(*Default);
  }
  void prepare(const Field &Of) {
    if (Of.IsSystem)
      leave(Of.IsPlainData, Of.Exposers);
  }
  void prepare(const Variable &Of) {
    if (Of.IsParameter || (Of.IsAutomatic && !Of.IsConstant))
      leave(Of.Initial);
  }
  void prepare(const Class &Of) {
    if (Of.IsSystem)
      return leave(Of.Methods);
    spell(Of.Binds->Arguments);
    for (llvm::StringRef Name : *Of.MemberNames) {
      Of.Members[Name];
      Of.IsSpecialised[Name];
    }
  }
  void prepare(const Function &Of) {
    // A kernel is judged by the file that defines it.
    leave(Of.Signature, Of.Head, Of.Survey, Of.WithBody);
    if (!Of.IsMethod || !Of.owner()->IsLambda)
      leave(Of.Specializations);
    bool IsArithmetic = !Of.IsDependent && Of.Result->number() && (!Of.IsMethod || Of.IsStatic);
    if (Of.IsKernel || (Of.HasSystemCode && !Of.IsDefaulted && !IsArithmetic))
      leave(Of.Body);
    if (Of.HasSystemCode && !Of.IsVirtual)
      leave(Of.Shown, Of.Linked);
    else
      spell(Of.Binds->Arguments);
  }

  /// Notes name the arguments of the templates that a call goes through.
  static void spell(List<Argument> Arguments) {
    for (const Argument &Each : Arguments)
      if (Each.Type && !Each.Type->IsDependent)
        *Each.Type->Spelt;
  }

  template <class T> void visit(const T *Pointer) {
    if (!Pointer)
      return;
    if constexpr (std::is_base_of_v<Entity, T>)
      Reached.insert(Pointer);
    else
      visit(*Pointer);
  }
  template <class T> void visit(const Lazy<T> &Part) {
    if (Part && !llvm::is_contained(Unwanted, &Part))
      visit(*Part);
  }
  template <class K, class V> void visit(const Table<K, V> &Part) {
    for (const auto *Each = Part.known(); Each; Each = Each->Next)
      visit(Each->Value);
  }
  template <class T> void visit(const std::optional<T> &Part) {
    if (Part)
      visit(*Part);
  }
  void visit(llvm::StringRef) {}
  void visit(const std::string &) {}
  template <class T> void visit(const T &Value) {
    if constexpr (std::ranges::range<T>) {
      for (const auto &Item : Value)
        visit(Item);
    } else if constexpr (!std::is_scalar_v<T>) {
      ++Records;
      std::apply([&](const auto &...Parts) { (visit(Parts), ...); }, Schema<T>::of(Value));
    }
  }

  llvm::SetVector<const Entity *> Reached;
  /// Parts of the entity that is being walked.
  llvm::SmallVector<const void *> Unwanted;
  size_t Records = 0;
};

} // namespace

bool completeForExport(const Unit &Pass) { return Completer().run(Pass); }

} // namespace launchlint
