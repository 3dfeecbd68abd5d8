#pragma once

// Runs a bash script apart from the server, with limits, in a session of its own. Whatever the
// script starts is ended with it, also if the server itself is killed.

#include "ir/Basics.h"

#include <chrono>

namespace alsp::server {

/// No file that a script writes may be larger, and that includes its output.
constexpr size_t kMostOutputInMegabytes = 256;

/// A private temporary folder, which is removed with all that is in it.
class ScratchFolder {
public:
  /// Throws if it cannot be made.
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;

  const std::string &path() const { return root; }
  std::string pathOf(StringRef name) const;

private:
  std::string root;
};

/// Makes the folders above the file too. Throws if it cannot be written.
void writeScratchFile(const std::string &path, StringRef contents);
/// Returns at most `most` bytes, or nothing if there is no such file.
std::optional<std::string> readScratchFile(const std::string &path, size_t most = SIZE_MAX);

/// Returns the text in quotes, as one word for bash.
std::string quoteForBash(StringRef text);

/// A path by which a script can start this program, even after an upgrade has replaced its file.
std::string ownProgram();

enum class Ending : uint8_t { Finished, TimedOut };

/// The script has no input, and its output is dropped. Throws if bash cannot be started, and
/// `document::Cancelled` if this thread's work is cancelled.
Ending runBash(const ScratchFolder &scratch, StringRef script, std::chrono::seconds timeLimit);

} // namespace alsp::server
