#include "Interpret/Interpreter.h"

namespace launchlint {
namespace {

/// Aliases, bases and arguments that one dependent name may lead through.
constexpr unsigned MaxIndirections = 24;

bool accepts(const ir::Function *Function, size_t Arguments) {
  return Function->LeastArguments <= Arguments &&
         (Function->IsVariadic || Function->HasPack || Arguments <= Function->Arity);
}

/// A specialization that nothing made the compiler instantiate is read from its template too.
const ir::Class *patternOf(const ir::Type *Type) {
  return Type->IsDependent || !Type->Record || !Type->Record->IsDefined ? Type->Written->Pattern
                                                                        : nullptr;
}

} // namespace

const Value *Templates::evaluateArgument(const ir::Argument &Argument) {
  if (Argument.Type) {
    auto *Made = Make.make<TypeValue>();
    Made->Is = Argument.Type;
    Made->Scope = Current;
    return Made;
  }
  if (Argument.IsNumber)
    return Run.literal(Argument.Value->Value, Argument.Value->Type);
  if (!Argument.Value)
    return Run.untracked(nullptr, "is a template argument that is not followed");
  // One that the compiler has resolved to a declaration has no place, and stays an lvalue.
  return Argument.Value->At ? Run.valueOf(Argument.Value) : Run.evaluate(Argument.Value);
}

void Templates::bindArguments(Frame &Into, const ir::Instance &Given) {
  for (auto [Position, Parameter] : llvm::enumerate(Given.Parameters)) {
    bool IsGiven = Position < Given.Arguments.size();
    if (Parameter->IsPack || (IsGiven && Given.Arguments[Position].Expands))
      return;
    const Value *Bound = nullptr;
    if (IsGiven) {
      Bound = evaluateArgument(Given.Arguments[Position]);
    } else if (const std::optional<ir::Argument> &Default = *Parameter->Default) {
      llvm::SaveAndRestore InTemplate(Current, &Into);
      Bound = evaluateArgument(*Default);
    } else {
      Bound = Make.unknown(Symbol::Unseen, Parameter->Name, "is a template parameter");
    }
    Into.TemplateArguments[Parameter->Name] = Parameter->Type && !Parameter->Type->IsDependent
                                                  ? Run.coerce(Bound, Parameter->Type)
                                                  : Bound;
  }
}

const Frame *Templates::bindingsOf(const ir::Declaration *Declared) {
  const Frame *Outer = Declared->Within ? bindingsOf(Declared->Within) : nullptr;
  const auto *Function = dyn_cast<ir::Function>(Declared);
  const auto *Class = dyn_cast<ir::Class>(Declared);
  ir::Instance Given = Function ? *Function->Binds : Class ? *Class->Binds : ir::Instance();
  if (Given.Parameters.empty())
    return Outer;
  Frame &Bindings = Run.makeFrame(Outer);
  bindArguments(Bindings, Given);
  return &Bindings;
}

const Value *Templates::argumentNamed(StringRef Name, const Frame *Scope) const {
  for (; Scope && !Name.empty(); Scope = Scope->Enclosing)
    if (const Value *Bound = Scope->TemplateArguments.lookup(Name))
      return Bound;
  return nullptr;
}

TypeValue Templates::resolve(const ir::Type *Type, const Frame *Scope, unsigned Depth) {
  TypeValue Result;
  Result.Is = Type;
  Result.Scope = Scope;
  if (!Type->IsDependent || Depth > MaxIndirections)
    return Result;
  if (Type->is(ir::TypeKind::Parameter)) {
    const auto *Bound = dyn_cast_or_null<TypeValue>(argumentNamed(Type->Name, Scope));
    return Bound ? resolve(Bound->Is, Bound->Scope, Depth + 1) : Result;
  }
  if (Type->Scope) {
    auto [Named, Bindings] =
        lookUpMember(resolve(Type->Scope, Scope, Depth + 1), Type->Name, Depth + 1);
    const auto *Alias = dyn_cast_or_null<ir::Type>(Named);
    return Alias ? resolve(Alias, Bindings, Depth + 1) : Result;
  }
  return Type->Means ? resolve(Type->Means, Scope, Depth + 1) : Result;
}

const Frame *Templates::argumentsOf(const TypeValue &Type) {
  if (!patternOf(Type.Is))
    return nullptr;
  Frame &Arguments = Run.makeFrame();
  llvm::SaveAndRestore WhereWritten(Current, &Run.makeFrame(Type.Scope));
  bindArguments(Arguments, *Type.Is->Written);
  return &Arguments;
}

std::pair<const ir::Entity *, const Frame *>
Templates::lookUpMember(const TypeValue &Type, StringRef Name, unsigned Depth) {
  const ir::Class *Class = Type.Is->Record;
  const Frame *Bindings = Type.Scope;
  if (const ir::Class *Pattern = patternOf(Type.Is);
      Pattern && Current->Depth < MaxIndirections * 2 && !Pattern->IsSpecialised[Name]) {
    Class = Pattern;
    Bindings = argumentsOf(Type);
  }
  if (!Class || !Class->IsDefined || Depth > MaxIndirections)
    return {};
  if (std::optional<const ir::Entity *> Own = Class->Members[Name])
    return {*Own, Bindings};
  for (const ir::Type *Base : *Class->Bases)
    if (auto Inherited = lookUpMember(resolve(Base, Bindings, Depth + 1), Name, Depth + 1);
        Inherited.first)
      return Inherited;
  return {};
}

const Value *Templates::evaluateScopedName(const Node *Name) {
  const auto *Named = Name->refers<ir::Lookup>();
  auto [Member, Bindings] = lookUpMember(resolve(Named->Scope, Current), Named->Name);
  if (const auto *Function = dyn_cast_or_null<ir::Function>(Member))
    return functionNamed(Function, Bindings, Named->Arguments);
  if (llvm::isa_and_nonnull<ir::Variable>(Member)) {
    llvm::SaveAndRestore InClass(Current, &Run.makeFrame(Bindings));
    return Run.Names.evaluateName(Member, Name);
  }
  return Run.untracked(Name, Name->IsBroken ? "depends on a name that is not declared"
                                            : "depends on a template parameter");
}

const Value *Templates::chooseOverload(const Node *Overloads, std::optional<size_t> Arguments) {
  const auto *Named = Overloads->refers<ir::Lookup>();
  const ir::Function *Only = nullptr;
  unsigned Fitting = 0;
  for (const ir::Function *Each : Named->Candidates)
    if ((!Arguments || accepts(Each, *Arguments)) && (!Named->HasArguments || Each->IsTemplate))
      Fitting += std::exchange(Only, Each) != Each;
  if (Fitting != 1)
    return Run.untracked(Overloads, "depends on a name that is not declared");
  return functionNamed(Only, Only->Within && Only->Within->IsDependent ? Current : nullptr,
                       Named->Arguments);
}

const Value *Templates::functionNamed(const ir::Function *Function, const Frame *Scope,
                                      ir::List<ir::Argument> Arguments) {
  if (Function->IsKernel && !Link.isOwn(Function)) {
    std::optional<const ir::Function *> Own = Link.ownKernelFor(Function);
    if (!Own) {
      Run.Record.maySetAnything("");
      return Make.unknown(Symbol::Untracked, Function->Name, "may be one of several kernels");
    }
    Function = *Own ? *Own : Function;
  }
  auto *Made = Make.make<FunctionValue>();
  Made->Declaration = Function;
  Made->Bindings = Scope;
  if (!Function->IsTemplate)
    return Made;
  if (Function->Template->IsSpecialised) {
    Store.escape(Made);
    return Make.unknown(Symbol::Untracked, Function->Name, "has several specializations");
  }
  Frame &Bindings = Run.makeFrame(Scope ? Scope : bindingsOf(Function));
  bindArguments(Bindings, {Function->Template->Parameters, Arguments});
  Made->Bindings = &Bindings;
  return Made;
}

} // namespace launchlint
