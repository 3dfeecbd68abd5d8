#pragma once

// The globs of the configuration. One without a `/` matches in any folder, `*` matches across
// folders, and a folder's glob covers all that is below it.

#include "ir/Basics.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"

#include <memory>

namespace alsp::server {

/// The path from the root, without `.` and `..`. A relative one starts at `folder`, if that is
/// given.
std::string absolutePath(StringRef path, StringRef folder = {});

/// Drops the working directory from the start of a path, or of a message that starts with one.
std::string relativeToHere(StringRef path);

class Glob {
public:
  /// `text` is relative to `folder`.
  static llvm::Expected<Glob> parse(StringRef text, StringRef folder);

  /// `path` is absolute.
  bool matches(StringRef path) const;
  /// The folder that holds all that it matches.
  const std::string &base() const { return baseFolder; }
  /// As it was written.
  StringRef text() const { return written; }
  bool operator==(const Glob &other) const {
    return baseFolder == other.baseFolder && *spellings == *other.spellings;
  }

private:
  std::string written;
  std::string baseFolder;
  /// The text of the patterns, to which they point.
  std::shared_ptr<const std::vector<std::string>> spellings;
  std::vector<llvm::GlobPattern> patterns;
};

} // namespace alsp::server
