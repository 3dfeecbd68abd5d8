#pragma once

// Reads one TableGen file, with what it includes, into descriptions.
//
// LLVM's parser has global state, prints its errors to standard error, and ends the process on some
// bad input. So only the build's generator and a child process of the server may call `readFile`.

#include "schema/archive/Archive.h"
#include "tablegen/Basics.h"

#include <functional>

namespace alsp::tablegen {

/// The include folder in which MLIR's own files seem to be. It comes after all others.
constexpr llvm::StringLiteral kBuiltInFolder = "/<built-in>";

/// Gives the text of the file at an absolute path, if there is one.
using FileLoader = std::function<std::optional<std::string>(StringRef path)>;

/// A path at which a file was sought.
struct Input {
  std::string path;
  /// It is 0 if there was no file.
  uint64_t hash = 0;
};
ALSP_ARCHIVE_FIELDS(Input, path, hash)

uint64_t hashOfInput(const std::optional<std::string> &text);

struct Reading {
  /// They are not linked. After an error, they have what was defined before it.
  std::vector<schema::DialectDescription> dialects;
  /// The reading holds as long as these stay as they are.
  std::vector<Input> inputs;
  bool isWhole = false;
};
ALSP_ARCHIVE_FIELDS(Reading, dialects, inputs, isWhole)

/// `path` and the `includeFolders` are absolute. What the files in `kBuiltInFolder` define is left
/// out, unless `path` is there too.
Reading readFile(StringRef path, ArrayRef<std::string> includeFolders, const FileLoader &load);

} // namespace alsp::tablegen
