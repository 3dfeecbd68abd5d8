#pragma once

// MLIR's own `.td` files, which are embedded in the binary. Each is named by its include path, such
// as "mlir/IR/OpBase.td".

#include "ir/Basics.h"

#include <string>

namespace alsp::server {

std::optional<std::string> builtInText(StringRef name);

/// A path at which an editor can open the file of a `SourceLocation`. One of MLIR's own is first
/// written to the cache folder; the path is empty if that fails.
std::string pathOnDisk(StringRef file);

} // namespace alsp::server
