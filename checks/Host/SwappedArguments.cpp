#include "Check.h"
#include "models/sizes.h"

using llvm::formatv;

namespace launchlint {
namespace {

enum class Role : uint8_t { None, Grid, Block };

Role roleOf(llvm::StringRef Name) {
  if (models::PositionWords.matches(Name))
    return Role::None;
  bool CountsThreadBlocks = hasWord(Name, {"blocks"}) && !hasWord(Name, {"per"});
  if (models::ThreadWords.matches(Name) && !CountsThreadBlocks)
    return Role::Block;
  if (models::GridWords.matches(Name))
    return Role::Grid;
  if (!models::BlockWords.matches(Name))
    return Role::None;
  return models::BlockCountWords.matches(Name) ? Role::Grid : Role::Block;
}

bool isQuotientBy(const Shape &Set, const Shape &Other) {
  return Set.Divisor && stripConversions(Set.Divisor)->isConstant() == Other.Dim[0]->isConstant() &&
         (Other.Dim[0]->isConstant()
              ? Set.Divisor->is(Other.Dim[0]->Value) && Other.Dim[0]->Value > 1
              : stripConversions(Set.Divisor) == stripConversions(Other.Dim[0]));
}

/// `(n + size - 1) / size` and `(n - 1) / size + 1` count the blocks that cover n.
bool roundsUp(const Term *Quotient) {
  Quotient = stripConversions(Quotient);
  return Quotient->Operation == Op::Add || Quotient->Operation == Op::Ceil ||
         ((Quotient->Operation == Op::Div || Quotient->Operation == Op::Shr) &&
          llvm::is_contained({Op::Add, Op::Sub},
                             stripConversions(Quotient->operand(0))->Operation));
}

void onLaunch(CheckContext &Context, const Launch &Call) {
  if (Call.StreamInSharedSlot) {
    Context
        .report(Level::Warning, Call, Call.SharedWhere,
                "a stream stands where the launch takes its bytes of dynamic shared memory")
        .advise("the order is grid, block, bytes, stream; put a 0 before the stream");
    return;
  }
  const Shape &Grid = Call.Grid, &Block = Call.Block;
  Role OfGrid = roleOf(Grid.Name), OfBlock = roleOf(Block.Name);
  if (isQuotientBy(Grid, Block) || Grid.Dim == Block.Dim)
    return;
  // `<<<parts, n / parts>>>` shares out n over a fixed grid, so the divisor must look like a block.
  const Term *Count = Context.terms().product(Grid.Dim);
  bool IsNamedCount = !Grid.Name.empty() && Grid.Dim[1]->is(1);
  bool IsUsualBlock =
      Count->isConstant() && llvm::is_contained({128, 256, 512, 1024}, Count->Value);
  bool LooksLikeBlock =
      OfGrid == Role::Block ||
      (OfGrid == Role::None && !IsNamedCount && Count->isConstant() &&
       !Block.Dim[0]->isConstant() && Count->Value <= Context.limits().MaxThreadsPerBlock &&
       int64_t(Count->Value) % 32 == 0) ||
      (OfGrid == Role::None &&
       (roundsUp(Block.Dim[0]) || (IsUsualBlock && !models::ItemCountWords.matches(Grid.Name))));
  // `grid` and `block` are named for their places, whatever they are given.
  bool IsMisfilled = IsUsualBlock && roundsUp(Block.Dim[0]) && !hasWord(Grid.Name, {"blocks"}) &&
                     !hasWord(Block.Name, {"threads"});
  std::string Evidence;
  if (OfGrid == Role::Block && OfBlock == Role::Grid)
    Evidence = formatv("'{0}' is passed as the grid and '{1}' as the block", Grid.Name, Block.Name);
  else if (((LooksLikeBlock && OfBlock != Role::Block) || IsMisfilled) && isQuotientBy(Block, Grid))
    Evidence = "the block is a quotient by the grid";
  if (!Evidence.empty())
    Context.report(Level::Warning, Call, Grid.Where, "grid and block look swapped: " + Evidence)
        .advise("the grid comes first, then the block");
}

} // namespace

const Check check::SwappedArguments{.OnLaunch = onLaunch};

} // namespace launchlint
