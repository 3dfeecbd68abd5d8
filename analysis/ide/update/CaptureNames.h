#pragma once

// Suggests a name for the variable that captures a value of the output. MLIR prints `%0` for the
// source's `%sum`, so the operations of a function are paired with those that it had before.

#include "ide/update/Listing.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace alsp::ide {

class CaptureNames {
public:
  CaptureNames(const Listing &source, const Listing &output) : source(source), output(output) {}

  /// The name is in capitals. It is the source's, or else the output's or the operation's.
  std::string suggest(const ListedName &name);

private:
  void pairValues(const NamedFunction &before, const NamedFunction &after);

  const Listing &source;
  const Listing &output;
  llvm::DenseSet<const NamedFunction *> paired;
  /// The source's name for each definition in the output that has one.
  llvm::DenseMap<Offset, StringRef> sourceNames;
};

} // namespace alsp::ide
