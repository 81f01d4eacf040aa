#include "Frontend/ParsedUnit.h"
#include "Frontend/Preprocess/Rewrite.h"

using namespace clang;
using namespace clang::tok;

namespace launchlint {
namespace {

/// A keyword of CUDA and HIP, and the quoted annotation that replaces it, if any does.
struct Keyword {
  llvm::StringLiteral Name, Annotation;
  enum : uint8_t { NoArguments, Numbers, Tuples } Takes = NoArguments;
};

/// What hip.h makes of `amdgpu_flat_work_group_size`.
constexpr llvm::StringLiteral FlatGroupSize = "__launchlint_flat_group_size";
constexpr llvm::StringLiteral QuotedBounds = "\"launchlint.bounds\"";
constexpr llvm::StringLiteral QuotedClusterDims = "\"launchlint.cluster_dims\"";
constexpr Keyword Keywords[] = {
    {"__host__", ""},
    {"__device__", ""},
    {"__constant__", ""},
    {"__managed__", ""},
    {"__global__", "\"launchlint.global\""},
    {"__shared__", "\"launchlint.shared\""},
    {"__launch_bounds__", QuotedBounds, Keyword::Numbers},
    {"__maxnreg__", "\"launchlint.maxnreg\"", Keyword::Numbers},
    {"__cluster_dims__", QuotedClusterDims, Keyword::Numbers},
    {"__block_size__", "\"launchlint.block_size\"", Keyword::Tuples},
    {"__tile_global__", "\"launchlint.tile\"", Keyword::Numbers},
};

const Keyword *findKeyword(StringRef Name) {
  if (!Name.starts_with("__") || !Name.ends_with("__"))
    return nullptr;
  const auto *Found = llvm::find_if(Keywords, [&](const Keyword &K) { return K.Name == Name; });
  return Found == std::end(Keywords) ? nullptr : Found;
}

struct Launch {
  TokenRange Whole, Kernel, Configuration;
  /// Without their parentheses.
  TokenRange Arguments;
  /// The chevrons, or the name of HIP's macro.
  TokenIndex At;
  /// The `>` of a template argument list that the lexer joined to the closing chevrons.
  bool SplitsShift = false;
};

class DialectRewriter {
public:
  DialectRewriter(const TokenList &In, IdentifierTable &Identifiers)
      : In(In), Out(Identifiers, In.size()) {
    for (TokenIndex I = 0; I < In.size(); ++I)
      if (auto Found = opensChevrons(In, I) ? readChevrons(I) : readHipMacro(I))
        Launches[Found->Whole.Begin] = *Found;
  }

  TokenList run() {
    emit({0, In.size()});
    return Out.finish();
  }

private:
  void emit(TokenRange Range) {
    for (TokenIndex I = Range.Begin; I < Range.End;)
      I = emitNext(I, Range.End);
  }

  /// Emits the construct that begins at `I`, and returns where it ends.
  TokenIndex emitNext(TokenIndex I, TokenIndex Limit) {
    if (In.is(I, identifier, coloncolon, l_paren, kw_this, kw_static_cast, kw_reinterpret_cast))
      if (auto Found = Launches.find(I);
          Found != Launches.end() && Found->second.Whole.End <= Limit)
        return emitLaunch(Found->second);
    if (const Keyword *Word = findKeyword(In.name(I)))
      return emitKeyword(*Word, I);
    if (In.name(I) == FlatGroupSize && In.is(In.parent(In.parent(I)) - 1, kw___attribute))
      return emitFlatGroupSize(I);
    if (In.is(I, kw_asm) && inProject(In[I]) && In.regionAt(I) == Region::Code)
      return emitAssembly(I);
    Out.copy(In[I]);
    return I + 1;
  }

  TokenIndex kernelBegin(TokenIndex Chevrons) const {
    TokenIndex I = Chevrons - 1;
    while (true) {
      if (In.is(I, greater, greatergreater))
        I = In.openingAngle(I).value_or(I + 1) - 1;
      if (In.is(I, r_paren, r_square)) {
        I = In.before(I);
        // In `if (c) (*kernel)<<<`, the condition is no part of it.
        bool IsCallee = In.is(I, r_paren) && In.is(In.before(I), identifier);
        if (IsCallee || In.is(I, identifier, r_square, greater, kw_decltype))
          continue;
        return I + 1;
      }
      if (!In.is(I, identifier, kw_this, kw_decltype, kw_static_cast, kw_reinterpret_cast))
        return I + 1;
      I -= In.is(I - 1, kw_template) ? 2 : 1;
      if (!In.is(I, coloncolon, period, arrow))
        return I + 1;
      if (In.is(I, coloncolon) && In.is(I - 1, r_paren) && !In.is(In.before(I - 1), kw_decltype))
        return I;
      --I;
    }
  }

