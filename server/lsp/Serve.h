#pragma once

// Runs the language server on standard input and output, or on a socket.

#include "llvm/Support/Error.h"

#include <string>

namespace alsp::server {

// Once they have served, these end the process themselves: a worker may be in the middle of a long
// job that nobody wants any more.

/// Serves one editor on a pair of descriptors. `name` is its name in the log, and `editorProcess`
/// its process id, or 0.
[[noreturn]] void serveEditor(int input, int output, const std::string &name,
                              int64_t editorProcess = 0);

/// Serves one editor on standard input and output.
[[noreturn]] void serveStdio(int64_t editorProcess);

/// Serves many editors on a Unix socket until a signal comes. Returns only if it cannot listen.
llvm::Error serveSocket(const std::string &path);

} // namespace alsp::server
