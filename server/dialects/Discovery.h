#pragma once

// Finds a project's `.td` files: by the globs of its configuration, or in the list that LLVM's
// CMake writes into a build folder.

#include "server/workspace/Glob.h"
#include "tablegen/IncludeGraph.h"

namespace alsp::server {

constexpr llvm::StringLiteral kCompileCommandsName = "tablegen_compile_commands.yml";

/// Where a project's dialects come from.
struct DialectSettings {
  /// The path of the configuration, or of a `tablegen_compile_commands.yml`, which needs no more.
  std::string origin;
  std::vector<Glob> files;
  std::vector<std::string> includeFolders;

  bool operator==(const DialectSettings &) const = default;
};

/// The newest list in the folder or in one of its build folders; or an empty string.
std::string findCompileCommandsIn(StringRef folder);

/// Returns the files, in order. A glob that matches none, or a list that cannot be read, adds a
/// message to `failures`.
std::vector<tablegen::Source> findTableGenFiles(const DialectSettings &settings,
                                                std::vector<std::string> &failures);

/// The text of a regular file of a sane size, without a byte order mark.
std::optional<std::string> readTableGenText(StringRef path);

} // namespace alsp::server