  std::optional<Launch> readHipMacro(TokenIndex Name) const {
    if (In.name(Name) != HipLaunchMacro || !In.opensParentheses(Name + 1) ||
        In.regionAt(Name) != Region::Code)
      return std::nullopt;
    TokenRange All = In.inside(Name + 1);
    SmallVector<TokenRange, 4> Parts = In.arguments(All);
    if (Parts.size() < 5 || Parts[0].empty())
      return std::nullopt;
    return Launch{.Whole = {Name, All.End + 1},
                  .Kernel = Parts[0],
                  .Configuration = {Parts[1].Begin, Parts[4].End},
                  .Arguments = {Parts[4].End + 1, All.End},
                  .At = Name};
  }

  std::optional<Launch> readChevrons(TokenIndex Chevrons) const {
    std::optional<Launch> Found;
    TokenRange Kernel{kernelBegin(Chevrons), Chevrons};
    // `cast<a<b<c>>>(x)` in the configuration ends alike, so the last such ending counts.
    for (TokenIndex I = Chevrons + 2;
         !Kernel.empty() && !In.is(I, eof, semi, r_paren, r_square, r_brace) &&
         !opensChevrons(In, I);
         I = In.after(I)) {
      if (!In.opensParentheses(I))
        continue;
      TokenIndex End = I;
      int Width = 0;
      for (; Width < 3 && In.is(End - 1, greater, greatergreater); --End)
        Width += In.is(End - 1, greater) ? 1 : 2;
      if (Width >= 3)
        Found = Launch{.Whole = {Kernel.Begin, In.after(I)},
                       .Kernel = Kernel,
                       .Configuration = {Chevrons + 2, End + (Width - 3)},
                       .Arguments = In.inside(I),
                       .At = Chevrons,
                       .SplitsShift = Width > 3};
    }
    return Found;
  }

  /// A statement cannot hold an unexpanded pack, but a lambda can.
  bool isInFold(TokenIndex I) const {
    for (TokenIndex Open = In.parent(I); In.opensParentheses(Open); Open = In.parent(Open)) {
      TokenIndex Close = In.partner(Open);
      if (In.is(Open + 1, ellipsis) || In.is(Close - 1, ellipsis) || In.is(Close + 1, ellipsis))
        return true;
    }
    return false;
  }

  TokenIndex emitLaunch(Launch Site) {
    const Token &First = In[Site.Whole.Begin], &Chevrons = In[Site.At],
                &Last = In[Site.Whole.End - 1];
    bool NeedsLambda = isInFold(Site.Whole.Begin);
    if (NeedsLambda)
      Out.write("[ & ] {", First);
    Out.write("(", First);
    Out.write("{ int", Chevrons);
    Out.write(marker::Launch, Chevrons);
    Out.write(";", Chevrons);
    emitConfiguration(Site);
    emitKernelMentions(Site.Kernel);
    emit(Site.Kernel);
    Out.write("(", In[Site.Arguments.Begin - 1]);
    emit(Site.Arguments);
    Out.write(NeedsLambda ? ") ; } ) ; } ( )" : ") ; } )", Last);
    return Site.Whole.End;
  }

  void emitConfiguration(const Launch &Site) {
    static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> Slots[] = {
        {":: dim3", marker::Grid}, {":: dim3", marker::Block}, {"unsigned long", marker::Shared}};
    for (auto [Slot, Argument] : llvm::zip(Slots, In.arguments(Site.Configuration))) {
      if (Argument.empty())
        continue;
      const Token &At = In[Argument.Begin];
      Out.write(Slot.first, At);
      Out.write(Slot.second, At);
      Out.write("=", At);
      bool Splits = Site.SplitsShift && Argument.End == Site.Configuration.End;
      emit({Argument.Begin, Argument.End - Splits});
      Out.write(Splits ? "> ;" : ";", In[Argument.End - 1]);
    }
  }

  void emitKernelMentions(TokenRange Kernel) {
    TokenRange Name = Kernel;
    while (In.opensParentheses(Name.Begin) && In.after(Name.Begin) == Name.End)
      Name = In.inside(Name.Begin);
    if (In.is(Name.End - 1, greater, greatergreater))
      Name.End = In.openingAngle(Name.End - 1).value_or(Name.End);
    for (TokenRange Mention : {Name, Kernel}) {
      Out.write(marker::Kernel, In[Kernel.Begin]);
      Out.write("(", In[Kernel.Begin]);
      bool DropsKeyword = In.is(Mention.End - 2, kw_template);
      emit({Mention.Begin, Mention.End - 2 * DropsKeyword});
      if (DropsKeyword)
        Out.copy(In[Mention.End - 1]);
      Out.write(") ;", In[Kernel.End - 1]);
    }
  }

