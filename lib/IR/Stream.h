#pragma once

#include "IR/Module.h"
#include "llvm/Support/Error.h"

// What the text and the bytes have in common: a unit, and then each entity that it reaches, as
// records and lists of a few kinds of token.

namespace launchlint::ir {

/// The names of an enum's values, or of a record's parts.
using Words = llvm::ArrayRef<std::string>;
std::vector<std::string> splitWords(llvm::StringRef Listed);
template <class T> Words wordsFor() {
  static const std::vector<std::string> Split = splitWords(wordsOf(T()));
  return Split;
}

/// What stands in place of a value: nothing, a null pointer, a lazy part that does not exist, and
/// one that was never read.
enum class Gap : char { None = 0, Null = '~', NoPart = '-', Unread = '?' };

/// An entity, by its kind and a number that counts all entities from 0 as they are first named.
struct Label {
  EntityKind Kind = EntityKind::Type;
  size_t Number = 0;
};

class Sink {
public:
  virtual ~Sink() = default;

  virtual void integer(int64_t Value) = 0;
  virtual void real(double Value) = 0;
  virtual void text(llvm::StringRef Value) = 0;
  virtual void word(size_t Which, Words Among) = 0;
  virtual void gap(Gap Kind) = 0;
  virtual void label(Label Id, const Entity &Named) = 0;
  virtual void beginList(size_t Size) = 0;
  virtual void endList() = 0;
  virtual void beginRecord() = 0;
  /// A flag has no value after it.
  virtual void key(size_t Which, Words Among, bool IsFlag) = 0;
  virtual void endRecord() = 0;

  /// Whether a lazy part is written, which reads it if nothing has.
  virtual bool wants(bool WasRead) { return WasRead; }
  /// These enclose a lazy part's value.
  virtual void beginPart() {}
  virtual void endPart() {}
  /// Comes before the label that defines an entity.
  virtual void beginEntity() {}
};

/// After a failure, it gives zeros and ends every list and record.
class Source {
public:
  virtual ~Source() = default;

  virtual int64_t integer() = 0;
  virtual double real() = 0;
  virtual llvm::StringRef text(Arena &Into) = 0;
  virtual size_t word(Words Among) = 0;
  /// `None`, unless one of the two comes next.
  virtual Gap gap(Gap One, Gap Other) = 0;
  virtual Label label() = 0;
  /// Returns what `hasItem` keeps count in.
  virtual size_t beginList() = 0;
  virtual bool hasItem(size_t &Count) = 0;
  virtual void beginRecord() = 0;
  /// Absent at the record's end.
  virtual std::optional<size_t> key(Words Among) = 0;
  virtual void beginPart() {}
  virtual bool atEnd() = 0;
  /// Where it has got to, for a message.
  virtual std::string position() const = 0;

  void fail(const llvm::Twine &Cause) {
    if (Failure.empty())
      Failure = (position() + ": " + Cause).str();
  }
  bool hasFailed() const { return !Failure.empty(); }

  std::string Failure;
};

/// A source that can be read in any order.
class IndexedSource : public Source {
public:
  virtual size_t entities() const = 0;
  virtual void goToEntity(size_t Number) = 0;
  /// In place of `beginPart` and the value. Returns what `goTo` finds the value by.
  virtual size_t skipPart() = 0;
  virtual void goTo(size_t Place) = 0;
};

void write(const Unit &Pass, Sink &Out);
llvm::Expected<std::unique_ptr<Module>> read(Source &In);
llvm::Expected<std::unique_ptr<Module>> readOnDemand(std::unique_ptr<IndexedSource> In);

} // namespace launchlint::ir
