#pragma once

#include "ir/OpDefinition.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace alsp::ir {

/// The operations that we model. A dialect is modelled whole or not at all, so a name that is
/// missing from a modelled dialect is a mistake.
class Registry {
public:
  void add(OpDefinition definition);
  /// Declares a dialect of MLIR's own that we don't model: its operations have traits unknown to
  /// us.
  void addUpstreamDialect(StringRef dialect) { upstreamDialects.insert(dialect); }

  const OpDefinition *find(StringRef name) const;
  bool isModelled(StringRef dialect) const { return modelledDialects.contains(dialect); }
  bool isUpstream(StringRef dialect) const { return upstreamDialects.contains(dialect); }
  ArrayRef<StringRef> names() const { return allNames; }

private:
  llvm::StringMap<OpDefinition> definitions;
  std::vector<StringRef> allNames;
  llvm::StringSet<> modelledDialects;
  llvm::StringSet<> upstreamDialects;
};

} // namespace alsp::ir
