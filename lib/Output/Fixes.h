#pragma once

#include "Model/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>

namespace launchlint {

/// Edits to one file's decoded text.
class FileEdits {
public:
  explicit FileEdits(std::string Text);

  /// Takes all of a fix's edits, or none if one lies outside its line or overlaps another. An edit
  /// that is already there is not made twice.
  bool add(llvm::ArrayRef<Edit> Fix);
  bool empty() const { return Edits.empty(); }

  std::string edited() const;
  /// In the unified format, for `patch -p0`. `Prefix` is the file's byte order mark, if it has one.
  std::string diff(llvm::StringRef Name, llvm::StringRef Prefix = "") const;

private:
  llvm::StringRef line(size_t Number) const;
  bool fits(const Location &Where) const;
  std::string editedLine(size_t Number) const;
  size_t lineCount() const { return LineStarts.size() - 1; }

  std::string Text;
  /// The last one is the text's end.
  std::vector<size_t> LineStarts;
  /// By line and column.
  std::map<std::pair<size_t, unsigned>, Edit> Edits;
};

} // namespace launchlint
