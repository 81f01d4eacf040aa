#pragma once

#include "IR/Types.h"
#include "Model/Facts.h"

namespace launchlint::ir {

struct Field;
struct Function;
struct Unit;

/// What every name that the source does not have begins with.
constexpr llvm::StringLiteral MadeUpPrefix = "__launchlint";
inline bool isMadeUp(llvm::StringRef Name) { return Name.starts_with(MadeUpPrefix); }

/// An integer that comes out of a macro.
struct MacroUse : EntityOf<EntityKind::MacroUse> {
  /// Equal for all uses of one literal in a macro's body, in every file.
  unsigned Literal = 0;
  /// The `#define`, and the `#include` that it was defined for.
  Lazy<std::vector<Note>> Notes;
};

/// A launch in the source, which all instantiations of its function share.
struct Site : EntityOf<EntityKind::Site> {
  /// Its first line outside any macro's body; and its chevrons or name, as used and as spelt.
  Mark Where, At, Spelled;
};

/// A name that could not be resolved without types.
struct Lookup : EntityOf<EntityKind::Lookup> {
  /// Unlike a node's name, it may be `operator()`.
  llvm::StringRef Name;
  /// The type to look in, or a pointer to it.
  const Type *Scope = &NoType;
  List<const Function *> Candidates;
  /// Something has that name; and some of that is the project's.
  bool IsDeclared = false, IsOwn = false;
  bool HasArguments = false;
  List<Argument> Arguments;
};

struct Declaration : Entity {
  /// Empty for an operator, a constructor or something anonymous.
  llvm::StringRef Name;
  Mark At;
  /// The class or function that it is declared in.
  const Declaration *Within = nullptr;
  /// It is in a library's header; and directly in `namespace std`.
  bool IsSystem = false, IsStandard = false;
  /// The compiler declared it, or it stands in for a missing declaration.
  bool IsImplicit = false;
  bool IsInvalid = false;
  /// It is, or is in, a template that is not instantiated.
  bool IsDependent = false;
  /// The pass that holds it.
  const Unit *In = nullptr;

  static bool classof(const Entity *Each) { return Each->Form >= EntityKind::Class; }
};

/// What a function or a variable is known by in every file.
struct LinkName {
  /// With its namespaces, classes and template arguments; and the innermost of the first two.
  llvm::StringRef Qualified, Scope;
  /// The types of a function's parameters; empty for one that is not declared.
  List<llvm::StringRef> Parameters;
  /// It is `extern "C"`, so that those do not tell it from another.
  bool IsC = false;
};

inline llvm::StringRef nameOf(const Declaration *Named) { return Named ? Named->Name : ""; }

/// It is the same in every file. An object's `Value` is 0.
unsigned keyOfConstant(llvm::StringRef Name, int64_t Value);

struct Initialiser {
  /// Null if there is none, or if `Constant` says all.
  const Node *Value = nullptr;
  std::optional<int64_t> Constant;
  const MacroUse *Macro = nullptr;
  /// What `Constant` was computed from, each as `keyOfConstant` or `MacroUse::Literal`.
  List<int64_t> Sources;
  Mark At;
  /// It is that of the template which the variable comes from.
  bool IsPatterns = false;
};

LAUNCHLINT_WORDS(Access, Public, Protected, Private)

/// Whether the project has written code that runs when an object is made, copied or moved, and
/// ends.
struct OwnCode {
  bool Constructs = false, Copies = false, Destroys = false;
};

struct Class : EntityOf<EntityKind::Class, Declaration> {
  /// The outermost namespace.
  llvm::StringRef Library;
  bool IsDefined = false, IsUnion = false, IsLambda = false, IsDim3 = false, IsAggregate = false;
  bool IsAbstract = false, IsPolymorphic = false, IsTriviallyCopyable = false;
  bool HasDestructor = false, HasFriends = false, HasMutableFields = false;
  bool DeclaresConstructor = false, InheritsConstructor = false;
  /// Its default constructor is the compiler's, which has not written it out.
  bool NeedsDefaultConstructor = false;

