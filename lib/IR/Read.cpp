#include "IR/Forms.h"
#include "IR/Schema.h"
#include "IR/Stream.h"
#include "llvm/Support/SaveAndRestore.h"

namespace launchlint::ir {
namespace {

/// Records within records. Lowering stays below it for all but absurd chains of statements.
constexpr unsigned MaxDepth = 4'000;

class Reader {
public:
  Reader(Source &In, Module &Into) : In(In), Into(Into) {}
  Reader(std::unique_ptr<IndexedSource> Given, Module &Into)
      : In(*Given), Into(Into), Index(std::move(Given)) {}

  void readAll() {
    read(static_cast<Unit &>(Into));
    while (!In.hasFailed() && !In.atEnd())
      define();
    for (auto [Each, IsDefined] : Entities)
      if (!IsDefined)
        In.fail("an entity of the kind '" + wordsFor<EntityKind>()[size_t(Each->Form)] +
                "' is named but not defined");
  }

  /// Reads a value and the entities that it leads to, all without their lazy parts.
  template <class T> void readShallow(T &Value) {
    read(Value);
    while (!In.hasFailed() && !Wanted.empty()) {
      size_t Number = Wanted.pop_back_val();
      Index->goToEntity(Number);
      if (define() != Number)
        In.fail("an entity is not where the index has it");
    }
  }

private:
  template <class T> void check(const T &Made) {
    if (In.hasFailed())
      return;
    if (llvm::Error Fault = verify(Made))
      In.fail(llvm::toString(std::move(Fault)));
  }

  /// Returns the entity's number.
  size_t define() {
    Label Id = In.label();
    Entity *Each = entity(Id);
    if (Each && std::exchange(Entities[Id.Number].second, true))
      In.fail("an entity is defined twice");
    if (!In.hasFailed()) {
      withKind(Id.Kind, [&]<class T>(T *) { this->read(*static_cast<T *>(Each)); });
      check(*Each);
    }
    return Id.Number;
  }

  Entity *entity(Label Id) {
    // Without an index, each label is a known one or the next.
    if (Id.Number >= (Index ? Index->entities() : Entities.size() + 1))
      In.fail("a label names no entity");
    if (In.hasFailed())
      return nullptr;
    Entities.resize(std::max(Entities.size(), Id.Number + 1));
    Entity *&Known = Entities[Id.Number].first;
    if (!Known) {
      Known = withKind(Id.Kind, [&]<class T>(T *) -> Entity * { return Into.make<T>(); });
      if (auto *Declared = llvm::dyn_cast<Declaration>(Known))
        Declared->In = &Into;
      if (Index)
        Wanted.push_back(Id.Number);
    }
    if (Known->Form != Id.Kind)
      In.fail("a label names no entity");
    return In.hasFailed() ? nullptr : Known;
  }

  /// All unread parts of one type share a cell, which stays empty.
  template <class T> Lazy<T> unread() {
    struct Missing : Lazy<T>::Cell {
      Module *From;
    };
    auto Fill = [](typename Lazy<T>::Cell &Held) -> const T & {
      static_cast<Missing &>(Held).From->WasLacking = true;
      return Lazy<T>::nothing();
    };
    void *&Cell = Unread[static_cast<const void *>(&Lazy<T>::nothing())];
    if (!Cell)
      Cell = Into.make(Missing{{nullptr, Fill}, &Into});
    return Lazy<T>(static_cast<Missing *>(Cell));
  }

  template <class K, class V> Table<K, V> table(const typename Table<K, V>::Entry *Known) {
    return Into.table<K>(
        [From = &Into](K) {
          From->WasLacking |= !From->IsExport;
          return V();
        },
        Known);
  }

  template <class T> void prepare(Lazy<T> &Part) { Part = unread<T>(); }
  template <class K, class V> void prepare(Table<K, V> &Part) { Part = table<K, V>(nullptr); }
  template <class T> void prepare(T &) {}

  void read(double &Value) { Value = In.real(); }
  void read(llvm::StringRef &Text) { Text = In.text(Into); }
  void read(std::string &Text) { Text = In.text(Into); }

  /// A null pointer leaves the default, which may be `NoType`.
  template <class T> void read(const T *&Pointer) {
    if (In.gap(Gap::Null, Gap::Null) != Gap::None || In.hasFailed())
      return;
    if constexpr (std::is_base_of_v<Entity, T>) {
      if (const T *Named = llvm::dyn_cast_or_null<T>(entity(In.label())))
        Pointer = Named;
      else
        In.fail("a label names the wrong kind of entity");
    } else {
      T *Made = Into.make<T>();
      read(*Made);
      check(*Made);
      Pointer = Made;
    }
  }

