#pragma once

// Finds an operation's definition by its name, or by a name that it had in an older MLIR.

#include "ir/OpDefinition.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace alsp::ir {

/// A name that an older MLIR gave to an operation.
struct OldSpelling {
  /// Today's name. The operation is opaque if we don't model that.
  std::string modern;
  /// Set if more than the name has changed.
  std::function<void(syntax::OpParser &)> parse;
};

/// The operations that we model. A name that is missing from a dialect that is modelled whole is a
/// mistake.
class Registry {
public:
  void add(OpDefinition definition);
  /// Declares a dialect of MLIR's own that we don't model whole: its other operations have traits
  /// unknown to us.
  void addUpstreamDialect(StringRef dialect) { upstreamDialects.insert(dialect); }

  void addOldSpelling(StringRef name, OldSpelling meaning) {
    oldSpellings[name] = std::move(meaning);
  }

  const OpDefinition *find(StringRef name) const;
  const OldSpelling *findOldSpelling(StringRef name) const;
  bool isModelled(StringRef dialect) const {
    return modelledDialects.contains(dialect) && !isUpstream(dialect);
  }
  bool hasOperationsOf(StringRef dialect) const { return modelledDialects.contains(dialect); }
  bool isUpstream(StringRef dialect) const { return upstreamDialects.contains(dialect); }
  /// The operation that `name` would be, if its prefix were not one slip from a dialect that we
  /// model.
  const OpDefinition *findWithMisspeltDialect(StringRef name) const;
  ArrayRef<StringRef> names() const { return allNames; }

  /// Brings the generic form of a modelled operation, once it is read, up to date.
  void (*upgradeGeneric)(syntax::OpParser &) = nullptr;

private:
  llvm::StringMap<OpDefinition> definitions;
  llvm::StringMap<OldSpelling> oldSpellings;
  std::vector<StringRef> allNames;
  llvm::StringSet<> modelledDialects;
  llvm::StringSet<> upstreamDialects;
};

} // namespace alsp::ir