  Lazy<List<const Type *>> Bases;
  Lazy<List<const Field *>> Fields;
  Lazy<List<const Function *>> Methods;
  /// It has a virtual base, two fields of one name, or a method that an undeclared macro defines
  /// and that may be a constructor.
  Lazy<bool> HasTangledFields;
  Lazy<bool> HasUnknownBase, MayStopWhenDestroyed;
  Lazy<OwnCode> Runs;
  /// What its code's template parameters stand for; and its arguments as users write them.
  Lazy<Instance> Binds;
  Lazy<List<Argument>> Arguments;
  /// Its own member of that name: a function, a variable or an alias's type. Null for one of
  /// another kind, or for several.
  Table<llvm::StringRef, std::optional<const Entity *>> Members;
  /// The names that `Members` has an answer for.
  Lazy<List<llvm::StringRef>> MemberNames;
  /// For a template: some instantiation has a definition of its own for that member.
  Table<llvm::StringRef, bool> IsSpecialised;
};

inline bool isDim3(const Type *Of) { return Of->is(TypeKind::Record) && Of->Record->IsDim3; }

struct Field : EntityOf<EntityKind::Field, Declaration> {
  const ir::Type *Type = &NoType;
  unsigned Position = 0;
  ir::Access Access = Access::Public;
  bool IsMutable = false, IsBitField = false;
  /// Some code assigns to it.
  bool IsWritten = false;

  /// In bytes.
  Lazy<std::optional<int64_t>> Offset;
  /// The one in the class; and the one of every object, if no code can change it.
  Lazy<Initialiser> Default, Fixed;
  /// Callers fill it in as they like, with no code of its class having a say.
  Lazy<bool> IsPlainData;
  /// The functions that do more than read it. Null stands for code outside any.
  Lazy<List<const Function *>> Exposers;

  const Class *owner() const { return llvm::cast<Class>(Within); }
};

/// A variable, a parameter, a structured binding or an enumerator.
struct Variable : EntityOf<EntityKind::Variable, Declaration> {
  /// For a pack, that of each element.
  const ir::Type *Type = &NoType;
  bool IsParameter = false, IsPack = false, IsBinding = false, IsEnumerator = false;
  /// Declared in a function; and made anew by each call.
  bool IsLocal = false, IsAutomatic = false;
  bool IsStaticLocal = false, IsAtFileScope = false, IsShared = false, IsExtern = false;
  /// Other files can name it.
  bool IsVisible = false;
  bool IsConstexpr = false, IsConstant = false;
  /// Code in this file may change it after its initialisation.
  bool IsWritten = false;
  /// That may also be through a pointer or a reference; or by a `cleanup` attribute.
  bool IsAddressTaken = false, IsCleanedUp = false;

  /// That of a local variable is an operand of its `Declare`, too.
  Lazy<Initialiser> Initial;
  /// The names in `auto [a, b]`.
  List<const Variable *> Parts;
  /// Only if it `IsVisible`.
  Lazy<LinkName> Linked;
  Lazy<bool> IsWrittenOnDevice;
  /// At file scope: this file's functions that may change it. Null stands for any other code.
  Lazy<List<const Function *>> Writers;
  /// All code that may change it is that function, or is called by it.
  Table<const Function *, bool> IsWrittenOnlyFrom;

