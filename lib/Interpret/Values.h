#pragma once

#include "Interpret/Value.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/StringSaver.h"

namespace launchlint {

/// Adds the numbers in a value, its fields included.
void collectTerms(const Value *Of, llvm::SmallVectorImpl<const Term *> &Into);

/// Whether a value holds the address of a part of the object.
bool pointsInto(const Value *Of, const Object *Root);

/// The lambda of that class which a value is, or has as a base. Null if there is none.
const ClosureValue *closureIn(const Value *Of, const ir::Class *Class);

/// Makes and owns values, and does what can be done to them without a store.
class Values {
public:
  explicit Values(TermPool &Terms) : Terms(Terms), Strings(Arena) {}

  template <class T> T *make(const T &Model = {}) { return new (Arena) T(Model); }
  template <class T> llvm::ArrayRef<T> keep(llvm::ArrayRef<T> Items) { return Items.copy(Arena); }
  llvm::StringRef keepText(const llvm::Twine &Text) { return Strings.save(Text); }

  const Value *zero() const { return &Nothing; }
  const Value *number(const Term *Is);
  const Value *integer(Number N, NumberType Type = IntType);
  UnknownValue *unknown(Symbol::Kind Origin, llvm::StringRef Name, llvm::StringRef Reason,
                        const Lineage *Reads = nullptr);
  /// A new value that is opaque for the same reason as that one, or that choice among such.
  const Value *another(const Value *Opaque, const Lineage *Reads);
  /// A string literal.
  const Value *text(llvm::StringRef Text);
  const Value *uninitialised(llvm::StringRef Name);
  /// What an expression gives that parsing lost.
  const Value *unparsed();
  /// What a call of the runtime returns that may fail.
  const Value *status();
  RecordValue *record(llvm::ArrayRef<RecordValue::Part> Parts, const Value *Rest);
  const Value *array(llvm::ArrayRef<const Value *> Elements, const Value *Rest, int64_t Length);
  const Value *dim3(llvm::ArrayRef<const Value *> Dimensions);
  const Value *reference(Place To);
  const Value *pointer(Place To);
  Key index(int64_t Position) { return {"", Terms.constant(Position, LongType)}; }
  Key keyOf(const ir::Field *Field);
  /// An expression's name in messages. It may be null.
  llvm::StringRef describe(const ir::Node *Source);

  /// The value as a number of that type; a new symbol if it is none.
  const Term *term(const Value *Of, NumberType Type);
  /// Whether a number is not zero, or a pointer not null.
  const Term *truth(const Value *Of);
  /// The same for what is known to be a pointer.
  const Term *isSet(const Value *Pointer);
  /// The type of a value that is known to be a number.
  std::optional<NumberType> typeOf(const Value *Of) const;
  /// The usual arithmetic conversions. An operand without a type is taken for a 64-bit count.
  NumberType commonType(const Value *Left, const Value *Right) const;
  /// Converts a number, and keeps where it came from.
  const Value *convert(const Value *From, NumberType Type);
  const Value *withLiteral(const Value *Of, const ir::MacroUse *Literal);
  /// Notes `Where` on the numbers in a value that have no such note yet.
  const Value *stamp(const Value *Of, ir::Mark Where);
  /// Notes `Elsewhere` on a number that another file's code hands on.
  const Value *passedOn(const Value *Of);

  /// All that code can read, given the value.
  const Lineage *lineageOf(const Value *Of);
  const Lineage *stepOf(const UnknownValue *Of);
  /// Adds to the lineage of a number, or of the numbers in a record.
  const Value *derive(const Value *Of, const Lineage *More);
  /// A constant shares a step with all of its name and value, and with those that it was computed
  /// from, in whichever file they are worked out. The keys are as in `ir::Initialiser::Sources`.
  const Lineage *stepOfConstant(int64_t Key);
  const Value *named(const Value *Of, llvm::StringRef Name, llvm::ArrayRef<int64_t> Sources);
  /// The lineage of the constants and texts among the values, if there are several. Those that are
  /// given together may be meant for each other, as in `bench("tiled", 256)`.
  const Lineage *kinshipOf(llvm::ArrayRef<const Value *> Together);
  /// Makes kin of the parts of a record.
  const Value *relate(const Value *Whole);

  const Value *part(const Value *Of, const Key &Which);
  bool wasAsked(const UnknownValue *Of, const Key &Which) const {
    return Parts.contains({Of, Which.Field, Which.Index});
  }
  /// Says what a part of an unknown value is, before it is first read.
  void settlePart(const UnknownValue *Of, const Key &Which, const Value *Is) {
    Parts[{Of, Which.Field, Which.Index}] = Is;
    PartsOfChoices.clear();
  }
  /// `Of` with the part at `Path` replaced.
  const Value *with(const Value *Of, llvm::ArrayRef<Key> Path, const Value *New);
  /// `Condition ? Then : Else`.
  const Value *merge(const Term *Condition, const Value *Then, const Value *Else);
  /// Applies a function to each alternative of a choice.
  const Value *map(const Value *Of, llvm::function_ref<const Value *(const Value *)> Apply);
  static bool same(const Value *A, const Value *B);

  /// Told of each value that was given up, since it may hold addresses.
  std::function<void(const Value *)> OnLost = [](const Value *) {};
  /// What an lvalue, a pointer or an unknown pointer leads to now, for its lineage.
  std::function<const Value *(const Value *)> Behind;
  TermPool &Terms;
  /// What `stamp` notes as `Lineage::Elsewhere`.
  unsigned Elsewhere = 0;
  /// The greatest position at which an input was read, since a loop last set this to -1.
  int64_t FurthestItem = -1;
  /// How many were merged as parts or read for their lineage, since the interpreter last asked.
  int64_t Handled = 0;
  /// Every `status` is success.
  bool CallsSucceed = false;

private:
  const Term *symbolOf(const UnknownValue *Of, NumberType Type);
  const Value *elementAtUnknownIndex(const RecordValue *Of, const Key &Which);
  const Value *partOfUnknown(const UnknownValue *Of, const Key &Which);
  const Value *partOfChoice(const ChoiceValue *Of, const Key &Which);
  const Value *choose(const Term *Condition, const Value *Then, const Value *Else);
  const Value *mergeRecords(const Term *Condition, const Value *Then, const Value *Else);

  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Strings;
  ZeroValue Nothing;
  llvm::DenseMap<const UnknownValue *, const Term *> Symbols;
  llvm::DenseMap<llvm::StringRef, const Value *> Texts;
  /// Inputs of which a part has been read that may overlap another.
  llvm::DenseSet<const UnknownValue *> Overlapped;
  llvm::DenseMap<const ir::Function *, const Lineage *> FunctionSteps;
  llvm::DenseMap<int64_t, const Lineage *> ConstantSteps;
  llvm::DenseMap<std::tuple<const Value *, llvm::StringRef, const Term *>, const Value *> Parts;
  /// Each with the `FurthestItem` that reading it gave.
  llvm::DenseMap<std::tuple<const Value *, llvm::StringRef, const Term *>,
                 std::pair<const Value *, int64_t>>
      PartsOfChoices;
};

} // namespace launchlint
