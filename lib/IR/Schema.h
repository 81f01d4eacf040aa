#pragma once

#include "IR/Module.h"

// The parts of each structure, from which both forms are written and read. A part whose value is
// zero or empty is left out, so that must be its default.

#define LAUNCHLINT_PARTS(Whole, ...)                                                               \
  template <> struct Schema<Whole> {                                                               \
    static constexpr llvm::StringLiteral Names = #__VA_ARGS__;                                     \
    template <class T> static auto of(T &A) { return std::tie(__VA_ARGS__); }                      \
  };
#define LAUNCHLINT_DECLARATION(Whole, ...)                                                         \
  LAUNCHLINT_PARTS(Whole, A.Name, A.At, A.Within, A.IsSystem, A.IsStandard, A.IsImplicit,          \
                   A.IsInvalid, A.IsDependent, __VA_ARGS__)

namespace launchlint::ir {

template <class T> struct Schema;

LAUNCHLINT_PARTS(Location, A.File, A.Line, A.Column, A.Length)
LAUNCHLINT_PARTS(Note, A.Where, A.Message)
LAUNCHLINT_PARTS(BlockPrimitive, A.Where, A.Name, A.Block)
LAUNCHLINT_PARTS(KernelBody, A.Complete, A.StaticShared, A.StaticSharedIsExact, A.HasStaticShared,
                 A.LargestShared, A.ExternShared, A.FullWarpOperation, A.FullWarpOperationName,
                 A.ReadsLastLanes, A.LikelyRegisters, A.HeaviestAt, A.Heaviest, A.HasBarrier,
                 A.Observes, A.ReadsGridDim, A.ReadsBlockIndex, A.Primitives)
LAUNCHLINT_PARTS(Sparing, A.IsWhole, A.IsInSight)

LAUNCHLINT_PARTS(Span, A.File, A.Line, A.Column, A.Length, A.FirstLength, A.Text, A.IsFromMacro)
LAUNCHLINT_PARTS(Node, A.Op, A.Applies, A.Name, A.Refers, A.Value, A.Real, A.Type, A.IsLvalue,
                 A.IsXvalue, A.IsUntyped, A.IsBroken, A.IsIncomplete, A.IsRecovered, A.IsImplicit,
                 A.IsParenthesised, A.IsDefault, A.Expands, A.IsLiteral, A.IsArrow, A.IsQualified,
                 A.IsMember, A.IsPostfix, A.IsIdle, A.IsFolded, A.IsBraced, A.IsZeroed, A.IsFilled,
                 A.IsCut, A.IsRaw, A.IsInPlace, A.Copies, A.RefersToAll, A.IsMutable,
                 A.HasArguments, A.LacksTemplateArguments, A.Varies, A.ReadsParameter,
                 A.IsConstexpr, A.HoldsLabel, A.RunsFirst, A.HidesCases, A.IsJumpedBackTo,
                 A.MayLeave, A.At, A.Outer, A.Operands)

LAUNCHLINT_PARTS(Argument, A.Type, A.Value, A.IsNumber, A.Expands, A.Pack)
LAUNCHLINT_PARTS(Instance, A.Parameters, A.Arguments, A.Pattern)
LAUNCHLINT_PARTS(Spelling, A.Shown, A.Key)
LAUNCHLINT_PARTS(Type, A.Kind, A.Name, A.ClassName, A.Bits, A.IsSigned, A.IsConst, A.IsChar,
                 A.IsScalar, A.IsArithmetic, A.IsInteger, A.IsDependent, A.IsDependentClass,
                 A.HasAuto, A.IsUndeduced, A.Pointee, A.Element, A.Length, A.Record, A.Enum,
                 A.Scope, A.Means, A.Plain, A.Size, A.Written, A.Numbers, A.Spelt, A.Demangled,
                 A.Portable)

LAUNCHLINT_PARTS(MacroUse, A.Literal, A.Notes)
LAUNCHLINT_PARTS(Site, A.Where, A.At, A.Spelled)
LAUNCHLINT_PARTS(Lookup, A.Name, A.Scope, A.Candidates, A.IsDeclared, A.IsOwn, A.HasArguments,
                 A.Arguments)
LAUNCHLINT_PARTS(LinkName, A.Qualified, A.Scope, A.Parameters, A.IsC)
LAUNCHLINT_PARTS(Initialiser, A.Constant, A.Macro, A.Sources, A.At, A.IsPatterns, A.Value)
LAUNCHLINT_PARTS(OwnCode, A.Constructs, A.Copies, A.Destroys)
LAUNCHLINT_DECLARATION(Class, A.Library, A.IsDefined, A.IsUnion, A.IsLambda, A.IsDim3,
                       A.IsAggregate, A.IsAbstract, A.IsPolymorphic, A.IsTriviallyCopyable,
                       A.HasDestructor, A.HasFriends, A.HasMutableFields, A.DeclaresConstructor,
                       A.InheritsConstructor, A.NeedsDefaultConstructor, A.Bases, A.Fields,
                       A.Methods, A.HasTangledFields, A.HasUnknownBase, A.MayStopWhenDestroyed,
                       A.Runs, A.Binds, A.Arguments, A.Members, A.IsSpecialised)
LAUNCHLINT_DECLARATION(Field, A.Type, A.Position, A.Access, A.IsMutable, A.IsBitField, A.IsWritten,
                       A.Offset, A.Default, A.Fixed, A.IsPlainData, A.Exposers)
LAUNCHLINT_DECLARATION(Variable, A.Type, A.IsParameter, A.IsPack, A.IsBinding, A.IsEnumerator,
                       A.IsLocal, A.IsAutomatic, A.IsStaticLocal, A.IsAtFileScope, A.IsShared,
                       A.IsExtern, A.IsVisible, A.IsConstexpr, A.IsConstant, A.IsWritten,
                       A.IsAddressTaken, A.IsCleanedUp, A.Initial, A.Parts, A.Linked,
                       A.IsWrittenOnDevice, A.Writers, A.IsWrittenOnlyFrom)
LAUNCHLINT_PARTS(Enumerator, A.Name, A.Value, A.IsUnknown)
LAUNCHLINT_DECLARATION(Enum, A.IsScoped, A.Enumerators)
LAUNCHLINT_DECLARATION(TemplateParameter, A.Type, A.IsPack, A.Default)
LAUNCHLINT_PARTS(Body, A.Initialisers, A.Code)
LAUNCHLINT_PARTS(FunctionTemplate, A.Parameters, A.IsSpecialised)
LAUNCHLINT_PARTS(AttributeArgument, A.Given, A.IsLiteral)
LAUNCHLINT_PARTS(Attribute, A.Kind, A.At, A.Arguments)
LAUNCHLINT_PARTS(KernelHead, A.Mangled, A.MangledParameters, A.HasAllTypes, A.IsDeclaredApart,
                 A.IsHandedOut, A.IsInLostCode, A.Numbers, A.Attributes)
LAUNCHLINT_DECLARATION(Function, A.Library, A.Namespace, A.Operator, A.Access, A.IsKernel, A.IsMain,
                       A.MayBeReplaced, A.NeverReturns, A.IsVisible, A.HasSystemCode, A.IsMethod,
                       A.IsStatic, A.IsConst, A.IsVirtual, A.IsConstructor, A.IsDestructor,
                       A.IsConversion, A.Copies, A.Moves, A.IsMemberwise, A.IsDefaulted,
                       A.IsDeleted, A.IsTrivial, A.IsTemplate, A.IsInstantiation,
                       A.IsOneOfManyElsewhere, A.ReachesLaunch, A.IsVariadic, A.HasPack,
                       A.LeastArguments, A.Arity, A.Result, A.ResultAlias, A.Definition,
                       A.InstantiatedAt, A.Parameters, A.Defaults, A.Binds, A.Template,
                       A.Specializations, A.StandsFor, A.Shown, A.Linked, A.Signature, A.Head,
                       A.Survey, A.WithBody, A.Body)

LAUNCHLINT_PARTS(Launcher, A.Definition, A.Sites, A.IsExported, A.IsInstantiated,
                 A.MayBeCalledUnseen, A.IsUnused)
LAUNCHLINT_PARTS(DeclaredKernel, A.Is, A.IsOnlyACandidate)
LAUNCHLINT_PARTS(SeenLaunch, A.Site, A.LikelyCause, A.Call)
LAUNCHLINT_PARTS(SparedKernel, A.Name, A.How)
LAUNCHLINT_PARTS(Usage, A.Is, A.Users, A.IsExported, A.IsAddressTaken)
LAUNCHLINT_PARTS(NameUsage, A.Of, A.IsInLostCode)
LAUNCHLINT_PARTS(Unit, A.Targets, A.HasHostsCode, A.LaunchesAsOn, A.KernelsAsOnHost, A.IsPartial,
                 A.HasMain, A.HasLostCode, A.IsExport, A.Launchers, A.Kernels, A.Setters,
                 A.Launches, A.Usages, A.TypesNamed, A.WaysToDeclare, A.Demand, A.Spared)

/// Calls `Visit` with a null pointer to the entity of that kind.
template <class Visitor> auto withKind(EntityKind Kind, Visitor Visit) {
  switch (Kind) {
#define LAUNCHLINT_KIND(Name)                                                                      \
  case EntityKind::Name:                                                                           \
    return Visit(static_cast<struct Name *>(nullptr));
    LAUNCHLINT_KIND(Type)
    LAUNCHLINT_KIND(Lookup)
    LAUNCHLINT_KIND(MacroUse)
    LAUNCHLINT_KIND(Site)
    LAUNCHLINT_KIND(Class)
    LAUNCHLINT_KIND(Field)
    LAUNCHLINT_KIND(Variable)
    LAUNCHLINT_KIND(Function)
    LAUNCHLINT_KIND(Enum)
    LAUNCHLINT_KIND(TemplateParameter)
#undef LAUNCHLINT_KIND
  }
  llvm_unreachable("every kind is listed");
}

} // namespace launchlint::ir