  template <class T> void read(Lazy<T> &Part) {
    if (Gap Kind = In.gap(Gap::NoPart, Gap::Unread); Kind != Gap::None) {
      Part = Kind == Gap::Unread ? unread<T>() : Lazy<T>();
      return;
    }
    if (Index) {
      Part = Into.later([this, Place = Index->skipPart()] { return readAt<T>(Place); });
      return;
    }
    T Value{};
    In.beginPart();
    read(Value);
    Part = Into.now(std::move(Value));
  }

  template <class T> T readAt(size_t Place) {
    T Value{};
    Index->goTo(Place);
    readShallow(Value);
    if (!In.hasFailed())
      return Value;
    Into.WasLacking = true;
    return T{};
  }

  template <class K, class V> void read(Table<K, V> &Part) {
    const typename Table<K, V>::Entry *Known = nullptr;
    for (size_t Count = In.beginList(); In.hasItem(Count);) {
      auto *Made = Into.make<typename Table<K, V>::Entry>({.Next = Known});
      read(Made->Key);
      read(Made->Value);
      Known = Made;
    }
    Part = table<K, V>(Known);
  }

  template <class T> llvm::SmallVector<T, 4> items() {
    llvm::SmallVector<T, 4> Items;
    for (size_t Count = In.beginList(); In.hasItem(Count);)
      read(Items.emplace_back());
    return Items;
  }
  template <class T> void read(List<T> &Part) { Part = Into.list(items<T>()); }
  template <class T> void read(std::vector<T> &Part) { llvm::append_range(Part, items<T>()); }
  template <class T> void read(std::optional<T> &Part) {
    llvm::SmallVector<T, 4> Items = items<T>();
    if (Items.size() > 1)
      In.fail("expected one value at most");
    else if (!Items.empty())
      Part = Items.front();
  }
  template <class T, size_t Size> void read(std::array<T, Size> &Part) {
    llvm::SmallVector<T, 4> Items = items<T>();
    if (Items.size() == Size)
      llvm::copy(Items, Part.begin());
    else
      In.fail("expected " + llvm::Twine(Size) + " values");
  }

  template <class T> void read(T &Value) {
    if constexpr (std::is_enum_v<T>) {
      Value = T(In.word(wordsFor<T>()));
    } else if constexpr (std::is_integral_v<T>) {
      int64_t Given = In.integer();
      Value = T(Given);
      if (int64_t(Value) != Given)
        In.fail("a number is out of range");
    } else {
      readRecord(Value);
    }
  }

  template <class T> void readRecord(T &Whole) {
    static const std::vector<std::string> Names = splitWords(Schema<T>::Names);
    llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    if (Depth > MaxDepth)
      return In.fail("records are nested too deeply");
    auto Parts = Schema<T>::of(Whole);
    std::apply([&](auto &...Each) { (prepare(Each), ...); }, Parts);
    In.beginRecord();
    while (std::optional<size_t> Key = In.key(Names)) {
      size_t Position = 0;
      std::apply([&](auto &...Each) { ((Position++ == *Key && readPart(Each)) || ...); }, Parts);
    }
  }

  template <class T> bool readPart(T &Part) {
    if constexpr (std::is_same_v<T, bool>)
      Part = true;
    else
      read(Part);
    return true;
  }

  Source &In;
  Module &Into;
  /// Null unless lazy parts are read on demand.
  std::unique_ptr<IndexedSource> Index;
  /// The entities that are named, and are yet to be looked up in it.
  llvm::SmallVector<size_t> Wanted;
  /// By number, with whether each has been defined.
  std::vector<std::pair<Entity *, bool>> Entities;
  llvm::SmallDenseMap<const void *, void *, 64> Unread;
  unsigned Depth = 0;
};

} // namespace

llvm::Expected<std::unique_ptr<Module>> read(Source &In) {
  auto Made = std::make_unique<Module>();
  Reader(In, *Made).readAll();
  if (In.hasFailed())
    return llvm::createStringError(In.Failure);
  return Made;
}

llvm::Expected<std::unique_ptr<Module>> readOnDemand(std::unique_ptr<IndexedSource> In) {
  auto Made = std::make_unique<Module>();
  const Source &Status = *In;
  Reader &Kept = **Made->make(std::make_unique<Reader>(std::move(In), *Made));
  Kept.readShallow(static_cast<Unit &>(*Made));
  if (Status.hasFailed())
    return llvm::createStringError(Status.Failure);
  return Made;
}

} // namespace launchlint::ir