  TokenIndex emitKeyword(const Keyword &Word, TokenIndex I) {
    if (Word.Takes == Keyword::NoArguments) {
      if (!Word.Annotation.empty()) {
        Out.write("__attribute__ ( ( annotate (", In[I]);
        Out.write(Word.Annotation, In[I]);
        Out.write(") ) )", In[I]);
      }
      return I + 1;
    }
    if (!In.opensParentheses(I + 1))
      return I + 1;
    SmallVector<TokenRange, 4> Arguments = In.arguments(In.inside(I + 1));
    if (Word.Takes == Keyword::Numbers)
      emitAnnotation(Word.Annotation, Arguments, In[I]);
    else
      for (auto [Name, Tuple] :
           llvm::zip(std::array<StringRef, 2>{Word.Annotation, QuotedClusterDims}, Arguments))
        if (In.opensParentheses(Tuple.Begin))
          emitAnnotation(Name, In.arguments(In.inside(Tuple.Begin)), In[I]);
    return In.after(I + 1);
  }

  /// Its second argument is the first of `__launch_bounds__`. The list around it is cut in two.
  TokenIndex emitFlatGroupSize(TokenIndex Name) {
    SmallVector<TokenRange, 4> Arguments = In.arguments(In.inside(Name + 1));
    Out.write(") )", In[Name]);
    if (Arguments.size() == 2)
      emitAnnotation(QuotedBounds, Arguments[1], In[Name]);
    Out.write("__attribute__ ( (", In[Name]);
    return In.after(Name + 1);
  }

  void emitAnnotation(StringRef Name, ArrayRef<TokenRange> Arguments, const Token &At) {
    static constexpr llvm::StringLiteral Digits[] = {"0", "1", "2", "3"};
    Arguments = Arguments.take_front(3);
    Out.write("__attribute__ ( ( annotate (", At);
    for (StringRef Text : {Name, StringRef(","), StringRef(Digits[Arguments.size()])})
      Out.write(Text, At);
    Out.write(") ) )", At);
    for (auto [Position, Value] : llvm::zip(Digits, Arguments)) {
      Out.write("__attribute__ ( ( annotate ( \"launchlint.argument\" ,", At);
      Out.write(Position, At);
      Out.write(", (", In[Value.Begin]);
      emit(Value);
      Out.write(") ) ) )", In[Value.End - 1]);
    }
  }

  /// The host's assembler knows none of the GPU's constraints, so the statement becomes a call
  /// that may write its outputs and reads its inputs.
  TokenIndex emitAssembly(TokenIndex Keyword) {
    TokenIndex Open = Keyword + 1;
    while (In.is(Open, kw_volatile, kw_inline, kw_goto))
      ++Open;
    if (!In.opensParentheses(Open) || In.is(Keyword - 1, identifier)) {
      Out.copy(In[Keyword]);
      return Keyword + 1;
    }
    if (llvm::is_contained({"\"exit;\"", "\"trap;\"", "\"s_endpgm\""}, spellingOf(In[Open + 1]))) {
      Out.write("__builtin_trap ( )", In[Keyword]);
      return In.after(Open);
    }
    Out.write(UnknownValue, In[Keyword]);
    Out.copy(In[Open]);
    int Section = 0, Operands = 0;
    for (TokenIndex I = Open + 1; I < In.partner(Open); I = In.after(I)) {
      Section += In.is(I, colon) ? 1 : In.is(I, coloncolon) ? 2 : 0;
      if (!In.opensParentheses(I))
        continue;
      if (Operands++)
        Out.write(",", In[I]);
      if (Section > 1)
        Out.write("+", In[I]);
      emit({I, In.after(I)});
    }
    Out.copy(In[In.partner(Open)]);
    return In.after(Open);
  }

  const TokenList &In;
  TokenWriter Out;
  llvm::DenseMap<TokenIndex, Launch> Launches;
};

} // namespace

bool isDialectKeyword(StringRef Name) { return findKeyword(Name) != nullptr; }

bool isDialectAttribute(StringRef Name) {
  const Keyword *Word = findKeyword(Name);
  return Word && Word->Takes != Keyword::NoArguments;
}

bool opensChevrons(const TokenList &Tokens, TokenIndex I) {
  return ((Tokens.is(I, lessless) && Tokens.is(I + 1, less)) ||
          (Tokens.is(I, less) && Tokens.is(I + 1, lessless))) &&
         !Tokens.is(I - 1, kw_operator);
}

TokenList rewriteDialect(const TokenList &Tokens, IdentifierTable &Identifiers) {
  return DialectRewriter(Tokens, Identifiers).run();
}

} // namespace launchlint