  bool mayChange() const { return IsBinding || IsWritten || Type->isReference(); }
};

struct Enumerator {
  llvm::StringRef Name;
  int64_t Value = 0;
  bool IsUnknown = false;
};

struct Enum : EntityOf<EntityKind::Enum, Declaration> {
  bool IsScoped = false;
  Lazy<List<Enumerator>> Enumerators;
};

struct TemplateParameter : EntityOf<EntityKind::TemplateParameter, Declaration> {
  /// Null unless it takes a value.
  const ir::Type *Type = nullptr;
  bool IsPack = false;
  /// Absent too where a call's arguments may decide instead.
  Lazy<std::optional<Argument>> Default;
};

struct Body {
  /// A constructor's `Initialise` instructions.
  List<const Node *> Initialisers;
  const Node *Code = nullptr;
};

struct FunctionTemplate {
  /// As the definition names them.
  List<const TemplateParameter *> Parameters;
  /// It has an explicit specialization, so that its own body may not be the one that runs.
  bool IsSpecialised = false;
};

LAUNCHLINT_WORDS(AttributeKind, Bounds, MaxRegisters, ClusterDims, BlockSize, Tile)

struct AttributeArgument {
  Initialiser Given;
  /// It is one integer literal, outside any macro.
  bool IsLiteral = false;
};

struct Attribute {
  AttributeKind Kind = AttributeKind::Bounds;
  Mark At;
  List<AttributeArgument> Arguments;
};

/// What is asked of kernels alone.
struct KernelHead {
  /// As in ptxas's output. Where parameters' types are missing, it is the demangled name with `?`
  /// for those. Empty where the declaration has errors.
  llvm::StringRef Mangled;
  /// For a template, whose arguments go between the two: the rest of the name.
  llvm::StringRef MangledParameters;
  bool HasAllTypes = false;
  /// Another file than its definition's declares it.
  bool IsDeclaredApart = false;
  /// Other files can get its address out of a variable or a function.
  bool IsHandedOut = false;
  /// Code that did not parse mentions it.
  bool IsInLostCode = false;
  /// As in `Type`.
  List<int64_t> Numbers;
  /// Of all its declarations, in source order.
  List<Attribute> Attributes;
};

struct Function : EntityOf<EntityKind::Function, Declaration> {
  /// The outermost namespace, and the innermost.
  llvm::StringRef Library, Namespace;
  ir::Operator Operator = Operator::None;
  ir::Access Access = Access::Public;
  bool IsKernel = false, IsMain = false, NeverReturns = false;
  /// The program may well be built with another definition.
  bool MayBeReplaced = false;
  /// Other files can name it.
  bool IsVisible = false;
  /// Its body, if it has one, is in a library's header.
  bool HasSystemCode = false;
  bool IsMethod = false, IsStatic = false, IsConst = false, IsVirtual = false;
  bool IsConstructor = false, IsDestructor = false, IsConversion = false;
  /// A constructor that copies or moves; and one that moves.
  bool Copies = false, Moves = false;
  /// A copy or an assignment with no code of the project's involved.
  bool IsMemberwise = false;
  bool IsDefaulted = false, IsDeleted = false, IsTrivial = false;
  bool IsTemplate = false, IsInstantiation = false;
  /// One of a long list of `extern template` declarations, which other files instantiate.
  bool IsOneOfManyElsewhere = false;
  /// It launches a kernel or sets an attribute, itself or through its callees.
  bool ReachesLaunch = false;
  bool IsVariadic = false, HasPack = false;
  unsigned LeastArguments = 0, Arity = 0;
  const Type *Result = &NoType;
  /// For an enum: the alias that it is written as, if any.
  llvm::StringRef ResultAlias;
  /// Whose body a call runs: its own, or its template's where the compiler could not instantiate
  /// that. Null if neither is in sight.
  const Function *Definition = nullptr;
  std::optional<Mark> InstantiatedAt;

  Lazy<List<const Variable *>> Parameters;
  /// By parameter; null where there is none.
  Lazy<List<const Node *>> Defaults;
  Lazy<ir::Body> Body;
  Lazy<Instance> Binds;
  Lazy<FunctionTemplate> Template;
  Lazy<List<const Function *>> Specializations;
  /// For a template: the explicit and virtual instantiations whose `Definition` it is.
  Lazy<List<const Function *>> StandsFor;
  /// For a template, without its arguments.
  Lazy<llvm::StringRef> Shown;
  /// Not for what is in a template that is not instantiated.
  Lazy<LinkName> Linked;

  /// Tells kernels of one name apart, and is the same in every pass.
  Lazy<llvm::StringRef> Signature;
  Lazy<KernelHead> Head;
  /// What can be read off a kernel's code without running it.
  Lazy<KernelBody> Survey;
  /// The same kernel after `Module::Instantiate`.
  Lazy<const Function *> WithBody;

  /// Null unless it is a method.
  const Class *owner() const { return IsMethod ? llvm::cast<Class>(Within) : nullptr; }
};

/// The name that the source spells for it: that of its class for a constructor, or `operator`.
inline llvm::StringRef spellingOf(const Function *Of) {
  return Of->IsConstructor || Of->IsDestructor ? Of->owner()->Name
         : Of->Name.empty()                    ? "operator"
                                               : Of->Name;
}

} // namespace launchlint::ir
