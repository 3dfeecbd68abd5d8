#pragma once

// Finds, reads and writes source files, with errors that name the file.

#include "ir/Basics.h"
#include "text/Text.h"

#include "llvm/Support/Error.h"

namespace alsp::server {

struct Source {
  /// The text lacks the byte order mark, which counts as no column.
  text::Text text;
  bool hasByteOrderMark = false;
};

/// `-` is standard input.
llvm::Expected<Source> readSource(StringRef path);

/// Replaces the file whole or not at all, keeping its owner, permissions and links.
llvm::Error writeFile(StringRef path, StringRef contents);

struct FoundFiles {
  std::vector<std::string> paths;
  /// A message for each folder that could not be read.
  std::vector<std::string> failures;
};

/// Each path in turn; for a folder, the `.mlir` files below it, sorted. None comes twice.
FoundFiles findFiles(ArrayRef<std::string> paths);

} // namespace alsp::server
