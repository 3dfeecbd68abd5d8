#pragma once

#include "llvm/Support/Error.h"

#include <string>

namespace alsp::server {

// Once they have served, both end the process themselves: a worker may be in the middle of a long
// job that nobody wants any more.

/// Serves one editor on standard input and output. `editorProcess` is its id, or 0.
[[noreturn]] void serveStdio(int64_t editorProcess);

/// Serves many editors on a Unix socket until a signal comes. Returns only if it cannot listen.
llvm::Error serveSocket(const std::string &path);

} // namespace alsp::server
