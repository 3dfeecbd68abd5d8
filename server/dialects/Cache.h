#pragma once

// Keeps what was read from `.td` files in `$XDG_CACHE_HOME/affine-lsp`. An entry holds as long as
// the contents of its inputs do. Everything works without the folder, only more slowly, and
// processes may share it.

#include "server/dialects/ChildReader.h"

namespace alsp::server {

/// Empty if the user has no cache folder.
std::string pathInCache(llvm::StringRef relative);
/// Writes the file whole or not at all, and says which.
bool writeToCache(const std::string &path, llvm::StringRef contents);

/// It differs for each file, list of include folders and build of the reader.
std::string cacheKeyOf(const tablegen::Source &source);

/// The caller must still compare the inputs.
std::optional<ReadResult> findCached(const std::string &key);
void storeCached(const std::string &key, const ReadResult &result);

/// Removes the entries that have not been used for a month, and the oldest if they take much room.
void pruneCache();

} // namespace alsp::server
