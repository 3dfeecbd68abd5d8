#pragma once

// A set of dialects, each of which is decoded from an archive when it is first asked for. A catalog
// never changes, and any thread may use it. What it returns lives as long as it does.

#include "schema/Description.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <memory>

namespace alsp::schema {

class Catalog {
public:
  /// MLIR's own dialects, which are embedded in the binary.
  static const Catalog &builtIn();

  /// The dialects of a project. They hide the built-in ones of the same names, and `find` falls
  /// back on the others.
  explicit Catalog(std::vector<DialectDescription> dialects);
  ~Catalog();

  /// Null if there is no such dialect.
  const DialectDescription *find(llvm::StringRef dialect) const;
  /// The names of all dialects that `find` knows, in order. This decodes none of them.
  llvm::ArrayRef<llvm::StringRef> names() const { return allNames; }

  /// Each takes a name with its dialect's prefix and no sigil.
  const OpDescription *findOperation(llvm::StringRef name) const;
  const Definition *findType(llvm::StringRef name) const;
  const Definition *findAttribute(llvm::StringRef name) const;

private:
  struct Entry;
  Catalog();

  /// Sorted by name.
  std::vector<std::unique_ptr<Entry>> entries;
  std::vector<llvm::StringRef> allNames;
  const Catalog *fallback = nullptr;
};

} // namespace alsp::schema
