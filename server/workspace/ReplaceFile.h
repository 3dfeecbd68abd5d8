#pragma once

// Replaces a file's contents, whole or not at all, and changes nothing else about it.

#include "llvm/ADT/StringRef.h"

#include <shared_mutex>
#include <system_error>

namespace alsp::server {

/// Keeps the file's owner, permissions and extended attributes, and every link to it. A device or
/// a pipe is simply written to.
std::error_code replaceFile(const std::string &path, llvm::StringRef contents);

/// No file is half written while this is held, even one that is read by another of its names.
std::shared_lock<std::shared_mutex> holdOffWrites();

} // namespace alsp::server
